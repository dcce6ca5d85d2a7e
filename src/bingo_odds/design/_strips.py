"""Strips: six 90-ball tickets that hold each number once.

A strip's layout says which of its cells are blank. Every legal layout is equally likely, as it is
for the simulator's lone tickets, and each column's numbers are then shuffled among the tickets.
"""

from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from bingo_odds._checks import OutOfReachError
from bingo_odds.rules import Ticket

STRIP = 6
_ROWS, _COLUMNS = 3, 9
_NUMBERS = _ROWS * Ticket.IN_A_ROW
# A ticket with 0, 1, 2 or 3 full columns has 1,710, 639, 240 or 90 layouts: each full column
# leaves it just under this fraction of them.
_FULL_COLUMN_ODDS = 3 / 8
_TRIES_AT_ONCE = 2048


def strips(pools: tuple[int, ...], count: int, rng: np.random.Generator) -> NDArray[np.uint8]:
    """The tickets of `count` strips, as balls by (ticket, row, column)."""
    if sum(pools) != STRIP * _NUMBERS or min(pools) < STRIP or max(pools) > STRIP * _ROWS:
        raise OutOfReachError(
            "strips need 90 balls, with 6 to 18 in each column",
            "ask for loose tickets with --random (random=True in Python)",
        )
    counts = _column_counts(pools, count, rng)
    layouts, first, ways = _layouts()
    keys = _key(counts)
    filled = layouts[first[keys] + rng.integers(ways[keys])]
    tickets = np.zeros(filled.shape, np.uint8)
    for column, size in enumerate(pools):
        owners = np.repeat(np.tile(np.arange(STRIP), count), counts[..., column].ravel())
        shuffled = rng.permuted(owners.reshape(count, size), axis=1)
        # A stable sort lists each ticket's numbers together, and rising.
        numbers = np.argsort(shuffled, axis=1, kind="stable") + sum(pools[:column]) + 1
        tickets[..., column][filled[..., column]] = numbers.ravel()
    return tickets.reshape(-1, _ROWS, _COLUMNS)


def _column_counts(pools: tuple[int, ...], count: int, rng: np.random.Generator) -> NDArray:
    """Numbers by (strip, ticket, column), each table as likely as it has layouts.

    Eight columns are split over the tickets at random, and the ninth takes what is left.
    Rejection then corrects the odds with which the splits were proposed.
    """
    _, _, ways = _layouts()
    found: list[NDArray] = []
    while len(found) < count:
        tables = np.empty((_COLUMNS, _TRIES_AT_ONCE, STRIP), np.int8)
        proposed = np.ones(_TRIES_AT_ONCE)
        for column, size in enumerate(pools[:-1]):
            splits, odds = _splits(size)
            chosen = rng.choice(len(splits), _TRIES_AT_ONCE, p=odds / odds.sum())
            tables[column] = splits[chosen]
            proposed *= odds[chosen]
        tables[-1] = last = _NUMBERS - tables[:-1].sum(axis=0)
        legal = ((last >= 1) & (last <= _ROWS)).all(axis=1)
        tables = tables[:, legal].transpose(1, 2, 0)
        wanted = (ways[_key(tables)] / ways.max()).prod(axis=1)
        found.extend(tables[rng.random(len(tables)) * proposed[legal] < wanted])
    return np.array(found[:count])


@cache
def _splits(size: int) -> tuple[NDArray, NDArray]:
    """The ways to give each ticket one to three of a column's numbers, and their rough odds."""
    splits = np.array([s for s in product(range(1, _ROWS + 1), repeat=STRIP) if sum(s) == size])
    return splits, np.where(splits == _ROWS, _FULL_COLUMN_ODDS, 1).prod(axis=1)


@cache
def _layouts() -> tuple[NDArray[np.bool_], NDArray, NDArray]:
    """One ticket's layouts in order of `_key`, with each key's first place and its count."""
    columns = range(_COLUMNS)
    rows = np.array([np.isin(columns, row) for row in combinations(columns, Ticket.IN_A_ROW)])
    codes = _key(rows).astype(np.int32)
    keys = codes[:, None, None] + codes[:, None] + codes
    bits = (rows @ 2 ** np.arange(_COLUMNS)).astype(np.int16)
    legal = (bits[:, None, None] | bits[:, None] | bits) == 2**_COLUMNS - 1
    chosen = np.argwhere(legal)[np.argsort(keys[legal], kind="stable")]
    ways = np.bincount(keys[legal])
    return rows[chosen], ways.cumsum() - ways, ways


def _key(counts: NDArray) -> NDArray:
    """A ticket's nine column counts as one number."""
    return counts @ (_ROWS + 1) ** np.arange(_COLUMNS)
