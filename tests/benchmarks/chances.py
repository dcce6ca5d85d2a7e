"""What a known card's chances cost beside the law of winners."""

from statistics import median

from measuring import fresh_process, section, times

from bingo_odds import load_game, simulate

PROCESSES = 5


def sections(folder):
    rows = []
    for name, patterns, cards in [
        ("bingo75", "lines", 2),
        ("bingo75", "lines", 100),
        ("bingo75", "lines", 10**9),
        ("bingo75", "full", 2),
        ("bingo80", "lines", 100),
    ]:
        mine = ",".join(map(str, simulate.deal(load_game(name), 1).ravel()))
        flags = f"{name} --patterns {patterns} --cards {cards}"
        works = [
            f"from bingo_odds.cli import main; main({line!r}.split())"
            for line in (f"winners {flags}", f"chances {flags} --mine {mine}")
        ]
        runs = [[fresh_process("", work)[0] for work in works] for _ in range(PROCESSES)]
        law, known = map(median, zip(*runs, strict=True))
        seconds = [f"{law:.2f}", f"{known:.2f}", times(known / law)]
        rows.append([f"`{name}`", patterns, f"{cards:,}", *seconds])
    yield section(
        "A known card against the law of winners",
        "Seconds for each command in a new process. No ball has been called, which is the most "
        "work for `chances`.",
        ["game", "won by", "cards", "`winners`", "`chances`", "ratio"],
        rows,
    )
