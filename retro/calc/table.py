"""The game in play: what keys, clicks and the gamepad do to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retro.calc import art, school_words, screen, table_words as words
from retro.calc.attempt import Attempt, Press
from retro.calc.boxes import Question
from retro.calc.coach import Coach, Finisher, described
from retro.calc.console import PILES, TARGETS, WON, Console, Message
from retro.calc.pencil import Pencil, write_mark
from retro.calc.scoring import ScoringBox
from retro.calc.screen import CONFIRM_KEYS, UNDO_KEYS, Shell
from retro.calc.words import heard
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, only_build
from retro.match import IllegalMove
from retro.play.school import marks
from retro.support.words import capitalised

if TYPE_CHECKING:
    from retro.bots.remarks import Hint, Loss, Remark

MOVE_KEYS = {
    **{"UP": "up", "DOWN": "down", "LEFT": "left", "RIGHT": "right"},
    **dict.fromkeys(CONFIRM_KEYS, "play"),
    **dict.fromkeys(("F5", "PAD_Y"), "hint"),
}
_KEYS = {
    **MOVE_KEYS,
    **dict.fromkeys(UNDO_KEYS, "undo"),
    **dict.fromkeys(("F8", "Y", "AGAIN", "PAD_R"), "redo"),
    **{"F6": "demo", "M": "mute", "D": "today", "ESCAPE": "menu", "Q": "quit", "P": "pencil"},
    **dict.fromkeys(("F", "PAD_B"), "finish"),
    **screen.HELP_KEYS,
    **screen.MENU_KEYS,
}
_REPEATING = ("up", "down", "left", "right", "undo", "redo")
_HELP_OFFERS = {
    "hint": "Show a hint?",
    "demo": "Let the computer play?",
    "guide": "Turn the guide on?",
    "undo": "Take back your move?",
}
# The hints replay the deal only in these frames after each move, so that an idle table costs
# nothing.
_SPARE_FRAMES = range(2, 18)


class Table(Console):
    keys = _KEYS
    repeating = ("down", "undo", "redo")

    def __init__(self, shell: Shell, attempt: Attempt) -> None:
        coach = Coach(self._show_advice, self._play_advice)
        super().__init__(shell, attempt, coach, Finisher(self.move))
        self._finisher.position_changed(attempt.view)
        self._idle_frames = _SPARE_FRAMES.stop
        self._was_won = False  # The last search found a win, which has been announced.

    def _show_message(self, title: str, text: str, told: str) -> None:
        self._message = Message(title, capitalised(text), told)
        self.shell.repaint()

    def _announce(self, title: str, text: str, told: str, *, urgent: bool = False) -> None:
        self._show_message(title, text, told)
        self.shell.announcer.say(told, urgent=urgent)

    def _remark(self, title: str, lead: str, remark: "Remark", *, urgent: bool = False) -> None:
        """The demo's move is announced when it is made."""
        told = heard(f"{lead} {remark.text}".strip())
        self._message = Message(title, remark.text, told, remark.cards)
        self.shell.repaint()
        if not self.coach.playing:
            self.shell.announcer.say(told, urgent=urgent)

    def tick(self) -> None:
        self.coach.tick()
        if self.shell.options["as-manual"]:
            self.attempt.guide = None
        elif self.attempt.is_guide_outdated:
            self.attempt.consult_guide()
            self.shell.repaint()
        if self._finisher.tick():
            if self._offers_finish and not (self._was_won or self.coach.playing):
                self.shell.announcer.say(WON)
            self._was_won = self._offers_finish
            self.shell.repaint()
        if not self.coach.thinking:
            self._idle_frames += 1
        if self.replays_hints:
            self.attempt.hints.step()

    @property
    def replays_hints(self) -> bool:
        spare = self._idle_frames in _SPARE_FRAMES and not self.coach.thinking
        return spare and not (self.shell.options["as-manual"] or self.attempt.hints.played)

    def key(self, name: str, repeated: bool) -> None:
        if self._finisher.playing:
            return
        if self.coach.playing:
            if not repeated and (screen.is_any_key(name) or name in self.keys):
                self._stop_demo()
        elif name in TARGETS and not repeated:
            self.target = None
            self.move(self.attempt.current + name)
        elif name == "D" and not self._offers_today:
            return
        elif name in self.keys and (not repeated or self.keys[name] in _REPEATING):
            self.shell.run_command(self.keys[name])

    def click(self, spot: str) -> None:
        if self.coach.playing and spot != "mono":
            self._stop_demo()
        elif spot not in PILES:
            self.shell.run_command(spot)
        elif (press := self._press_on(spot)) is Press.HAND_FIRST:
            self._clear_message()
            advice = "to play the hand's card, {} the hand first"
            self._refuse(advice.format(self._click_word), advice.format("choose"))
        elif press is Press.PICK:
            self._clear_message()
            self.attempt.current, self._hand_selected, self.target = spot, spot == HAND, None
        else:
            self.drag(self.attempt.current, spot)

    def right_click(self, spot: str) -> None:
        if self.coach.playing:
            self._stop_demo()
        elif spot in (HAND, *WASTEPILES) and self.attempt.view.top(spot):
            self.attempt.current, self.target = spot, None
            try:
                self.move(only_build(self.attempt.view, spot))
            except IllegalMove as reason:
                self._clear_message()
                self._refuse(str(reason))

    def drag(self, source: str, target: str) -> None:
        if self.coach.playing:
            self._stop_demo()
        elif source not in PILES:
            super().drag(source, target)
        elif target in TARGETS and target != source:
            self.target = None
            self.move(source + target)

    def do(self, command: str) -> None:
        attempt = self.attempt
        if command == "play" and self.coach.thinking:
            self.coach.is_accepted = True
            return
        if command == "finish" and self.shell.on_gamepad and not self._offers_finish:
            command = "pencil"  # A gamepad has no button to spare, so B does both.
        if command == "pencil" and not self.has_pencil:
            return
        if command == "play" and self.target:
            self.move(attempt.current + self.target)
            return
        self._clear_message()
        match command:
            case "up" | "down":
                attempt.pick(-1 if command == "up" else 1)
            case "left" | "right" | "play":
                self._aim(-1 if command == "left" else 1)
            case "quit" if self.shell.by_touch:  # a finger may have missed its button
                asked, resign = ["Give up this game, and score it?"], partial(self.move, "resign")
                self.shell.show(Question(self.shell, "Quit", asked, "Play on", resign))
            case "quit":
                self.move("resign")
            case "undo" if attempt.match.can_undo:
                self._give_help(command, self._undo)
            case "finish":
                self._finisher.playing = bool(self._finisher.win)
            case "redo" if attempt.match.undone:
                self.move(attempt.match.undone[0])
            case "undo" | "redo":
                self._refuse(f"there is no move to {command}")
            case "hint" | "demo":
                self._give_help(command, partial(self._ask_coach, demo=command == "demo"))
            case "pencil":
                self.shell.show(Pencil(self.shell, attempt))
            case "guide" if attempt.guide:
                attempt.guide = None
                self.shell.announcer.say("Guide: off.")
            case "guide":
                self._give_help(command, self._turn_guide_on)

    def _give_help(self, command: str, give: Callable[[], None]) -> None:
        if self.attempt.session.asks_before_help:
            asked = [_HELP_OFFERS[command], "This game will count as assisted."]
            self.shell.show(Question(self.shell, command.title(), asked, "Play on", give))
        else:
            give()

    def _turn_guide_on(self) -> None:
        self.attempt.consult_guide()
        self.shell.announcer.say("Guide: on.")

    def _undo(self) -> None:
        attempt = self.attempt
        move = attempt.match.history[-1]
        attempt.session.undo()
        attempt.choose_current(move[0])
        self.shell.announcer.say(f"Undone: {words.move_words(attempt.view, move)}.")
        self._finisher.position_changed(attempt.view)

    def _ask_coach(self, demo: bool) -> None:
        self.target = None
        self.coach.start(self.attempt.session, playing=demo)
        self._show_message("*Demo*" if demo else "*Hint*", "Thinking...", "")

    def _show_advice(self, hint: "Hint") -> None:
        self._propose("Demo" if self.coach.playing else "Hint", hint.move, hint.remark)

    def _propose(self, name: str, move: str, remark: "Remark") -> None:
        """The card becomes current and its pile the target, so that Enter takes the advice."""
        view = self.attempt.view
        self.attempt.current, self.target = move[0], move[1]
        lead = f"{name}: {words.move_words(view, move)}."
        self._remark(f"*{name}:* [{described(view, move)}]", lead, remark)

    def _play_advice(self, move: str) -> None:
        self.target = None
        self.move(move)
        if self.coach.playing:
            self._ask_coach(demo=True)

    def _stop_demo(self) -> None:
        self.coach.stop()
        self.target = None
        self.shell.stop_key_repeat()
        self._announce("*Demo stopped*", "The game is yours again.", "The demo has stopped.")

    def go_on(self, loss: "Loss") -> None:
        session = self.attempt.session
        session.rewind(loss.kept)
        marks.set_marks(session, loss.marks)
        self.attempt.choose_current()
        self._finisher.position_changed(self.attempt.view)
        if loss.move:
            self._propose("Try", loss.move, loss.advice)
        self.shell.show(self, alone=True)

    def _aim(self, step: int) -> None:
        if self.target is None:
            self.target = TARGETS[0 if step > 0 else -1]
        else:
            self.target = TARGETS[(TARGETS.index(self.target) + step) % len(TARGETS)]

    def _clear_message(self) -> None:
        """Whatever the player does outdates the message, and a hint that is still on its way."""
        self._message, self._hand_selected = None, False
        self.coach.cancel_hint()

    def _refuse(self, reason: str, told: str = "") -> None:
        self.shell.sound("beep")
        self._announce("[Sorry]", f"{reason}.", f"Sorry, {told or reason}.", urgent=True)

    def move(self, move: str) -> None:
        self._clear_message()
        if self._is_marking(move):
            self._mark(move[1])
        else:
            self._play(move)

    def _mark(self, foundation: str) -> None:
        view = self.attempt.view
        assert view.card, "only the turned card is marked at the table"
        if refusal := school_words.refusal(view, view.card, foundation):
            self._refuse(refusal)
            return
        said = write_mark(self.attempt.session, view.card, foundation)
        self._announce(f"[{art.name_of(view.card)}] *marked*", said, heard(f"Marked. {said}"))
        self.attempt.current, self._hand_selected = HAND, True  # Any wastepile now takes the card.

    def _play(self, move: str) -> None:
        attempt, before = self.attempt, self.attempt.view
        try:
            attempt.play(move)
        except IllegalMove as reason:
            self._refuse(str(reason))
            return
        if self.has_pencil:
            attempt.follow_marks()
        if not (attempt.match.forfeit or self._finisher.playing):  # Finish is too quick to hear.
            self.shell.announcer.say(words.played(before, move, attempt))
        self._idle_frames = 0
        self._finisher.position_changed(attempt.view)
        if attempt.is_over:
            self.coach.playing = False
            self.show_score()
        elif move[1] in FOUNDATIONS and not attempt.view.needs(move[1]):
            self.shell.sound("foundation")

    def show_score(self) -> None:
        self.shell.average.add(self.attempt.session)
        self.shell.show(ScoringBox(self.shell, self.attempt, partial(self.do, "undo"), self.go_on))
