"""Read a table's first lines in every layout, and choose the one that gives cards."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from bingo_odds._words import suggest
from bingo_odds.cards._blocks import Blocks, cards_across, find_blocks, gaps
from bingo_odds.cards._cells import count_filled, count_numbers
from bingo_odds.cards._decoding import Decoded, decoded
from bingo_odds.cards._forms import SAMPLE, Form, Listing, Warnings, place
from bingo_odds.cards._lines import Lines, find_lines, names_columns
from bingo_odds.cards._tables import ALIGNED, BARS, SEPARATORS, Record, text_records
from bingo_odds.rules import InputError, repeating_cards

Layout = Lines | Blocks

_NUMERIC = 1 / 4  # with more numbers than this among its cells, a file is one of numbers
_SAMPLED_CHARACTERS = 10**6
# What a card counts for, beside a sound one of numbers. Any text passes for a name.
_NAMED, _WRONG = 0.7, 0.3

SHAPES = ("lines", "blocks", "side-by-side")
_CHOICES = SHAPES, ("by-row", "by-column"), ("header", "no-header"), ("names",)


class Reading(NamedTuple):
    """The sample's cards in one layout."""

    layout: Layout
    cards: list[Listing]
    found: Decoded


def parse_layout(layout: str | None) -> set[str]:
    """What the user has said of the layout. The rest is detected."""
    if not isinstance(layout, str | None):
        raise InputError(f"layout must be text, such as 'lines,by-row', not {layout!r}")
    told, known = set((layout or "").lower().replace(",", " ").split()), sum(_CHOICES, ())
    if word := min(told.difference(known), default=""):
        raise InputError(f"unknown layout {word!r}; {suggest(word, known)}")
    for choices in _CHOICES:
        if (both := [word for word in choices if word in told])[1:]:
            raise InputError(f"a layout cannot be both {both[0]} and {both[1]}")
    if header := told & {"header", "no-header"}:
        if shape := told & {"blocks", "side-by-side"}:
            raise InputError(f"the layout {min(header)} goes with lines, not with {min(shape)}")
        told.add("lines")
    return told


def samples(text: str) -> dict[str, list[Record]]:
    """The first lines, split in each likely way. A mark on most lines rules out spaces."""
    text = text[:_SAMPLED_CHARACTERS]
    lines = [line for line in text.translate(BARS).split("\n") if line.strip(",;\t ")][:SAMPLE]
    lines = ["|".join(map(str.strip, line.split("|"))) for line in lines]
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    is_marked = any(2 * counts[mark] > len(lines) for mark in "\t;,")
    marks = [mark for mark in counts if counts[mark] and not (is_marked and " " in mark)]
    splits: dict[str, list[Record]] = {mark: [] for mark in marks or ","}
    for mark, sample in splits.items():
        with suppress(InputError):  # it is met again, if this is the separator
            sample += islice(text_records(text, mark), SAMPLE)
    return splits


def detect(splits: dict[str, list[Record]], form: Form, told: set[str]) -> tuple[str, Layout]:
    """The separator and the layout that fit best."""
    readings = {mark: list(_readings(rows, form, told)) for mark, rows in splits.items() if rows}
    if not readings:
        return next(iter(splits)), Blocks(form, numeric=True)
    mark, best = max(((m, x) for m in readings for x in readings[m]), key=lambda pair: _fit(*pair))
    lines, *others = readings[mark]
    if others[1:] and all(2 * len(x.found.wrong) < len(x.cards) for x in (lines, others[1])):
        best = others[1] if _is_abreast(splits[mark], lines, others[1]) else lines
    layout = best.layout
    if isinstance(layout, Lines) and layout.in_doubt:
        raise InputError(
            f"{place(layout.start)} could be a header or the first card; say which, with "
            "--layout header or --layout no-header"
        )
    return mark, layout


def _readings(sample: list[Record], form: Form, told: set[str]) -> Iterator[Reading]:
    """As lines, as blocks, and side by side if rows are wide enough; or only as told."""
    rows = [cells for _, cells in sample]
    numbers = sum(count for count in map(count_numbers, rows) if count > 1)
    numeric = len(form.model.pools) > 1 or numbers > _NUMERIC * sum(map(count_filled, rows))
    headed = "header" in told if told & {"header", "no-header"} else None
    lines, across = find_lines(sample, numeric, form, headed), cards_across(sample, numeric, form)
    layouts: list[Layout] = [lines, *(find_blocks(sample, numeric, form, n) for n in (1, across))]
    asked = [layout for layout, shape in zip(layouts, SHAPES, strict=True) if shape in told]
    possible = 1 if names_columns(lines.header, form) else 2 if across == 1 else 3
    cut = sample[-1][0] if len(sample) == SAMPLE else 0  # the sample may end within a card
    for layout in asked or layouts[:possible]:
        cards = [card for card in layout.listings(sample, Warnings()) if cut not in card.lines]
        yield Reading(layout, cards, decoded(cards, form, "names" in told))


def _fit(separator: str, reading: Reading) -> float:
    """How many lines are read as cards. A wrong card counts less, the more cells it is out."""
    (layout, cards, found), form = reading, reading.layout.form
    words = {len(text.split()) for text in found.spelled.spellings}
    if not cards or (separator == ALIGNED and words == {max(form.columns, 3)}):
        return 0  # Such wide spaces part cards, not names of several words.
    worth = np.full(len(cards), _NAMED if found.numbering.named else 1.0)
    for card in found.wrong:
        sizes = form.least, sum(len(form.held(run)) for run in cards[card].runs)
        worth[card] = _WRONG * min(sizes) / max(sizes)
    lines = {line for card in cards for line in card.lines}
    return worth.mean() * (bool(layout.header) + len(lines))


def _is_abreast(sample: list[Record], plain: Reading, abreast: Reading) -> bool:
    """Both readings give cards. Headings decide, or else all the signs must point one way."""
    form = plain.layout.form
    lettered = any("".join(cells).lower().startswith("bingobingo") for _, cells in sample)
    if lettered or any(card.id for card in abreast.cards):
        return True
    signs, rival_signs = _signs(abreast.found), _signs(plain.found)
    lines = sorted({line for card in abreast.cards for line in card.lines})
    if gaps(lines) == list(range(form.rows, len(lines), form.rows)) != []:
        signs.add("a gap after each band")
    if not (signs > rival_signs or signs < rival_signs):
        raise InputError(
            f"from {place(lines[0])}, the file could be {plain.layout.words}, or "
            f"{abreast.layout.words}; say which, with --layout lines or --layout side-by-side"
        )
    return signs > rival_signs


def _signs(found: Decoded) -> set[str]:
    """What cards seldom have if they are put together from the rows of others."""
    balls, has_pools = found.balls, len(found.numbering.model.pools) > 1
    rising = ((balls == 0) | (balls == np.maximum.accumulate(balls, axis=1))).all(axis=(1, 2))
    signs = {
        "no fault": not len(found.wrong),
        "no ball twice": not repeating_cards(balls).any(),
        "rising columns": has_pools and rising.mean() > 1 / 2,
    }
    return {sign for sign, is_there in signs.items() if is_there}


def cards_at_least(text: str, separator: str, layout: Layout) -> int:
    """Count lines without splitting them, so that too many cards are refused at once."""
    form, mark = layout.form, re.escape(separator[0])
    cell = rf"{mark}*+[^\n{mark}]++"
    if isinstance(layout, Lines):
        lines = len(re.findall(rf"(?m)^(?:{cell}){{{form.least}}}()", text))
        return lines - 1 if layout.header else lines
    cell = r"[^\d\n]*+\d++" if layout.numeric else cell
    row = rf"(?m)^(?!\W*B\W+I\W)(?:{cell}){{{form.in_shortest_row}}}()"
    return len(re.findall(row, text)) // form.rows
