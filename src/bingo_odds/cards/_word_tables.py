"""Find the words in tables: under any header, in the one column that holds words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bingo_odds._checks import InputError
from bingo_odds.cards._cells import brief, fold
from bingo_odds.cards._word_lines import Lines, lists, only, plain_headings, standing_out, unlinked
from bingo_odds.cards._workbook import Bold

Table = dict[int, dict[int, str]]  # the filled cells, by line and column
Column = tuple[str, Lines]  # the header, if any, and the cells

_COLUMN_NAME = re.compile(
    r"(?i) *((\w+ )?(words|bingo)|word ?list|vocabular(y|io)|column ?\d+|(bingo )?(squares|entries)"
    r"|((buzz)?word|phrase|term|name|text|title|item|song|answer|prompt)s?"
    r"|(palabra|palavra|frase|nombre|mot)s?|wort|wörter|parola)"
)
_NUMBER = r"[-#$€£]?\d[-\d.,:/ ]*[%)]?"
_NO_WORD = re.compile(rf"{_NUMBER}|\w+://.*|.*\.(png|jpe?g|gif|svg|mp3)")


def filled(cells: Iterable[str | None]) -> dict[int, str]:
    return {column: text for column, text in enumerate(cells) if text and text.strip()}


def is_named(row: dict[int, str]) -> bool:
    return any(map(_COLUMN_NAME.fullmatch, row.values()))


def table_words(tables: list[Table], choice: str | None, left_out: list[str]) -> list[str]:
    columns = [column for rows in tables for column in _columns(rows, choice, left_out)]
    is_grid = "".join(header for header, _ in columns).upper() == "BINGO"
    if all(len(cells) == 1 for _, cells in columns) or (is_grid and not choice):
        words = _chosen(columns, [], "all", left_out)[1]
        kept = [n for n in words if not is_grid or fold(words[n]) not in ("free", "free space")]
        return list(only(words, kept, left_out).values())
    picks_list = str(choice).isdigit() and len(columns) == 1 < len(lists(columns[0][1], choice, []))
    header, words = _chosen(columns, _likely(columns), None if picks_list else choice, left_out)
    words = words if choice == "lines" else unlinked(words, left_out)
    if kinds := [("", items) for items in lists(words, choice, left_out)]:
        words = _chosen(kinds, kinds, choice if len(kinds) > 1 else None, left_out)[1]
    elif not header:
        words = only(words, words.keys() - plain_headings(words, choice), left_out)
    return list(words.values())


def _chosen(
    columns: list[Column], likely: list[Column], choice: str | None, left_out: list[str]
) -> Column:
    """The column that is asked for, or else the only likely one. Several are read row by row."""
    numbered = dict(enumerate(columns, 1))
    labels = {n: f"{n}, {brief(head or c[min(c)])!r}" for n, (head, c) in numbered.items()}
    taken = {n: c for n, c in numbered.items() if choice in ("all", fold(c[0]))}
    taken = taken or {n: c for n, c in numbered.items() if choice == str(n)}
    if not taken and len(likely) == 1 and choice in (None, "list", "lines"):
        taken = {columns.index(likely[0]) + 1: likely[0]}
    if columns and not taken:
        raise InputError(
            f"which of these holds the words: {'; '.join([*labels.values()][:12])}? Give --column "
            "its heading, or its number if it has none; or all for all, or lines for whole lines"
        )
    left_out += [repr(header) for header, _ in taken.values() if header]
    left_out += [f"column {label}" for n, label in labels.items() if n not in taken]
    cells = sorted((line, n, text) for n, (_, c) in taken.items() for line, text in c.items())
    return taken.popitem()[1] if len(taken) == 1 else ("all", dict(enumerate(x[2] for x in cells)))


def _columns(rows: Table, choice: str | None, left_out: list[str]) -> Iterator[Column]:
    """Each column's header and cells. The header is the first full row, or follows an early gap."""
    sizes = Counter(column for cells in rows.values() for column in cells)
    longest = max(sizes.values(), default=0)
    long = {column for column, size in sizes.items() if 2 * size > longest}
    full = [n for n, cells in rows.items() if 2 * len(long & cells.keys()) > len(long)]
    tops = [n for n in [*rows][:-1][:6] if [n] <= full[:1] or n - 1 not in rows]
    top = max((n for n in tops if _is_header(rows, n, long, choice)), default=-1)
    if top in rows and not choice and is_named(rows.get(top + 1, {})) > is_named(rows[top]):
        top += len(long) > 1  # the row above only groups the columns
    header, last = rows.get(top, {}), max(rows, default=0)
    for column in sorted(sizes):
        cells = {n: row[column] for n, row in rows.items() if column in row and n != top}
        kept = [n for n in cells if n > top and (len(long) == 1 or rows[n] != header)]
        if isinstance(header.get(column), Bold):
            kept = [n for n in kept if not isinstance(cells[n], Bold)] or kept  # more headings
        if len(long) > 1 and kept[-1:] == [last] and choice != "lines":
            is_note = last not in full and standing_out(cells, [last])
            is_total = column == min(rows[last]) and fold(cells[last]).strip(":") == "total"
            kept = kept[:-1] if is_note or is_total else kept
        if cells := only(cells, kept, left_out):
            yield header.get(column, ""), cells


def _is_header(rows: Table, top: int, columns: set[int], choice: str | None) -> bool:
    if choice == "lines":
        return False
    counts = [rows.get(top + n, {}).get(0) for n in range(3)]
    if top == min(rows) and counts in ([None, "0", "1"], [None, "1", "2"]):  # as programs save it
        return True
    heads = {c: head for c, head in rows[top].items() if c in columns}
    if any(re.fullmatch(_NUMBER, x) and not isinstance(x, Bold) for x in heads.values()):
        return False
    below = {c: [row[c] for n, row in rows.items() if n > top and c in row] for c in heads}
    unlike = (standing_out(dict(enumerate([heads[c], *below[c]])), [0]) for c in heads)
    if len(heads) > 1 and top == min(rows) and all(unlike):
        return True
    return [head.upper() for head in heads.values()] == list("BINGO") or any(
        fold(head) == choice
        or _COLUMN_NAME.fullmatch(head)
        or (isinstance(head, Bold) and not all(isinstance(x, Bold) for x in below[c]))
        or (len(heads) > 1 and _are_words([head]) > _are_words(below[c]) and head not in below[c])
        for c, head in heads.items()
    )


def _are_words(cells: list[str]) -> bool:
    """Numbers and links are no words, and nor are categories, which repeat."""
    return 2 * len({text for text in cells if not _NO_WORD.fullmatch(text)}) > len(cells)


def _likely(columns: list[Column]) -> list[Column]:
    """Those that may hold the words. Numbers do if nothing else does, and they do not count up."""
    longest = max(len(cells) for _, cells in columns)
    long = [column for column in columns if not _is_note(column[1], longest)]
    worded = [column for column in long if len(long) == 1 or _are_words([*column[1].values()])]
    named = [column for column in worded if _COLUMN_NAME.fullmatch(column[0])]
    if [fold(header) for header, _ in named] in (["name"], ["nombre"]):
        return named
    return worded or [c for c in long if [*c[1].values()][:3] != ["1", "2", "3"]]


def _is_note(cells: Lines, longest: int) -> bool:
    """A short column is a note, unless it is a run of three or more: that may be a second list."""
    return 4 * len(cells) <= longest and (len(cells) < 3 or max(cells) - min(cells) >= len(cells))
