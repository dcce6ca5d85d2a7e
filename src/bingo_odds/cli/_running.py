"""From a command line to its answer, or to one line that says what is wrong."""

import io
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import cast

from bingo_odds._effort import EffortKeywords
from bingo_odds.cli._arguments import build_parser
from bingo_odds.cli._output import as_json, as_text, printable
from bingo_odds.cli._wording import shaped_like_a_ticket
from bingo_odds.questions import Options
from bingo_odds.rules import Game, InputError, Ticket, load_game

# No line for release 1.1 holds one of these, so a line that does may be refused for an idle flag.
_LATER_FLAGS = {"--each", "--mine", "--title", "--per-page", "--free"}


def run(argv: Sequence[str]) -> int:
    try:
        # argparse would hide a failure to write its help, so all output takes one way out.
        with redirect_stdout(io.StringIO()) as help_text:
            args = build_parser().parse_args(argv)
        return _write(_answer(args, _repeated_flags(argv)) + "\n")
    except SystemExit:
        if status := _write(help_text.getvalue()):
            return status
        raise
    except InputError as error:
        return _fail(str(error), 2)


def _repeated_flags(argv: Sequence[str]) -> list[str]:
    """A warning for each flag that is given again, since argparse keeps only its last value."""
    flags = Counter(word.partition("=")[0] for word in argv if word.startswith("--"))
    repeated = [flag for flag, times in flags.items() if times > 1]
    if repeated and flags.keys() & _LATER_FLAGS:
        raise InputError(f"{repeated[0]} is given more than once; give it once")
    return [f"{flag} is given more than once, and only the last counts." for flag in repeated]


def _answer(args: Namespace, warnings: list[str]) -> str:
    game = _game(args)
    given = {key: vars(args)[key] for key in EffortKeywords.__annotations__}
    effort = {key: value for key, value in given.items() if value is not None}
    answer = args.answer(game, args, cast(Options, {"method": args.method, **effort}))
    if shaped_like_a_ticket(game):
        for one in (answer, *answer.values.get("each", ())):
            one.values["ticket"] = isinstance(game.model, Ticket)
    answer = answer._replace(warnings=[*warnings, *answer.warnings])
    return (as_json if args.json else as_text)(answer, list(effort))


def _game(args: Namespace) -> Game:
    game = load_game(args.game, patterns=args.patterns, need=args.need)
    named = vars(args).get("names") or "names" in (vars(args).get("layout") or "").lower()
    if named and len(game.pools) > 1:  # the command makes one pool of the names, of any size
        return game
    return load_game(game, balls=args.balls)


def _write(text: str) -> int:
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        print(text, end="", flush=True)
    except OSError as error:
        # Python would try the unwritten text again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            return _fail(f"cannot write the answer: {error.strerror}", 1)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"bingo-odds: {printable(message)}", file=sys.stderr)
    return status
