"""The real table on a phone: its one history of acts, its screen, and what it keeps."""

import random
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from built_site import ROOT
from explorer_page import answers, start, work_held
from playwright.sync_api import expect
from watch_page import CARDS, DEAL, FACES, ball, blank, enter, game_of, link, now, phone, table, tap

from bingo_odds import exact

WANDER = Path(__file__).with_name("wander.js").read_text("utf-8")
PLACES = """() => [...document.querySelectorAll("#cards, #win, #mine, #undo, #board > *, #again")]
    .map((x) => x.getBoundingClientRect()).map(({ x, y }) => [x, y + scrollY])"""
SCROLLERS = """() => [...document.querySelectorAll(".watch *")].filter((x) =>
    /auto|scroll/.test(getComputedStyle(x).overflow) && x.scrollHeight > x.clientHeight)"""
REFUSING = """() => {
    history.pushState = history.replaceState = () => {
        throw new DOMException("Too many", "SecurityError");
    };
    window.store = Storage.prototype.setItem;
    Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
}"""
WILLING = """() => {
    delete history.pushState, delete history.replaceState;
    Storage.prototype.setItem = store;
}"""
TO_TOP = "scrollTo({ top: 0, behavior: 'instant' })"
KEY = "bingo-odds-real-table"
STORED = ROOT / "tests/stored/real-table-1.json"


@pytest.fixture(scope="module")
def open_tab(browser, address):
    with phone(browser, address) as open_tab:
        yield open_tab


@pytest.fixture(scope="module")
def page(open_tab):
    return open_tab()


def reopen(page, query="", kept=None):
    """Load the page on a device that keeps this text, or nothing."""
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    if kept:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, kept])
    page.goto(page.url.split("?")[0].split("#")[0] + query)


def test_random_taps_and_as_many_undos_lead_back(page):
    acts, rng = set(), random.Random(1)
    for preset in CARDS:
        reopen(page, f"?p={table(preset, [1, 20, 40])}")
        for _ in range(4):
            seed = rng.randrange(1, 2**31 - 1)
            made, before, after = page.evaluate(WANDER, [seed, 25])
            assert after == before, seed
            acts |= {*made}
    kinds = "calling,entering,emptying,taking,Start,Edit,Clear,New,Forget,the new,the change,typing"
    assert all(any(act.startswith(kind) for act in acts) for kind in kinds.split(",")), acts


def test_an_undo_too_many_is_told(page):
    start(page, p=table("loteria"))
    tap(page, ball(1), ball(2), "#undo", "#undo")
    expect(page.locator("#notice")).to_have_text("Undone: calling El gallo (2 in a row).")


def test_a_tapped_number_is_held_to_its_column_too(page):
    start(page, p=blank("bingo75"))
    tap(page, ball(1), ball(2), ball(31))
    expect(page.locator("#mistake")).to_contain_text("under B")
    assert sum(now(page, "mine")) == 3


def test_undo_in_the_editor_restores_the_cell_and_no_other(page):
    start(page, p=table("bingo75", [7, 8]))
    tap(page, "#edit", "#mine [value='0']")
    assert now(page, "mine") == [0, *CARDS["bingo75"][1:]]
    tap(page, "#undo")
    assert now(page, "mine", "called", "mode") == (CARDS["bingo75"], [7, 8], "enter")
    expect(page.locator("#notice")).to_have_text("Undone: emptying a cell.")


def test_clear_keeps_the_calls_and_new_game_keeps_the_card(page):
    start(page, p=table("loteria", [7, 8]))
    tap(page, "#clear")
    assert now(page, "mine") == CARDS["loteria"]
    tap(page, "#edit", "#clear")
    assert now(page, "mine", "called") == ([0] * 16, [7, 8])
    expect(page.locator("#news")).to_contain_text("goes on from call 2")
    tap(page, "#undo", "#start", "#again")
    assert now(page, "mine", "called") == (CARDS["loteria"], [])
    tap(page, "#undo")
    assert now(page, "called") == [7, 8]


def test_a_wrong_call_is_taken_out_alone(page):
    start(page, p=table("loteria", [9, 1, 30, 6]))
    tap(page, "#call-list summary")
    calls = ["1 El barril", "2 El gallo", "3 El camarón", "4 La sirena"]
    expect(page.locator("#calls li")).to_have_text(calls)
    tap(page, "#calls [value='1']")
    share = exact.chances(game_of("loteria", "usual"), 10, CARDS["loteria"], [9, 30, 6]).share
    assert answers(page)["chances"].values[0] == pytest.approx(share, rel=1e-9)
    tap(page, "#undo", "#call-list summary")
    assert now(page, "called") == [9, 1, 30, 6]


@pytest.mark.parametrize("preset", CARDS)
def test_one_screen_holds_the_game_and_nothing_on_it_moves(page, preset):
    mine = CARDS[preset]
    start(page, p=blank(preset))
    places = page.evaluate(PLACES)
    for position in (table(preset, mode="enter"), table(preset, mine[:4]), table(preset, mine[:3])):
        start(page, p=position)
        answers(page)
        assert page.evaluate(PLACES) == places
    tap(page, ball(mine[0]))
    expect(page.locator("#mistake")).to_contain_text("called already")
    assert page.evaluate(PLACES) == places
    page.evaluate(TO_TOP)
    for part in ("#score", "#cards", "#rule", "#mine", "#mistake", "#undo", "#board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=5000)
    assert not page.evaluate(SCROLLERS)
    assert not Axe().run(page, ".explorer", {"preload": False}).response["violations"]


def test_a_phone_on_its_side_holds_the_game_too(page):
    start(page, p=table("loteria", [1, 6, 23]))
    for width, height in [(667, 375), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#board").evaluate(
            "(board) => board.scrollIntoView({ block: 'end', behavior: 'instant' })"
        )
        tops = [page.locator(part).bounding_box()["y"] for part in ("#rules", "#undo")]
        header = page.locator(".bd-header-article").bounding_box()
        page.set_viewport_size({"width": 390, "height": 720})
        assert min(tops) >= header["y"] + header["height"]


def test_the_rules_and_the_rivals_winning_card_show_whole(page):
    rule = page.locator("#rule")
    for preset in ("bingo75", "loteria"):
        start(page, p=link(preset, "usual", 1000, CARDS[preset], "deal7n0"))
        calls = page.evaluate(f"{DEAL}.calls.length")
        start(page, p=link(preset, "usual", 1000, CARDS[preset], f"deal7n{calls}"))
        page.evaluate(TO_TOP)
        for part in ("#rule", "#mine", "#call", "#rival"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=5000)
    assert all(fits for picture, _, fits in page.evaluate(FACES, "#rival") if picture)
    expect(rule).to_have_text("a row, a column, the four corners or a 2×2 block")
    assert rule.evaluate("({ parentNode: x }) => x.scrollWidth <= x.clientWidth")
    assert not Axe().run(page, ".explorer", {"preload": False}).response["violations"]


def test_a_new_pattern_in_mid_game_offers_a_new_game(page):
    mine = CARDS["loteria"]
    corners = [mine[cell] for cell in (0, 3, 12, 15)]
    start(page, p=link("loteria", "lines", 10, mine, "table"))
    enter(page, " ".join(map(str, corners)))

    page.locator("#win").select_option("corners")
    expect(page.locator("#offer")).to_contain_text("A new game, won by the four corners?")
    expect(page.locator("#keep")).to_be_hidden()
    tap(page, "[name=cancel]")
    assert now(page, "win", "called") == ("lines", corners)
    expect(page.locator("#win")).to_have_value("lines")

    for win, button, called in [("full", "#keep", corners), ("corners", "[name=winAfresh]", [])]:
        page.locator("#win").select_option(win)
        tap(page, button)
        assert now(page, "win", "called") == (win, called)
        expect(page.locator("#score-line")).to_have_text("your chance")
        tap(page, "#undo")
        assert now(page, "win", "called") == ("lines", corners)


def test_no_chance_is_shown_for_a_crowd_that_was_refused(page):
    start(page, p=table("loteria"))
    page.locator("#cards").fill("12000")
    tap(page, ball(9), ball(10))
    assert now(page, "called") == [9, 10]
    expect(page.locator("#crowd-mistake")).to_contain_text("from 1 to 10,000, not “12000”")
    expect(page.locator("#crowd-mistake")).to_be_in_viewport(ratio=1)
    expect(page.locator("#cards")).to_have_value("12000")
    expect(page.locator("#score")).to_have_text("?")
    enter(page, "120", "#cards")
    assert "with 120 cards" in answers(page)["chances"].prose
    enter(page, "many", "#cards")
    tap(page, "#undo")
    expect(page.locator("#cards")).to_have_value("120")
    expect(page.locator("#crowd-mistake")).to_be_empty()


def test_a_tap_that_leaves_the_focus_in_the_crowds_box_takes_the_crowd(page):
    start(page, p=table("loteria"))
    page.locator("#cards").fill("40")
    assert "with 40 cards" in answers(page)["chances"].prose
    page.locator(ball(9)).dispatch_event("click")  # as in Safari, whose buttons take no focus
    assert now(page, "cards", "called") == (40, [9])


def test_slow_work_says_so_in_place_of_the_last_chance(page):
    start(page, p=table("loteria"))
    answers(page)
    with work_held(page):
        start(page, p=link("bingo75", "blocks", 10, CARDS["bingo75"], "table"))
        expect(page.locator("#score")).to_have_text("Working…")
        expect(page.locator("#graph")).to_contain_text("Working")
        start(page, p=table("loteria", [1, 6]))  # in place of the unfinished work
    share = exact.chances(game_of("loteria", "usual"), 10, CARDS["loteria"], [1, 6]).share
    expect(page.locator("#score")).to_have_text(f"{share:.1%}")
    expect(page.locator("#graph")).not_to_contain_text("Working")


def test_the_card_outlasts_its_tab_until_it_is_forgotten(page, open_tab):
    reopen(page)
    tap(page, "[value=table]")
    first = open_tab(f"?p={table('loteria', mode='enter')}")
    tap(first, "#start", ball(9), ball(1), "[value=bingo75]", "[value=loteria]", ball(2))
    expect(first.locator("#kept")).to_contain_text("kept on this device")
    first.close()
    tap(page, "[value=bingo75]")  # a tab with no card must not wipe out another's

    page.goto(page.url.split("?")[0])
    assert now(page, "mine", "called", "mode") == (CARDS["loteria"], [9, 1, 2], "table")
    tap(page, "#undo")
    assert now(page, "called") == [9, 1]

    start(page, p=table("bingo75"))  # a friend's link
    tap(page, "#undo", "[name=forget]", "[value=bingo75]", ball(3))
    stores = "(key) => [localStorage[key], sessionStorage[key]]"
    for kept in page.evaluate(stores, KEY):
        assert "bingo75-usual-10-0300" in kept and not re.search(r"-table\d", kept)
    tap(page, "[name=forget]")
    assert page.evaluate(stores, KEY) == [None, None]
    expect(page.locator("#kept")).to_be_hidden()


def test_a_stored_table_opens_with_its_acts_even_from_a_link_to_a_passage(page):
    reopen(page, "#links", STORED.read_text("utf-8"))
    expect(page.locator("#links h2")).to_be_in_viewport()
    tap(page, "#undo")
    expect(page.locator("#notice")).to_have_text("Undone: calling La sirena.")
    assert now(page, "mine", "called", "cards") == (CARDS["loteria"], [1], 30)


def test_a_store_that_holds_something_else_is_passed_over(page):
    reopen(page, kept=STORED.read_text("utf-8").replace("table01-", "table02-"))
    assert now(page, "mode") == "deal"


def test_back_takes_back_no_call_but_returns_to_another_link(page):
    start(page, p=table("loteria", [9]))
    tap(page, "[value=deal]", "[value=table]", ball(10))
    page.evaluate("history.go(-2)")
    page.wait_for_function("navigation.canGoForward && /table0910-/.test(location.search)")
    page.evaluate("history.pushState(null, '')")
    start(page, p=table("loteria", [30]))
    page.go_back()
    expect(page.locator("#notice")).to_contain_text("Undo returns")
    assert now(page, "called") == [9, 10]


def test_a_page_that_back_brings_out_of_memory_loses_no_later_call(page):
    start(page, p=table("loteria", [9]))
    page.evaluate(
        """([key, query]) => {
            const later = { name: "calling El melón", query };
            sessionStorage[key] = JSON.stringify([...JSON.parse(sessionStorage[key]), later]);
            dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        }""",
        [KEY, f"?p={table('loteria', [9, 11])}"],
    )
    assert now(page, "called") == [9, 11]


def test_the_game_goes_on_in_a_browser_that_refuses_its_store_and_address(page):
    start(page, p=table("loteria"))
    page.evaluate(REFUSING)
    tap(page, ball(1), ball(6), ball(23), "#undo")
    commands = answers(page)["chances"].commands
    page.evaluate(WILLING)
    assert '--called "1 6"' in commands[0]
    expect(page.locator("#mine .marked")).to_have_count(2)
    expect(page.locator("#not-kept")).to_be_visible()
    expect(page.locator("#kept")).to_be_hidden()
    page.wait_for_url(re.compile("table0106-"))
