"""The explorers as a reader uses them: controls, addresses, bad entries and games out of reach."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from explorer_page import CALCULATOR, PUZZLE, answers, ask, sealed, start, work_held
from playwright.sync_api import expect

from bingo_odds import Game, exact, questions

CONTROLS = """() => [...document.querySelectorAll(".explorer :is(input, select)")].map(
    (x) => (x.type === "checkbox" ? x.checked : x.value)
)"""
DRAWING = sealed("110-000-001")


def seen(page):
    return answers(page), page.evaluate(CONTROLS)


def tick(page, pattern):
    return page.locator(f"#patterns input[value={pattern}]")


@pytest.fixture(scope="module")
def page(kept):
    return kept(CALCULATOR)


def vary_the_game(page):
    page.get_by_label("Row 1, column 2").check()
    return f"game=bingo30&cards=137&patterns=2+rows,drawn&drawing={DRAWING}"


def vary_the_puzzle(page):
    page.get_by_label("Slider for the deck").fill("38")
    return "deck=38&cards=137"


@pytest.mark.parametrize("disk", [False, True], ids=["http", "disk"])
@pytest.mark.parametrize(
    ("link", "words", "vary"),
    [
        (
            f"{CALCULATOR}?game=bingo30&patterns=2+rows,drawn&drawing=X..-...-..X",
            "30-ball bingo, won by 2 rows or the drawn pattern",
            vary_the_game,
        ),
        (f"{PUZZLE}?deck=20", "with 20 balls", vary_the_puzzle),
    ],
    ids=["calculator", "puzzle"],
)
def test_a_shared_link_a_reload_and_back(visit, link, words, vary, disk):
    page = visit(link, 360, disk=disk)
    first = seen(page)
    assert words in str(first)
    query = vary(page)
    before = seen(page)
    page.get_by_label("Cards in play").fill("13")
    page.keyboard.type("7")
    view = seen(page)
    assert first != before != view and "137 cards" in str(view)
    assert page.url.endswith(f"?v=3&{query}&end")

    page.reload()
    assert seen(page) == view
    page.goto("about:blank")
    page.go_back()
    assert seen(page) == view
    page.go_back()  # all the typing in one box is one step
    page.wait_for_url(lambda url: "cards" not in url)
    assert seen(page) == before


def test_a_teacher_finds_the_words_for_28_pupils(page):
    start(page)
    page.get_by_label("Start from").select_option(label="Word bingo")
    page.get_by_label("Cards in play").fill("28")
    page.get_by_label("Rows", exact=True).fill("4")
    page.get_by_label("Columns", exact=True).fill("4")
    page.get_by_label("Calls wanted").fill("15")
    plan = questions.deck_for_length(Game(rows=4, columns=4, pools=40), 28, 15)
    sentence = answers(page)["deck"].prose
    assert sentence.startswith("In word bingo on 4×4 cards, won by a line, with 28 cards in play")
    assert f"a deck of {plan.balls} words" in sentence
    assert page.get_by_role("status").filter(has_text=sentence).count() == 1


def test_a_pattern_is_drawn_by_keyboard(page):
    start(page, game="words", patterns="")
    tick(page, "drawn").press("Space")
    assert "Tap the cells" in page.locator("#mistake").inner_text()
    page.get_by_label("Row 1, column 1").focus()
    for key in ("Space", "Tab", "Space", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    shapes = {"own": "XX.X.\n" + ".....\n" * 4}
    game = Game(rows=5, columns=5, pools=40, free=True, patterns="own", shapes=shapes)
    assert answers(page)["length"].values[0] == pytest.approx(exact.length(game, 15).mean())

    page.get_by_label("Prizes").fill("99")
    assert "from 1 to 15" in answers(page)["prizes"].prose
    page.wait_for_selector(".explorer[aria-busy=false]")
    assert not Axe().run(page, ".explorer", {"preload": False}).response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_chosen_pattern_stays_when_the_game_changes(page):
    start(page)

    def after_choosing(game):
        page.get_by_label("Start from").select_option(game)
        return answers(page)["length"].prose

    assert "80-ball bingo, won by a line," in after_choosing("bingo80")
    page.get_by_label("How many lines").select_option("2")
    tick(page, "corners").check()
    assert "Lotería, won by 2 lines or the four corners," in after_choosing("loteria")
    after_choosing("bingo90")
    assert "75-ball bingo, won by 2 lines or the four corners," in after_choosing("bingo75")
    page.get_by_role("button", name="usual pattern").click()
    assert "30-ball bingo, won by a full card," in after_choosing("bingo30")


def test_a_drawing_takes_the_place_of_the_usual_pattern(page):
    start(page, game="bingo75")
    tick(page, "drawn").check()
    expect(tick(page, "lines")).not_to_be_checked()
    page.mouse.wheel(0, 900)
    page.mouse.wheel(0, -300)
    expect(page.locator("#pst-back-to-top")).to_be_hidden()
    tick(page, "drawn").uncheck()
    expect(tick(page, "lines")).to_be_checked()


def test_the_house_is_played_for_alone(page):
    def about():
        found = answers(page)["length"]
        return found.prose.partition("won by ")[2].partition(", with")[0], found.commands[0]

    start(page, game="bingo90", cards=1)
    house = "the house", "bingo-odds length bingo90 --patterns full --cards 1"
    page.get_by_label("house", exact=True).check()
    assert about() == house
    page.get_by_label("lines", exact=True).check()
    assert about()[0] == "a line"
    expect(page.locator("#outrun")).to_be_hidden()

    line = ask(page, game="bingo90", cards=100)["length"].values
    assert ask(page, game="bingo90", cards=100, patterns="lines,house")["length"].values == line
    start(page, game="bingo90", cards=1, patterns="lines,house")
    page.get_by_role("button", name="Play for the house alone").click()
    assert about() == house

    start(page)
    page.get_by_label("full card (llena)").check()
    assert about()[0] == "a full card"


def test_no_count_runs_into_the_next_number(page):
    for family in ("lines", "rows", "columns", "diagonals", "blocks", "stamps"):
        prose = ask(page, patterns=f"2 {family}")["length"].prose
        assert "won by 2 " in prose and not re.search(r"\d \d", prose)


@pytest.mark.parametrize("deck", ["", "3"])
def test_the_question_about_the_deck_needs_no_deck(page, deck):
    found = ask(page, game="words", deck=deck, calls=15)
    plan = questions.deck_for_length(Game(rows=5, columns=5, pools=40, free=True), 15, 15)
    assert found["deck"].values == pytest.approx(list(plan))
    assert not found["length"].values


MARKUP = "<img src=x onerror=alert(1)>"
MISTAKES = [
    ({"cards": "1.000"}, "is ambiguous"),
    ({"cards": "1.000.000"}, "write 1000000"),
    ({"cards": "1,5"}, "must be a number"),
    ({"cards": "0x10"}, "must be a number"),
    ({"cards": "2.5"}, "whole number"),
    ({"cards": ""}, "is missing"),
    ({"cards": "0"}, "from 1 to 1,000,000,000"),
    ({"cards": "1e999"}, "from 1 to 1,000,000,000"),
    ({"cards": MARKUP}, MARKUP),
    ({"deck": "256"}, "to 255"),
    ({"deck": "15"}, "15 balls cannot fill 16 cells"),
    ({"game": "constructor"}, "unknown game"),
    ({"game": MARKUP}, MARKUP),
    ({"patterns": MARKUP}, MARKUP),
    ({"patterns": "__proto__"}, "no pattern"),
    ({"patterns": ""}, "Pick a winning pattern"),
    ({"patterns": "11 lines"}, "from 1 to 10"),
    ({"patterns": "x", "rows": 3}, "3×4 card has no"),
    ({"patterns": "pozo"}, "“centro” for the middle 2×2 block, or “blocks”"),
    ({"game": "bingo75", "patterns": "centro"}, "5×5 card has no middle 2×2 block"),
    ({"game": "bingo90", "patterns": "chorro"}, "no pattern “chorro”"),
    ({"patterns": "drawn", "drawing": MARKUP[:4]}, "damaged or cut short"),
    ({"rows": 1, "columns": 3, "free": "yes"}, "free cell alone"),
    ({"rows": 8, "columns": 7}, "An 8×7 card is past the limit of 49 cells"),
    ({"free": "perhaps"}, "yes or no"),
    ({"game": "bingo75", "deck": 77}, "does not split equally"),
    ({"game": "bingo75", "deck": "20+20"}, "2 pools for 5 columns"),
    ({"game": "bingo30", "deck": "9+2+9"}, "column 2 is too small"),
    ({"game": "bingo30", "deck": "99+99+99"}, "to 255"),
]


def test_a_bad_entry_gets_a_message_and_no_numbers(page):
    for view, cause in MISTAKES:
        assert not any(answer.values for answer in ask(page, **view, by="").values())
        assert cause in page.locator("#mistake").inner_text()
    assert not page.locator(".explorer img").count()
    ask(page, cards="many")
    assert page.locator("[aria-invalid]").get_attribute("id") == "cards"
    for text in ("1000", " 1,000", "1 000", "1’000", "1e3"):
        assert "1,000 cards" in str(ask(page, cards=text))
    assert not page.locator("#mistake").inner_text() and not page.locator("[aria-invalid]").count()


def test_a_bad_question_spoils_no_other_answer(page):
    found = ask(page, by=55, prizes=16, calls="12,5", queued=-1)
    assert found["length"].values and found["tie"].values
    assert "from 1 to 54" in found["by"].prose
    assert "from 1 to 15" in found["prizes"].prose
    assert "decimals after a point" in found["deck"].prose
    assert "from 0 to" in found["repeat"].prose


def test_a_game_out_of_reach_is_refused_with_a_way_out(page):
    found = ask(page, rows=7, columns=7, deck=99, patterns="blocks")["length"]
    assert "too many ways" in found.prose
    assert found.commands == ["bingo-odds length my-game.toml --cards 15"]
    found = ask(page, game="bingo75", deck=250, cards=10**7)["tie"]
    assert "up to 1,000,000 cards" in found.prose and not found.commands
    assert ask(page, game="bingo75", deck=250, cards=1)["length"].values
    found = ask(page, game="bingo30", cards=2, patterns="rows", calls=250)["deck"]
    assert found.prose.startswith("No deck gives")


def test_long_work_gives_way_to_the_next_question(visit):
    page = visit(CALCULATOR, shared=True)  # a kept page may remember the answer
    expected = ask(page)
    with work_held(page, steps=1):
        page.get_by_label("Start from").select_option("tambola")
        page.evaluate("new Promise((resume) => setTimeout(resume))")  # in the middle of the work
        expect(page.locator("#length-answer")).to_have_attribute("aria-busy", "true")
        start(page)
    assert answers(page) == expected
