"""Exercises: plain headings in a notebook, numbered blocks with folded solutions on the site.

An exercise is a Markdown cell that opens with ``### Exercise <a id="ex-name"></a>``. Its solution
runs from a cell that holds only ``#### Solution`` to the next heading or the notebook's end.
"""

import re

from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node  # type: ignore[import-untyped]

_EXERCISE = re.compile(r'### Exercise <a id="(ex-[\w-]+)"></a>\n(.*)', re.DOTALL)
_SOLUTION = "#### Solution"


def as_directives(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The same cells, with their exercises and solutions in the markup of sphinx-exercise."""
    end = ":::{solution-end}\n:::"
    marked, label, in_solution = [], None, False
    for cell in cells:
        text = cell.source.strip() if cell.cell_type == "markdown" else ""
        if in_solution and text.startswith("#"):
            marked.append(new_markdown_cell(end))
            in_solution = False
        if exercise := _EXERCISE.fullmatch(text):
            label, question = exercise.groups()
            cell = new_markdown_cell(f":::{{exercise}}\n:label: {label}\n{question}\n:::")
        elif text == _SOLUTION:
            cell = new_markdown_cell(f":::{{solution-start}} {label}\n:class: dropdown\n:::")
            in_solution = True
        marked.append(cell)
    return [*marked, new_markdown_cell(end)] if in_solution else marked


def _unlink_bars(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """The whole bar folds its solution, and the script that does so fails on a link inside it."""
    for solution in doctree.findall(solution_node):
        bar = solution.next_node(nodes.title)
        bar[:] = [nodes.Text(bar.astext())]


def _number_bodies(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """sphinx-exercise gives all bodies of a kind one id. The first of a page keeps it."""
    for name in ("exercise-content", "solution-content"):
        bodies = [body for body in doctree.findall(nodes.section) if body["ids"] == [name]]
        for number, body in enumerate(bodies[1:], start=2):
            body["ids"] = [f"{name}-{number}"]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _number_bodies)
    app.connect("doctree-resolved", _unlink_bars)
