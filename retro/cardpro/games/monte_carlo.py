"""Monte Carlo, with the 68030's vanishing pointer."""

from retro.cardpro.graphics import Pen, Rect, card_rect, counter
from retro.cardpro.table import Flow, Offers, Place, pause, phrases
from retro.cardpro.table.table import SLIDE, Table, spots_on
from retro.cardpro.ui import Spot
from retro.cards import BY_NAME, a_rank, parse_cards, rank_word
from retro.games.monte_carlo import COLUMNS, View
from retro.machines.reading import Section
from retro.support.words import counted, listed, sentence

_PACK, _TAKEN = (14, 20), (274, 20)


def working_frames(cards_left: int) -> int:
    """How long the 030 works after the cards stop: 15 frames with 50 left, up to 125 with 2."""
    return 15 + (50 - cards_left) * 110 // 48 if cards_left else 0


class MonteCarlo(Table[View]):
    offers = Offers(hints=True, undo=True, clears_table=True)

    def _grid(self) -> list[Place]:
        return [
            Place(card, card, 66 + 39 * (place % COLUMNS), 18 + 46 * (place // COLUMNS), _PACK)
            for place, card in enumerate(self.view.grid)
        ]

    def places(self) -> list[Place]:
        return [Place(card, card, *_TAKEN) for card in self.view.removed[-4:]] + self._grid()

    def selects_first(self) -> bool:
        return True

    def card_spots(self) -> list[Spot]:
        return spots_on(self._grid(), self.pick_two)

    def animate(self, before: View, move: str) -> Flow:
        profile = self.shell.pace.profile
        self.sound("score")
        frames, stagger = self.shell.pace.frames(profile.frames(SLIDE)), round(1 / profile.speed)
        self.stage.show(self.places(), frames, self.shell.pace.frames(stagger))
        if profile.pauses:
            self.working = True
            yield from self.stage.wait()
            if left := 52 - len(self.view.removed):
                yield from pause(profile.frames(working_frames(left)))
            self.working = False

    def prompt(self) -> str:
        if self.working:
            return "Working..."
        if self.feedback.selected:
            return "Now click its partner."
        return "Click two touching cards of one rank."

    def verdict(self) -> str:
        return "Blocked"

    def summary(self) -> str:
        if not self.match.history:
            return "This deal has no pair to start with."
        if (taken := len(self.view.removed)) == 52:
            return "You cleared the whole pack."
        return f"You took {taken} of the 52 cards."

    def draw_under(self, pen: Pen) -> None:
        self.deck.draw_pack(pen, self.view.pack, *_PACK)
        pen.inset(card_rect(*_TAKEN))
        counter(pen, Rect(8, 72, 44, 30), "Pack", self.view.pack)
        counter(pen, Rect(268, 72, 44, 30), "Taken", len(self.view.removed))

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        card = BY_NAME[name]
        return phrases.grid_label(card.words, self.view.grid.index(card), COLUMNS)

    def tell(self) -> list[Section]:
        view = self.view
        # Only ranks matter, so the suits are left to the labels for as long as there are any.
        cells = [card.words if self.over else rank_word(card.rank) for card in view.grid]
        counts = [sentence(f"the pack has {counted(view.pack, 'card')}")]
        if view.removed:
            last = view.removed[-1].words
            counts.append(f"You have taken {len(view.removed)} cards, with the {last} on top.")
        rows = Section("The grid", phrases.grid_rows(cells, COLUMNS))
        return [
            rows,
            Section("Cards of one rank", self._ranks_words()),
            Section("The pack", counts),
        ]

    def _ranks_words(self) -> list[str]:
        """The eye finds equal ranks at a glance. Whether they touch is left to the player."""
        places: dict[int, list[str]] = {}
        for place, card in enumerate(self.view.grid):
            places.setdefault(card.rank, []).append(phrases.grid_place(place, COLUMNS))
        return [
            sentence(f"{rank_word(rank)}{'es' if rank == 6 else 's'}: {'; '.join(found)}")
            for rank, found in sorted(places.items())
            if found[1:] and not self.over
        ]

    def tell_move(self, before: View, move: str) -> str:
        told = f"You took the {phrases.card_list(self.view.removed[-2:])}."
        if not self.view.grid:
            return told
        new = [a_rank(card.rank) for card in self.view.grid if card not in before.grid]
        added = f", and the pack adds {listed(new)}" if new else ""
        blocked = " No two cards of one rank touch." if self.match.turn is None else ""
        return f"{told} The cards close up{added}.{blocked}"

    def tell_advice(self, view: View, move: str) -> str:
        cards = parse_cards(move.replace("-", " "))
        places = (phrases.grid_place(view.grid.index(card), COLUMNS) for card in cards)
        return ", and ".join(
            f"{c.words} in {place}" for c, place in zip(cards, places, strict=True)
        )
