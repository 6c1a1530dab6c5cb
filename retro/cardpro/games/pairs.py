"""Pairs."""

from functools import partial
from typing import ClassVar

from retro.cardpro.graphics import Pen, Rect, card_rect, counter
from retro.cardpro.table import Flow, Offers, Place, Table, phrases
from retro.cardpro.table.offers import Preset
from retro.cardpro.table.variants import variant_buttons
from retro.cardpro.ui import Spot
from retro.cards import BY_NAME
from retro.games.pairs import ALL_PAIRS, FEW_PAIRS, View
from retro.machines.reading import Section
from retro.support.words import counted, listed, plural

_MISS_SHOWN = 60  # frames; turning the next card cuts it short
PRESETS = tuple(Preset(f"{pairs} pairs", {"pairs": pairs}, "") for pairs in (FEW_PAIRS, ALL_PAIRS))
# By the number of pairs: the columns, the first card's corner, and the steps across and down.
_GRIDS = {ALL_PAIRS: (6, (12, 18), (38, 46)), FEW_PAIRS: (4, (32, 33), (50, 54))}


class Pairs(Table[View]):
    offers = Offers(instructions=False)
    button_words: ClassVar = {f"{n}-pairs": f"Play with {n} pairs" for n in _GRIDS}
    _miss_frames = 0

    @property
    def _pairs(self) -> int:
        return len(self.view.revealed) // 2

    def places(self) -> list[Place]:
        view = self.view
        face_up = (*view.matched, view.first, *(view.missed if self._miss_frames else ()))
        columns, (left, top), (across, down) = _GRIDS[self._pairs]
        places = []
        for place, card in enumerate(view.revealed):
            x, y = left + across * (place % columns), top + down * (place // columns)
            places.append(Place(place, card if place in face_up else None, x, y, (324, 150)))
        return places

    def card_spots(self) -> list[Spot]:
        return [
            Spot(str(card or place + 1), card_rect(x, y), partial(self.play, str(place + 1)))
            for place, (_, card, x, y, _) in enumerate(self.places())
        ]

    def actions(self) -> list[Spot]:
        return variant_buttons(self, PRESETS)

    def animate(self, before: View, move: str) -> Flow:
        self._miss_frames = _MISS_SHOWN if self.view.missed else 0
        self.sound("flip")
        if self.view.matched != before.matched:
            self.sound("good")
            self.feedback.show("A pair!")
        self.arrange(frames=8)
        yield from ()

    def step(self) -> None:
        if self._miss_frames:
            self._miss_frames -= 1
            if not self._miss_frames:
                self.arrange(frames=8)

    def describe(self, view: View, move: str) -> str:
        return f"Card {move}"

    def prompt(self) -> str:
        if self._miss_frames:
            return "No match. Remember them."
        return "Click a card." if self.view.first is None else "Now find its partner."

    def summary(self) -> str:
        if (found := len(self.view.matched) // 2) < self._pairs:
            return f"{found} of {self._pairs} pairs found."
        return f"All found in {plural(self.view.moves_taken, 'move')}."

    def draw_under(self, pen: Pen) -> None:
        counter(pen, Rect(248, 20, 62, 32), "Moves", self.view.moves_taken)
        counter(
            pen, Rect(248, 60, 62, 32), "Pairs to find", self._pairs - len(self.view.matched) // 2
        )
        found = (self.view.revealed[place] for place in self.view.matched[::2])
        for number, card in enumerate(filter(None, found)):
            self.deck.draw_small(pen, card, 252 + 19 * (number % 3), 102 + 23 * (number // 3))

    # In plain words. They go back no further than the last turn, since remembering is the game.

    def label(self, name: str) -> tuple[str, str]:
        card = BY_NAME.get(name)
        place = self.view.revealed.index(card) if card else int(name) - 1
        face = card.words if card else "face down"
        matched = ", matched" if place in self.view.matched else ""
        return f"Row {place // _GRIDS[self._pairs][0] + 1}", f"card {place + 1}, {face}{matched}"

    def _card_words(self, place: int, verb: str = "is") -> str:
        card = self.view.revealed[place]
        return f"Card {place + 1} {verb} the {card.words}." if card else ""

    def tell(self) -> list[Section]:
        view = self.view
        turn = [self._card_words(place, "was") for place in view.missed]
        if view.first is not None:
            turn = [self._card_words(view.first)]
        found = [
            f"Cards {first + 1} and {second + 1} are the "
            f"{phrases.card_list(filter(None, (view.revealed[first], view.revealed[second])))}."
            for first, second in zip(view.matched[::2], view.matched[1::2], strict=True)
        ]
        unmatched = [place + 1 for place in range(2 * self._pairs) if place not in view.matched]
        left = [f"Cards {listed(unmatched)} are left."] if view.matched and unmatched else []
        size = f"There are {2 * self._pairs} cards, in rows of {_GRIDS[self._pairs][0]}."
        moves = f"You have made {counted(view.moves_taken, 'move')}, and have {self._to_find()}."
        return [
            Section("Your last turn" if view.missed else "This turn", turn),
            Section("The cards", [moves, size, *left]),
            Section("Pairs found", found),
        ]

    def _to_find(self) -> str:
        return f"{counted(self._pairs - len(self.view.matched) // 2, 'pair')} to find"

    def tell_move(self, before: View, move: str) -> str:
        told = self._card_words(int(move) - 1)
        if self.view.first is not None:
            return told
        return (
            f"{told} No match."
            if self.view.missed
            else f"{told} A pair! You have {self._to_find()}."
        )

    def tell_prompt(self) -> str:
        return "Turn a card." if self.view.first is None else "Now find its partner."
