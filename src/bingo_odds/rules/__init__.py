"""The rules of a game, as data: a model of the card, and the goals that win on it."""

from bingo_odds._checks import InputError, OutOfReachError
from bingo_odds.rules._cards import (
    CardSet,
    checked_cards,
    most_repeats,
    repeating_cards,
    wrong_cards,
)
from bingo_odds.rules._game import MAX_BALLS, Game, check_game
from bingo_odds.rules._goals import Goal
from bingo_odds.rules._likeness import first_equal, first_sharer
from bingo_odds.rules._loading import PRESETS, load_game
from bingo_odds.rules._models import Grid, Slots, Ticket
from bingo_odds.rules._names import DATED, LOTERIA_NAMES
from bingo_odds.rules._patterns import Cell
