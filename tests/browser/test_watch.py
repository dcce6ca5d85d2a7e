"""The game to watch: its chances against the package, its dealer, and a player's use of it."""

import random
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from explorer_page import WATCH, answers, ask, follow, printed, start
from odds_site.explorers import FIRST_CARD, WINS
from playwright.sync_api import expect
from watch_page import CARDS, DEAL, FACES, blank, digits, figures, game_of, link, now

from bingo_odds import LOTERIA_NAMES, InputError, exact, load_game, simulate

RULES = [(preset, win) for preset in WINS for win in WINS[preset]]
POSITIONS = 2 * len(RULES)
# Whether the message about damage shows, and whether the card does, for each of many links.
SHOWN_FOR_EACH = """(queries) => queries.map((query) => {
    history.replaceState(null, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
    return ["#damage", "#mine"].map((css) => Boolean(document.querySelector(css).offsetParent));
})"""


def shown_name(ball):
    return f"Number {ball}" if ball in (26, 38) else LOTERIA_NAMES[ball - 1]


def random_card(game, seed):
    return simulate.deal(game, 1, seed=seed).ravel().tolist()


def has_won(game, card, called):
    marked = {divmod(i, game.columns) for i, ball in enumerate(card) if ball in {0, *called}}
    (goal,) = game.goals
    return sum(marked >= set(cells) for cells in game.winning_sets) >= goal.need


def is_one_away(game, card, called):
    closer = (has_won(game, card, [*called, ball]) for ball in card)
    return not has_won(game, card, called) and any(closer)


@pytest.fixture(scope="module")
def page(kept):
    return kept(WATCH)


@pytest.mark.parametrize("seed", range(POSITIONS))
def test_the_chances_are_the_packages(page, seed):
    rng = random.Random(seed)
    preset, win = RULES[seed // 2]  # both positions use one table of the game
    game, cards = game_of(preset, win), rng.choice([1, 2, 10, 137, 1000, 10_000])
    mine = random_card(game, seed)
    if preset == "loteria" and seed % 2:
        mine[rng.randrange(8)] = mine[rng.randrange(8, 16)]
    calls = rng.randint(0, round(exact.length(game, cards).mean()))
    called = rng.sample(range(1, game.balls + 1), calls)
    while has_won(game, mine, called):
        called.pop()

    start(page, p=link(preset, win, cards, mine, f"table{digits(called)}"))
    values, score, command = figures(page)
    found = exact.chances(game, cards, mine, called)
    expected = [found.share, found.among, found.alone, found.next_call, found.calls_left]
    assert values == pytest.approx(expected, rel=1e-9, abs=1e-300)
    assert score == page.evaluate("(args) => odds.chance(...args)", [found.share, cards == 1])
    assert printed(command)


@pytest.mark.parametrize(("preset", "win"), RULES)
def test_a_dealt_game_ends_with_its_first_winner(page, preset, win):
    game = game_of(preset, win)
    mine = random_card(game, 1)
    start(page, p=link(preset, win, 100, mine, "deal1n0"))
    deal = page.evaluate(f"odds.withholdChances(), {DEAL}")
    calls, everyone = deal["calls"], [mine, *deal["rivals"]]
    assert len({tuple(card) for card in everyone}) == 100 and len(set(calls)) == len(calls)
    assert not any(has_won(game, card, calls[:-1]) for card in everyone)
    assert any(has_won(game, card, calls) for card in everyone)
    assert deal["winners"] == [card for card in deal["rivals"] if has_won(game, card, calls)]
    assert deal["oneAway"] == sum(is_one_away(game, card, calls) for card in everyone)


@pytest.mark.parametrize("preset", WINS)
def test_dealt_games_last_as_long_as_they_should(page, preset):
    game, games = game_of(preset, "usual"), 2000
    position = {"preset": preset, "win": "usual", "cards": 10}
    position["mine"] = random_card(game, 1)
    lengths = page.evaluate(
        "([at, n]) => odds.range(n).map((seed) => odds.dealOf({ ...at, seed }).calls.length)",
        [position, games],
    )
    law = exact.length(game, 10)
    assert abs(sum(lengths) / games - law.mean()) < 4 * law.std() / games**0.5


def test_a_game_is_played_to_its_end_from_disk(visit):
    game = load_game("loteria")
    address = link("loteria", "usual", 1000, FIRST_CARD, "deal7n0")
    page = visit(f"{WATCH}?p={address}", 360, "dark", disk=True)
    deal = page.evaluate(DEAL)
    graph = []
    for made in range(len(deal["calls"])):
        called = deal["calls"][:made]
        share = exact.chances(game, 1000, FIRST_CARD, called).share
        assert answers(page)["chances"].values[0] == pytest.approx(share, rel=1e-9)
        graph.append(f"{page.evaluate('(p) => odds.chance(p)', share)} after {made}")
        expect(page.locator("#mine .marked")).to_have_count(len({*called} & {*FIRST_CARD}))
        page.get_by_role("button", name="Call the").click()
        expect(page.locator("#title")).to_have_text(shown_name(deal["calls"][made]))

    ending = rf"on call {len(deal['calls'])}\. Of the 1,000 cards, {deal['oneAway']} w\w+ one away"
    expect(page.locator("#news")).to_have_text(re.compile(ending))
    page.reload()
    expect(page.locator("#news")).to_have_text(re.compile(ending))
    page.wait_for_selector(".explorer[aria-busy=false]")
    expect(page.locator("#graph [role=img]")).to_have_accessible_name(
        f"Your chance, call by call: {'; '.join(graph)}; 0% after {len(graph)}."
    )
    assert not Axe().run(page, ".explorer", {"preload": False}).response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#mine .marked")).to_have_count(0)


def test_it_plays_by_itself_until_it_is_paused(page):
    start(page, p=link("loteria", "full", 2, FIRST_CARD, "deal1n0"))
    page.get_by_role("button", name="Let it play").click()
    page.wait_for_url(re.compile(r"deal1n[2-9]"))
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#play")).to_have_text("Let it play")


def test_a_real_table_from_the_keyboard(page):
    start(page, p=blank("loteria"))
    start(page, game="loteria")
    page.get_by_label("Real table").press("Space")
    typed = page.locator("#typed")

    def enter(text):
        typed.fill(text)
        typed.press("Enter")

    enter("El Gallo, diablito 3 4 5 6 6 8 9 10 11 12 13 14 15")
    page.get_by_role("button", name="Start", exact=True).focus()
    page.keyboard.press("Enter")
    expect(page.locator("#mistake")).to_contain_text("Fill every cell")
    enter("16")
    page.get_by_role("button", name="Start", exact=True).press("Enter")
    mine = [1, 2, 3, 4, 5, 6, 6, *range(8, 17)]

    enter("1 2 3")
    expect(page.locator("#mine .wanted .number")).to_have_text(["4", "6", "6"])
    for text, cause in [("2", "called already"), ("55", "not in the deck"), ("ba", "could be")]:
        enter(text)
        expect(page.locator("#typed-mistake")).to_contain_text(cause)
    before = answers(page)
    share = exact.chances(load_game("loteria"), 10, mine, [1, 2, 3]).share
    assert before["chances"].values[0] == pytest.approx(share, rel=1e-9)

    page.locator("#board [tabindex='0']").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#line")).to_have_text("Call 4")
    page.get_by_role("button", name="Undo", exact=True).press("Enter")
    assert answers(page) == before
    page.reload()
    assert answers(page) == before
    page.locator("#mine .wanted").first.click()
    expect(page.locator("#score")).to_have_text("You win!")
    with pytest.raises(InputError, match="won"):
        exact.chances(load_game("loteria"), 10, mine, [1, 2, 3, 4])


def test_a_damaged_address_gets_a_message_and_no_position(page):
    whole = link("loteria", "usual", 10, FIRST_CARD, "table0106")
    cut = [whole[:end] for end in range(len(whole))]
    changed = [whole.replace("-10-", "-11-"), whole.replace("0106-", "0107-"), f"{whole}0"]
    impossible = [
        link("loteria", "usual", 10, FIRST_CARD, "table0101"),
        link("loteria", "usual", 10, FIRST_CARD, "table55"),
        link("loteria", "usual", 10, FIRST_CARD, "deal1n54"),
        link("loteria", "usual", 10, FIRST_CARD[1:], "table"),
        link("loteria", "usual", 0, FIRST_CARD, "table"),
        link("loteria", "x", 10, FIRST_CARD, "table"),
        link("bingo75", "usual", 10, [*range(1, 13), 0, *range(13, 25)], "table"),
    ]
    damaged = [f"p={address}" for address in cut + changed + impossible]
    damaged += ["p", whole[10:], "v=3&game=loteria&cards=1"]
    assert page.evaluate(SHOWN_FOR_EACH, damaged) == [[True, False]] * len(damaged)
    for ending in ["&utm_source=a+chat", ".", ").", "%5D"]:
        follow(page, f"p={whole}{ending}")
        expect(page.locator("#mine .marked")).to_have_count(2)
        expect(page.locator("#damage")).to_be_hidden()


def test_a_saved_link_opens_on_the_same_game(page):
    start(page, p="loteria-usual-10-01062327464228393503415404454048-deal2024n6-695ec9ac")
    assert now(page, "called") == [25, 36, 41, 45, 34, 2]
    start(
        page,
        p="bingo75-corners-80-03183348630116314661052000506502173247620419344964-enter0764-75b139aa",
    )
    expect(page.locator("#rule")).to_have_text("a line or the four corners")
    assert now(page, "mine", "called", "mode") == (CARDS["bingo75"], [7, 64], "enter")


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("chorro", "chorro: a line"),
        ("Esquinas", "esquinas: the four corners"),
        ("centro", "centro: the centre"),
        ("centrito", "centro: the centre"),
        ("llena", "llena: a full card"),
    ],
)
def test_a_link_is_typed_in_the_players_words(page, word, rule):
    shown = ask(page, game="loteria", patterns=word, cards="30.")["chances"]
    expect(page.locator("#rule")).to_have_text(rule)
    mean = exact.chances(load_game("loteria", patterns=word), 30, FIRST_CARD).calls_left
    assert shown.values[-1] == pytest.approx(mean, rel=1e-9)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"patterns": "pozo"}, "“centro” for the middle"),
        ({"game": "bingo75", "patterns": "3 lines"}, "no pattern “3 lines”"),
        ({"game": "tambola"}, "Write loteria or bingo75"),
        ({"cards": "12000"}, "from 1 to 10,000"),
    ],
)
def test_a_typed_link_that_names_no_game_says_why(page, typed, cause):
    start(page, **typed)
    expect(page.locator("#damage")).to_contain_text(cause)
    expect(page.locator("#mine")).to_be_hidden()


def test_every_picture_stands_above_its_name_but_for_the_dated_two(page):
    start(page, p=link("loteria", "usual", 10, range(25, 41), "table"))
    for holder, count in [("#mine", 16), ("#board", 54)]:
        faces = page.evaluate(FACES, holder)
        assert len({picture for picture, _, _ in faces if picture}) == count - 2
        assert [text for picture, text, _ in faces if not picture] == ["26", "38"]
        assert all(fits for picture, _, fits in faces if picture)


# Two balls, since a quick second tap on one is a bounce.
@pytest.mark.parametrize(("motion", "ball"), [("no-preference", 1), ("reduce", 6)])
def test_beans_fall_only_for_those_who_want_motion(page, motion, ball):
    page.emulate_media(reduced_motion=motion)
    start(page, p=link("loteria", "usual", 10, FIRST_CARD, "table"))
    call = """(ball) => {
        document.querySelector(`#board [value="${ball}"]`).click();
        return document.querySelector("#mine").getAnimations({ subtree: true }).length;
    }"""
    assert bool(page.evaluate(call, ball)) == (motion != "reduce")
    expect(page.locator("#mine .marked")).to_have_count(1)
