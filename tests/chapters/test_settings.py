"""Each setting states its range, and a value outside it stops the chapter at once."""

from functools import cache

import nbformat
import pytest
from chapter_settings import CHAPTERS, NOTEBOOKS, stated_ranges

from bingo_odds import InputError, report


@cache
def cells_of(chapter):
    return nbformat.read(NOTEBOOKS / f"{chapter}.ipynb", as_version=4).cells


def start(chapter, **changed):
    """Run the cell of settings and the one after it."""
    cells = cells_of(chapter)
    (at,) = (i for i, cell in enumerate(cells) if "parameters" in cell.metadata.get("tags", ()))
    names = {"report": report}
    exec(cells[at].source, names)
    exec(cells[at + 1].source, names | changed)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_setting_is_held_to_the_range_that_it_states(chapter):
    start(chapter)
    ranges = stated_ranges(chapter)
    assert ranges
    for name, stated in ranges.items():
        assert len(stated) >= 2, f"{name} states no range"
        for value in stated:
            start(chapter, **{name: value})
        if isinstance(stated[0], str):
            outside, named = ["no such choice", 1], ", ".join(map(repr, stated))
        else:
            least, most = stated
            outside, named = [least - 1, most + 1, least + 0.5, "1"], f"{least:,} to {most:,}"
        for value in outside:
            with pytest.raises(InputError) as refusal:
                start(chapter, **{name: value})
            assert all(part in str(refusal.value) for part in (name, named, repr(value)))
