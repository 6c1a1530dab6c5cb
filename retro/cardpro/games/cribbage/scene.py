"""What lies on Cribbage's table. It is behind the view until each event has been shown."""

from retro.bots.cribbage.figures import skunks_in
from retro.cardpro.games.cribbage import club_show, scoresheet
from retro.cardpro.games.cribbage.board import PEG_COLOURS, Board, draw_skunk
from retro.cardpro.games.cribbage.count_entry import CountEntry
from retro.cardpro.graphics import LARGE, SMALL, Pen, Rect, card_rect, palette as c
from retro.cardpro.graphics.widgets import caption, counter, number_tag
from retro.cardpro.table import COMPUTER, Place, Versus
from retro.cards import BY_NAME, Card, Cards
from retro.games.cribbage import Played, Shown, ToCount, View
from retro.games.cribbage_scoring import Item
from retro.match import PLAYER

_THEIR_Y, PILE_Y, HAND_Y = 56, 106, 156
PACK = (14, PILE_Y)
_CRIB_X = 283
_PEGGING_NAMES = {"cardpro": "Card Pro", "standard": "Standard"}


def slot_x(slot: int) -> int:
    return 66 + 35 * slot


class Scene:
    def __init__(self, table: Versus[View], entry: CountEntry, hands_stay: bool) -> None:
        self._table, self._entry, self._hands_stay = table, entry, hands_stay
        self.board = Board()
        self.dealer: int | None = None
        self.clear()

    def clear(self) -> None:
        self.slots: Cards = ()  # The six cards that were dealt keep their numbers all round.
        self.hand: Cards = ()
        self.theirs = self.covered = self.count = 0
        self.crib: list[object] = []  # These are the keys of its cards.
        self.starter: Card | None = None
        self.played: list[Played] = []
        self.pegged: list[tuple[int, Item]] = []
        self.chosen: Cards = ()  # They are for the crib, and yet to be confirmed.
        self.shown: list[Shown] = []
        self.to_count: ToCount | None = None

    def catch_up(self, view: View) -> None:
        own_played = tuple(card for seat, card, _ in view.played if seat == PLAYER)
        self.slots = tuple(sorted(view.hand + view.discards + own_played))
        self.hand, self.theirs, self.dealer = view.hand, view.sizes[COMPUTER], view.dealer
        self.crib = [*view.discards, *((4, 5) if view.crib_size > len(view.discards) else ())]
        self.starter, self.played, self.count = view.starter, list(view.played), view.count
        self.covered = len(view.played) - len(view.pile)
        self.shown, self.to_count = list(view.shown), view.to_count
        self.board.show(view.scores, view.back_pegs)

    def whose(self, seat: int) -> str:
        return "Your" if seat == PLAYER else f"{self._table.names[seat]}'s"

    @property
    def _showing(self) -> bool:
        return bool(self.shown or self.to_count)

    def _lit_cards(self) -> set[Card]:
        """Those of the player's latest count that seem to have been missed."""
        counts = [] if self.to_count else self.shown
        return {card for shown in counts for item in club_show.missed(shown) for card in item.cards}

    def _is_picked(self, card: Card) -> bool:
        return card in self.chosen or str(card) == self._table.feedback.selected

    def _crib_y(self) -> int:
        return HAND_Y if self.dealer == PLAYER else _THEIR_Y

    def places(self) -> list[Place]:
        if self._showing and self._hands_stay:
            hands = [hand.cards for hand in (*self.shown, self.to_count) if hand]
            rows = club_show.places(hands, (slot_x(2), PILE_Y))
            return [*rows, Place(self.starter, self.starter, *PACK)]
        if self.shown:
            show = self.shown[-1]
            origin = (_CRIB_X, self._crib_y()) if show.is_crib else (slot_x(2), PILE_Y)
            hand = enumerate(sorted(show.cards))
            cards = [Place(card, card, slot_x(slot), _THEIR_Y, origin) for slot, card in hand]
            return [*cards, Place(show.starter, show.starter, slot_x(4) + 8, _THEIR_Y)]
        places = [Place(n, None, 66 + 6 * n, _THEIR_Y, PACK) for n in range(self.theirs)]
        places += [Place(key, None, _CRIB_X, self._crib_y()) for key in self.crib]
        if self.starter:
            places.append(Place(self.starter, self.starter, *PACK, PACK))
        x, their_hand = slot_x(0), (66 + 6 * self.theirs, _THEIR_Y)
        for number, (seat, card, _) in enumerate(self.played):
            covered = number < self.covered
            y = PILE_Y + (3 if seat == PLAYER else -3)
            places.append(Place(card, None if covered else card, x, y, their_hand))
            x += 36 if number == self.covered - 1 else 5 if covered else 23
        for slot, card in enumerate(self.slots):
            if card in self.hand:
                y = HAND_Y - 4 if self._is_picked(card) else HAND_Y
                places.append(Place(card, card, slot_x(slot), y, PACK))
        return places

    def _draw_players(self, pen: Pen) -> None:
        self._table.draw_portrait(pen, COMPUTER, 4, 54, named=False)
        for seat, name_y, score_y in ((COMPUTER, 58, 84), (PLAYER, 176, 153)):
            box, name_x = Rect(3, score_y, 59, 20), 48 if seat == COMPUTER else 16
            pen.inset(box)
            pen.centred(str(self.board.front[seat]), 32, box.y + 3, PEG_COLOURS[seat][1], LARGE)
            caption(pen, self._table.names[seat], name_x, name_y + 1)
            if self._table.mover == seat == PLAYER:
                pen.outline(box.grown(1), c.GOLD)
            if self.dealer == seat and not self._table.over:
                tag = Rect(33, 70 if seat == COMPUTER else 175, 30, 11)
                pen.bevel(tag, c.GOLD, c.CREAM, c.BRONZE)
                pen.text("dealer", tag.x + 2, tag.y + 2, c.BLACK, SMALL, shadow=False)
        pegging = f"{_PEGGING_NAMES[self._table.view.pegging]} pegging"
        box = Rect(4, 188 if self._table.over else 194, 54, 16)
        pen.paragraph(pegging, box, pen.theme.label, SMALL)

    def _draw_show(self, pen: Pen) -> None:
        if self.to_count and not self._table.over:
            club_show.frame_row(pen, len(self.shown))
            self._entry.draw(pen, self.to_count.is_crib)
        elif self._hands_stay:
            for row, show in enumerate(self.shown):
                club_show.draw_count(pen, self._table.deck, row, show, self.whose(show.seat))
        else:
            show = self.shown[-1]
            scoresheet.draw_hand(pen, self._table.deck, show, self.whose(show.seat))

    def draw_under(self, pen: Pen) -> None:
        self.board.draw(pen)
        self._draw_players(pen)
        if self._table.over and (skunks := skunks_in(self._table.match)):
            draw_skunk(pen, skunks)
        if self._showing:
            self._draw_show(pen)
            return
        self._table.deck.draw_pack(pen, 1, *PACK)
        if self.dealer is not None:
            pen.inset(card_rect(_CRIB_X, self._crib_y()))
            caption(pen, "Crib", _CRIB_X + 16, self._crib_y() + 19, pen.theme.label)
        if self.starter:
            counter(pen, Rect(272, 112, 44, 32), "Count", self.count)
        if self.pegged:
            scoresheet.draw_pegging(pen, self._table.deck, self.pegged, self._table.names)
        cursor, locked = self._table.shell.cursor, self._table.flows.input_locked
        for spot in self._table.card_spots():
            lit = self._is_picked(BY_NAME[spot.name]) or (not locked and cursor.points_at(spot))
            number_tag(pen, int(spot.key), spot.rect.x, HAND_Y + 47, lit)

    def draw_over(self, pen: Pen) -> None:
        if not (self._table.stage.moving or self._table.over) and (lit := self._lit_cards()):
            club_show.light(pen, self.places(), lit)
