"""The chapters' settings, with the ranges that their comments state."""

import re
from pathlib import Path

import papermill

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
CHAPTERS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def stated_ranges(chapter):
    """By name, a setting's two ends, or all of its choices."""
    ranges = {}
    for name, setting in papermill.inspect_notebook(NOTEBOOKS / f"{chapter}.ipynb").items():
        stated = setting["help"].partition(":")[0]
        ends = re.fullmatch(r"([\d,]+) to ([\d,]+)", stated)
        numbers = [int(end.replace(",", "")) for end in ends.groups()] if ends else []
        ranges[name] = numbers or re.findall(r'"([^"]+)"', stated)
    return ranges
