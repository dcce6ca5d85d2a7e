"""Rerun a chapter with other settings, and print its text: rerun.py whole-game CARDS=7"""

import sys
import tempfile
from pathlib import Path

import papermill

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def rerun(chapter, settings):
    """The chapter's prose and outputs as a reader meets them, without its code and pictures."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = papermill.execute_notebook(
            NOTEBOOKS / f"{chapter}.ipynb",
            Path(folder, "rerun.ipynb"),
            settings,
            progress_bar=False,
            request_save_on_cell_execute=False,
            cwd=folder,
        )
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            parts.append(cell.source)
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr", output.text
            data = output.get("data", {})
            parts.append(output.get("text") or data.get("text/markdown") or data.get("text/plain"))
    return "\n\n".join(filter(None, parts))


if __name__ == "__main__":
    typed = (setting.split("=") for setting in sys.argv[2:])
    print(rerun(sys.argv[1], {name: int(x) if x.isdigit() else x for name, x in typed}))
