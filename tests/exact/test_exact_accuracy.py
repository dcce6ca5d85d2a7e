"""Floats keep nine digits in the far tails and in huge crowds.

The second routes here sum the textbook formulas over every state, in 400 digits.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from math import comb, prod

import brute_force
import mpmath
import numpy as np
import pytest

from bingo_odds import Game, exact, load_game

mp = mpmath.mp.clone()
mp.dps = 400

LOTERIA = load_game("loteria")
FULL_CARD = Game(rows=7, columns=7, pools=255, patterns=["full"])
TWO_POOLS = Game(rows=6, columns=2, pools=[17, 14], patterns=["full"])
CROWDS = [2, 1000, 10**6, 10**9]


def nine_digits(value):
    return pytest.approx(float(value), rel=1e-9, abs=1e-309)


@cache
def power(x, n):
    """The tests take the same few powers again and again, and in 400 digits those are slow."""
    return x**n


@cache
def survival(game, state):
    """One card's chance of no win: in closed form for a full card, or else from fractions."""
    if game.patterns != ("full",):
        return mp.convert(one_card(game).sf(sum(state)))
    cells = len(game.cells) // len(game.pools)
    covered = prod(comb(j, cells) for j in state)
    return 1 - mp.mpf(covered) / prod(comb(size, cells) for size in game.pools)


@cache
def one_card(game):
    return exact.length(game, 1, fractions=True)


@cache
def steps(game):
    """Each step's call and weight, and one card's chance of no win before and after it."""
    found = []
    for state in product(*(range(size + 1) for size in game.pools)):
        t = sum(state)
        weight = mp.mpf(prod(map(comb, game.pools, state))) / comb(game.balls, t)
        for pool, size in enumerate(game.pools):
            if state[pool] < size and survival(game, state):
                after = tuple(j + (c == pool) for c, j in enumerate(state))
                chance = weight * (size - state[pool]) / (game.balls - t)
                found.append((t + 1, chance, survival(game, state), survival(game, after)))
    return found


@pytest.mark.parametrize("cards", CROWDS)
@pytest.mark.parametrize("game", [LOTERIA, FULL_CARD, TWO_POOLS])
def test_length(game, cards):
    pmf = [mp.zero] * (game.balls + 1)
    for call, weight, a, b in steps(game):
        pmf[call] += weight * (power(a, cards) - power(b, cards))
    law = exact.length(game, cards)
    below, above = list(accumulate(pmf)), list(accumulate(pmf[::-1], initial=0))[-2::-1]
    for t in range(game.balls + 1):
        assert law.pmf(t) == nine_digits(pmf[t])
        assert law.cdf(t) == nine_digits(below[t])
        assert law.sf(t) == nine_digits(above[t])


def test_the_tails_reach_the_least_floats():
    tail = exact.length(LOTERIA, 1000).sf()
    assert tail[tail > 0].min() < 1e-290


@pytest.mark.parametrize("cards", CROWDS)
@pytest.mark.parametrize("game", [LOTERIA, FULL_CARD, TWO_POOLS])
def test_ties_and_one_player(game, cards):
    among = sum(w * (a - b) * power(a, cards - 1) for _, w, a, b in steps(game))
    alone = sum(w * (a - b) * power(b, cards - 1) for _, w, a, b in steps(game))
    assert tuple(exact.player_wins(game, cards, 1)) == (nine_digits(among), nine_digits(alone))
    assert exact.tie(game, cards) == nine_digits(1 - cards * alone)
    assert exact.winners(game, cards).mean() == nine_digits(cards * among)


@pytest.mark.parametrize("cards", CROWDS)
@pytest.mark.parametrize(
    ("game", "call"),
    [
        (LOTERIA, None),
        (LOTERIA, 4),
        (FULL_CARD, 60),
        (TWO_POOLS, None),
        (TWO_POOLS, 20),
        (TWO_POOLS, 23),
    ],
)
def test_winners(game, call, cards):
    terms = [(w, a, b) for t, w, a, b in steps(game) if call in (None, t)]
    given = sum(w * power(a, cards) for w, a, _ in terms) if call else 1
    law = exact.winners(game, cards, on_call=call)
    pmf = law.pmf()
    shown = np.flatnonzero(pmf > 1e-300)
    spread = shown[np.linspace(0, len(shown) - 1, 7).astype(int)].tolist() if shown.size else []
    for k in {1, *spread, *([] if law.rest else [min(len(pmf), cards)])}:
        chance = sum(w * (a - b) ** k * power(b, cards - k) for w, a, b in terms)
        assert law.pmf(k) == nine_digits(mp.binomial(cards, k) * chance / given)
    mean = cards * sum(w * (a - b) * power(a, cards - 1) for w, a, b in terms) / given
    assert law.mean() == nine_digits(mean)
    assert pmf.sum() + law.rest == nine_digits(1)
    pairs = sum(w * (a - b) ** 2 * power(a, cards - 2) for w, a, b in terms) / given
    assert law.var() == nine_digits(cards * (cards - 1) * pairs + mean - mean**2)


@cache
def states(game, call):
    """Each state's weight, and one card's chance of no win there."""
    every = product(*(range(size + 1) for size in game.pools))
    return [
        (mp.mpf(prod(map(comb, game.pools, state))) / comb(game.balls, call), survival(game, state))
        for state in every
        if sum(state) == call
    ]


def binomial_terms(cards, s, counts):
    return sum(comb(cards, k) * (1 - s) ** k * power(s, cards - k) for k in counts)


@pytest.mark.parametrize(
    ("cards", "prizes"), [(2, 2), (30, 10), (1000, 10), (10**9, 10), (10**9, 10**9 - 3)]
)
@pytest.mark.parametrize("game", [LOTERIA, TWO_POOLS])
def test_prizes(game, cards, prizes):
    law = exact.length(game, cards, prizes=prizes)
    for t in range(game.balls + 1):
        if prizes <= 10:
            going = sum(w * binomial_terms(cards, s, range(prizes)) for w, s in states(game, t))
        else:
            counts = range(prizes, cards + 1)
            going = 1 - sum(w * binomial_terms(cards, s, counts) for w, s in states(game, t))
        assert (law.sf(t), law.cdf(t)) == (nine_digits(going), nine_digits(1 - going))


@pytest.mark.parametrize("cards", [3000, 10**6, 10**9])
@pytest.mark.parametrize("deviations", [-30, -1, 0, 1, 30])
def test_very_many_prizes(cards, deviations):
    """Against the integral of the beta density, whose mass lies close to its end."""
    with mp.workdps(30):
        p = 1 - survival(LOTERIA, (27,))
        spread = mp.sqrt(cards * p * (1 - p))
        prizes = int(cards * p + deviations * spread)

        def log_density(x):
            powers = (prizes - 1) * mp.log(x) + (cards - prizes) * mp.log1p(-x)
            return powers - mp.log(mp.beta(prizes, cards - prizes + 1))

        step = spread / cards * (-1 if deviations > 0 else 1)
        edges = sorted(p + step * x for x in (0, 0.1, 0.3, 1, 2, 4, 8))
        area = mp.quad(
            lambda x: mp.exp(log_density(x) - log_density(p)), edges, method="gauss-legendre"
        )
        tail = area * mp.exp(log_density(p))
    law = exact.length(LOTERIA, cards, prizes=prizes)
    assert (law.cdf(27) if deviations > 0 else law.sf(27)) == nine_digits(tail)


@pytest.mark.parametrize("cards", [*CROWDS, 10**5])
@pytest.mark.parametrize(("game", "call"), [(LOTERIA, 4), (LOTERIA, 47), (TWO_POOLS, 17)])
def test_winners_by_a_call(game, call, cards):
    here, law = states(game, call), exact.winners(game, cards, by_call=call)
    shown = np.flatnonzero(law.pmf() > 1e-300)
    for k in shown[:: len(shown) // 12 + 1].tolist():
        chance = sum(w * (1 - s) ** k * power(s, cards - k) for w, s in here)
        assert law.pmf(k) == nine_digits(mp.binomial(cards, k) * chance)
    one, two = (sum(w * (1 - s) ** n for w, s in here) for n in (1, 2))
    assert law.mean() == nine_digits(cards * one)
    assert law.var() == nine_digits(cards * (one - two) + cards**2 * (two - one**2))
    assert law.pmf().sum() + law.rest == nine_digits(1)
    found = exact.player_wins(game, cards, 1, by_call=call)
    assert found.alone == nine_digits(sum(w * (1 - s) * power(s, cards - 1) for w, s in here))
    assert found.share == nine_digits(sum(w * (1 - power(s, cards)) for w, s in here) / cards)


@pytest.mark.parametrize("pattern", ["full", "early5"])
def test_tickets_in_floats_equal_tickets_in_fractions(pattern):
    game = Game(rows=3, columns=9, pools=[4] * 8 + [3], patterns=[pattern], ticket=True)
    floats, fractions = (exact.length(game, 5, fractions=f).pmf() for f in (False, True))
    assert floats.tolist() == list(map(nine_digits, fractions))
    assert exact.tie(game, 5) == nine_digits(exact.tie(game, 5, fractions=True))


@pytest.mark.parametrize("cards", CROWDS)
@pytest.mark.parametrize("marks", [0, 1, 48])
def test_marks(cards, marks):
    given_card = somebody = 0
    for t, _, a, b in steps(FULL_CARD):
        if t >= marks:
            u = mp.mpf(comb(49, marks) * comb(255 - 49, t - marks)) / comb(255, t)
            given_card += u * (power(a, cards - 1) - power(b, cards - 1))
            somebody += power(a, cards) - power(b, cards) - (a - u) ** cards + (b - u) ** cards
    found = exact.ends_with_marks(FULL_CARD, cards, marks)
    assert tuple(found) == (nine_digits(given_card), nine_digits(somebody))


def test_fractions_for_a_thousand_cards():
    law = exact.winners(LOTERIA, 1000, on_call=5, fractions=True)
    assert law.pmf(1) == Fraction(8000 * 35129**999, 35137**1000)


@cache
def repeat_terms(game, queued):
    """The weight of each count of losing cards: before and after either game's last ball."""
    deck, orders = brute_force.all_cards(game), brute_force.all_orders(game)
    first, *_ = calls = [
        [brute_force.winning_call(game, c, order) for c in deck] for order in orders
    ]
    terms = Counter()
    for t in set(first):
        head = min(queued, game.balls - t)
        seconds = [c for c, o in zip(calls, orders, strict=True) if all(x > t for x in o[:head])]
        for second in seconds:
            pairs = Counter(zip(first, second, strict=True))
            for u in {y for x, y in pairs if x == t}:
                losers = tuple(
                    sum(n for (x, y), n in pairs.items() if x >= t + i and y >= u + j)
                    for i, j in product((0, 1), repeat=2)
                )
                terms[losers] += Fraction(1, len(seconds))
    return len(deck), terms


@pytest.mark.parametrize("players", [100, 1000, 10**6, 10**9])
@pytest.mark.parametrize("queued", [0, 1])
def test_repeat_in_a_large_hall(players, queued):
    """Against counted cards, and mpmath's adaptive quadrature in 30 digits."""
    game = Game(rows=2, columns=2, pools=6, patterns=["rows"])
    cards, terms = repeat_terms(game, queued)
    total = 0
    with mp.workdps(30):
        for counts, weight in terms.items():
            s00, s01, s10, s11 = (mp.mpf(count) / cards for count in counts)
            if s00 ** (players - 1) < 1e-20 / players**2:
                continue

            def unbeaten(u, s00=s00, s01=s01, s10=s10, s11=s11):
                high, low = u * s00 + (1 - u) * s10, u * s01 + (1 - u) * s11
                return (high**players - low**players) / (high - low)

            edges = [
                0,
                *(1 - mp.mpf(4) ** k / players for k in range(6, -1, -1) if 4**k < players),
                1,
            ]
            area = mp.quad(unbeaten, edges, method="gauss-legendre")
            total += mp.convert(weight) * (s00 - s01 - s10 + s11) * area
    assert exact.repeat(game, players, queued) == nine_digits(total)
