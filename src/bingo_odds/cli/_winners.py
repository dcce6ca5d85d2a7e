"""How many cards win, with which patterns, and a player's chances."""

from argparse import ArgumentParser, Namespace
from typing import Any

from bingo_odds import exact, questions
from bingo_odds._checks import chosen_call, of_the_cards, whole
from bingo_odds._words import plural
from bingo_odds.cli._flags import amount, flag
from bingo_odds.cli._output import Answer, same_games, table
from bingo_odds.cli._shared_flags import add_method_flags, game_of, options_of
from bingo_odds.cli._wording import (
    QUANTILES,
    all_win_together,
    card_noun,
    likelihood,
    setting,
    settled,
)
from bingo_odds.questions import Law
from bingo_odds.report import chance, number
from bingo_odds.results import Distribution, Tally
from bingo_odds.rules import Game, InputError, OutOfReachError

Part = tuple[dict[str, Any], list[str]]  # JSON and text

_MOST_ROWS = 12
_LEAST_ROWS = 4
_ENOUGH = (0.95, 0.99)


def add_arguments(parser: ArgumentParser) -> None:
    flag(parser, "--cards M", "cards in play", amount, required=True)
    when = parser.add_mutually_exclusive_group()
    flag(when, "--on-call T", "winners on call T, given that none won earlier")
    flag(when, "--by-call T", "cards that have won by call T, if play goes on: the prizes to buy")
    when.add_argument(
        "--kinds", action="store_true", help="add which kinds of pattern win (exact only)"
    )
    flag(parser, "--held H", "add the chances of a player who holds H of the cards", amount)
    add_method_flags(parser)


def answer(args: Namespace) -> Answer:
    game, options = game_of(args), options_of(args)
    args.cards = whole("cards", args.cards, 1)
    args.on_call, args.by_call = chosen_call(args.on_call, args.by_call, game.balls)
    if args.held is not None:
        args.held = of_the_cards("held", args.held, args.cards)
    if not args.kinds:
        return _answer(game, args, options)
    if options.get("method") == "simulation":
        raise InputError("--kinds is exact only; leave out either it or --method simulation")
    try:
        return _answer(game, args, options | {"method": "exact"})
    except OutOfReachError as refusal:
        raise OutOfReachError(refusal.cause, "--kinds is exact only, so leave it out") from None


def _answer(game: Game, args: Namespace, options: questions.Options) -> Answer:
    kinds = [_kinds(game, args.cards)] if args.kinds else []
    law = questions.winners(game, args.cards, on_call=args.on_call, by_call=args.by_call, **options)
    call = args.on_call or args.by_call
    sure = all_win_together(game, args.cards, law) and not (call and args.cards == 1)
    if call and isinstance(law, Distribution):
        sure = sure or settled(game, call)

    parts = [_by_call(game, args, law) if args.by_call else _at_the_end(game, args, law, sure)]
    if args.held is not None:
        parts.append(_player(game, args, law, options, sure))
    parts += [_law(law, sure), *kinds]
    return Answer(
        game,
        {key: value for values, _ in parts for key, value in values.items()},
        [
            setting(game, args.cards),
            *(line for _, lines in parts for line in lines),
        ],
        law.mean(),
        law.trials if isinstance(law, Tally) else None,
    )


def _at_the_end(game: Game, args: Namespace, law: Law, sure: bool) -> Part:
    values: dict[str, Any] = {"tie": law.sf(1), "mean_winners": law.mean()}
    text = []
    if args.on_call:
        text.append(
            f"If nobody has won before call {args.on_call}, the chance of exactly one winner "
            f"on it is {likelihood(law.pmf(1), sure=sure)}."
        )
        if isinstance(law, Tally):
            values["trials_kept"] = law.mean().trials
            text.append(f"This rests on the {plural(law.mean().trials, 'trial')} that got so far.")
    return values, [
        *text,
        f"The chance of a tie is {likelihood(law.sf(1), sure=sure or args.cards == 1)}.",
        f"The mean number of winning {card_noun(game)}s is {number(law.mean())}.",
    ]


def _by_call(game: Game, args: Namespace, law: Law) -> Part:
    text = [
        f"By call {args.by_call}, {number(law.mean())} {card_noun(game)}s have won on average, "
        f"with a standard deviation of {number(law.std())}."
    ]
    for enough in _ENOUGH:
        if isinstance(law, Tally) or law.rest < 1 - enough:
            prizes = plural(law.ppf(enough), "prize")
            text.append(f"To serve every winner in {enough:.0%} of games, have {prizes}.")
    return {"mean_winners": law.mean(), "sd": law.std()}, text


def _player(game: Game, args: Namespace, law: Law, options: questions.Options, sure: bool) -> Part:
    options = same_games(law, options)
    found = questions.player_wins(
        game, args.cards, args.held, on_call=args.on_call, by_call=args.by_call, **options
    )
    sure = sure or (args.held == args.cards and not (args.on_call or args.by_call))
    among, alone = (likelihood(value, sure=sure) for value in found)
    # A share is no chance, so an exact one is never written as "1 in 1,000".
    share = chance(found.share) if isinstance(law, Tally) else f"{number(100 * found.share, 3)}%"
    return {"among": found.among, "alone": found.alone, "share": found.share}, [
        f"A player with {plural(args.held, card_noun(game))} is among the winners with chance "
        f"{among}, and wins alone with chance {alone}.",
        f"Their mean share of a prize split over the winning {card_noun(game)}s is {share}.",
    ]


def _law(law: Law, sure: bool) -> Part:
    pmf = law.pmf() if isinstance(law, Tally) else law.pmf().tolist()
    if isinstance(law, Distribution) and law.rest:
        beyond = f"The chance of more than {len(pmf) - 1:,} is {likelihood(law.rest, sure=sure)}."
        return {"pmf": pmf, "pmf_rest": law.rest}, [beyond]
    first, last = law.ppf(QUANTILES[0]), law.ppf(QUANTILES[-1])
    if last - first < _MOST_ROWS:
        shown = range(first, min(max(last + 1, first + _LEAST_ROWS), len(pmf)))
        rows = [(f"{k:,}", likelihood(law.pmf(k), sure=sure)) for k in shown]
        return {"pmf": pmf}, table(["winners", "chance"], rows)
    counts = sorted(set(map(law.ppf, QUANTILES)))
    rows = [(f"{k:,}", chance(law.cdf(k))) for k in counts]
    return {"pmf": pmf}, table(["at most", "chance"], rows)


def _kinds(game: Game, cards: int) -> Part:
    kinds = exact.winning_kinds(game, cards)
    # The cards may all be equal, so a kind is impossible, or certain, just if it is for one card.
    alone = exact.winning_kinds(game, 1)
    rows = [(k, likelihood(kinds[k], sure=not 0 < alone[k] < 1 - 1e-14)) for k in kinds]
    return {"kinds": kinds}, table(["pattern", "chance that it is among the winning ones"], rows)
