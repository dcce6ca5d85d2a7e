"""Drive an explorer, read its answers, and run the commands that it shows."""

import contextlib
import io
import shlex
import zlib
from typing import NamedTuple
from urllib.parse import urlencode

from bingo_odds.cli import main

CALCULATOR, PUZZLE = "book/explore-game.html", "book/explore-puzzle.html"
WATCH = "book/watch-a-game.html"

# The deck's answer is the calculator's last with numbers. Only a chart follows it.
_IDLE = """async () => {
    const last = document.querySelector("#deck-answer") ?? document.querySelector(".explorer");
    while (last.ariaBusy === "true") await new Promise((resume) => setTimeout(resume, 20));
}"""
_GO = """(query) => {
    history.replaceState(null, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
# Each slice of work reads the time at its start and before each step.
_HOLD = """(steps) => {
    let readings = 0;
    window.unheld = performance.now;
    performance.now = () => 1000 * Math.max(0, readings++ - steps);
}"""
_READ = """() => {
    const all = (holder, css, read) => [...holder.querySelectorAll(css)].map(read);
    const text = (x) => x.textContent;
    const value = (x) => Number(x.value);
    const point = (row) => [Number(text(row.cells[0])), value(row.querySelector("data"))];
    const answers = all(document, ".explorer [id$=-answer]", (holder) => [
        holder.id.replace("-answer", ""),
        [
            all(holder, ":scope > p", text).join(" "),
            all(holder, "p data", value),
            all(holder, "p data", text),
            all(holder, ".command", text),
            all(holder, "tbody tr", point),
        ],
    ]);
    return Object.fromEntries(answers);
}"""


class Answer(NamedTuple):
    prose: str
    values: list
    shown: list
    commands: list
    curve: list


@contextlib.contextmanager
def kept_open(browser, url):
    """A phone's page for many tests to share: loading one costs more than most of them do."""
    errors = []
    viewport = {"width": 360, "height": 640}
    with browser.new_context(viewport=viewport, color_scheme="dark") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        yield page
    assert not errors


@contextlib.contextmanager
def work_held(page, steps=0):
    """However quick the machine, the page's sums take so many steps and then get no further."""
    page.evaluate(_HOLD, steps)
    try:
        yield
    finally:
        page.evaluate("() => { performance.now = unheld }")


def answers(page):
    """Every answer by name, once the page has finished its work."""
    page.evaluate(_IDLE)
    return {name: Answer(*parts) for name, parts in page.evaluate(_READ).items()}


def start(page, **view):
    """Put a view in the address, as Back would, and do not wait."""
    page.evaluate(_GO, urlencode(view))


def follow(page, query):
    """The answers to a link's query, character for character."""
    page.evaluate(_GO, query)
    return answers(page)


def ask(page, **view):
    start(page, **view)
    return answers(page)


def sealed(text):
    """Text with its check value, as an address holds it."""
    return f"{text}-{zlib.crc32(text.encode()):08x}"


def printed(command):
    program, *arguments = shlex.split(command)
    assert program == "bingo-odds"
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(arguments) == 0, command
    return output.getvalue()
