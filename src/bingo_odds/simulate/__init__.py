"""Simulation of any `Game`, for up to 10⁶ cards. It shares no maths with `exact`.

Every simulation takes four keywords:

``trials``
    How many games to play. The default is a few seconds' worth, but never under 200, nor over a
    million. It must be given if 200 would take a core more than ten minutes.
``precision``
    A relative standard error, such as 0.01, at which to stop; ``trials`` is then a cap. If the
    event is never seen, the run ends after some seconds with an upper bound. With no cap, one
    that needs more than ten hours of a core is refused.
``seed``
    One seed gives one answer, on any machine and at any thread count.
``threads``
    The default is every core.
"""

from bingo_odds.simulate._compile import inline, kernel
from bingo_odds.simulate._simulations import (
    affordable_trials,
    deal,
    default_trials,
    length,
    play,
    player_wins,
    repeat,
    winners,
)

__all__ = ["deal", "length", "play", "player_wins", "repeat", "winners"]
