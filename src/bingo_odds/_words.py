"""Phrases that messages and answers share."""

from collections.abc import Iterable
from difflib import get_close_matches


def plural(count: int | float, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{int(count):,} {noun}s"


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    choices = list(choices)
    near = get_close_matches(word.lower(), choices, n=1)
    return f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(choices)}"
