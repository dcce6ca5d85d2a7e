"""What the engines return: exact laws, simulated values and simulated laws."""

from bingo_odds.results._distribution import Distribution
from bingo_odds.results._estimate import Estimate, mean_of_trials, picked
from bingo_odds.results._player import PlayerChances
from bingo_odds.results._result import Result
from bingo_odds.results._tally import Tally
