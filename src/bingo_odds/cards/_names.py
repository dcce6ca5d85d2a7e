"""The words that stand for the balls."""

import unicodedata
from collections.abc import Iterable

from bingo_odds._checks import InputError
from bingo_odds._words import plural
from bingo_odds.cards._cells import fold

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_LONGEST = 100
_REPEATS_SHOWN = 20


def tidy_names(names: Iterable[tuple[str, object]]) -> list[str]:
    """Names that a caller can tell apart, from each one's place and text."""
    firsts: dict[str, tuple[str, str]] = {}
    repeats = []
    for place, text in names:
        name = tidy(place, text)
        first, _ = firsts.setdefault(fold(name, accents=True), (place, name))
        if first != place:
            repeats.append(f"{place}, {name!r}, repeats {first}")
    if repeats:
        shown = "; ".join(repeats[:_REPEATS_SHOWN])
        raise InputError(
            f"{shown}. Each word must differ ({plural(len(repeats), 'repeat')} in all)"
        )
    return [name for _, name in firsts.values()]


def tidy(place: str, text: object) -> str:
    """A word or phrase as it is printed."""
    if not isinstance(text, str):
        raise InputError(f"{place} must be text, not {text!r}")
    name = " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())
    if not 1 <= len(name) <= _LONGEST:
        raise InputError(
            f"{place} has {len(name):,} characters; give one word or phrase, of up to {_LONGEST}"
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError(f"{place}, {name!r}, holds a control character; remove it")
    return name
