"""Check crowds and given cards. Kernels check no bounds, so these checks matter."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bingo_odds._checks import whole
from bingo_odds.rules import Game, OutOfReachError, check_game, checked_cards

MAX_CARDS = 10**6


def crowd(game: Game, name: str, size: int) -> int:
    check_game(game)
    size = whole(name, size, 1)
    if size > MAX_CARDS:
        raise OutOfReachError(
            f"{size:,} {name} are past the simulator's limit of {MAX_CARDS:,} cards",
            "ask for fewer",
        )
    return size


def listed_cards(game: Game, cards: ArrayLike) -> NDArray[np.uint8]:
    """Grids as balls by (card, slot)."""
    grids = checked_cards(game, cards)
    crowd(game, "cards", len(grids))
    return np.array(game.model.listed(grids), order="C")
