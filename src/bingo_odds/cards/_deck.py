"""Refuse cards that plainly come from a smaller deck than the game's."""

import numpy as np
from numpy.typing import NDArray

from bingo_odds.cards._decoding import Decoded
from bingo_odds.rules import InputError, first_equal

# A handful of cards may be picked by hand from a few favourites, unless `deal` wrote them.
_FEWEST, _FEWEST_DEALT = 6, 3
_UNLIKELY, _UNLIKELY_IF_DEALT = 1e-5, 0.02


def check_deck(found: Decoded, dealt: bool) -> None:
    model, named, balls = found.numbering.model, found.numbering.named, found.balls
    deck = sum(model.pools)
    used, highest = np.count_nonzero(np.unique(balls)), int(balls.max())
    if used == deck:
        return
    balls = balls[first_equal(balls) == np.arange(len(balls))]  # a copy is no further evidence
    if (cards := len(balls)) < (_FEWEST_DEALT if dealt else _FEWEST):
        return
    uses = np.bincount(balls.ravel(), minlength=deck + 1)[1:]
    pools = np.split(uses, np.cumsum(model.pools)[:-1])
    # `deal` uses nearly every word once before it uses any twice.
    is_level = bool(dealt and named and uses.max() == 2 and used < 0.9 * deck)
    chance = len(pools) * min(_chance(pool, cards, named, is_level) for pool in pools)
    if chance > (_UNLIKELY_IF_DEALT if is_level else _UNLIKELY):
        return
    if len(pools) > 1:
        smaller = "give their pools in a game file"
    elif named or _chance(uses[:highest], cards, named, False) > _UNLIKELY:
        smaller = f"say --balls {highest}"
    else:
        smaller = f"say --layout names --balls {used}"
    raise InputError(
        f"the {len(found.balls):,} cards use only {used} of the {deck} balls, which is too few to "
        f"be chance. If the deck ends there, {smaller}; if more are called, give their number, "
        f"as in --balls {deck}"
    )


def _chance(uses: NDArray, cards: int, named: bool, is_level: bool) -> float:
    """Roughly, that random cards leave so much of a pool unused, and use the rest as evenly.

    For numbers, it is as telling that none is higher.
    """
    from scipy.special import bdtr, binom, comb  # slow, and most files use every ball

    size, seen = len(uses), uses[uses > 0]
    if len(seen) in (0, size):
        return 1
    held = min(len(seen), uses.sum() / cards)  # by a card, on average
    # The number of balls in use is a Markov chain, with a step for each card.
    before, after = np.ogrid[: size + 1, : size + 1]
    ways = comb(size - before, after - before) * comb(before, int(held) - (after - before))
    as_few = np.linalg.matrix_power(ways / comb(size, int(held)), cards)[0, : len(seen) + 1].sum()
    fewest_and_most = np.minimum([0, seen.min() - 1, seen.max()], cards)
    unused, below, within = bdtr(fewest_and_most, cards, held / size)
    # Balls that are on one card only are a sign of more unseen, however evenly they are spread.
    as_even = (unused + within - below) ** size if seen.min() > 1 or is_level else 1
    highest = size if named else len(np.trim_zeros(uses, "b"))
    return min(as_few * as_even, (binom(highest, held) / binom(size, held)) ** cards)
