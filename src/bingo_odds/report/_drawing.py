"""The house style, and a picture of a card."""

from collections.abc import Collection, Sequence
from textwrap import wrap
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from bingo_odds.rules import Game

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: Okabe and Ito's colour-blind-safe palette, with two neutrals.
COLOURS = MappingProxyType(
    {
        "blue": "#0072b2",
        "orange": "#e69f00",
        "green": "#009e73",
        "red": "#d55e00",
        "purple": "#cc79a7",
        "sky": "#56b4e9",
        "yellow": "#f0e442",
        "grey": "#767b82",
        "ink": "#22262b",
    }
)
_WIDTH = 6.0  # inches; any wider, and the text is too small on a phone
_NAME_LETTERS = 6  # a longer name takes two lines of a cell
_CYCLE = ("blue", "orange", "green", "red", "purple", "sky", "grey")
_STYLE: dict[Any, Any] = {
    "font.size": 11,
    "text.color": COLOURS["ink"],
    "axes.titlesize": "medium",
    "axes.labelcolor": COLOURS["ink"],
    "axes.edgecolor": "#a9aeb5",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e7ea",
    "xtick.color": "#a9aeb5",
    "ytick.color": "#a9aeb5",
    "xtick.labelcolor": COLOURS["ink"],
    "ytick.labelcolor": COLOURS["ink"],
    "lines.linewidth": 2,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "image.cmap": "cividis",
}


def subplots(
    nrows: int = 1, ncols: int = 1, height: float = 3.4, **kwargs: Any
) -> tuple["Figure", Any]:
    """Set the house style and start a figure, `height` inches tall, to pass to `figure`.

    Other keywords go to matplotlib's ``Figure.subplots``.
    """
    import matplotlib
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    matplotlib.rcParams.update(_STYLE)
    matplotlib.rc("axes", prop_cycle=f"cycler(color={[COLOURS[name] for name in _CYCLE]})")
    # pyplot never sees this figure, so a notebook does not show it a second time.
    fig = Figure(figsize=(_WIDTH, height), layout=kwargs.pop("layout", "constrained"))
    FigureCanvasAgg(fig)
    return fig, fig.subplots(nrows, ncols, **kwargs)


def label(
    ax: "Axes",
    text: str,
    at: tuple[float, float],
    colour: str = "ink",
    offset: tuple[float, float] = (5, 0),
    **style: Any,
) -> None:
    """Write a label beside a point of a plot, `offset` points away from it.

    `colour` is a name in `COLOURS` or any of matplotlib's. Other keywords go to ``Axes.annotate``.
    """
    style = {"va": "center", "color": COLOURS.get(colour, colour), **style}
    ax.annotate(text, at, offset, textcoords="offset points", annotation_clip=False, **style)


def label_axes(
    ax: "Axes", x: str, y: str, *, log: bool = False, percent: bool = False, **settings: Any
) -> None:
    """Name both axes, over a light grid. Other keywords, such as ``ylim``, go to ``Axes.set``.

    `log` gives the x axis powers of ten written in full, and `percent` writes the y axis in
    percentages.
    """
    from matplotlib.ticker import PercentFormatter

    if log:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:,.12g}")
        ax.minorticks_off()
    ax.set(xlabel=x, ylabel=y, **settings)
    if percent:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.tick_params(labelsize=10)
    ax.grid(axis="y")


def draw_card(
    ax: "Axes",
    game: Game,
    card: ArrayLike | None = None,
    marked: Collection[tuple[int, int]] = (),
    highlight: Collection[tuple[int, int]] = (),
    names: Sequence[str] = (),
) -> None:
    """Draw one card. A free cell gets a star.

    Args:
        ax: Where to draw.
        game: The rules, which give the grid.
        card: Ball numbers, by row and column, with 0 for a free or blank cell.
        marked: Cells to shade in light blue, as ``(row, column)``.
        highlight: Cells to fill in dark blue, such as a winning pattern.
        names: The balls' names in order, such as `LOTERIA_NAMES`, to write under their numbers.
    """
    from matplotlib.patches import Rectangle

    grid = game.rows, game.columns
    balls = np.zeros(grid, int) if card is None else np.asarray(card)
    if balls.shape != grid:
        raise ValueError(f"a card of this game has shape {grid}, not {balls.shape}")
    marked, highlight = ({(r, c) for r, c in cells} for cells in (marked, highlight))
    if outside := {*marked, *highlight} - set(np.ndindex(grid)):
        raise ValueError(f"cell {min(outside)} is not on a {game.rows}×{game.columns} card")

    for row, column in np.ndindex(grid):
        cell, ball = (row, column), balls[row, column]
        free = cell not in game.cells
        fill, ink = "#e6e9ed", COLOURS["ink"]
        if cell in highlight:
            fill, ink = COLOURS["blue"], "white"
        elif cell in marked:
            fill = "#9fd2f2"
        elif card is not None and not ball and not free:
            fill = "#f7f8f9"
        corner = column - 0.46, row - 0.46
        # Unlike add_patch, this does not measure each shape, which is most of the work.
        ax.add_artist(Rectangle(corner, 0.92, 0.92, color=fill, linewidth=0, in_layout=False))
        if free:
            _write(ax, "★", column, row + 0.21, 0.62, ink)
        elif ball and names:
            _write(ax, str(ball), column, row - 0.14, 0.27, ink)
            lines = wrap(names[ball - 1], _NAME_LETTERS, break_long_words=False)[:2]
            for drop, line in zip((0.22,) if len(lines) == 1 else (0.12, 0.34), lines, strict=True):
                _write(ax, line, column, row + drop, 0.21, ink)
        elif ball:
            _write(ax, str(ball), column, row + 0.17, 0.46, ink)
    ax.set(xlim=(-0.5, game.columns - 0.5), ylim=(game.rows - 0.5, -0.5), aspect="equal")
    ax.set(xticks=[], yticks=[], frame_on=False)


def _write(ax: "Axes", text: str, x: float, baseline: float, size: float, ink: str) -> None:
    """Centre text in a cell as outlines, which scale with the card. Type would keep its size."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    glyphs = TextPath((0, 0), text, 1)
    across = np.asarray(glyphs.vertices)[glyphs.codes != TextPath.CLOSEPOLY, 0]
    size = min(size, 0.84 / np.ptp(across))
    place = Affine2D().translate(-(across.min() + across.max()) / 2, 0)
    place.scale(size, -size).translate(x, baseline)
    outline = place.transform_path(glyphs)
    ax.add_artist(PathPatch(outline, color=ink, linewidth=0, in_layout=False, snap=False))
