"""How many calls a game lasts, for one prize or several."""

import os
from argparse import ArgumentParser, Namespace

from bingo_odds import exact, questions
from bingo_odds._checks import chosen_call
from bingo_odds._words import plural
from bingo_odds.cli._flags import amount, flag
from bingo_odds.cli._output import Answer, same_games, table
from bingo_odds.cli._shared_flags import add_method_flags, game_of, options_of
from bingo_odds.cli._wording import (
    QUANTILES,
    all_win_together,
    chance_by,
    lasts,
    likelihood,
    setting,
    wanted_winners,
)
from bingo_odds.questions import Law
from bingo_odds.report import number
from bingo_odds.results import Tally
from bingo_odds.rules import Game, load_game


def add_arguments(parser: ArgumentParser) -> None:
    flag(parser, "--cards M", "cards in play", amount, required=True)
    prizes = parser.add_mutually_exclusive_group()
    flag(prizes, "--prizes K", "play until K different cards have won", amount)
    prizes.add_argument(
        "--each", action="store_true", help="give a row for each pattern, as a prize of its own"
    )
    flag(parser, "--by-call T", "also give the chance that the game is over by call T")
    add_method_flags(parser)


def answer(args: Namespace) -> Answer:
    game, options = game_of(args), options_of(args)
    _, args.by_call = chosen_call(None, args.by_call, game.balls)
    if args.each:
        return _each(game, args, options)
    prizes = 1 if args.prizes is None else args.prizes
    law = questions.length(game, args.cards, prizes=prizes, **options)
    values = _values(game, law, args.by_call)
    text = [setting(game, args.cards)]
    # Only a list of the user's own can have been meant as a list of prizes.
    if len(game.patterns) > 1 and game.need == 1 and (args.patterns or os.path.isfile(args.game)):
        text.append("Any one of these patterns wins. If each has a prize of its own, use --each.")
    text.append(f"A game {lasts(prizes, law.mean())}; the median is {law.ppf(0.5)}.")
    wanted = wanted_winners(game, prizes)
    if args.by_call:
        by_then = chance_by(game, args.by_call, values["chance"])
        text.append(f"The chance of {wanted} by call {args.by_call} is {by_then}.")
    calls = sorted(set(map(law.ppf, QUANTILES)))
    text += table(
        ["by call", f"chance of {wanted}"], [(t, chance_by(game, t, law.cdf(t))) for t in calls]
    )
    return Answer(game, values, text, law.mean())


def _each(game: Game, args: Namespace, options: questions.Options) -> Answer:
    alone = [load_game(game, patterns=[name]) for name in game.patterns]
    # A refusal can come only where there is no exact law, so those games go first.
    order = sorted([game, *alone], key=lambda one: not exact.obstacle(one, args.cards))
    laws, prizes = {}, {}
    for one in dict.fromkeys(order):
        laws[one] = questions.length(one, args.cards, **options)
        if one in alone:  # now, while its counts are still kept
            prizes[one] = _prize(one, laws[one], args, options)
    law, each = laws[game], [prizes[one] for one in alone]
    text = [
        setting(game, args.cards),
        f"Each pattern has a prize. Until the first is won, a game {lasts(1, law.mean())}.",
        *_table_of_prizes(each, args.by_call, law),
    ]
    return Answer(game, _values(game, law, args.by_call) | {"each": each}, text, law.mean())


def _values(game: Game, law: Law, by_call: int | None) -> dict:
    values = {"mean_calls": law.mean(), "cdf": [law.cdf(call) for call in range(game.balls + 1)]}
    return values | {"chance": law.cdf(by_call)} if by_call else values


def _prize(game: Game, law: Law, args: Namespace, options: questions.Options) -> Answer:
    """The answer for a game of one pattern. Its text is a row of the table."""
    (pattern,) = game.patterns
    winners = questions.winners(game, args.cards, **same_games(law, options))
    tie, sure = winners.sf(1), all_win_together(game, args.cards, winners)
    row = [pattern, number(law.mean()), str(law.ppf(0.5)), likelihood(tie, sure=sure)]
    if args.by_call:
        row.append(chance_by(game, args.by_call, law.cdf(args.by_call)))
    values = {"pattern": pattern, **_values(game, law, args.by_call), "tie": tie}
    return Answer(game, values, row, law.mean(), law.trials if isinstance(law, Tally) else None)


def _table_of_prizes(each: list[Answer], by_call: int | None, first: Law) -> list[str]:
    headings = ["prize", "mean calls", "median", "chance of a tie"]
    if by_call:
        headings.append(f"won by call {by_call}")
    # The answer's last line gives one method, which may not be every row's.
    if all(prize.trials == getattr(first, "trials", None) for prize in each):
        return table(headings, [prize.text for prize in each])
    rows = [[*p.text, plural(p.trials, "trial") if p.trials else "exact"] for p in each]
    return table([*headings, "method"], rows)
