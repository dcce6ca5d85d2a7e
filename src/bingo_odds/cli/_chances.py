"""Your card's chances in the middle of a game."""

import re
from argparse import ArgumentParser, Namespace

from bingo_odds import exact
from bingo_odds._words import plural, suggest
from bingo_odds.cards import fold
from bingo_odds.cli._flags import amount, flag
from bingo_odds.cli._output import Answer, table
from bingo_odds.cli._shared_flags import game_of
from bingo_odds.cli._wording import likelihood, setting
from bingo_odds.report import chance, number
from bingo_odds.rules import LOTERIA_NAMES, PRESETS, Game, InputError

# 7, B7 or B 7; a name, with or without its article; or a number and then its name.
_SAID = re.compile(
    r"(?:(?P<letter>[a-z])[- ]?)?(?P<number>\d{1,9})(?: (?P<also>NAME))?(?!\S)"
    r"|(?P<name>NAME)(?!\S)|\S+".replace("NAME", r"(?:(?:el|las?) )?[a-z]{2,}")
)
_LETTERS = "BINGO"
_PICTURES = {fold(name).split()[-1]: ball for ball, name in enumerate(LOTERIA_NAMES, 1)}


def add_arguments(parser: ArgumentParser) -> None:
    mine = "your card, row by row; a free centre is FREE, 0, * or left out"
    parser.add_argument("--mine", metavar="CELLS", action="append", required=True, help=mine)
    called = "the calls so far, in any order, such as 7, B7 or El gallo (default: none)"
    parser.add_argument("--called", metavar="BALLS", action="append", default=[], help=called)
    flag(parser, "--cards M", "cards in play, yours included", amount, required=True)


def _balls(game: Game, text: str) -> list[int]:
    parts = re.split(r"[,\n]", text)
    return [_ball(game, said) for part in parts for said in _SAID.finditer(fold(part))]


def _ball(game: Game, said: re.Match[str]) -> int:
    name = said["name"] or said["also"]
    if not (said["number"] or name) or (name and not _has_names(game)):
        raise InputError(f"{name or said[0]!r} is not a ball's number")
    if name and (word := name.split()[-1]) not in _PICTURES:
        raise InputError(f"{name!r} is not one of Lotería's names; {suggest(word, _PICTURES)}")
    ball = int(said["number"] or _PICTURES[word])
    if name and ball != _PICTURES[word]:
        raise InputError(
            f"{said[0]!r} does not match the deck, which has {_named(game, _PICTURES[word])}; "
            "if these are two pictures, put a comma between them"
        )
    if letter := (said["letter"] or "").upper():
        if len(game.pools) != len(_LETTERS) or letter not in _LETTERS:
            raise InputError(f"{said[0].upper()!r} is no ball: this game has no column {letter}")
        if ball not in (pool := game.pool_of(_LETTERS.index(letter))):
            raise InputError(
                f"{said[0].upper()!r} is no ball: column {letter} runs from {pool[0]} to {pool[-1]}"
            )
    return ball


def answer(args: Namespace) -> Answer:
    game = game_of(args)
    mine = _balls(game, re.sub(r"(?i)(?<![^\s,])(free|\*)(?![^\s,])", ",0,", ",".join(args.mine)))
    called = _balls(game, ",".join(args.called))
    found = exact.chances(game, args.cards, mine, called)
    lone = args.cards == 1
    among, alone = (likelihood(float(x), sure=lone) for x in (found.among, found.alone))
    if not found.alone:  # a tie may be certain, or a win alone too rare for a float
        alone = "below 1 in 10³⁰⁰, if at all"
    next_call = "No single ball would make it win."
    if found.waiting_for:
        wanted = " or ".join(_named(game, ball) for ball in found.waiting_for)
        next_call = f"It is waiting for {wanted}: a chance of {chance(found.next_call)} next call."
    text = [
        setting(game, args.cards),
        f"After {plural(len(called), 'call')} with no winner, your card is:",
        *_drawn(game, mine, {0, *called}),
        "",
        next_call,
        f"It is among the first winners with chance {among}, and wins alone with chance {alone}.",
        f"Its mean share of a split prize is {number(100 * found.share, 3)}%, "
        f"where an average card's is {number(100 / args.cards, 3)}%.",
        f"The game lasts {number(found.calls_left)} more calls on average.",
    ]
    return Answer(game, dict(vars(found)), text, found.share)


def _drawn(game: Game, mine: list[int], marked: set[int]) -> list[str]:
    """The card, with its marked cells in brackets."""
    held = dict(zip(game.cells, filter(None, mine), strict=True))

    def cell(ball: int) -> str:
        name = _named(game, ball) if ball else "*"
        return f"[{name}]" if ball in marked else f" {name} "

    rows = [[cell(held.get((r, c), 0)) for c in range(game.columns)] for r in range(game.rows)]
    return table(rows[0], rows[1:])


def _has_names(game: Game) -> bool:
    return (game.name, game.balls) == (PRESETS["loteria"].name, len(LOTERIA_NAMES))


def _named(game: Game, ball: int) -> str:
    return f"{ball} {LOTERIA_NAMES[ball - 1]}" if _has_names(game) else str(ball)
