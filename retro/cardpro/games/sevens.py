"""Sevens."""

from functools import partial

from retro.cardpro.graphics import Pen, Rect, caption, palette as c
from retro.cardpro.graphics.deck import CARD_HEIGHT, CARD_WIDTH, card_rect
from retro.cardpro.graphics.widgets import playable_mark
from retro.cardpro.table import Flow, Parts, Versus
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.ui import Spot, button
from retro.cards import BY_NAME, Card, Suit, rank_word
from retro.games import sevens as rules
from retro.games.sevens import PASS, Dealt, Event, Laid, Passed, View, WentOut, fitting
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.support.words import listed, plural

_PACK = (144, -46)
_HAND_Y, _THEIR_Y = 164, 15
_ROWS = {suit: (4 + 159 * (n % 2), 64 + 49 * (n // 2)) for n, suit in enumerate(Suit)}  # two by two
_FAN = 10
_PLACES = ("", "first", "second", "last")


def _home(card: Card) -> Point:
    x, y = _ROWS[card.suit]
    return x + _FAN * (card.rank - 1), y


def _their_card(seat: int, number: int, held: int) -> Point:
    return (38 if seat == 1 else 250 - 3 * (held - 1)) + 3 * number, _THEIR_Y


class Sevens(Versus[View]):
    seat_names = ("West", "East")

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._reported: int | None = None  # the seat whose turn is in the news

    def sync_to_view(self) -> None:
        """The cards are placed straight from the view."""

    def opening(self) -> Flow:
        yield from super().opening()
        # An ending that is not replayed shows the table as it was left.
        for view in rules.played_out(self.view):
            self.view = view
            self.arrange(frames=0)

    def animate(self, before: View, move: str) -> Flow:
        yield from super().animate(before, move)
        for number, view in enumerate(rules.played_out(self.view)):
            self.view = view
            if not number:
                self.report_act(view.history[-1].seat, "lay", "the rest.", "the rest.")
            yield from self.move_cards("place")

    def _own_places(self) -> list[Place]:
        hand = self.view.hand
        pitch = min(34, 280 // max(1, len(hand) - 1))
        left = 144 - pitch * (len(hand) - 1) // 2
        return [Place(card, card, left + pitch * n, _HAND_Y, _PACK) for n, card in enumerate(hand)]

    def places(self) -> list[Place]:
        view = self.view
        theirs = [
            Place((seat, number), None, *_their_card(seat, number, view.sizes[seat]), _PACK)
            for seat in (1, 2)
            for number in range(view.sizes[seat])
        ]
        seat = view.history[-1].seat if view.history else PLAYER
        held = view.sizes[seat]
        origin = _PACK if seat == PLAYER else _their_card(seat, held, held + 1)
        laid = [Place(card, card, *_home(card), origin) for card in sorted(view.table)]
        return theirs + laid + self._own_places()

    def card_spots(self) -> list[Spot]:
        places = self._own_places()
        edges = [place.x for place in places[1:]] + [320]
        spots = []
        for (_, card, x, y, _), edge in zip(places, edges, strict=False):
            rect = Rect(x, y, min(CARD_WIDTH, edge - x), CARD_HEIGHT)
            spots.append(Spot(str(card), rect, partial(self.play, str(card))))
        return spots

    def own_actions(self) -> list[Spot]:
        return [button("Pass", self.shortcut, "P")]

    def shortcut(self) -> None:
        self.play(PASS)

    def thinking_time(self) -> int:
        return 18 if self.view.hand else 4

    def show_event(self, event: Event) -> Flow:
        match event:
            case Dealt():
                news = "The 7♦ starts on the table."
                self.report(news, news, *self._tell_hand())
                yield from self.move_cards("shuffle", stagger=1)
            case Laid(seat, card):
                self._report_laid(seat, card)
                yield from self.move_cards("place")
            case Passed(seat):
                self._report_pass(seat)
                self.sound("tick")
                self.react(PLAYER if seat else 1 + len(self.view.table) % 2)
                yield from self.stage.wait(12)
            case WentOut(seat, place):
                self._reported = seat
                self.react(seat)
                self.report(f"{self.names[seat]} went out {_PLACES[place]}.")
                self.sound("good" if seat == PLAYER else "trick")
                yield from self.stage.wait(60)

    def _report_laid(self, seat: int, card: Card) -> None:
        news = self._with_west(seat, f"{self.does(seat, 'lay')} {card.label}.")
        said = f"{self.does(seat, 'lay')} the {card.words}."
        previous = self.view.history[-2:][0]
        if seat != PLAYER and not self.view.hand and isinstance(previous, Passed):
            said = f"{self.does(previous.seat, 'pass')}. {said}"
        self.report(news, said)

    def _report_pass(self, seat: int) -> None:
        """Once the player is out, passes come so fast that each is said with the next card."""
        said = f"{self.does(seat, 'pass')}."
        self.news = self._with_west(seat, said)
        if self.view.hand:
            self.report(self.news, said)

    def _with_west(self, seat: int, news: str) -> str:
        """East's turn follows West's so soon that both stay in the news."""
        after_west, self._reported = (self._reported, seat) == (1, 2), seat
        return f"{self.news} {news}" if after_west else news

    def label(self, name: str) -> tuple[str, str]:
        return "Your hand", BY_NAME[name].words + (", playable" if name in self.marked() else "")

    def tell_prompt(self) -> str:
        cards = [BY_NAME[name] for name in self.marked()]
        return f"Your turn: lay {the_cards(cards, 'or')}." if cards else self.prompt()

    def tell_picture(self) -> list[Section]:
        return [
            Section("The table", [self._tell_row(suit) for suit in Suit]),
            Section("Your hand", self._tell_hand()),
            Section("The players", [self._tell_seat(seat) for seat in range(rules.SEATS)]),
        ]

    def _tell_row(self, suit: Suit) -> str:
        ranks = sorted(card.rank for card in self.view.table if card.suit == suit)
        if len(ranks) < 2:
            return f"{'Only the seven of' if ranks else 'None of the'} {suit.plural} is laid."
        low, high = rank_word(ranks[0]), rank_word(ranks[-1])
        return f"{suit.plural.capitalize()} are laid from the {low} to the {high}."

    def _tell_hand(self) -> list[str]:
        """Seventeen cards are easier to keep in mind suit by suit."""
        held = {
            s: [rank_word(card.rank) for card in self.view.hand if card.suit == s] for s in Suit
        }
        return [
            f"You hold the {listed(ranks)} of {s.plural}." for s, ranks in held.items() if ranks
        ]

    def _tell_seat(self, seat: int) -> str:
        if place := self.view.places[seat]:
            return f"{self.names[seat]} came {_PLACES[place]}."
        return f"{self.has(seat)} {plural(self.view.sizes[seat], 'card')} left."

    def describe(self, view: View, move: str) -> str:
        return move if move == PASS else f"Lay {super().describe(view, move)}"

    def prompt(self) -> str:
        can_lay = fitting(self.view.hand, self.view.table)
        return "Your turn: lay a card." if can_lay else "Your turn: nothing fits, so pass."

    def verdict(self) -> str:
        return f"You are {_PLACES[self.view.places[PLAYER] or 3]}"

    def summary(self) -> str:
        held = rules.held_when_won(self.view)
        if not held[PLAYER]:
            return f"West and East still held {sum(held)} cards."
        when = "" if all(held) else f" when {self.names[held.index(0)]} went out"
        return f"You held {plural(held[PLAYER], 'card')}{when}."

    def draw_under(self, pen: Pen) -> None:
        for suit, (x, y) in _ROWS.items():
            pen.inset(Rect(x - 1, y - 1, 12 * _FAN + CARD_WIDTH + 3, 47))
            seven = card_rect(*_home(Card(7, suit)))
            pen.outline(seven, c.GREEN)
            pen.centred(f"7{suit.sign}", seven.centre[0], y + 18, c.GREEN)
        for seat, portrait_x, count_x in ((1, 5, 134), (2, 287, 186)):
            self.draw_portrait(pen, seat, portrait_x, 19)
            if place := self.view.places[seat]:
                pen.centred(_PLACES[place].capitalize(), 64 if seat == 1 else 256, 30, c.CREAM)
            else:
                caption(pen, f"{self.view.sizes[seat]} left", count_x, 33, pen.theme.label)

    def draw_over(self, pen: Pen) -> None:
        marked = () if self.over or self.stage.moving else self.marked()
        for spot in self.card_spots() if marked else ():
            if spot.name in marked:
                playable_mark(pen, spot.rect)
                # The cards overlap, so a bar shows how much of this one answers to a click.
                x, y, width, _ = spot.rect
                pen.bevel(Rect(x + 1, y - 4, width - 2, 4), c.GOLD, c.CREAM, c.BRONZE)
