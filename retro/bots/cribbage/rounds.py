"""The cards and scores of each round of a game, as far as the player may know them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from retro.cards import Card, Cards
from retro.games.cribbage import RULES, Dealt, Pegged, Played, Shown, StarterTurned, State
from retro.games.cribbage_scoring import show_items, total
from retro.games.rules import replaced, without
from retro.match import PLAYER, Match


class Hand(NamedTuple):
    seat: int
    is_crib: bool
    cards: Cards  # It lacks those that are still hidden.
    points: int | None  # None until it is known
    is_counted: bool  # The game may end before a hand is counted.

    @property
    def name(self) -> str:
        return f"{'Your' if self.seat == PLAYER else 'Their'} {'crib' if self.is_crib else 'hand'}"


@dataclass
class Round:
    number: int  # from 1
    dealer: int
    before: tuple[int, ...]  # These are the scores at the deal.
    scores: tuple[int, ...]  # These are the scores at the end of the round, or so far.
    is_finished: bool = False
    thrown: Cards = ()  # by the player
    starter: Card | None = None
    played: list[Played] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)  # the player's, the other's, and the crib


def rounds_of(match: Match) -> list[Round]:
    """The last round is left out until the player has discarded in it."""
    rounds: list[Round] = []
    states = match.of(RULES).states[: -1 if match.forfeit else None]  # A forfeit repeats a state.
    for event in (event for state in states for event in state.events):
        match event:
            case Dealt(dealer, _):
                scores = rounds[-1].scores if rounds else (0, 0)
                rounds.append(Round(len(rounds) + 1, dealer, scores, scores))
            case StarterTurned(card):
                rounds[-1].starter = card
            case Played():
                rounds[-1].played.append(event)
            case Shown():
                rounds[-1].shown.append(event)
        if isinstance(event, Pegged | Shown):
            rounds[-1].scores = replaced(rounds[-1].scores, event.seat, event.score)
    latest = {state.round + 1: state for state in states}
    for one in rounds:
        state = latest[one.number]
        one.is_finished = one is not rounds[-1] or RULES.turn(state) is None
        one.thrown = tuple(sorted(state.discards[PLAYER]))
        one.hands = _hands(one, state)
    return [one for one in rounds if one.thrown]


def _hands(one: Round, state: State) -> list[Hand]:
    other, hands = 1 - PLAYER, []
    kept = [without(state.dealt[seat], *state.discards[seat]) for seat in range(2)]
    their_plays = tuple(play.card for play in one.played if play.seat == other)
    for seat, is_crib, cards, seen in (
        (PLAYER, False, kept[PLAYER], kept[PLAYER]),
        (other, False, kept[other], their_plays),
        (one.dealer, True, one.thrown + state.discards[other], one.thrown),
    ):
        is_counted = any((show.seat, show.is_crib) == (seat, is_crib) for show in one.shown)
        points = None
        if one.starter and (is_counted or one.is_finished):
            seen, points = cards, total(show_items(cards, one.starter, is_crib))
        hands.append(Hand(seat, is_crib, tuple(sorted(seen)), points, is_counted))
    return hands
