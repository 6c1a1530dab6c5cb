"""Find the Lady, at the pace of the chosen processor, or slowly."""

from functools import partial
from typing import ClassVar

from retro.cardpro.graphics import SMALL, Pen, Rect, card_rect, palette as c
from retro.cardpro.graphics.widgets import caption, number_tag, ring
from retro.cardpro.table import Flow, Offers, Place, Table, pause
from retro.cardpro.table.offers import Preset
from retro.cardpro.table.variants import variant_buttons
from retro.cardpro.ui import Spot, button
from retro.games.find_the_lady import LADY, NORMAL, PLACES, SLOW, SWAPS, View
from retro.machines.reading import Section
from retro.machines.speed import Profile

_Y, _ARC, _NUMBERS_Y = 86, 28, 135
_SLOWEST, _FASTEST = 40, 10  # frames on the 030
_SLOWLY = Profile(SLOW, "Slowly, for 30 seconds", 1 / 3, pauses=True)
PRESETS = tuple(Preset(pace.title(), {"pace": pace}, "") for pace in (SLOW, NORMAL))
# By ear, a swap's number could be taken for one of its places.
_ORDINALS = (
    *("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"),
    *("Tenth", "Eleventh", "Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth"),
    *("Seventeenth", "Eighteenth", "Nineteenth", "Last"),
)


def swap_frames(swap: int) -> int:
    """On the 030, each swap is shorter than the last: 500 frames in all."""
    return round(_SLOWEST - (_SLOWEST - _FASTEST) * swap / (SWAPS - 1))


def _x(place: int) -> int:
    return 36 + 54 * place


def _card_and_number(place: int) -> Rect:
    return card_rect(_x(place), _Y)._replace(h=_NUMBERS_Y + 12 - _Y)


class FindTheLady(Table[View]):
    offers = Offers(instructions=False)
    button_words: ClassVar = {SLOW: "Slow shuffle", NORMAL: "Normal shuffle"}
    _started = False
    _swaps = 0

    @property
    def _profile(self) -> Profile:
        return _SLOWLY if self.match.options["pace"] == SLOW else self.shell.pace.profile

    def places(self) -> list[Place]:
        ended = self.match.turn is None
        face_up = ended or not self._started
        return [
            Place(card, card if face_up else None, _x(place), _Y, (144, -44))
            for place, card in enumerate(self.view.row_after(SWAPS if ended else self._swaps))
        ]

    def card_spots(self) -> list[Spot]:
        if not self._started:
            start = button("Start", self._start, "S", rect=Rect(116, 194, 88, 24))
            too_soon, row = partial(self.refuse, "click Start first"), enumerate(self.view.shown)
            return [start, *(Spot(str(card), _card_and_number(p), too_soon) for p, card in row)]
        return [
            Spot(move, _card_and_number(place), partial(self.play, move), key=move)
            for place, move in enumerate(self.match.rules.moves(self.view))
        ]

    def actions(self) -> list[Spot]:
        return variant_buttons(self, PRESETS)

    def default_spot(self) -> str | None:
        return None if self._started else "start"

    def _start(self) -> None:
        self.flows.start(self.prepare_move(""))

    def prepare_move(self, move: str) -> Flow:
        if self._started:
            return
        self._started = True
        if self.session.begun:  # the shuffle has been watched before
            self.session.assist()
        self.session.begin()
        self.may_be_left = True
        self.feedback.say("")
        self.shell.announcer.say(f"The cards turn face down. {self._start_words()}")
        self.sound("flip")
        self.arrange(frames=8)
        yield from self.stage.wait(8)
        for swap in range(SWAPS):
            self._swaps, frames = swap + 1, self._profile.frames(swap_frames(swap))
            self.shell.announcer.say(self._swap_words(swap))
            self.sound("swish")
            self.stage.show(self.places(), frames, arc=_ARC)
            yield from pause(frames)
        self.may_be_left = False

    def animate(self, before: View, move: str) -> Flow:
        self.sound("flip")
        self.arrange(stagger=3)
        yield from ()

    def step(self) -> None:
        if self.match.forfeit and not self.over:  # show where she went
            self.arrange()

    def describe(self, view: View, move: str) -> str:
        return f"Card {move}"

    def prompt(self) -> str:
        if not self._started and self.session.begun and not self.session.assisted:
            return "Watching again counts as assisted."
        if not self._started:
            return "Keep your eye on the queen."
        if self.flows.input_locked:
            return f"Move {self._swaps} of {SWAPS}"
        return "Where is she? Click a card."

    def verdict(self) -> str:
        return "Not there"

    def summary(self) -> str:
        return f"The lady was at number {self.view.row_after().index(LADY) + 1}."

    def draw_under(self, pen: Pen) -> None:
        caption(pen, SMALL.shortened(self._profile.name, 200), 160, 21, pen.theme.label)
        for place in range(PLACES):
            pen.outline(card_rect(_x(place), _Y).grown(2), c.BRONZE)
        for swap in range(SWAPS):
            pen.dot(100 + 6 * swap, 58, c.GOLD if swap < self._swaps else c.INDIGO, 4)
        if not self.may_be_left:  # The cards cross the numbers during the shuffle.
            self._draw_numbers(pen)

    def _draw_numbers(self, pen: Pen) -> None:
        is_asking = self._started and not self.flows.running and self.match.turn is not None
        spots = self.card_spots() if is_asking else []
        pointed = next((p for p, s in enumerate(spots) if self.shell.cursor.points_at(s)), None)
        for place in range(PLACES):
            number_tag(pen, place + 1, _x(place), _NUMBERS_Y, place in (pointed, self.view.guess))

    def draw_over(self, pen: Pen) -> None:
        if self.view.guess is not None:
            ring(pen, card_rect(_x(self.view.guess), _Y), c.GOLD)

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        if self._started:
            return "Cards", f"place {name}, face down"
        place = [str(card) for card in self.view.shown].index(name)
        return "Cards", f"place {place + 1}, {self.view.shown[place].words}"

    def _start_words(self) -> str:
        return f"The queen starts in place {self.view.shown.index(LADY) + 1}."

    def _swap_words(self, swap: int) -> str:
        """The lower place comes first, or the order would give the queen away."""
        low, high = sorted(self.view.swaps[swap])
        return f"{_ORDINALS[swap]} swap: {low + 1} and {high + 1}."

    def tell(self) -> list[Section]:
        if self._started and self.match.turn is not None:
            swaps = map(self._swap_words, range(self._swaps))
            return [Section("The shuffle", [self._start_words(), *swaps])]
        row = enumerate((place.card for place in self.places()), 1)
        told = [f"Place {number} has the {card.words}." for number, card in row if card]
        if self.view.guess is not None:
            told.append(f"You chose place {self.view.guess + 1}.")
        return [Section("The cards", told)]

    def tell_move(self, before: View, move: str) -> str:
        return f"Place {move} has the {self.view.row_after()[int(move) - 1].words}."

    def tell_advice(self, view: View, move: str) -> str:
        return f"place {move}"

    def tell_prompt(self) -> str:
        if self._started:
            return "The cards are moving." if self.may_be_left else "Where is she? Choose a place."
        again = f" {self.prompt()}" if self.session.begun and not self.session.assisted else ""
        return f"{self._start_words()} Choose Start, and follow her through {SWAPS} swaps.{again}"
