"""How to cite each page, result, figure and table, and how to rerun each chapter."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from bingo_odds import __version__
from odds_site import bibtex, downloads, records
from odds_site.chapters import is_chapter
from odds_site.markup import raw, url
from odds_site.numbering import numbered

LICENCE = "CC BY 4.0"
PDF_LINK_PLACE = "<!-- link to the PDF -->"  # filled by odds_site.pdf, once there is a file


class exhibit_citation(nodes.General, nodes.Element):
    """Stands for a citation until results, figures and tables have their numbers."""


def _citation(app: Sphinx, here: str, page: str, label: str = "") -> str:
    """A citation in words and in BibTeX, with the address that the build or the browser knows."""
    author, year, book = app.config.author, app.config.copyright, app.config.html_title
    title = "" if page == app.config.root_doc else app.env.titles[page].astext()
    if label:
        title = f"{numbered(app.env, label)}: {records.load(label)['title']}".replace("'", "’")
    part = f"“{title}”. In " if title else ""
    words = f"{author} ({year}). {part}{book}, version {__version__}. {LICENCE}."
    key = f"bingo-odds-{label or page.rpartition('/')[2]}" if title else "bingo-odds"
    fields = {
        "author": f"{{{author}}}",
        "title": f"{{{bibtex.tex(title or book)}}}",
        **({"howpublished": bibtex.tex(f"In {book}")} if title else {}),
        "year": year,
        "note": f"Version {__version__}, {LICENCE}",
    }
    path = f"{page}.html#{label}" if label else f"{page}.html"

    def texts(address: str, in_tex: str) -> tuple[str, str]:
        located = fields | {"note": rf"{fields['note']}. \newline {in_tex}", "url": address}
        return f"{words} {address}", bibtex.entry("misc", key, located)

    if base := app.config.html_baseurl:
        blocks = [
            f"<pre>{escape(text)}</pre>" for text in texts(base + path, bibtex.tex(base + path))
        ]
    else:  # site.js puts the browser's address into the form
        plain = (words, bibtex.entry("misc", key, fields))
        blocks = [
            f'<pre data-href="{url(here, path)}" data-form="{escape(form)}">{escape(text)}</pre>'
            for text, form in zip(plain, texts("<URL>", "<TEX>"), strict=True)
        ]
    return "".join(f'<div class="highlight citation">{block}</div>' for block in blocks)


def _folded(summary: str, html: str) -> str:
    return f'<details class="cite"><summary>{summary}</summary>{html}</details>'


def _add_blocks(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(exhibit_citation)):
        citation = _citation(app, page, node["page"], node["label"])
        is_result = node["label"].startswith("res-")  # its whole entry is folded already
        node.replace_self(raw(citation if is_result else _folded("Citation and BibTeX", citation)))

    opening, closing = "", _folded("Cite this page", _citation(app, page, page))
    if is_chapter(page):
        notebook = f'<a href="{url(page, f"_sources/{page}.ipynb")}" download>'
        opening = f'{notebook}Download the notebook</a> <a href="#run-and-cite">Run or cite it</a>'
        closing = (
            f'<div class="screen-only"><p>To run this chapter, save {notebook}its notebook</a> and '
            f"{downloads.link(page, downloads.WHEEL, 'the package')} in one folder. "
            "There, with Python 3.11 or later:</p>"
            f'<div class="highlight citation"><pre>{downloads.INSTALL} jupyterlab\n'
            f"python -m jupyterlab {page.rpartition('/')[2]}.ipynb</pre></div></div>{closing}"
        )
    elif page == app.config.root_doc:
        opening = '<a href="#run-and-cite">Cite this report</a>'
    if opening:
        links = raw(f'<p class="small-links">{opening} {PDF_LINK_PLACE}</p>')
        next(doctree.findall(nodes.section)).insert(1, links)
    doctree += raw(f'<div class="colophon" id="run-and-cite">{closing}</div>')


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_blocks)
