"""Inclusion–exclusion over patterns: which sets of marked slots lose, counted by pool.

Let [U] be 1 if every slot of U is marked, and 0 if not. Then [U][V] = [U ∪ V], so a product such as
Π (1 − [pattern]) is a weighted sum over unions of patterns. The chapter "The whole game" has more.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bingo_odds.rules import MAX_BALLS, Game, OutOfReachError, Slots

MAX_UNIONS = 400_000
MAX_MERGED = 10_000_000  # unions handled over all of a goal's patterns: about a second

# Sums may wrap around in 64 bits on the way. That is harmless: every result here counts sets of
# at most 49 slots, so it fits, and wrapping is exact modulo 2⁶⁴.
Integers = NDArray[np.int64]


class Unions(NamedTuple):
    """The function Σ weight × [union] of the marked slots. A union has one bit for each slot."""

    masks: Integers
    weights: Integers

    def at(self, marked: int) -> int:
        return int(self.weights[self.masks & ~marked == 0].sum())


@lru_cache(maxsize=8)
def losing_unions(game: Game, marks: int = MAX_BALLS) -> Unions:
    """The function that is 1 while a card has not won. It holds for up to so many `marks`."""
    losing = Unions(np.zeros(1, np.int64), np.ones(1, np.int64))
    for goal in game.goals:
        losing = _while_short(losing, map(_mask, goal.patterns), goal.need, marks)
    return losing


def unions_left(game: Game, bits: Sequence[int]) -> Unions:
    """The same function for a known card. Each slot has its ball's bit, or 0 once it is marked."""
    losing = losing_unions(game)
    masks = np.zeros_like(losing.masks)
    for slot, bit in enumerate(bits):
        masks |= (losing.masks >> slot & 1) * bit
    return Unions(masks, losing.weights)


def losing_sets(losing: Unions, slots: Sequence[int]) -> Integers:
    """How many sets of marked slots lose, by their size in each pool. A pool has so many slots."""
    return _count_sets(_weights_by_size(losing, _pool_masks(slots)))


def deciding_sets(losing: Integers, pool: int) -> Integers:
    """How many pairs there are of a losing set and a slot of `pool` whose mark makes it win.

    By the set's size in each pool, they are all pairs less those that still lose.
    """
    sets = np.moveaxis(losing, pool, -1)
    marks = np.arange(1, sets.shape[-1])
    return np.moveaxis(sets[..., :-1] * marks[::-1] - sets[..., 1:] * marks, -1, pool)


def deciding_by_kind(game: Game, slots: Sequence[int], pool: int, kind: str) -> Integers:
    """The deciding sets whose slot completes a pattern of this kind, and so meets its goal."""
    losing, pools = losing_unions(game), _pool_masks(slots)
    table = np.zeros([count + (i != pool) for i, count in enumerate(slots)], np.int64)
    for slot in range(sum(slots[:pool]), sum(slots[: pool + 1])):
        bit = 1 << slot
        # Losing without the mark, less losing with it: only the unions that hold the slot differ.
        holds = losing.masks & bit != 0
        deciding = Unions(losing.masks[holds] ^ bit, -losing.weights[holds])
        deciding = _by_kind(deciding, game, kind, slot)
        table += _weights_by_size(deciding, [mask & ~bit for mask in pools])
    return _count_sets(table) if table.size else table  # a column may hold only the free cell


def along_axes(table: NDArray, matrices: Sequence[NDArray]) -> NDArray:
    """Multiply each axis of a table by its own matrix."""
    for matrix in matrices:
        table = np.tensordot(table, matrix, axes=(0, 0))
    return table


def _by_kind(deciding: Unions, game: Game, kind: str, slot: int) -> Unions:
    """The part of `deciding` in which marking the slot wins by this kind."""
    goal = next(goal for goal in game.goals if kind in goal.kinds)
    through = [pattern for pattern in goal.kinds[kind] if slot in pattern]
    conditions = [(through, 1)]
    if goal.need > 1 and len(game.goals) > 1:  # else the first condition implies this one
        conditions.append((list(goal.patterns), goal.need))
    for patterns, need in conditions:
        short = _while_short(deciding, (_mask(pattern - {slot}) for pattern in patterns), need)
        deciding = _plus(deciding, Unions(short.masks, -short.weights))
    return deciding


def _while_short(
    function: Unions, patterns: Iterable[int], need: int, marks: int = MAX_BALLS
) -> Unions:
    """The function, times 1 while fewer than `need` of the patterns are complete and 0 after."""
    # Column i of the weights is Eᵢ, "exactly i patterns so far are complete". One more pattern P
    # turns it into Eᵢ + [P] (Eᵢ₋₁ − Eᵢ).
    exactly = Unions(function.masks, np.outer(function.weights, np.arange(need) == 0))
    merged = 0
    for pattern in sorted(patterns, key=int.bit_count):
        merged += exactly.weights.size
        if len(exactly.masks) > MAX_UNIONS or merged > MAX_MERGED:
            raise OutOfReachError(
                f"these patterns overlap in too many ways to count (the limit is {MAX_UNIONS:,} "
                "unions, or fewer with a high need)",
                "use fewer patterns",
            )
        grown, change = exactly.masks | pattern, -np.diff(exactly.weights, axis=1, prepend=0)
        can_fill = np.bitwise_count(grown) <= marks
        exactly = _plus(exactly, Unions(grown[can_fill], change[can_fill]))
    weights = exactly.weights.sum(axis=1)
    return Unions(exactly.masks[weights != 0], weights[weights != 0])


def _mask(pattern: Slots) -> int:
    return sum(1 << slot for slot in pattern)


def _pool_masks(slots: Sequence[int]) -> list[int]:
    """Slots run pool by pool."""
    return [(1 << end) - (1 << start) for start, end in pairwise(accumulate(slots, initial=0))]


def _plus(first: Unions, second: Unions) -> Unions:
    masks = np.concatenate([first.masks, second.masks])
    if not masks.size:
        return first
    order = np.argsort(masks, kind="stable")
    starts = np.flatnonzero(np.diff(masks[order], prepend=-1))
    weights = np.add.reduceat(np.concatenate([first.weights, second.weights])[order], starts)
    kept = weights.reshape(len(starts), -1).any(axis=1)
    return Unions(masks[order[starts[kept]]], weights[kept])


def _weights_by_size(unions: Unions, pools: Sequence[int]) -> Integers:
    table = np.zeros([pool.bit_count() + 1 for pool in pools], np.int64)
    np.add.at(table, tuple(np.bitwise_count(unions.masks & pool) for pool in pools), unions.weights)
    return table


def _count_sets(weights: Integers) -> Integers:
    """Among n slots, a union of u lies in C(n − u, n − k) sets of k."""
    sizes = [range(length) for length in weights.shape]
    supersets = [np.array([[comb(n[-1] - u, n[-1] - k) for k in n] for u in n]) for n in sizes]
    return along_axes(weights, supersets)
