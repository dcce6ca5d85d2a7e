"""Make a nearly fair set of cards, or strips of tickets, to print or as CSV.

The set is measured with a seed that had no part in making it.
"""

import shlex
from argparse import ArgumentParser, Namespace

from bingo_odds._checks import OutOfReachError, whole
from bingo_odds._effort import Effort
from bingo_odds._words import plural
from bingo_odds.cli._deck import Deck, deck_of
from bingo_odds.cli._flags import amount, flag
from bingo_odds.cli._measuring import measured
from bingo_odds.cli._output import Answer
from bingo_odds.cli._shared_flags import add_method_flags, options_of
from bingo_odds.cli._wording import card_noun, setting
from bingo_odds.rules import Game


def add_arguments(parser: ArgumentParser) -> None:
    flag(parser, "--cards M", "cards to make, up to 10,000", amount, required=True)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .pdf or a .csv to write")
    deck = "the deck: a file of words, a folder of pictures, or traditional, for Lotería's names"
    parser.add_argument("--names", metavar="FILE", help=deck)
    parser.add_argument("--column", metavar="NAME", help="where the words are, if that is in doubt")
    parser.add_argument("--each", action="store_true", help="take each pattern as its own prize")
    parser.add_argument("--random", action="store_true", help="deal with no design, and no strips")
    parser.add_argument("--overwrite", action="store_true", help="replace a file that is there")
    printing = parser.add_argument_group("printing a PDF")
    printing.add_argument("--title", metavar="TEXT", help="a heading for every card")
    flag(printing, "--per-page N", "cards on a page, 1 to 12; 1 gives one large card")
    printing.add_argument("--free", metavar="TEXT", help="what the free centre says")
    add_method_flags(parser, default_seed="a fresh one")


def answer(args: Namespace) -> Answer:
    from bingo_odds import design  # the other commands may not need numba

    if args.method == "exact":
        raise OutOfReachError("a set is measured only by simulation", "leave out --method")
    count, options = whole("cards", args.cards, 1), options_of(args)
    seed = options.get("seed", design.fresh_seed())
    seed = Effort(args.trials, args.precision, seed, args.threads).seed
    deck = deck_of(args, seed)
    game = deck.game
    shown = None if _is_csv(args) else seed
    looks = design.Looks(deck.names, deck.pictures, args.title, args.per_page, args.free, shown)
    design.check_writable(args.out, game, looks, args.overwrite)

    cards = design.deal(game, count, seed=seed, random=args.random, each=args.each)
    rivals = None if args.random else design.deal(game, count, seed=seed, random=True)
    play = measured(game, cards, rivals, {**options, "seed": seed + 1}, args.each)

    values, text = _written(args, deck, count, seed)
    saving = design.drafted(args.out, game, cards, looks, args.overwrite)
    return play._replace(values=values | play.values, text=text + play.text, saving=saving)


def _written(args: Namespace, deck: Deck, count: int, seed: int) -> tuple[dict, list[str]]:
    """What the file holds, for the JSON and in words."""
    from bingo_odds.design import STRIP

    game, names, noun = deck.game, deck.names, card_noun(deck.game)
    kind = "random" if args.random else "strips" if game.ticket else "designed"
    made = plural(count, f"{kind} {noun}")
    if kind == "strips":
        strips = plural(-(-count // STRIP), "strip")
        made = f"{plural(count, noun)} from {strips}" if count % STRIP else strips
    text = [setting(game, count), f"Wrote {made} to {args.out}, from seed {seed}."]
    text += deck.text()
    if names and _is_csv(args):
        text.append(f"To read it back: {_audit_command(args, game)}")
    values = {"out": args.out, "cards": count, "balls": game.balls, "dealt": kind}
    return values | {"deal_seed": seed, "deck": names, "warnings": deck.notes}, text


def _is_csv(args: Namespace) -> bool:
    return args.out.lower().endswith(".csv")


def _audit_command(args: Namespace, game: Game) -> str:
    line = ["bingo-odds", "audit", args.game, args.out, "--layout", "names"]
    line += ["--balls", str(game.balls)]
    for name in ("patterns", "need"):
        if vars(args)[name] is not None:
            line += [f"--{name}", str(vars(args)[name])]
    return shlex.join(line)
