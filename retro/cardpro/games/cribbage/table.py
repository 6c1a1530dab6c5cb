"""Cribbage's table: what the player's clicks do, and how each event is shown."""

from functools import partial
from typing import ClassVar

from retro.bots.cribbage.figures import skunks_in
from retro.cardpro.games.cribbage import pages
from retro.cardpro.games.cribbage.count_entry import CountEntry
from retro.cardpro.games.cribbage.scene import PACK, PILE_Y, Scene, slot_rect
from retro.cardpro.games.cribbage.setup import PACE, SETUP
from retro.cardpro.games.cribbage.verdict import Verdict
from retro.cardpro.games.cribbage.words import Words
from retro.cardpro.graphics import Pen
from retro.cardpro.table import COMPUTER, Flow, Parts, Place, Versus
from retro.cardpro.table.coach import with_consent
from retro.cardpro.table.console import Line
from retro.cardpro.table.offers import Offers, Pages
from retro.cardpro.table.table import SLIDE
from retro.cardpro.ui import Spot, ask, button
from retro.cards import BY_NAME, Card, Cards
from retro.games import cribbage as rules
from retro.games.cribbage import COUNTS, Event, Played, Shown, ToCount, View
from retro.games.cribbage_scoring import total
from retro.games.cutting import Cut
from retro.games.rules import without
from retro.machines.reading import Section
from retro.play import game_options, settings
from retro.support.words import plural

_CLUB_SLIDE = 6  # frames
_GLANCE = 25  # At club pace, whatever the player did not do is left for so many frames.


def _is_miscounted(show: Shown) -> bool:
    return show.claimed not in (None, total(show.items))


class Cribbage(Versus[View]):
    replayed_on_resume = (Shown, ToCount)
    offers = Offers(hints=True, setup=SETUP, pages=Pages(pages.review, pages.club_button))
    button_words: ClassVar = {move: plural(points, "point") for move, points in COUNTS.items()} | {
        "why": "Explain the verdict"
    }

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._club = game_options.chosen(self.shell.store, self.match.game, PACE) == "club"
        self._slide_frames = _CLUB_SLIDE if self._club else SLIDE
        self._entry = CountEntry(self, lambda: bool(self._scene.to_count), self._review_key)
        self.input = self._entry
        hands_stay = self._club or self.match.options["counting"] != "computer"
        self._verdict: Verdict = Verdict(self)
        self._scene: Scene = Scene(self, hands_stay, numbered=self._club or self._verdict.is_on)
        self._words: Words = Words(self, self._scene)

    def sync_to_view(self) -> None:
        self._scene.catch_up(self.view)
        self.between_rounds = bool(self.view.to_count)  # A hint would only give the count away.

    def places(self) -> list[Place]:
        return self._scene.places()

    def draw_under(self, pen: Pen) -> None:
        self._scene.draw_under(pen)

    def draw_over(self, pen: Pen) -> None:
        self._scene.draw_over(pen)

    def tell_picture(self) -> list[Section]:
        return [*self._verdict.sections(), *self._words.sections()]

    def label(self, name: str) -> tuple[str, str]:
        return self._words.label(name)

    def tell_prompt(self) -> str:
        return self._words.prompt() or self.prompt()

    def step(self) -> None:
        super().step()
        self._move_pegs()
        self._verdict.step()

    def console_lines(self, prompt: str) -> list[Line]:
        news, asked = super().console_lines(prompt)
        return [news, self._verdict.line or asked]

    def _move_pegs(self) -> None:
        if self._scene.board.step(self.shell.pace.frames(3)):
            self.sound("peg")

    def thinking_time(self) -> int:
        return 5 if self._club and not self.view.starter else super().thinking_time()

    def forced_move(self) -> str | None:
        moves = self.match.moves()
        return moves[0] if self._club and len(moves) == 1 else None

    def selects_first(self) -> bool:
        return not self.view.starter

    def card_spots(self) -> list[Spot]:
        if self._scene.to_count:
            return self._entry.spots(len(self._scene.shown))
        scene, click = self._scene, self._click
        return [
            Spot(
                str(card),
                slot_rect(n),
                partial(click, card),
                key=str(n + 1),
                lit=card in scene.chosen,
            )
            for n, card in enumerate(scene.slots)
            if card in scene.hand
        ]

    def _click(self, card: Card) -> None:
        if self.view.starter:
            self.play(str(card))
        elif self._club:
            others = without(self._scene.chosen, card)
            self._choose(others if card in self._scene.chosen else (*others[-1:], card))
            self.feedback.say("")
            self.sound("click")
        else:
            self.pick_two(card)
            if not self.flows.input_locked:
                self.arrange(frames=3)

    def _choose(self, cards: Cards) -> None:
        self._scene.chosen = cards
        self.arrange(frames=3)

    def shortcut(self) -> None:
        if len(self._scene.chosen) == 2:
            self.play("-".join(map(str, self._scene.chosen)))

    def _review_key(self) -> bool:
        """A, for analysis, does what the button's V does."""
        can_review = self.own_actions()[0].enabled
        if can_review and not settings.AS_MANUAL.get(self.shell.store):
            self._review()
        return can_review

    def default_spot(self) -> str | None:
        if self._scene.to_count and not self.flows.waiting:
            return self._entry.default
        return "throw" if len(self._scene.chosen) == 2 else super().default_spot()

    def own_actions(self) -> list[Spot]:
        made_one = self.view.round > 0 or bool(self.view.discards)
        review = button("Review", self._review, "V", name="discards", enabled=made_one)
        if self._club and len(self._scene.hand) == 6 and not self.over:
            two_chosen = len(self._scene.chosen) == 2
            return [review, button("Throw", self.shortcut, "T", enabled=two_chosen)]
        return [review]

    def actions(self) -> list[Spot]:
        own = self.own_actions() if self.over else super().actions()
        return [*own[:1], *self._verdict.buttons(), *own[1:]]

    def _review(self) -> None:
        def review() -> None:
            self.shell.push(pages.review(self.shell, self.match, self._verdict.judged))

        with_consent(self.shell, self.session, "Review", "Compare your play with the best?", review)

    def show_hint(self, move: str) -> list[str]:
        if move in COUNTS:
            return [move]
        if self._club and not self.view.starter:
            self._choose(tuple(BY_NAME[name] for name in move.split("-")))
        return super().show_hint(move)

    def animate(self, before: View, move: str) -> Flow:
        yield from super().animate(before, move)
        if self.view.turn == self.view.seat and self.forced_move():
            yield from self.stage.wait(_GLANCE)

    def show_event(self, event: Event) -> Flow:
        scene = self._scene
        match event:
            case Cut():
                yield from self.show_cut(event, PACK, PILE_Y, "deal", 40 if self._club else 80)
            case rules.Dealt():
                yield from self._deal(event)
            case rules.Discarded(seat, cards):
                scene.hand, scene.theirs = without(scene.hand, *cards), scene.theirs - 2 * seat
                scene.crib += cards or (4, 5)
                scene.chosen = ()
                self._report(f"{self.does(seat, 'put')} two in the crib.", event)
                yield from self._settle("place")
            case rules.StarterTurned(card):
                scene.starter = card
                self._report(f"The starter is {card.label}.", event)
                yield from self._settle("flip", 25)
            case Played(seat, card, count):
                scene.hand, scene.theirs = without(scene.hand, card), scene.theirs - seat
                scene.played, scene.count = [*scene.played, event], count
                self._report(
                    f"{self.does(seat, 'play')} {card.label}. The count is {count}.", event
                )
                yield from self._settle("place")
            case rules.Pegged(seat, items, score) if scene.shown:
                # This is muggins, which the correction has explained.
                self._report(self.news, event)
                yield from self._peg(seat, score, total(items))
            case rules.Pegged(seat, items, score):
                scene.pegged += [(seat, item) for item in items]
                reasons = " and ".join(item.name for item in items)
                self._report(f"{self.does(seat, 'peg')} {total(items)} for {reasons}.", event)
                yield from self._peg(seat, score, total(items))
                yield from self.stage.wait(_GLANCE if self._club else 40)
            case rules.Go(seat):
                self._report(f"{self.does(seat, 'say')} go.", event)
                yield from self._settle("tick", 50)
            case rules.CountRestarted():
                scene.covered, scene.count = len(scene.played), 0
                self._report("The count starts again.", event)
                yield from self._settle("flip", 10)
            case ToCount():
                yield from self._before_a_hand(to_be_counted=True)
                scene.to_count = event
                self._entry.clear()
                self.shell.cursor.focus = None  # A second Return must not claim the last count.
                self._report(self.news if scene.shown else "", event)
                yield from self._settle("flip")
            case Shown():
                yield from self._count_hand(event)

    def _report(self, news: str, event: Event) -> None:
        self.report(news, *self._words.of(event))

    def _settle(self, sound: str, frames_after: int = 0) -> Flow:
        yield from self.move_cards(sound, self._slide_frames)
        yield from self.stage.wait(min(frames_after, _GLANCE) if self._club else frames_after)

    def _deal(self, dealt: rules.Dealt) -> Flow:
        scene, (dealer, hand) = self._scene, dealt
        if scene.shown:
            yield from self._end_hand("Next round", button("Resign", self._ask_to_resign))
        scene.clear()
        self.arrange(self._slide_frames, exit_to=PACK)
        yield from self.stage.wait()
        scene.dealer, scene.hand, scene.slots, scene.theirs = dealer, hand, tuple(sorted(hand)), 6
        whose = ("your", self.their)[dealer]
        self._report(f"{self.does(dealer, 'deal')}: it is {whose} crib.", dealt)
        yield from self.move_cards("shuffle", self._slide_frames, stagger=1 if self._club else 3)

    def _end_hand(self, label: str, *others: Spot) -> Flow:
        with self._verdict.given():
            yield from self.go_on(label, *others)

    def _ask_to_resign(self) -> None:
        answers = button("Play on", lambda: None), button("Resign", partial(self.play, "resign"))
        ask(self.shell, "Resign", f"Give this game to the {self.names[COMPUTER]}?", *answers)

    def _peg(self, seat: int, score: int, points: int) -> Flow:
        """At a club's pace, play goes on while the pegs move."""
        self._scene.board.peg(seat, score)
        self._move_pegs()
        if points > 1:
            self.react(seat)
        while self._scene.board.moving and (score == rules.GAME or not self._club):
            yield
        if score == rules.GAME and (self._scene.shown or self._verdict.is_on):
            yield from self._end_hand("Go on")

    def _before_a_hand(self, to_be_counted: bool) -> Flow:
        """At club pace the hands follow unasked, but a correction is read before another count."""
        scene = self._scene
        if not scene.shown:
            scene.spread = self._club
            self.arrange(self._slide_frames)
            yield from self.go_on("Count the hands")
        elif not self._club or (to_be_counted and _is_miscounted(scene.shown[-1])):
            yield from self.go_on()
        else:
            yield from self.stage.wait(_GLANCE)

    def _count_hand(self, show: Shown) -> Flow:
        if show.claimed is None:
            yield from self._before_a_hand(to_be_counted=False)
        self._scene.shown, self._scene.to_count = [*self._scene.shown, show], None
        self._report(self._words.console_line(show), show)
        yield from self._settle("flip")
        points = total(show.items)
        if show.claimed is not None:
            self.sound("score" if show.claimed == points else "bad")
        yield from self._peg(show.seat, show.score, points if points >= 8 else 0)

    def describe(self, view: View, move: str) -> str:
        if move in COUNTS:
            return f"Count {COUNTS[move]}"
        return f"{'Throw' if '-' in move else 'Play'} {super().describe(view, move)}"

    def prompt(self) -> str:
        if self.view.to_count:
            return f"Your turn: count your {'crib' if self.view.to_count.is_crib else 'hand'}."
        if self.view.starter:
            return "Your turn: play a card."
        picked = len(self._scene.chosen) or bool(self.feedback.selected)
        crib = f"{('your', self.their)[self.view.dealer]} crib"
        return f"Your turn: {('two cards for', 'one more for', 'throw them to')[picked]} {crib}."

    def summary(self) -> str:
        yours, theirs = self.match.scores
        if self.match.forfeit:
            margin = f"At {yours} to {theirs}"
        else:
            margin = f"By {plural(abs(yours - theirs), 'point')}"
        skunks = 0 if settings.AS_MANUAL.get(self.shell.store) else skunks_in(self.match)
        return margin + (".", ": a skunk!", ": a double skunk!")[skunks]
