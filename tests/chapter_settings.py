"""The chapters as committed: their settings with the stated ranges, and their outputs."""

import re
from pathlib import Path

import nbformat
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


def shown(chapter, marker):
    """The one output of a chapter that holds this text."""
    cells = nbformat.read(NOTEBOOKS / f"{chapter}.ipynb", as_version=4).cells
    outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    (text,) = (x["text/markdown"] for x in outputs if marker in x.get("text/markdown", ""))
    return text
