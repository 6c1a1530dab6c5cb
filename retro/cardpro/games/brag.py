"""Seven Card Brag."""

from functools import partial

from retro.cardpro.graphics import Pen, Rect, caption, card_rect, number_tag, palette as c
from retro.cardpro.table import COMPUTER, Flow, Parts, Place, Versus
from retro.cardpro.ui import Spot, button
from retro.cards import BY_NAME, Card, Cards, parse_cards
from retro.games import brag as rules
from retro.games.brag import FIRST, SECOND, Event, Showdown, View, move_for, name_of
from retro.games.rules import swapped
from retro.match import PLAYER
from retro.support.words import plural

_PACK = (144, -46)
_SLOTS = (22, 57, 92, 144, 196, 231, 266)
_THEIR_Y, _HAND_Y = 22, 140
_HANDS = (("First hand", FIRST, 73), ("Second hand", SECOND, 247))
_RESULTS = {PLAYER: ("Yours", c.LIME), COMPUTER: ("The {}'s", c.PINK), None: ("Equal", c.CREAM)}


class Brag(Versus[View]):
    replayed_on_resume = (Showdown,)

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._clear()

    def _clear(self) -> None:
        self._hand: Cards = ()
        self._backs: tuple[int, ...] = ()  # the computer's cards, in the order that they lie
        self._showdown: Showdown | None = None
        self._compared = 0  # how many of the two hands the showdown has reached
        self._turned = 0

    def sync_to_view(self) -> None:
        self._hand, self._backs = self.view.hand, self._backs or tuple(range(7))
        kept = self.session.notes.layout.split("-")
        if sorted(kept) == sorted(map(str, self._hand)):
            self._hand = tuple(BY_NAME[name] for name in kept)

    def places(self) -> list[Place]:
        shown = self._showdown.arrangements[COMPUTER][: self._turned] if self._showdown else ()
        theirs = [
            Place(back, shown[slot] if slot < len(shown) else None, _SLOTS[slot], _THEIR_Y, _PACK)
            for slot, back in enumerate(self._backs)
        ]
        own = zip(self._hand, _SLOTS, strict=False)
        return theirs + [Place(card, card, x, _HAND_Y, _PACK) for card, x in own]

    def card_spots(self) -> list[Spot]:
        return [
            Spot(str(card), card_rect(x, _HAND_Y), partial(self._click, card), key=str(number))
            for number, (card, x) in enumerate(zip(self._hand, _SLOTS, strict=False), 1)
        ]

    def _click(self, card: Card) -> None:
        first = self.feedback.selected
        self.feedback.clear()
        self.sound("place" if first else "click")
        if first:
            self._hand = swapped(self._hand, *map(self._hand.index, (BY_NAME[first], card)))
            self.session.keep(layout=move_for(self._hand))
            self.arrange()
        else:
            self.feedback.selected = str(card)

    def own_actions(self) -> list[Spot]:
        return [button("Done", self.shortcut, "O")]

    def shortcut(self) -> None:
        if not self.flows.waiting:
            self.play(move_for(self._hand))

    def show_event(self, event: Event) -> Flow:
        match event:
            case rules.Dealt(hand):
                self._clear()
                self.arrange(exit_to=_PACK)
                yield from self.stage.wait()
                self._hand, self._backs = hand, tuple(range(7))
                self.news = "Seven cards each."
                if self.view.draws:
                    self.news = f"A fresh deal, after {plural(self.view.draws, 'draw')}."
                yield from self.move_cards("shuffle", stagger=3)
            case rules.Arranged(seat):
                self.news = f"{self.does(seat, 'make')} two hands."
                # The same flourish every time: its real swaps would give its cards away.
                for slots in ((0, 4), (2, 3), (1, 6)) if seat == COMPUTER else ():
                    self._backs = swapped(self._backs, *slots)
                    yield from self.move_cards("place")
            case Showdown():
                yield from self._compare(event)

    def _compare(self, showdown: Showdown) -> Flow:
        self._showdown, self._hand = showdown, showdown.arrangements[PLAYER]
        for index, (name, _, _) in enumerate(_HANDS):
            self._turned = 3 + 4 * index
            yield from self.move_cards("flip", stagger=4)
            self._compared, winner = index + 1, showdown.winners[index]
            outcome = "neither wins" if winner is None else self.does(winner, "win", you="you")
            if winner is not None:
                self.react(winner)
            self.news = f"{name}: {outcome}."
            self.sound("score" if winner == PLAYER else "bad")
            yield from self.stage.wait(45)
        if self.match.turn is not None:
            self.news = "Nobody won both hands: a draw."
            yield from self.go_on("Deal again")

    def show_hint(self, move: str) -> list[str]:
        self._hand = parse_cards(move.replace("-", " "))
        self.session.keep(layout=move)
        self.arrange()
        return ["done"]

    def prepare_move(self, move: str) -> Flow:
        self.show_hint(move)
        yield from self.stage.wait(30)

    def describe(self, view: View, move: str) -> str:
        return "Like this"

    def prompt(self) -> str:
        if self.feedback.selected:
            return "Now click the card to swap it with."
        return "Your turn: swap cards, then Done."

    def summary(self) -> str:
        if self.match.forfeit:
            return f"The {self.names[COMPUTER]} wins."
        who = "You" if self.match.winner == PLAYER else f"The {self.names[COMPUTER]}"
        return f"{who} won both hands."

    def draw_under(self, pen: Pen) -> None:
        self.draw_portrait(pen, COMPUTER, 146, 76)
        caption(pen, "Spare", 160, _HAND_Y - 11, pen.theme.label)
        for number, x in () if self.over else enumerate(_SLOTS, 1):
            lit = bool(self._hand) and self.feedback.selected == str(self._hand[number - 1])
            number_tag(pen, number, x, _HAND_Y + 48, lit)
        for index, (name, places, x) in enumerate(_HANDS):
            box = Rect(x - 58, 84, 116, 36)
            pen.inset(box)
            if self._hand:
                pen.centred(name_of(self._hand[places]).capitalize(), x, _HAND_Y - 13, c.CREAM)
            if self._showdown and index < self._compared:
                theirs = self._showdown.names[COMPUTER][index]
                pen.centred(theirs.capitalize(), x, _THEIR_Y + 50, c.CREAM)
                result, colour = _RESULTS[self._showdown.winners[index]]
            else:
                result, colour = ("the higher", "the lower")[index], pen.theme.label
            pen.centred(name, x, box.y + 7, c.GOLD)
            pen.centred(result.format(self.names[COMPUTER]), x, box.y + 21, colour)
