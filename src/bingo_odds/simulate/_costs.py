"""What a trial costs, in rough nanoseconds on one core with AVX2.

Default trials and the size of a block follow from these. They are formulas, not timings, so that
one seed gives one answer on every machine.
"""

import numpy as np

from bingo_odds.simulate._bunches import BUNCH
from bingo_odds.simulate._lanes import LANES
from bingo_odds.simulate._repeating import SCREEN, SMALL_CROWD, rounds_for
from bingo_odds.simulate._rules import Dealing, Rules

# Steps in one lane.
_COMPARE = 0.01
_LOOK_UP = 0.035
_DRAW = 0.08
_TICKET = 18
# Steps that work on one value at a time.
_MOVE = 0.5
_COUNT = 0.2
_TALLY = 15
_BISECTIONS = 8


def new_cards_cost(rules: Rules, cards: int, prizes: int) -> float:
    look_ups = int(np.diff(rules.marking.slot_pages).sum())
    card = _dealing(rules.dealing) + _LOOK_UP * look_ups + _playing(rules)
    counting = _COUNT * (_BISECTIONS if prizes > 1 else 1)
    return _order(rules) + _TALLY + (cards + -cards % BUNCH) * (card + counting)


def given_cards_cost(rules: Rules, cards: int) -> float:
    leaders = min(cards, 4 * LANES)  # about this many are played twice
    return _dealing(rules.shuffling) + _TALLY + (cards + leaders) * _playing(rules)


def repeat_cost(rules: Rules, players: int, each: int, queues: int) -> float:
    slots, hand, rounds = rules.slots, each * _playing(rules), rounds_for(players)
    chance = players * each * (_dealing(rules.dealing) + _MOVE * slots) + 2 * rounds * _order(rules)
    first = _dealing(rules.shuffling) + players * hand
    second = 4 * _COMPARE * rules.balls + players * hand
    if players > SMALL_CROWD:
        passes = max(1 / SCREEN, 1 / rounds)  # the last packed row is played however empty
        second += (SCREEN + (passes - 1) * players) * hand + _MOVE * each * slots
    return chance + LANES * (first + queues * rounds * second)


def _dealing(dealing: Dealing) -> float:
    draws = len(dealing.draws)
    gaps = int(np.sum(np.arange(draws) - dealing.draws["pool_start"]))
    return _DRAW * draws + _COMPARE * gaps + (_TICKET if dealing.ticket else 0)


def _order(rules: Rules) -> float:
    return _dealing(rules.shuffling) + _MOVE * rules.balls


def _playing(rules: Rules) -> float:
    goals = rules.goals
    sorting = int(np.diff(goals.goal_stops, prepend=0) @ goals.needs)
    return _COMPARE * (len(goals.slots) + 2 * sorting + 10)
