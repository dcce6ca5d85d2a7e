"""Find the words in one column of lines: a list's items, or else the lines less their headings."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from statistics import median_low

from bingo_odds._checks import InputError

Lines = dict[int, str]  # by their numbers, so that an empty line is a gap

_RULE = re.compile(r"\s*([-=_*~—─] ?){3,}")
_HEADING = re.compile(  # or a comment, a quotation, a fence, or a link in a table of contents
    r"\s*+(#+ (?!\d+$).*|.+:\**|([-=*]{2})\W*\w.*\2|// .+|> \D.+|```.*|sep=.?|.*\]\(#.*\))"
)
_ITEM = re.compile(
    r"""(?P<indent>\s*+)(?:
        (?P<doubt>[-*](?=[^\W\d][^*]+$) | [-+#>]\s(?=\d{1,3}$))  # -ing, - 5
      | (?:\#+\ )?(?P<ordinal>\d{1,3}[.)]\s)
      | [-+*–—>]\s | [#_]+\s | [\[(][\ xX]?[\])]\s | o\t
      | [•◦▪‣·・●○■□☐☑☒✓✔✅★→➢➤\uf000-\uf0ff][\ufe0f,;]?
      | (?P<sign>[^\w\s]{1,3})\s(?=.*[^\W\d])  # if most lines have it, unlike a picture
      | [(\[\#]?(?P<count>(?:\d\.)?\d{1,3}|[a-zA-Z]{1,2}|[ivxIVX]+)  # if it counts, unlike J. Doe
        (?: [.)\]]{1,2}\s
          | (?<=\d)\s?[-–—.:)=º、]-?\s?(?=[^\W\d]{2})
          | (?<=\d)(?P<bare>\ )(?=[^\W\d]\D+$) )
    )\s*(?:\[[\ xX]\](?!\()\s*)?+(?P<text>\S.*)""",
    re.VERBOSE,
)
_CAPITALS = "A-ZÀ-Þ\u0386-\u03ab\u0400-\u042f"  # Latin, Greek and Cyrillic, which the PDF prints
# What may set a heading apart from its words, and what it must look like itself.
_LOOKS = {
    "a capital": rf"[{_CAPITALS}].*",
    "all capitals": rf"[{_CAPITALS} ]{{4,}}",
    "a space": r".+ .+",
    "a plural": r"[A-Z]\w+[^siu]s",
    "brackets": r"\[.*\]",
    "a link or a setting": r".*(://|\w=\w).*",
}
_TITLED = re.compile(rf"([{_CAPITALS}\[#%]|https?:|[a-z]+=)[^,]*")
_FEWEST_TO_JUDGE = 5


def only(lines: Lines, kept: Iterable[int], left_out: list[str]) -> Lines:
    kept = set(kept)
    left_out += [repr(text.strip()) for n, text in lines.items() if n not in kept]
    return {n: text for n, text in lines.items() if n in kept}


def unmarked(lines: Lines, left_out: list[str]) -> Lines:
    """Without rules and marked headings. Most lines are no headings, and Morse has no rules."""
    is_worded = 2 * sum(any(map(str.isalnum, text)) for text in lines.values()) >= len(lines)
    rules = {n for n, text in lines.items() if is_worded and _RULE.fullmatch(text)}
    underlined = {n - 1 for n in rules if n - 2 not in lines or n - 2 in rules}
    headings = {n for n, text in lines.items() if _HEADING.fullmatch(text)}
    headings |= {n for n, text in lines.items() if text == "#" and {n - 1, n + 1} & headings}
    if len(headings) == 1 and min(headings) - 1 in lines and lines[min(headings)][-1] in ":*":
        headings.clear()  # nothing sets it apart, and no other line is a heading
    others = [text for n, text in lines.items() if n not in headings]
    is_glossary = len(headings) > max(len(others) - 2, 2) and not any(map(_ITEM.fullmatch, others))
    if is_glossary or len(headings) > len(others) + 1:
        headings.clear()
    return only(lines, lines.keys() - rules - underlined - headings, left_out)


def unlinked(lines: Lines, left_out: list[str]) -> Lines:
    """Without the few lines that are only a web address, such as that of the source."""
    kept = [n for n, text in lines.items() if not re.fullmatch(r"\s*https?://\S+", text)]
    return only(lines, kept, left_out) if 2 * len(kept) > len(lines) else lines


def lists(lines: Lines, choice: str | None, left_out: list[str]) -> list[Lines]:
    """The items' texts, if most lines are items. Inner ones, and numbered ones, are lists apart."""
    items = _items(lines)
    if 2 * sum(map(_is_sure, items.values())) <= len(lines) and not (items and choice == "list"):
        worded = {x["text"]: x.string for x in items.values() if not x["text"].isdigit()}
        if not choice and len(worded) > max(len(lines) / 4, 2):
            text, line = next(iter(worded.items()))
            raise _in_doubt(f"{line.strip()!r} may be the item {text!r} of a list")
        return []
    margin = min(len(item["indent"].expandtabs()) for item in items.values())
    kinds: dict[tuple[bool, bool], Lines] = {}
    for n in only(lines, items, left_out):
        indent, ordinal, count, text = items[n].group("indent", "ordinal", "count", "text")
        kind = len(indent.expandtabs()) > margin + 1, not (ordinal or count)
        kinds.setdefault(kind, {})[n] = re.sub(r"""^(["'])((?:(?!\1).)+)\1$""", r"\2", text)
    return list(kinds.values())


def _items(lines: Lines) -> dict[int, re.Match[str]]:
    """The lines that open with a mark, less those whose mark the other lines do not bear out."""
    items = {n: item for n, text in lines.items() if (item := _ITEM.fullmatch(text))}
    counts = [item["count"].lower() for item in items.values() if item["count"]]
    places = [int(x.replace(".", "")) if x[0].isdigit() else ord(x[-1]) for x in counts]
    counts_up = 2 * sum(b == a + 1 for a, b in pairwise(places)) > len(counts) or "iii" in counts
    signs = [item["sign"] for item in items.values() if item["sign"]]
    is_shared = len(set(signs)) == 1 and 2 * len(signs) > len(lines)
    return {
        n: item
        for n, item in items.items()
        if (counts_up or not item["count"]) and (is_shared or not item["sign"])
    }


def _is_sure(item: re.Match[str]) -> bool:
    """An ornament is a bullet, but a sign such as √, $ or « may belong to the text."""
    if sign := item["sign"]:
        return not sign.isascii() and unicodedata.category(sign[0]) in ("So", "Po", "Pd")
    return not item["doubt"] and not item["bare"]


def plain_headings(lines: Lines, choice: str | None) -> list[int]:
    """Lines that stand apart or stand out. Only a title, or a line over each group, is sure."""
    if choice not in (None, "list") or len(numbers := list(lines)) < _FEWEST_TO_JUDGE:
        return []
    step = median_low(b - a for a, b in pairwise(numbers))
    starts = [numbers[0], *(b for a, b in pairwise(numbers) if b - a > step)]  # of the groups
    first, *rest = (text.strip() for text in lines.values())
    above = [n for n in numbers[:3] if len(starts) == 2 and n < starts[1] <= numbers[3]]
    odd = standing_out(lines, starts)
    if len(above) == 1 and not re.fullmatch(r"[a-z]+|[\W\d]+", first):
        return above
    if len(starts) > 1 and odd == starts:
        return above or odd
    lone = [n for n in starts if n + step not in lines and lines[n][0].isupper()]
    is_out_of_order = first > rest[0] and rest == sorted(rest, key=str.lower)
    is_unlike = first.isalpha() and (is_out_of_order or not any(map(str.isalpha, "".join(rest))))
    if is_unlike or (first == str(len(rest)) and not any(map(str.isdigit, rest))):  # a count
        lone.append(numbers[0])
    if (found := sorted({*above, *odd, *lone})) and not choice:
        raise _in_doubt(f"{', '.join(repr(lines[n]) for n in found[:6])} may be a heading or note")
    return found


def standing_out(lines: Lines, heads: list[int]) -> list[int]:
    """The lines with a look that most of these have, and hardly any other."""
    for look in _LOOKS.values():
        alike = {n for n, text in lines.items() if re.fullmatch(look, text)}
        found = {n for n in alike if _TITLED.fullmatch(lines[n]) and (heads[1:] or lines[n][1:])}
        if 2 * len(found & {*heads}) > len(heads) and 20 * len(alike - {*heads}) < len(lines):
            return sorted(found)
    return []


def _in_doubt(reading: str) -> InputError:
    return InputError(f"{reading}; if so, give --column list; for every line whole, --column lines")
