"""``<details>`` blocks written in Markdown, and the ends of proofs."""

import re
from html import unescape

from docutils import nodes
from sphinx.application import Sphinx

_SUMMARY = re.compile(r"<details.*?<summary[^>]*>(.*?)</summary>", re.DOTALL)
_END_OF_PROOF = "∎"


class fold(nodes.container):
    """The body of a ``<details>`` block, with its ``summary`` and an anchor for search."""


def _gather(app: Sphinx, doctree: nodes.document) -> None:
    """Markdown gives the opening tags, the blocks and the closing tag as siblings."""
    for opening in list(doctree.findall(nodes.raw)):
        summary = _SUMMARY.search(opening.astext())
        if not summary or "</details>" in opening.astext():
            continue
        words = unescape(re.sub("<.*?>", "", summary[1])).strip()
        body = fold(summary=words, classes=["fold"])
        body["ids"].append(f"fold-{app.env.new_serialno('fold') + 1}")
        siblings, start = opening.parent, opening.parent.index(opening) + 1
        while start < len(siblings) and not _closes(siblings[start]):
            body += siblings.pop(start)
        siblings.insert(start, body)


def _closes(node: nodes.Node) -> bool:
    return isinstance(node, nodes.raw) and "</details>" in node.astext()


def _mark_ends_of_proofs(app: Sphinx, doctree: nodes.document) -> None:
    for paragraph in doctree.findall(nodes.paragraph):
        last = paragraph[-1] if paragraph.children else None
        if isinstance(last, nodes.Text) and last.endswith(_END_OF_PROOF):
            mark = nodes.inline("", _END_OF_PROOF, classes=["end-of-proof"])
            paragraph.replace(last, [nodes.Text(last.removesuffix(_END_OF_PROOF)), mark])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _gather)
    app.connect("doctree-read", _mark_ends_of_proofs)
