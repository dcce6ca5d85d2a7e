from collections import Counter
from itertools import combinations, product
from math import comb, perm

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bingo_odds import Estimate, Game, InputError, exact, load_game
from bingo_odds.exact import _most_wins
from bingo_odds.exact._most_wins import somebody_wins
from bingo_odds.exact._tallies import all_below

LOTERIA = load_game("loteria")
A = "loteria --players 15 --games 10"
B = f"bingo75 --players 120 --cards-each 4 --games {'lines,' * 6}corners,x,frame,full"
C = "loteria --players 5 --cards-each 3 --games 10"


def ten_places(value):
    return pytest.approx(value, abs=6e-11)


@pytest.mark.parametrize(
    ("evening", "mean", "quantiles", "winners", "nothing"),
    [
        (A, 140.8665821054, [123, 141, 159], 11.2794783381, 0.4576089844),
        (B, 241.2604288156, [222, 241, 260], 13.5616792915, 0.8928113570),
        (C, 140.8665821054, [123, 141, 159], 11.2794783381, 0.0817291214),
    ],
)
def test_the_hosts_reference_values(run, evening, mean, quantiles, winners, nothing):
    answer = run(f"evening {evening} --json --seconds 12")
    found = [answer[key] for key in ("mean_calls", "mean_winners", "nothing", "minutes")]
    assert found == ten_places([mean, winners, nothing, mean / 5])
    assert np.searchsorted(answer["cdf"], [0.05, 0.5, 0.95]).tolist() == quantiles
    assert sum(game["mean_calls"] for game in answer["each"]) == ten_places(mean)


@pytest.mark.parametrize(
    ("evening", "wins", "named", "somebody"),
    [
        (A, 2, 0.1703054319, 0.9916120591),
        (A, 3, 0.0341598167, 0.4492805691),
        (A, 4, 0.0046395217, 0.0690164913),
        (B, 2, 0.0053838785, 0.4963397262),
        (B, 3, 0.0001618807, 0.0193024329),
        (C, 5, 0.0492118801, 0.2422098775),
    ],
)
def test_the_reference_chances_of_several_wins(run, evening, wins, named, somebody):
    answer = run(f"evening {evening} --wins {wins} --json")
    assert [answer["named"], answer["somebody"]] == ten_places([named, somebody])


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data(), st.integers(1, 4), st.integers(1, 6), st.integers(1, 6))
def test_somebody_against_every_set_of_winners(data, players, games, wins):
    weights = st.lists(st.integers(0, 9), min_size=players, max_size=players).filter(any)
    laws = [np.array([0, *data.draw(weights)], float) for _ in range(games)]
    laws = [law / law.sum() for law in laws]
    tallies = {(0,) * players: 1.0}
    for law in laws:
        before, tallies = tallies, Counter()
        for (tally, chance), d in product(before.items(), range(1, players + 1)):
            for winners in combinations(range(players), d):
                grown = tuple(n + (player in winners) for player, n in enumerate(tally))
                tallies[grown] += chance * law[d] / comb(players, d)
    expected = sum(chance for tally, chance in tallies.items() if max(tally) >= wins)
    assert somebody_wins(wins, players, laws) == pytest.approx(expected, abs=1e-9)
    if wins > 1:
        assert 1 - all_below(wins, players, laws) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("players", "games", "wins"), [(15, 10, 3), (8, 20, 6), (3, 100, 40)])
def test_tallies_agree_with_signed_blocks(players, games, wins, monkeypatch):
    by_tallies = 1 - all_below(wins, players, [exact.winners(LOTERIA, players).pmf()] * games)
    monkeypatch.delattr(_most_wins, "all_below")
    by_blocks = exact.evening([LOTERIA] * games, players, wins=wins).somebody
    assert by_tallies == pytest.approx(by_blocks, abs=1e-9)


def test_a_small_table_with_many_ties_is_answered():
    """Played with each game's law of winners, who are a uniform sample."""
    full, rng = load_game("bingo75", patterns="full"), np.random.default_rng(1)
    law = exact.winners(full, 15).pmf()
    winners = rng.choice(len(law), (20_000, 10, 1), p=law)
    won = rng.permuted(np.arange(15) < winners, axis=2)
    played = Estimate.from_samples(won.sum(axis=1).max(axis=1) >= 3, seed=1)
    assert abs(exact.evening([full] * 10, 15, wins=3).somebody - played.value) < 4 * played.stderr


def test_so_many_winners_that_one_poisson_law_would_underflow():
    """Three wins need a winner of the third game among the x who won both others."""
    d, players = 600, 100_000
    laws = [np.eye(d + 1)[d]] * 2 + [np.eye(301)[300]]
    missed = sum(
        comb(d, x) * comb(players - d, d - x) * perm(players - x, 300) for x in range(60)
    ) / (comb(players, d) * perm(players, 300))
    assert somebody_wins(3, players, laws) == pytest.approx(1 - missed, abs=1e-9)
    differ = perm(players - d, d) / perm(players, d)
    assert somebody_wins(2, players, laws[:2]) == pytest.approx(1 - differ, rel=1e-9)


def test_a_tiny_chance_keeps_its_digits():
    night = exact.evening([LOTERIA] * 20, 15, wins=20)
    among = exact.player_wins(LOTERIA, 15, 1).among
    assert night.somebody == pytest.approx(15 * among**20, rel=1e-9, abs=0)


def test_played_evenings_agree():
    """Two cards each, column pools and two kinds of game, with none of the package's dealing."""
    rules = {"rows": 2, "columns": 2, "pools": [4, 4]}
    games = [Game(**rules, patterns=[name]) for name in ("rows", "rows", "full", "rows", "full")]
    rng, evenings, players = np.random.default_rng(1), 20_000, 6
    calls, cards, wins = 0, 0, 0
    for game in games:
        call_of = rng.permuted(np.tile(np.arange(1, 9), (evenings, 1)), axis=1)
        columns = rng.random((evenings, players, 2, 2, 4)).argsort()[..., :2] + [[0], [4]]
        marked = np.take_along_axis(call_of, columns.reshape(evenings, -1), 1).reshape(
            columns.shape
        )
        rows = marked.max(axis=3)
        won_on = rows.min(axis=3) if game.patterns == ("rows",) else rows.max(axis=3)
        end = won_on.min(axis=(1, 2))
        winning = won_on == end[:, None, None]
        calls, cards, wins = calls + end, cards + winning.sum((1, 2)), wins + winning.any(axis=2)
    night = exact.evening(games, players, cards_each=2, wins=4)
    for value, seen in [
        (night.calls.mean(), calls),
        (night.calls.cdf(15), calls <= 15),
        (night.mean_winners, cards),
        (night.nothing, wins[:, 0] == 0),
        (night.named, wins[:, 0] >= 4),
        (night.somebody, wins.max(axis=1) >= 4),
    ]:
        played = Estimate.from_samples(seen, seed=1)
        assert abs(played.value - value) < 4 * played.stderr < 0.25 * value


def test_held_changes_only_the_named_player(run):
    usual, more = (run(f"evening {A} {flag} --json") for flag in ("", "--held 4"))
    assert {key for key in usual if usual[key] != more[key]} == {"nothing", "named"}
    assert more["nothing"] == pytest.approx((1 - exact.player_wins(LOTERIA, 15, 4).among) ** 10)


def test_a_plus_joins_patterns_and_lists_add_up(run):
    each = run("evening loteria --players 3 --games 'lines + corners' --games '2 rows' --json")[
        "each"
    ]
    assert [game["pattern"] for game in each] == ["lines + corners", "2 rows"]
    assert each[0]["tie"] == pytest.approx(
        exact.tie(load_game(LOTERIA, patterns="lines,corners"), 3)
    )


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--players 1 --games 3", "nothing with chance 0%, and at least 2 games with chance 100%"),
        ("--players 3 --games 4", "Somebody wins at least 2 games with chance 100%"),
        ("--players 3 --games 1", "Somebody wins at least 2 games with chance 0%"),
        ("--players 60 --games 60", "Somebody wins at least 2 games with chance over 99.9999%"),
    ],
)
def test_only_what_is_certain_is_called_so(run, flags, said):
    assert said in run(f"evening loteria {flags}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bingo90 --players 9 --games 3", "exact only for the patterns 'full' and 'early5'"),
        ("loteria --players 9 --games 101", "games must be at most 100"),
        ("loteria --players 9 --games 0", "games must be at least 1"),
        ("loteria --players 9 --games 1,100", "one whole number or a list of patterns"),
        ("loteria --players 9 --games lines,rose", "unknown pattern 'rose'"),
        ("loteria --players 9 --games lines --patterns x", "leave out --patterns"),
        ("loteria --players 1e6 --games 3", "players must be at most 100,000"),
        ("loteria --players 1e5 --cards-each 1e4 --games 3", "limit of 2,000"),
        ("loteria --players 9 --games 3 --held 10", "more than the cards in play"),
        ("loteria --players 9 --games 3 --seconds -1", "seconds must be a number of at least 0"),
        ("loteria --players 8 --cards-each 100 --games 100 --wins 30", "ties are too many"),
    ],
)
def test_bad_input_gets_one_message(run, line, cause):
    assert cause in run(f"evening {line}", status=2)


def test_the_games_are_a_list():
    with pytest.raises(InputError, match="games must be a list"):
        exact.evening(LOTERIA, 3)
