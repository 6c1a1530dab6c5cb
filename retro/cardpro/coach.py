"""What the computer does for the player when asked: hints, the demo, undo and the review."""

from collections.abc import Callable, Generator
from functools import partial
from typing import TYPE_CHECKING, Any

from retro import bots
from retro.bots.thinking import Advice, Thinking, advance
from retro.cardpro import palette as c
from retro.cardpro.screen import Flow, pause
from retro.cardpro.screens.requesters import Question, Working
from retro.cardpro.spots import Spot, button
from retro.games import REVIEWABLE
from retro.match import FORFEITS, PLAYER

if TYPE_CHECKING:
    from retro.bots.solvers import Review
    from retro.cardpro.table import Table

_DEMO_PAUSE = 24  # frames for which a move is pointed out before it is made


class Coach:
    def __init__(self, table: "Table[Any]") -> None:
        self._table = table
        self.hinted: list[str] = []  # the spots that are lit up
        self.thinking = False
        self.demo = False
        self.from_record = False  # such a game is neither saved nor counted
        self.to_watch: list[str] | None = None  # the moves still to come of a record on show

    @property
    def playing(self) -> bool:
        return self.demo or bool(self.to_watch)

    def buttons(self) -> list[Spot]:
        table, match = self._table, self._table.match
        spots = [button("Hint", self._hint, "I")] if table.gives_hints else []
        if table.allows_undo:
            spots.append(button("Undo", self._undo, "U", enabled=match.can_undo))
            spots.append(button("Redo", self._redo, "R", enabled=bool(match.undone)))
        return [*spots, button("Demo", self._offer_demo, "D", lit=self.demo)]

    def ending_buttons(self) -> list[Spot]:
        table, match = self._table, self._table.match
        if match.winner == PLAYER or not match.can_undo or self.to_watch is not None:
            return []
        spots = [button("Review", self._review, "V")] if match.game in REVIEWABLE else []
        return [*spots, button("Undo", self._undo, "U")] if table.allows_undo else spots

    def forget_hint(self) -> None:
        self.hinted = []

    def _advice(self) -> Thinking[Advice]:
        match = self._table.match
        yield  # so that the frame of the click is not also a frame of thought
        advice = yield from advance(bots.think(match.game, match.view(PLAYER)))
        return advice

    def _point_out(self, advice: Advice) -> None:
        table = self._table
        self.hinted = table.spots_of(advice.move)
        words = table.describe(advice.move)
        words = words[:1].upper() + words[1:]
        table.say(f"{words}: {advice.reason}" if advice.reason else words, c.CYAN)

    def _hint(self) -> None:
        def hint() -> Flow:
            self.thinking = True
            try:
                self._point_out(advice := (yield from self._advice()))
                self._table.hint_given(advice.move)
                lit = (spot.rect for spot in self._table.offer() if spot.name == self.hinted[0])
                self._table.app.cursor.focus = next(lit, None)
            finally:
                self.thinking = False

        self._table.selected = None
        self._table.session.assist()
        self._table.take_over(hint())

    def _undo(self) -> None:
        self._table.session.undo()
        self._table.take_up()

    def _redo(self) -> None:
        self._table.session.redo()
        self._table.take_up()

    def with_consent(self, heading: str, offer: str, action: Callable[[], None]) -> None:
        """Give help that marks a game in play as assisted, after asking if it is not yet."""
        session = self._table.session

        def accept() -> None:
            session.assist()
            action()

        if session.assisted or session.match.turn is None:
            action()
        else:
            answers = button("No", lambda: None, "N"), button("Yes", accept, "Y")
            self._table.console.ask(heading, f"{offer} The game will count as assisted.", *answers)

    def _offer_demo(self) -> None:
        self.with_consent("Demo", "Let the computer play until you press a key?", self._start_demo)

    def _start_demo(self) -> None:
        self.demo, self._table.selected = True, None
        self._table.take_over(pause(0))

    def watch(self, moves: list[str]) -> None:
        self.to_watch, self.from_record = moves, True

    def stop(self) -> None:
        self.demo = False
        self.forget_hint()

    def interrupt(self, leaving: bool) -> bool:
        """A key or a click stops the demo, and leaves a record. True if it was used so."""
        if self.demo:
            self.stop()
            self._table.say("")
            return True
        if self.to_watch and not leaving:
            self._table.console.ask_to_stop_watching()
            return True
        return False

    def recorded_move(self) -> str | None:
        return self.to_watch.pop(0) if self.to_watch else None

    def next_move(self) -> Generator[None, None, str | None]:
        """The move to make for the player, after pointing it out; None if it is up to them."""
        table = self._table
        if not self.playing:
            self._end_of_record()
            return None
        if self.to_watch and self.to_watch[0] in FORFEITS:
            if self.to_watch[0] == "timeout":
                table.match.ticks += table.match.ticks_left or 0
            return self.recorded_move()
        advice = Advice(self.to_watch[0]) if self.to_watch else (yield from self._advice())
        yield from table.cards_at_rest()
        yield from table.rehearse(advice.move)
        if self.playing:
            self._point_out(advice)
            yield from table.linger(_DEMO_PAUSE)
        return (self.recorded_move() or advice.move) if self.playing else None

    def _end_of_record(self) -> None:
        if self.to_watch is not None:
            self.to_watch = None
            self._table.say("The record ends here. Play on unscored.", c.CREAM)

    def _review(self) -> None:
        from retro.bots.solvers import review

        app, match = self._table.app, self._table.match
        search = review(match.game, list(match.states))
        app.push(Working(app, "Where was it lost?", search, self._report))

    def _report(self, review: "Review | None") -> None:
        table = self._table
        answers = [button("Close", lambda: None)]
        if review is None:
            text = "No way to win this deal is known, even from its first move."
        else:
            answers.insert(0, button("Go back there", partial(self._go_back, review), "G"))
            move = table.match.history[review.kept]
            if move in FORFEITS:
                text = "You could still have won when you gave up."
            else:
                after = "you could not" if review.proved else "no win is known"
                words = self._described_at(review.kept, move)
                text = f"Before move {review.kept + 1}, {words}, you could win. After it, {after}."
        table.app.push(Question(table.app, "Review", text, *answers))

    def _described_at(self, position: int, move: str) -> str:
        table = self._table
        now, table.seen = table.seen, table.match.rules.view(table.match.states[position], PLAYER)
        words, table.seen = table.describe(move), now
        return words

    def _go_back(self, review: "Review") -> None:
        self._table.session.rewind(review.kept)
        self._table.take_up()
        if review.moves:
            self._point_out(Advice(review.moves[0], "a win starts here"))
