"""Changes the pencil mark of any card on the table, even a buried one."""

from functools import partial

from retro.cardpro.games.calculation import words
from retro.cardpro.games.calculation.base import BaseTable
from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.table.board import BoardScreen
from retro.cardpro.table.console import TallConsole
from retro.cardpro.table.parts import Explanation
from retro.cardpro.ui import Spot, button
from retro.cardpro.ui.aloud import aloud
from retro.cards import BY_NAME, Card
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES
from retro.machines.reading import Section
from retro.play.school import marks

_CONSOLE = TallConsole()
_HOW = "Click a card, and then its foundation."


class Marker(BoardScreen):
    title = "Pencil marks"
    asked = aloud(_HOW)
    table: BaseTable

    def __init__(self, table: BaseTable) -> None:
        super().__init__(table.shell)
        self.table, self._pencil, view = table, table.pencil, table.view
        self._areas: dict[Card, Rect] = {}
        self._piles: dict[Card, str] = {}
        for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
            self._areas |= table.marked.card_areas(pile, cards)
            self._piles |= dict.fromkeys(cards, pile)
        if view.card:
            self._areas[view.card], self._piles[view.card] = table.marked.area(HAND), HAND
        self._cards = list(self._areas)
        self._spots = self._lay_out()
        unmarked = (card for card in self._cards if card not in self._pencil.marks)
        self._choose(next(unmarked, self._cards[-1]))
        self.shell.announcer.say(self.state()[0])

    def _lay_out(self) -> list[Spot]:
        cards = [
            Spot(str(card), area, partial(self._click, card), repeats=True)
            for card, area in self._areas.items()
        ]
        foundations = [
            Spot(name, self.table.marked.area(name), partial(self._mark, name), key=name)
            for name in FOUNDATIONS
        ]
        # A card in a fan is too narrow for a finger, so buttons step through them as well.
        back, on = partial(self._move_on, -1), partial(self._move_on, 1)
        steppers = [
            button("←", back, "PAGEUP", name="previous", repeats=True, words="Previous card"),
            button("→", on, "PAGEDOWN", name="next", repeats=True, words="Next card"),
        ]
        rub_out = button("Rub out", partial(self._mark, None), "R")
        done = button("Done", self.back, "D")
        return cards + foundations + _CONSOLE.place(steppers, [rub_out, done])

    def spots(self) -> list[Spot]:
        return self._spots

    def only_selects(self, spot: Spot) -> bool:
        return spot.name in BY_NAME and not self.is_chosen(spot)

    def _choose(self, card: Card) -> None:
        self._card = card
        self.table.feedback.explain(Explanation(_HOW, c.WHITE, "", (card,)))

    def _move_on(self, by: int) -> None:
        self._choose(self._cards[(self._cards.index(self._card) + by) % len(self._cards)])

    def _click(self, card: Card) -> None:
        """Choosing a card again gives it the next free mark, which spares a gamepad the way."""
        if card == self._card:
            self._mark(marks.next_mark(self._pencil.session, card))
        else:
            self._choose(card)

    def _mark(self, foundation: str | None) -> None:
        card, pencil, table = self._card, self._pencil, self.table
        if foundation and (refusal := pencil.refusal(card, foundation, spare_others=False)):
            table.refuse(refusal)
            return
        holder = pencil.holder(card, foundation) if foundation else None
        pencil.mark({card: foundation})
        table.feedback.say(f"{holder.label} has lost that mark." if holder else "", c.CREAM)

    def leave(self) -> None:
        self.table.feedback.clear()

    def _standing(self) -> str:
        mark = words.mark_words(self._pencil.marks.get(self._card))
        return f"{self._card.label} is {mark}."

    def state(self) -> list[str]:
        return [f"In {words.pile_name(self._piles[self._card])}, {self._standing()}"]

    def tell(self) -> list[Section]:
        now = [*self.state(), self.table.feedback.words or self.asked]
        return [Section("Now", now), *(each for each in self.table.tell() if each[0] != "Guide")]

    def label(self, spot: Spot) -> tuple[str, str]:
        if card := BY_NAME.get(spot.name):
            group = words.pile_name(self._piles[card]).capitalize()
            return group, f"{card.words}, {words.mark_words(self._pencil.marks.get(card))}"
        if spot.label is None:
            step = marks.step_of(self._card, spot.name)
            return "Foundations", f"mark for foundation {spot.name}, as step {step}"
        return super().label(spot)

    def is_chosen(self, spot: Spot) -> bool:
        return spot.name == str(self._card)

    def draw(self, pen: Pen) -> None:
        self.draw_study(pen, _CONSOLE, [(self._standing(), c.GOLD), self.table.feedback.line("")])
        self.draw_rings(pen, self._spots)
