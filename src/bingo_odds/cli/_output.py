"""An answer, written as text or as JSON."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from bingo_odds._words import plural
from bingo_odds.questions import Law, Options
from bingo_odds.results import Estimate, Tally
from bingo_odds.rules import PRESETS, Game


class Answer(NamedTuple):
    game: Game
    values: dict[str, Any]  # the JSON, in which any number may be an Estimate
    text: list[str]
    headline: Any  # the main number, which shows the method
    trials: int | None = None  # if more were played than the headline rests on
    warnings: Sequence[str] = ()  # of flags that had no effect
    saving: AbstractContextManager = nullcontext()  # keeps a file, if the answer gets out


def as_json(answer: Answer, flags: list[str]) -> str:
    return json.dumps(_described(answer, flags), allow_nan=False)


def _described(answer: Answer, flags: list[str]) -> dict[str, Any]:
    found = {"method": method_of(answer.headline), **_each(answer.values, float)}
    notes = list(answer.warnings)
    if "each" in found:
        found["each"] = [_described(x, flags) if type(x) is Answer else x for x in found["each"]]
    if shaped_like_a_ticket(answer.game):
        found["ticket"] = answer.game.ticket
    if isinstance(answer.headline, Estimate):
        simulated = {key: value for key, value in answer.values.items() if _simulated(value)}
        single = {key: value for key, value in simulated.items() if isinstance(value, Estimate)}
        found |= {
            "trials": answer.trials or answer.headline.trials,
            "seed": answer.headline.seed,
            "stderr": _each(simulated, lambda estimate: estimate.stderr),
            "interval": _each(single, Estimate.interval),
        }
    elif flags and not _played(answer):
        notes.append(_ignored(flags))
    return found | {"note": " ".join(notes)} if notes else found


def as_text(answer: Answer, flags: list[str]) -> str:
    if played := _played(answer):
        trials = plural(played.trials or played.headline.trials, "trial")
        method = f"Simulated: {trials}, seed {played.headline.seed}; ± is one standard error."
    else:
        method = _ignored(flags) if flags else "The answer is exact."
    warnings = [f"Warning: {warning}" for warning in answer.warnings]
    return "\n".join(map(printable, [*answer.text, "", *warnings, method]))


def shaped_like_a_ticket(game: Game) -> bool:
    """Whether a reader could take the cards for tickets, rightly or not."""
    ticket = PRESETS["bingo90"]
    return (game.rows, game.columns) == (ticket.rows, ticket.columns)


def method_of(number: Any) -> str:
    return "simulation" if isinstance(number, Estimate) else "exact"


def same_games(law: Law, options: Options) -> Options:
    """Options for a further question, so that one method and count of trials stand under both."""
    if isinstance(law, Tally):
        return options | {"method": "simulation", "trials": law.trials, "precision": None}
    return options


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["", *("  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)]


def printable(text: str) -> str:
    """Users' names stay text: a control character must not steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _played(answer: Answer) -> Answer | None:
    """The answer, or else the first of its rows, that was simulated."""
    parts = [answer, *(row for row in answer.values.get("each", ()) if type(row) is Answer)]
    return next((part for part in parts if isinstance(part.headline, Estimate)), None)


def _ignored(flags: list[str]) -> str:
    return f"The answer is exact, so it ignores {', '.join(f'--{flag}' for flag in flags)}."


def _each(value: Any, read: Callable[[Estimate], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _each(item, read) for key, item in value.items()}
    if isinstance(value, list):
        return [_each(item, read) for item in value]
    return read(value) if isinstance(value, Estimate) else value


def _simulated(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_simulated, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Estimate)
