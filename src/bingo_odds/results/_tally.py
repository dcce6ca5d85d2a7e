"""The simulated law of a count."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bingo_odds.results._distribution import Distribution
from bingo_odds.results._estimate import Estimate, mean_of_trials
from bingo_odds.results._law import Count, CountLaw, Counts, entries

_LONGEST_TAIL = 16  # enough for the winners by an early call in a large hall


@dataclass(frozen=True, eq=False)
class Tally(CountLaw[Estimate, list[Estimate]]):
    """The simulated law of a count. It answers like a `Distribution`, with estimates.

    Attributes:
        counts: ``counts[k]`` trials gave the count `k`. Trials that a condition dropped are not
            among them.
        trials: How many trials were played, dropped ones included.
        seed: The seed that reproduces it.
    """

    counts: NDArray[np.int64] = field(repr=False)
    trials: int
    seed: int
    _limits: tuple[int, int] = field(repr=False)

    def mean(self) -> Estimate:
        """The mean count."""
        total = sum(k * n for k, n in self._seen)
        squares = sum(k * k * n for k, n in self._seen)
        # If rare trials make the scatter, this is how far off they lie.
        step = max(1, abs(self._moment(3)) / (self._moment(2) or 1))
        return mean_of_trials(total, squares, self._kept, self.seed, self._limits, step)

    def var(self) -> Estimate:
        """The variance of the count, estimated without bias."""
        n, widest = self._kept, (self._limits[1] - self._limits[0]) ** 2
        if len(self._seen) == 1:
            return Estimate(0.0, widest / n, n, self.seed, (0, widest))
        second, fourth = self._moment(2), self._moment(4)
        stderr = math.sqrt((fourth - second**2 * (n - 3) / (n - 1)) / n)
        # The longer the tail (by its kurtosis), the further it goes on past what was seen.
        step = fourth / second * min(fourth / second**2 / 2, _LONGEST_TAIL)
        return Estimate(second * n / (n - 1), stderr, n, self.seed, (0, widest), step)

    def std(self) -> Estimate:
        """The standard deviation of the count."""
        var, span = self.var(), self._limits[1] - self._limits[0]
        if not (value := math.sqrt(var.value)):
            return Estimate(0.0, math.sqrt(var.stderr), var.trials, self.seed, (0, span), span)
        stderr, step = var.stderr / (2 * value), var._step / (2 * value)
        return Estimate(value, stderr, var.trials, self.seed, (0, span), step)

    def _moment(self, power: int) -> float:
        mean = sum(k * n for k, n in self._seen) / self._kept
        return sum((k - mean) ** power * n for k, n in self._seen) / self._kept

    @cached_property
    def _seen(self) -> list[tuple[int, int]]:
        """Each count that came up, and how often. Python's integers cannot overflow."""
        return [(int(k), int(self.counts[k])) for k in np.flatnonzero(self.counts)]

    @cached_property
    def _kept(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def _hits(self) -> dict[str, NDArray[np.int64]]:
        seen = np.hstack([0, self.counts, 0])
        return {"pmf": seen, "cdf": seen.cumsum(), "sf": self._kept - seen.cumsum()}

    def _look_up(self, table: str, k: Count | Counts) -> Estimate | list[Estimate]:
        found = entries(self._hits[table], k)
        shares = [mean_of_trials(n, n, self._kept, self.seed) for n in found.ravel().tolist()]
        return shares if found.ndim else shares[0]

    def _quantile(self, chance: float | Fraction) -> int:
        return Distribution(self.counts / self._kept).ppf(chance)
