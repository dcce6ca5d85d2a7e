"""Exact odds and fast simulation for Lotería and bingo.

The engines are modules, imported by name so that an exact answer never waits for numba:
``from bingo_odds import exact, simulate``.
"""

from bingo_odds.results import Distribution, Estimate, Tally
from bingo_odds.rules import LOTERIA_NAMES, Game, InputError, OutOfReachError, load_game

__version__ = "1.1.0"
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
