"""The game in play: what keys, clicks and the gamepad do to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retro.bots.thinking import Advice
from retro.calc import screen, table_words as words
from retro.calc.attempt import Attempt, Press
from retro.calc.boxes import Question
from retro.calc.coach import Coach, Finisher, described
from retro.calc.console import PILES, TARGETS, WON, Console, Message
from retro.calc.scoring import ScoringBox
from retro.calc.screen import CONFIRM_KEYS, UNDO_KEYS, Shell
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, only_build
from retro.match import IllegalMove
from retro.support.words import capitalised

if TYPE_CHECKING:
    from retro.bots.solvers import Review

_KEYS = {
    **{"UP": "up", "DOWN": "down", "LEFT": "left", "RIGHT": "right", "Q": "quit"},
    **dict.fromkeys(CONFIRM_KEYS, "play"),
    **dict.fromkeys(("F5", "PAD_Y"), "hint"),
    **dict.fromkeys(UNDO_KEYS, "undo"),
    **dict.fromkeys(("F8", "Y", "AGAIN", "PAD_R"), "redo"),
    **{"F6": "demo", "M": "mute", "D": "today", "ESCAPE": "menu"},
    **dict.fromkeys(("F", "PAD_B"), "finish"),
    **screen.HELP_KEYS,
    **screen.MENU_KEYS,
}
_REPEATING = ("up", "down", "left", "right", "undo", "redo")
_HELP_OFFERS = {
    "hint": "Show a hint?",
    "demo": "Let the computer play?",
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

    def tick(self) -> None:
        self.coach.tick()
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

    def _give_help(self, command: str, give: Callable[[], None]) -> None:
        if self.attempt.session.asks_before_help:
            asked = [_HELP_OFFERS[command], "This game will count as assisted."]
            self.shell.show(Question(self.shell, command.title(), asked, "Play on", give))
        else:
            give()

    def _undo(self) -> None:
        attempt = self.attempt
        move = attempt.match.history[-1]
        attempt.session.undo()
        attempt.choose_current(move[0])
        self.shell.announcer.say(f"Undone: {words.move_words(attempt.view, move)}.")
        self._finisher.position_changed(attempt.view)

    def _ask_coach(self, demo: bool) -> None:
        self.coach.start(self.attempt.session, playing=demo)
        self._show_message("*Demo*" if demo else "*Hint*", "Thinking...", "")

    def _show_advice(self, advice: Advice) -> None:
        """The card becomes current and its pile the target, so that Enter takes the hint."""
        self.attempt.current, self.target = advice.move[0], advice.move[1]
        name = "Demo" if self.coach.playing else "Hint"
        title = f"*{name}:* [{described(self.attempt.view, advice.move)}]"
        reason = advice.reason and f"{advice.reason}."
        told = f"{name}: {words.move_words(self.attempt.view, advice.move)}. {capitalised(reason)}"
        # The demo's move is announced when it is made.
        (self._show_message if self.coach.playing else self._announce)(title, reason, told.strip())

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

    def _go_on(self, review: "Review") -> None:
        self.attempt.session.rewind(review.kept)
        self.attempt.choose_current()
        self._finisher.position_changed(self.attempt.view)
        view, move, gain = self.attempt.view, review.moves[0], "keeps a win within reach."
        told = f"Try again from move {review.kept + 1}: {words.move_words(view, move)} {gain}"
        self._announce("*Try again*", f"{described(view, move)} {gain}", told)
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
        attempt, before = self.attempt, self.attempt.view
        try:
            attempt.play(move)
        except IllegalMove as reason:
            self._refuse(str(reason))
            return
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
        self.shell.show(ScoringBox(self.shell, self.attempt, partial(self.do, "undo"), self._go_on))
