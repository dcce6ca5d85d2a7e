"""The chance that nobody wins K games, by following how many players have 0, 1, … K − 1 wins.

No term is negative, so it serves however large the ties, but the tallies must be few. A tally is
P stars and K − 1 bars, and a win moves one bar a place to the left.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from bingo_odds.rules import OutOfReachError

_MOST_TALLIES, _MOST_PRODUCTS = 400_000, 4e9  # half a minute


def all_below(wins: int, players: int, games: Sequence[NDArray]) -> float:
    """`games` holds each game's law of the number of winning players."""
    from scipy import sparse, special  # slow, and few evenings need them

    steps = sum(len(law) ** 2 for law in games) * (wins - 1) // 2
    if comb(players + wins - 1, wins - 1) > min(_MOST_TALLIES, _MOST_PRODUCTS / steps):
        cause = f"ties are too many in these games to count the chance that somebody wins {wins}"
        raise OutOfReachError(cause, "ask about fewer games, cards or wins")
    places = range(players + wins - 1)[::-1]
    # In this order, row r has Σ C(bᵢ, i + 1) = r.
    bars = np.array(list(combinations(places, wins - 1)))[::-1, ::-1]
    groups, moves = np.diff(bars, prepend=-1) - 1, []
    for i in reversed(range(wins - 1)):  # from the top, so that nobody moves twice in a game
        before = np.flatnonzero(groups[:, i])
        after = before - special.comb(bars[before, i] - 1, i).round().astype(int)
        moves.append(
            sparse.csr_array((groups[before, i], (after, before)), (len(bars),) * 2, float)
        )

    chances = 1.0 * (groups[:, 0] == players)
    for law in games:
        # By tally, and by the winners chosen so far.
        ways = np.outer(chances, np.arange(len(law)) == 0)
        for move in moves:
            term = ways
            for j in range(1, len(law)):  # j of a group's n are chosen in C(n, j) ways
                term = move / j @ term[:, :-1]
                ways[:, j:] += term
        chances = ways @ (law / special.comb(players, np.arange(len(law))))
    return float(chances.sum())
