"""A table of cards drawn row by row: find its bands, and the headings that name them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high
from typing import ClassVar

from bingo_odds.cards._cells import (
    FEWEST_CELLS,
    card_labels,
    count_filled,
    count_numbers,
    heading_text,
    is_blank,
    is_comment,
    numbers_in,
    trim,
)
from bingo_odds.cards._forms import Form, Listing, Warnings
from bingo_odds.cards._tables import Record


@dataclass(frozen=True)
class Blocks:
    """Cards drawn row by row, in bands of one card or of several side by side."""

    form: Form
    numeric: bool
    across: int = 1  # the most cards in a band
    title: list[str] | None = None  # of the file or of every card, though it may look like a row
    start: int = 0  # the line of the first row
    spaced: bool = False  # a gap follows each band
    headed: bool = False  # headings name the cards
    tagged: bool = False  # each row starts with its card's id
    header: ClassVar[list[str]] = []

    @property
    def words(self) -> str:
        if self.across > 1:
            return f"blocks side by side, {self.across} across"
        return "a block for each card" + (", with its id on every row" if self.tagged else "")

    def is_row(self, cells: list[str]) -> bool:
        if cells == self.title or is_comment(cells) or (self.across > 1 and self.is_spread(cells)):
            return False
        full = self.form.in_shortest_row
        if not self.numeric:
            text = heading_text(cells)
            return count_filled(cells) >= full and bool(text) and not card_labels(text)
        numbers = count_numbers(cells)
        return numbers >= (full if self.across > 1 else min(2, full)) and (
            numbers == len(cells) or 2 * numbers > len(cells) - sum(map(is_blank, cells))
        )

    def is_spread(self, cells: list[str]) -> bool:
        """Whether a line has a cell above each of several cards, and nothing between."""
        filled = [index for index, cell in enumerate(cells) if cell]
        return len(filled) > 1 and min(b - a for a, b in pairwise(filled)) >= self.form.columns > 1

    def is_list(self, cells: list[str]) -> bool:
        """Whether a line is far too long for a row or a heading, as a list of the calls is."""
        return numbers_in(cells) > 2 * self.across * max(self.form.columns, FEWEST_CELLS)

    def listings(self, records: Iterable[Record], warnings: Warnings) -> Iterator[Listing]:
        band: list[Record] = []
        heading: Record | None = None  # the band's
        waiting: Record | None = None  # a heading that has no row under it yet
        for record in records:
            _, cells = record
            inside = 0 < len(band) < self.form.rows
            cut_short = inside and not self.numeric and count_filled(cells) > 1
            is_row = self.is_row(cells) or cut_short
            if (
                not inside
                and (not is_row or len(cells) > self.form.columns)
                and self.is_list(cells)
            ):
                warnings.skip(*record)
            elif is_row:
                if band and (end := self._end(band, record, waiting is not None)):
                    yield from self._cards(band[:end], heading, warnings)
                    band, heading = band[end:], None
                if waiting and band:
                    warnings.skip(*waiting)
                heading, waiting = heading if band else waiting, None
                band.append(record)
            elif heading_text(cells):
                labels = card_labels(heading_text(waiting[1])) if waiting else []
                if waiting and labels[1:] and not card_labels(heading_text(cells)):
                    waiting, record = record, waiting  # a note does not displace several ids
                if waiting and band:
                    warnings.skip(*waiting)
                waiting = record
        if band:
            yield from self._cards(band, heading, warnings)
        if waiting:
            warnings.skip(*waiting)

    def _end(self, band: list[Record], following: Record, has_heading: bool) -> int:
        """How many of the band's rows are done with, given the next row. 0 if it goes on."""
        if len(band) < self.form.rows:
            other = following[1][0] != band[0][1][0] if self.tagged else has_heading and self.headed
            return len(band) if other else 0
        if self.spaced and following[0] == band[-1][0] + 1:
            # A band with a gap inside and none after has borrowed the next band's rows.
            return min(gaps([line for line, _ in band]), default=len(band))
        return len(band)

    def _cards(
        self, band: list[Record], heading: Record | None, warnings: Warnings
    ) -> Iterator[Listing]:
        lines, rows = [line for line, _ in band], [cells for _, cells in band]
        if self.tagged:
            yield Listing(rows[0][0], lines, [cells[1:] for cells in rows], "reading")
            return
        cards = self._split(rows) if self.across > 1 else [rows]
        ids = self._ids(heading[1], len(cards)) if heading else []
        if heading and not ids and heading[0] > self.start:
            warnings.skip(*heading)
        for label, runs in zip(ids or [""] * len(cards), cards, strict=True):
            yield Listing(label, lines, runs, "reading")

    def _split(self, rows: list[list[str]]) -> list[list[list[str]]]:
        """The rows of each card of a band."""
        held, width = list(map(self.form.held, rows)), self.form.in_a_row
        count = max(1, round(median_high(map(len, held)) / width))
        parts = []
        for whole, cells in zip(rows, held, strict=True):
            # Where cells are missing or to spare, their places show which card is at fault.
            cells = cells if len(cells) / count in (width, self.form.in_shortest_row) else whole
            step = -(-len(cells) // count)
            parts.append([self.form.held(cells[i * step : (i + 1) * step]) for i in range(count)])
        return list(map(list, zip(*parts, strict=True)))

    def _ids(self, cells: list[str], count: int) -> list[str]:
        text = heading_text(cells)
        ids = card_labels(text)
        if not ids and (self.headed or (count > 1 and self.is_spread(cells))):
            ids = [text] if count == 1 else list(filter(None, cells))
        return ids if len(ids) == count else []


def gaps(lines: list[int]) -> list[int]:
    """The positions of the lines that do not follow straight on from the one before."""
    return [index for index, (a, b) in enumerate(pairwise(lines), 1) if b > a + 1]


def cards_across(sample: list[Record], numeric: bool, form: Form) -> int:
    """How many cards would stand in the widest band."""
    rows = (cells for _, cells in sample if Blocks(form, numeric, 2).is_row(cells))
    widths = sorted(len(form.held(cells)) for cells in rows)
    full_rows = max(1, form.rows - 1 if form.free else form.rows)
    return max(1, round(min(widths[-full_rows:], default=0) / form.in_a_row))


def find_blocks(sample: list[Record], numeric: bool, form: Form, across: int) -> Blocks:
    title = None if numeric else _title([cells for _, cells in sample], form, across)
    blocks = Blocks(form, numeric, across, title)
    sample = [record for record in sample if not blocks.is_list(record[1])]
    rows = {line: cells for line, cells in sample if blocks.is_row(cells)}
    if not rows:
        return blocks
    lines, top = list(rows), list(rows.values())[: form.rows]
    between = (cells for line, cells in sample if lines[0] < line < lines[-1] and line not in rows)
    tag, *other_tags = {cells[0] for cells in top}
    can_be_id = tag != "" and (max(len(trim(x)) for x in top) > form.columns or not is_blank(tag))
    return replace(
        blocks,
        start=lines[0],
        spaced=any(b - a == form.rows for a, b in pairwise([0, *gaps(lines), len(lines)])),
        # A lone heading at the top is the file's title, not the first card's name.
        headed=any(map(heading_text, between)),
        tagged=across == 1 and len(top) > 1 and can_be_id and not other_tags,
    )


def _title(rows: list[list[str]], form: Form, across: int) -> list[str] | None:
    """Among names: a line that comes back above every band, or a first line that is no row."""
    period = form.rows + 1
    for start, cells in enumerate(rows[:2]):
        above = rows[start : -form.rows : period]
        if above[1:] and above.count(cells) == len(above) == rows.count(cells):
            return cells
    is_tagged = any(below[0] == rows[0][0] != "" for below in rows[1:2])
    bands = range(form.columns, across * form.columns + 1, form.columns)
    return None if is_tagged or count_filled(rows[0]) in bands else rows[0]
