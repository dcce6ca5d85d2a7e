"""How soon the calculator and the game answer in a slowed Chromium. Needs the built site."""

import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from measuring import section
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "_build" / "html" / "book" / "explore-game.html"
SLOWDOWN = 4
ROUNDS = 5
STEPS = {
    "pick 75-ball": ("game", "bingo75"),
    "then 137 cards": ("cards", "137"),
    "then 10 prizes": ("prizes", "10"),
    "then the deck for 14 calls": ("calls", "14"),
    "pick Tambola": ("game", "tambola"),
}
# The seconds from an act until an element is no longer busy, and the longest stall on the way.
TIMED = """window.timed = async (act, element) => {
    const start = performance.now();
    act();
    let [tick, stall] = [start, 0];
    do {
        await new Promise((resume) => setTimeout(resume, 10));
        [tick, stall] = [performance.now(), Math.max(stall, performance.now() - tick)];
    } while (element.ariaBusy === "true");
    return [(performance.now() - start) / 1000, stall / 1000];
}"""
# The deck's answer is the last with numbers; only a chart follows it.
CHANGE = """([id, value]) => {
    const control = Object.assign(document.getElementById(id), { value });
    const change = () => control.dispatchEvent(new Event("input", { bubbles: true }));
    return timed(change, document.getElementById("deck-answer"));
}"""
WATCHED = {
    "Lotería, 1,000 cards": ("loteria", 1000),
    "75-ball, 1,000 cards": ("bingo75", 1000),
    "75-ball, 2 cards": ("bingo75", 2),  # the longest games, so the most states that matter
}
# For each call of a whole game: the seconds until the chance and its graph stand, and the stall.
PLAY = """async () => {
    const times = [];
    const [root, button] = [".explorer", "#call"].map((css) => document.querySelector(css));
    while (button.textContent !== "Play again") times.push(await timed(() => button.click(), root));
    return times;
}"""


@contextmanager
def slowed(browser, file):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(TIMED)
        page.goto(file.as_uri())
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield page


def one_game(browser, preset, cards):
    """The slowest call of a dealt game, and its longest stall."""
    with slowed(browser, PAGE.with_name("watch-a-game.html")) as page:
        page.locator(f"label:has([value={preset}])").click()
        page.locator("#cards").fill(str(cards))
        page.locator("#cards").press("Enter")
        page.wait_for_selector(".explorer[aria-busy=false]")
        return [max(column) for column in zip(*page.evaluate(PLAY), strict=True)]


def one_visit(browser):
    """For each step, the seconds until every number is shown, and the longest stall."""
    with slowed(browser, PAGE) as page:
        times = []
        for step in STEPS.values():
            page.wait_for_selector(".explorer[aria-busy=false]")
            times.append(page.evaluate(CHANGE, step))
        return times


def medians(names, rounds):
    return [
        [name, *(f"{median(column):.2f}" for column in zip(*times, strict=True))]
        for name, *times in zip(names, *rounds, strict=True)
    ]


def sections(folder):
    sys.path.append(str(ROOT / "book" / "_ext"))
    from odds_site.pdf import chromium

    assert PAGE.exists(), "build the site first: python run.py site"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        visits = [one_visit(browser) for _ in range(ROUNDS)]
        games = [[one_game(browser, *game) for game in WATCHED.values()] for _ in range(ROUNDS)]
    yield section(
        "The calculator in a browser",
        f"Chromium {browser.version} with the processor slowed {SLOWDOWN} times, on a fresh page. "
        f"The median of {ROUNDS} visits.",
        ["change", "seconds to every number", "longest stall, seconds"],
        medians(STEPS, visits),
    )
    yield section(
        "Watch a game, in the same browser",
        f"A game for the usual patterns, called to its end. The median of {ROUNDS} games.",
        ["game", "slowest call, seconds", "longest stall, seconds"],
        medians(WATCHED, games),
    )
