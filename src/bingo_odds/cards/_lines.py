"""A table with a card on each line: find its header, its ids and the columns of its cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from statistics import median_high, mode

from bingo_odds._words import plural
from bingo_odds.cards._cells import (
    FEWEST_CELLS,
    Order,
    brief,
    card_labels,
    cell_columns,
    count_filled,
    count_numbers,
    fold,
    id_column,
    is_blank,
    is_comment,
    number,
    numbers_in,
    trim,
)
from bingo_odds.cards._decoding import decoded
from bingo_odds.cards._forms import Form, Listing, Warnings
from bingo_odds.cards._tables import Record

_SLACK = 3  # a line this much longer than a row is meant as a whole card
_LIST = 3 / 2  # a line this many times as long as a card is a list, such as the calls
_CROWDED = 3 / 4  # with fewer different names than this for each cell, cards share names freely
_LIKELY = 0.01  # a card's chance of sharing no name with the rest, for the line to pass as one
_TOTALS = ("total", "totals", "sum")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Lines:
    """A card on each line."""

    form: Form
    start: int  # the line of the header, or else of the first card
    header: list[str]
    columns: list[int]  # the cells that the header names, in their order
    rest: int  # from this column on, all are cells
    labels: list[int]  # the filled columns that hold no cells
    order: Order
    in_doubt: bool  # the header may as well be a card

    @property
    def id_at(self) -> int | None:
        named = id_column(self.header)
        return self.labels[0] if named is None and self.labels else named

    @property
    def words(self) -> str:
        header = "a header" if self.columns else f"the header {brief(' '.join(self.header))!r}"
        words = ["a line for each card", f"under {header}" if self.header else ""]
        if self.labels and id_column(self.header) is None:
            words.append(f"with ids from column {self.labels[0] + 1}")
        if unread := len(set(self.labels) - {self.id_at}):
            words.append(f"less {plural(unread, 'other column')}")
        return ", ".join(filter(None, words))

    def listings(self, records: Iterable[Record], warnings: Warnings) -> Iterator[Listing]:
        fewest, id_at = min(self.form.least, FEWEST_CELLS), self.id_at
        is_count = all(map(str.isdigit, filter(None, self.header)))  # so a card may equal it
        # With one pool, an id that follows the cells would fill in for a missing one.
        fills_in = len(self.form.model.pools) == 1 and id_at == self.rest - 1 and self.columns
        for line, cells in records:
            label = cells[id_at] if id_at is not None and id_at < len(cells) else ""
            if line < self.start:
                longest_title = self.form.least // 2 if self.header else fewest - 1
                if count_filled(cells) > longest_title or numbers_in(cells) > fewest:
                    warnings.skip(line, cells)
            elif cells == self.header and not (is_count and line == self.start + 1):
                if is_count and line > self.start:
                    warnings.skip(line, cells)
            elif count_filled(cells) < fewest or is_comment(cells) or label.lower() in _TOTALS:
                warnings.skip(line, cells)
            else:
                end = -1 if fills_in and len(cells) == len(self.header) - 1 else len(cells)
                run = [cells[i] for i in self.columns if i < len(cells)] + cells[self.rest :]
                while len(run) > self.form.fixed_width and not run[-1]:
                    run.pop()
                yield Listing(label, [line], [run[:end]], self.order)


def find_lines(sample: list[Record], numeric: bool, form: Form, headed: bool | None) -> Lines:
    long = min(form.least, form.columns + _SLACK)
    sample = [record for record in sample if count_filled(record[1]) >= long] or sample
    while sample[1:] and _is_preamble(sample[0][1], sample[1][1], form):
        sample = sample[1:]
    if headed is None:
        headed = (_heads_numbers if numeric else _heads_names)(sample, form)
    rows = [cells for _, cells in sample]
    header, rows = ([], rows) if headed is False else (rows[0], rows[1:] or rows)
    columns, rest, order = _cells_at(header, rows, form)
    filled = {index for cells in rows for index, cell in enumerate(cells[:rest]) if cell}
    labels = sorted(filled.difference(columns))
    return Lines(form, sample[0][0], header, columns, rest, labels, order, headed is None)


def names_columns(header: list[str], form: Form, spare: int = 0) -> bool:
    """Whether a line names the cells, or an id among enough columns for a card and some spare."""
    names_id = id_column(header) is not None and not card_labels(" ".join(header))
    is_wide = count_filled(header) >= form.least + spare
    return (names_id and is_wide) or cell_columns(header, form.model) is not None


def _cells_at(header: list[str], rows: list[list[str]], form: Form) -> tuple[list[int], int, Order]:
    """Some columns of cells, the column from which all are cells, and how the cells run."""
    titled, id_at = [index for index, name in enumerate(header) if name], id_column(header)
    if named := cell_columns(_plain(header), form.model):
        return named[0], titled[-1] + 1, named[1]
    first, last = between_labels(rows, form)
    if id_at is not None and id_at >= first:
        return [index for index in titled if index != id_at], titled[-1] + 1, "unknown"
    return list(range(first, last)), last + 1 if last else first, "unknown"


def _plain(cells: list[str]) -> list[str]:
    """A spreadsheet may write 1 as 1.0."""
    return [str(number(c)) if c[:1].isdigit() and number(c) is not None else c for c in cells]


def _is_preamble(cells: list[str], following: list[str], form: Form) -> bool:
    """Whether a long line is a comment, a wordy title or a list, above the table."""
    filled, below = count_filled(cells), count_filled(following)
    is_title = count_numbers(cells) < FEWEST_CELLS and filled < form.least - _SLACK < below
    is_list = count_numbers(cells) > _LIST * max(form.most, len(following))
    return is_comment(cells) or is_title or is_list


def _heads_names(sample: list[Record], form: Form) -> bool | None:
    """Names that come back on other cards are balls, however much they look like a header."""
    first, deck = sample[0][1], sum(form.model.pools)
    others = {tuple(cells) for _, cells in sample if cells != first}
    names = {fold(cell) for cells in others for cell in cells if not cell.isdigit()}
    stems = {_DIGITS.sub("0", name) for name in names if not is_blank(name)}  # w1 is like w17
    shared = sum(_DIGITS.sub("0", fold(cell)) in stems for cell in first)
    if names_columns(first, form, spare=1):
        return shared < 2
    if shared or len(names) >= _CROWDED * form.least * len(others):
        return False
    apart = comb(max(0, deck - len(names)), form.least) / comb(deck, form.least)
    return None if apart > _LIKELY else True


def _heads_numbers(sample: list[Record], form: Form) -> bool | None:
    """Whether the first line is a header, or `None` if it may as well be a card: 1, 2, 3, …."""
    first, *below = (_plain(cells) for _, cells in sample)
    digits, below = list(filter(str.isdigit, first)), [cells for cells in below if cells != first]
    if 2 * len(digits) <= count_filled(first):
        is_words = 2 * count_numbers(first) < min(form.least, count_filled(first))
        return is_words or cell_columns(first, form.model) is not None
    if not (below and digits[0] in ("0", "1") and _counts_up(digits)):
        return False
    if any(_heads_ids(label, ids) for label, *ids in zip(first, *below, strict=False)):
        return True
    stems = {_DIGITS.sub("0", cell) for cells in below for cell in cells}  # T0 is like T17
    has_id = any(_DIGITS.sub("0", cell) in stems for cell in first if re.search(r"\D\d|\d\D", cell))
    if has_id or any(_counts_up(list(filter(str.isdigit, cells))) for cells in below):
        return False
    as_cards = decoded(find_lines(sample, True, form, False).listings(sample, Warnings()), form)
    return True if 0 in as_cards.wrong else None


def _heads_ids(label: str, ids: list[str]) -> bool:
    """Whether a cell stands over some ids, and is none itself."""
    is_unlike = not _DIGITS.search(label) and all(map(_DIGITS.search, ids))
    return label not in ids and (is_unlike or not label or id_column([label]) is not None)


def _counts_up(cells: list[str]) -> bool:
    numbers = list(map(number, cells))
    return bool(cells) and all(a is not None and b == a + 1 for a, b in pairwise(numbers))


def between_labels(rows: list[list[str]], form: Form) -> tuple[int, int]:
    """With no header to say so: the first column of cells, and a last one of ids, or else 0."""
    margin = min(next(i for i, cell in enumerate(cells) if cell) for cells in rows)
    start = 0 if form.fixed_width else margin  # a ticket may open with blanks
    if not 0 < (spare := _spare_cells(rows, form)) <= form.least // 2:
        return start, 0
    firsts = [cells[margin] for cells in rows]
    lasts = ["".join(form.held(cells)[-1:]) for cells in rows]
    usual = _kind([cell for cells in rows for cell in form.held(cells)], form)
    first_is_id = _kind(firsts, form) != usual or _counts_up(firsts)
    last_counts = lasts[0] in ("0", "1") and _counts_up(lasts)
    if _kind(lasts, form) != usual or (last_counts and not first_is_id):
        last = max(index for index, cell in enumerate(rows[0]) if cell)
        return margin + spare - 1 if spare > 1 else start, last
    numbers = [number(cell) or 0 for cell in firsts]
    balls = {cell for cells in rows for cell in cells[margin + spare :]}
    are_ids = numbers == sorted(set(numbers)) or balls.isdisjoint(firsts)
    return margin + spare if are_ids else start, 0


def _kind(cells: list[str], form: Form) -> str:
    """What most of the cells are."""
    balls = range(sum(form.model.pools) + 1)
    return mode(
        "ball" if number(c) in balls else "code" if _DIGITS.search(c) else "word" for c in cells
    )


def _spare_cells(rows: list[list[str]], form: Form) -> int:
    """How many more cells most lines have than a card."""
    if form.fixed_width:
        return median_high(len(form.held(cells)) for cells in rows) - form.least
    width, half = mode(len(trim(cells)) for cells in rows), form.most // 2
    columns = list(zip(*(cells for cells in map(trim, rows) if len(cells) == width), strict=True))
    has_centre = form.free and any(
        2 * sum(map(is_blank, column)) > len(column) or len(set(column)) == 1 < len(column)
        for column in columns[half : width - half]
    )
    return width - (form.most if has_centre else form.least)
