"""Flags that take a number, read as people type them."""

import argparse
import re
from collections.abc import Callable
from typing import Any

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[,'’\s])\d{3}((?P=mark)\d{3})*(\.\d*)?")
_GROUPED_BY_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL_COMMA = re.compile(r"[-+]?[\d.\s]*,\d+\s*%?")


def number(text: str) -> int | float:
    """Read 1000, 1,000, 1 000, 1e3 or 1,250.50. The package says whether it must be whole."""
    plain = text.strip()
    if grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped["mark"], "")
    try:
        return int(plain) if plain.lstrip("+-").isdigit() else float(plain)
    except ValueError:
        hint = ""
        if _DECIMAL_COMMA.fullmatch(plain):
            hint = "; write decimals after a point, as in 0.95 or 1,250.50"
        elif plain.endswith("%"):
            hint = "; only a chance or a precision takes a % sign"
        raise argparse.ArgumentTypeError(f"{text!r} is not a number{hint}") from None


def amount(text: str) -> int | float:
    """Read a number that may well be in the thousands, so that 1.000 could mean two things."""
    plain = text.strip()
    if _GROUPED_BY_POINTS.fullmatch(plain):
        thousands = plain.replace(".", "")
        if plain.count(".") > 1:
            raise argparse.ArgumentTypeError(f"{plain!r} has several points; write {thousands}")
        decimal = plain.rstrip("0").rstrip(".") if plain.endswith("0") else f"{plain}0"
        raise argparse.ArgumentTypeError(
            f"{plain!r} is ambiguous, as its point may mark thousands or decimals; "
            f"write {thousands} or {decimal}"
        )
    return number(text)


def fraction(text: str) -> int | float:
    """Read 0.95 or 95%."""
    plain = text.strip()
    if not plain.endswith("%"):
        return number(text)
    return float(str(number(plain[:-1]))) / 100  # text, as an integer may be too large for a float


def flag(
    group: argparse._ActionsContainer,
    usage: str,
    text: str,
    type: Callable[[str], int | float] = number,
    **more: Any,
) -> None:
    """Add a flag from its usage, such as ``--cards M``, and its help."""
    name, value = usage.split()
    group.add_argument(name, metavar=value, type=type, help=text, **more)
