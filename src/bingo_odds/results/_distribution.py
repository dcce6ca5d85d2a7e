"""The exact law of a count."""

import math
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bingo_odds._checks import InputError
from bingo_odds.results._law import Count, CountLaw, Counts, entries

Number = TypeVar("Number", float, Fraction)

_ROUNDING = 1e-12  # how far a float may miss a chance, such as 1/2, that it stands for


class Distribution(CountLaw[Number, NDArray[Any]]):
    """The exact law of a count, such as calls or winners, in floats or in fractions.

    ``pmf``, ``cdf`` and ``sf`` take a whole number or an array of them. With no argument they
    give the whole table, indexed from 0. ``ppf`` takes a chance or an array of them.

    Attributes:
        rest: The chance of a count past the end of the table. It is 0 unless the table was cut
            at its limit of length; the mean and variance cover the whole law even then.

    >>> coins = Distribution([0.25, 0.5, 0.25])
    >>> coins.cdf(1), coins.ppf(0.9), coins.mean(), coins.var()
    (0.75, 2, 1.0, 0.5)
    """

    def __init__(
        self,
        pmf: ArrayLike,
        *,
        rest: float = 0,
        mean: float | Fraction | None = None,
        var: float | Fraction | None = None,
    ) -> None:
        self._pmf = np.array(pmf)
        self.rest = rest
        self._mean: Any = np.arange(len(self._pmf)) @ self._pmf if mean is None else mean
        self._var = var
        # Each tail is summed from its own end, which keeps a tiny one accurate.
        below = np.cumsum(self._pmf)
        above = np.cumsum(np.append(self._pmf[1:], rest)[::-1])[::-1]
        self._cdf = np.where(below <= above, below, 1 - above)
        self._sf = np.where(below <= above, 1 - below, above)

    def mean(self) -> Number:
        """The expected count."""
        return _plain(self._mean)

    def var(self) -> Number:
        """The variance of the count."""
        if self._var is not None:
            return _plain(self._var)
        if self.rest:
            raise self._past_the_table()
        return _plain((np.arange(len(self._pmf)) - self._mean) ** 2 @ self._pmf)

    def std(self) -> float:
        """The standard deviation of the count."""
        return math.sqrt(self.var())

    def __repr__(self) -> str:
        return f"<Distribution with mean {float(self._mean):.6g}>"

    def _quantile(self, chance: float | Fraction) -> int:
        if not 0 <= chance <= 1:
            raise InputError(f"a chance lies between 0 and 1, not {chance}")
        slack = 0 if self._pmf.dtype == object else _ROUNDING
        if chance <= 0.5:
            reached = self._cdf >= chance * (1 - slack)
        else:
            reached = self._sf <= (1 - chance) * (1 + slack)
        counts = np.flatnonzero(reached & (self._pmf > 0))
        if not counts.size:
            raise self._past_the_table()
        return int(counts[0])

    def _look_up(self, table: str, k: Count | Counts) -> Any:
        padded = {"pmf": (0, self._pmf, 0), "cdf": (0, self._cdf, 1), "sf": (1, self._sf, 0)}
        found = entries(np.hstack(padded[table]), k)
        if self.rest and k is not None and np.any(np.asarray(k, float) >= len(self._pmf)):
            raise self._past_the_table()
        return found.item() if isinstance(found, np.generic) else found

    def _past_the_table(self) -> InputError:
        return InputError(f"this law is tabulated only up to {len(self._pmf) - 1:,}")


def _plain(value: Any) -> Any:
    return value if isinstance(value, Fraction) else float(value)
