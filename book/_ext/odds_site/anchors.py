"""Links to results, figures, tables and references, written in plain Markdown."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from odds_site.numbering import numbered

_AFTER_NUMBERING = 900
_OLD_ANCHOR = re.compile(r'<a id="([^"]+)">')


def _add_labels(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Let ``page.ipynb#label`` reach a label: MyST looks among a page's headings only."""
    for label, (page, anchor) in env.domaindata["std"]["anonlabels"].items():
        if page in env.all_docs:
            default_text = numbered(env, label) or label
            env.metadata[page].setdefault("myst_slugs", {})[label] = (0, anchor, default_text)
    return []


def _number_links(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """On paper a link cannot be followed, so it is given the number of what it points to."""
    for link in list(doctree.findall(nodes.reference)):
        label = link.get("refid") or link.get("refuri", "").partition("#")[2]
        number = numbered(app.env, label)
        if number and number not in link.astext():
            note = nodes.inline("", f" ({number})", classes=["print-only"])
            link.parent.insert(link.parent.index(link) + 1, note)


def _mark_old_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """A heading's former address, ``<a id="…"></a>`` on a line of its own, takes no room."""
    for paragraph in doctree.findall(nodes.paragraph):
        if paragraph.children and all(isinstance(x, nodes.raw) for x in paragraph.children):
            paragraph["classes"].append("bare-anchor")


def _drop_doubled_anchors(app: Sphinx, doctree: nodes.document) -> None:
    """A notebook needs an anchor to link to its own heading. Here the heading has that id."""
    for opening in list(doctree.findall(nodes.raw)):
        anchor = _OLD_ANCHOR.fullmatch(opening.astext())
        if anchor and anchor[1] in doctree.ids:
            at = opening.parent.index(opening)
            del opening.parent[at : at + 2]  # with its closing tag


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _mark_old_anchors)
    app.connect("doctree-read", _drop_doubled_anchors)
    app.connect("env-get-updated", _add_labels, priority=_AFTER_NUMBERING)
    app.connect("doctree-resolved", _number_links)
