"""Turn listed cards into balls, whatever their layout was."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bingo_odds.cards._cells import Order, brief, fold, is_blank, number
from bingo_odds.cards._forms import MAX_CARDS, Form, Listing, ShapeError, check_count, place
from bingo_odds.rules import MAX_BALLS, Grid, InputError, wrong_cards

_NO_BALL, _PAST_ANY = -1, MAX_BALLS + 1
_MOSTLY = 0.8  # above this share of numbers, the other cells are slips rather than names
_MAX_SPELLINGS = 60_000  # they are indexed in 16 bits
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@])")  # keeps a spreadsheet from running a word


class Spelled(NamedTuple):
    """The cards of a file, with each cell as an index into its spellings."""

    ids: list[str]
    spellings: list[str]
    cells: NDArray[np.uint16]  # by (card, cell), as listed
    orders: NDArray[np.str_]
    lines: NDArray[np.uint64]  # by (card, row)
    misshapen: dict[int, tuple[int, str]]  # the run at fault, and why

    def where(self, card: int, run: int = 0) -> str:
        line = int(self.lines[card].take(run, mode="clip"))
        return f"card {brief(self.ids[card])}, {place(line)}"


class Numbering(NamedTuple):
    """One way to take the file's spellings as balls."""

    ball_of: NDArray[np.int16]  # by spelling
    model: Grid
    labels: list[str]  # by ball
    words: str
    named: bool = False


class Decoded(NamedTuple):
    """The cards in one numbering."""

    spelled: Spelled
    numbering: Numbering
    down: NDArray[np.bool_]  # the cards that were listed down their columns
    grids: NDArray[np.uint16]  # upright, as spellings
    balls: NDArray  # with a ticket's loose numbers in their columns
    wrong: NDArray[np.intp]


def decoded(listings: Iterable[Listing], form: Form, named: bool = False) -> Decoded:
    """The cards, in the first numbering that suits them all, or else in the one that suits most."""
    spelled, attempts = _spelled(listings, form), []
    for numbering in _numberings(spelled, form, named):
        attempts.append(_attempt(spelled, numbering))
        if not len(attempts[-1].wrong):
            if len(spelled.spellings) > _MAX_SPELLINGS:
                raise InputError(f"the cells are spelled in more than {_MAX_SPELLINGS:,} ways")
            break
    return min(attempts, key=lambda attempt: len(attempt.wrong))


def _spelled(listings: Iterable[Listing], form: Form) -> Spelled:
    ids: list[str] = []
    lines, codes, orders = array("Q"), array("H"), list[Order]()
    code_of: defaultdict[str, int] = defaultdict(count().__next__)
    misshapen: dict[int, tuple[int, str]] = {}
    for card in listings:
        try:
            cells, order = form.cells(card)
        except ShapeError as fault:
            misshapen[len(ids)] = fault.run, str(fault)
            cells, order = [""] * form.most, "rows"
        ids.append(card.id or str(len(ids) + 1))
        codes.fromlist(list(map(code_of.__getitem__, cells)))
        lines.fromlist((card.lines + card.lines[-1:] * form.rows)[: form.rows])
        orders.append(order)
        if len(code_of) > _MAX_SPELLINGS or len(ids) > MAX_CARDS:
            check_count(len(ids))
            break  # Far more spellings than balls: the faults so far say where.
    table = np.frombuffer(codes, np.uint16).reshape(-1, form.most)
    by_row = np.frombuffer(lines, np.uint64).reshape(-1, form.rows)
    return Spelled(ids, list(code_of), table, np.array(orders, str), by_row, misshapen)


def _numberings(spelled: Spelled, form: Form, named: bool) -> Iterator[Numbering]:
    """The ways to take the spellings as balls, the game's own first."""
    spellings, listed = spelled.spellings, np.delete(spelled.cells, list(spelled.misshapen), axis=0)
    model, deck, lettered = form.model, sum(form.model.pools), len(form.model.pools) > 1
    centres = listed[:, form.most // 2]
    uses = np.bincount(listed.ravel(), minlength=len(spellings))
    if form.free:
        uses -= np.bincount(centres, minlength=len(spellings))
    read = (number(text) if lettered or not text[:1].isalpha() else None for text in spellings)
    numbers = np.array([_NO_BALL if n is None else min(n, _PAST_ANY) for n in read], np.int16)
    blank = np.array(list(map(is_blank, spellings)), bool)

    mostly = _MOSTLY * uses.sum()
    # Numbers may be names too, such as years: then they fill the deck, but count no deck.
    years = np.count_nonzero(uses) == deck and uses[numbers < _PAST_ANY].sum() <= mostly
    if not lettered and (named or years or uses[numbers >= 0].sum() <= mostly):
        is_name = uses > 0
        if form.free and len(set(centres.tolist())) > 1:  # one text on every card is a free centre
            is_name[centres] = ~blank[centres]
        yield _names(spelled, is_name, model, named)
        return

    labels = ["", *map(str, range(1, deck + 1))]
    from_one = np.where(blank, 0, numbers).astype(np.int16)
    yield Numbering(from_one, model, labels, "")
    for other in form.other_models():
        first, second, *_, last = (other.pool_of(column) for column in range(form.columns))
        spans = [f"{pool[0]}–{pool[-1]}" for pool in (first, second, last)]
        yield Numbering(from_one, other, labels, "columns of {}, {}, …, {}".format(*spans))
    # A 0 is a ticket's blank, and in every centre it means that the cards have a free cell.
    if uses[numbers == 0].any() and not form.fixed_width and (form.free or from_one[centres].any()):
        from_zero = np.where(numbers >= 0, numbers + 1, from_one).astype(np.int16)
        yield Numbering(from_zero, model, ["", "0", *labels[1:-1]], "balls numbered from 0")


def _names(spelled: Spelled, is_name: NDArray, model: Grid, accents: bool) -> Numbering:
    """Number the names in order of first appearance.

    A final stop, wide letters and, unless `accents` always do, accents tell two names apart only if
    a card holds both, or if each ball then has one spelling.
    """
    texts = [unicodedata.normalize("NFC", _FORMULA_GUARD.sub("", x)) for x in spelled.spellings]
    forms: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
    for code in np.flatnonzero(is_name).tolist():
        if name := fold(texts[code], accents=True):
            forms[_loosely(name, accents)].setdefault(name, []).append(code)
    deck, names = sum(model.pools), []
    exact = sum(map(len, forms.values())) == np.count_nonzero(is_name) == deck
    for ways in (list(form.values()) for form in forms.values()):
        holders = (np.isin(spelled.cells, codes).any(axis=1) for codes in ways)
        apart = len(ways) == 1 or exact or np.max(sum(holders)) > 1
        names += ways if apart else [sorted(chain(*ways))]
    ball_of, labels = np.zeros(len(texts), np.int16), [""]
    for codes in sorted(names):
        ball_of[codes] = min(len(labels), deck + 1)
        labels.append(texts[codes[0]])
    are_close = len({_loosely(label, False) for label in labels[1:]}) < len(names)
    words = "names, told apart by accents" if are_close else "names"
    return Numbering(ball_of, model, labels, words, named=True)


def _loosely(name: str, accents: bool) -> str:
    return fold(unicodedata.normalize("NFKC", name), accents).removesuffix(".")


def _attempt(spelled: Spelled, numbering: Numbering) -> Decoded:
    model, ball_of = numbering.model, numbering.ball_of
    along = spelled.cells.reshape(-1, model.rows, model.columns)
    across = spelled.cells.reshape(-1, model.columns, model.rows).transpose(0, 2, 1)
    down, either = spelled.orders == "columns", np.isin(spelled.orders, ["reading", "unknown"])
    if len(model.pools) > 1 and either.any():
        strays = [model.stray_cells(ball_of[grid]).sum(axis=(1, 2)) for grid in (along, across)]
        down |= either & (strays[1] < strays[0])
    grids = np.where(down[:, None, None], across, along)
    balls, loose = as_balls(grids, spelled.spellings, numbering), spelled.orders == "loose"
    held = np.count_nonzero(balls, axis=(1, 2))
    balls[loose] = _in_their_columns(balls[loose], model)
    is_wrong = wrong_cards(model, balls) | (np.count_nonzero(balls, axis=(1, 2)) < held)
    return Decoded(spelled, numbering, down, grids, balls, np.flatnonzero(is_wrong))


def as_balls(grids: NDArray, spellings: list[str], numbering: Numbering) -> NDArray[np.int16]:
    """Upright cards as balls. A free centre may say anything that is no ball."""
    model, balls = numbering.model, numbering.ball_of[grids]
    if model.free:
        centre = np.s_[:, model.rows // 2, model.columns // 2]
        is_free = (numbering.ball_of == _NO_BALL) | np.array(list(map(is_blank, spellings)), bool)
        balls[centre][is_free[grids[centre]]] = 0
    return balls


def _in_their_columns(listed: NDArray[np.int16], model: Grid) -> NDArray[np.int16]:
    """Move loose numbers to the columns of their pools. Of two that meet, one is lost."""
    columns = np.where(listed > 0, column_of(listed, model), model.columns)
    rows = np.zeros((len(listed), model.rows, model.columns + 1), np.int16)
    np.put_along_axis(rows, columns, listed, axis=2)
    return rows[:, :, :-1]


def column_of(balls: NDArray[np.int16], model: Grid) -> NDArray[np.int8]:
    columns = np.repeat(np.arange(len(model.pools), dtype=np.int8), model.pools)
    return columns.take(balls - 1, mode="clip")
