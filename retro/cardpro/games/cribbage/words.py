"""Cribbage's table in plain words. They tell the scene, so they never run ahead of the picture."""

from collections.abc import Iterator

from retro.cardpro.games.cribbage.board import STREET
from retro.cardpro.games.cribbage.club_show import missed
from retro.cardpro.games.cribbage.scene import PEGGING_NAMES, Scene
from retro.cardpro.games.cribbage.scoresheet import PEGGED_ROWS
from retro.cardpro.table import COMPUTER, Versus
from retro.cardpro.table.phrases import the_cards
from retro.cards import BY_NAME
from retro.games import cribbage as rules
from retro.games.cribbage import GAME, SKUNK_LINES, Event, Shown, ToCount, View
from retro.games.cribbage_scoring import total, value
from retro.games.cribbage_words import correction, reason, spoken
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.play import settings
from retro.support.words import capitalised, counted, listed, plural, sentence

_RESTARTS = ("again", "for the third time", "for the fourth time")
_STREETS = ("first", "second", "third", "fourth")


class Words:
    def __init__(self, table: Versus[View], scene: Scene) -> None:
        self._table, self._scene = table, scene

    def _whose(self, seat: int) -> str:
        return "Your" if seat == PLAYER else f"{self._table.subjects[seat]}'s"

    @property
    def _crib(self) -> str:
        return f"{'your' if self._scene.dealer == PLAYER else self._table.their} crib"

    # Events

    def of(self, event: Event) -> list[str]:
        """An event that the scene has just taken in. No two of a round are said alike."""
        table, scene = self._table, self._scene
        match event:
            case rules.Dealt(dealer, _):
                return [f"{table.acts(dealer, 'deal')}, so it is {self._crib}.", self._hand()]
            case rules.Discarded(seat, cards):
                thrown = the_cards(sorted(cards)) if cards else "two cards"
                return [f"{table.acts(seat, 'put')} {thrown} in the crib."]
            case rules.StarterTurned():
                return self._starter()
            case rules.Played(seat, card, count):
                return [f"{table.acts(seat, 'play')} the {card.words}. The count is {count}."]
            case rules.Pegged(seat, _, score) if scene.shown:
                return [f"Muggins brings the {table.names[seat]} to {plural(score, 'point')}."]
            case rules.Pegged(seat, items, score):
                why = f"{total(items)} for {listed(map(reason, items))}"
                has = "have" if seat == PLAYER else "has"
                return [f"{table.acts(seat, 'peg')} {why}, and now {has} {plural(score, 'point')}."]
            case rules.Go(seat):
                card = scene.played[-1].card
                return [f"{table.acts(seat, 'say')} go, after the {card.words}."]
            case rules.CountRestarted():
                piles = sum(count == value(card) for _, card, count in scene.played)
                return [f"The count starts {_RESTARTS[piles - 1]}."]
            case ToCount():
                return [f"{capitalised(self._to_count(event))}."]
            case Shown():
                standing = f"{table.has(event.seat)} {plural(event.score, 'point')}."
                return [*self._show(event, is_news=True), standing]
        return []

    def console_line(self, show: Shown) -> str:
        scene, points = self._scene, total(show.items)
        if show.claimed is not None and show.claimed != points:
            return correction(show.items, show.claimed, scene.taker(show), brief=True)
        return f"{scene.whose(show.seat)} {_part(show)} scores {points}."

    def _to_count(self, hand: ToCount) -> str:
        cards = f"your {'crib' if hand.is_crib else 'hand'} is {the_cards(sorted(hand.cards))}"
        starter = self._scene.starter
        return f"{cards}, with the {starter.words} as starter" if starter else cards

    def _show(self, show: Shown, is_news: bool = False) -> Iterator[str]:
        """The news leaves out the cards that the player has just counted."""
        yield f"{self._whose(show.seat)} {_part(show)} scores {total(show.items) or 'nothing'}."
        if not is_news or show.claimed is None:
            starter = f", with the {show.starter.words} as starter" if is_news else ""
            yield f"It is {the_cards(sorted(show.cards))}{starter}."
        if not self._scene.hands_stay:
            for item in show.items:
                yield f"{item.points} for {reason(item)}: {the_cards(item.cards)}."
        elif show.items:
            yield sentence(spoken(show.items))
        if show.claimed is not None:
            yield from self._claim(show, show.claimed)

    def _claim(self, show: Shown, claimed: int) -> Iterator[str]:
        if claimed == total(show.items):
            yield "Your count was right."
            return
        mistake = correction(show.items, claimed, self._scene.taker(show))
        yield f"You said {claimed}{', which is' if claimed > total(show.items) else '.'} {mistake}"
        if overlooked := [the_cards(item.cards) for item in missed(show)]:
            yield f"Look again at {', and at '.join(overlooked)}."

    # The position

    def sections(self) -> list[Section]:
        scene = self._scene
        if scene.showing:
            cards = [Section("The show", [*self._the_show(), *self._starter()])]
        else:
            cards = [
                Section("The play", [*self._the_play()]),
                Section("The cards", [*self._the_cards()]),
            ]
        return [*cards, Section("The score", [*self._scores()]), Section("Rules", [*self._rules()])]

    def _hand(self) -> str:
        return f"You hold {the_cards(sorted(self._scene.hand))}."

    def _starter(self) -> list[str]:
        return [f"The starter is the {card.words}."] if (card := self._scene.starter) else []

    def _the_show(self) -> Iterator[str]:
        """The latest hand comes first."""
        scene = self._scene
        if scene.to_count:
            yield f"Your {_part(scene.to_count)} is {the_cards(sorted(scene.to_count.cards))}."
        for show in reversed(scene.shown if scene.hands_stay else scene.shown[-1:]):
            yield " ".join(self._show(show))

    def _the_play(self) -> Iterator[str]:
        scene, subjects = self._scene, self._table.subjects
        if scene.starter:
            yield f"The count is {scene.count}."
        covered = 0 if scene.spread else scene.covered
        for seat, card, count in scene.played[covered:]:
            yield f"{subjects[seat]} played the {card.words}, making {count}."
        if covered:
            yield f"The first {covered} cards played are turned face down."
        for seat, item in scene.pegged[-PEGGED_ROWS:]:
            cards = the_cards(item.cards)
            yield f"{subjects[seat]} pegged {item.points} for {reason(item)}, with {cards}."

    def _the_cards(self) -> Iterator[str]:
        table, scene = self._table, self._scene
        if scene.dealer is None or not scene.slots:
            return
        yield self._hand()
        if picked := [card for card in scene.slots if scene.is_picked(card)]:
            yield f"You have chosen {the_cards(picked)} for the crib."
        yield from self._starter()
        yield f"{table.acts(COMPUTER, 'hold')} {counted(scene.theirs, 'card')}."
        yield f"{capitalised(self._crib)} has {counted(len(scene.crib), 'card')}."

    def _scores(self) -> Iterator[str]:
        table, dealer = self._table, self._scene.dealer
        for seat in (PLAYER, COMPUTER):
            back, front = self._scene.board.at_rest(seat)
            before = f", up from {back}" if back > 0 else ""
            on_street = self._scene.is_numbered and 0 < front < GAME
            street = f", on {_STREETS[(front - 1) // STREET]} street" if on_street else ""
            yield f"{table.has(seat)} {plural(front, 'point')}{before}{street}."
        if dealer is not None and not table.over:
            yield f"{table.subjects[dealer]} dealt this round."

    def _rules(self) -> Iterator[str]:
        table = self._table
        yield f"The game is to {GAME}, with {PEGGING_NAMES[table.view.pegging]} pegging."
        if not settings.AS_MANUAL.get(table.shell.store):
            yield "A loser short of {} is skunked, and short of {} doubly so.".format(*SKUNK_LINES)

    # What can be done

    def label(self, name: str) -> tuple[str, str]:
        if hand := self._scene.to_count:
            return "Your move", self._to_count(hand)
        return "Your hand", BY_NAME[name].words

    def prompt(self) -> str:
        """A lead, or a step of a discard. For anything else, the table's prompt will do."""
        scene = self._scene
        if scene.starter:
            return "" if scene.count or scene.to_count else "Your turn: lead a card."
        if self._table.feedback.selected:
            return f"Choose one more for {self._crib}."
        if not (picked := sorted(scene.chosen)):
            return f"Your turn: choose two cards for {self._crib}."
        if len(picked) == 1:
            return f"Choose one more for {self._crib}, to go with {the_cards(picked)}."
        return f"Choose Throw to put {the_cards(picked)} in {self._crib}."


def _part(hand: Shown | ToCount) -> str:
    return "crib" if hand.is_crib else "hand"
