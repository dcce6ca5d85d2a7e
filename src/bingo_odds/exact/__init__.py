"""Laws by counting, for cards dealt independently and uniformly.

Floats keep nine significant digits, down to 10⁻³⁰⁰ and up to 10⁹ cards. ``fractions=True`` gives
exact fractions where their size allows. A game past a limit raises ``OutOfReachError`` at once.
"""

from bingo_odds.exact._chances import chances
from bingo_odds.exact._choosing import obstacle
from bingo_odds.exact._endless import endless_repeat
from bingo_odds.exact._evening import MAX_GAMES, Evening, evening
from bingo_odds.exact._kinds import winning_kinds
from bingo_odds.exact._length import length
from bingo_odds.exact._marks import ends_with_marks
from bingo_odds.exact._one_away import one_away
from bingo_odds.exact._repeat import repeat
from bingo_odds.exact._unions import losing_unions
from bingo_odds.exact._winners import player_wins, tie, winners

__all__ = [
    "Evening",
    "chances",
    "endless_repeat",
    "ends_with_marks",
    "evening",
    "length",
    "one_away",
    "player_wins",
    "repeat",
    "tie",
    "winners",
    "winning_kinds",
]
