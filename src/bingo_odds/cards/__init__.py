"""Read and check a file of cards, in the layouts that people keep them in."""

from bingo_odds.cards._cells import fold
from bingo_odds.cards._names import tidy
from bingo_odds.cards._reading import read_cards
from bingo_odds.cards._word_lists import read_names
from bingo_odds.rules import CardSet

__all__ = ["CardSet", "read_cards"]
