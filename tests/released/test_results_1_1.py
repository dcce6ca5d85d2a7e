"""Results behave as they did in releases 1.0 and 1.1. Add to this; never change it."""

import copy
import dataclasses
import pickle

import pytest

from bingo_odds import exact, load_game, questions, simulate

GAME = load_game("loteria", balls=20)
SIMULATED = {"method": "simulation", "trials": 500}
AUDIT = "fair best worst luck detects spread uneven_group sharing compared random_sharing layout"
RESULTS = {
    "exact chances": (lambda: exact.player_wins(GAME, 5, 2), "share"),
    "simulated chances": (lambda: simulate.player_wins(GAME, 5, 2, trials=500), "share"),
    "audit": (lambda: questions.audit(GAME, simulate.deal(GAME, 3), trials=500), AUDIT),
    "marks": (lambda: exact.ends_with_marks(GAME, 5), ""),
    "play": (lambda: simulate.play(GAME, simulate.deal(GAME, 2), trials=500), ""),
    "calls": (lambda: questions.calls_for_winner(GAME, 5, 0.5, **SIMULATED), ""),
    "deck": (lambda: questions.deck_for_length(GAME, 5, 8, **SIMULATED), ""),
    "crowd": (lambda: questions.crowd_for_length(GAME, 7, **SIMULATED), ""),
    "jackpot": (lambda: questions.jackpot(GAME, 5, 4, **SIMULATED), ""),
    "queue": (lambda: questions.shortest_queue(GAME, 3, 0.5, **SIMULATED), ""),
}
COPIES = [
    copy.copy,
    copy.deepcopy,
    lambda result: result._replace(),
    lambda result: pickle.loads(pickle.dumps(result)),
    lambda result: pickle.loads(pickle.dumps(result, protocol=0)),
    getattr(copy, "replace", copy.copy),  # from Python 3.13
]


@pytest.mark.parametrize("name", RESULTS)
def test_a_copy_has_every_attribute(name):
    make, later = RESULTS[name]
    result = make()
    for copied in (how(result) for how in COPIES):
        assert (type(copied), len(copied)) == (type(result), len(result))
        for attribute in (*result._fields, *later.split()):
            assert repr(getattr(copied, attribute)) == repr(getattr(result, attribute))


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_rebuilt_from_what_it_unpacks_into(name):
    result = RESULTS[name][0]()
    kind = type(result)
    assert kind(*result) == kind(**result._asdict()) == kind._make(result) == result
    first = result._fields[0]
    assert result._replace(**{first: 7}) == (7, *result[1:])
    with pytest.raises((ValueError, TypeError)):  # which one depends on the version of Python
        result._replace(nothing=7)


def test_a_dataclass_may_hold_a_players_chances():
    chances = exact.player_wins(GAME, 5, 2)
    row = dataclasses.make_dataclass("Row", ["chances"])(chances)
    assert dataclasses.asdict(row) == {"chances": chances}


def test_what_follows_from_a_replaced_field_follows_the_new_one():
    found = RESULTS["audit"][0]()
    assert found.best > found.worst
    changed = found._replace(shares=[found.shares[0]] * 3, uneven=[0])
    assert (changed.best, changed.fair) == (changed.worst, False)


def test_a_pickle_from_release_1_1_opens():
    chances = pickle.loads(PICKLED)
    assert chances.share.value == 0.25 and chances == (0.3, 0.2)
    assert chances.share.interval() == pytest.approx((0.23, 0.27), abs=0.001)


PICKLED = bytes.fromhex(
    "80026362696e676f5f6f6464732e726573756c74732e5f706c617965720a506c617965724368616e6365730a7100"
    "473fd3333333333333473fc999999999999a6362696e676f5f6f6464732e726573756c74732e5f657374696d6174"
    "650a457374696d6174650a7101298171027d710328580500000076616c75657104473fd000000000000058060000"
    "007374646572727105473f847ae147ae147b5806000000747269616c7371064d530758040000007365656471074b"
    "0158070000005f6c696d69747371084b004b01867109756287710a81710b7d710c58050000007368617265710d68"
    "0273622e"
)
