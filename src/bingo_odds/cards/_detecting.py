"""Decide a file's layout, once, from its first lines. The thresholds for that are all here."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from bingo_odds._words import suggest
from bingo_odds.cards._cells import (
    card_labels,
    cell_columns,
    count_filled,
    count_numbers,
    heading_text,
    id_column,
    is_blank,
    is_comment,
    number,
    trim,
)
from bingo_odds.cards._checking import check_cards
from bingo_odds.cards._forms import SAMPLE, SKIPPED, Form, Listing, Warnings, place
from bingo_odds.cards._tables import (
    ALIGNED,
    BARS,
    FEWEST_CELLS,
    LINE,
    SEPARATORS,
    Blocks,
    Lines,
    Record,
    gaps,
    text_records,
)
from bingo_odds.rules import InputError

_NUMERIC = 1 / 4  # with more numbers than this among its cells, a file is one of numbers
_SLACK = 3  # a line this much longer than a row is meant as a whole card
_LIST = 3 / 2  # a line this many times as long as a card is a list, such as the calls
_CROWDED = 3 / 4  # with fewer different names than this for each cell, cards share names freely
_MOST = 1 / 2
_FEWEST_ALIGNED = 0.3  # of the lines, which may also be headings and rules
_SAMPLED_CHARACTERS = 5000  # of each line

_MARKS = ("\t", ";", ",", "|")
_PROSE = re.compile(r"(?:[^\d\s]+\s)++")
# A cell that shows the separator to be the wrong one: it holds numbers, or ends in a mark.
_UNSPLIT = re.compile(r"\d+(?:\s+(?:\d+|\W+|FREE)){2,}+|.+[,;]")

_CHOICES = {
    **dict.fromkeys(["lines", "blocks", "side-by-side"], "shape"),
    **dict.fromkeys(["by-row", "by-column"], "order"),
    **dict.fromkeys(["header", "no-header"], "header"),
    "names": "cells",
}


class Told(NamedTuple):
    """What the user has said of the layout. The rest is detected."""

    shape: str = ""
    order: str = ""
    header: str = ""
    cells: str = ""


def parse_layout(layout: str | None) -> Told:
    if not isinstance(layout, str | None):
        raise InputError(f"layout must be text, such as 'lines,by-row', not {layout!r}")
    told: dict[str, str] = {}
    for word in (layout or "").lower().replace(",", " ").split():
        if word not in _CHOICES:
            raise InputError(f"unknown layout {word!r}; {suggest(word, _CHOICES)}")
        if told.setdefault(_CHOICES[word], word) != word:
            raise InputError(f"a layout cannot be both {told[_CHOICES[word]]} and {word}")
    if "header" in told and told.setdefault("shape", "lines") != "lines":
        raise InputError(f"the layout {told['header']} goes with lines, not with {told['shape']}")
    return Told(**told)


def find_separator(text: str, form: Form) -> str:
    """The separator that splits the most lines into rows of cards, or into whole cards."""
    filled = (line[0] for line in LINE.finditer(text) if line[0].strip(",;\t \n"))
    lines = [line[:_SAMPLED_CHARACTERS].translate(BARS) for line in islice(filled, SAMPLE)]
    sample = "".join(lines)
    fits = dict.fromkeys(SEPARATORS, 0)
    for separator in filter(sample.__contains__, SEPARATORS):
        with suppress(InputError):
            for line, cells in text_records(sample, separator):
                if line == 1 and separator in _MARKS and _is_full_header(cells, form):
                    return separator
                is_title = line == 1 and separator == " " and _PROSE.fullmatch(lines[0])
                if not is_title and _fits(cells, separator, form):
                    fits[separator] += 1
    aligned = fits[ALIGNED] >= max(1, fits[" "], _FEWEST_ALIGNED * len(lines))
    spaces = ALIGNED if aligned else " "
    mark = max(_MARKS, key=lambda mark: (fits[mark], 0 if fits[mark] else sample.count(mark)))
    # Names and titles hold spaces, so a mark wins even if it fits only half as many lines, or is
    # just on most of them. Bars may be only a frame, so they must fit.
    on_most_lines = mark != "|" and 2 * sum(mark in line for line in lines) > len(lines)
    return mark if on_most_lines or 2 * fits[mark] > fits[spaces] else spaces


def _is_full_header(cells: list[str], form: Form) -> bool:
    """Whether a line names the id and every cell. That leaves nothing to guess."""
    has_id = id_column(cells) is not None and not is_comment(cells)
    return has_id and cell_columns(cells, form.model) is not None


def _fits(cells: list[str], separator: str, form: Form) -> bool:
    width = count_filled(cells)
    # Names of two words would pass for two cards abreast.
    abreast = width % form.in_a_row == 0 and (separator != " " or count_numbers(cells) == width)
    fits = abreast or width in (form.in_a_row, form.columns) or width >= form.least
    if separator == ALIGNED and {len(cell.split()) for cell in cells} == {max(form.columns, 3)}:
        return False  # The wide spaces part cards, not names of several words.
    is_text = is_comment(cells) or card_labels(" ".join(cells))
    return fits and not is_text and not any(map(_UNSPLIT.fullmatch, cells))


def detect(sample: list[Record], form: Form, told: Told, warnings: Warnings) -> Lines | Blocks:
    """The widths of the lines choose lines or blocks; cards side by side must prove themselves."""
    rows = [cells for _, cells in sample]
    if told.shape in ("", "lines") and _is_full_header(rows[0], form):
        return _lines(sample, False, form, told.header or "header", warnings)
    numbers = sum(count for count in map(count_numbers, rows) if count > 1)
    numeric = len(form.model.pools) > 1 or numbers > _NUMERIC * sum(map(count_filled, rows))
    long = min(form.least, form.columns + _SLACK)
    widths = list(map(count_numbers if numeric else count_filled, rows))
    cards = sum(long <= width <= _LIST * form.most for width in widths)
    card_rows = sum(min(form.columns - 1, FEWEST_CELLS) <= width < long for width in widths)
    whole = [record for record in sample if count_filled(record[1]) >= long]
    by_lines = cards * form.rows > card_rows or (
        max(widths) >= long and (card_rows < form.rows or form.rows == 1)
    )

    doubts = Warnings()
    plain: Lines | Blocks = _blocks(sample, numeric, form, across=1)
    if told.shape == "lines" or (by_lines and not told.shape):
        plain = _lines(whole or sample, numeric, form, told.header, doubts)
    abreast = _blocks(sample, numeric, form, _across(sample, numeric, form))
    if told.shape == "side-by-side":
        return abreast
    if not told.shape and abreast.across > 1 and _is_abreast(sample, plain, abreast, warnings):
        return abreast
    warnings.extend(doubts)
    return plain


def _is_abreast(
    sample: list[Record], plain: Lines | Blocks, abreast: Blocks, warnings: Warnings
) -> bool:
    """Read the sample both ways. If a line could be a card or a band's row, say so."""
    form, header = plain.form, plain.header if isinstance(plain, Lines) else []
    names_id = id_column(header) is not None and not card_labels(" ".join(header))
    if names_id or cell_columns(header, form.model):
        return False
    cut = sample[-1][0] if len(sample) == SAMPLE else 0  # the sample may end within a card
    readings = [
        [card for card in layout.listings(sample, Warnings()) if cut not in card.lines]
        for layout in (abreast, plain)
    ]
    sound, rival = (check_cards(cards, form, Warnings()).sound for cards in readings)
    named = any(card.id for card in readings[0])
    lettered = any("".join(cells).lower().startswith("bingobingo") for _, cells in sample)
    if named or lettered or abreast.across * form.in_a_row < form.least - _SLACK:
        return sound >= min(rival, _MOST)
    if sound > _MOST and sound >= rival > 0:
        chosen, other = (abreast, plain) if sound > rival else (plain, abreast)
        warnings.notes.append(
            f"The file was read as {chosen.words}, but could be {other.words}: "
            "say which, with --layout lines or --layout side-by-side."
        )
    return sound > max(rival, _MOST)


def _across(sample: list[Record], numeric: bool, form: Form) -> int:
    """How many cards would stand in the widest band."""
    rows = (cells for line, cells in sample if Blocks(form, numeric, 2).is_row(line, cells))
    widths = sorted(len(form.held(cells)) for cells in rows)
    full_rows = max(1, form.rows - 1 if form.free else form.rows)
    return max(1, round(min(widths[-full_rows:], default=0) / form.in_a_row))


def _blocks(sample: list[Record], numeric: bool, form: Form, across: int) -> Blocks:
    first, cells = sample[0]
    bands = range(form.columns, across * form.columns + 1, form.columns)
    is_tagged = any(below[0] == cells[0] != "" for _, below in sample[1:2])
    title = 0 if numeric or is_tagged or count_filled(cells) in bands else first
    blocks = Blocks(form, numeric, across, title)
    sample = [record for record in sample if not blocks.is_list(record[1])]
    rows = {line: cells for line, cells in sample if blocks.is_row(line, cells)}
    if not rows:
        return blocks
    lines, top = list(rows), list(rows.values())[: form.rows]
    between = (cells for line, cells in sample if lines[0] < line < lines[-1] and line not in rows)
    tag, *other_tags = {cells[0] for cells in top}
    can_be_id = tag != "" and (len(top[0]) > form.columns or not is_blank(tag))
    return replace(
        blocks,
        start=lines[0],
        spaced=any(b - a == form.rows for a, b in pairwise([0, *gaps(lines), len(lines)])),
        # A lone heading at the top is the file's title, not the first card's name.
        headed=any(map(heading_text, between)),
        tagged=across == 1 and len(top) > 1 and can_be_id and not other_tags,
    )


def _lines(sample: list[Record], numeric: bool, form: Form, told: str, warnings: Warnings) -> Lines:
    while sample[1:] and _is_preamble(sample[0][1], sample[1][1], form):
        sample = sample[1:]
    start, first = sample[0]
    rows = [cells for _, cells in sample]
    names = [_plain(cell) if numeric else cell for cell in first]
    headed = told == "header" if told else _is_header(names, rows[1:], numeric, form)
    header, rows = (first, rows[1:] or rows) if headed else ([], rows)

    named, id_at = cell_columns(names if headed else [], form.model), id_column(header)
    if header and not told and id_at is None and (not named or any(map(str.isdigit, names))):
        case = f"{place(start)}; if it is a card, say --layout no-header"
        warnings.add("The first line was taken as a header", [case])
    could_be_header = not header and not told and cell_columns(names, form.model)
    if could_be_header and _counts_columns(first, rows[1:]):
        case = f"{place(start)}; if it is a header, say --layout header"
        warnings.add("The first line counts up, but was taken as a card", [case])
    titled = [index for index, name in enumerate(header) if name]
    columns, order = named or ([], "unknown")
    rest = titled[-1] + 1 if named else leading_labels(rows, form)
    if not named and id_at is not None and id_at >= rest:
        columns, rest = [index for index in titled if index != id_at], titled[-1] + 1
    elif not named and id_at is None and (last := _trailing_ids(rows, form)):
        first_cell = leading_labels([cells[:last] for cells in rows], form)
        columns, rest = list(range(first_cell, last)), last + 1
    others = (index for index in range(rest) if index not in columns)
    labels = [i for i in others if any(any(cells[i : i + 1]) for cells in rows)]
    if labels and id_at is None:
        id_at = labels[0]
        if not header:
            warnings.add("There is no header, so ids were taken from", [f"column {id_at + 1}"])
    if len(labels) >= form.least:
        warnings.add(SKIPPED, [f"{len(labels)} columns of the table"])
    return Lines(form, start, header, columns, rest, id_at, order)


def _plain(cell: str) -> str:
    """A spreadsheet may write 1 as 1.0."""
    return str(number(cell)) if cell[:1].isdigit() and number(cell) is not None else cell


def _is_preamble(cells: list[str], following: list[str], form: Form) -> bool:
    """Whether a long line is a comment, a wordy title or a list, above the table."""
    filled, below = count_filled(cells), count_filled(following)
    is_title = count_numbers(cells) < FEWEST_CELLS and filled < form.least - _SLACK < below
    is_list = count_numbers(cells) > _LIST * max(form.most, len(following))
    return is_comment(cells) or is_title or is_list


def _is_header(first: list[str], below: list[list[str]], numeric: bool, form: Form) -> bool:
    has_id = id_column(first) is not None and count_filled(first) > form.least
    named = cell_columns(first, form.model) is not None
    if not numeric:
        # Names that come back on other cards are balls, however much they look like a header.
        others = {tuple(cells) for cells in below if cells != first}
        names = {cell for cells in others for cell in cells if not cell.isdigit()}
        shared = len(names.intersection(first) - {""})
        crowded = len(names) < _CROWDED * form.least * len(others)
        return ((has_id or named) and shared < 2) or (crowded and not shared)
    if sum(map(str.isdigit, first)) <= _MOST * count_filled(first):
        return named or count_numbers(first) < _MOST * min(form.least, count_filled(first))
    # A word beside the count is a card's id, unless the ids below are plainly of another kind.
    is_unlike = all(
        not re.search(r"\d", first[index]) and re.search(r"\d", "".join(cells[index : index + 1]))
        for index in _words_at(first)
        for cells in below
    )
    return named and (has_id or (is_unlike and _counts_columns(first, below)))


def _counts_columns(first: list[str], below: list[list[str]]) -> bool:
    """1, 2, 3, … counts the columns, unless other cards list their balls in order too."""
    words = _words_at(first)
    top, *others = (
        _rises([cell for index, cell in enumerate(cells) if index not in words])
        for cells in (first, *below)
    )
    return top and bool(others) and not any(others)


def _words_at(cells: list[str]) -> set[int]:
    return {index for index, cell in enumerate(cells) if cell and number(cell) is None}


def _rises(cells: list[str]) -> bool:
    numbers = [number(cell) for cell in cells if cell]
    return all(a is not None and b is not None and a < b for a, b in pairwise(numbers))


def leading_labels(rows: list[list[str]], form: Form) -> int:
    """How many columns come before the cells, where no header says so."""
    if len(rows[0]) >= form.fixed_width > 0:
        margin, spare = 0, len(rows[0]) - form.most
    else:
        margin = min(next(i for i, cell in enumerate(cells) if cell) for cells in rows)
        width = Counter(len(trim(cells)) for cells in rows).most_common(1)[0][0]
        centres = ["".join(trim(cells)[width - form.most // 2 - 1 :][:1]) for cells in rows]
        marked = sum(map(is_blank, centres)) > _MOST * len(rows)
        has_centre = form.free and (marked or (len(rows) > 1 and len(set(centres)) == 1))
        spare = width - (form.most if has_centre else form.least)
    ids = [cells[margin] for cells in rows]
    balls = {cell for cells in rows for cell in cells[margin + spare :]}
    labelled = 0 < spare <= form.least // 2 and (_rises(ids) or balls.isdisjoint(ids))
    return margin + spare if labelled else margin


def _trailing_ids(rows: list[list[str]], form: Form) -> int:
    """The last column, if it follows the balls of a card and holds none itself. Otherwise 0."""

    def is_ball(cell: str) -> bool:
        found = number(cell)
        return is_blank(cell) if found is None else found <= sum(form.model.pools)

    last = max(index for index, cell in enumerate(rows[0]) if cell)
    sound = 0
    for cells in rows:
        *before, end = list(map(is_ball, cells[last - form.least : last + 1])) or [True]
        if not end and before.count(False) <= (1 if form.free else 0):
            sound += 1
    return last if last >= form.least and sound > _MOST * len(rows) else 0


def peek(cards: Iterable[Listing]) -> tuple[list[Listing], Iterable[Listing]]:
    rest = iter(cards)
    sample = list(islice(rest, SAMPLE))
    return sample, chain(sample, rest)


def ids_split_off(cards: Iterable[Listing], form: Form, warnings: Warnings) -> Iterable[Listing]:
    """Bare lists in JSON may start with an id, as lines may."""
    sample, cards = peek(cards)
    bare = all(not card.id and len(card.runs) == 1 and any(card.runs[0]) for card in sample)
    runs = [card.runs[0] for card in sample if bare]
    if not runs or [*map(len, runs)] == [form.most] or leading_labels(runs, form) != 1:
        return cards
    warnings.add("The lists are one too long, so ids were taken from", ["their first items"])
    return (
        card._replace(id=card.runs[0][0], runs=[card.runs[0][1:]]) if len(card.runs) == 1 else card
        for card in cards
    )
