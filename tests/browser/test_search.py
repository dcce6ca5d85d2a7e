"""What a search finds, where it lands, and the way back."""

import json
import re
from functools import partial
from urllib.parse import urlsplit

import pytest
from built_site import PAGES, SITE, anchors, soup
from playwright.sync_api import expect

PHONE = 390
CHAPTER = "notebooks/fifth-call.html"
SCROLL_ENDED = """async () => {
    await window.MathJax?.startup?.promise;
    for (let last, still = 0; still < 5; last = scrollY) {
        await new Promise(requestAnimationFrame);
        still = scrollY === last ? still + 1 : 0;
    }
    return scrollY;
}"""


@pytest.fixture(scope="module")
def page(kept):
    return kept("search.html")


def hits(page, query):
    """The address of each page's best place, best page first."""
    page.evaluate("(query) => search(query)", query)
    return page.locator("#search-results h2 a").evaluate_all(
        "links => links.map((link) => link.getAttribute('href'))"
    )


def pages(page, query):
    return [urlsplit(address).path for address in hits(page, query)]


def test_search_from_disk(visit):
    page = visit("search.html", disk=True, shared=True)
    page.locator(".bd-search-container input").fill("no such word as zzz")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results")).to_have_text("No page matches “no such word as zzz”.")

    search = partial(pages, page)

    assert search("90-ball")[0] == "notebooks/ninety-ball.html"
    assert search("repeat winner")[0] == "notebooks/back-to-back.html"
    expect(page.locator("#search-results h2").first).to_be_visible()
    assert "book/package.html" in search("calls_for_winner")
    assert "book/references.html" in search("Lessard")
    assert search("loteria") == search("LOTERÍA") != []
    expect(page.locator("#search-results mark").first).to_have_text("Lotería")
    assert search("<b>frac</b> subplots assert") == []
    expect(page.locator("#search-results b")).to_have_count(0)


def test_search_knows_other_words_and_other_forms(page):
    for ours, theirs in [
        ("full card", "blackout"),
        ("full card", "Coverall"),
        ("chance tie", "probability of a tie"),
        ("tie", "tied"),
        ("lucky", "luckiest"),
        ("queue", "queued"),
        ("win", "winning"),
        ("simulate", "simulations"),
    ]:
        assert hits(page, theirs) == hits(page, ours) != [], theirs
    assert "notebooks/luckier-cards.html" in pages(page, "lucky")[:2]
    hits(page, "probability of a tie")
    expect(page.locator("#search-results li").first).to_contain_text(re.compile(r"\b[Tt]ies?\b"))


def test_search_goes_to_a_number(page):
    for query, selector in [
        ("Figure 2.1", "figure[id]"),
        ("fig. 2.1", "figure[id]"),
        ("Table 2.1", "table[id]"),
        ("result 2.1", ".result[id]"),
        ("Exercise 2.1", ".exercise"),
    ]:
        assert hits(page, query)[0] == f"{CHAPTER}#{soup(CHAPTER).select_one(selector)['id']}"
    assert hits(page, "chapter 2")[0] == CHAPTER
    assert hits(page, "Table 1")[0] == "index.html#tab-published"
    assert hits(page, "Figure 2.19") == []


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("PDF", "index"),
        ("progressive jackpot", "notebooks/your-own-game"),
        ("rollover", "notebooks/your-own-game"),
        ("rigged", "notebooks/whole-evening"),
        ("is the game fixed?", "notebooks/whole-evening"),
        ("cheating", "notebooks/whole-evening"),
        ("she keeps winning", "notebooks/whole-evening"),
        ("chorro", "notebooks/loteria-table"),
    ],
)
def test_search_knows_what_players_ask(page, query, first):
    assert pages(page, query)[0] == f"{first}.html"


def test_every_signpost_points_to_a_page(page):
    assert {signpost["path"] for signpost in page.evaluate("SIGNPOSTS")} <= set(PAGES)


@pytest.mark.parametrize("query", ["duplicate", "dobles"])
def test_search_finds_the_doubled_picture_and_equal_cards(page, query):
    assert "notebooks/lucky-cards.html" in pages(page, query)[:3]
    marked = " ".join(page.locator("#search-results mark").all_text_contents()).lower()
    assert re.search("doubled|picture twice", marked)
    assert re.search("(equal|identical) cards", marked)


def test_every_passage_has_its_anchor():
    script = (SITE / "searchindex.js").read_text("utf-8")
    for entry in json.loads(script.partition("=")[2].rstrip(";\n")):
        places = {x for part in entry["sections"] for x in (part["anchor"], *part["passages"])}
        assert places - anchors(entry["path"]) == set(), entry["path"]


def longest_text(tags):
    return max(
        (text for tag in tags for text in tag.find_all(string=True, recursive=False)), key=len
    )


def land(visit, words):
    page = visit("search.html", PHONE, shared=True)
    hits(page, words)
    page.locator("#search-results h2 a").first.click()
    expect(page.locator("article mark").first).to_be_in_viewport(ratio=1)
    page.evaluate(SCROLL_ENDED)
    expect(page.locator("article mark").first).to_be_in_viewport(ratio=1)
    expect(page.locator("article .found:has(mark)")).to_contain_text(words)
    return page


def test_a_hit_far_down_a_section_lands_on_its_words(visit):
    sections = soup("book/command-line.html").select("article section:has(> h2)")
    longest = max(sections, key=lambda section: len(section.text))
    page = land(visit, longest_text(longest.select("p")[-3:]))
    assert "mark=" not in page.url


def test_back_returns_to_the_place_left_after_a_hit_in_a_fold(visit):
    solution = soup(CHAPTER).select(".solution")[-1]
    page = land(visit, longest_text(solution.select("section p")))
    opened = page.locator(".solution.toggle:not(.toggle-hidden)")
    expect(opened).to_have_id(solution["id"])

    page.locator("article details").first.evaluate("(fold) => { fold.open = true }")
    page.mouse.wheel(0, -2000)
    expect(page.locator("article mark").first).not_to_be_in_viewport()
    left = page.evaluate(SCROLL_ENDED)
    figure = soup(CHAPTER).select_one("figure[id]")["id"]
    for link in (f"#{figure}", "../book/references.html"):
        page.evaluate("(link) => location.assign(link)", link)
        page.wait_for_url(f"**{link.lstrip('.')}")
        assert abs(page.evaluate(SCROLL_ENDED) - left) > 500
        page.go_back()
        assert page.evaluate(SCROLL_ENDED) == pytest.approx(left, abs=2), link
        expect(opened).to_have_id(solution["id"])


def test_a_reload_needs_no_storage(visit, problems):
    figure = soup(CHAPTER).select("figure[id]")[-1]["id"]
    page = visit(f"{CHAPTER}#{figure}")
    page.add_init_script("""Object.defineProperty(window, "sessionStorage", {
        get() { throw new DOMException("Barred", "SecurityError") } })""")
    page.reload()
    page.wait_for_function("typeof history.state === 'number'")
    expect(page.locator(f"#{figure}")).to_be_in_viewport()
    problems.remove("Barred")  # the theme's own, for the place of its sidebar
