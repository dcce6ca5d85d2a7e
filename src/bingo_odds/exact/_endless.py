"""The repeat chance in an endless hall, with a full queue. *An exact repeat chance* derives it.

A state j counts the balls called from each pool, and (j)ᵤ is a falling factorial.
"""

from collections.abc import Callable
from functools import lru_cache
from math import comb, perm, prod

import numpy as np
from numpy.typing import NDArray

from bingo_odds.exact._unions import losing_unions
from bingo_odds.exact._walk import MAX_STATES
from bingo_odds.rules import Game, OutOfReachError, Ticket, check_game

MAX_UNIONS = 3_000  # a table holds every pair of them
MAX_ENDINGS = 5_000  # the sum takes every pair of them: a few seconds

_WAY_OUT = "simulate a large hall instead"

Counts = NDArray[np.int64]  # by pool, in the last axis
Floats = NDArray[np.float64]


def endless_repeat(game: Game) -> float:
    """The limit of players × the chance of a repeat winner, with every uncalled ball queued.

    Players keep one card each, and 1 means "as with new cards". In an endless hall a game ends in
    the first state in which a card can win. With F(j) the chance that one card has won in state
    j, and P(j, j′) that it has won both games, the limit is the mean of P(j, j′) / (F(j) F(j′)).
    The pools must be so large that game two always ends within the queue.

    >>> from bingo_odds import load_game
    >>> round(endless_repeat(load_game("bingo75")), 6)
    0.667792
    """
    check_game(game)
    if isinstance(game.model, Ticket):
        raise OutOfReachError("an endless hall is not solved for tickets", _WAY_OUT)
    pools = np.array(game.pools)
    _afford(prod(size + 1 for size in game.pools), MAX_STATES, "states")
    masks, weights, sizes = _winning_unions(game)
    possible = _possible_states(sizes, pools)
    endings, last_ball = _endings(possible)
    if not possible[*(pools - endings).T].all():
        raise OutOfReachError("game two can outlast the queue in pools this small", _WAY_OUT)
    _afford(len(endings), MAX_ENDINGS, "ways to end")

    fits = _fit_an_ending(sizes, endings, pools)
    masks, weights, sizes = masks[fits], weights[fits], sizes[fits]
    _afford(len(masks), MAX_UNIONS, "unions of patterns")
    # F(j) = Σ weight(U) (j)ᵤ / (n)ᵤ. Row j of `fills` is weight(U) (j)ᵤ / F(j).
    fills = weights * _over_pools(perm, endings[:, None], sizes)
    fills /= (fills @ (1 / _over_pools(perm, pools, sizes)))[:, None]
    # No ball is in both games, so P(j, j′) takes only unions U and V with no cell in common.
    u, v = np.nonzero(masks[:, None] & masks == 0)
    apart = np.zeros((len(masks), len(masks)))
    apart[u, v] = 1 / _over_pools(perm, pools, sizes[u] + sizes[v])

    def chances_of_endings(left: Counts) -> Floats:
        """For calls made from these balls: the hypergeometric law, and then the last ball."""
        sets = _over_pools(comb, left, endings)
        every_set = _over_pools(comb, left.sum(keepdims=True), endings.sum(axis=1, keepdims=True))
        return last_ball * sets / np.maximum(every_set, 1)

    given_first = [
        chances_of_endings(pools - first) @ fills @ filled
        for first, filled in zip(endings, fills @ apart, strict=True)
    ]
    return float(chances_of_endings(pools) @ given_first)


def _winning_unions(game: Game) -> tuple[NDArray[np.int64], NDArray[np.int64], Counts]:
    """Masks, weights and cells by pool. The fully marked ones weigh 1 if a card has won, else 0."""
    masks, weights = losing_unions(game)
    masks, weights = masks[masks != 0], -weights[masks != 0]
    edges = np.cumsum([0, *map(len, game.model.cells_by_pool)])  # slots run pool by pool
    return masks, weights, np.bitwise_count(masks[:, None] & np.diff(1 << edges)).astype(np.int64)


def _possible_states(sizes: Counts, pools: Counts) -> NDArray[np.bool_]:
    """Whether enough balls of each pool are out to fill one of these unions."""
    possible = np.zeros(pools + 1, bool)
    possible[*sizes.T] = True
    for pool in range(len(pools)):
        possible = np.logical_or.accumulate(possible, axis=pool)
    return possible


def _endings(possible: NDArray[np.bool_]) -> tuple[Counts, Floats]:
    """The states in which a win can first be possible, and the chance that the last ball did it."""
    deciding = np.zeros(possible.shape, np.int64)
    for pool, called in enumerate(np.ix_(*map(range, possible.shape))):
        deciding += called * (possible & ~np.roll(possible, 1, axis=pool))
    endings = np.argwhere(deciding)
    return endings, deciding[*endings.T] / endings.sum(axis=1)


def _fit_an_ending(sizes: Counts, endings: Counts, pools: Counts) -> NDArray[np.bool_]:
    """Whether a union can be full when a game ends. The rest add nothing."""
    # Mirrored, "u ≤ some j" is the same search as "j ≥ some u".
    return _possible_states(pools - endings, pools)[*(pools - sizes).T]


def _over_pools(count: Callable[[int, int], int], tops: Counts, bottoms: Counts) -> Floats:
    """The product over the pools of count(top, bottom)."""
    return _table(count, int(tops.max()), int(bottoms.max(initial=0)))[tops, bottoms].prod(axis=-1)


@lru_cache(maxsize=256)
def _table(count: Callable[[int, int], int], top: int, bottom: int) -> Floats:
    return np.array([[count(n, k) for k in range(bottom + 1)] for n in range(top + 1)], float)


def _afford(needed: int, most: int, things: str) -> None:
    if needed > most:
        cause = f"this endless hall has {needed:,} {things}, past the exact limit of {most:,}"
        raise OutOfReachError(cause, _WAY_OUT)
