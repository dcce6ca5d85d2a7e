"""Compile BibTeX entries as a reader would: pdfLaTeX, the plain style, and no package."""

import re
import subprocess

from pypdf import PdfReader

MARGIN_PT = 72  # a long address may reach into the margin, but not off the paper
DOCUMENT = r"""\documentclass{article}\pagestyle{empty}
\begin{document}\nocite{*}\bibliographystyle{plain}\bibliography{cited}\end{document}
"""


def typeset(entries, folder):
    """The bibliography's text, without spaces. A failure or a line off the page is an error."""
    folder.mkdir()
    (folder / "cited.bib").write_text(entries, "utf-8")
    (folder / "paper.tex").write_text(DOCUMENT)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    for command in (latex, ["bibtex", "paper"], latex):
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert run.returncode == 0, run.stdout[-2000:]
    excess = re.findall(r"Overfull \\hbox \(([\d.]+)pt", run.stdout)
    assert all(float(points) < MARGIN_PT for points in excess), run.stdout
    return "".join("".join(p.extract_text().split()) for p in PdfReader(folder / "paper.pdf").pages)


def shows(text, address):
    # TeX draws an underscore as a rule, sets a tilde as an accent, and joins letters.
    joined = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "˜": "~", "_": ""})
    return address.translate(joined) in text.translate(joined)
