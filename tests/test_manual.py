"""The manual's examples run, and what it says of the package is so."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from bingo_odds import Game, design, exact, load_game, simulate
from bingo_odds.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "book").glob("*.md"))]


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in fence.findall(page.read_text(encoding="utf-8"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


SESSIONS = [
    tuple(session.split("\n", 1))
    for block in blocks("console")
    for session in re.split(r"^\$ bingo-odds ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.parametrize(("line", "shown"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_a_command_prints_what_is_shown(line, shown, capsys, monkeypatch, tmp_path):
    def rounded(text):  # an interval's last digits come from the maths library
        return re.sub(r"\d\.\d{10,}", lambda number: f"{float(number[0]):.8g}", text.strip())

    shutil.copytree(ROOT / "tests" / "cards", tmp_path / "tests" / "cards")
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(line)) == 0
    assert rounded(capsys.readouterr().out) == rounded(shown)


def test_python_sessions_print_what_is_shown():
    sessions = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "manual", "", 0)
    failed, tried = doctest.DocTestRunner().run(sessions)
    assert tried > 0 == failed


def test_the_example_figure_is_published(tmp_path, monkeypatch):
    monkeypatch.setenv("BINGO_ODDS_EXPORTS", str(tmp_path))
    (script,) = blocks("python")
    exec(script, {})
    assert {path.suffix for path in tmp_path.iterdir()} >= {".svg", ".pdf", ".png", ".csv"}


@pytest.mark.parametrize(
    "command", ["length", "winners", "chances", "repeat", "plan", "audit", "deal"]
)
def test_every_flag_is_documented(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"--[a-z-]+[a-z]", capsys.readouterr().out)) - {"--help"}
    manual = page("book/command-line.md") + page("book/dealing.md") * (command == "deal")
    assert flags <= set(re.findall(r"--[a-z-]+", manual))


def test_the_readmes_headlines():
    loteria, bingo = load_game("loteria"), load_game("bingo75")
    shortcut = Game(rows=5, columns=5, pools=75, free=True)
    spreads = (exact.winners(game, 1000, by_call=40).std() for game in (bingo, shortcut))
    line, corners = (
        1 - 15 * simulate.repeat(load_game(bingo, patterns=name), 15, 75, trials=20_000)
        for name in ("lines", "corners")
    )
    designed = simulate.play(
        loteria, design.deal(loteria, 30), trials=4 * 10**6, seed=2
    ).winners.sf(1)
    (speed,) = re.findall(
        r"^\| 100 \|[^×]*\| ([\d.]+)×", page("tests/benchmarks/results.md"), re.M
    )[:1]
    readme = " ".join(page("README.md").split())
    for claim in (
        "deviation of {:.1f}, where independent cards would give {:.1f}.".format(*spreads),
        f"takes {exact.length(load_game('tambola'), 100).mean():.2f} calls",
        f"chance {exact.winners(loteria, 1000, on_call=5).pmf(1):.6f}",
        f"about {line:.0%} of repeat winners when one line wins, and {corners:.0%}",
        f"in {designed:.1%} of games, where random cards tie in {exact.tie(loteria, 30):.1%}",
        f"{float(speed):.0f} times as fast",
    ):
        assert claim in readme
