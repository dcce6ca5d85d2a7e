"""The oracle for tiny games: deal every card, call every order, and count what happens."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb, factorial, lcm, perm, prod
from typing import NamedTuple

import numpy as np

from bingo_odds import Game


class Outcome(NamedTuple):
    """How one game goes. Each tuple has an entry for every card."""

    calls: tuple[int, ...]  # on which each card wins, if play goes on
    marks: tuple[int, ...]  # when the first card wins
    kinds: frozenset[str]

    @property
    def length(self):
        return min(self.calls)

    @property
    def won(self):
        return tuple(call == self.length for call in self.calls)


def plays(game: Game) -> int:
    """How many pairs of a card and an order there are: the cost of `outcomes`."""
    cells = Counter(game.pool_of(column) for _, column in game.cells)
    return factorial(game.balls) * prod(perm(len(pool), n) for pool, n in cells.items())


def all_cards(game: Game) -> list[dict[int, int]]:
    """Every card, as the slot of each of its balls. All are equally likely."""
    slots = game.model.slots
    fillings = product(*(game.pool_of(column) for _, column in slots))
    cards = ({ball: slot for slot, ball in enumerate(balls)} for balls in fillings)
    return [card for card in cards if len(card) == len(slots)]


def all_tickets(game: Game) -> dict[tuple[int, ...], Fraction]:
    """The chance of every ticket, as its balls row by row: a layout, then each column's numbers."""
    rows = combinations(range(game.columns), game.model.IN_A_ROW)
    layouts = [
        layout
        for layout in product(rows, repeat=game.rows)
        if len(set().union(*layout)) == game.columns
    ]
    tickets = {}
    for layout in layouts:
        held = Counter(column for row in layout for column in row)
        fillings = list(product(*(combinations(game.pool_of(c), held[c]) for c in sorted(held))))
        for filling in fillings:
            rising = list(map(iter, filling))
            balls = tuple(next(rising[column]) for row in layout for column in row)
            tickets[balls] = Fraction(1, len(layouts) * len(fillings))
    return tickets


def weighted_cards(game: Game) -> list[tuple[dict[int, int], int]]:
    """Every card or ticket, with a whole number in proportion to its chance."""
    if not game.ticket:
        return [(card, 1) for card in all_cards(game)]
    tickets = all_tickets(game)
    scale = lcm(*(chance.denominator for chance in tickets.values()))
    return [
        ({ball: slot for slot, ball in enumerate(balls)}, int(chance * scale))
        for balls, chance in tickets.items()
    ]


def outcomes(game: Game, cards: int) -> dict[Outcome, Fraction]:
    """The chance of every way for a game to go."""
    deck, counts = weighted_cards(game), Counter()

    @cache
    def story(slots):
        """For a card marked in this order: its winning call, the kinds then won, and its hits."""
        for call in range(1, len(slots) + 1):
            marked = set(slots[:call])
            met = [g for g in game.goals if sum(p <= marked for p in g.patterns) >= g.need]
            if met:
                kinds = frozenset(
                    kind
                    for goal in met
                    for kind, patterns in goal.kinds.items()
                    if any(pattern <= marked and slots[call - 1] in pattern for pattern in patterns)
                )
                return call, kinds, tuple(slot is not None for slot in slots)

    def room(order):
        stories = Counter()
        for card, weight in deck:
            stories[story(tuple(map(card.get, order)))] += weight
        return frozenset(stories.items())

    # Orders that treat the cards alike are counted together, as are cards that fare alike.
    for stories, orders in Counter(map(room, all_orders(game))).items():
        for deal in product(stories, repeat=cards):
            dealt, copies = zip(*deal, strict=True)
            calls = tuple(call for call, _, _ in dealt)
            length = min(calls)
            outcome = Outcome(
                calls,
                tuple(sum(hits[:length]) for _, _, hits in dealt),
                frozenset().union(*(kinds for call, kinds, _ in dealt if call == length)),
            )
            counts[outcome] += orders * prod(copies)
    total = counts.total()
    return {outcome: Fraction(count, total) for outcome, count in counts.items()}


def endings(game: Game, cards: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (length, winners), if any so many marks win, for too many orders to list.

    It tries every ticket against every set of called balls, and every next ball.
    """
    (goal,) = game.goals
    need = goal.need * len(goal.patterns[0])
    by_balls = Counter()
    for card, weight in weighted_cards(game):
        by_balls[sum(1 << ball - 1 for ball in card)] += weight
    masks, weights = np.array([*by_balls]), np.array([*by_balls.values()])
    sets = range(2**game.balls)
    waiting = [int(weights[np.bitwise_count(masks & called) < need].sum()) for called in sets]
    steps = Counter(
        (called.bit_count() + 1, waiting[called], waiting[called | 1 << ball])
        for called, ball in product(sets, range(game.balls))
        if not called >> ball & 1
    )
    chances = defaultdict(Fraction)
    for ((call, before, after), count), k in product(steps.items(), range(1, cards + 1)):
        deals = comb(cards, k) * (before - after) ** k * after ** (cards - k)
        ways = call * comb(game.balls, call) * waiting[0] ** cards
        chances[call, k] += Fraction(count * deals, ways)
    return chances


def repeat(game: Game, players: int, queued: int) -> Fraction:
    """The chance that one player wins two games running, over all cards, orders and lots."""
    deck, orders = all_cards(game), all_orders(game)
    calls = {order: [winning_call(game, card, order) for card in deck] for order in orders}
    # With one pool, renaming the balls turns any first order into this one.
    first = orders[0]
    assert len(game.pools) == 1
    total = Fraction(0)
    for length in set(calls[first]):
        uncalled = set(first[length:])
        seconds = [
            order for order in orders if set(order[: min(queued, len(uncalled))]) <= uncalled
        ]
        rooms = Counter(
            frozenset(Counter(zip(calls[first], calls[second], strict=True)).items())
            for second in seconds
        )
        shares = defaultdict(int)
        for room, count in rooms.items():
            for deal in product(room, repeat=players):
                pairs, copies = zip(*deal, strict=True)
                one, two = zip(*pairs, strict=True)
                if min(one) == length:
                    lots = one.count(length) * two.count(min(two))
                    shares[lots] += count * prod(copies) * pairs.count((length, min(two)))
        total += sum(Fraction(ways, lots) for lots, ways in shares.items()) / len(seconds)
    return total / len(deck) ** players


def all_orders(game):
    return list(permutations(range(1, game.balls + 1)))


def winning_call(game, card, order):
    return first_win(game, tuple(order.index(ball) + 1 for ball in card))


@cache
def first_win(game, call_of):
    """The call that wins, given the call that marks each slot."""
    return min(
        sorted(max(call_of[slot] for slot in p) for p in goal.patterns)[goal.need - 1]
        for goal in game.goals
    )
