"""The list of references, from ``references.bib``. Each entry's key is its anchor."""

import re
from pathlib import Path

from docutils import nodes
from pybtex.database import Entry, parse_file
from sphinx.application import Sphinx

from odds_site import bibtex, downloads
from odds_site.markup import MarkdownDirective, raw

_AFTER_THE_FOLDER_IS_MADE = 600


def read(root: Path) -> list[Entry]:
    return list(parse_file(root / "book/references.bib").entries.values())


class References(MarkdownDirective):
    """The entries whose ``keywords`` field is the argument."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        chosen = [e for e in read(self.env.srcdir) if e.fields["keywords"] == self.arguments[0]]
        if not chosen:
            raise self.error(f"no reference has the keyword {self.arguments[0]!r}")
        return self.blocks("\n\n".join(f"({e.key})=\n{_described(e)}" for e in chosen))


class Bibtex(MarkdownDirective):
    """A link to the BibTeX file."""

    def run(self) -> list[nodes.Node]:
        link = downloads.link(self.env.docname, "references.bib", "Download all as BibTeX")
        return [raw(f'<p class="small-links">{link}</p>')]


def _described(entry: Entry) -> str:
    fields = entry.fields
    names = [" ".join(p.first_names + p.last_names) for p in entry.persons["author"]]
    authors = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    title = fields["title"]
    if "origtitle" in fields:  # in a script that pdfLaTeX cannot set
        title = f"{fields['origtitle']} ({title})"
    title = f"[{title}]({fields['url']})" if "url" in fields else f"*{title}*"
    year = f" ({fields['year']})" if "year" in fields else ""
    parts = [f"**{authors}**{year}", title, fields.get("howpublished"), fields.get("annote")]
    text = " ".join(f"{part}." for part in parts if part)
    # Braces only protect capitals, and a title that ends in a stop needs no second one.
    return re.sub(r"(\.\]\(\S+\))\.", r"\1", re.sub("[{}]", "", text))


def _offered(entry: Entry) -> str:
    """An entry for a reader's own bibliography, with its address where every style prints it."""
    fields = {"author": " and ".join(map(str, entry.persons["author"])), **entry.fields}
    if "url" in fields:
        fields["note"] = rf"\newline {bibtex.tex(fields['url'])}"
    return bibtex.entry(entry.type, entry.key, fields)


def _write(app: Sphinx, error: Exception | None) -> None:
    if not error:
        text = "\n\n".join(map(_offered, read(app.srcdir)))
        Path(app.outdir, "downloads/references.bib").write_text(f"{text}\n", "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write, priority=_AFTER_THE_FOLDER_IS_MADE)
    app.add_directive("references", References)
    app.add_directive("bibtex", Bibtex)
