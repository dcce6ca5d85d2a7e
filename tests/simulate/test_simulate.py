"""The simulator's answers, errors and promises."""

import _thread
import math
import random
import signal
import threading
from functools import partial

import numpy as np
import plain_player
import pytest

from bingo_odds import Game, InputError, OutOfReachError, exact, load_game, simulate
from bingo_odds.simulate import _running, _simulations
from bingo_odds.simulate._repeating import SMALL_CROWD

LOTERIA, BINGO = load_game("loteria"), load_game("bingo75")
SMALL = Game(rows=3, columns=3, pools=14)
# In a crowd, nearly every repeat follows one of the few first games that the longer shape wins.
SKEWED = Game(
    rows=5,
    columns=1,
    pools=10,
    patterns=["a", "b"],
    shapes={"a": "X\nX\n.\nX\n.", "b": ".\n.\nX\n.\nX"},
)
SHAPES = {
    f"shape {number}": "\n".join(map("".join, drawing))
    for number, drawing in enumerate(np.random.default_rng(1).choice([*"XXX."], (200, 7, 7)))
}
SLOWEST = Game(rows=7, columns=7, pools=255, patterns=[*SHAPES], shapes=SHAPES, need=150)

# Simulated by tests/benchmarks/baseline.c: (chance, standard error) at 0, 15, 30 and 75 queued.
REPEATS = {
    2: [(0.50007, 16e-5), (0.47023, 16e-5), (0.43468, 16e-5), (0.40718, 16e-5)],
    6: [(0.16688, 12e-5), (0.14265, 11e-5), (0.11614, 10e-5), (0.10461, 10e-5)],
    15: [(0.06673, 8e-5), (0.05291, 7e-5), (0.04123, 6e-5), (0.04010, 6e-5)],
}


def assert_agrees(estimate, truth, error=0):
    assert abs(estimate.value - truth) <= 4 * math.hypot(estimate.stderr, error)


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        (LOTERIA, 10),
        (BINGO, 100),
        (load_game("bingo80"), 40),
        (load_game("bingo30"), 20),
        (load_game("bingo75", need=2), 30),
        (load_game("bingo75", patterns="full"), 50),
        (load_game("bingo75", patterns=["2 lines", "stamps"]), 100),
        (load_game("bingo90", patterns="corners"), 1),
        (load_game("bingo90"), 1),
        (load_game("bingo90", need=2), 1),
        (load_game("bingo90", patterns="full"), 1),
        (Game(rows=7, columns=7, pools=[36] * 7, free=True), 1),
        (Game(rows=7, columns=7, pools=255, patterns="full"), 5),
    ],
)
def test_length_and_winners_agree_with_the_exact_laws(game, cards):
    lengths, law = simulate.length(game, cards, trials=50_000), exact.length(game, cards)
    assert_agrees(lengths.mean(), law.mean())
    for call in map(law.ppf, (0.01, 0.5, 0.9)):
        assert_agrees(lengths.cdf(call), law.cdf(call))
    winners, law = simulate.winners(game, cards, trials=50_000), exact.winners(game, cards)
    assert_agrees(winners.sf(1), law.sf(1))
    assert_agrees(winners.mean(), law.mean())


@pytest.mark.parametrize(
    ("pattern", "cards", "mean", "tie"),
    [
        ("full", 10, 76.0547109602, 0.0976497632),
        ("full", 100, 66.5384818587, 0.1133301289),
        ("early5", 10, 15.4215506450, 0.0993172864),
        ("early5", 100, 9.8249438188, 0.2185979704),
    ],
)
def test_many_tickets_agree_with_the_reference_values(pattern, cards, mean, tie):
    game = load_game("bingo90", patterns=pattern)
    assert_agrees(simulate.length(game, cards, trials=100_000).mean(), mean)
    assert_agrees(simulate.winners(game, cards, trials=100_000).sf(1), tie)


@pytest.mark.parametrize(
    ("game", "cards", "prizes", "mean", "nearly_over"),
    [
        (LOTERIA, 60, 10, 19.2015950990, 22),
        (LOTERIA, 30, 30, 41.6758639750, 46),
        (BINGO, 60, 10, 31.2932366952, 35),
        (BINGO, 100, 10, 27.9243919162, 31),
    ],
)
def test_several_prizes(game, cards, prizes, mean, nearly_over):
    lengths = simulate.length(game, cards, prizes=prizes, trials=100_000)
    assert_agrees(lengths.mean(), mean)
    assert_agrees(
        lengths.cdf(nearly_over), exact.length(game, cards, prizes=prizes).cdf(nearly_over)
    )


@pytest.mark.parametrize(
    ("cards", "mean", "spread"),
    [(36, 16.0427197982, 3.3436745424), (1000, 445.6311055043, 45.3869037540)],
)
def test_winners_by_a_call(cards, mean, spread):
    winners = simulate.winners(BINGO, cards, by_call=40, trials=30_000)
    assert_agrees(winners.mean(), mean)
    assert_agrees(winners.std(), spread)


@pytest.mark.parametrize("when", [{}, {"on_call": 18}, {"by_call": 22}])
def test_a_players_chances_agree_with_the_exact_ones(when):
    found = simulate.player_wins(BINGO, 50, 6, **when, trials=300_000)
    truth = exact.player_wins(BINGO, 50, 6, **when)
    for name in ("among", "alone", "share"):
        assert_agrees(getattr(found, name), getattr(truth, name))


def test_the_fifth_call():
    winners = simulate.winners(LOTERIA, 1000, on_call=5, trials=40_000)
    assert_agrees(winners.pmf(1), 0.18135631264146762)
    assert_agrees(winners.pmf(0), 0.7963582383)
    assert winners.pmf(1).trials < winners.trials == 40_000


def test_a_million_cards():
    assert_agrees(
        simulate.length(BINGO, 10**6, trials=64).mean(), exact.length(BINGO, 10**6).mean()
    )
    found = simulate.winners(LOTERIA, 10**6, trials=64).mean()
    assert_agrees(found, exact.winners(LOTERIA, 10**6).mean())


@pytest.mark.parametrize("players", REPEATS)
def test_repeat_in_75_ball_agrees_with_the_c_baseline(players):
    found = simulate.repeat(BINGO, players, [0, 15, 30, 75], trials=15_000)
    for estimate, reference in zip(found, REPEATS[players], strict=True):
        assert_agrees(estimate, *reference)


@pytest.mark.parametrize(
    ("game", "players", "trials"),
    [
        (LOTERIA, 6, 10_000),
        (LOTERIA, SMALL_CROWD, 3000),
        (LOTERIA, SMALL_CROWD + 1, 3000),
        (LOTERIA, 1000, 500),
        (SMALL, 2000, 300),
        (SKEWED, 129, 10_000),
    ],
)
def test_repeat_agrees_with_the_exact_chance(game, players, trials):
    queues = [0, 10, game.balls]
    found = simulate.repeat(game, players, queues, trials=trials)
    for estimate, truth in zip(found, exact.repeat(game, players, queues), strict=True):
        assert_agrees(estimate, truth)


@pytest.mark.parametrize("players", [15, 200])
def test_a_queue_alone_reproduces_its_cell_of_a_table(players):
    queues = [30, 0, 75, 5]
    table = simulate.repeat(BINGO, players, queues, precision=0.0012 * players**0.5, seed=3)
    alone = [simulate.repeat(BINGO, players, q, trials=table[0].trials, seed=3) for q in queues]
    assert repr(table) == repr(alone)


def test_a_tie_is_a_lot_among_players_not_cards():
    game, rng, games = Game(rows=2, columns=2, pools=6, patterns="rows"), random.Random(1), 10_000
    share = sum(plain_player.repeats(game, 3, 2, rng, cards_each=3) for _ in range(games)) / games
    error = math.sqrt(share * (1 - share) / games)
    assert_agrees(simulate.repeat(game, 3, 2, cards_each=3, trials=20_000), share, error)


ONE_ON_THE_NINTH = exact.winners(LOTERIA, 100, on_call=9).pmf(1)


def one_card_twice(**how):
    cards = np.repeat(simulate.deal(SMALL, 1), 2, axis=0)
    return simulate.play(SMALL, cards, **how).length.mean()


def mirrored_cards(**how):
    card = np.arange(1, 10).reshape(3, 3)  # swapping these balls swaps the cards
    return simulate.play(SMALL, [card, np.where(card > 4, card + 5, card)], **how).shares[0]


def assert_covers(estimator, truth):
    intervals = [estimator(seed=seed, threads=1).interval() for seed in range(500)]
    covered = sum(low <= truth <= high for low, high in intervals)
    assert abs(covered - 475) <= 4 * math.sqrt(500 * 0.95 * 0.05)


@pytest.mark.parametrize(
    ("estimator", "truth"),
    [
        (lambda **how: simulate.length(BINGO, 15, **how).mean(), 23.562438874148),
        (lambda **how: simulate.winners(BINGO, 15, **how).sf(1), 0.092571257575),
        (lambda **how: simulate.winners(BINGO, 50, **how).mean(), 1.157127593893),
        (lambda **how: simulate.winners(LOTERIA, 100, on_call=9, **how).pmf(1), ONE_ON_THE_NINTH),
        (lambda **how: simulate.player_wins(BINGO, 15, 3, **how).share, 3 / 15),
        (one_card_twice, exact.length(SMALL, 1).mean()),
        (mirrored_cards, 0.5),
    ],
    ids=["mean", "tie", "winners", "on call", "held", "given", "share"],
)
def test_95_percent_intervals_cover_over_500_seeds(estimator, truth):
    assert_covers(partial(estimator, trials=600), truth)


@pytest.mark.parametrize(
    ("game", "players", "queued", "effort"),
    [
        (LOTERIA, 15, 30, {"trials": 50}),
        (LOTERIA, 6, 15, {"precision": 0.015}),
        (SMALL, 300, 3, {"trials": 10}),
        (SKEWED, SMALL_CROWD, 3, {"trials": 100}),
        (SKEWED, SMALL_CROWD + 1, 3, {"trials": 100}),
        (SKEWED, 129, 3, {"trials": 100}),
    ],
)
def test_repeat_intervals_cover_over_500_seeds(game, players, queued, effort, monkeypatch):
    if "precision" in effort:  # small blocks give the stopping rule more chances to mislead
        monkeypatch.setattr(_running, "_BLOCK_WORK", 5 * 10**5)
    estimator = partial(simulate.repeat, game, players, queued, **effort)
    assert_covers(estimator, exact.repeat(game, players, queued))


def test_intervals_cover_with_few_trials():
    assert_covers(lambda **how: simulate.length(BINGO, 15, trials=4, **how).mean(), 23.562438874148)


def test_any_collection_of_queues_gives_a_list():
    found = simulate.repeat(LOTERIA, 3, iter([0, 30]), trials=9)
    assert found == [simulate.repeat(LOTERIA, 3, queued, trials=9) for queued in (0, 30)]


def test_no_hits_give_an_upper_bound():
    never = simulate.length(LOTERIA, 1, trials=1000).cdf(3)
    assert never.value == 0 < never.stderr
    assert never.interval() == pytest.approx((0, 1 - 0.025 ** (1 / 1000)))


def test_a_precision_stands_in_for_trials():
    coarse, fine = (simulate.repeat(BINGO, 15, 30, precision=p) for p in (0.004, 0.002))
    assert 0.0015 < fine.stderr / fine.value <= 0.002
    assert 2 < fine.trials / coarse.trials < 5
    assert simulate.length(BINGO, 15, precision=1e-9, trials=500).trials == 500
    with pytest.raises(OutOfReachError, match="needs about"):
        simulate.length(BINGO, 15, precision=1e-9)


@pytest.mark.parametrize(
    "run",
    [
        lambda **how: simulate.length(BINGO, 100, prizes=3, trials=100_001, **how).pmf(),
        lambda **how: simulate.winners(BINGO, 100, precision=0.008, **how).pmf(),
        lambda **how: simulate.player_wins(BINGO, 100, 6, trials=100_000, **how),
        lambda **how: simulate.repeat(BINGO, 15, [5, 30], trials=3000, **how),
        lambda **how: simulate.repeat(BINGO, 300, [30], trials=500, **how),
        lambda **how: simulate.play(BINGO, simulate.deal(BINGO, 99), trials=200_000, **how).shares,
    ],
)
def test_one_seed_gives_one_answer_at_any_thread_count(run):
    first = run(seed=7, threads=1)
    assert repr(first) == repr(run(seed=7, threads=2)) == repr(run(seed=7, threads=5))
    assert first != run(seed=8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulate.length(BINGO, 0), "cards must be at least 1"),
        (lambda: simulate.length(BINGO, 10**6 + 1), "limit of 1,000,000 cards"),
        (lambda: simulate.length(BINGO, 2, trials=0), "trials must be at least 1"),
        (lambda: simulate.length(BINGO, 2, seed=-1), "seed must be at least 0"),
        (lambda: simulate.length(BINGO, 2, precision=2), "precision must lie between"),
        (lambda: simulate.repeat(BINGO, 2, -1), "queued must be at least 0"),
        (lambda: simulate.repeat(BINGO, 2000, 1, cards_each=2000), "limit of 1,000,000"),
        (lambda: simulate.winners(BINGO, 50, on_call=70, trials=100), "winner before call 70"),
        (lambda: simulate.play(BINGO, np.full((1, 5, 5), 76)), "from 1 to 15"),
        (lambda: simulate.play(BINGO, simulate.deal(BINGO, 1).transpose(0, 2, 1)), "column 1"),
        (lambda: simulate.play(LOTERIA, np.ones((1, 4, 4), int)), "one ball more than twice"),
        (lambda: simulate.play(load_game("bingo90"), np.zeros((1, 3, 9), int)), "five numbers"),
        (lambda: simulate.length(BINGO, 5, prizes=6), "more than the cards in play"),
        (lambda: simulate.player_wins(BINGO, 5, 6), "more than the cards in play"),
        (lambda: simulate.player_wins(BINGO, 50, 1, on_call=70, trials=9), "before call 70"),
        (lambda: simulate.winners(BINGO, 5, on_call=9, by_call=9), "not both"),
        (lambda: simulate.winners(BINGO, 5, by_call=76), "at most 75"),
        (lambda: simulate.play(LOTERIA, [[[1, 2], [3]]]), "shape"),
        (lambda: simulate.length("bingo75", 3), "must be a Game"),
        (lambda: simulate.play(BINGO, np.ones((1, 4, 4), int)), "shape"),
    ],
)
def test_impossible_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_default_trials_follow_the_cost_of_the_game():
    blocks = Game(rows=7, columns=7, pools=255, patterns="blocks")
    usual, wide, slowest = (simulate.default_trials(g, 500) for g in (BINGO, blocks, SLOWEST))
    assert usual >= 8 * wide >= 64 * slowest
    assert simulate.default_trials(BINGO, 10**4, prizes=2) < simulate.default_trials(BINGO, 10**4)
    assert simulate.default_trials(SLOWEST, 10**6) == 200
    assert simulate.length(SMALL, 1).trials == simulate.default_trials(SMALL, 1) == 10**6


@pytest.mark.parametrize(
    "ask",
    [
        lambda cards, **how: simulate.length(SLOWEST, cards, **how),
        lambda cards, **how: simulate.repeat(SLOWEST, cards, 9, **how),
        lambda cards, **how: simulate.repeat(SLOWEST, 1, 9, cards_each=cards, **how),
        lambda cards, **how: simulate.play(SLOWEST, simulate.deal(SLOWEST, cards), **how),
    ],
    ids=["length", "players", "cards each", "play"],
)
def test_ctrl_c_stops_the_kernels_within_a_block(ask, monkeypatch):
    """A block that is under way at Ctrl-C must come back without its games."""
    real_run, results, interrupted = _simulations.run, [], threading.Event()

    def run(job, effort):
        def play(generator, trials, halt):
            if not trials:
                return job.play(generator, trials, halt)
            results.append(job.play(generator.copy(), trials, np.zeros(1, bool)))
            _thread.interrupt_main()  # it wakes no wait, like a Ctrl-C just before one begins
            interrupted.wait(timeout=60)
            results.append(job.play(generator, trials, halt))

        return real_run(job._replace(play=play), effort)

    monkeypatch.setattr(_simulations, "run", run)
    monkeypatch.setattr(_running, "_BLOCK_WORK", 0)  # so that even these blocks count as long
    before = set(threading.enumerate())
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a runner may ignore it
    try:
        with pytest.raises(KeyboardInterrupt):
            ask(3, trials=1, threads=1)
    finally:
        signal.signal(signal.SIGINT, usual)
        interrupted.set()
    for thread in set(threading.enumerate()) - before:
        if not thread.daemon:
            thread.join()
    played, halted = results
    assert not np.array_equal(played[0], halted[0])
