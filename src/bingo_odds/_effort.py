"""The four keywords that every simulation takes."""

from dataclasses import dataclass
from typing import TypedDict

from bingo_odds._checks import OutOfReachError, proper_fraction, whole

MAX_TRIALS = 10**12
MAX_THREADS = 256


class EffortKeywords(TypedDict, total=False):
    trials: int | None
    precision: float | None
    seed: int
    threads: int | None


@dataclass
class Effort:
    """How long to simulate and on what, checked."""

    trials: int | None = None
    precision: float | None = None
    seed: int = 1
    threads: int | None = None

    def __post_init__(self) -> None:
        self.seed = whole("seed", self.seed, 0)
        if self.trials is not None:
            self.trials = whole("trials", self.trials, 1, MAX_TRIALS)
        if self.precision is not None:
            self.precision = proper_fraction("precision", self.precision)
        if self.threads is not None:
            self.threads = whole("threads", self.threads, 1, MAX_THREADS)


def check_work(precision: float, needed: float, affordable: float) -> None:
    """Refuse a precision that needs too many trials. Trials given by number have no limit."""
    if needed > affordable:
        raise OutOfReachError(
            f"a precision of {precision:g} needs about {needed:.0e} trials, past the limit of a "
            "few hours' work",
            "ask for less, or give a number of trials as well",
        )
