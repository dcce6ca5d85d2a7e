"""Prose, figures, tables and data: shown in a notebook, or handed to the site's build.

During a build each call leaves a record, and a result, figure or table displays only a directive,
which the build expands from that record. Otherwise a table or an export keeps its data in its
output's metadata.
"""

import base64
import io
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from bingo_odds.report import _digest, _records
from bingo_odds.report._columns import (
    Columns,
    Formats,
    Simulated,
    checked,
    provenance,
    to_csv,
    to_markdown,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Status = Literal["proved", "computer-assisted", "computed", "simulated", "observed"]
_FOOTNOTE_LETTERS = 95
STATUSES = {
    "proved": "proved",
    "computer-assisted": "proved with a computer’s help",
    "computed": "computed from a proved formula",
    "simulated": "simulated",
    "observed": "seen in the cases tried, not proved",
}


def say(text: str, finding: str | None = None) -> None:
    """Display computed prose, written in Markdown with maths between dollar signs.

    Args:
        text: The prose. Common indentation is removed.
        finding: A name by which other pages of the site can quote it.
    """
    text = textwrap.dedent(text).strip()
    if finding is not None:
        _records.write("finding", finding, text=text)
    _show({"text/markdown": text})


def result(name: str, title: str, statement: str, *, status: Status) -> None:
    """Display a result worth citing. On the site it gets a number.

    Args:
        name: Lower-case words joined by hyphens. The anchor is ``res-<name>``.
        title: What is found, in a few words.
        statement: Markdown that names the game, the pattern and the crowd.
        status: How it is known: ``proved``; ``computer-assisted``, if the proof rests on a
            computation; ``computed``, for values of a proved formula; ``simulated``; or
            ``observed``, if it is only seen in the cases tried.
    """
    if status not in STATUSES:
        raise ValueError(f"status must be one of {', '.join(STATUSES)}, not {status!r}")
    statement = textwrap.dedent(statement).strip()
    if stem := _records.write(
        "res", name, title=title, statement=statement, status=STATUSES[status]
    ):
        _show({"text/markdown": f"```{{result}} {stem.name}\n```"})
        return
    block = f'<a id="res-{name}"></a>**Result: {title}** (*{STATUSES[status]}*)\n\n{statement}'
    # JupyterLab would typeset Markdown's own quotation marks as part of a displayed formula.
    _show({"text/markdown": f"<blockquote>\n\n{block}\n\n</blockquote>"})


def figure(
    fig: "Figure",
    name: str,
    *,
    caption: str,
    alt: str,
    data: Columns,
    simulated: Simulated = None,
    title: str = "",
    rules: str = "",
) -> None:
    """Display a figure. On the site it gets a number, downloads and a place in the gallery.

    Args:
        fig: A figure from `subplots`.
        name: Lower-case words joined by hyphens. The anchor is ``fig-<name>``.
        caption: Markdown that makes sense away from the chapter.
        alt: What the figure shows, for a reader who cannot see it.
        data: The plotted values, as columns of one length by heading.
        simulated: The estimates or tallies behind it, whose trials and seeds end the caption.
            By default, the estimates in `data`.
        title: What the figure shows, in a few plain words, for its citation.
        rules: The game or games that it is for, as `rules` words them. They are written at the
            foot of the picture, which may travel without its caption.
    """
    if rules:
        footnote = textwrap.fill(f"{rules[0].upper()}{rules[1:]}.", _FOOTNOTE_LETTERS)
        fig.supxlabel(footnote, x=0.995, ha="right", size=8, color="#5b6067", parse_math=False)
    cells, alt = checked(data), _one_line(alt)
    caption = _one_line(f"{caption} {provenance(cells, simulated)}")
    if not alt:
        raise ValueError(f"figure {name!r} needs alt text")
    words = {"caption": caption, "alt": alt, "title": title, "rules": rules}
    if stem := _records.write("fig", name, columns=cells, **words):
        stem.with_suffix(".csv").write_bytes(to_csv(cells))
        _save(fig, stem)
        _show({"text/markdown": f"```{{exhibit}} {stem.name}\n```"})
        return
    summary = f"{alt} [data {_digest.of_data(cells)}, drawing {_digest.of_drawing(fig)}]"
    # The caption comes first, so that a link to its anchor brings the picture into view.
    _show({"text/markdown": f'<a id="fig-{name}"></a>**Figure.** {caption}'})
    _show({"image/png": _preview(fig), "text/plain": summary}, {"image/png": {"width": 640}})


def table(
    name: str,
    columns: Columns,
    *,
    caption: str,
    simulated: Simulated = None,
    title: str = "",
    formats: Formats | None = None,
) -> None:
    """Display a table. On the site it gets a number, a CSV file and a place in the gallery.

    Args:
        name: Lower-case words joined by hyphens. The anchor is ``tab-<name>``.
        columns: Columns of one length by heading. A cell is Markdown, a number or an estimate.
        caption: Markdown that makes sense away from the chapter.
        simulated: As for `figure`.
        title: As for `figure`.
        formats: By heading, a function such as `chance` that writes a column's numbers, a list of
            their texts, or None to leave the column off the page. The CSV file keeps the numbers.
    """
    given = {heading: list(column) for heading, column in columns.items()}
    cells, body = checked(given), to_markdown(given, formats)
    caption = _one_line(f"{caption} {provenance(cells, simulated)}")
    if stem := _records.write("tab", name, caption=caption, body=body, title=title, columns=cells):
        stem.with_suffix(".csv").write_bytes(to_csv(cells))
        _show({"text/markdown": f"```{{exhibit}} {stem.name}\n```"})
        return
    text = f'<a id="tab-{name}"></a>**Table.** {caption}\n\n{body}'
    _show({"text/markdown": text}, {"record": {f"tab-{name}": _records.dumps(columns=cells)}})


def export(name: str, columns: Columns) -> None:
    """Hand columns of data to other pages of the site. A notebook shows nothing."""
    cells = checked(columns)
    if not _records.write("data", name, columns=cells):
        note = f"<!-- {name}: data {_digest.of_data(cells)} -->"
        _show({"text/html": note}, {"record": {f"data-{name}": _records.dumps(columns=cells)}})


def _save(fig: "Figure", stem: Path) -> None:
    """Write each format with no date or random id in it, and with labels that stay text."""
    import matplotlib

    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "pdf.fonttype": 42}):
        fig.savefig(stem.with_suffix(".png"), dpi=240)
        fig.set_layout_engine("none")  # it is laid out, and doing that again would draw it twice
        fig.savefig(stem.with_suffix(".svg"), dpi=240, metadata={"Date": None})
        fig.savefig(stem.with_suffix(".pdf"), dpi=240, metadata={"CreationDate": None})


def _preview(fig: "Figure") -> str:
    """A PNG with a palette, which takes a third of the room in a notebook."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    dpi, canvas = fig.dpi, fig.canvas
    fig.set_dpi(150)
    pixels, size = FigureCanvasAgg(fig).print_to_buffer()  # savefig would draw it twice
    fig.set_dpi(dpi)
    fig.set_canvas(canvas)
    full, small = Image.frombytes("RGBA", size, pixels).convert("RGB"), io.BytesIO()
    picture = full.quantize(method=Image.Quantize.MAXCOVERAGE)
    picture.save(small, format="png", optimize=True)
    return base64.b64encode(small.getvalue()).decode()


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _show(bundle: dict[str, str], metadata: dict[str, Any] | None = None) -> None:
    from IPython.display import display

    display(bundle, raw=True, metadata=metadata)
