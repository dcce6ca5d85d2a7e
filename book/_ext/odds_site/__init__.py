"""The Sphinx extension that turns the chapters' exports into a citable site."""

from typing import Any

from sphinx.application import Sphinx

from odds_site import (
    anchors,
    chapters,
    citing,
    downloads,
    exercises,
    exhibits,
    explorers,
    front,
    metadata,
    notebooks,
    numbering,
    references,
    search,
    theme,
)

_PARTS = (
    chapters,
    anchors,
    downloads,
    exercises,
    exhibits,
    explorers,
    front,
    references,
    citing,
    notebooks,
    numbering,
    metadata,
    search,
    theme,
)


def setup(app: Sphinx) -> dict[str, Any]:
    for part in _PARTS:
        part.setup(app)
    # Pages quote the chapters, so they must be read in order.
    return {"parallel_read_safe": False}
