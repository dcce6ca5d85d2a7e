"""From a path to a checked set of cards, and the layout in which they were found."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from math import comb

from bingo_odds._words import plural
from bingo_odds.cards._cells import Order, fold, number
from bingo_odds.cards._deck import check_deck
from bingo_odds.cards._decoding import Decoded, decoded
from bingo_odds.cards._detecting import SHAPES, cards_at_least, detect, parse_layout, samples
from bingo_odds.cards._faults import check_decoded
from bingo_odds.cards._forms import (
    MAX_CARDS,
    SAMPLE,
    Form,
    Listing,
    Warnings,
    check_count,
    form_of,
    peek,
)
from bingo_odds.cards._json import is_json, json_listings
from bingo_odds.cards._likeness import warn_of_likeness
from bingo_odds.cards._lists import is_listed, list_listings
from bingo_odds.cards._tables import (
    MAX_MEGABYTES,
    SEPARATORS,
    opened,
    text_records,
    workbook_records,
)
from bingo_odds.rules import (
    LOTERIA_NAMES,
    MAX_BALLS,
    CardSet,
    Game,
    InputError,
    check_game,
    load_game,
)


def read_cards(
    path: str | os.PathLike[str], game: Game, *, layout: str | None = None, balls: int | None = None
) -> CardSet:
    """Read a CSV, JSON or text file or a workbook of cards, and check them against a game.

    Args:
        path: The file. Its content decides the layout, whatever its name.
        game: The game that the cards are for.
        layout: What not to detect, with commas between: ``lines``, ``blocks`` or
            ``side-by-side``; ``by-row`` or ``by-column``; ``header`` or ``no-header``; ``names``.
        balls: The deck's size, however few of its balls the cards use.

    Raises:
        InputError: The file is unreadable, has two readings or is from another deck; or cards are
            wrong. For the first five, the message names the card, the line and the cause.
        OutOfReachError: The file is past 1,000,000 cards or 200 MB.
    """
    check_game(game)
    told, warnings = parse_layout(layout), Warnings()
    if "names" in told and game.ticket:
        raise InputError("a ticket holds numbers, so its layout cannot be names")
    pooled = "names" in told and len(game.pools) > 1  # names belong to no column
    form = form_of(
        load_game(replace(game, pools=[MAX_BALLS]) if pooled else game, balls=balls).model
    )
    with opened(path, MAX_MEGABYTES) as source:
        cards, words, header = _listed(source, form, told, warnings)
        found, words = _checked(cards, words, game, form, told)
        if balls is None and not pooled:
            check_deck(found, dealt=header[:2] + found.spelled.ids[:1] == ["id", "r1c1", "1"])
    del source, cards  # comparing a million cards needs the room

    ids, labels = tuple(found.spelled.ids), tuple(found.numbering.labels)
    if len(set(ids)) == 1 < len(ids):  # a heading that every card bears is a title
        ids = tuple(map(str, range(1, len(ids) + 1)))
    pools = (len(labels) - 1,) if pooled and balls is None else found.numbering.model.pools
    warn_of_likeness(ids, found, game, warnings)
    own_pools = () if pools == game.pools else pools
    return CardSet(ids, found.balls.astype("uint8"), warnings.sentences(), words, labels, own_pools)


def _listed(
    source: str | bytes, form: Form, told: set[str], warnings: Warnings
) -> tuple[Iterable[Listing], str, list[str]]:
    """The cards as they are written, their layout in words, and any header."""
    is_table = told.intersection(SHAPES)
    if isinstance(source, bytes):
        records = workbook_records(source, warnings)
        sample = list(islice(records, SAMPLE))
        _, layout = detect({"": sample}, form, told)
        cards = layout.listings(chain(sample, records), warnings)
        return cards, f"a workbook with {layout.words}", layout.header
    if is_json(source):
        if is_table:
            raise InputError("this is JSON, whose layout can only be by-row, by-column or names")
        return *json_listings(source, form, warnings), []
    if not is_table and is_listed(source, form):
        return list_listings(source, form, warnings), "a list for each card", []
    separator, layout = detect(samples(source), form, told)
    if source.count("\n") >= MAX_CARDS:
        check_count(cards_at_least(source, separator, layout))
    cards = layout.listings(text_records(source, separator), warnings)
    return cards, f"{layout.words}, split at {SEPARATORS[separator]}", layout.header


def _checked(
    cards: Iterable[Listing], words: str, game: Game, form: Form, told: set[str]
) -> tuple[Decoded, str]:
    """Sound cards, whose cells are in place as far as the game's patterns can tell."""
    if told & {"by-row", "by-column"}:
        order: Order = "rows" if "by-row" in told else "columns"
        cards = (card._replace(order=order) for card in cards)
    sample, cards = peek(cards)
    if rowless := 2 * sum(map(form.lacks_rows, sample)) > len(sample):
        if _needs_rows(game):
            raise InputError(
                "the tickets' rows are not given, only their numbers, and these patterns need the "
                "rows; write each ticket row by row, or play for the pattern full"
            )
        cards = (_dealt_into_rows(card, form) for card in cards)

    found = decoded(cards, form, named="names" in told)
    order_words = "numbers without rows" if rowless else _order_words(found)
    words = "; ".join(filter(None, [words, order_words, found.numbering.words]))
    check_decoded(found, form, words)
    if found.numbering.named and "names" not in told:
        _check_one_notation(found.numbering.labels)
    unknown = found.spelled.orders == "unknown"
    if len(form.model.pools) == 1 and unknown.any() and _needs_order(game):
        raise InputError(
            f"{found.spelled.where(int(unknown.argmax()))}, could run along the rows or down the "
            "columns, and these patterns tell the two apart; name the cells r1c1, r1c2, … in a "
            "header, or say --layout by-row or --layout by-column"
        )
    return found, words


def _check_one_notation(labels: list[str]) -> None:
    names = set(map(fold, labels))
    for ball, name in enumerate(LOTERIA_NAMES, 1):
        if {str(ball), fold(name)} <= names:
            raise InputError(
                f"{ball} and {name!r} could be one picture or two; write it in one way, or for "
                "two say --layout names"
            )


def _dealt_into_rows(card: Listing, form: Form) -> Listing:
    """Rows that the numbers could have. Dealt in rising order, no two of a column meet."""
    numbers = sorted(form.held(list(chain(*card.runs))), key=lambda cell: number(cell) or 0)
    rows = [numbers[row :: form.rows] for row in range(form.rows)]
    return card._replace(runs=rows if len(numbers) == form.least else [numbers], order="rows")


def _needs_rows(game: Game) -> bool:
    """Whether it matters where on a card its balls stand: not if any so many of them win."""
    slots = len(game.model.slots)
    return any(
        len(goal.patterns) != comb(slots, len(pattern))
        for goal in game.goals
        for pattern in goal.patterns
    )


def _needs_order(game: Game) -> bool:
    """Whether reading a list of cells down the columns would give other patterns."""
    along = [row * game.columns + column for row, column in game.model.slots]
    down = [column * game.rows + row for row, column in game.model.slots]
    first, second = (
        {
            (goal.need, frozenset(frozenset(at[slot] for slot in p) for p in goal.patterns))
            for goal in game.goals
        }
        for at in (along, down)
    )
    return first != second


def _order_words(found: Decoded) -> str:
    if not found.down.any() or found.down.all():
        return "column by column" if found.down.any() else "row by row"
    return f"row by row, but {plural(found.down.sum(), 'card')} column by column"
