"""Phrases that the commands share."""

from bingo_odds import exact
from bingo_odds._words import plural
from bingo_odds.cli._output import shaped_like_a_ticket
from bingo_odds.questions import Law
from bingo_odds.report import chance, number
from bingo_odds.results import Distribution, Estimate
from bingo_odds.rules import Game, Ticket

QUANTILES = (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
_ROUNDING = 1e-12


def card_noun(game: Game) -> str:
    return "ticket" if isinstance(game.model, Ticket) else "card"


def setting(game: Game, crowd: str | float) -> str:
    """The line that names the game which an answer is for. A number is a crowd of cards."""
    crowd = crowd if isinstance(crowd, str) else plural(crowd, card_noun(game))
    wins = ", ".join(game.patterns) + (f" (any {game.need})" if game.need > 1 else "")
    line = f"{game.name}, {plural(game.balls, 'ball')}, won by {wins}; {crowd}."
    if not shaped_like_a_ticket(game):
        return line
    holds = f"{line} A {card_noun(game)} holds {len(game.model.slots)} numbers"
    if isinstance(game.model, Ticket):
        return f"{holds}."
    return f"{holds}, with no blanks; for 90-ball tickets, put ticket = true in the game file."


def settled(game: Game, call: int) -> bool:
    """Whether no card can have won by this call, or every card must have."""
    one_card = exact.length(game, 1)
    return not one_card.ppf(0) <= call < one_card.ppf(1)


def all_win_together(game: Game, cards: int, winners: Law) -> bool:
    """Whether all the cards must win on one call. A tie of two is sure only if they must."""
    if not isinstance(winners, Distribution):
        return False
    return cards == 1 or not (winners.pmf(1) or exact.winners(game, 2).pmf(1))


def likelihood(value: float | Estimate, *, sure: bool) -> str:
    """A chance in words. A float may round to 0 or 1, so only a `sure` one is 0% or 100%."""
    if isinstance(value, Estimate):
        return chance(value)
    if sure and abs(value - round(value)) < _ROUNDING:
        return chance(round(value))
    return chance(min(value, 1 - _ROUNDING)) if value > 0 else "below 1 in 10³⁰⁰"


def chance_by(game: Game, call: int, value: float | Estimate) -> str:
    """The chance that a game is over by a call, in words."""
    return likelihood(value, sure=not isinstance(value, Estimate) and settled(game, call))


def lasts(prizes: int, mean: float | Estimate) -> str:
    """The words that follow "a game"."""
    which = "" if prizes == 1 else f"for {plural(prizes, 'prize')} "
    return f"{which}lasts {number(mean)} calls on average"


def wanted_winners(game: Game, prizes: int) -> str:
    return "a winner" if prizes == 1 else plural(prizes, f"winning {card_noun(game)}")
