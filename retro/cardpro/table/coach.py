"""What the computer does for the player when asked: hints, the demo, undo and the review."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from retro.bots.remarks import Hint, Loss
from retro.bots.thinking import Advice, Thinking, per_frame
from retro.cardpro.graphics import palette as c
from retro.cardpro.table.flow import Flow
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Shell, Spot, button
from retro.cardpro.ui.requesters import BusyRequester, confirm
from retro.match import FORFEITS, PLAYER
from retro.play import coaching
from retro.play.session import Session
from retro.support.words import capitalised, sentence

_DEMO_PAUSE = 24  # frames for which a move is pointed out before it is made
_AT_A_GLANCE, _FRAMES_A_LETTER = 30, 2  # A remark of more letters is given time to be read.


def with_consent(
    shell: Shell, session: Session, heading: str, offer: str, action: Callable[[], None]
) -> None:
    """Give help that marks a game in play as assisted, after asking if it is not yet."""

    def accept() -> None:
        session.assist()
        action()

    if session.assisted or session.match.turn is None:
        action()
    else:
        confirm(shell, heading, f"{offer} The game will count as assisted.", accept)


class Coach:
    def __init__(self, table: Table[Any], focus_on: Callable[[str], None]) -> None:
        self._shell, self._session, self._match = table.shell, table.session, table.match
        self._flows, self._feedback, self._autoplay = table.flows, table.feedback, table.autoplay
        self._table, self._stage, self._focus_on = table, table.stage, focus_on
        self.thinking = False
        self._reviewed: tuple[list[str], Hint] | None = None  # The moves kept, and the next.

    def buttons(self) -> list[Spot]:
        match, offers = self._match, self._table.offers
        hint = partial(self._help, "Hint", "Show a hint?", self._ask_for_hint)
        spots = [button("Hint", hint, "I")] if offers.hints else []
        if offers.undo:
            undo = partial(self._help, "Undo", "Take back your move?", self._undo)
            spots.append(button("Undo", undo, "U", enabled=match.can_undo, repeats=True))
            spots.append(button("Redo", self._redo, "R", enabled=bool(match.undone), repeats=True))
        return [*spots, button("Demo", self._offer_demo, "D", lit=self._autoplay.demo)]

    def _help(self, heading: str, offer: str, action: Callable[[], None]) -> None:
        if self._session.asks_before_help:
            with_consent(self._shell, self._session, heading, offer, action)
        else:
            action()

    def ending_buttons(self) -> list[Spot]:
        match = self._match
        if match.winner == PLAYER or not match.can_undo:
            return []
        spots = [button("Review", self.review, "V")] if coaching.can_find_loss(match) else []
        can_undo = self._table.offers.undo and self._autoplay.playback is None
        return [*spots, button("Undo", self._undo, "U")] if can_undo else spots

    def review(self) -> None:
        from retro.play import losses

        search = losses.explain(self._match)
        self._shell.push(BusyRequester(self._shell, "Where was it lost?", search, self._show_loss))

    def _show_loss(self, loss: Loss) -> None:
        from retro.cardpro.table.loss import LossScreen

        self._shell.push(LossScreen(self._table, loss, partial(self._go_back, loss)))

    def next_move(self) -> Generator[None, None, str | None]:
        """The move to make for the player, after pointing it out; None if it is up to them."""
        autoplay = self._autoplay
        yield from autoplay.between_moves()
        if not autoplay.active:
            if autoplay.playback:
                autoplay.playback = None
                self._feedback.say("The record ends here. Play on unscored.", c.CREAM)
            return None
        advice = Advice(autoplay.recorded[0]) if autoplay.recorded else (yield from self._advice())
        if advice.move not in FORFEITS:
            yield from self._stage.wait()
            yield from self._table.prepare_move(advice.move)
            if autoplay.active:
                self._point_out(advice)
                yield from self._stage.wait(_DEMO_PAUSE)
                yield from self._time_to_read(advice)
        if autoplay.playback:
            autoplay.playback.run_clock()
        return advice.move if autoplay.active else None

    def _time_to_read(self, advice: Advice | Hint) -> Flow:
        letters = len(advice.remark.text) - _AT_A_GLANCE if isinstance(advice, Hint) else 0
        for _ in range(self._shell.pace.frames(_FRAMES_A_LETTER * letters) if letters > 0 else 0):
            if self._autoplay.demo:
                yield

    def _advice(self) -> Thinking[Advice | Hint]:
        if self._reviewed and self._reviewed[0] == self._match.history:
            self._table.adopt_plan(self._reviewed[1].marks)
            return self._reviewed[1]  # A hint must not contradict the review.
        ask = coaching.explained_hint if self._table.explains_hints else coaching.hint
        thinking: Thinking[Advice | Hint] = ask(self._session)
        yield  # The frame of the click has saved, so it does not also think.
        return (yield from per_frame(thinking))

    def _point_out(self, advice: Advice | Hint) -> None:
        if isinstance(advice, Hint):
            words = self._table.explain_hint(advice)
            if not self._autoplay.active:
                self._shell.announcer.say(f"Hint. {words}")
            return
        self._feedback.hinted = self._table.show_hint(advice.move)
        view, why = self._match.view(PLAYER), f": {advice.reason}" if advice.reason else ""
        text = capitalised(self._table.describe(view, advice.move)) + why
        words = sentence(self._table.tell_advice(view, advice.move) + why)
        if self._autoplay.active:  # The move is announced as it is made.
            self._feedback.show(text, c.CYAN, words)
        else:
            self._feedback.say(text, c.CYAN, f"Hint. {words}")

    def _ask_for_hint(self) -> None:
        self._table.deselect()
        self._flows.start(self._hint())

    def _hint(self) -> Flow:
        self.thinking = True
        try:
            self._point_out((yield from self._advice()))
            self._focus_on(self._feedback.hinted[0])
        finally:
            self.thinking = False

    def _undo(self) -> None:
        history, table = self._match.history[:], self._table
        self._session.undo()
        table.refresh_from_match()
        if taken_back := history[len(self._match.history) :]:
            move = taken_back[0]
            words = "giving up" if move in FORFEITS else table.tell_advice(table.view, move)
            self._shell.announcer.say(f"Undone: {words}.")

    def _redo(self) -> None:
        before, made = self._table.view, len(self._match.history)
        self._session.redo()
        self._table.refresh_from_match()
        if played := self._match.history[made:]:
            self._shell.announcer.say(f"Redone. {self._table.tell_move(before, played[0])}")

    def _offer_demo(self) -> None:
        offer = "Let the computer play until you press a key?"
        with_consent(self._shell, self._session, "Demo", offer, self._start_demo)

    def _start_demo(self) -> None:
        self._autoplay.demo = True
        self._shell.announcer.say("The demo is playing. Any key stops it.")
        self._table.deselect()
        self._flows.start()

    def _go_back(self, loss: Loss) -> None:
        self._autoplay.playback = None
        self._session.rewind(loss.kept)
        self._table.adopt_plan(loss.marks)
        self._shell.announcer.say(f"You are back at move {loss.kept + 1}.")
        self._table.refresh_from_match()
        if loss.move:
            self._reviewed = self._match.history[:], Hint(loss.move, loss.advice, loss.marks)
            self._point_out(self._reviewed[1])
