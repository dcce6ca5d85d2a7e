"""Read a file of words. Every kind of file becomes tables; plain lines are one column."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path
from statistics import median_low
from typing import Any

from bingo_odds._checks import InputError
from bingo_odds.cards._cells import fold
from bingo_odds.cards._names import INVISIBLE, tidy
from bingo_odds.cards._tables import opened
from bingo_odds.cards._word_lines import Lines, lists, only, unmarked
from bingo_odds.cards._word_tables import Table, filled, is_named, table_words
from bingo_odds.cards._workbook import Bold, Unshown, visible_rows

_FOREIGN = {
    "rich text": r"\A\s*\{\\rtf",
    "a PDF, a web page or XML": r"(?i)\A\s*(%PDF|<!doctype|<\?xml|<html|<[ou]l\b)|<li>.+</li>",
    "code, or not valid JSON": r"""(\A|\n|=|default) *[\[{]+\s*(//.*\s*)?["'{]..|',\n *'.*',\n""",
    "a YAML table": r"(?m)^ *- \w+: .*\n +\w+: ",
}
_MARKDOWN = re.compile(
    r"\]\(|(?<!\w)\*\*\w|\d\\\. |-:? ?\| ?:?-|\| ?:?-+:? ?\||(?m:^[-*] .*\n  +\w)"
)
_QUOTED = re.compile(r'(?<![^,;\t\n])"((?:[^"]|"")*+)"(?![^,;\t\n])')
_PADDING = re.compile(r"^[\s,;]+|(?<![\s,;])[\s,;]+$")
# A program puts no space after its commas, so ``Paris, France`` is a phrase, as ``1,000`` is.
_SEPARATORS = {
    "\t": "\t",
    ";": r";\S|\d;",
    "|": r"\S\|\S|^\| ",
    ",": r"(?<!\d),\S|,[^\s\d]|(, [^,]+){3}",
    "  ": "  ",
}
_ITEM_LINE = re.compile(r"(?m)^ *(?:(?P<bullet>[-*•])|\d{1,3}[.)])\s.*")
_WORD_OR_HEADER = ("square", "value", "tile", "clue", "label", "entry", "question", "option")
_SHEET_ERROR = re.compile(r"#(N/A|[A-Z]+[!?]|DIV/0!)")


def read_names(path: str, column: str | None = None) -> tuple[list[str], list[str]]:
    """The different words of a file, and each thing that was left out. `column` is --column."""
    choice, file = column and fold(column), Path(str(path).lower())
    left_out: list[str] = []
    words: dict[str, str] = {}
    with opened(path, max_megabytes=1) as source:
        if isinstance(source, bytes):
            found = table_words(_sheets(source, left_out), choice, left_out)
        else:
            text = source.translate(INVISIBLE | {0xA0: " "})
            found = _in_text(text, file.suffix in (".md", ".markdown"), choice, left_out)
        if found and not (choice or left_out):
            _check_first_word(fold(found[0]), file)
        for text in found:
            if isinstance(text, Unshown):
                raise InputError(
                    f"the cell that holds {text} is a date, a formatted number or a formula with "
                    "no stored value; open the sheet and save it as CSV UTF-8, which keeps its look"
                )
            if "\t" in text.strip() and choice != "lines":
                raise InputError(f"{text!r} has several columns; take it whole with --column lines")
            if _SHEET_ERROR.fullmatch(word := tidy(repr(text[:20]), text)):
                left_out.append(repr(word))
            elif (key := fold(word, accents=True)) in words:
                left_out.append(f"a repeat of {word!r}")
            else:
                words[key] = word
    return list(words.values()), left_out


def _check_first_word(word: str, file: Path) -> None:
    """A header may look just like its words, but be called as its file, or as columns often are."""
    if file.stem in (word, f"{word}s") or (word in _WORD_OR_HEADER and file.suffix != ".txt"):
        raise InputError(f"{word!r} may be a header; if so, give --column {word!r}, or else 1")


def _sheets(data: bytes, left_out: list[str]) -> list[Table]:
    sheets: dict[int, Table] = {}
    for sheet, row, cells in visible_rows(data, 20, left_out):
        sheets.setdefault(sheet, {})[row - len(left_out)] = cells  # a hidden row leaves no gap
    return [
        {n: rows[n] for n in unmarked({n: row[min(row)] for n, row in rows.items()}, left_out)}
        for rows in sheets.values()
    ]


def _in_text(text: str, is_markdown: bool, choice: str | None, left_out: list[str]) -> list[str]:
    if choice == "lines":
        return list(_lines(text).values())
    with suppress(json.JSONDecodeError, RecursionError):
        value = json.loads(re.sub(r"(?m)^ *(```|//).*", "", text), parse_int=str, parse_float=str)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return list(filled(value).values())
        if _is_nested(value):
            return table_words(_json_tables(value, "word", left_out), choice, left_out)
    for kind, sign in _FOREIGN.items():
        if re.search(sign, text):
            raise InputError(f"this is {kind}; save the words as plain text, one on each line")
    text = _ITEM_LINE.sub(_one_under_another, text)
    text = re.sub(r"(?<=[;,]) *\t", "", text)  # a tab that only aligns
    if is_markdown or _MARKDOWN.search(text):
        return _in_markdown(text, choice, left_out)
    lines = _lines(_QUOTED.sub(lambda cell: cell[0].replace("\n", " "), text))
    lines = unmarked(lines, left_out)
    return table_words([_table(lines, left_out)], choice, left_out)


def _one_under_another(items: re.Match[str]) -> str:
    """A list may be set in columns, with a wide gap before each further mark of the same kind."""
    mark = f"[{items['bullet']}]" if items["bullet"] else r"\d{1,3}[.)]"
    return re.sub(rf"(?<=[^\s.)*•-])(\t|   )\s*(?={mark}\s+\S)", "\n", items[0])


def _lines(text: str) -> Lines:
    return {n: x.rstrip() for n, x in enumerate(text.split("\n")) if _PADDING.sub("", x).strip('"')}


def _json_tables(value: Any, name: str, left_out: list[str]) -> list[Table]:
    """Each list is a table, with a row for each item. Keys are headers."""
    if isinstance(value, dict):
        inner = [key for key in value if _is_nested(value[key])]
        if len(inner) == 1 or any(isinstance(value[key], list) for key in inner):
            left_out += [repr(key) for key in value if key not in inner]
            return [table for key in inner for table in _json_tables(value[key], key, left_out)]
        value = [{"key": key} | (x if key in inner else {"value": x}) for key, x in value.items()]
    if all(isinstance(row, list) and not any(map(_is_nested, row)) for row in value):
        return [_json_rows(value)]
    objects = [item if isinstance(item, dict) else {name: item} for item in _flat(value)]
    keys = dict.fromkeys(key for item in objects for key in item)
    nested = [key for key in keys if any(_is_nested(item.get(key)) for item in objects)]
    plain = [key for key in keys if key not in nested]
    tables = [_json_rows([map(Bold, plain), *(map(item.get, plain) for item in objects)])]
    for key in nested:
        tables += _json_tables(_flat([item.get(key) for item in objects]), key, left_out)
    return tables


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict)


def _flat(value: Any) -> list:
    return [item for part in value for item in _flat(part)] if isinstance(value, list) else [value]


def _json_rows(rows: list) -> Table:
    texts = ([x if isinstance(x, str | None) else json.dumps(x) for x in row] for row in rows)
    return dict(enumerate(map(filled, texts)))


def _in_markdown(text: str, choice: str | None, left_out: list[str]) -> list[str]:
    from markdown_it import MarkdownIt  # slow, and few files need it
    from markdown_it.tree import SyntaxTreeNode

    def shown(source: str) -> str:
        source = re.sub(r"(?<=\d)\*(?=\d)", r"\*", re.sub(r"<br ?/?>|\\$", " ", source))
        parts = parser.parseInline(source)[0].children or []
        return "".join(part.content for part in parts if part.type != "image")

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    text = re.sub(r"(?s)<!--.*?-->|\A---\n\w+: .*?\n---\n", "", text)
    lines, tables = _lines(text), list[Table]()
    for node in SyntaxTreeNode(parser.parse(text)).walk():
        if node.type == "table":
            tables.append({})
        elif node.type == "tr" and node.map:
            kind = Bold if node.children[0].tag == "th" else str
            tables[-1][node.map[0]] = filled(kind(shown(x[0].content)) for x in node.children)
        elif node.type == "list_item" and node.children and (span := node.children[0].map):
            mark = f"{'  ' * (node.level - 1)}{node.info + '.' if node.info else '•'} "
            rest = [lines.pop(n) for n in range(*span)[1:] if lines.get(n, "")[:1].isspace()]
            first = lines.get(span[0], "").partition(node.markup)[2]
            lines[span[0]] = mark + first + "".join(rest)
    if 2 * sum(map(len, tables)) > len(lines):
        only(lines, {n + below for rows in tables for n in rows for below in (0, 1)}, left_out)
        return table_words(tables, choice, left_out)
    lines = {n: x for n, line in unmarked(lines, left_out).items() if (x := shown(line).rstrip())}
    return table_words([_table(lines, left_out)], choice, left_out)


def _table(lines: Lines, left_out: list[str]) -> Table:
    """A list, or lines that no separator parts, are one column."""
    if lists(lines, "all", []):
        return {n: {0: line.rstrip(",;")} for n, line in lines.items()}
    crowded = [n for n, line in lines.items() if len(re.findall(r"[\t;,|] *[^\s;,|]", line)) > 2]
    if len(crowded) == 1 and len(lines) <= 3:  # one line holds the deck
        line = re.sub(r"^[^,;\t]*: ", "", only(lines, crowded, left_out)[crowded[0]].rstrip("."))
        return {0: _cells(line, max("\t;,|", key=line.count), len(line))}
    texts = [_QUOTED.sub("x", _PADDING.sub("", line)) for line in lines.values()] or [""]
    for mark, sign in _SEPARATORS.items():
        if re.search(sign, texts[0]) or (mark in texts[0] and is_named(_cells(texts[0], mark, 0))):
            sign = re.escape(mark)  # under a header, any comma parts cells
        parted = sum(bool(re.search(sign, text)) for text in texts)
        if parted and 2 * (parted + sum(x.endswith(mark) for x in lines.values())) > len(texts):
            usual = median_low(line.count(mark) for line in lines.values())
            return {n: _cells(line, mark, usual) for n, line in lines.items()}
    return {n: {0: _unquoted(_PADDING.sub("", line))} for n, line in lines.items()}


def _unquoted(line: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(line)) else line


def _cells(line: str, mark: str, usual: int) -> dict[int, str]:
    """In a line with more commas than is usual, one before a space is part of a phrase."""
    if line.count(mark) > usual and re.search(r",\S", line):
        line = line.replace(", ", "\0")
    if mark == "  ":
        line, mark = re.sub("  +", "\t", line), "\t"
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])
        return filled(cell.replace("\0", ", ").strip() for cell in cells)
    return {0: line}  # it holds a huge cell, and will be refused
