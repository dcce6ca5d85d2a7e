"""Build a book of two small chapters: whole, with an address and a PDF, and with each fault."""

import re
import shutil
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from built_site import ROOT, print_pdf
from click.testing import CliRunner
from jupyter_book.cli.main import main as jupyter_book
from latex import shows, typeset
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from odds_site import pdf as printing
from odds_site import records
from odds_site.pdf import PDF
from playwright.sync_api import expect
from pybtex.database import parse_file
from pypdf import PdfReader
from sphinx.errors import ExtensionError

ADDRESS = "https://example.org/~some_one/odds/"
CONTENTS = """
format: jb-book
root: index
parts:
  - {caption: Chapters, numbered: 1, chapters: [CHAPTERS]}
  - {caption: Reference, chapters: [{file: book/gallery}, {file: book/references}]}
"""
RESULT = 'report.result("{}", "Ties & 5%", r"It is $\\frac12$.", status="observed")'
TABLE = 'report.table("t", {"x": [1]}, caption="One.")'
SET = """
import os
from bingo_odds import design, load_game
cards = [[[4 * row + column + 1 for column in range(4)] for row in range(4)]]
design.write(f"{os.environ[report.EXPORTS]}/set-one.csv", load_game("loteria"), cards)
"""
NOTES = """report.say('''
Take [the set](set-one.csv) to [the gallery](../book/gallery.md).

<details><summary>Notes on rounding</summary>

A folded remark.

</details>
''')"""


def build(folder, front="", chapters=None, address=""):
    """Each chapter is given by its code. Gives whether the build passed, and what it said."""
    for name in ("book", "src"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("_config.yml", "pyproject.toml", "CITATION.cff", "LICENSE", "README.md"):
        shutil.copy(ROOT / file, folder)
    (folder / "notebooks").mkdir()
    for name, code in (chapters or {}).items():
        cells = [
            new_markdown_cell(f"# Chapter {name}\n\nAs [Lessard](../book/references.md#lessard)."),
            new_code_cell(f"from bingo_odds import report\n{code}"),
            new_code_cell("discussed = 6 * 7", metadata={"tags": ["in-print"]}),
            new_code_cell("print('Answer', discussed)"),
        ]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, folder / "notebooks" / f"{name}.ipynb")
    listed = ", ".join(f"{{file: notebooks/{name}}}" for name in chapters or {})
    lines = [line for line in CONTENTS.splitlines() if listed or "CHAPTERS" not in line]
    (folder / "_toc.yml").write_text("\n".join(lines).replace("CHAPTERS", listed))
    (folder / "index.md").write_text(f"# The Title\n\n{front}\n")
    arguments = ["build", "-W", "--keep-going", "-q", str(folder)]
    run = CliRunner().invoke(jupyter_book, arguments, env={"BINGO_ODDS_SITE_URL": address})
    return run.exit_code == 0, f"{run.output} {run.exception}"


@pytest.mark.parametrize(
    ("book", "complaint"),
    [
        ({"front": "{value}`absent.ratio`"}, "no chapter exports 'data-front-absent'"),
        ({"address": "example.org"}, "BINGO_ODDS_SITE_URL must be like"),
        ({"chapters": {"a": "assert 1 == 2, 'unequal'"}}, "a.ipynb failed"),
        ({"front": "[Cards](set-absent.pdf)"}, "set-absent.pdf, which no chapter writes"),
    ],
)
def test_a_fault_fails_the_build(tmp_path, book, complaint):
    passed, said = build(tmp_path, **book)
    assert not passed
    assert complaint in said


def test_a_broken_link_and_a_missing_title_fail_the_build(tmp_path):
    passed, said = build(tmp_path, "[Nobody](book/references.md#absent)", {"a": TABLE})
    assert not passed
    assert "local id not found" in said
    assert "tab-t needs a title" in said


def test_two_chapters_may_not_export_one_name(tmp_path):
    records.keep_in(tmp_path)
    for page in "ab":
        (records.folder_of(page) / "res-x.json").write_text("{}")
    with pytest.raises(ExtensionError, match="a and b both export 'res-x'"):
        records.load("res-x")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A book that knows its address."""
    folder = tmp_path_factory.mktemp("book")
    chapters = {"a": RESULT.format("a") + SET + NOTES, "b": RESULT.format("b")}
    front = "See [this](notebooks/b.ipynb#res-b)."
    passed, said = build(folder, front, chapters, ADDRESS.rstrip("/"))
    assert passed, said
    return folder / "_build/html"


@pytest.fixture
def read(site):
    return lambda page: BeautifulSoup((site / page).read_text("utf-8"), "html.parser")


def test_every_entry_compiles_and_shows_its_address(site, read, tmp_path):
    pages = ("index.html", "notebooks/a.html", "book/gallery.html")
    entries = [x.text for p in pages for x in read(p).select(".citation pre") if x.text[0] == "@"]
    entries.append((site / "downloads/references.bib").read_text("utf-8"))
    text = typeset("\n".join(entries), tmp_path / "offered")
    source = ROOT / "book/references.bib"
    addresses = [e.fields["url"] for e in parse_file(source).entries.values() if "url" in e.fields]
    addresses += [ADDRESS + path for path in (*pages, "notebooks/b.html#res-b")]
    assert [address for address in addresses if not shows(text, address)] == []
    assert "Result2.1:Ties&5%" in text
    assert "nozom" in typeset(source.read_text("utf-8"), tmp_path / "source")


def test_a_chapters_set_is_a_download(site, read):
    assert (
        read("notebooks/a.html").select_one("a[href='../downloads/set-one.csv']").text == "the set"
    )
    assert "13,14,15,16" in (site / "downloads/set-one.csv").read_text("utf-8")
    notebook = (site / "_sources/notebooks/a.ipynb").read_text("utf-8")
    assert f"[the set]({ADDRESS}downloads/set-one.csv)" in notebook


def test_search_leads_into_folded_notes(site, browser):
    with browser.new_page() as page:
        page.goto(f"{site.as_uri()}/search.html?q=folded+remarks")
        page.get_by_role("link", name="Notes on rounding").click()
        expect(page.locator(".fold p")).to_be_in_viewport()


def test_pages_know_the_address(site, read):
    chapter = read("notebooks/b.html")
    assert chapter.select_one("link[rel=canonical]")["href"] == f"{ADDRESS}notebooks/b.html"
    assert chapter.select_one("[property='og:url']")["content"] == f"{ADDRESS}notebooks/b.html"
    listed = read("book/gallery.html").select_one("#cite-res-b")
    for block in (chapter.select_one("#res-b"), listed):
        assert block.select_one(".result-title").text == "Result 2.1 Ties & 5%"
        assert block.select_one(".result-status").text == "Seen in the cases tried, not proved."
    citation = read("book/gallery.html").select_one("#cite-res-b").text
    assert r"title = {{Result 2.1: Ties \& 5\%}}" in citation
    assert f"url = {{{ADDRESS}notebooks/b.html#res-b}}" in citation
    notebook = (site / "_sources/notebooks/b.ipynb").read_text("utf-8")
    assert f"[Lessard]({ADDRESS}book/references.html#lessard)" in notebook
    assert f"({ADDRESS}downloads/bingo_odds-" in notebook


def test_the_book_is_printed(site, read, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("CHROMIUM", str(tmp_path / "absent"))
        patch.setattr(sys, "argv", ["pdf", str(site)])
        with pytest.raises(SystemExit, match="Install one, or give its path"):
            printing.main()
    assert not read("index.html").select("a[href$='.pdf'][download]")

    printed = print_pdf(site)
    assert (printed.returncode, printed.stderr) == (0, "")
    assert read("index.html").select(f"a[href='{PDF}']")
    assert read("index.html").select_one("[name=citation_pdf_url]")["content"] == ADDRESS + PDF
    assert read("notebooks/a.html").select(f"a[href='../{PDF}']")
    pdf = PdfReader(site / PDF)
    pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
    assert "The Title" in pages[0]
    number = int(re.search(r"Chapter b (\d+)", pages[1])[1])
    assert "Result 2.1" in pages[number - 1]
    assert "Chapter b" in pages[number - 1]
    assert re.search(rf"\b{number}\b", pages[number - 1])
    assert r"\(" not in pages[number - 1].split("Result 2.1")[1]
    assert "See this (Result 2.1)" in pages[2]
    for kept in ("discussed = 6 * 7", "Answer 42", "A folded remark."):
        assert kept in pages[3]
    assert "gallery (see “Results, figures and tables” on the web site)" in pages[3]
    assert "the set (on the web site)" in pages[3]
    assert "print(" not in pages[3]
    links = {link.get_object().get("/A", {}).get("/URI") for link in pdf.pages[3]["/Annots"]}
    paths = ("_sources/notebooks/a.ipynb", "downloads/set-one.csv", "book/gallery.html")
    assert links >= {ADDRESS + path for path in paths}
    link = pdf.pages[2]["/Annots"][0].get_object()["/Dest"]
    assert pdf.get_destination_page_number(pdf.named_destinations[link]) == number - 1
