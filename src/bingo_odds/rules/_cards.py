"""The one check of given cards, whether they come from a file or as an array."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bingo_odds._checks import InputError
from bingo_odds.rules._game import Game, check_game
from bingo_odds.rules._models import Grid


def wrong_cards(model: Grid, cards: NDArray) -> NDArray[np.bool_]:
    """The cards that break a rule."""
    if not len(cards):
        return np.zeros(0, bool)
    strays, miscounted = model.stray_cells(cards), model.miscounted_rows(cards)
    return strays.any(axis=(1, 2)) | model.repeating_cards(cards) | miscounted.any(axis=1)


def checked_cards(game: Game, cards: ArrayLike) -> NDArray[np.uint8]:
    """An array as balls by (card, row, column). Whatever stands in a free centre becomes 0."""
    check_game(game)
    misshapen = f"cards must have the shape (cards, {game.rows}, {game.columns})"
    try:
        grids, model = np.array(cards), game.model
    except ValueError:  # rows of different lengths
        raise InputError(misshapen) from None
    if grids.shape[1:] != (game.rows, game.columns) or grids.dtype.kind not in "iu":
        raise InputError(f"{misshapen}, and hold whole numbers")
    if not len(grids):
        raise InputError("there are no cards; cards must be at least 1")
    if game.free:
        grids[:, game.rows // 2, game.columns // 2] = 0
    if (wrong := np.flatnonzero(wrong_cards(model, grids))).size:
        raise InputError(f"card {wrong[0] + 1:,} {_fault(model, grids[wrong[:1]])}")
    return grids.astype(np.uint8)


def _fault(model: Grid, card: NDArray) -> str:
    for column, row in np.argwhere(model.stray_cells(card)[0].T):
        pool, held = model.pool_of(column), card[0, row, column]
        return f"holds {held} in column {column + 1}, which takes from {pool[0]} to {pool[-1]}"
    if model.repeating_cards(card).any():
        return "holds one ball twice"
    return "has a row without five numbers"
