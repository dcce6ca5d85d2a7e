"""What an exact law and a simulated one both answer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from bingo_odds._checks import InputError

One = TypeVar("One")
Many = TypeVar("Many")
Count = int | np.integer[Any]
Counts = Sequence[int] | NDArray[Any] | None
Chances = Sequence[float | Fraction] | NDArray[Any]


class CountLaw(ABC, Generic[One, Many]):
    @overload
    def pmf(self, k: Count) -> One: ...
    @overload
    def pmf(self, k: Counts = None) -> Many: ...
    def pmf(self, k: Count | Counts = None) -> One | Many:
        """The chance of exactly `k`."""
        return self._look_up("pmf", k)

    @overload
    def cdf(self, k: Count) -> One: ...
    @overload
    def cdf(self, k: Counts = None) -> Many: ...
    def cdf(self, k: Count | Counts = None) -> One | Many:
        """The chance of `k` or fewer."""
        return self._look_up("cdf", k)

    @overload
    def sf(self, k: Count) -> One: ...
    @overload
    def sf(self, k: Counts = None) -> Many: ...
    def sf(self, k: Count | Counts = None) -> One | Many:
        """The chance of more than `k`."""
        return self._look_up("sf", k)

    @overload
    def ppf(self, chance: float | Fraction) -> int: ...
    @overload
    def ppf(self, chance: Chances) -> NDArray[np.int64]: ...
    def ppf(self, chance: float | Fraction | Chances) -> int | NDArray[np.int64]:
        """The least possible count whose ``cdf`` reaches `chance`: 0.5 gives the median."""
        chances: NDArray = np.array(chance, object)
        counts = np.array([*map(self._quantile, chances.flat)], np.int64).reshape(chances.shape)
        return counts if counts.ndim else int(counts)

    @abstractmethod
    def _look_up(self, table: str, k: Count | Counts) -> One | Many: ...

    @abstractmethod
    def _quantile(self, chance: float | Fraction) -> int: ...


def entries(table: NDArray, k: Count | Counts) -> Any:
    """The entries for these counts. The table has one more at each end, for any count beyond."""
    if k is None:
        return table[1:-1].copy()
    counts = np.clip(np.asarray(k, float), -1, len(table) - 2)
    if np.any(counts % 1):
        raise InputError(f"a count is a whole number, not {k!r}")
    return table[counts.astype(np.int64) + 1]
