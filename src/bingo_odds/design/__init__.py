"""Make a set of cards to print: an even one with few ties, or strips of 90-ball tickets."""

from bingo_odds.design._dealing import MAX_CARDS, deal, fresh_seed
from bingo_odds.design._pictures import find_pictures, read_picture
from bingo_odds.design._strips import STRIP
from bingo_odds.design._writing import Looks, check_writable, drafted, write

__all__ = ["deal", "fresh_seed", "read_picture", "write"]
