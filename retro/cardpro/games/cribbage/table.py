"""Cribbage's table."""

from functools import partial

from retro.bots.cribbage.figures import skunks_in
from retro.cardpro.games.cribbage import club_show, scoresheet
from retro.cardpro.games.cribbage.board import PEG_COLOURS, Board, draw_skunk
from retro.cardpro.games.cribbage.count_entry import CountEntry
from retro.cardpro.games.cribbage.setup import PACE, SETUP
from retro.cardpro.graphics import LARGE, SMALL, Pen, Rect, caption, card_rect, counter, number_tag
from retro.cardpro.graphics import palette as c
from retro.cardpro.table.coach import with_consent
from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.table.table import SLIDE
from retro.cardpro.table.versus import COMPUTER, Versus
from retro.cardpro.ui.requesters import ask
from retro.cardpro.ui.spots import Spot, button
from retro.cards import BY_NAME, Card, Cards
from retro.games import cribbage as rules
from retro.games.cribbage import Event, Played, Shown, ToCount, View
from retro.games.cribbage_scoring import Item, total
from retro.games.cutting import Cut
from retro.games.rules import without
from retro.match import PLAYER
from retro.play import game_options, settings

_THEIR_Y, _PILE_Y, _HAND_Y = 56, 106, 156
_PACK = (14, _PILE_Y)
_CRIB_X = 283
_PEGGING_NAMES = {"cardpro": "Card Pro", "standard": "Standard"}
_CLUB_SLIDE = 6  # frames


def _slot_x(slot: int) -> int:
    return 66 + 35 * slot


class Cribbage(Versus[View]):
    replayed_on_resume = (Shown,)
    setup = SETUP

    def prepare(self) -> None:
        self._club = game_options.chosen(self.shell.store, "cribbage", PACE) == "club"
        self._hands_stay = self._club or self.match.options["counting"] != "computer"
        self._board, self._entry = Board(), CountEntry(self)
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
        self._chosen: Cards = ()  # for the crib, and yet to be confirmed
        self._shown: list[Shown] = []
        self._to_count: ToCount | None = None

    def sync_to_view(self) -> None:
        view = self.view
        own_played = tuple(card for seat, card, _ in view.played if seat == PLAYER)
        self._slots = tuple(sorted(view.hand + view.discards + own_played))
        self._hand, self._theirs, self._dealer = view.hand, view.sizes[COMPUTER], view.dealer
        self._crib = [*view.discards, *((4, 5) if view.crib_size > len(view.discards) else ())]
        self._starter, self._played, self._count = view.starter, list(view.played), view.count
        self._covered = len(view.played) - len(view.pile)
        self._shown, self._to_count = list(view.shown), view.to_count
        self._board.show(view.scores, view.back_pegs)

    def step(self) -> None:
        super().step()
        self._move_pegs()

    def _move_pegs(self) -> None:
        if self._board.step(self.shell.pace.frames(3)):
            self.sound("peg")

    def thinking_time(self) -> int:
        return 5 if self._club else super().thinking_time()

    def forced_move(self) -> str | None:
        moves = self.match.moves()
        return moves[0] if self._club and len(moves) == 1 else None

    def _slide(self, exit_to: Point | None = None) -> None:
        self.arrange(_CLUB_SLIDE if self._club else SLIDE, exit_to=exit_to)

    @property
    def _showing(self) -> bool:
        return bool(self._shown or self._to_count)

    def _lit_cards(self) -> set[Card]:
        """Those of the player's latest count that seem to have been missed."""
        wrong = [shown for shown in self._shown if club_show.missed(shown)]
        return set() if self._to_count else set().union(*map(club_show.cards_to_light, wrong))

    def _is_picked(self, card: Card) -> bool:
        return card in self._chosen or str(card) == self.feedback.selected

    def _own_places(self) -> list[Place]:
        return [
            Place(
                card,
                card,
                _slot_x(slot),
                _HAND_Y - 4 * self._is_picked(card),
                _PACK,
            )
            for slot, card in enumerate(self._slots)
            if card in self._hand
        ]

    def _crib_y(self) -> int:
        return _HAND_Y if self._dealer == PLAYER else _THEIR_Y

    def places(self) -> list[Place]:
        if self._showing and self._hands_stay:
            hands = [hand.cards for hand in (*self._shown, self._to_count) if hand]
            rows = club_show.places(hands, (_slot_x(2), _PILE_Y))
            return [*rows, Place(self._starter, self._starter, *_PACK)]
        if self._shown:
            show = self._shown[-1]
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
        if self._to_count:
            return self._entry.spots()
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
        elif self._club:
            others = without(self._chosen, card)
            self._choose(others if card in self._chosen else (*others[-1:], card))
            self.feedback.say("")
            self.sound("click")
        else:
            self.pick_two(card)
            if not self.flows.input_locked:
                self.arrange(frames=3)

    def _choose(self, cards: Cards) -> None:
        self._chosen = cards
        self.arrange(frames=3)

    def shortcut(self) -> None:
        if len(self._chosen) == 2:
            self.play("-".join(map(str, self._chosen)))

    def key(self, name: str, repeated: bool) -> bool:
        if self.flows.running or repeated:
            return False
        if name == "A" and "discards" in (spot.name for spot in self.own_actions() if spot.enabled):
            if not settings.AS_MANUAL.get(self.shell.store):
                self._review()
            return True
        return bool(self._to_count) and self._entry.key(name)

    def default_spot(self) -> str | None:
        if self._to_count and not self.flows.waiting:
            return self._entry.default
        return "throw" if len(self._chosen) == 2 else super().default_spot()

    def own_actions(self) -> list[Spot]:
        made_one = self.view.round > 0 or bool(self.view.discards)
        review = button("Review", self._review, "V", name="discards", enabled=made_one)
        if self._club and len(self._hand) == 6 and not self.over:
            return [review, button("Throw", self.shortcut, "T", enabled=len(self._chosen) == 2)]
        return [review]

    def actions(self) -> list[Spot]:
        return super().actions() + (self.own_actions() if self.over else [])

    def _review(self) -> None:
        review = partial(self.shell.router.review, self.match)
        with_consent(self.shell, self.session, "Review", "Compare your play with the best?", review)

    def show_hint(self, move: str) -> list[str]:
        if move in rules.COUNTS:
            return [move]
        if self._club and not self.view.starter:
            self._choose(tuple(BY_NAME[name] for name in move.split("-")))
        return super().show_hint(move)

    def show_event(self, event: Event) -> Flow:
        match event:
            case Cut():
                yield from self.show_cut(event, _PACK, _PILE_Y, "deal", 40 if self._club else 80)
            case rules.Dealt(dealer, hand):
                yield from self._deal(dealer, hand)
            case rules.Discarded(seat, cards):
                self._hand, self._theirs = without(self._hand, *cards), self._theirs - 2 * seat
                self._crib += cards or (4, 5)
                self._chosen = ()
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
                yield from self._peg(seat, score, total(items))
                yield from self.stage.wait(8 if self._club else 40)
            case rules.Go(seat):
                yield from self._move_cards(f"{self.does(seat, 'say')} go.", "tick", 50)
            case rules.CountRestarted():
                self._covered, self._count = len(self._played), 0
                yield from self._move_cards("The count starts again.", "flip", 10)
            case ToCount():
                yield from self._before_a_hand()
                self._to_count = event
                self._entry.clear()
                self.shell.cursor.focus = None  # or a second Return would claim the last count
                yield from self._move_cards(self._last_count(), "flip")
            case Shown():
                yield from self._count_hand(event)

    def _move_cards(self, news: str, sound: str, frames_after: int = 0) -> Flow:
        self.news = news
        self.sound(sound)
        self._slide()
        yield from self.stage.wait(frames_after // 5 if self._club else frames_after)

    def _deal(self, dealer: int, hand: Cards) -> Flow:
        if self._shown:
            yield from self.go_on("Next round", button("Resign", self._ask_to_resign))
        self._clear()
        self._slide(exit_to=_PACK)
        yield from self.stage.wait()
        self._dealer, self._hand, self._slots, self._theirs = dealer, hand, tuple(sorted(hand)), 6
        self.news = f"{self.does(dealer, 'deal')}: it is {('your', self.their)[dealer]} crib."
        self.sound("shuffle")
        self.arrange(*((_CLUB_SLIDE, 1) if self._club else (SLIDE, 3)))
        yield from self.stage.wait()

    def _ask_to_resign(self) -> None:
        answers = button("Play on", lambda: None), button("Resign", partial(self.play, "resign"))
        ask(self.shell, "Resign", f"Give this game to the {self.names[COMPUTER]}?", *answers)

    def _peg(self, seat: int, score: int, points: int) -> Flow:
        """At a club's pace, play goes on while the pegs move."""
        self._board.peg(seat, score)
        self._move_pegs()
        if points > 1:
            self.react(seat)
        while self._board.moving and (score == rules.GAME or not self._club):
            yield
        if score == rules.GAME and self._shown:
            yield from self.go_on()

    def _before_a_hand(self) -> Flow:
        if not self._club:
            yield from self.go_on("Go on" if self._shown else "Count the hands")
        elif not self._shown:
            yield from pause(self.shell.pace.frames(20))  # to see the last card

    def _count_hand(self, show: Shown) -> Flow:
        if show.claimed is None:
            yield from self._before_a_hand()
        self._shown, self._to_count = [*self._shown, show], None
        yield from self._move_cards(self._last_count(), "flip")
        points = total(show.items)
        if show.claimed is not None:
            self.sound("score" if show.claimed == points else "bad")
        yield from self._peg(show.seat, show.score, points if points >= 8 else 0)

    def _last_count(self) -> str:
        if not self._shown or (self._to_count and self.news.endswith("muggins.")):
            return self.news
        show = self._shown[-1]
        said = "" if show.claimed in (None, total(show.items)) else f", not {show.claimed}"
        cards = "crib" if show.is_crib else "hand"
        return f"{self._whose(show.seat)} {cards} scores {total(show.items)}{said}."

    def _whose(self, seat: int) -> str:
        return "Your" if seat == PLAYER else f"{self.names[seat]}'s"

    def describe(self, view: View, move: str) -> str:
        if move in rules.COUNTS:
            return f"Count {rules.COUNTS[move]}"
        return f"{'Throw' if '-' in move else 'Play'} {super().describe(view, move)}"

    def prompt(self) -> str:
        if self.view.to_count:
            return f"Your turn: count your {'crib' if self.view.to_count.is_crib else 'hand'}."
        if self.view.starter:
            return "Your turn: play a card."
        picked = len(self._chosen) or bool(self.feedback.selected)
        crib = f"{('your', self.their)[self.view.dealer]} crib"
        return f"Your turn: {('two cards for', 'one more for', 'throw them to')[picked]} {crib}."

    def summary(self) -> str:
        yours, theirs = self.match.scores
        scores = f"You {yours}, {self.names[COMPUTER]} {theirs}"
        if self.match.forfeit:
            return f"{scores}."
        return f"{scores}: {'won' if yours > theirs else 'lost'} by {abs(yours - theirs)}."

    def _draw_players(self, pen: Pen) -> None:
        self.draw_portrait(pen, COMPUTER, 4, 54, named=False)
        for seat, name_y, score_y in ((COMPUTER, 58, 84), (PLAYER, 176, 153)):
            box, name_x = Rect(3, score_y, 59, 20), 48 if seat == COMPUTER else 16
            pen.inset(box)
            pen.centred(str(self._board.front[seat]), 32, box.y + 3, PEG_COLOURS[seat][1], LARGE)
            caption(pen, self.names[seat], name_x, name_y + 1)
            if self.mover == seat == PLAYER:
                pen.outline(box.grown(1), c.GOLD)
            if self._dealer == seat and not self.over:
                tag = Rect(33, 70 if seat == COMPUTER else 175, 30, 11)
                pen.bevel(tag, c.GOLD, c.CREAM, c.BRONZE)
                pen.text("dealer", tag.x + 2, tag.y + 2, c.BLACK, SMALL, shadow=False)
        pegging = f"{_PEGGING_NAMES[self.view.pegging]} pegging"
        pen.paragraph(pegging, Rect(4, 188 if self.over else 194, 54, 16), pen.theme.label, SMALL)

    def _draw_show(self, pen: Pen) -> None:
        if self._to_count and not self.over:
            club_show.frame_row(pen, len(self._shown))
            self._entry.draw(pen, self._to_count.is_crib)
        elif self._hands_stay:
            for row, show in enumerate(self._shown):
                club_show.draw_count(pen, self.deck, row, show, self._whose(show.seat))
        else:
            scoresheet.draw_hand(pen, self.deck, self._shown[-1], self._whose(self._shown[-1].seat))

    def draw_under(self, pen: Pen) -> None:
        self._board.draw(pen)
        self._draw_players(pen)
        if self.over and (skunks := skunks_in(self.match)):
            draw_skunk(pen, skunks)
        if self._showing:
            self._draw_show(pen)
            return
        self.deck.draw_pack(pen, 1, *_PACK)
        if self._dealer is not None:
            pen.inset(card_rect(_CRIB_X, self._crib_y()))
            caption(pen, "Crib", _CRIB_X + 16, self._crib_y() + 19, pen.theme.label)
        if self._starter:
            counter(pen, Rect(272, 112, 44, 32), "Count", self._count)
        if self._pegged:
            scoresheet.draw_pegging(
                pen, self.deck, Rect(120, 55, 160, 46), self._pegged, self.names
            )
        cursor = self.shell.cursor
        for spot in self.card_spots():
            lit = self._is_picked(BY_NAME[spot.name]) or (
                not self.flows.input_locked and cursor.points_at(spot)
            )
            number_tag(pen, int(spot.key), spot.rect.x, _HAND_Y + 47, lit)

    def draw_over(self, pen: Pen) -> None:
        if not (self.stage.moving or self.over) and (lit := self._lit_cards()):
            club_show.light(pen, self.places(), lit)
