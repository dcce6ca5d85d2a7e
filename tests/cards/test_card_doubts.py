"""Files with two readings: the evidence in them decides, or they are refused with both."""

import json
import re
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import openpyxl
import pytest
from test_card_layouts import FIRST_TICKET, MORE, workbook, written
from test_cards import BINGO, FOUR_CARDS, FOUR_TABLAS, LOTERIA, SAMPLES, TICKETS, deal, read, table

from bingo_odds import Game, InputError, design, load_game
from bingo_odds.cards import read_cards
from bingo_odds.cards._deck import _chance

OPEN = SAMPLES / "open"
SONGS = load_game(OPEN / "songs.toml")
LISTS = (OPEN / "cards-as-lists.md").read_text()
STRIPS = read_cards(OPEN / "two-strips-three-across.csv", TICKETS, layout="side-by-side").balls
TREES = "the ash tree the pine tree the elm tree; the fir tree the holly tree the oak tree"
DEALT = ["id", *(f"r{r}c{c}" for r in range(1, 5) for c in range(1, 5))]


@pytest.mark.parametrize(
    ("name", "game", "count", "first"),
    [
        (
            "two-strips-three-across.csv",
            TICKETS,
            12,
            "18 33 40 70 89; 4 21 34 52 62; 23 35 49 58 78",
        ),
        ("three-across-trailing-comma.csv", TICKETS, 3, FIRST_TICKET),
        ("same-heading.csv", SONGS, 4, "cedar fir hazel; rowan larch poplar"),
        ("cards-as-lists.md", SONGS, 3, TREES),
        ("false-blanks.txt", TICKETS, 2, "4 23 41 60 85; 12 35 47 71 90; 9 18 52 66 79"),
    ],
)
def test_a_sample_is_read_with_nothing_left_out(name, game, count, first):
    cards = read_cards(OPEN / name, game)
    assert (cards.ids, written(cards)) == (tuple(map(str, range(1, count + 1))), first)
    assert cards.warnings == ()


def abreast(cards, gap=False, end=()):
    """Bands of as many cards as a card has rows, so that a line is as long as a card."""
    bands = map(np.hstack, np.split(cards, len(cards) // cards.shape[1]))
    rows = ([[*(x or "" for x in row), *end] for row in band] + [[]] * gap for band in bands)
    return "".join(map(table, rows))


def on_lines(cards, end=()):
    return table([*(x or "" for x in card.flat), *end] for card in cards)


@pytest.mark.parametrize("end", [(), ("",), ("", "")])
def test_rising_columns_or_gaps_decide_how_strips_stand(end):
    upside_down = STRIPS[:, ::-1]
    for text, cards in [
        (abreast(STRIPS, end=end), STRIPS),
        (on_lines(STRIPS, end), STRIPS),
        (abreast(upside_down, gap=True, end=end), upside_down),
    ]:
        assert np.array_equal(read(text, TICKETS).balls, cards)


@pytest.mark.parametrize(
    "text",
    [
        abreast(STRIPS[:, ::-1]),
        on_lines(STRIPS[:, ::-1]),
        "\n".join(map(on_lines, np.split(STRIPS, 4))),
        abreast(STRIPS).rsplit("\n", 2)[0],
    ],
    ids=["no sign", "nor on lines", "gaps against columns", "a row lost"],
)
def test_tickets_are_refused_if_the_signs_do_not_agree(text):
    with pytest.raises(InputError, match="--layout lines or --layout side-by-side"):
        read(text, TICKETS)


@pytest.mark.parametrize("game", [LOTERIA, TICKETS, load_game("bingo80")])
def test_a_ball_twice_on_a_card_tells_against_a_reading(game):
    cards = deal(game, 1, 12)
    for text in abreast(cards), on_lines(cards):
        assert np.array_equal(read(text, game).balls, cards)


def test_doubled_tablas_abreast_need_a_sign_too():
    cards = np.arange(1, 129).reshape(8, 4, 4)
    cards[:, 0, 0], game = cards[:, 0, 1], replace(LOTERIA, pools=128)
    assert np.array_equal(read(abreast(cards, gap=True), game).balls, cards)
    with pytest.raises(InputError, match="side-by-side"):
        read(abreast(cards), game)


@pytest.mark.parametrize(("path", "count"), [(OPEN, 4), (MORE, 5)])
def test_a_first_line_of_one_to_sixteen_must_be_told(path, count):
    path /= "tabla-1-dropped.csv" if path == OPEN else "counted-header.csv"
    with pytest.raises(InputError, match=r"line 1 .* --layout header or --layout no-header"):
        read_cards(path, LOTERIA)
    cards = read_cards(path, LOTERIA, layout="no-header").balls
    assert (len(cards), cards[0].ravel().tolist()) == (count, [*range(1, 17)])
    assert np.array_equal(read_cards(path, LOTERIA, layout="header").balls, cards[1:])


@pytest.mark.parametrize(("game", "start"), [(BINGO, 1), (TICKETS, 1), (LOTERIA, 0)])
def test_a_count_that_is_no_card_is_a_header(game, start):
    cards = deal(game, 1, 7)
    text = table([range(start, start + cards[0].size), *cards.reshape(7, -1)])
    assert np.array_equal(read(text, game).balls, cards)


def test_a_first_card_of_words_is_kept_or_the_doubt_is_told():
    game = Game(rows=2, columns=2, pools=40)
    assert len(read("w1,w2,w3,w4\nw5,w6,w7,w8\nw9,w5,w7,w6", game, layout="lines").ids) == 3
    text = "oak,elm,ash,fir\ncat,dog,hen,pig\ndog,cat,pig,owl\nowl,hen,cat,dog"
    assert len(read(text.replace("oak", "OWL"), game, layout="lines").ids) == 4
    with pytest.raises(InputError, match="--layout header or --layout no-header"):
        read(text, game, layout="lines")


def narrow(balls, count, prefix=""):
    return np.char.add(prefix, deal(replace(LOTERIA, pools=balls), 1, count).astype(str))


@pytest.mark.parametrize(
    ("balls", "count", "prefix"), [(30, 6, "w"), (30, 6, ""), (48, 10, ""), (53, 60, "w")]
)
def test_cards_from_a_smaller_deck_are_refused_with_a_way_out_each_way(balls, count, prefix):
    cells = narrow(balls, count, prefix).reshape(-1, 4)
    text, least = table(cells), len(np.unique(cells)) if prefix else cells.astype(int).max()
    with pytest.raises(InputError, match=f"say --balls {least}; .* as in --balls 54"):
        read(text, LOTERIA)
    assert read(text, LOTERIA, balls=balls).pools == (balls,)
    assert read(text, LOTERIA, balls=54).pools == ()
    assert len(read(text, load_game("loteria", balls=balls)).ids) == count


def test_a_handful_of_cards_is_judged_only_if_it_was_dealt():
    cards = narrow(20, 5).reshape(5, 16)
    assert len(read(table([*cards] * 10), LOTERIA, layout="lines").ids) == 50
    with pytest.raises(InputError, match="say --balls 20"):
        read(table([DEALT, *([n, *card] for n, card in enumerate(cards[:3], 1))]), LOTERIA)


@pytest.mark.parametrize("random", [False, True])
@pytest.mark.parametrize(("words", "count"), [(24, 3), (30, 4), (36, 6)])
def test_a_few_cards_from_deal_are_not_played_with_a_larger_deck(words, count, random, tmp_path):
    cards = design.deal(replace(LOTERIA, pools=words), count, seed=1, random=random)
    rows = [[n, *(f"w{ball}" for ball in card.flat)] for n, card in enumerate(cards, 1)]
    for data in table([DEALT, *rows]), workbook(tmp_path / "a.xlsx", [DEALT, *rows]).read_bytes():
        with pytest.raises(InputError, match=f"say --balls {len(np.unique(cards))};"):
            read(data, LOTERIA)


def test_the_chance_of_so_few_names_is_that_of_counting_the_cards():
    cards = list(combinations(range(7), 3))
    used = [len({*a, *b, *c}) for a, b, c in product(cards, repeat=3)]
    found = _chance(np.array([3, 2, 2, 1, 1, 0, 0]), cards=3, named=True, is_level=False)
    assert found == pytest.approx(np.mean(np.array(used) <= 5))


def test_even_use_of_the_other_balls_shows_that_the_deck_ends_there():
    cards = np.char.add("w", (np.arange(160) % 52).astype(str))
    with pytest.raises(InputError, match="say --balls 52"):
        read(table(cards.reshape(-1, 4)), LOTERIA)


def test_cards_that_share_no_ball_are_no_sign_of_a_smaller_deck():
    cards = np.random.default_rng(1).permutation(50)[:48].reshape(3, 16) + 1
    text = table([DEALT, *([n, *card] for n, card in enumerate(cards, 1))])
    assert len(read(text, replace(LOTERIA, pools=50)).ids) == 3


def test_gaps_among_numbers_and_in_one_pool_are_another_deck_too():
    with pytest.raises(InputError, match="say --layout names --balls 27"):
        read(table(2 * narrow(27, 10).astype(int).reshape(-1, 4)), LOTERIA)
    cards = deal(replace(BINGO, pools=[15, 15, 15, 15, 10]), 1, 10)
    with pytest.raises(InputError, match=r"pools in a game file; .* --balls 75"):
        read(on_lines(cards), BINGO)


def test_numbers_from_a_larger_deck_are_no_names():
    cards = narrow(54, 30).astype(int)
    with pytest.raises(InputError, match="give --balls"):
        read(on_lines(np.where(cards > 30, cards + 21, cards)), LOTERIA)


@pytest.mark.parametrize("game", [LOTERIA, BINGO, TICKETS, replace(LOTERIA, pools=255)])
def test_random_cards_that_leave_balls_unused_are_read(game):
    for count in range(6, 16):
        cards = deal(game, count, count)
        assert np.array_equal(read(json.dumps(cards.tolist()), game).balls, cards)


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(?m)^\d\.", "-", LISTS),
        re.sub(r"(?m)^\d\.", "* [ ]", LISTS).replace("---", "* * *"),
        re.sub(r"(?m)^(\d)\.", r"\1)", LISTS).replace("\n", "\n\n"),
        re.sub(r"## (.*)", r"**\1:**", "# Trees\n" + LISTS),
        re.sub(r"(?m)^\d\.", "  -", LISTS).replace("##", "-"),
        re.sub(r"(?m)^(##.*|---|)\n", "", LISTS),
        re.sub(r"(?m)^(##.*|---)\n", "", re.sub(r"(?m)^\d\.", "•", LISTS)),
    ],
    ids=["bullets", "boxes", "loose", "bold", "nested", "only counts", "only gaps"],
)
def test_other_lists_hold_the_same_three_cards(text):
    cards = read(text, SONGS)
    assert (cards.ids, written(cards)) == (("1", "2", "3"), TREES)


def test_a_list_is_checked_like_any_card():
    with pytest.raises(InputError, match="card 2, line 14, has 5 cells, not 6"):
        read(LISTS.replace("6. the birch tree\n", ""), SONGS)
    with pytest.raises(InputError, match="--layout by-row or --layout by-column"):
        read(LISTS, replace(SONGS, patterns=["rows"]))
    cards = deal(LOTERIA, 1, 16)  # sixteen items, but each is a card
    text = "".join(f"{n}. {' '.join(map(str, card.flat))}\n" for n, card in enumerate(cards, 1))
    assert np.array_equal(read(text, LOTERIA).balls, cards)


@pytest.mark.parametrize("key", ["fila{}", "Line {}", "r_{}", "{}", "col{}", "Columna {}"])
def test_json_rows_stand_under_any_word_and_a_count(key):
    grids = FOUR_TABLAS.reshape(4, 4, 4)
    runs = (grids.transpose(0, 2, 1) if "col" in key.lower() else grids).tolist()
    cards = [{key.format(n): card[n] for n in (2, 0, 3, 1)} for card in runs]
    assert np.array_equal(read(json.dumps(cards), replace(LOTERIA, patterns="rows")).balls, grids)
    by_id = {key.format(n): card for n, card in enumerate(FOUR_TABLAS.tolist())}
    assert np.array_equal(read(json.dumps(by_id), LOTERIA).balls, grids)


@pytest.mark.parametrize("game", [LOTERIA, BINGO, TICKETS])
def test_a_json_card_in_several_shapes_is_one_card(game):
    grids = deal(game, 1, 3)
    shapes = [
        {"items": sorted(grid[grid > 0].tolist()), "grid": grid.tolist(), "cols": grid.T.tolist()}
        for grid in grids
    ]
    cards = read(json.dumps([{"id": f"A{n}", **card} for n, card in enumerate(shapes)]), game)
    assert cards.ids == ("A0", "A1", "A2") and np.array_equal(cards.balls, grids)


def test_a_players_json_cards_stay_apart_even_if_they_are_equal():
    one, two = FOUR_TABLAS.reshape(4, 4, 4)[:2]
    for other in one, two.ravel():
        hand = {"name": "Ana", "first": one.tolist(), "second": other.tolist()}
        assert read(json.dumps(hand), LOTERIA).ids == ("first", "second")


def test_json_columns_may_be_named_in_spanish():
    grids = FOUR_TABLAS.reshape(4, 4, 4)
    text = json.dumps([{"columnas": grid.T.tolist()} for grid in grids])
    assert np.array_equal(read(text, LOTERIA).balls, grids)


def test_accents_part_only_the_names_that_share_a_card():
    cards = read("papa,papá\nárbol,sol\n\nmar,pan\narbol,papá", Game(rows=2, columns=2, pools=9))
    assert cards.balls.ravel().tolist() == [1, 2, 3, 4, 5, 6, 3, 2]


def test_a_workbook_says_what_is_hidden_and_refuses_a_formula_without_a_value(tmp_path):
    path = workbook(tmp_path / "cards.xlsx", FOUR_CARDS.reshape(4, 25).tolist())
    book = openpyxl.load_workbook(path)
    book.active.row_dimensions[2].hidden = True
    book.save(path)
    cards = read_cards(path, BINGO)
    assert np.array_equal(cards.balls, FOUR_CARDS[[0, 2, 3]])
    assert cards.warnings == ("Left out (1): the hidden row 2.",)
    book.active["A3"] = "=1+1"
    book.save(path)
    with pytest.raises(InputError, match="row 3 has a formula with no value"):
        read_cards(path, BINGO)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (re.sub(r"(?m)^\d\.", "1.", LISTS), TREES),
        (LISTS.replace(" tree", ", tree"), TREES.replace(" tree", ", tree")),
    ],
    ids=["all numbered 1", "commas in the cells"],
)
def test_a_list_as_markdown_allows_it(text, first):
    cards = read(text, SONGS)
    assert (cards.ids, written(cards)) == (("1", "2", "3"), first)


@pytest.mark.parametrize("title", ["", "Our cards\n"])
@pytest.mark.parametrize("heading", ["Name:,Date:,Round:", "T,R,E"])
def test_a_heading_as_wide_as_a_row_is_known_by_coming_back(title, heading):
    text = (OPEN / "same-heading.csv").read_text()
    cards = read(title + text.replace("Tree Bingo,,", heading), replace(SONGS, pools=30))
    assert np.array_equal(cards.balls, read(text, SONGS).balls)


def test_json_has_false_for_a_blank_and_rows_under_ordinals():
    rows = np.where(STRIPS > 0, STRIPS.astype(object), False).tolist()
    cards = [dict(zip(["1st_row", "2nd_row", "3rd_row"], card, strict=True)) for card in rows]
    assert np.array_equal(read(json.dumps(cards), TICKETS).balls, STRIPS)


def test_a_total_is_no_card():
    cards = read(table([DEALT, ["A", *range(2, 18)], ["Total", *range(21, 37)]]), LOTERIA)
    assert cards.ids == ("A",)
    assert "line 3, 'Total 21" in cards.warnings[0]


def test_a_card_may_equal_its_header():
    cards = read(table([range(1, 17), range(1, 17), *FOUR_TABLAS]), LOTERIA, layout="header")
    assert cards.balls.reshape(5, 16).tolist() == [[*range(1, 17)], *FOUR_TABLAS.tolist()]


def test_a_count_beside_a_label_that_is_unlike_the_ids_must_be_told():
    text = (MORE / "id-then-counts.csv").read_text().replace("code", "May 2024")
    with pytest.raises(InputError, match="--layout header or --layout no-header"):
        read(text, LOTERIA)


def test_neither_an_id_nor_the_free_cell_stands_in_for_a_missing_cell():
    rows = [[*DEALT[1:], "id"], [*range(21, 37), 1], [*range(31, 46), 2]]
    for end in [], [""]:
        with pytest.raises(InputError, match="line 3, has 15 cells"):
            read(table([row + end for row in rows]), LOTERIA)
    text = "oak,elm,ash\nfir,FREE,yew\nbox,bay,fig\n\nash,oak,fir\nFREE,box\nelm,yew,bay"
    with pytest.raises(InputError, match="card 2, line 6, has 'FREE'"):
        read(text, Game(rows=3, columns=3, pools=20, free=True))


def test_a_picture_by_its_number_and_by_its_name_must_be_told():
    text = "El gallo,La dama\nEl sol,La luna\n\n1,El pino\nLa rosa,El sol"
    game = Game(rows=2, columns=2, pools=54)
    with pytest.raises(InputError, match=r"1 and 'El gallo' could be .* --layout names"):
        read(text, game)
    assert read(text, game, layout="names").balls.max() == 7


@pytest.mark.parametrize("layout", [None, "names"])
def test_a_full_stop_or_wide_letters_are_other_spellings_unless_a_card_has_both(layout):
    game = Game(rows=2, columns=2, pools=9)
    cards = read("oak,elm\nash,fir\n\noak.,ｅｌｍ\nNo,No.", game, layout=layout)
    assert cards.balls.ravel().tolist() == [1, 2, 3, 4, 1, 2, 5, 6]


@pytest.mark.parametrize(("count", "words"), [(3, 30), (4, 40), (5, 40)])
def test_a_few_dealt_cards_that_go_round_their_words_show_the_deck(count, words):
    def dealt(deck):
        cells = np.char.add("w", (np.arange(16 * count) % deck).astype(str)).reshape(count, 16)
        return table([DEALT, *([n, *card] for n, card in enumerate(cells, 1))])

    with pytest.raises(InputError, match=f"say --balls {words};"):
        read(dealt(words), LOTERIA)
    assert len(read(dealt(53), LOTERIA).ids) == count  # a design may miss a ball of 54


def test_tickets_with_a_dash_for_a_blank_and_a_comma_at_the_end_have_no_ids():
    ticket = [[0, 10, 20, 30, 40, 50, 0, 0, 0], [0, 11, 21, 0, 0, 0, 60, 70, 80]]
    ticket.append([0, 0, 22, 31, 41, 0, 61, 0, 90])
    cards = read(table([*(x or "-" for x in row), ""] for row in ticket), TICKETS)
    assert cards.balls.tolist() == [ticket]


def test_a_word_like_a_blank_is_a_word_where_no_cell_is_free():
    cards = read("oak,elm\nx,fir\n\nash,x\nbox,bay", Game(rows=2, columns=2, pools=9))
    assert cards.balls.ravel().tolist() == [1, 2, 3, 4, 5, 3, 6, 7]
