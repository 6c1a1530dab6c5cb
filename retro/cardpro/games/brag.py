"""Seven Card Brag."""

import re
from functools import partial

from retro.cardpro.graphics import Pen, Rect, caption, fitting, number_tag, palette as c
from retro.cardpro.graphics.deck import CARD_WIDTH
from retro.cardpro.table import COMPUTER, Flow, Parts, Place, Versus
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.ui import Spot, button
from retro.cards import BY_NAME, Card, Cards, parse_cards, rank_word
from retro.games import brag as rules
from retro.games.brag import FIRST, SECOND, Event, Showdown, View, move_for, name_of, why_better
from retro.games.rules import swapped
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.play import settings
from retro.support.words import capitalised, plural

_PACK = (144, -46)
_SLOTS = (22, 57, 92, 144, 196, 231, 266)
_THEIR_Y, _HAND_Y, _NUMBER_Y = 22, 140, 187
_HANDS = (("First hand", FIRST, 73), ("Second hand", SECOND, 247))
_GROUPS = (*("First hand",) * 3, "Spare card", *("Second hand",) * 3)  # by place
_SPARE = 3


def _kind(hand: Cards) -> str:
    return "only a high card" if (name := name_of(hand)) == "high card" else f"a {name}"


def _said_in_full(why: str) -> str:
    """A voice would read '777' as a number, and '8s' as seconds."""
    why = why.replace("777 is", "three sevens are").replace("A23", "ace, two, three")
    return re.sub(r"(\d+)s", lambda n: f"{rank_word(int(n[1]))}s".replace("xs", "xes"), why)


def _with_number(x: int) -> Rect:
    """A card and the number under it, which answers to a click as the card does."""
    return Rect(x, _HAND_Y, CARD_WIDTH, _NUMBER_Y + 13 - _HAND_Y)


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

    def selects_first(self) -> bool:
        return True

    def card_spots(self) -> list[Spot]:
        return [
            Spot(str(card), _with_number(x), partial(self._click, card), key=str(number))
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
            self.shell.announcer.say(self._tell_swap(BY_NAME[first], card))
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
                news = "A fresh deal." if self.view.draws else ""
                self.report(news, news or "The cards are dealt.", *self._tell_hands(PLAYER, hand))
                yield from self.move_cards("shuffle", stagger=3)
            case rules.Arranged(seat):
                self.report_act(seat, "make", "two hands.", "two hands.")
                # The same flourish every time: its real swaps would give its cards away.
                for slots in ((0, 4), (2, 3), (1, 6)) if seat == COMPUTER else ():
                    self._backs = swapped(self._backs, *slots)
                    yield from self.move_cards("place")
            case Showdown():
                yield from self._compare(event)

    def _compare(self, showdown: Showdown) -> Flow:
        self._showdown, self._hand = showdown, showdown.arrangements[PLAYER]
        self.report("", "The hands are compared.")
        for index in range(len(_HANDS)):
            self._turned = 3 + 4 * index
            yield from self.move_cards("flip", stagger=4)
            self._compared, winner = index + 1, showdown.winners[index]
            self.shell.announcer.say(" ".join(self._tell_result(showdown, index)))
            if winner is not None:
                self.react(winner)
            self.sound("score" if winner == PLAYER else "bad")
            yield from self.stage.wait(45)
        if self.match.turn is not None:
            self.report("Nobody won both hands: a draw.")
            yield from self.go_on("Deal again")

    def show_hint(self, move: str) -> list[str]:
        before, self._hand = self._hand, parse_cards(move.replace("-", " "))
        if self._hand != before:
            self.shell.announcer.say(" ".join(self._tell_hands(PLAYER, self._hand)))
        self.session.keep(layout=move)
        self.arrange()
        return ["done"]

    def prepare_move(self, move: str) -> Flow:
        self.show_hint(move)
        yield from self.stage.wait(30)

    def describe(self, view: View, move: str) -> str:
        return "Like this"

    def tell_advice(self, view: View, move: str) -> str:
        return "Your cards have been arranged for you"

    def prompt(self) -> str:
        if self.feedback.selected:
            return "Now click the card to swap it with."
        return "Your turn: swap cards, then Done."

    def tell_prompt(self) -> str:
        if self.feedback.selected:
            return "Choose the card to swap it with."
        return "Your turn: swap two cards, or choose Done."

    def label(self, name: str) -> tuple[str, str]:
        place = self._hand.index(BY_NAME[name])
        group = _GROUPS[place]
        return group, f"{BY_NAME[name].words}, place {place + 1}, {group.lower()}"

    def tell_picture(self) -> list[Section]:
        shown, results = self._showdown, []
        if shown:
            results = [said for n in range(self._compared) for said in self._tell_result(shown, n)]
        hidden = len(self._backs) - (0, 3, 7)[self._compared]
        theirs = [f"{self.has(COMPUTER)} {hidden} cards face down."] if hidden else []
        own = self._tell_hands(PLAYER, self._hand) if self._hand else []
        return [
            Section("The showdown", results),
            Section("Your cards", own if shown else [*own, "The first hand must be the higher."]),
            Section(f"{self.subjects[COMPUTER]}'s cards", theirs),
        ]

    def _tell_swap(self, one: Card, other: Card) -> str:
        if one == other:
            return "Nothing is swapped."
        first, second = (_kind(self._hand[places]) for places in (FIRST, SECOND))
        swap = f"You swap {the_cards((one, other))}."
        return f"{swap} Your first hand is {first}, and your second {second}."

    def _tell_hands(self, seat: int, cards: Cards) -> list[str]:
        """The first hand, the second, and the spare card."""
        whose = "Your" if seat == PLAYER else f"{self.subjects[seat]}'s"
        hands = [
            f"{whose} {name.lower()} is {_kind(cards[places])}: {the_cards(cards[places])}."
            for name, places, _ in _HANDS
        ]
        return [*hands, f"{whose} spare card is the {cards[_SPARE].words}."]

    def _tell_result(self, showdown: Showdown, index: int) -> list[str]:
        """The computer's spare card is turned with its second hand."""
        (name, places, _), winner = _HANDS[index], showdown.winners[index]
        theirs = self._tell_hands(COMPUTER, showdown.arrangements[COMPUTER])
        if winner is None:
            result = f"The {name.lower()}s are equal."
        elif settings.AS_MANUAL.get(self.shell.store):
            result = f"{self.acts(winner, 'win')} the {name.lower()}."
        else:
            better, worse = (showdown.arrangements[seat][places] for seat in (winner, 1 - winner))
            why = _said_in_full(why_better(better, worse))
            result = f"{self.acts(winner, 'win')} the {name.lower()}: {why}."
        return [theirs[index], result, *(theirs[2:] if places == SECOND else ())]

    def summary(self) -> str:
        if self.match.forfeit:
            return f"The {self.names[COMPUTER]} wins."
        who = "You" if self.match.winner == PLAYER else f"The {self.names[COMPUTER]}"
        after = f" after {plural(self.view.draws, 'draw')}" if self.view.draws else ""
        return f"{who} won both hands{after}."

    def draw_under(self, pen: Pen) -> None:
        self.draw_portrait(pen, COMPUTER, 146, 76)
        caption(pen, "Spare", 160, _HAND_Y - 11, pen.theme.label)
        if not (self.over or self._showdown):
            self._draw_numbers(pen)
        for index, (name, places, x) in enumerate(_HANDS):
            pen.inset(Rect(x - 62, 83, 124, 37))
            if self._hand:
                pen.centred(name_of(self._hand[places]).capitalize(), x, _HAND_Y - 13, c.CREAM)
            if self._showdown and index < self._compared:
                self._draw_result(pen, self._showdown, index)
            else:
                pen.centred(name, x, 91, c.GOLD)
                pen.centred(("the higher", "the lower")[index], x, 105, pen.theme.label)

    def _draw_numbers(self, pen: Pen) -> None:
        cursor = self.shell.cursor
        # A finger leaves the pointer behind on the card that it touched last.
        pointing = not (self.flows.input_locked or cursor.by_touch) and not self.autoplay.active
        for number, spot in enumerate(self.card_spots(), 1):
            picked, pointed = spot.name == self.feedback.selected, cursor.points_at(spot)
            number_tag(pen, number, spot.rect.x, _NUMBER_Y, picked, pointing and pointed)

    def _draw_result(self, pen: Pen, showdown: Showdown, index: int) -> None:
        """The computer's hand is named, and the box between the hands says who won, and why."""
        (_, places, x), winner = _HANDS[index], showdown.winners[index]
        pen.centred(showdown.names[COMPUTER][index].capitalize(), x, _THEIR_Y + 50, c.CREAM)
        if winner is None:
            pen.centred("Equal", x, 98, c.CREAM)
            return
        explained = not settings.AS_MANUAL.get(self.shell.store)
        colour = c.LIME if winner == PLAYER else c.PINK
        pen.centred(self.does(winner, "win"), x, 91 if explained else 98, colour)
        if explained:
            better, worse = (showdown.arrangements[seat][places] for seat in (winner, 1 - winner))
            why = capitalised(why_better(better, worse))
            pen.centred(why, x, 105, c.CREAM, fitting(why, 116))
