"""SymPy formulas in the size of the deck and of the crowd, for games with one pool.

The game gives the card and its patterns; the deck is an argument, so it may be a symbol. A formula
holds for every deck that can both fill a card and supply the calls.
"""

from collections import Counter
from math import log10

import sympy

from bingo_odds import exact
from bingo_odds._checks import whole
from bingo_odds.rules import Game, InputError, OutOfReachError, check_game

__all__ = ["no_win_by", "winners_on"]

_MAX_DIGITS = 100_000
_MAX_WINNERS = 1_000


def no_win_by(game: Game, call: int, *, balls: sympy.Expr | int) -> sympy.Expr:
    """The chance that one card has not won after `call` calls.

    Args:
        game: A game with one pool. The size of its own deck is not used.
        call: How many calls have been made, from 0.
        balls: The size of the deck: a symbol, an expression or a whole number.

    Returns:
        A ratio of polynomials in `balls`, or a fraction if that is a number.

    Raises:
        InputError: The game has several pools, or the deck is too small for the card or the call.
        OutOfReachError: The patterns overlap in too many ways.

    >>> from bingo_odds import load_game
    >>> n = sympy.Symbol("n")
    >>> sympy.factor(1 - no_win_by(load_game("loteria"), 5, balls=n))
    2160/(n*(n - 3)*(n - 2)*(n - 1))
    """
    balls, call = _checked(game, balls, call, first_call=0)
    return _survival(_weights_by_size(game, call), call, balls)


def winners_on(
    game: Game, call: int, *, balls: sympy.Expr | int, cards: sympy.Expr | int, count: int = 1
) -> sympy.Expr:
    """The chance that exactly `count` cards win on a call, given that none won earlier.

    Args:
        game: A game with one pool. The size of its own deck is not used.
        call: Which call, from 1.
        balls: The size of the deck: a symbol, an expression or a whole number.
        cards: The number of cards in play, given in any of the same three ways.
        count: How many of them win, from 0 to 1,000.

    Returns:
        A term of the binomial law. It holds where `cards` is at least `count` and a card can
        still be waiting for this call.

    Raises:
        InputError: As for `no_win_by`, or every card has won before this call.
        OutOfReachError: As for `no_win_by`, or the answer is a fraction of over 100,000 digits.

    >>> from bingo_odds import load_game
    >>> winners_on(load_game("loteria"), 5, balls=54, cards=sympy.Symbol("m"))
    8*(35129/35137)**(m - 1)*m/35137
    """
    balls, call = _checked(game, balls, call, first_call=1)
    cards, count = _size("cards", cards, 1), whole("count", count, 0, _MAX_WINNERS)
    weights = _weights_by_size(game, call)
    before, after = (_survival(weights, t, balls) for t in (call - 1, call))
    if before == 0:
        raise InputError(f"every card has won before call {call}; choose an earlier call")
    wins, waits = sympy.factor(1 - after / before), sympy.factor(after / before)
    if cards.is_Integer and count > cards:
        return sympy.S.Zero
    if cards.is_Integer and waits.is_Rational and cards * log10(waits.q) > _MAX_DIGITS:
        raise OutOfReachError(
            f"this fraction is past the limit of {_MAX_DIGITS:,} digits",
            f"pass a symbol m as cards, then call .evalf(subs={{m: {cards}}}) on the formula",
        )
    return sympy.binomial(cards, count) * wins**count * waits ** (cards - count)


def _checked(game: Game, balls: object, call: int, first_call: int) -> tuple[sympy.Expr, int]:
    check_game(game)
    if len(game.pools) > 1:
        raise InputError(
            f"these formulas need one pool, and {game.name} has {len(game.pools)}; "
            "use bingo_odds.exact for numbers"
        )
    deck, call = _size("balls", balls, 1), whole("the call", call, first_call)
    slots = len(game.model.slots)
    if deck.is_Integer and deck < slots:
        raise InputError(f"the deck is too small: {deck} balls cannot fill {slots} cells")
    if deck.is_Integer and deck < call:
        raise InputError(f"a deck of {deck} has no call {call}")
    return deck, call


def _size(name: str, value: object, least: int) -> sympy.Expr:
    if isinstance(value, sympy.Expr) and value.free_symbols:
        return value
    if isinstance(value, str):
        raise InputError(f"{name} must be a whole number or a sympy.Symbol, not the text {value!r}")
    return sympy.Integer(whole(name, value, least))


def _weights_by_size(game: Game, calls: int) -> Counter[int]:
    """Inclusion–exclusion for "no win yet": the total weight of the unions of each size."""
    try:
        masks, weights = exact.losing_unions(game, min(calls, len(game.model.slots)))
    except OutOfReachError as error:
        raise OutOfReachError(error.cause, "choose an earlier call, or fewer patterns") from None
    by_size: Counter[int] = Counter()
    for union, weight in zip(masks.tolist(), weights.tolist(), strict=True):
        by_size[union.bit_count()] += weight
    return by_size


def _survival(weights: Counter[int], call: int, balls: sympy.Expr) -> sympy.Expr:
    """Any u cells are all marked after t calls from n balls with chance (t)ᵤ / (n)ᵤ."""
    n = sympy.Dummy("n")
    most = max(weights)
    # Adding over one denominator is far quicker than letting SymPy find it.
    top = sum(
        weight * sympy.ff(call, size) * sympy.Poly(sympy.ff(n - size, most - size), n)
        for size, weight in weights.items()
    )
    return sympy.factor(sympy.Poly(top, n).as_expr() / sympy.ff(n, most)).subs(n, balls)
