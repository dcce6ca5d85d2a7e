"""The list of commands, and the flags that they all take.

A command is a module whose docstring opens with its summary. It has `add_arguments(parser)` and
`answer(game, args, options)`.
"""

import argparse
from typing import NoReturn

from bingo_odds import __version__
from bingo_odds.cli import _audit, _chances, _deal, _length, _plan, _repeat, _winners
from bingo_odds.cli._flags import amount, flag, fraction
from bingo_odds.rules import PRESETS, InputError

_COMMANDS = {
    "length": _length,
    "winners": _winners,
    "chances": _chances,
    "repeat": _repeat,
    "plan": _plan,
    "audit": _audit,
    "deal": _deal,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bingo-odds", description="The odds of Lotería and bingo.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        # Without abbreviations, a new flag can break no script.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(answer=module.answer)
        command.add_argument("game", metavar="GAME", help=f"{', '.join(PRESETS)} or a TOML file")
        module.add_arguments(command)
        _add_common_flags(command)
        if module is _chances:  # it is never simulated
            command.set_defaults(method=None, trials=None, precision=None, seed=None, threads=None)
        else:
            _add_method_flags(command)
    return parser


def _add_common_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    game = parser.add_argument_group("changing the game")
    game.add_argument(
        "--patterns", metavar="A,B", help='any one wins: lines,corners or full or "2 lines,stamps"'
    )
    flag(
        game,
        "--need K",
        "patterns that one card must complete, such as two lines. It is not the number of prizes "
        "or of winners: for that, use length --prizes",
    )
    flag(game, "--balls N", "the deck's size, split equally over the pools")


def _add_method_flags(parser: argparse.ArgumentParser) -> None:
    method = parser.add_argument_group("method")
    method.add_argument(
        "--method",
        choices=("exact", "simulation"),
        help="default: exact where possible, but simulation for several 90-ball tickets",
    )
    flag(method, "--trials N", "deals to simulate (default: a few seconds' worth)", amount)
    flag(method, "--precision E", "simulate until this relative standard error", fraction)
    flag(method, "--seed S", "default: 1", amount)
    flag(method, "--threads N", "default: every core")
