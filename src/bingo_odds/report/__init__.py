"""Numbers for prose, the house style, and citable figures and tables.

``COLOURS`` maps names such as ``blue`` and ``orange`` to a colour-blind-safe palette. The functions
that display need IPython, which every notebook has.
"""

from bingo_odds.report._checking import check, check_settings, require
from bingo_odds.report._columns import provenance, to_csv, to_markdown
from bingo_odds.report._drawing import COLOURS, draw_card, label, label_axes, subplots
from bingo_odds.report._numbers import chance, number
from bingo_odds.report._publish import STATUSES, export, figure, result, say, table
from bingo_odds.report._published import Published, published
from bingo_odds.report._records import EXPORTS, read_record
from bingo_odds.report._rules import rules

__all__ = [
    "COLOURS",
    "Published",
    "chance",
    "check",
    "check_settings",
    "draw_card",
    "export",
    "figure",
    "label",
    "label_axes",
    "number",
    "published",
    "require",
    "result",
    "rules",
    "say",
    "subplots",
    "table",
]
