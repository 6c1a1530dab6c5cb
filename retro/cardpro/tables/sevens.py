"""Sevens."""

from functools import partial

from retro.cardpro import palette as c
from retro.cardpro.deck import CARD_WIDTH, card_rect
from retro.cardpro.fittings import caption, plural
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow
from retro.cardpro.spots import Spot, button
from retro.cardpro.stage import Place, Point
from retro.cardpro.versus import Versus
from retro.cards import Card, Suit
from retro.games.sevens import PASS, Dealt, Event, Laid, Passed, View, WentOut
from retro.hardware.bitmap import Rect
from retro.match import PLAYER

_PACK = (144, -46)
_HAND_Y, _THEIR_Y = 164, 15
_ROWS = {
    Suit.CLUBS: (4, 64),
    Suit.DIAMONDS: (163, 64),
    Suit.HEARTS: (4, 113),
    Suit.SPADES: (163, 113),
}
_FAN = 10
_PLACES = ("", "first", "second", "last")


def _home(card: Card) -> Point:
    x, y = _ROWS[card.suit]
    return x + _FAN * (card.rank - 1), y


def _their_card(seat: int, number: int, held: int) -> Point:
    return (38 if seat == 1 else 250 - 3 * (held - 1)) + 3 * number, _THEIR_Y


class Sevens(Versus[View]):
    names = ("You", "West", "East")

    def prepare(self) -> None:
        self._latest: dict[int, str] = {}  # what each computer player did last

    def catch_up(self) -> None:
        for turn in self.seen.history[-3:]:
            self._latest[turn.seat] = turn.card.label if isinstance(turn, Laid) else "Pass"

    def _own_places(self) -> list[Place]:
        hand = self.seen.hand
        pitch = min(34, 280 // max(1, len(hand) - 1))
        left = 144 - pitch * (len(hand) - 1) // 2
        return [Place(card, card, left + pitch * n, _HAND_Y, _PACK) for n, card in enumerate(hand)]

    def places(self) -> list[Place]:
        seen = self.seen
        theirs = [
            Place((seat, number), None, *_their_card(seat, number, seen.sizes[seat]), _PACK)
            for seat in (1, 2)
            for number in range(seen.sizes[seat])
        ]
        seat = seen.history[-1].seat if seen.history else PLAYER
        origin = (
            _their_card(seat, seen.sizes[seat], seen.sizes[seat] + 1) if seat != PLAYER else _PACK
        )
        laid = [Place(card, card, *_home(card), origin) for card in sorted(seen.table)]
        return theirs + laid + self._own_places()

    def card_spots(self) -> list[Spot]:
        places = self._own_places()
        edges = [place.x for place in places[1:]] + [320]
        return [
            Spot(
                str(card),
                card_rect(x, y)._replace(w=min(CARD_WIDTH, edge - x)),
                partial(self.play, str(card)),
            )
            for (_, card, x, y, _), edge in zip(places, edges, strict=False)
        ]

    def own_actions(self) -> list[Spot]:
        return [button("Pass", self.shortcut, "P")]

    def shortcut(self) -> None:
        if not self.over:
            self.play(PASS)

    def thinking_time(self) -> int:
        return 18 if self.seen.hand else 4

    def tell(self, event: Event) -> Flow:
        match event:
            case Dealt():
                self.news = "The 7♦ starts on the table."
                self.app.sound("shuffle")
                self.arrange(stagger=1)
            case Laid(seat, card):
                self._report(seat, f"{self.does(seat, 'lay')} {card.label}.")
                self.app.sound("place")
                self.arrange()
            case Passed(seat):
                self._report(seat, f"{self.does(seat, 'pass')}.")
                self.app.sound("tick")
                yield from self.linger(12)
            case WentOut(seat, place):
                self.news = f"{self.names[seat]} went out {_PLACES[place]}."
                self.app.sound("good" if seat == PLAYER else "trick")
                yield from self.linger(60)
        yield from self.cards_at_rest()

    def _report(self, seat: int, news: str) -> None:
        """East's turn follows West's so soon that both stay in the news."""
        after_west = seat == 2 and self.news.startswith("West")
        self.news = f"{self.news} {news}" if after_west else news
        self.catch_up()

    def describe(self, move: str) -> str:
        return move if move == PASS else f"Lay {super().describe(move)}"

    def prompt(self) -> str:
        return "Your turn: lay a card, or pass."

    def verdict(self) -> str:
        return f"You are {_PLACES[self.seen.places[PLAYER] or 3]}"

    def summary(self) -> str:
        if 1 not in self.seen.places:
            return "Nobody had gone out."
        first = self.names[self.seen.places.index(1)]
        left = f" You held {plural(len(self.seen.hand), 'card')}." if self.seen.hand else ""
        return f"{first} went out first.{left}"

    def draw_under(self, pen: Pen) -> None:
        for suit, (x, y) in _ROWS.items():
            pen.well(Rect(x - 1, y - 1, 12 * _FAN + CARD_WIDTH + 3, 47))
            seven = card_rect(*_home(Card(7, suit)))
            pen.outline(seven, c.GREEN)
            pen.centred(f"7{suit.sign}", seven.centre[0], y + 18, c.GREEN)
        for seat, portrait_x, note_x in ((1, 5, 134), (2, 287, 186)):
            self.draw_portrait(pen, seat, portrait_x, 19)
            place, held = self.seen.places[seat], self.seen.sizes[seat]
            caption(pen, _PLACES[place] if place else f"{held} left", note_x, 26, c.LIME)
            pen.centred(self._latest.get(seat, ""), note_x + (6 if seat == 1 else -6), 39, c.CREAM)


TABLE = Sevens
