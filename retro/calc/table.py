"""The game in play: what keys, clicks and the gamepad do to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retro.bots.thinking import Advice
from retro.calc import art, layout, screen
from retro.calc.attempt import Attempt
from retro.calc.boxes import Question
from retro.calc.coach import Coach, Finisher, described
from retro.calc.page import Page, wrapped
from retro.calc.scoring import ScoringBox
from retro.calc.screen import ANY_KEY, CONFIRM_KEYS, UNDO_KEYS, Screen, Shell
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, moves, only_build
from retro.match import IllegalMove
from retro.play import daily
from retro.support.words import capitalised

if TYPE_CHECKING:
    from retro.bots.solvers import Review

TARGETS = tuple(FOUNDATIONS + WASTEPILES)
PILES = (HAND, *TARGETS)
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

# Quit cannot be taken back, so it lies well away from the hand and a finger that misses it.
_KEY_BAR = [
    ("H", "Help", "help"),
    ("Q", "Quit", "quit"),
    ("↑↓", "Pick", "down"),
    ("1-8", "Move", ""),
]
_PAD_BAR = [("X", "Help", "help"), ("↑↓", "Pick", "down"), ("←→", "Aim", ""), ("A", "Move", "")]
_DEMO_BAR = [("Any key", "Stop the demo", ANY_KEY)]
_HELP_OFFERS = {
    "hint": "Show a hint?",
    "demo": "Let the computer play?",
    "undo": "Take back your move?",
}
# The hints replay the deal only in these frames after each move, so that an idle table costs
# nothing.
_SPARE_FRAMES = range(2, 18)


class Table(Screen):
    keys = _KEYS
    covers_all = True
    notice_row = 1
    repeating = ("down", "undo", "redo")

    def __init__(self, shell: Shell, attempt: Attempt) -> None:
        super().__init__(shell)
        self.attempt = attempt
        self.coach = Coach(self._show_advice, self._play_advice)
        self._finisher = Finisher(self.move)
        self._finisher.position_changed(attempt.view)
        self._idle_frames = _SPARE_FRAMES.stop
        self.target: str | None = None  # where Enter or the gamepad would play the current card
        self._message: tuple[str, str] | None = None
        self._hand_selected = False  # the last click was on the hand

    def show_message(self, title: str, text: str) -> None:
        self._message = title, capitalised(text)
        self.shell.repaint()

    def tick(self) -> None:
        self.coach.tick()
        if self._finisher.tick():
            self.shell.repaint()
        if not self.coach.thinking:
            self._idle_frames += 1
        if self.replays_hints:
            self.attempt.hints.step()

    @property
    def replays_hints(self) -> bool:
        spare = self._idle_frames in _SPARE_FRAMES and not self.coach.thinking
        return spare and not (self.shell.options["as-manual"] or self.attempt.hints.played)

    @property
    def accepts_input(self) -> bool:
        return not self._finisher.playing

    @property
    def _offers_today(self) -> bool:
        return daily.is_past(self.attempt.session.notes.daily)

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
        elif self._is_meant_for_hand_card(spot):
            self._clear_message()
            self._refuse(f"to play the hand's card, {self._click_word} the hand first")
        elif self._click_picks(spot):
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

    def _is_meant_for_hand_card(self, pile: str) -> bool:
        """While a waste card is current, a wastepile with nothing to play is not worth picking."""
        attempt = self.attempt
        is_idle = pile in WASTEPILES and pile != attempt.current and not attempt.fits(pile)
        return is_idle and attempt.current != HAND and attempt.fits(HAND)

    @property
    def _click_word(self) -> str:
        return "tap" if self.shell.by_touch else "click"

    def _click_picks(self, pile: str) -> bool:
        """A wastepile takes the hand card, unless the click more likely means its own card."""
        attempt = self.attempt
        if pile in FOUNDATIONS or not attempt.view.top(pile):
            return False
        if pile == HAND or attempt.current != HAND:
            return True
        return attempt.fits(pile) and not self._hand_selected and pile != self.target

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
            asked = [_HELP_OFFERS[command], "The daily deal will count as assisted."]
            self.shell.show(Question(self.shell, command.title(), asked, "Play on", give))
        else:
            give()

    def _undo(self) -> None:
        attempt = self.attempt
        source = attempt.match.history[-1][0]
        attempt.session.undo()
        attempt.choose_current(source)
        self._finisher.position_changed(attempt.view)

    def _ask_coach(self, demo: bool) -> None:
        self.coach.start(self.attempt.session, playing=demo)
        self.show_message("*Demo*" if demo else "*Hint*", "Thinking...")

    def _show_advice(self, advice: Advice) -> None:
        """The card becomes current and its pile the target, so that Enter takes the hint."""
        self.attempt.current, self.target = advice.move[0], advice.move[1]
        name = "Demo" if self.coach.playing else "Hint"
        title = f"*{name}:* [{described(self.attempt.view, advice.move)}]"
        self.show_message(title, advice.reason and f"{advice.reason}.")

    def _play_advice(self, move: str) -> None:
        self.target = None
        self.move(move)
        if self.coach.playing:
            self._ask_coach(demo=True)

    def _stop_demo(self) -> None:
        self.coach.stop()
        self.target = None
        self.shell.stop_key_repeat()
        self.show_message("*Demo stopped*", "The game is yours again.")

    def _go_on(self, review: "Review") -> None:
        self.attempt.session.rewind(review.kept)
        self.attempt.choose_current()
        self._finisher.position_changed(self.attempt.view)
        move = described(self.attempt.view, review.moves[0])
        self.show_message("*Try again*", f"{move} keeps a win within reach.")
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

    def _refuse(self, reason: str) -> None:
        self.shell.sound("beep")
        self.show_message("[Sorry]", f"{reason}.")

    def move(self, move: str) -> None:
        self._clear_message()
        attempt = self.attempt
        try:
            attempt.play(move)
        except IllegalMove as reason:
            self._refuse(str(reason))
            return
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

    def paint(self, page: Page) -> None:
        attempt, in_front = self.attempt, page.in_front
        current, target = (attempt.current, self.target) if in_front else (None, None)
        layout.paint(page, attempt, current, target)
        if not attempt.is_over:
            title, text = self._message or self._prompt()
            layout.message(page, title, wrapped(text, layout.MESSAGE_WIDTH))
            self._paint_keys(page)
        if in_front:
            self._paint_dragged(page)

    def _prompt(self) -> tuple[str, str]:
        pile = self.attempt.current
        card = self.attempt.view.top(pile)
        assert card, "a game in play has a current card"
        if self.target and pile + self.target not in moves(self.attempt.view):
            advice = f"Pile {self.target} cannot take it. Aim with ← and →."
        elif self.target:
            confirm = "A" if self.shell.on_gamepad else "Enter"
            advice = f"{confirm} plays it to pile {self.target}. Aim with ← and →."
        elif self._finisher.win and not self.shell.options["as-manual"]:
            advice = "The game is won. Finish plays it out."
        elif pile == HAND:
            advice = "Play it to a foundation, or to any wastepile."
        elif self.shell.by_pointer and self.attempt.fits(HAND):
            advice = f"Play it to a foundation, or {self._click_word} the hand's card."
        else:
            advice = "Play it to a foundation, or pick another card."
        place = "in the hand" if pile == HAND else f"on pile {pile}"
        return f"[{art.name_of(card)}] *{place}*", advice

    def _paint_keys(self, page: Page) -> None:
        match, pad = self.attempt.match, self.shell.on_gamepad
        hint, undo, redo, menu = ("Y", "L", "R", "Start") if pad else ("F5", "F7", "F8", "F10")
        if not page.as_manual:
            page.button(52, 20, 12, f"[{undo}] Undo", "undo", match.can_undo)
            page.button(66, 20, 12, f"[{redo}] Redo", "redo", bool(match.undone))
            page.button(52, 22, 12, f"[{hint}] Hint", "hint")
            page.button(66, 22, 12, f"[{menu}] Menu", "menu")
        if self._finisher.win and not page.as_manual:
            page.fill(layout.HAND_AREA, "table")
            page.button(33, 21, 15, f"[{'B' if pad else 'F'}] Finish", "finish")
        keys = _DEMO_BAR if self.coach.playing else _PAD_BAR if pad else _KEY_BAR
        mute = "Sound" if self.shell.options["mute"] else "Mute"
        today = [("D", "Today's", "today")] if self._offers_today else []
        self.key_bar(page, keys, [("F4", mute, "mute"), ("F9", "Deal", "deal"), *today])

    def _paint_dragged(self, page: Page) -> None:
        source, cell = page.dragged or ("", None)
        if cell and source in (HAND, *WASTEPILES) and (card := self.attempt.view.top(source)):
            art.card(page, cell[0] - art.CARD_WIDTH // 2, cell[1] - 2, card)
