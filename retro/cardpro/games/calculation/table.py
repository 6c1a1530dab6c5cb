"""Calculation, by drag and drop."""

from functools import partial

from retro.bots.calculation.ending import certain_win
from retro.bots.thinking import ThinkingTask
from retro.cardpro.games.calculation import words
from retro.cardpro.games.calculation.gestures import Gestures
from retro.cardpro.games.calculation.layout import Fanned, Hidden, Layout
from retro.cardpro.graphics import Pen
from retro.cardpro.table import Flow, Offers, Parts, Place, Table, pause
from retro.cardpro.ui import Spot, button
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View
from retro.machines.reading import Section
from retro.play import settings
from retro.support.words import plural

_FINISH_FRAMES = 5  # a move


class Calculation(Table[View]):
    offers = Offers(hints=True, undo=True, dealing_gap=5)

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.input = self._gestures = Gestures(self, self._chosen_layout())
        self._searched: View | None = None
        self._search: ThinkingTask[tuple[str, ...]] | None = None
        self._win: tuple[str, ...] = ()

    def _chosen_layout(self) -> Layout:
        store = self.shell.store
        fanned = settings.FANNED.get(store) and not settings.AS_MANUAL.get(store)
        return Fanned() if fanned else Hidden()

    def places(self) -> list[Place]:
        view, layout = self.view, self._gestures.layout
        # A card that a move uncovers was there all along.
        origin = None if self.match.history or self.match.undone else layout.pack
        places = [
            Place(card, card, *layout.corners[pile], origin)
            for pile, cards in zip(FOUNDATIONS, view.foundations, strict=True)
            for card in cards[-2:]
        ]
        covering = "" if self._gestures.has_lifted else (view.last_move or " ")[-1]
        for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
            places += layout.discards(pile, cards, pile == covering)
        turned = [Place(view.card, view.card, *layout.corners[HAND], layout.pack)]
        return places + turned if view.card else places

    def selects_first(self) -> bool:
        return True

    def card_spots(self) -> list[Spot]:
        layout, click = self._gestures.layout, self._gestures.click
        return [
            Spot(p, layout.area(p), partial(click, p), doubles=True, drags=True)
            for p in layout.corners
        ]

    def shortcut(self) -> None:
        self._gestures.send_focused_home()

    def step(self) -> None:
        if type(layout := self._chosen_layout()) is not type(self._gestures.layout):
            self._gestures.layout = layout
            self.arrange(frames=0)
        if self._searched is not self.view:
            self._searched, self._win = self.view, ()
            self._search = None if self.view.card else ThinkingTask(certain_win(self.view), 1)
        elif self._search:
            self.thinking = True
            if self._search.step():
                self._win, self._search = self._search.answer, None

    def actions(self) -> list[Spot]:
        offered = self._win and self._searched is self.view and not self.match.forfeit
        return [button("Finish", lambda: self.flows.start(self._finish()), "F")] if offered else []

    def _finish(self) -> Flow:
        for move in self._win:
            yield from self.apply_move(move)
            yield from pause(self.shell.pace.frames(_FINISH_FRAMES))

    def animate(self, before: View, move: str) -> Flow:
        self._gestures.has_lifted = False
        yield from super().animate(before, move)
        if move[1] in FOUNDATIONS:
            self.sound("score" if self.view.needs(move[1]) else "good")

    def describe(self, view: View, move: str) -> str:
        card = view.top(move[0])
        return f"{card.label if card else move[0]} to {move[1]}"

    def show_hint(self, move: str) -> list[str]:
        return list(move)

    @property
    def _offers_finish(self) -> bool:
        return bool(self._win) and not settings.AS_MANUAL.get(self.shell.store)

    def prompt(self) -> str:
        if self._offers_finish:
            return "The game is won: Finish plays it out."
        return "Now click where it goes." if self.feedback.selected else "Drag a card to a pile."

    def verdict(self) -> str:
        return "No more moves"

    def summary(self) -> str:
        if self.view.placed == 48:
            discards = sum(move[1] in WASTEPILES for move in self.match.history)
            return f"You needed {plural(discards, 'discard')}."
        return f"You placed {self.view.placed} of the 48 cards."

    def draw_under(self, pen: Pen) -> None:
        self._gestures.layout.draw(pen, self.deck, self.view)

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        return words.label(self.view, name)

    def tell(self) -> list[Section]:
        return words.position(self.view, self._gestures.layout)

    def tell_move(self, before: View, move: str) -> str:
        return words.what_happened(before, self.view, move)

    def tell_advice(self, view: View, move: str) -> str:
        return words.move_words(view, move)

    def tell_prompt(self) -> str:
        selected = self.feedback.selected
        won = f"{self.prompt()} " if self._offers_finish and not selected else ""
        return won + words.prompt(self.view, selected)
