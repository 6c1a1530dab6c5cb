"""Cribbage players, and the comparison of discards."""

from itertools import combinations

from retro.bots.cribbage import tables as cribbage_tables
from retro.bots.cribbage.discard import best_discard, choices
from retro.bots.cribbage.pegging import best_card
from retro.bots.cribbage.ranks import ranks_of, show_points
from retro.bots.thinking import Advice, Thinking
from retro.cards import Card, Cards
from retro.games.cribbage import GAME, View, playable
from retro.games.cribbage_scoring import LIMIT, peg_items, total, value
from retro.games.rules import without


def gentle(view: View) -> Thinking[Advice]:
    """Keep the most points and peg what is there, with no thought for the starter or the crib."""
    yield
    if view.starter:
        card = max(playable(view.hand, view.count), key=lambda card: _at_once(view, card))
        return Advice(str(card), _why_play(view, card))

    def in_hand(thrown: Cards) -> int:
        return show_points(ranks_of(without(view.hand, *thrown)))

    first, second = max(combinations(view.hand, 2), key=in_hand)
    return Advice(f"{first}-{second}")


def best(view: View) -> Thinking[Advice]:
    """Make the move with the best chance of winning the game."""
    tables = cribbage_tables.load(view.pegging)
    yield
    if view.starter:
        card = yield from best_card(view, tables, view.starter)
        return Advice(str(card), _why_play(view, card))
    choice = yield from best_discard(view, tables)
    whose = "your" if view.seat == view.dealer else "their"
    hand, crib = _tenths(choice.hand_mean), _tenths(choice.crib)
    return Advice(choice.move, f"expect hand {hand}, {whose} crib {crib}")


def discard_values(view: View) -> Thinking[list[tuple[str, int]]]:
    """Each of the 15 discards with its expected points in hundredths, best first.

    That is the hand plus the seat's own crib, or minus the other's. best() also weighs the
    pegging and the board, so it does not always choose the first.
    """
    if len(view.hand) != 6:
        raise ValueError("this seat has already discarded")
    tables = cribbage_tables.load(view.pegging)
    yield
    found = yield from choices(view, tables)
    values = [(choice.move, choice.expected(view.seat == view.dealer)) for choice in found]
    return sorted(values, key=lambda entry: -entry[1])


def _tenths(hundredths: int) -> str:
    return "{}.{}".format(*divmod((hundredths + 5) // 10, 10))


def _at_once(view: View, card: Card) -> tuple[int, bool, int]:
    points = total(peg_items((*view.pile, card), view.pegging))
    return points, view.count + value(card) not in (5, 21), value(card)


def _why_play(view: View, card: Card) -> str:
    items = peg_items((*view.pile, card), view.pegging)
    count = view.count + value(card)
    if view.scores[view.seat] + total(items) >= GAME:
        return "pegs out"
    if items:
        return f"{', '.join(item.name for item in items)} for {total(items)}"
    if len(playable(view.hand, view.count)) == 1:
        return "the only card you can play"
    if count < 5:
        return "no reply can make fifteen"
    if view.count < 15 < count < LIMIT - 10:
        return "past fifteen, out of reach of 31"
    return ""
