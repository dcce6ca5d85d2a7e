"""The layouts of JSON: grids, flat lists and objects, wherever in the file they stand."""

import json
import re
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse
from typing import Any

from bingo_odds.cards._cells import Order, cell_columns, id_column, is_blank
from bingo_odds.cards._forms import SKIPPED, Form, Listing, Warnings, check_count, peek
from bingo_odds.cards._lines import between_labels
from bingo_odds.rules import InputError

Runs = tuple[list[list[str]], Order]

# Numbers stay text, as in every other layout. Objects are tuples of pairs, to keep repeated keys.
_decode = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
).raw_decode
# Comments and Markdown fences come along when JSON is copied from a page.
_BETWEEN_VALUES = re.compile(r"(?:[\s,:]|//.*|```.*)*+")
_OPENING = re.compile(r'\{\s*["}]|\[\s*([\[\]{"]|\d+\s*,)')
_BARE_KEY = re.compile(r'"[^"\n]*"\s*:\s*[\[{]')
# A longer value is no single card. It is walked in the text, so that it is never all in memory.
_WINDOW = 20_000
_DEEPEST = 32  # each level reads its members again
_ORDERS: dict[str, Order] = {"rows": "rows", "filas": "rows"}
_ORDERS |= dict.fromkeys(("columns", "cols", "columnas"), "columns")
_COUNTED = re.compile(r"(\D*)(\d\d?)(?:st|nd|rd|th)?(\D*)")
_COLUMN = re.compile(r"(c|[ck]ol[a-z]*|spalte)[\W_]*")
_UNNAMED = {*_ORDERS, "card", "cards", "cartas", "cells", "grid", "numbers", "tabla", "words"}
# The keys that give an id where none is called one, and a cell's ball; the likeliest first.
_TITLES = ("title", "titulo", "título", "code", "ref", "uid", "uuid", "key")
_BALL_KEYS = ("value", "number", "num", "ball", "text", "word", "title", "name", "label", "id")
_FEWER, _MORE = 3, 2  # a list with a key may miss a card's size by so much, and still be one

_id_key = lru_cache(maxsize=64)(id_column)
_cell_keys = lru_cache(maxsize=64)(cell_columns)


def is_json(text: str) -> bool:
    return any(opening.match(text, _next(text, 0)) for opening in (_OPENING, _BARE_KEY))


def json_listings(text: str, form: Form, warnings: Warnings) -> tuple[Iterable[Listing], str]:
    """The cards, and their layout in words. Bare lists may start with an id, as lines may."""
    sample, cards = peek(_walked(text, form, warnings))
    runs = [card.runs[0] for card in sample if not card.id and len(card.runs) == 1]
    is_bare = runs and len(runs) == len(sample) and all(map(any, runs))
    if not is_bare or [*map(len, runs)] == [form.most] or between_labels(runs, form) != (1, 0):
        return cards, "JSON"
    split = (
        card._replace(id=card.runs[0][0], runs=[card.runs[0][1:]]) if len(card.runs) == 1 else card
        for card in cards
    )
    return split, "JSON, with an id first in each list"


def _walked(text: str, form: Form, warnings: Warnings) -> Iterator[Listing]:
    """The cards of a JSON document, or of one on each line."""
    line, counted, first = 1, 0, True

    def walk(start: int, key: str | None, depth: int) -> Generator[Listing, None, int]:
        nonlocal line, counted, first
        line, counted = line + text.count("\n", counted, start), start
        if depth > _DEEPEST:
            raise RecursionError
        value, end = _short_value(text, start)
        if end and (card := _card(value, key, line, form)):
            if first and (brackets := text.count("[", start, end) + text.count("{", start, end)):
                check_count((text.count("[", start) + text.count("{", start)) // brackets)
            first = False
            yield card
            return end
        if end and not any(isinstance(member, list | tuple) for member in _members(value)):
            if key is None or not isinstance(value, str | bool) or _could_be_card(value, form):
                warnings.add(SKIPPED, [f"line {line}, {key!r:.40}" if key else f"line {line}"])
            return end
        at = _next(text, start + 1)
        while not text.startswith("]" if text[start] == "[" else "}", at):
            name = None
            if text[start] == "{":
                name, at = _decode(text, at)
                name, at = str(name), _next(text, at)
            at = _next(text, (yield from walk(at, name, depth + 1)))
        return at + 1

    try:
        at = _next(text, 0)
        if _BARE_KEY.match(text, at):
            raise json.JSONDecodeError("the whole needs { and } around it", text, at)
        while at < len(text):
            at = _next(text, (yield from walk(at, None, 0)))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}, is not valid JSON: {error.msg.removesuffix(' at')}") from None
    except RecursionError:
        raise InputError(f"line {line} is nested too deeply to be a list of cards") from None


def _next(text: str, at: int) -> int:
    found = _BETWEEN_VALUES.match(text, at)
    return found.end() if found else at


def _short_value(text: str, start: int) -> tuple[Any, int]:
    """The value at `start` and where it ends; the end is 0 for a long list or object."""
    if not text.startswith(("[", "{"), start):
        return _decode(text, start)
    try:
        value, length = _decode(text[start : start + _WINDOW])
    except json.JSONDecodeError as error:
        cut_short = error.pos > _WINDOW - 10 or error.msg.startswith("Unterminated")
        if cut_short and start + _WINDOW < len(text):
            return None, 0
        raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
    return value, start + length


def _card(value: Any, key: str | None, line: int, form: Form) -> Listing | None:
    """The card that a value is, if it is exactly one: in one of four schemas, or wrapping one."""
    label = key if key and key.lower() not in _UNNAMED else ""
    if isinstance(value, list) and value:
        found = _list_of_cells(value, key, form) or _list_of_runs(value, key, form)
        return Listing(label, [line], *found) if found else None
    if not isinstance(value, tuple):
        return None

    plain = [(key, (part or "").strip()) for key, part in value if isinstance(part, str | None)]
    nested = [(key, part) for key, part in value if isinstance(part, list | tuple)]
    if (id_at := _id_key(tuple(key for key, _ in plain))) is not None:
        label = plain[id_at][1]
    title = next((text for name in _TITLES for key, text in plain if key.lower() == name), "")
    if found := _cells_under_keys(plain, form) or _runs_under_keys(nested, form):
        return Listing(label or title, [line], *found)
    if not (label or title or any(key.lower() in _UNNAMED for key, _ in nested)):
        return None  # The keys are ids, so every value is meant as a card.
    if len(nested) > 1:
        nested = [(key, part) for key, part in nested if _could_be_card(part, form)]
    card = _one_card([_card(part, key, line, form) for key, part in nested])
    return card._replace(id=label or card.id or title) if card else None


def _one_card(members: list[Listing | None]) -> Listing | None:
    """The card in an object that holds it once, or in several shapes, as a list and a grid."""
    if len(members) == 1:
        return members[0]
    cards = list(filter(None, members))
    cells = {frozenset(filterfalse(is_blank, chain(*card.runs))) for card in cards}
    shapes = {(len(card.runs), card.order) for card in cards}
    is_one = len(cells) == 1 and len(shapes) == len(members)
    return max(cards, key=lambda card: len(card.runs))._replace(id="") if is_one else None


def _list_of_cells(cells: list, key: str | None, form: Form) -> Runs | None:
    """``[6, 17, 40, …]``, or ``[{"value": 6}, …]``."""
    order = _ORDERS.get((key or "").lower(), "unknown")
    if (run := _run(cells)) is not None:
        is_near = form.least - _FEWER <= len(run) <= form.most + _MORE
        return ([run], order) if key is None or is_near else None
    if len(cells) in (form.least, form.most) and (run := _row(cells)) is not None:
        return [run], "rows" if _place(cells[0]) else order
    return None


def _list_of_runs(rows: list, key: str | None, form: Form) -> Runs | None:
    """``[[6, 17, …], [3, 29, …], …]``, unless these are nearly as long as whole cards."""
    longest = max(form.least - 2, min(form.least - 1, max(form.rows, form.columns)))
    runs = [run for run in map(_row, rows) if run is not None and len(run) <= longest]
    return (runs, _ORDERS.get((key or "").lower(), "reading")) if len(runs) == len(rows) else None


def _cells_under_keys(pairs: list[tuple[str, str]], form: Form) -> Runs | None:
    """``{"B1": 6, "B2": 3, …}``, with any names that a header may give."""
    named = len(pairs) >= form.least and _cell_keys(tuple(key for key, _ in pairs), form.model)
    return ([[pairs[at][1] for at in named[0]]], named[1]) if named else None


def _runs_under_keys(pairs: list[tuple[str, Any]], form: Form) -> Runs | None:
    """``{"B": […], "I": […], …}``, or ``{"row1": […], "row2": […], …}`` with any word."""
    series = defaultdict(list)
    for key, value in pairs:
        name = f"col{'bingo'.index(key.lower())}" if key.lower() in [*"bingo"] else key.lower()
        counted = _COUNTED.fullmatch(name)
        if counted and (run := _row(value)) is not None and len(run) < form.least:
            series[counted[1] + counted[3].strip("_ ")].append((int(counted[2]), run))
    for word, runs in series.items():
        if len(runs) == len(dict(runs)) >= max(2, min(3, form.rows)):
            order: Order = "columns" if _COLUMN.fullmatch(word) else "reading"
            return [run for _, run in sorted(runs)], order
    return None


def _run(value: Any) -> list[str] | None:
    """A list of plain cells, with null as an empty one. So is false, but for a list of marks."""
    kinds = set(map(type, value)) if isinstance(value, list) else {object}
    if kinds <= {str, type(None)} or (kinds == {str, bool} and True not in value):
        return [cell.strip() if cell else "" for cell in value]
    return None


def _row(value: Any) -> list[str] | None:
    """A list of cells, each plain or an object, and in the order of any places that they give."""
    if not isinstance(value, list) or tuple not in map(type, value):
        return _run(value)
    return _run(
        [_ball(cell) for cell in (sorted(value, key=_place) if all(map(_place, value)) else value)]
    )


def _ball(cell: Any) -> Any:
    """The ball in an object that is one cell. Anything else stays as it is."""
    if not isinstance(cell, tuple) or any(isinstance(part, list | tuple) for _, part in cell):
        return cell
    fields = {key.lower(): part for key, part in cell}
    if any("free" in key and part is True for key, part in fields.items()):
        return ""
    return next((fields[key] for key in _BALL_KEYS if key in fields), cell)


def _place(cell: Any) -> tuple[int, ...]:
    fields = {key.lower(): part for key, part in cell} if isinstance(cell, tuple) else {}
    place = str(fields.get("row")), str(fields.get("column", fields.get("col")))
    return tuple(map(int, place)) if all(re.fullmatch(r"\d\d?", part) for part in place) else ()


def _members(value: Any) -> list:
    if isinstance(value, tuple):
        return [member for _, member in value]
    return value if isinstance(value, list) else []


def _could_be_card(value: Any, form: Form) -> bool:
    def cells(value: Any) -> int:
        if isinstance(value, str):
            return max(1, value.count(","), len(re.findall(r"\d+", value)))
        return sum(map(cells, _members(value)))

    return 2 * cells(value) > form.least
