"""Cribbage's table."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, caption, card_rect, counter, number_tag
from retro.cardpro.graphics import palette as c
from retro.cardpro.table.coach import with_consent
from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.table.setup import Preset, SetupChoices
from retro.cardpro.table.stage import Place
from retro.cardpro.table.versus import COMPUTER, Versus
from retro.cardpro.tables.cribbage import discards, scoresheet
from retro.cardpro.tables.cribbage.board import PEG_COLOURS, Board
from retro.cardpro.ui.requesters import BusyRequester, ask
from retro.cardpro.ui.spots import Spot, button
from retro.cards import Card, Cards
from retro.games import cribbage as rules
from retro.games.cribbage import Event, Played, Shown, View
from retro.games.cribbage_scoring import Item, total
from retro.games.cutting import Cut
from retro.games.rules import without
from retro.match import PLAYER

_THEIR_Y, _PILE_Y, _HAND_Y = 56, 106, 156
_PACK = (14, _PILE_Y)
_CRIB_X = 283
_PEGGING_NAMES = {"cardpro": "Card Pro", "standard": "Standard"}


def _slot_x(slot: int) -> int:
    return 66 + 35 * slot


class Cribbage(Versus[View]):
    replayed_on_resume = (Shown,)
    setup = SetupChoices(
        "How shall pegging count?",
        (
            Preset("Card Pro", {"pegging": "cardpro"}, "Three of a kind 3,\nfour of a kind 4"),
            Preset("Standard", {"pegging": "standard"}, "Three of a kind 6,\nfour of a kind 12"),
        ),
    )

    def prepare(self) -> None:
        self._board = Board()
        self._comparisons: dict[int, discards.Comparison] = {}
        self._dealer: int | None = None
        self._clear()

    def _clear(self) -> None:
        self._slots: Cards = ()  # the six cards dealt, which keep their numbers all round
        self._hand: Cards = ()
        self._theirs = self._covered = self._count = 0
        self._crib: list[object] = []  # the keys of its cards
        self._starter: Card | None = None
        self._played: list[Played] = []
        self._pegged: list[tuple[int, Item]] = []
        self._show: Shown | None = None

    def sync_to_view(self) -> None:
        view = self.view
        own_played = tuple(card for seat, card, _ in view.played if seat == PLAYER)
        self._slots = tuple(sorted(view.hand + view.discards + own_played))
        self._hand, self._theirs, self._dealer = view.hand, view.sizes[COMPUTER], view.dealer
        self._crib = [*view.discards, *((4, 5) if view.crib_size > len(view.discards) else ())]
        self._starter, self._played, self._count = view.starter, list(view.played), view.count
        self._covered = len(view.played) - len(view.pile)
        self._board.front = list(view.scores)
        self._board.back = [
            b if s else -1 for b, s in zip(view.back_pegs, view.scores, strict=True)
        ]

    def _own_places(self) -> list[Place]:
        return [
            Place(
                card,
                card,
                _slot_x(slot),
                _HAND_Y - 4 * (str(card) == self.feedback.selected),
                _PACK,
            )
            for slot, card in enumerate(self._slots)
            if card in self._hand
        ]

    def _crib_y(self) -> int:
        return _HAND_Y if self._dealer == PLAYER else _THEIR_Y

    def places(self) -> list[Place]:
        if show := self._show:
            origin = (_CRIB_X, self._crib_y()) if show.is_crib else (_slot_x(2), _PILE_Y)
            cards = [
                Place(k, k, _slot_x(n), _THEIR_Y, origin) for n, k in enumerate(sorted(show.cards))
            ]
            return [*cards, Place(show.starter, show.starter, _slot_x(4) + 8, _THEIR_Y)]
        places = [Place(n, None, 66 + 6 * n, _THEIR_Y, _PACK) for n in range(self._theirs)]
        places += [Place(key, None, _CRIB_X, self._crib_y()) for key in self._crib]
        if self._starter:
            places.append(Place(self._starter, self._starter, *_PACK, _PACK))
        x = _slot_x(0)
        for number, (seat, card, _) in enumerate(self._played):
            covered = number < self._covered
            y = _PILE_Y + (3 if seat == PLAYER else -3)
            places.append(
                Place(card, None if covered else card, x, y, (66 + 6 * self._theirs, _THEIR_Y))
            )
            x += 36 if number == self._covered - 1 else 5 if covered else 23
        return places + self._own_places()

    def card_spots(self) -> list[Spot]:
        return [
            Spot(
                str(card),
                card_rect(_slot_x(slot), _HAND_Y),
                partial(self._click, card),
                key=str(slot + 1),
            )
            for slot, card in enumerate(self._slots)
            if card in self._hand
        ]

    def _click(self, card: Card) -> None:
        if self.view.starter:
            self.play(str(card))
        else:
            self.pick_two(card)
            if not self.flows.input_locked:
                self.arrange(frames=3)

    def own_actions(self) -> list[Spot]:
        made_one = self.view.round > 0 or bool(self.view.discards)
        return [button("Discards", self._review_discards, "A", enabled=made_one)]

    def actions(self) -> list[Spot]:
        return super().actions() + (self.own_actions() if self.over else [])

    def _review_discards(self) -> None:
        def show(rows: list[discards.Comparison]) -> None:
            self.shell.push(discards.Discards(self.shell, rows))

        def weigh() -> None:
            work = discards.compare(self.match, self._comparisons)
            self.shell.push(BusyRequester(self.shell, "Weighing your discards", work, show))

        with_consent(
            self.shell, self.session, "Discards", "Compare your discards with the best?", weigh
        )

    def show_event(self, event: Event) -> Flow:
        match event:
            case Cut():
                yield from self.show_cut(event, _PACK, _PILE_Y, "deal")
            case rules.Dealt(dealer, hand):
                yield from self._deal(dealer, hand)
            case rules.Discarded(seat, cards):
                self._hand, self._theirs = without(self._hand, *cards), self._theirs - 2 * seat
                self._crib += cards or (4, 5)
                yield from self._move_cards(f"{self.does(seat, 'put')} two in the crib.", "place")
            case rules.StarterTurned(card):
                self._starter = card
                yield from self._move_cards(f"The starter is {card.label}.", "flip", 25)
            case Played(seat, card, count):
                self._hand, self._theirs = without(self._hand, card), self._theirs - seat
                self._played, self._count = [*self._played, event], count
                yield from self._move_cards(
                    f"{self.does(seat, 'play')} {card.label}. The count is {count}.", "place"
                )
            case rules.Pegged(seat, items, score):
                self._pegged += [(seat, item) for item in items]
                reasons = " and ".join(item.name for item in items)
                self.news = f"{self.does(seat, 'peg')} {total(items)} for {reasons}."
                yield from self._peg(seat, score)
                yield from self.stage.wait(40)
            case rules.Go(seat):
                yield from self._move_cards(f"{self.does(seat, 'say')} go.", "tick", 50)
            case rules.CountRestarted():
                self._covered, self._count = len(self._played), 0
                yield from self._move_cards("The count starts again.", "flip", 10)
            case Shown():
                yield from self._count_hand(event)

    def _move_cards(self, news: str, sound: str, frames_after: int = 0) -> Flow:
        self.news = news
        self.sound(sound)
        self.arrange()
        yield from self.stage.wait(frames_after)

    def _deal(self, dealer: int, hand: Cards) -> Flow:
        if self._show:
            yield from self.go_on("Next round", button("Resign", self._ask_to_resign))
        self._clear()
        self.arrange(exit_to=_PACK)
        yield from self.stage.wait()
        self._dealer, self._hand, self._slots, self._theirs = dealer, hand, tuple(sorted(hand)), 6
        self.news = f"{self.does(dealer, 'deal')}: the crib is {('yours', 'its own')[dealer]}."
        self.sound("shuffle")
        self.arrange(stagger=3)
        yield from self.stage.wait()

    def _ask_to_resign(self) -> None:
        answers = button("Play on", lambda: None), button("Resign", partial(self.play, "resign"))
        ask(self.shell, "Resign", "Give this game to the computer?", *answers)

    def _peg(self, seat: int, score: int) -> Flow:
        board = self._board
        if score > board.front[seat]:
            board.back[seat] = board.front[seat]
        while board.front[seat] < score:
            board.front[seat] += 1
            self.sound("peg")
            yield from pause(self.shell.pace.frames(3))

    def _count_hand(self, show: Shown) -> Flow:
        yield from self.go_on("Go on" if self._show else "Count the hands")
        self._show = show
        whose = ("Your", "The computer's")[show.seat]
        self.news = f"{whose} {'crib' if show.is_crib else 'hand'} scores {total(show.items)}."
        self.sound("flip")
        self.arrange()
        yield from self.stage.wait()
        yield from self._peg(show.seat, show.score)
        if show.score == rules.GAME:
            yield from self.go_on()

    def describe(self, view: View, move: str) -> str:
        return f"{'Throw' if '-' in move else 'Play'} {super().describe(view, move)}"

    def prompt(self) -> str:
        if self.view.starter:
            return "Your turn: play a card."
        crib = ("your", "its")[self.view.dealer]
        return (
            f"Your turn: {'one more' if self.feedback.selected else 'two cards'} for {crib} crib."
        )

    def summary(self) -> str:
        yours, theirs = self.match.scores
        return f"You {yours}, the computer {theirs}."

    def draw_under(self, pen: Pen) -> None:
        self._board.draw(pen)
        for seat, y in ((COMPUTER, _THEIR_Y), (PLAYER, _HAND_Y)):
            box = Rect(4, y - 1, 54, 30)
            counter(pen, box, self.names[seat], self._board.front[seat], PEG_COLOURS[seat][1])
            if self.mover == seat:
                pen.outline(box.grown(1), c.GOLD)
            if self._dealer == seat and not self.over:
                tag = Rect(14, y + 28, 34, 10)
                pen.bevel(tag, c.GOLD, c.CREAM, c.BRONZE)
                pen.text("dealer", tag.x + 4, tag.y + 2, c.BLACK, SMALL, shadow=False)
        pegging = f"{_PEGGING_NAMES[self.view.pegging]} pegging"
        pen.paragraph(pegging, Rect(4, 188 if self.over else 198, 54, 16), pen.theme.label, SMALL)
        if show := self._show:
            pen.centred(
                ("Your", "Computer")[show.seat], 284, _THEIR_Y + 4, PEG_COLOURS[show.seat][1]
            )
            pen.centred("crib" if show.is_crib else "hand", 284, _THEIR_Y + 15, c.WHITE)
            pen.text("← starter", 250, _THEIR_Y + 36, c.IVORY, SMALL)
            scoresheet.draw_show(pen, self.deck, Rect(64, 103, 252, 101), show.items)
            return
        self.deck.draw_pack(pen, 1, *_PACK)
        if self._dealer is not None:
            pen.inset(card_rect(_CRIB_X, self._crib_y()))
            caption(pen, "Crib", _CRIB_X + 16, self._crib_y() + 19, pen.theme.label)
        if self._starter:
            counter(pen, Rect(272, 112, 44, 32), "Count", self._count)
        if self._pegged:
            scoresheet.draw_pegging(pen, self.deck, Rect(120, 55, 160, 46), self._pegged)
        cursor = self.shell.cursor
        for spot in self.card_spots():
            lit = spot.name == self.feedback.selected or (
                not self.flows.input_locked and cursor.points_at(spot)
            )
            number_tag(pen, int(spot.key), spot.rect.x, _HAND_Y + 47, lit)
