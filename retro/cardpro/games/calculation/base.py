"""Calculation's cards and their marks, as a game and a lesson both have them."""

from collections.abc import Mapping
from functools import partial

from retro.cardpro.games.calculation import tags, words
from retro.cardpro.games.calculation.gestures import Gestures
from retro.cardpro.games.calculation.layout import Fanned, Hidden, Layout
from retro.cardpro.games.calculation.marked import Marked
from retro.cardpro.games.calculation.pencil import Pencil
from retro.cardpro.graphics import Pen
from retro.cardpro.table import Flow, Offers, Parts, Place, Table
from retro.cardpro.ui import Spot
from retro.cards import Card
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View
from retro.machines.reading import Section
from retro.play import settings
from retro.support.words import plural


class BaseTable(Table[View]):
    offers = Offers(hints=True, undo=True, dealing_gap=5)
    explains_hints = True

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.pencil = Pencil(self.session)
        self.marked = Marked(self.pencil, self.feedback)
        self._fanned, self._hidden = Fanned(), Hidden()
        self.input = self._gestures = Gestures(self, self._chosen_layout())
        self._gestures.marking = self.marking

    @property
    def _as_manual(self) -> bool:
        return settings.AS_MANUAL.get(self.shell.store)

    @property
    def marking(self) -> bool:
        """Whether the player has a pencil."""
        wanted = self.pencil.guided or settings.PENCIL_MARKS.get(self.shell.store)
        return wanted and not (self._as_manual or self.autoplay.playback)

    @property
    def _shows_marks(self) -> bool:
        return self._gestures.layout is self.marked or self.feedback.explanation is not None

    def _chosen_layout(self) -> Layout:
        if self._as_manual:
            return self._hidden
        if self.marking or self.autoplay.demo or self.marked.is_held:
            return self.marked
        if settings.FANNED.get(self.shell.store):
            return self.marked if self.feedback.explanation else self._fanned
        # A hint leaves hidden piles where they are, unless it speaks of a buried card.
        lit = self.feedback.lit
        is_buried = lit and any(card in lit for pile in self.view.wastepiles for card in pile[:-1])
        return self.marked if is_buried else self._hidden

    def _update_layout(self) -> None:
        gestures, cursor = self._gestures, self.shell.cursor
        old, new = gestures.layout, self._chosen_layout()
        gestures.layout, gestures.marking = new, self.marking
        if new is not old:
            gestures.let_go()
            self.arrange(frames=0)
            focused = (new.area(pile) for pile in old.corners if old.area(pile) == cursor.focus)
            cursor.focus = next(focused, cursor.focus)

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
        return not (self._gestures.marking and self.view.takers(HAND))

    def card_spots(self) -> list[Spot]:
        layout, click = self._gestures.layout, self._gestures.click
        return [
            Spot(p, layout.area(p), partial(click, p), doubles=True, drags=True)
            for p in layout.corners
        ]

    def shortcut(self) -> None:
        self._gestures.send_focused_home()

    def play(self, move: str) -> bool:
        """With a pencil, a foundation that does not need the turned card marks it."""
        card, is_build = self.view.card, move[0] == HAND and move[1] in FOUNDATIONS
        if not (self.marking and card and is_build) or move[1] in self.view.takers(HAND):
            return self.make_move(move)
        if self.mark_turned(card, move[1]):
            self.feedback.selected = HAND
            self.sound("click")
            self.shell.announcer.say(words.marked(card, move[1]))
        return False

    def make_move(self, move: str) -> bool:
        return super().play(move)

    def mark_turned(self, card: Card, foundation: str) -> bool:
        """A hasty key must not take a place from a card that is already marked for it."""
        if refusal := self.pencil.refusal(card, foundation, spare_others=True):
            self.refuse(refusal)
            return False
        self.pencil.mark({card: foundation})
        self.feedback.show("")
        return True

    def step(self) -> None:
        self._update_layout()
        if self._as_manual:
            self.pencil.guided = False
        self.thinking = self.pencil.update_guide()

    def animate(self, before: View, move: str) -> Flow:
        self._gestures.has_lifted = False
        yield from super().animate(before, move)
        if move[1] in FOUNDATIONS:
            self.sound("score" if self.view.needs(move[1]) else "good")

    def describe(self, view: View, move: str) -> str:
        card = view.top(move[0])
        return f"{card.label if card else move[0]} to {move[1]}"

    def show_hint(self, move: str) -> list[str]:
        self._update_layout()  # A script looks for the spots as soon as the hint is up.
        return list(move)

    def adopt_plan(self, marks: Mapping[Card, str]) -> None:
        self.pencil.mark(marks)

    def show_all_cards(self) -> None:
        self.marked.is_held = True
        self._update_layout()

    def prompt(self) -> str:
        if self.feedback.selected:
            return "Now click where it goes."
        if self._gestures.marking and self.view.card:
            return "Click a foundation, and then a pile."
        return "Drag a card to a pile."

    def verdict(self) -> str:
        return "No more moves"

    def summary(self) -> str:
        if self.view.placed == 48:
            discards = sum(move[1] in WASTEPILES for move in self.match.history)
            return f"You needed {plural(discards, 'discard')}."
        return f"You placed {self.view.placed} of the 48 cards."

    def draw_under(self, pen: Pen) -> None:
        self._gestures.layout.draw(pen, self.deck, self.view)

    def draw_on_card(self, pen: Pen, card: Card, x: int, y: int) -> None:
        super().draw_on_card(pen, card, x, y)
        if self._shows_marks and (mark := self.pencil.marks.get(card)):
            width = self.marked.tag_width(self.view, card)
            pen.picture(tags.tag(mark, width), x, y + tags.BELOW_INDEX)

    def draw_over(self, pen: Pen) -> None:
        if self.pencil.guide:
            from retro.cardpro.games.calculation import guide_strips

            guide_strips.draw_piles(pen, self.pencil.guide, self.marked)
            if not (self.feedback.explanation or self.autoplay.demo):  # Those need the room.
                guide_strips.draw_homeless(pen, self.pencil.guide)

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        return words.label(self.view, name, self.pencil.marks if self._shows_marks else {})

    def tell(self) -> list[Section]:
        layout, pencil = self._gestures.layout, self.pencil
        told = words.position(self.view, layout)
        if self._shows_marks:
            told.append(Section("Pencil marks", words.marks(self.view, layout, pencil.marks)))
        if layout is self.marked:
            told.append(Section("Steps", [*filter(None, [self._steps_words()])]))
        return [*told, Section("Guide", pencil.guide.words())] if pencil.guide else told

    def _steps_words(self) -> str:
        card = self.view.card
        return words.steps(card, self.pencil.free_marks(card)) if card else ""

    def tell_move(self, before: View, move: str) -> str:
        return words.what_happened(before, self.view, move)

    def tell_advice(self, view: View, move: str) -> str:
        return words.move_words(view, move)

    def tell_prompt(self) -> str:
        selected = self.feedback.selected
        steps = self._steps_words() if self.marking and not selected else ""
        shown = self.pencil.marks if self._shows_marks else {}
        return f"{words.prompt(self.view, selected, shown)} {steps}".strip()
