"""Every chapter runs to its end, with all its checks, at the ends of its settings' ranges."""

import re

import pytest
from chapter_settings import CHAPTERS, stated_ranges
from rerun import rerun

# Signs that a sentence was not written for this result.
MISWORDED = r"\b(?:nan|inf|None)\b(?! of)|\b1\.0+ times|(?<![\d,.])\b1 (?:card|call|player)s\b"


def corners(chapter):
    """All settings low, all high, and those that shape the game high and low in turn."""
    ranges = stated_ranges(chapter)
    lowest = {name: stated[0] for name, stated in ranges.items()}
    yield lowest
    yield {name: stated[-1] for name, stated in ranges.items()}
    of_the_game = [name for name in ranges if not re.search("SEED|TRIALS", name)]
    if len(of_the_game) > 1:
        yield lowest | {name: ranges[name][-1] for name in of_the_game[::2]}


@pytest.mark.parametrize(
    ("chapter", "settings"),
    [(chapter, settings) for chapter in CHAPTERS for settings in corners(chapter)],
    ids=lambda x: x if isinstance(x, str) else ",".join(map(str, x.values())),
)
def test_a_chapter_runs_with_other_settings(chapter, settings):
    text = rerun(chapter, settings)
    assert "✓" in text or "$ bingo-odds" in text
    assert re.findall(f".{{0,60}}(?:{MISWORDED}).{{0,60}}", text) == []
