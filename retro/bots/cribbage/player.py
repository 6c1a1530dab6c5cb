"""Cribbage players."""

from itertools import combinations

from retro.bots.cribbage.discard import choices, rated_discards
from retro.bots.cribbage.pegging import card_chances
from retro.bots.cribbage.ranks import ranks_of, show_points
from retro.bots.cribbage.tables import Tables, load
from retro.bots.thinking import CHANCE_OF_WINNING, Advice, Thinking, rng_from
from retro.cards import Card, Cards, random_below
from retro.games.cribbage import GAME, View, playable
from retro.games.cribbage_scoring import LIMIT, peg_items, show_items, total, value
from retro.games.rules import without

_MISJUDGED = 150  # The club player undervalues a discard by up to so many hundredths of a point.


def gentle(view: View) -> Thinking[Advice]:
    """Keep the most points and peg what is there, with no thought for the starter or the crib."""
    yield
    if view.to_count and view.starter:
        cards, is_crib = view.to_count
        return Advice(f"count-{total(show_items(cards, view.starter, is_crib))}")
    if view.starter:
        card = max(playable(view.hand, view.count), key=lambda card: _rule_of_thumb(view, card))
        return Advice(str(card), _why_play(view, card))

    def in_hand(thrown: Cards) -> int:
        return show_points(ranks_of(without(view.hand, *thrown)))

    first, second = max(combinations(view.hand, 2), key=in_hand)
    return Advice(f"{first}-{second}")


def club(view: View) -> Thinking[Advice]:
    """Judge discards a little out, peg by rule of thumb, and take no notice of the board."""
    if view.starter:
        return (yield from gentle(view))
    tables, rng = load(view.pegging), rng_from(view.hand)
    yield
    found, dealing = (yield from choices(view, tables)), view.seat == view.dealer
    chosen = max(found, key=lambda c: c.expected(dealing) - random_below(rng, _MISJUDGED))
    return Advice(chosen.move)


def best(view: View) -> Thinking[Advice]:
    """Make the move with the best chance of winning the game."""
    if view.to_count:
        return (yield from gentle(view))
    tables = load(view.pegging)
    yield
    if view.starter:
        return (yield from _best_card(view, tables, view.starter))
    rated, dealing = (yield from rated_discards(view, tables)), view.seat == view.dealer
    choice, _ = max(rated, key=lambda rating: (rating[1], rating[0].expected(dealing)))
    hand, crib = _tenths(choice.hand_mean), _tenths(choice.crib)
    reason = f"expect hand {hand}, {'your' if dealing else 'their'} crib {crib}"
    chances = {one.move: chance for one, chance in rated}
    return Advice(choice.move, reason).among(chances, CHANCE_OF_WINNING)


def _best_card(view: View, tables: Tables, starter: Card) -> Thinking[Advice]:
    cards = playable(view.hand, view.count)
    if len(set(ranks_of(cards))) == 1:
        return Advice(str(min(cards)), _why_play(view, min(cards)))
    chances = yield from card_chances(view, tables, starter)
    card = max(chances, key=chances.__getitem__)
    by_move = {str(other): chance for other, chance in chances.items()}
    return Advice(str(card), _why_play(view, card)).among(by_move, CHANCE_OF_WINNING)


def _tenths(hundredths: int) -> str:
    return "{}.{}".format(*divmod((hundredths + 5) // 10, 10))


def _rule_of_thumb(view: View, card: Card) -> tuple[int, bool, int]:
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
