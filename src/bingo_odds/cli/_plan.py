"""Choose the calls, the deck, the crowd or a jackpot's limit."""

from argparse import ArgumentParser, Namespace

from bingo_odds import questions
from bingo_odds._words import plural
from bingo_odds.cli._flags import amount, flag, fraction
from bingo_odds.cli._output import Answer
from bingo_odds.cli._shared_flags import add_method_flags, game_of, options_of
from bingo_odds.cli._wording import card_noun, chance_by, lasts, setting, wanted_winners
from bingo_odds.report import number
from bingo_odds.rules import Game, InputError, load_game


def add_arguments(parser: ArgumentParser) -> None:
    flag(parser, "--cards M", "cards in play; needed for all but --crowd-for", amount)
    goal = parser.add_mutually_exclusive_group(required=True)
    flag(goal, "--chance P", "find the calls that give a winner with this chance", fraction)
    flag(
        goal,
        "--calls T",
        "find the size of deck that makes a game last about T calls. It is not the chance of a "
        "winner by call T: for that, use length --by-call",
    )
    flag(goal, "--crowd-for T", "find the number of cards that makes a game last about T calls")
    flag(goal, "--one-in N", "find the call limit at which a jackpot goes one game in N", amount)
    flag(parser, "--prize X", "with --one-in, the jackpot's value (default: 1)", amount)
    flag(
        parser, "--prizes K", "otherwise, play until K different cards have won", amount, default=1
    )
    add_method_flags(parser)


def answer(args: Namespace) -> Answer:
    game, options = game_of(args), options_of(args)
    if args.prize is not None and args.one_in is None:
        raise InputError("--prize goes with --one-in; for a number of prizes, write --prizes")
    if args.prizes != 1 and args.one_in is not None:
        raise InputError("a jackpot is one prize; for its value, write --prize")
    if args.crowd_for is not None:
        if args.cards is not None:
            raise InputError("--crowd-for finds the number of cards, so leave out --cards")
        return _crowd(game, args, options)
    if args.cards is None:
        raise InputError("--cards is required, except with --crowd-for")
    if args.chance is not None:
        return _calls(game, args, options)
    return (_deck if args.calls is not None else _jackpot)(game, args, options)


def _calls(game: Game, args: Namespace, options: questions.Options) -> Answer:
    plan = questions.calls_for_winner(game, args.cards, args.chance, prizes=args.prizes, **options)
    sentence = (
        f"{plan.calls} calls give {wanted_winners(game, args.prizes)} with chance "
        f"{chance_by(game, plan.calls, plan.chance)}."
    )
    return Answer(game, dict(vars(plan)), [setting(game, args.cards), sentence], plan.chance)


def _deck(game: Game, args: Namespace, options: questions.Options) -> Answer:
    plan = questions.deck_for_length(game, args.cards, args.calls, prizes=args.prizes, **options)
    text = [
        setting(load_game(game, balls=plan.balls), args.cards),
        f"With {plan.balls} balls a game {lasts(args.prizes, plan.mean_calls)}.",
    ]
    idle = [] if args.balls is None else ["--calls finds the deck's size, so it ignores --balls."]
    return Answer(game, dict(vars(plan)), text, plan.mean_calls, warnings=idle)


def _crowd(game: Game, args: Namespace, options: questions.Options) -> Answer:
    plan = questions.crowd_for_length(game, args.crowd_for, prizes=args.prizes, **options)
    text = [
        setting(game, plan.cards),
        f"With {plural(plan.cards, card_noun(game))} a game {lasts(args.prizes, plan.mean_calls)}.",
    ]
    return Answer(game, dict(vars(plan)), text, plan.mean_calls)


def _jackpot(game: Game, args: Namespace, options: questions.Options) -> Answer:
    prize = 1 if args.prize is None else args.prize
    plan = questions.jackpot(game, args.cards, args.one_in, prize, **options)
    limit = plan.call_limit
    text = [
        setting(game, args.cards),
        f"Pay the jackpot for a win within {limit} calls. "
        f"The chance that it goes is {chance_by(game, limit, plan.chance)} a game.",
    ]
    if limit < game.balls:
        text.append(f"One call more would make it {chance_by(game, limit + 1, plan.next_chance)}.")
    if args.prize is not None:
        cost = number(plan.expected_cost)
        text.append(f"A prize of {prize:,.15g} costs {cost} a game on average.")
    return Answer(game, dict(vars(plan)), text, plan.chance)
