"""The walk for cards whose slots each belong to one pool. Mirror images share a state."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb, perm, prod

import numpy as np
from numpy.typing import NDArray

from bingo_odds.exact._events import Chance
from bingo_odds.exact._unions import (
    along_axes,
    deciding_by_kind,
    deciding_sets,
    losing_sets,
    losing_unions,
)
from bingo_odds.exact._walk import MAX_STATES, Steps, Walk
from bingo_odds.rules import Game, OutOfReachError

MAX_STEPS = 5_500_000
_POOLS_AT_FULL_LIMIT = 5  # with more, the search for mirror images, by pairs of pools, dominates


class GridWalk(Walk):
    """With a `kind`, a card counts as winning on a step only if it wins by that kind."""

    def __init__(self, game: Game, one_pool: bool, fractions: bool, kind: str | None) -> None:
        super().__init__(game, (game.balls,) if one_pool else tuple(game.pools), fractions)
        model, self.kind = game.model, kind
        self.slots = [len(model.slots)] if one_pool else list(map(len, model.cells_by_pool))
        self.shape = tuple(size + 1 for size in self.pools)
        self.size = prod(self.shape)
        most = min(MAX_STATES * _POOLS_AT_FULL_LIMIT**2 // len(self.pools) ** 2, MAX_STATES)
        if self.size > most:
            raise OutOfReachError(
                f"these pools can stand in {self.size:,} states, past the exact limit of "
                f"{most:,} for more than one card",
                "ask about one card",
            )
        self.losing = losing_sets(losing_unions(game), self.slots)
        self.states, self.copies, self.family = _families(self.shape, tuple(self._symmetries()))
        if (steps := len(self.states) * len(self.pools)) > MAX_STEPS:
            raise OutOfReachError(
                f"this game has {steps:,} different steps, past the exact limit of "
                f"{MAX_STEPS:,} for more than one card",
                "ask about one card",
            )
        self.footprint = max(self.size, steps)
        self.called = np.array(np.unravel_index(self.states, self.shape), np.uint8)

    @cached_property
    def won(self) -> Chance:
        subsets = prod(np.ix_(*([comb(n, k) for k in range(n + 1)] for n in self.slots)))
        winners = self._count_cards(subsets - self.losing)
        return Chance(self._share(winners), self._share(self.survivors))

    @cached_property
    def survivors(self) -> NDArray:
        """In each state, how many of all possible cards have not won."""
        return self._count_cards(self.losing)

    def steps(self, every: bool = False) -> Iterator[Steps]:
        return iter(self._steps)

    def losing_with(self, marks: int) -> NDArray:
        marked = np.indices(self.losing.shape, np.uint8).sum(axis=0)
        return self._share(self._count_cards(self.losing * (marked == marks)))

    def survival_against_best(self, here: NDArray) -> Chance:
        counts = self._count_cards(self.losing, dtype=object)[here]
        best = counts.max()
        return Chance(((best - counts) / best).astype(float), (counts / best).astype(float))

    def rivals_from(self, start: Sequence[int]) -> tuple[NDArray, list[NDArray]]:
        """In each state from `start` on, the cards that wait, and those that win on each step."""

        def onward(sets: NDArray, pool: int | None = None) -> NDArray:
            ways = [m[:, j:] for m, j in zip(self._fillings(pool), start, strict=True)]
            ways = [m[:, :-1] if c == pool else m for c, m in enumerate(ways)]
            return along_axes(sets.astype(self.dtype), ways)

        return onward(self.losing), [onward(sets, c) for c, sets in enumerate(self._deciding)]

    def _count_cards(
        self, sets: NDArray, next_from: int | None = None, dtype: type | None = None
    ) -> NDArray:
        """In each family's state, how many cards have just one of these sets marked."""
        matrices = self._fillings(next_from, dtype)
        return along_axes(sets.astype(dtype or self.dtype), matrices).ravel()[self.states]

    def _fillings(self, next_from: int | None, dtype: type | None = None) -> list[NDArray]:
        """For each pool, the ways to fill the card's slots, by (marks, balls out).

        Of a pool of n, let j be out. The card's s slots there can be filled in (j)ₖ (n − j)ₛ₋ₖ ways
        so that k given ones are marked and the rest are not. With `next_from`, one slot of that
        pool is taken by its next ball. No term is negative, so floats lose nothing.
        """
        matrices: list[NDArray] = []
        for pool, (size, slots) in enumerate(zip(self.pools, self.slots, strict=True)):
            n, s = size - (pool == next_from), slots - (pool == next_from)
            ways: NDArray = np.zeros((s + 1, size + 1), dtype or self.dtype)
            for k in range(s + 1):
                ways[k, : n + 1] = [perm(j, k) * perm(n - j, s - k) for j in range(n + 1)]
            matrices.append(ways)
        return matrices

    def _share(self, cards: NDArray) -> NDArray:
        return self.ratio(cards, np.array(prod(map(perm, self.pools, self.slots)), self.dtype))

    @cached_property
    def _steps(self) -> list[Steps]:
        return [self._steps_in(pool) for pool in range(len(self.pools))]

    def _steps_in(self, pool: int) -> Steps:
        left = self.pools[pool] - self.called[pool]
        origin = np.flatnonzero((self.survivors > 0) & (left > 0)).astype(np.int32)
        target = self.family[self.states[origin] + prod(self.shape[pool + 1 :])]
        waiting = self.survivors[origin]
        winners = self._count_cards(self._deciding[pool], next_from=pool)[origin]
        others = np.maximum(waiting - winners, 0) if self.kind else self.survivors[target]
        wins = Chance(self.ratio(winners, waiting), self.ratio(others, waiting))
        next_ball = self.ratio(left[origin], self.game.balls - self.calls[origin])
        return Steps(origin, target, self.weight[origin] * next_ball, wins)

    @cached_property
    def _deciding(self) -> list[NDArray]:
        pools = range(len(self.pools))
        if self.kind is None:
            return [deciding_sets(self.losing, pool) for pool in pools]
        return [deciding_by_kind(self.game, self.slots, pool, self.kind) for pool in pools]

    def _symmetries(self) -> Iterator[tuple[int, ...]]:
        """The exchanges of pools that change no count: the whole mirror image, or a pair or two."""
        last = len(self.pools) - 1
        unchanged = list(range(last + 1))
        candidates = [unchanged[::-1]]
        for a, b in combinations(unchanged, 2):
            pair = {a: b, b: a}
            with_mirrored_pair = pair | {last - a: last - b, last - b: last - a}
            for swaps in (pair, with_mirrored_pair):
                candidates.append([swaps.get(pool, pool) for pool in unchanged])
        for order in map(list, dict.fromkeys(map(tuple, candidates))):
            if order != unchanged and sorted(order) == unchanged and self._is_symmetry(order):
                yield tuple(order)

    def _is_symmetry(self, order: list[int]) -> bool:
        return (
            tuple(self.pools[pool] for pool in order) == self.pools
            and np.array_equal(self.losing.transpose(order), self.losing)
            and all(
                np.array_equal(self._deciding[order[pool]].transpose(order), table)
                for pool, table in enumerate(self._deciding if self.kind else ())
            )
        )


@lru_cache(maxsize=4)  # most patterns have the same mirror images
def _families(shape: tuple[int, ...], symmetries: tuple) -> tuple[NDArray, NDArray, NDArray]:
    """Each family's first state and its size, and each state's family."""
    first = np.arange(prod(shape), dtype=np.int32).reshape(shape)
    previous = None
    while (total := first.sum()) != previous:
        previous = total
        for order in symmetries:
            first = np.minimum(first, first.transpose(order))
    copies = np.bincount(first.ravel())
    family = np.cumsum(copies > 0, dtype=np.int32) - 1
    return np.flatnonzero(copies), copies[copies > 0], family[first.ravel()]
