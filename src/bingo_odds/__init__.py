"""Exact odds and fast simulation for Lotería and bingo.

The engines are modules, imported by name so that an exact answer never waits for numba:
``from bingo_odds import exact, simulate``.
"""

from typing import TYPE_CHECKING

__version__ = "2.0.0"
__all__ = [
    "LOTERIA_NAMES",
    "Distribution",
    "Estimate",
    "Game",
    "InputError",
    "OutOfReachError",
    "Tally",
    "load_game",
]

if TYPE_CHECKING:
    from bingo_odds.results import Distribution, Estimate, Tally
    from bingo_odds.rules import LOTERIA_NAMES, Game, InputError, OutOfReachError, load_game
else:
    # The names load on first use, so that the command is ready for Ctrl-C before NumPy loads.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from bingo_odds import results, rules

        return getattr(results if hasattr(results, name) else rules, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
