"""Read and check a file of cards, in the layouts that people keep them in."""

from bingo_odds.cards._cells import fold as fold
from bingo_odds.cards._likeness import first_equal as first_equal
from bingo_odds.cards._likeness import first_sharer as first_sharer
from bingo_odds.cards._names import tidy as tidy
from bingo_odds.cards._names import tidy_names as tidy_names
from bingo_odds.cards._reading import CardSet, read_cards
from bingo_odds.cards._word_lists import read_names as read_names

__all__ = ["CardSet", "read_cards"]
