"""Every 95% interval that a command prints covers the truth."""

import json
import math
from dataclasses import fields
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from bingo_odds import Estimate, Game, Tally, exact, load_game, questions
from bingo_odds.cli import _running, main

LOTERIA, BINGO = load_game("loteria"), load_game("bingo75")
SEEDS = range(200)


def assert_cover(covered):
    """No more than four standard errors short of 95%."""
    assert np.mean(covered) >= 0.95 - 4 * math.sqrt(0.95 * 0.05 / len(covered))


def holds(interval, truth):
    return interval[0] - 1e-12 <= truth <= interval[1] + 1e-12


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(_running, "build_parser", cache(_running.build_parser))

    def run(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def assert_answers_cover(run, line, truths):
    """`truths` gives, for an answer, the true value under each key that has an interval."""
    covered = {}
    for seed in SEEDS:
        answer = run(f"{line} --method simulation --threads 1 --seed {seed}")
        for key, interval in answer["interval"].items():
            covered.setdefault(key, []).append(holds(interval, truths(answer)[key]))
    assert covered
    for results in covered.values():
        assert_cover(results)


@pytest.mark.parametrize(
    "line",
    [
        "length bingo75 --cards 15 --prizes 2 --by-call 14",
        "winners loteria --cards 10 --held 2",
        "winners loteria --cards 10 --held 2 --by-call 45",
        "winners loteria --cards 30 --held 2 --on-call 9",
        "repeat loteria --balls 20 --players 3 --queued 4",
    ],
)
def test_the_intervals_of_an_answer(run, line):
    truths = run(line)
    assert_answers_cover(run, f"{line} --trials 200", lambda _: truths)


@cache
def law(cards, balls=54):
    return exact.length(load_game(LOTERIA, balls=balls), cards)


def jackpot_truths(answer):
    chance, next_chance = law(10).cdf([answer["call_limit"], answer["call_limit"] + 1])
    return {"chance": chance, "next_chance": next_chance, "expected_cost": 5 * chance}


@pytest.mark.parametrize(
    ("goal", "truths"),
    [
        ("--cards 10 --chance 0.6", lambda answer: {"chance": law(10).cdf(answer["calls"])}),
        ("--cards 10 --one-in 4 --prize 5", jackpot_truths),
        ("--cards 10 --calls 15", lambda answer: {"mean_calls": law(10, answer["balls"]).mean()}),
        ("--crowd-for 13", lambda answer: {"mean_calls": law(answer["cards"]).mean()}),
    ],
    ids=["calls", "jackpot", "deck", "crowd"],
)
def test_the_intervals_of_a_plan_hold_for_the_plan_that_was_found(run, goal, truths):
    assert_answers_cover(run, f"plan loteria {goal} --trials 200", truths)


def test_the_intervals_of_a_queue_hold_for_the_queue_that_was_found(run):
    line = "repeat loteria --balls 20 --players 3 --confidence 0.66"
    chances = run(line)["chances"]

    def truths(answer):
        return {"least": min(chances), "probability": chances[answer["queued"] or 0]}

    assert_answers_cover(run, f"{line} --trials 10", truths)


def test_the_bounds_on_queues_hold_for_all_lengths_together():
    plan = questions.shortest_queue(LOTERIA, 6, 0.9, method="simulation", trials=50)
    lows, highs = zip(*(chance.interval(1 - 0.05 / 51) for chance in plan.chances), strict=True)
    assert len(plan.chances) == 51
    assert plan.least_bounds == pytest.approx((min(lows), min(highs)))


def test_the_intervals_of_an_audit(run, tmp_path, monkeypatch):
    monkeypatch.setattr("bingo_odds.questions._audit._MOST_RANDOM_SETS", 2)
    ring = [(ball, ball % 7 + 1) for ball in range(1, 8)]  # fair, by its symmetry
    (game := tmp_path / "game.toml").write_text('rows=1\ncolumns=2\npools=7\npatterns=["full"]')
    np.savetxt(cards := tmp_path / "cards.csv", ring, "%d", ",")
    wins = np.array(list(permutations(range(1, 8))))[:, np.array(ring) - 1].max(axis=2)
    ends = wins.min(axis=1, keepdims=True)
    ties = (wins == ends).sum(axis=1) > 1
    truths = {"mean_calls": ends.mean(), "tie": ties.mean(), "best": 1, "worst": 1}
    assert_answers_cover(
        run, f"audit {game} {cards} --layout lines --trials 2000", lambda _: truths
    )


@pytest.mark.parametrize(
    ("exact_law", "limits", "name"),
    [
        (lambda: exact.length(LOTERIA, 70_000), (1, 54), "mean"),  # nearly always four calls
        (lambda: exact.winners(BINGO, 10_000, by_call=5), (0, 10_000), "mean"),
        (lambda: exact.winners(BINGO, 10_000, by_call=5), (0, 10_000), "std"),
        (lambda: exact.winners(BINGO, 1000, by_call=8), (0, 1000), "std"),
    ],
)
def test_the_intervals_of_a_law_that_rare_games_decide(exact_law, limits, name):
    truth, pmf = getattr(exact_law(), name)(), exact_law().pmf()
    rows = np.random.default_rng(1).multinomial(200, pmf / pmf.sum(), 1500)
    found = [getattr(Tally(counts, 200, 1, limits), name)() for counts in rows]
    assert_cover([holds(estimate.interval(), truth) for estimate in found])


def spread_intervals(shares, trials, runs):
    """Of a set that never ties, whose wins are multinomial."""
    games = Tally(np.array([0, trials]), trials, 1, (1, len(shares)))
    unused = {field.name: None for field in fields(questions.Audit) if field.kw_only}
    for wins in np.random.default_rng(1).multinomial(trials, shares, runs):
        seen = [Estimate(won / trials, 0, trials, 1) for won in wins.tolist()]
        yield questions.Audit(games, games, seen, [], games, games, **unused).spread_interval


@pytest.mark.parametrize(
    ("weights", "trials"),
    [
        ([1, 1], 1000),
        ([1, 1.1], 1500),  # about as much spread as noise
        ([1, 1.1], 10**6),
        ([1] * 30, 10**5),
        (stats.norm(1, 0.05).ppf(np.linspace(0.02, 0.98, 30)), 20_000),
        ([10] + [1] * 49, 10**5),
    ],
)
def test_the_interval_of_the_spread_covers_and_no_more(weights, trials):
    shares = np.array(weights) / sum(weights)
    truth = np.std(len(shares) * shares)
    covered = [holds(interval, truth) for interval in spread_intervals(shares, trials, 2000)]
    assert_cover(covered)
    assert np.mean(covered) < 0.98


def test_the_interval_of_the_spread_covers_with_ties():
    game = Game(rows=1, columns=2, pools=6, patterns=["full"])
    cards = np.array([[[1, 2]], [[1, 2]], [[3, 4]], [[5, 6]]])  # shares 1/6, 1/6, 1/3, 1/3
    audits = (questions.audit(game, cards, trials=60, seed=seed, threads=1) for seed in SEEDS)
    assert_cover([holds(found.spread_interval, 1 / 3) for found in audits])


@pytest.mark.parametrize("trials", [1, 2])
@pytest.mark.parametrize(
    "line",
    [
        "length loteria --cards 4 --each --by-call 20",
        "winners loteria --cards 4 --held 1",
        "winners loteria --cards 4 --held 1 --by-call 20",
        "repeat loteria --players 4 --confidence 0.5",
        "plan loteria --cards 4 --calls 20",
    ],
)
def test_a_trial_or_two_give_finite_intervals(run, line, trials):
    answer = run(f"{line} --method simulation --trials {trials}")
    for key, (low, high) in answer["interval"].items():
        assert 0 <= low <= answer[key] <= high < math.inf
