"""How a given set of cards plays, beside random ones, and whether it is fair.

In one trial a card, or a group of cards, takes a part of the prize between 0 and 1. If its true
share is f, Chernoff's bound says that the mean of T trials falls as far off as x, on that side,
with a chance below exp(-T KL(x, f)). It holds however few the wins, and however cards depend on
each other, so bounds summed over all tests limit the chance of any false alarm.
"""

import math
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bingo_odds._effort import Effort, EffortKeywords
from bingo_odds.questions._laws import length, winners
from bingo_odds.questions._method import Method, Options, check_options
from bingo_odds.results import Distribution, Estimate, Result, Tally, mean_of_trials, picked
from bingo_odds.rules import (
    CardSet,
    Game,
    OutOfReachError,
    checked_cards,
    first_equal,
    first_sharer,
)

# A fair set is flagged at most once in 100: by the tests of single cards, or by those of groups.
_CARD_ALARM, _GROUP_ALARM = 0.009, 0.001
_POWER = 0.9
# The default trials look up this many cells: 50 wins each for 10,000 cards of 75-ball.
_DEFAULT_CELLS, _MOST_TRIALS, _FEWEST_TRIALS = 3e11, 10**6, 200
_COMPARED = 50_000  # shared patterns are counted in so many cards, and in twice as many random ones
_MOST_RANDOM_SETS = 100
_OTHER_STREAM = 2**32  # added to the seed, so that no random set is the one being audited


@dataclass(frozen=True)
class Group(Result):
    """The cards that overlap most with the rest, and what they win, in fair shares."""

    cards: int
    wins: float


@dataclass(frozen=True)
class Audit(Result):
    """What `audit` found. It unpacks into its first six attributes."""

    length: Tally
    winners: Tally
    shares: list[Estimate]
    uneven: list[int]
    random_length: Distribution | Tally
    random_winners: Distribution | Tally
    _: KW_ONLY
    layout: str
    doubled: list[int]
    uneven_group: Group | None
    compared: int
    sharing: int
    _game: Game

    @cached_property
    def random_sharing(self) -> Estimate:
        from bingo_odds import simulate

        cards, seed = self.compared, self.length.seed
        sets = min(2 * _COMPARED // cards, _MOST_RANDOM_SETS)
        dealt = simulate.deal(self._game, sets * cards, seed=seed + _OTHER_STREAM)
        counts = [_sharing(self._game, balls) for balls in np.split(dealt, sets)]
        return mean_of_trials(sum(counts), sum(n * n for n in counts), sets, seed, (0, cards - 1))

    @property
    def fair(self) -> bool:
        return not self.uneven and self.uneven_group is None

    @cached_property
    def best(self) -> Estimate:
        return picked(max(self.shares, key=float), len(self.shares)) * len(self.shares)

    @cached_property
    def worst(self) -> Estimate:
        return picked(min(self.shares, key=float), len(self.shares)) * len(self.shares)

    @cached_property
    def luck(self) -> tuple[float, float]:
        from scipy.optimize import brentq

        cards, trials = len(self.shares), self.length.trials

        def excess(share: float) -> float:
            return float(_evidence(share, 1 / cards, trials, cards, _CARD_ALARM))

        if cards == 1:
            return 1, 1
        low, high = (brentq(excess, 1 / cards, end) if excess(end) > 0 else end for end in (0, 1))
        return low * cards, high * cards

    @cached_property
    def detects(self) -> float | None:
        """A share p is seen with variance p (r - p) / T, where r is the mean part of a winner.

        So the shares that pass a limit x nine times in ten solve T (p - x)² = z² p (r - p).
        """
        cards, (low, high) = len(self.shares), self.luck
        if high == cards:
            return None
        noise = NormalDist().inv_cdf(_POWER) ** 2 / self.length.trials

        def share_past(limit: float, side: int) -> float:
            part = max(self._part, limit)
            middle = limit + noise * part / 2
            root = math.sqrt(max(0, middle**2 - (1 + noise) * limit**2))
            return cards * (middle + side * root) / (1 + noise)

        return max(share_past(high / cards, 1) - 1, 1 - share_past(low / cards, -1))

    @cached_property
    def spread(self) -> float:
        """The squares of the seen shares sum to Σp² + (r - Σp²) / T on average."""
        trials, seen = self.length.trials, math.fsum(share.value**2 for share in self.shares)
        squares = (trials * seen - self._part) / max(1, trials - 1)
        return math.sqrt(max(0, len(self.shares) * squares - 1))

    @cached_property
    def spread_interval(self) -> tuple[float, float]:
        """Every spread whose square x is within two of its own standard errors of the one seen.

        `spread` squared is a mean over pairs of trials, so its variance is a + b x (Hoeffding).
        Both terms are taken with no ties, which can only lessen them.
        """
        cards, trials = len(self.shares), self.length.trials
        multiples = cards * np.array([share.value for share in self.shares])
        departures = (multiples - 1) ** 2
        # A card that wins more varies more, which matters as far as it makes the spread.
        weight = max(1, multiples @ departures / departures.sum()) if departures.any() else 1
        a = 2 * (cards - 1) * np.mean(multiples**2) / (trials * max(1, trials - 1))
        b = 4 * weight / trials
        middle, reach = self.spread**2 + 2 * b, 2 * math.sqrt(a + b * self.spread**2 + b * b)
        return math.sqrt(max(middle - reach, 0)), math.sqrt(min(middle + reach, cards - 1))

    @cached_property
    def _part(self) -> float:
        counts = self.winners.counts[1:]
        return float(np.average(1 / np.arange(1, len(counts) + 1), weights=counts))


def audit(
    game: Game,
    cards: CardSet | ArrayLike,
    *,
    method: Method | None = None,
    **effort: Unpack[EffortKeywords],
) -> Audit:
    """Simulate these very cards, and test whether each wins its fair share.

    `cards` come from `read_cards`, or are an array such as `simulate.deal` gives. A fair set is
    found unfair at most once in 100 audits.

    Returns:
        Six things to unpack: ``length`` and ``winners``, the laws for these cards; ``shares``,
        each card's share of the wins, with a tie split equally; ``uneven``, the positions of the
        cards whose share is unequal beyond noise; and ``random_length`` and ``random_winners``,
        the laws for as many cards dealt at random. It has these attributes as well.

        - ``fair``: no test objected. That is no proof; see ``detects``.
        - ``best`` and ``worst``: the extreme shares seen, as multiples of a fair one.
        - ``luck``: the lowest and highest multiples that noise could explain.
        - ``detects``: the least departure of one card from a fair share, as a fraction of it,
          that this run would flag nine times in ten. `None` if it could flag none.
        - ``spread``: the standard deviation of the multiples, with the noise removed; and
          ``spread_interval``, its 95% interval.
        - ``uneven_group``: if the cards that overlap most with the rest win an unequal share
          together, how many they are and the multiple that they win; else `None`.
        - ``sharing``: how many of the first ``compared`` cards, 50,000 at most, share a winning
          pattern with an earlier card; and ``random_sharing``, the mean for random cards.
        - ``doubled``: the positions of the Lotería cards that hold a picture twice. The random
          cards have none.
        - ``layout``: how the cards were read, in words.

    >>> from bingo_odds import load_game, simulate
    >>> game = load_game("loteria")
    >>> found = audit(game, simulate.deal(game, 2)[[0, 0, 1]], trials=10_000)
    >>> found.fair, found.uneven
    (False, [0, 1, 2])
    """
    from bingo_odds import simulate  # the other questions may not need numba

    options: Options = {"method": method, **effort}
    check_options("audit", game, options)
    if method == "exact":
        raise OutOfReachError("there is no exact method for given cards", "simulate instead")
    cards = cards if isinstance(cards, CardSet) else CardSet((), checked_cards(game, cards), ())
    game = replace(game, pools=cards.pools or game.pools)

    asked, count = Effort(**effort), len(cards.balls)
    if not (asked.trials or asked.precision):
        effort["trials"] = _default_trials(game, count)
    played = simulate.play(game, cards.balls, **effort)
    seen, trials = np.array([share.value for share in played.shares]), played.length.trials
    compared = cards.balls[:_COMPARED]
    return Audit(
        played.length,
        played.winners,
        played.shares,
        uneven=_uneven(cards.balls, seen, trials),
        random_length=length(game, count, **options),
        random_winners=winners(game, count, **options),
        layout=cards.layout,
        doubled=played.doubled,
        uneven_group=_uneven_group(game, cards.balls, seen, trials),
        compared=len(compared),
        sharing=_sharing(game, compared),
        _game=game,
    )


def _default_trials(game: Game, cards: int) -> int:
    cells = cards * sum(len(pattern) for goal in game.goals for pattern in goal.patterns)
    trials = min(max(_DEFAULT_CELLS / max(1, cells), _FEWEST_TRIALS), _MOST_TRIALS)
    return int(float(f"{trials:.0e}"))


def _evidence(seen: ArrayLike, fair: ArrayLike, trials: int, tests: int, alarm: float) -> NDArray:
    """Positive if a share is too far from fair, in one of so many two-sided tests."""
    from scipy.special import rel_entr

    seen, fair = np.clip(seen, 0, 1), np.asarray(fair)
    divergence = rel_entr(seen, fair) + rel_entr(1 - seen, 1 - fair)
    return np.where(fair < 1, trials * divergence - math.log(2 * tests / alarm), -1)


def _uneven(balls: NDArray, seen: NDArray, trials: int) -> list[int]:
    """Equal cards have equal shares, so they are tested as one, on all their wins."""
    firsts = first_equal(balls)
    copies = np.bincount(firsts)[firsts]
    evidence = _evidence(copies * seen, copies / len(seen), trials, len(seen), _CARD_ALARM)
    return np.flatnonzero(evidence > 0).tolist()


def _uneven_group(game: Game, balls: NDArray, seen: NDArray, trials: int) -> Group | None:
    """Test the half, the quarter, … of the cards whose patterns use the commonest balls.

    The cards alone choose these groups, before any trial, so the tests are valid. They find what
    is too slight, or too thinly played, to show in one card.
    """
    by_slot = game.model.listed(balls).T
    slots = [slot for goal in game.goals for pattern in goal.patterns for slot in pattern]
    uses = list(zip(np.bincount(slots, minlength=len(by_slot)), by_slot, strict=True))
    demand = sum(n * np.bincount(held.astype(int), minlength=game.balls + 1) for n, held in uses)
    overlap = sum(n * np.take(demand, held) for n, held in uses)
    sizes = len(seen) >> np.arange(1, len(seen).bit_length())
    if not len(sizes):
        return None
    won = np.cumsum(seen[np.argsort(-overlap, kind="stable")])[sizes - 1]
    evidence = _evidence(won, sizes / len(seen), trials, len(sizes), _GROUP_ALARM)
    at = evidence.argmax()
    return (
        Group(int(sizes[at]), float(won[at] * len(seen) / sizes[at])) if evidence[at] > 0 else None
    )


def _sharing(game: Game, balls: NDArray) -> int:
    return int(np.count_nonzero(first_sharer(game, balls) < np.arange(len(balls))))
