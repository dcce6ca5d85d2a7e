"""The chances of a player who holds some of the cards."""

from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from bingo_odds.results._estimate import Estimate
from bingo_odds.results._extended import Extended

Value = TypeVar("Value", bound=float | Fraction | Estimate)


class _Pair(NamedTuple, Generic[Value]):
    among: Value
    alone: Value


class PlayerChances(Extended, _Pair[Value]):
    """It unpacks as ``(among, alone)``, and has ``share`` as a further attribute."""

    share: Value
