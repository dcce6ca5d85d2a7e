"""The audit: its false alarms, its power, and what the command says."""

import json
import pickle
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, stats

from bingo_odds import Game, InputError, design, exact, load_game, questions, simulate
from bingo_odds.cards import CardSet, read_cards

CARDS = Path(__file__).parents[1] / "cards"
BINGO, LOTERIA = load_game("bingo75"), load_game("loteria")
PAIRS = Game(rows=1, columns=2, pools=40, patterns=["full"])


@pytest.fixture
def run(run, monkeypatch):
    monkeypatch.chdir(CARDS)
    return lambda line, status=0: run(f"audit {line}", status)


@pytest.fixture
def many(monkeypatch):
    """Audits by the hundred need no random cards beside them."""
    for name in ("length", "winners"):
        monkeypatch.setattr(f"bingo_odds.questions._audit.{name}", lambda *_, **__: None)

    def many(game, cards, trials, runs):
        return [questions.audit(game, cards, trials=trials, seed=s, threads=1) for s in range(runs)]

    return many


def test_equal_cards_split_one_share():
    found = questions.audit(BINGO, read_cards(CARDS / "warn-equal-cards.csv", BINGO), trials=10**5)
    assert (found.fair, found.uneven) == (False, [0, 1, 2, 3])
    assert found.shares[0].value == found.shares[3].value == found.worst.value / 4
    assert found.best.value == 4 * max(map(float, found.shares))
    assert found.random_length.mean() == exact.length(BINGO, 4).mean()
    assert pickle.loads(pickle.dumps(found)).layout == found.layout


def test_a_hundred_equal_cards_among_ten_thousand_are_found():
    game = load_game("bingo75", patterns="corners")  # the quickest to play
    cards = simulate.deal(game, 10_000)
    cards[:100] = cards[0]
    found = questions.audit(game, cards, threads=1)
    assert not found.fair
    assert set(found.uneven) >= set(range(100))
    assert found.worst < 0.1 < found.luck[0]  # so a lone card this poor would be flagged too


def test_equal_cards_are_found_on_too_few_trials_to_judge_one_card():
    cards = simulate.deal(BINGO, 10_000)
    cards[:100] = cards[0]
    found = questions.audit(BINGO, cards, trials=10_000)
    assert found.luck[0] == 0 and found.detects > 1
    assert set(found.uneven) >= set(range(100))


def test_nearly_equal_cards_are_found_as_a_group(run, tmp_path):
    cards = simulate.deal(LOTERIA, 2000)
    cards[:38] = cards[0]
    cards[:38, 0, 1] = np.setdiff1d(np.arange(1, 55), cards[0])
    found = questions.audit(LOTERIA, cards, trials=4000)
    assert (found.fair, found.uneven) == (False, [])
    assert found.uneven_group.cards in (15, 31, 62) and found.uneven_group.wins < 0.6
    np.savetxt(path := tmp_path / "cards.csv", cards.reshape(-1, 16), "%d")
    assert "with the commonest balls won" in run(f"loteria {path} --trials 4000")


RING = np.array([[[1 + n, 1 + (n + 1) % 40]] for n in range(40)])


@pytest.mark.parametrize(
    "cards", [RING, RING[::2], RING[::4].repeat(3, axis=0)], ids=["ring", "disjoint", "copies"]
)
@pytest.mark.parametrize("trials", [50, 2000])
def test_a_fair_set_is_seldom_flagged(many, cards, trials):
    # At one in 100, over 7 alarms in 200 have a chance of 0.001.
    assert sum(not found.fair for found in many(PAIRS, cards, trials, 200)) <= 7


def chernoff(seen, fair, trials):
    return np.exp(-trials * stats.entropy([seen, 1 - seen], [fair, 1 - fair]))


def test_the_tests_of_cards_and_of_groups_share_one_false_alarm_in_a_hundred(monkeypatch):
    """Each is pushed to the brink of an alarm, where its bounds must add up to its allowance."""
    trials, real = 10_000, simulate.play(PAIRS, RING[:16], trials=10_000)
    disjoint = RING[:32:2]  # their groups are the first 8, 4, 2 and 1

    def audited(half):
        shares = [replace(real.shares[0], value=x / 8) for x in [half] * 8 + [1 - half] * 8]
        monkeypatch.setattr(simulate, "play", lambda *_, **__: replace(real, shares=shares))
        return questions.audit(PAIRS, disjoint, trials=trials)

    brink = optimize.brentq(lambda x: 2 * 4 * chernoff(x, 0.5, trials) - 0.001, 0.5, 0.6)
    assert audited(brink - 1e-5).fair
    assert audited(brink + 1e-5).uneven_group.cards == 8
    for multiple in audited(0.5).luck:
        assert 2 * 16 * chernoff(multiple / 16, 1 / 16, trials) == pytest.approx(0.009)


@pytest.mark.parametrize("ties", [False, True])
def test_the_departure_that_is_said_to_be_detected_is_flagged_nine_times_in_ten(many, ties):
    # The last card stands alone; the others stand in twos that share a ball, or are equal.
    second = [[3 * n + 1, 3 * n + 3 - ties] for n in range(12)]
    cards = np.array([*([3 * n + 1, 3 * n + 2] for n in range(12)), *second, [39, 40]])[:, None]
    (long,) = many(PAIRS, cards, 10**6, 1)
    departure, trials = long.best.value - 1, 1000
    for _ in range(8):  # `detects` falls about as the root of the trials
        trials = round(trials * (many(PAIRS, cards, trials, 1)[0].detects / departure) ** 2)
    flagged = np.mean([24 in found.uneven for found in many(PAIRS, cards, trials, 300)])
    assert 0.8 < flagged < 0.97


def test_the_spread_leaves_out_the_noise(many):
    cards = np.array([[[1, 2]], [[1, 2]], [[3, 4]], [[5, 6]]])  # shares 1/6, 1/6, 1/3, 1/3
    squares = [found.spread**2 for found in many(PAIRS, cards, 200, 200)]
    assert np.mean(squares) == pytest.approx(1 / 9, abs=4 * np.std(squares) / np.sqrt(200))


def test_shared_patterns_stand_beside_those_of_random_cards():
    game = Game(rows=2, columns=2, pools=[30, 30], patterns=["columns"])
    cards = np.array([[[1, 31 + n], [2, 32 + n]] for n in range(20)])
    found = questions.audit(game, cards, trials=100)
    missed = (1 - 1 / 435) ** 2  # each column is one of 435 pairs
    expected = sum(1 - missed**earlier for earlier in range(20))
    assert found.sharing == 19
    assert abs(found.random_sharing.value - expected) < 4 * found.random_sharing.stderr


@pytest.mark.parametrize(
    "game",
    [
        load_game("bingo75", patterns=["2 lines", "stamps"]),
        load_game("tambola", patterns=["corners", "early5"]),
    ],
)
def test_an_array_is_audited_as_it_is_played(game):
    cards = simulate.deal(game, 5)
    found = questions.audit(game, cards, trials=500)
    assert found.shares == simulate.play(game, cards, trials=500).shares
    assert questions.audit(game, cards.tolist(), trials=500).shares == found.shares
    assert questions.audit(game, CardSet(tuple("abcde"), cards, ()), trials=500)[2] == found.shares


@pytest.mark.parametrize("cards", ["cards.csv", None, [[[1]], [[1, 2]]], np.ones((2, 4, 4))])
def test_what_is_no_set_of_cards_is_refused(cards):
    with pytest.raises(InputError):
        questions.audit(LOTERIA, cards)


def test_tickets_are_played_and_shown_in_their_own_numbering(run):
    game = load_game("bingo90")
    cards = read_cards(CARDS / "more" / "tens-end-the-column.json", game)
    own = simulate.play(replace(game, pools=[10] * 9), cards.balls, trials=500)
    assert questions.audit(game, cards, trials=500).shares == own.shares
    assert "\n  10  .   21 " in run("bingo90 more/tens-end-the-column.json --trials 500")
    assert "\n  4   17  30 " in run("more/zero.toml more/ball-zero.txt --trials 500")


def test_every_layout_gives_the_same_numbers(run):
    names = [path.name for path in CARDS.glob("bingo-*")]
    answers = [run(f"bingo75 {name} --patterns rows --trials 5000 --json") for name in names]
    assert len(answers) == 7
    numbers = {(a["mean_calls"], a["tie"], *(c["share"] for c in a["cards"])) for a in answers}
    assert len(numbers) == 1
    assert {answer["layout"].split()[0] for answer in answers} == {"a", "JSON;"}


def test_the_verdict_gives_sizes_and_claims_no_more_than_was_seen(run, tmp_path):
    unfair = run("bingo75 warn-equal-cards.csv --trials 100000")
    assert "The set is not fair.\nThe best card won 1.3" in unfair
    assert "and the worst 0.6" in unfair and "bingo-odds deal" in unfair
    short = run("bingo75 warn-equal-cards.csv --trials 2")
    assert "does not prove" in short and "too short" in short and "deal" not in short
    assert run("bingo75 warn-equal-cards.csv --trials 2 --json")["detects"] is None
    np.savetxt(path := tmp_path / "one.txt", simulate.deal(BINGO, 1)[0], "%d")
    assert "A lone card" in run(f"bingo75 {path} --trials 100")
    assert run(f"bingo75 {path} --trials 100 --json")["fair"]


def test_unfair_strips_are_not_told_to_be_strips(run, tmp_path):
    strips = design.deal(load_game("bingo90"), 12, seed=1)
    np.savetxt(path := tmp_path / "strips.csv", strips.reshape(12, -1), "%d", ",")
    text = run(f"bingo90 {path} --patterns top --trials 100000")
    assert "not fair" in text and "loose or in strips" in text and "deal" not in text


def test_names_make_one_deck_of_any_size_that_holds_them(run, tmp_path):
    words = [f"word{a}{b}" for a in "abcdef" for b in "abcdefgh"]
    (path := tmp_path / "words.csv").write_text(f"{','.join(words[:24])}\n{','.join(words[24:])}")
    line = f"bingo75 {path} --layout names --trials 100 --balls"
    assert ", 63 balls" in run(f"{line} 63")
    assert "mend the spellings, or say --balls 48" in run(f"{line} 40", status=2)


def test_a_smaller_deck_is_played_only_when_it_is_given(run):
    line = "loteria open/dealt-30-words.csv --trials 20000"
    assert "say --balls 30;" in run(line, status=2)
    answer = run(f"{line} --balls 30 --json")
    assert (answer["balls"], answer["unused_balls"]) == (30, 0)
    assert answer["mean_calls"] == pytest.approx(8.96, abs=4 * answer["stderr"]["mean_calls"])
    assert "Balls that are on no card: 24 of 54." in run(f"{line} --balls 54")


def test_the_layout_flag_reaches_the_reader(run):
    text = run("bingo90 more/three-tickets-across.csv --layout side-by-side --trials 100")
    assert "Read as blocks side by side, 3 across" in text


def test_ids_stay_text(run, tmp_path):
    ids = ["<b>\x1b[31m", "007", "=1+1", "1e3"]
    cards = json.loads((CARDS / "bingo-grids.json").read_text())
    path = tmp_path / "cards.json"
    path.write_text(json.dumps([card | {"id": i} for card, i in zip(cards, ids, strict=True)]))
    line = f"bingo75 '{path}' --trials 100"
    assert [card["id"] for card in run(f"{line} --json")["cards"]] == ids
    text = run(line)
    assert "007" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bingo75 bad-wrong-column.csv", "card 2, line 3, has 61 under B"),
        ("bingo75 bingo-blocks.txt --method exact", "no exact method"),
        ("bingo75 bingo-blocks.txt --layout rows", "unknown layout 'rows'"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    (said,) = run(line, status=2).splitlines()
    assert message in said


def test_doubled_pictures_are_named_in_text_json_and_python(run):
    line = "loteria open/doubled.csv --trials 100"
    assert "Cards with a doubled picture (1): card A has 6 twice." in run(line)
    answer = run(f"{line} --json")
    assert (answer["doubled"], len(answer["cards"])) == (["A"], 2)
    balls = read_cards(CARDS / "open" / "doubled.csv", LOTERIA).balls[::-1]
    assert simulate.play(LOTERIA, balls, trials=100).doubled == [1]
    assert questions.audit(LOTERIA, balls, trials=100).doubled == [1]


def test_only_loteria_takes_a_ball_twice_and_no_game_takes_one_three_times():
    for game, copies in (LOTERIA, 3), (load_game("bingo80"), 2), (replace(LOTERIA, rows=3), 2):
        cards = simulate.deal(game, 1)
        cards[0, :copies, 0] = cards[0, 0, 0]
        with pytest.raises(InputError, match=r"card 1 holds one ball (more than )?twice"):
            simulate.play(game, cards)


def test_shares_with_doubled_pictures_are_those_of_every_order_of_calls():
    game = load_game("loteria", patterns=["corners", "centre"])
    cards = np.tile(np.arange(20, 36).reshape(4, 4), (3, 1, 1))
    cards[:, ::3, ::3] = np.reshape([[1, 1, 2, 3], [1, 2, 4, 5], [6, 7, 3, 4]], (3, 2, 2))
    cards[:, 1:3, 1:3] = np.reshape([[4, 5, 6, 7], [3, 3, 6, 7], [1, 2, 5, 6]], (3, 2, 2))
    calls = np.array(list(permutations(range(7))))[:, cards.clip(max=7) - 1]
    wins = np.minimum(calls[..., ::3, ::3].max((2, 3)), calls[..., 1:3, 1:3].max((2, 3)))
    first = wins == wins.min(axis=1, keepdims=True)
    shares = (first / first.sum(axis=1, keepdims=True)).mean(axis=0)
    for seen, share in zip(simulate.play(game, cards, trials=10**5).shares, shares, strict=True):
        assert abs(seen.value - share) < 4 * seen.stderr


def test_a_doubled_picture_counts_once_in_a_shared_pattern():
    cards = np.arange(1, 49).reshape(3, 4, 4)
    cards[:, 0] = [[1, 1, 2, 3], [1, 2, 3, 3], [1, 2, 3, 4]]
    assert questions.audit(load_game("loteria", patterns="rows"), cards, trials=100).sharing == 1
