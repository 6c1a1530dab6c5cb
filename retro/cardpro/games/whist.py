"""Knockout Whist."""

from collections.abc import Hashable
from functools import partial
from typing import ClassVar, NamedTuple

from retro.cardpro.games.last_trick import LastTrick
from retro.cardpro.graphics import LARGE, Pen, Rect, caption, card_rect, counter, palette as c, ring
from retro.cardpro.graphics.widgets import playable_mark
from retro.cardpro.table import COMPUTER, Flow, Parts, Place, Versus, spots_on
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.ui import Spot, button, in_a_grid
from retro.cards import BY_NAME, Card, Cards, Suit, ace_high
from retro.games import whist as rules
from retro.games.cutting import Cut
from retro.games.rules import without
from retro.games.whist import FIRST_HAND, TRUMP_MOVES, Event, Played, View
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.support.words import counted, plural

_PACK = (-36, 92)
_HAND_Y, _THEIR_Y, _TRICK_Y = 164, 20, 92
_WON_Y = (116, 68)  # where each seat's tricks lie
_SUIT_ORDER = (Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES)  # colours alternate
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


class _Trick(NamedTuple):
    lead: Played
    reply: Played
    taker: int


def _in_order(hand: Cards) -> list[Card]:
    return sorted(hand, key=lambda card: (_SUIT_ORDER.index(card.suit), ace_high(card)))


def _trick_x(seat: int) -> int:
    return 124 + 40 * seat


class Whist(Versus[View]):
    button_words: ClassVar = {
        move: f"{suit.plural} as trumps" for move, suit in TRUMP_MOVES.items()
    }

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._hand: Cards = ()
        self._theirs, self._size = 0, FIRST_HAND
        self._trick: list[Played] = []
        self._taker: int | None = None
        # The view cannot tell this between rounds, when it already holds the next one.
        self._last_trick: _Trick | None = None
        self._trumps: Suit | None = None
        self._won: tuple[list[tuple[Hashable, ...]], ...] = ([], [])  # each trick's cards, by key

    def sync_to_view(self) -> None:
        view = self.view
        self._hand, self._theirs, self._size = view.hand, view.sizes[COMPUTER], view.size
        self._trick = [view.played[-1]] if view.lead else []
        self._trumps = view.trumps
        for seat, tricks in enumerate(self._won):
            tricks += [(("trick", seat, n),) for n in range(len(tricks), view.tricks[seat])]
        if view.trumps and (taken := sum(view.tricks)):
            lead, reply = view.played[2 * taken - 2 : 2 * taken]
            held = rules.trick_winner(lead.card, reply.card, view.trumps) == lead.card
            self._last_trick = _Trick(lead, reply, lead.seat if held else reply.seat)

    @property
    def _round(self) -> int:
        return FIRST_HAND + 1 - self._size

    def _own_places(self) -> list[Place]:
        hand = _in_order(self._hand)
        left = 162 - 18 * len(hand)
        return [Place(card, card, left + 36 * n, _HAND_Y, _PACK) for n, card in enumerate(hand)]

    def places(self) -> list[Place]:
        left = 154 - 10 * self._theirs
        theirs = [Place(n, None, left + 20 * n, _THEIR_Y, _PACK) for n in range(self._theirs)]
        their_end = (left + 20 * self._theirs - 10, _THEIR_Y)
        trick = [Place(p.card, p.card, _trick_x(p.seat), _TRICK_Y, their_end) for p in self._trick]
        won = [
            Place(card, None, 203 + 4 * number, _WON_Y[seat])
            for seat, tricks in enumerate(self._won)
            for number, cards in enumerate(tricks)
            for card in cards
        ]
        return theirs + won + self._own_places() + trick

    def _choosing_trumps(self) -> bool:
        return self.mover == PLAYER and self.view.trumps is None

    def card_spots(self) -> list[Spot]:
        cards = spots_on(self._own_places(), self._click)
        if not self._choosing_trumps():
            return cards
        suits = [button("", partial(self.play, move), name=move) for move in TRUMP_MOVES]
        return in_a_grid(suits, Rect(86, 96, 34, 36), 4, gap=4) + cards

    def actions(self) -> list[Spot]:
        if not self._last_trick:
            return super().actions()
        return [*super().actions(), button("Last trick", self._show_last_trick, "L")]

    def _show_last_trick(self) -> None:
        if self._last_trick:
            lead, reply, taker = self._last_trick
            labels = self.does(lead.seat, "lead"), self.does(reply.seat, "play")
            cards = dict(zip(labels, (lead.card, reply.card), strict=True))
            told = [*self._tell_trick([lead, reply]), f"{self.subjects[taker]} took the trick."]
            self.shell.push(LastTrick(self.shell, cards, f"{self.does(taker, 'take')} it.", told))

    def _click(self, card: Card) -> None:
        if self._choosing_trumps():
            self.refuse("choose trumps first")
        else:
            self.play(str(card))

    def show_event(self, event: Event) -> Flow:
        match event:
            case Cut():
                yield from self.show_cut(event, _PACK, _TRICK_Y, "choose")
            case rules.Dealt(hand):
                self._hand, self._theirs, self._size = hand, len(hand), len(hand)
                self._trumps = None
                news = f"Round {self._round}."
                self.report(news, news, self._tell_hand())
                yield from self.move_cards("shuffle", stagger=3)
            case rules.TrumpsChosen(seat, suit):
                self._trumps = suit
                if seat is None:
                    self.report(f"{suit.plural.capitalize()} are trumps.")
                else:
                    what = f"{suit.plural} as trumps."
                    self.report_act(seat, "choose", what, what)
                self.sound("flip")
                yield from self.stage.wait(0 if self.view.turn == PLAYER else 30)
            case Played(seat, card):
                verb = "play" if self._trick else "lead"
                self.report_act(seat, verb, f"{card.label}.", f"the {card.words}.")
                self._hand, self._theirs = without(self._hand, card), self._theirs - seat
                self._trick.append(event)
                yield from self.move_cards("place")
            case rules.TrickTaken(seat, (lead, reply)):
                yield from self._take_trick(seat, lead, reply)
            case rules.RoundEnded(tricks) if 0 not in tricks:
                theirs = f"{self.names[COMPUTER]} {tricks[COMPUTER]}"
                news = f"Tricks this round: you {tricks[PLAYER]}, {theirs}."
                self.report(news, "The round is over.", *self._tell_tricks_won())
                yield from self.go_on("Next round")
                self._won, self._last_trick = ([], []), None
                self.arrange(exit_to=_PACK)
                yield from self.stage.wait()

    def must_be_seen(self, view: View) -> bool:
        return any(isinstance(event, rules.RoundEnded) for event in view.events)

    def _take_trick(self, seat: int, lead: Card, reply: Card) -> Flow:
        best, other = (lead, reply) if self._trick[0].seat == seat else (reply, lead)
        if reply.suit == lead.suit or best == reply:
            why = f"{best.label} {'beats' if reply.suit == lead.suit else 'trumps'} {other.label}"
        else:
            why = f"{reply.label} is off suit"
        number = _ORDINALS[len(self._won[seat])]
        whose = ("your", self.their)[seat]
        self.report_act(seat, "take", f"it: {why}.", f"{whose} {number} trick: {why}.")
        self._taker = seat
        self.react(seat)
        self.sound("trick" if seat == PLAYER else "tick")
        yield from self.stage.wait(50)
        self._last_trick = _Trick(self._trick[0], self._trick[1], seat)
        self._trick, self._taker = [], None
        self._won[seat].append((lead, reply))
        self.arrange()
        yield from self.stage.wait()

    def label(self, name: str) -> tuple[str, str]:
        return "Your hand", BY_NAME[name].words + (", playable" if name in self.marked() else "")

    def tell_picture(self) -> list[Section]:
        trumps = f"{self._trumps.plural.capitalize()} are trumps." if self._trumps else ""
        theirs = f"{self.acts(COMPUTER, 'hold')} {counted(self._theirs, 'card')}."
        number = f"This is round {self._round} of {FIRST_HAND}, with {plural(self._size, 'trick')}."
        return [
            Section("The trick", self._tell_trick(self._trick)),
            Section("The hands", [self._tell_hand(), theirs]),
            Section(
                "The round",
                [trumps or "Trumps are not chosen yet.", *self._tell_tricks_won(), number],
            ),
        ]

    def _tell_hand(self) -> str:
        return f"You hold {the_cards(_in_order(self._hand))}."

    def _tell_trick(self, trick: list[Played]) -> list[str]:
        plays = zip(trick, ("led", "played"), strict=False)
        return [f"{self.subjects[seat]} {did} the {card.words}." for (seat, card), did in plays]

    def _tell_tricks_won(self) -> list[str]:
        return [f"{self.has(n)} {plural(len(won), 'trick')}." for n, won in enumerate(self._won)]

    def describe(self, view: View, move: str) -> str:
        if move in TRUMP_MOVES:
            return f"Choose {TRUMP_MOVES[move].plural}"
        return f"Play {super().describe(view, move)}"

    def show_hint(self, move: str) -> list[str]:
        return [move]

    def prompt(self) -> str:
        if self.view.trumps is None:
            return "Your turn: choose trumps."
        return "Your turn: play a card." if self.view.lead else "Your turn: lead a card."

    def summary(self) -> str:
        opponent = f"The {self.names[COMPUTER]}"
        if self.match.forfeit:
            return f"{opponent} wins in round {self._round}."
        loser = opponent if self.match.winner == PLAYER else "You"
        return f"{loser} took no trick in round {self._round}."

    def draw_under(self, pen: Pen) -> None:
        self.draw_portrait(pen, COMPUTER, 20, 22)
        pen.inset(Rect(8, 92, 52, 44))
        caption(pen, "Trumps", 34, 96, pen.theme.label)
        if self._trumps:
            self._draw_suit(pen, self._trumps, Rect(22, 107, 24, 24))
        else:
            pen.centred("?", 34, 111, c.GOLD, LARGE)
        counter(pen, Rect(262, 24, 56, 24), "Round", f"{self._round} of {FIRST_HAND}")
        self._draw_tricks(pen, COMPUTER, f"{self.their.title()} tricks", c.SKY)
        self._draw_tricks(pen, PLAYER, "Your tricks", c.GOLD)
        for seat, name in () if self._choosing_trumps() else enumerate(self.names):
            pen.inset(card_rect(_trick_x(seat), _TRICK_Y))
            caption(pen, name, _trick_x(seat) + 16, _TRICK_Y + 48, pen.theme.label)

    def _draw_tricks(self, pen: Pen, seat: int, label: str, colour: int) -> None:
        """The count, over a light for each of the round's tricks."""
        box, won = Rect(262, _WON_Y[seat], 56, 44), len(self._won[seat])
        pen.inset(box)
        caption(pen, label, box.centre[0], box.y + 4, pen.theme.label)
        pen.centred(str(won), box.centre[0], box.y + 14, colour, LARGE)
        for trick in range(self._size):
            light = Rect(box.centre[0] - 7 * self._size // 2 + 7 * trick, box.y + 33, 6, 7)
            shades = (colour, c.WHITE, colour) if trick < won else (c.INK, c.BLACK, c.GREEN)
            pen.bevel(light, *shades)

    def _draw_suit(self, pen: Pen, suit: Suit, box: Rect) -> None:
        pen.bevel(box, c.WHITE, c.WHITE, c.GREY)
        pen.art("marks", suit, *box.centre)

    def draw_over(self, pen: Pen) -> None:
        if self._taker is not None:
            ring(pen, card_rect(_trick_x(self._taker), _TRICK_Y), c.GOLD)
        if self._choosing_trumps():
            for spot, suit in zip(self.card_spots(), Suit, strict=False):
                self._draw_suit(pen, suit, spot.rect.grown(-5))
        elif self.mover == PLAYER and not (self.over or self.stage.moving):
            marked = self.marked()
            for spot in self.card_spots():
                if spot.name in marked:
                    playable_mark(pen, spot.rect)
