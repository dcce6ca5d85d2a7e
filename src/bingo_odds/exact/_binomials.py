"""How many of m independent cards an event befalls: binomial tails, and mixtures of binomials."""

from functools import lru_cache
from math import comb, inf, lgamma, log, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from bingo_odds.exact._events import LOG_UNDERFLOW, Chance, exp

MAX_TABULATED = 100_000
LOG_NEGLIGIBLE = -42.0  # ten million terms so far below a sum do not touch its tenth digit
_LEAST_PRECISE = 1e-305  # smaller floats have fewer digits
_NEGLIGIBLE_TERM = 1e-17
_SERIES_DEVIATIONS = 10  # a binomial term so far from the mode is negligible
_STIRLING_FROM = 1_000  # here the series' next term, and lgamma's rounding, are both near 10⁻¹²
_TERMS_AT_ONCE = 500_000
_COUNTS_AT_ONCE = (8, 256)


def at_least(count: int, event: Chance, cards: int) -> Chance:
    """The event that `event` befalls `count` or more of the cards."""
    if count == 1:
        return Chance(event.any_of(cards), event.none_of(cards))
    if event.in_fractions:
        terms = (comb(cards, k) * event.yes**k * event.no ** (cards - k) for k in range(count))
        fewer = np.sum(list(terms), axis=0)
        return Chance(1 - fewer, fewer)
    # Sum the tail that leads away from the mode. The other is at least 1/e, so 1 − x serves.
    past_mode = event.yes < count / (cards + 1)
    unlikely, likely = np.flatnonzero(past_mode), np.flatnonzero(~past_mode)
    upper = _falling_tail(count, event[unlikely], cards)
    lower = _falling_tail(cards - count + 1, event.opposite[likely], cards)
    enough, fewer = np.empty((2, len(past_mode)))
    enough[unlikely], fewer[unlikely] = upper, 1 - upper
    enough[likely], fewer[likely] = 1 - lower, lower
    return Chance(enough, fewer)


def add_mixture(table: NDArray, weights: NDArray, event: Chance, cards: int) -> None:
    """Add Σ weight × C(m, k) pᵏ (1 − p)ᵐ⁻ᵏ to each entry k of a table of such sums."""
    if event.in_fractions:
        for count in range(cards + 1):
            terms = event.yes**count * event.no ** (cards - count)
            table[count] += comb(cards, count) * (weights @ terms)
        return
    firsts = weights * event.none_of(cards)
    by_ratios = firsts > _LEAST_PRECISE
    by_logs = np.flatnonzero(~by_ratios & (weights > 0))
    _add_by_logs(table, weights[by_logs], event[by_logs], cards)
    table[0] += firsts[by_ratios].sum()
    going = np.flatnonzero(by_ratios & (event.yes > 0))
    _add_by_ratios(table, firsts[going], event.yes[going] / event.no[going], cards)


def _add_by_ratios(table: NDArray, terms: NDArray, odds: NDArray, cards: int) -> None:
    """From the terms for k = 0: each is the last times the odds, times (m − k + 1) / k."""
    log_ways = log_binomials(cards, len(table))
    for count in range(1, len(table)):
        if not terms.size:
            return
        terms *= odds
        terms *= (cards - count + 1) / count
        table[count] += terms.sum()
        if count % _COUNTS_AT_ONCE[0] == 0:
            least, slope = np.exp(_spent_below(table, log_ways, count))
            going = np.flatnonzero((terms > least) | ((odds > slope) & (terms > 0)))
            terms, odds = terms[going], odds[going]


def _add_by_logs(table: NDArray, weights: NDArray, event: Chance, cards: int) -> None:
    """Go through the table in blocks, and sum only the laws that can show in each."""
    log_ways = log_binomials(cards, len(table))
    modes = np.floor((cards + 1) * event.yes)
    laws = np.stack([np.log(weights), event.opposite.log_no, event.log_no, modes])
    start = 0
    while start < len(table) and laws.size:
        width = np.clip(_TERMS_AT_ONCE // laws.shape[1], *_COUNTS_AT_ONCE)
        k = np.arange(start, min(start + width, len(table)))
        powers = np.stack([np.ones(len(k)), k, cards - k], axis=1)
        log_weight, log_yes, log_no, modes = laws
        first, last = powers[[0, -1]] @ laws[:3] + log_ways[k[[0, -1]], None]
        peak = np.clip(modes, k[0], k[-1])
        highest = log_weight + peak * log_yes + (cards - peak) * log_no + log_ways[peak.astype(int)]
        # A law rises to its mode and then falls, so its ends bound the block from below.
        least = max(np.minimum(first, last).max(), _log(table[k].min()))
        shows = highest > max(least + LOG_NEGLIGIBLE, LOG_UNDERFLOW)
        table[k] += exp(powers @ laws[:3].compress(shows, axis=1) + log_ways[k, None]).sum(axis=1)

        start = k[-1] + 1
        finished = (last <= LOG_UNDERFLOW) & (modes < start)
        least, slope = _spent_below(table, log_ways, k[-1])
        finished |= (last < least) & (log_yes - log_no <= slope)
        laws = laws.compress(~finished, axis=1)


def _spent_below(table: NDArray, log_ways: NDArray, count: int) -> tuple[float, float]:
    """A law adds no more if the logs of its term at this count, and of its odds, are below these.

    Entry k over C(m, k) is log-convex in k, and one law's term is log-linear. So a term that is far
    below, and no steeper, stays far below.
    """
    before, here = table[count - 1], table[count]
    if min(before, here) <= _LEAST_PRECISE:
        return -inf, -inf
    slope = log(here / before) - (log_ways[count] - log_ways[count - 1])
    return log(here) + LOG_NEGLIGIBLE, slope


def _falling_tail(count: int, event: Chance, cards: int) -> NDArray:
    """P(X ≥ k), for k at or past the mode: P(X = k) times a power series in the odds p / (1 − p).

    Term i + 1 of the tail is term i times (m − i) / (i + 1) times the odds.
    """
    tail = exp(_log_term(count, event, cards))
    in_range = np.flatnonzero(tail)
    if count == cards or not in_range.size:
        return tail
    odds = event.yes[in_range] / event.no[in_range]
    largest = odds.max()
    i = np.arange(count, min(cards, count + _SERIES_DEVIATIONS * int(sqrt(count) + 4)))
    coefficients = np.cumprod((cards - i) / (i + 1) * largest)
    odds /= largest
    series = np.zeros(len(odds))
    for coefficient in coefficients[coefficients > _NEGLIGIBLE_TERM][::-1].tolist():
        series += coefficient
        series *= odds
    tail[in_range] *= 1 + series
    return tail


def _log_term(count: int, event: Chance, cards: int) -> NDArray:
    """log P(X = k), as its greatest value over p less two deviances: nothing large cancels.

    This is the saddle-point form. lgamma would lose six digits at m = 10⁹.
    """

    def deviance(seen: int, chance: NDArray) -> NDArray:
        if not seen:
            return cards * chance
        expected_to_seen = chance * (cards / seen)
        with np.errstate(divide="ignore"):
            return seen * (expected_to_seen - 1 - np.log(expected_to_seen))

    others = cards - count
    greatest = _stirling_rest(cards) - _stirling_rest(count) - _stirling_rest(others)
    return greatest - deviance(count, event.yes) - deviance(others, event.no)


def _stirling_rest(n: int) -> float:
    """log n! − (n log n − n)."""
    if n < _STIRLING_FROM:
        return lgamma(n + 1) - n * log(max(n, 1)) + n
    return log(2 * pi * n) / 2 + 1 / (12 * n)


@lru_cache(maxsize=1)
def log_binomials(n: int, count: int) -> NDArray:
    """log C(n, k) for each k below `count`, as a running sum."""
    k = np.arange(1, count)
    steps = np.append(0, np.log((n - k + 1) / k))
    coarse = np.round(steps * 2**20) / 2**20  # these add up with no rounding at all
    return np.cumsum(coarse) + np.cumsum(steps - coarse)


def _log(chance: float) -> float:
    return log(chance) if chance else LOG_UNDERFLOW
