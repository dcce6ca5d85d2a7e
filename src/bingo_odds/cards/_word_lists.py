"""Read a list of words: one on each line, all on one, a column of a table, or a list in JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from bingo_odds.cards._cells import brief, number
from bingo_odds.cards._forms import SHEET, Warnings, place
from bingo_odds.cards._json import is_json
from bingo_odds.cards._names import INVISIBLE, tidy_names
from bingo_odds.cards._tables import Record, opened, text_records, workbook_records
from bingo_odds.rules import InputError

Words = list[tuple[str, str]]  # each after its place in the file
Column = dict[int, str]  # the filled cells, by line

_MARKS = "\t;,"
_SKIPPED = "Skipped, as no word was found there"
# A title, a rule (longer than any sign of Morse code), or Excel's note of the separator.
_NO_WORD = re.compile(r"#+ (?!\d+$).*|[-=_*]{6,}|sep=.?")
# A spreadsheet pads a lone column with separators, and may put a cell in quotes.
_PADDED = re.compile(r"^[\s,;]+|(?<![\s,;])[\s,;]+$")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_BROKEN_CELL = re.compile(r'^("[^"\n]*)\n([^"\n]*"[,;]*)$', re.MULTILINE)
_MARKDOWN_HEADER = re.compile(r"^.*\|.*\n(?=.*(?:\||--))[ |:]*+-[-|: ]*$", re.MULTILINE)
_UNDERLINED_TITLE = re.compile(r"\A(\w[^|\n]*\n)(?:={3,}|-{3,})$", re.MULTILINE)
_BULLET = re.compile(r"[-*•] (?=.*[^\W\d])")  # a letter follows, so it is no minus sign


def read_names(path: str) -> tuple[list[str], list[str]]:
    """The words or phrases of a file, and warnings of what was skipped."""
    warnings = Warnings()
    with opened(path, max_megabytes=1) as source:
        if isinstance(source, bytes):
            words = _in_table(_columns(workbook_records(source, as_shown=True)), warnings)
        else:
            words = _in_json(source) or _in_text(source.translate(INVISIBLE), warnings)
        odd = [f"{where}, {word!r}" for where, word in words if not any(map(str.isalnum, word))]
        if 4 * len(odd) < len(words):  # more would make it a deck of signs
            warnings.add("Dealt as a word, though it has no letter or digit", odd, len(odd))
        return tidy_names(words), list(warnings.sentences())


def _in_json(text: str) -> Words:
    try:
        value = json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        if is_json(text) and '"' in text:  # but [0, 1] may be a phrase
            raise InputError(f"this is not valid JSON: {error}") from None
        return []
    lists = [x for x in (value.values() if isinstance(value, dict) else [value]) if type(x) is list]
    if len(lists) != 1 or not all(isinstance(item, str) for item in lists[0]):
        if is_json(text):
            raise InputError('JSON must hold one list of words, such as ["oak", "elm"]')
        return []
    return [(f"item {index}", item) for index, item in enumerate(lists[0], 1)]


def _in_text(text: str, warnings: Warnings) -> Words:
    text = _UNDERLINED_TITLE.sub(r"# \1", _BROKEN_CELL.sub(r"\1 \2\n", text))
    if _MARKDOWN_HEADER.search(text):
        lines = dict(enumerate(_MARKDOWN_HEADER.sub("\n", text).split("\n"), 1))
        rows = _only(lines, lambda line: "|" in line or not line.strip(), warnings)
        table = "\n".join(rows.get(line, "") for line in lines)
        return _in_table(_columns(text_records(table, "|")), warnings)
    # A program puts no space after its commas, and ``1, one`` is a phrase.
    for mark in _MARKS.strip(",") if re.match(r"\s*\d+, ", text) else _MARKS:
        with suppress(InputError):  # a phrase may open with a quotation mark
            if _is_numbered(columns := _columns(text_records(text, mark)), mark):
                break
    else:
        return _in_lines(text, warnings)
    return _in_table(columns, warnings)


def _in_lines(text: str, warnings: Warnings) -> Words:
    lines = {n: _PADDED.sub("", line) for n, line in enumerate(text.split("\n"), 1)}
    lines = _without_titles({n: line for n, line in lines.items() if line}, warnings)
    if len(lines) == 1:  # one word is no deck
        (line,) = lines.values()
        return _in_table(_columns(text_records(line, max(_MARKS, key=line.count))), warnings)
    if 2 * sum(bool(_BULLET.match(line)) for line in lines.values()) > len(lines):
        lines = {n: line[2:] for n, line in _only(lines, _BULLET.match, warnings).items()}
    if lines and all(re.match(r'[^"]+[,;](?!\d{3}\b)\S', line) for line in lines.values()):
        warnings.notes.append("Each line is taken whole; if these are columns, keep only one.")
    words = []
    for index, line in lines.items():
        if "\t" in line:
            raise InputError(f"line {index} has several columns; keep only the words")
        quoted = _QUOTED.fullmatch(line)
        words.append((place(index), quoted[1].replace('""', '"') if quoted else line))
    return [(where, word) for where, word in words if word.strip()]


def _in_table(columns: list[Column], warnings: Warnings) -> Words:
    full = _full(columns)
    if all(len(column) == 1 for column in full):
        cells = (cell for column in columns for cell in column.values())
        return [(f"item {index}", cell) for index, cell in enumerate(cells, 1)]
    counts = list(filter(_counts, full))[: len(full) - 1]
    words, *rivals = (column for column in full if not any(column is c for c in counts))
    if rivals:
        tops = " and ".join(repr(brief(column[min(column)])) for column in [words, *rivals][:5])
        raise InputError(f"the table's columns from {tops} could each hold the words; keep one")
    # A line that lacks its count is a header or a note.
    kept = {n: x for n, x in words.items() if all(number(c.get(n, "")) is not None for c in counts)}
    for column in (c for c in columns if c not in counts):
        for line in sorted(column.keys() - kept.keys()) if column is words else column:
            warnings.skip(line, [column[line]], _SKIPPED)
    return [(place(line), word) for line, word in _without_titles(kept, warnings).items()]


def _without_titles(lines: Column, warnings: Warnings) -> Column:
    return _only(lines, lambda text: not _NO_WORD.fullmatch(text), warnings)


def _only(lines: Column, is_kept: Callable[[str], object], warnings: Warnings) -> Column:
    for line, text in lines.items():
        if not is_kept(text):
            warnings.skip(line, [text], _SKIPPED)
    return {line: text for line, text in lines.items() if is_kept(text)}


def _columns(records: Iterable[Record]) -> list[Column]:
    columns: defaultdict[tuple[int, int], Column] = defaultdict(dict)
    for line, cells in records:
        for index, cell in enumerate(cells):
            if cell:
                columns[line // SHEET, index][line] = cell
    return [columns[key] for key in sorted(columns)]


def _full(columns: list[Column]) -> list[Column]:
    longest = max(map(len, columns), default=0)
    return [column for column in columns if 2 * len(column) > longest]


def _counts(column: Column) -> bool:
    """Whether a column only numbers the lines, in any order and with a few gaps."""
    numbers = {n for n in map(number, column.values()) if n is not None}
    return 2 * len(numbers) > len(column) > 1 and max(numbers) < 2 * len(numbers)


def _is_numbered(columns: list[Column], mark: str) -> bool:
    """Whether lines are a table. ``Paris, France``, ``Helium, 2`` and ``1,000`` are phrases."""
    if len(full := _full(columns)) < 2:
        return False
    if mark == "," and all(cell[0].isdigit() for cell in full[1].values()):
        return False
    return any(_counts(c) and (c is full[0] or number(c[min(c)]) is None) for c in full)
