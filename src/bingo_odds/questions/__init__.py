"""Questions answered by whichever engine can: laws, plans, queues and audits.

Each is answered exactly where that is possible and by simulation otherwise, in which case its
numbers are `Estimate` objects. ``method="exact"`` or ``method="simulation"`` forces one. The
keywords ``trials``, ``precision``, ``seed`` and ``threads`` go to the simulator.
"""

from bingo_odds.questions._audit import Audit, audit
from bingo_odds.questions._laws import Law, length, player_wins, repeat, winners
from bingo_odds.questions._method import Options
from bingo_odds.questions._queue import shortest_queue
from bingo_odds.questions._sizes import crowd_for_length, deck_for_length
from bingo_odds.questions._tails import calls_for_winner, jackpot

__all__ = [
    "Options",
    "audit",
    "calls_for_winner",
    "crowd_for_length",
    "deck_for_length",
    "jackpot",
    "length",
    "player_wins",
    "repeat",
    "shortest_queue",
    "winners",
]
