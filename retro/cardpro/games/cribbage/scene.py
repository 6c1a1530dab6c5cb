"""What lies on Cribbage's table. It is behind the view until each event has been shown."""

from retro.cardpro.games.cribbage import club_show, scoresheet
from retro.cardpro.games.cribbage.board import PEG_COLOURS, Board
from retro.cardpro.graphics import LARGE, SMALL, Pen, Rect, card_rect, palette as c
from retro.cardpro.graphics.widgets import caption, counter, number_tag
from retro.cardpro.table import COMPUTER, Place, Versus
from retro.cards import BY_NAME, Card, Cards
from retro.games.cribbage import GAME, Played, Shown, ToCount, View
from retro.games.cribbage_scoring import Item, value
from retro.match import PLAYER
from retro.play import settings

_THEIR_Y, PILE_Y, HAND_Y, _NUMBER_Y = 56, 106, 156, 202
PACK = (14, PILE_Y)
_CRIB = (281, _THEIR_Y)
PEGGING_NAMES = {"cardpro": "Card Pro", "standard": "Standard"}


def slot_x(slot: int) -> int:
    return 66 + 35 * slot


def slot_rect(slot: int) -> Rect:
    """A card of the player's hand, and its number below it."""
    return card_rect(slot_x(slot), HAND_Y)._replace(h=_NUMBER_Y + 11 - HAND_Y)


class Scene:
    def __init__(self, table: Versus[View], hands_stay: bool, numbered: bool) -> None:
        self._table, self.hands_stay, self._numbered = table, hands_stay, numbered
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
        self.spread = False  # The play is over, and all of its cards lie face up.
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

    def taker(self, show: Shown) -> str:
        """Who pegs a mistake in this count. Nobody does once the count has won the game."""
        muggins = self._table.match.options["counting"] == "muggins" and show.score < GAME
        return self._table.names[COMPUTER] if muggins else ""

    @property
    def is_numbered(self) -> bool:
        return self._numbered and not settings.AS_MANUAL.get(self._table.shell.store)

    @property
    def showing(self) -> bool:
        return bool(self.shown or self.to_count)

    def _lit_cards(self) -> set[Card]:
        """Those of the player's latest count that seem to have been missed."""
        counts = [] if self.to_count else self.shown
        return {card for shown in counts for item in club_show.missed(shown) for card in item.cards}

    def is_picked(self, card: Card) -> bool:
        return card in self.chosen or str(card) == self._table.feedback.selected

    def _played_places(self) -> list[Place]:
        places, x, their_hand = [], slot_x(0), (66 + 6 * self.theirs, _THEIR_Y)
        for number, (seat, card, count) in enumerate(self.played):
            covered = number < self.covered and not self.spread
            if number and self.spread:
                x += 38 if count == value(card) else 18
            elif number:
                x += 36 if number == self.covered else 5 if covered else 23
            y = PILE_Y + (3 if seat == PLAYER else -3)
            places.append(Place(card, None if covered else card, x, y, their_hand))
        return places

    def places(self) -> list[Place]:
        if self.showing and self.hands_stay:
            hands = [hand.cards for hand in (*self.shown, self.to_count) if hand]
            rows = club_show.places(hands, (slot_x(2), PILE_Y))
            return [*rows, Place(self.starter, self.starter, *PACK)]
        if self.shown:
            show = self.shown[-1]
            origin = _CRIB if show.is_crib else (slot_x(2), PILE_Y)
            hand = enumerate(sorted(show.cards))
            cards = [Place(card, card, slot_x(slot), _THEIR_Y, origin) for slot, card in hand]
            return [*cards, Place(show.starter, show.starter, slot_x(4) + 8, _THEIR_Y)]
        places = [Place(n, None, 66 + 6 * n, _THEIR_Y, PACK) for n in range(self.theirs)]
        places += [Place(key, None, _CRIB[0] + n, _CRIB[1]) for n, key in enumerate(self.crib)]
        if self.starter:
            places.append(Place(self.starter, self.starter, *PACK, PACK))
        places += self._played_places()
        for slot, card in enumerate(self.slots):
            if card in self.hand:
                y = HAND_Y - 4 if self.is_picked(card) else HAND_Y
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
        pegging = f"{PEGGING_NAMES[self._table.view.pegging]} pegging"
        pen.paragraph(pegging, Rect(4, 193, 54, 16), pen.theme.label, SMALL)

    def _draw_show(self, pen: Pen) -> None:
        if self.to_count and not self._table.over:
            pen.bevel(club_show.cards_box(len(self.shown)), c.GOLD, c.CREAM, c.BRONZE)
        if self.hands_stay:
            for row, show in enumerate(self.shown):
                club_show.draw_count(pen, row, show, self.whose(show.seat), self.taker(show))
        else:
            show = self.shown[-1]
            scoresheet.draw_hand(pen, self._table.deck, show, self.whose(show.seat))

    def draw_under(self, pen: Pen) -> None:
        skunk_lines = not settings.AS_MANUAL.get(self._table.shell.store)
        self.board.draw(pen, skunk_lines, self.is_numbered)
        self._draw_players(pen)
        if self.showing:
            self._draw_show(pen)
            return
        self._table.deck.draw_pack(pen, 1, *PACK)
        if self.dealer is not None:
            pen.inset(card_rect(*_CRIB))
            whose = "Your" if self.dealer == PLAYER else self._table.their.capitalize()
            caption(pen, f"{whose} crib", _CRIB[0] + 16, _CRIB[1] + 47)
        if self.starter:
            counter(pen, Rect(272, 116, 44, 32), "Count", self.count)
        if self.pegged:
            scoresheet.draw_pegging(pen, self._table.deck, self.pegged, self._table.names)
        if not self._table.over:
            self._draw_numbers(pen)

    def _draw_numbers(self, pen: Pen) -> None:
        cursor, locked = self._table.shell.cursor, self._table.flows.input_locked
        for spot in self._table.card_spots():
            lit = self.is_picked(BY_NAME[spot.name]) or (not locked and cursor.points_at(spot))
            number_tag(pen, int(spot.key), spot.rect.x, _NUMBER_Y, lit)

    def draw_over(self, pen: Pen) -> None:
        if not (self._table.stage.moving or self._table.over) and (lit := self._lit_cards()):
            club_show.light(pen, self.places(), lit)
