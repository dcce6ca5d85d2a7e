"""The numbers of results, figures, tables and exercises."""

from typing import Any, cast

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

KINDS = {"res": "result", "fig": "figure", "tab": "table", "ex": "exercise"}


def numbered(env: BuildEnvironment, label: str) -> str:
    """Such as "Result 6.2" for ``res-ties``, once every page is read. Other labels give ""."""
    kind = KINDS.get(label.partition("-")[0])
    page, _ = env.domaindata["std"]["anonlabels"].get(label, ("", ""))
    number = env.toc_fignumbers.get(page, {}).get(kind or "", {}).get(label)
    return f"{kind.title()} {'.'.join(map(str, number))}" if kind and number else ""


class LinkNumbers(SphinxPostTransform):
    """Resolve {numref} before Sphinx does: it would load the target's whole page for each link."""

    default_priority = 5

    def run(self, **_: Any) -> None:
        labels = cast(StandardDomain, self.env.get_domain("std"))
        for link in list(self.document.findall(addnodes.pending_xref)):
            label = link["reftarget"]
            if link["reftype"] == "numref" and (words := numbered(self.env, label)):
                page, anchor = labels.anonlabels[label]
                place = self.env.docname, self.app.builder, page, anchor
                link.replace_self(labels.build_reference_node(*place, words, "numref"))


def setup(app: Sphinx) -> None:
    app.add_post_transform(LinkNumbers)
