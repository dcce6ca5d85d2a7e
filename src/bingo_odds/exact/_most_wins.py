"""The chance that some player wins K games, if a game's d winners are a uniform sample of P.

Without ties it is the birthday problem. A tie is brought back to that by inclusion–exclusion: d
different players are d independent throws of one win, less the cases where throws fall together.
By Newton's identities the game is then a signed sum over *blocks*, each of which gives its j wins
to one player at random. With m single throws and nⱼ blocks of j, the weight is

    Pᵐ / (m! C(P, d)) × Π (−(−1)ʲ P / j)^nⱼ / nⱼ!.

Blocks are few, since each costs a factor of about 1 / P, so they are listed. The single throws are
many, and are summed by one product of series.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from math import isqrt, lgamma, log

import numpy as np
from numpy.typing import NDArray

from bingo_odds.exact._tallies import all_below

Sizes = tuple[int, ...]  # in rising order: of blocks, or of the wins that players have from blocks
Terms = dict[Sizes, NDArray]  # for some blocks, the weight by the number of single throws

_NEGLIGIBLE = 1e-14
_BOUNDS_AGREE = 1e-12
_STRETCH = 30  # in the square root of a number of throws
# The terms' weight without their signs sets the rounding. With many players and wins, it sets the
# work too, and must be lower.
_MOST_WEIGHT, _MOST_WEIGHT_OF_MANY, _MANY = 1e6, 300, 5


def somebody_wins(wins: int, players: int, games: Sequence[NDArray]) -> float:
    """`games` holds each game's law of d."""
    if len(games) > players * (wins - 1):
        return 1.0
    if wins > len(games):
        return 0.0
    ones, pairs = _expected_reaching(wins, players, games)
    if pairs < _BOUNDS_AGREE:  # Bonferroni's, which keep the digits of a tiny chance
        return ones - pairs
    if wins == 2:
        return 1 - _all_differ(players, games)
    most = _MOST_WEIGHT if min(players, wins) < _MANY else _MOST_WEIGHT_OF_MANY
    if sum(log(law @ _unsigned(players, len(law))) for law in games) > log(most):
        return max(1 - all_below(wins, players, games), ones - pairs)

    @cache
    def terms(laws: tuple[bytes, ...]) -> Terms:
        """By halves, which are often the same games."""
        if half := len(laws) // 2:
            return _times(terms(laws[:half]), terms(laws[half:]), players * (wins - 1))
        return _terms_of(np.frombuffer(laws[0]), wins, players)

    whole_evening = terms(tuple(sorted(law.tobytes() for law in games)))
    return min(max(1 - _nobody(whole_evening, wins, players), ones - pairs), 1.0)


def _expected_reaching(wins: int, players: int, games: Sequence[NDArray]) -> tuple[float, float]:
    """The mean numbers of players, and of pairs of them, who reach so many wins."""
    two = np.zeros((len(games) + 1,) * 2)  # by the wins of two given players
    two[0, 0] = 1
    for law in games:
        d = np.arange(len(law))
        both, one = (law @ (d * x) / (players * max(players - 1, 1)) for x in (d - 1, players - d))
        first, second = np.roll(two, 1, 0), np.roll(two, 1, 1)
        two = (1 - 2 * one - both) * two + one * (first + second) + both * np.roll(first, 1, 1)
    return players * two[wins:].sum(), players * (players - 1) / 2 * two[wins:, wins:].sum()


def _all_differ(players: int, games: Sequence[NDArray]) -> float:
    """Nobody wins twice. This needs no signs, so it serves however large the ties."""
    won = np.ones(1)  # by how many players have won
    for law in games:
        grown, others = np.zeros(len(won) + len(law)), players - np.arange(len(won))
        for d, chance in enumerate(law):
            grown[d : d + len(won)] += chance * won
            won = won * (others - d).clip(0) / max(players - d, 1)
        won = np.trim_zeros(grown * (grown > _NEGLIGIBLE**2), "b")
    return float(won.sum())


def _unsigned(players: int, size: int) -> NDArray:
    """By d, the weights of a game's terms added up without their signs."""
    d = np.arange(size - 1)
    return np.exp(np.append(0, np.cumsum(np.log((players + d) / (players - d)))).clip(max=700))


def _terms_of(law: NDArray, wins: int, players: int) -> Terms:
    """One game. A block of K or more would settle the matter, so it adds nothing to "nobody"."""
    d = np.arange(len(law))
    # law[d] Pᵈ / (d! C(P, d))
    terms: Terms = {(): law * np.cumprod(np.append(1, players / (players - d[:-1])))}
    for size in range(2, min(wins, len(law))):
        for blocks, weights in list(terms.items()):
            while len(weights) > size and abs(weights).sum() > _NEGLIGIBLE:
                blocks, m = (*blocks, size), np.arange(len(weights) - size)
                chosen = np.prod([(m + i + 1) / players for i in range(size)], axis=0)
                factor = -((-1) ** size) * players / size / blocks.count(size)
                terms[blocks] = weights = weights[size:] * chosen * factor
    return terms


def _times(first: Terms, second: Terms, most_wins: int) -> Terms:
    product: Terms = {}
    length = max(map(len, first.values())) + max(map(len, second.values())) - 1
    ranked = sorted(((abs(x).sum(), blocks) for blocks, x in second.items()), reverse=True)
    for blocks, weights in first.items():
        total = abs(weights).sum()
        for other_total, others in ranked:
            if total * other_total < _NEGLIGIBLE and (blocks or others):
                break
            joined, part = tuple(sorted(blocks + others)), np.convolve(weights, second[others])
            if joined not in product:
                product[joined] = np.zeros(length)
            product[joined][: len(part)] += part
    most = min(int(np.sum(np.cumsum(product[()][::-1]) > _NEGLIGIBLE)), most_wins)
    return {
        blocks: x[: most + 1 - sum(blocks)] for blocks, x in product.items() if sum(blocks) <= most
    }


def _nobody(terms: Terms, wins: int, players: int) -> float:
    """Add up each term's weight times the chance that its throws leave every player below K."""
    size = len(terms[()])
    # Horner's rule: throw each term's last block, and merge the terms that then have the same left.
    left: dict[Sizes, Terms] = defaultdict(dict)
    for blocks, weights in terms.items():
        left[blocks][()] = np.pad(weights, (0, size - len(weights)))
    for count in range(max(map(len, terms)), 0, -1):
        for blocks in [blocks for blocks in left if len(blocks) == count]:
            _throw(blocks[-1], left.pop(blocks), left[blocks[:-1]], wins, players)
    safe = _safe_from_single_throws(wins, players, size)
    return sum(float(weights @ safe(loads)) for loads, weights in left[()].items())


def _throw(block: int, before: Terms, after: Terms, wins: int, players: int) -> None:
    """These terms are by the *loads*: the wins that players have from blocks."""
    for loads, weights in before.items():
        if abs(weights).sum() < _NEGLIGIBLE:
            continue
        for load in {*loads, 0}:
            alike = loads.count(load) if load else players - len(loads)
            if alike and load + block < wins:
                at = loads.index(load) if load else len(loads)
                grown = tuple(sorted((*loads[:at], *loads[at + 1 :], load + block)))
                after[grown] = after.get(grown, 0) + weights * (alike / players)


def _safe_from_single_throws(wins: int, players: int, size: int) -> Callable[[Sizes], NDArray]:
    """Given some players' loads: by the number of throws, the chance that all stay below K.

    Were that number Poisson, the players' counts would be independent. Any mean would serve but
    for underflow, so each stretch of numbers has its own.
    """

    @cache
    def poisson(mean: float, size: int) -> NDArray:
        return np.exp([n * log(mean) - mean - lgamma(n + 1) for n in range(size)])

    @cache
    def stay_below(mean: float, loads: Sizes, others: int) -> NDArray:
        own = poisson(mean / players, wins)
        if loads:
            return np.convolve(stay_below(mean, loads[:-1], others), own[: wins - loads[-1]])[:size]
        if not others:
            return np.eye(1, size)[0]
        half = stay_below(mean, (), others // 2)
        return np.convolve(np.convolve(half, half)[:size], own if others % 2 else [1])[:size]

    def safe(loads: Sizes) -> NDArray:
        parts = []
        for root in range(0, isqrt(size - 1) + 1, _STRETCH):
            mean, here = (
                min((root + _STRETCH / 2) ** 2, size),
                np.s_[root**2 : (root + _STRETCH) ** 2],
            )
            parts.append(
                stay_below(mean, loads, players - len(loads))[here] / poisson(mean, size)[here]
            )
        return np.concatenate(parts)

    return safe
