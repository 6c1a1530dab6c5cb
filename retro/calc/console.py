"""The game in play, as it is shown and told: its prompt, its buttons and its words."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from retro.calc import art, layout, table_words as words
from retro.calc.attempt import Attempt, Press
from retro.calc.coach import Coach, Finisher
from retro.calc.page import Page, wrapped
from retro.calc.screen import ANY_KEY, Screen, Shell
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, moves
from retro.machines.reading import Section
from retro.play import daily

TARGETS = tuple(FOUNDATIONS + WASTEPILES)
PILES = (HAND, *TARGETS)
# Quit cannot be taken back, so it lies well away from the hand and a finger that misses it.
_KEY_BAR = [
    ("H", "Help", "help"),
    ("Q", "Quit", "quit"),
    ("↑↓", "Pick", "down"),
    ("1-8", "Move", ""),
]
_PAD_BAR = [("X", "Help", "help"), ("↑↓", "Pick", "down"), ("←→", "Aim", ""), ("A", "Move", "")]
_DEMO_BAR = [("Any key", "Stop the demo", ANY_KEY)]
_DEMO = "The computer is playing. Any key or button stops it."
WON = "The game is won. Choose Finish to play it out."


class Message(NamedTuple):
    title: str
    text: str
    told: str  # the same, in plain words


class Console(Screen):
    """It only reads the game. `Table` adds what the player can do."""

    covers_all = True
    notice_row = 1
    groups = words.GROUPS
    default = HAND
    labels: Mapping[str, str] = {"down": "Pick the next card", "quit": "Quit this game"}

    def __init__(self, shell: Shell, attempt: Attempt, coach: Coach, finisher: Finisher) -> None:
        super().__init__(shell)
        self.attempt, self.coach, self._finisher = attempt, coach, finisher
        self.target: str | None = None  # where Enter or the gamepad would play the current card
        self._message: Message | None = None
        self._hand_selected = False  # the last click was on the hand

    @abstractmethod
    def do(self, command: str) -> None: ...
    @property
    def accepts_input(self) -> bool:
        return not self._finisher.playing

    @property
    def _offers_today(self) -> bool:
        return daily.is_past(self.attempt.session.notes.daily)

    @property
    def _offers_finish(self) -> bool:
        return bool(self._finisher.win) and not self.shell.options["as-manual"]

    @property
    def _click_word(self) -> str:
        return "tap" if self.shell.by_touch else "click"

    def _press_on(self, pile: str) -> Press:
        return self.attempt.press_on(pile, is_aimed_at=self._hand_selected or pile == self.target)

    def paint(self, page: Page) -> None:
        attempt, in_front = self.attempt, page.in_front
        current, target = (attempt.current, self.target) if in_front else (None, None)
        page.title = "Calculation"
        layout.paint(page, attempt, current, target)
        if not attempt.is_over:
            title, text = self._message[:2] if self._message else self._prompt()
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
        elif self._offers_finish:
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
        if self._offers_finish:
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

    # In plain words

    def tell(self, page: Page) -> list[Section]:
        now = [self._message.told if self._message else "", words.current_card(self.attempt)]
        if self.coach.playing or self.coach.thinking or self.target:
            now.append(self.asked(page))
        if self._offers_finish and not self._finisher.playing:
            now.append(WON)
        position = words.position(self.attempt, page.as_manual)
        return [Section("Now", list(filter(None, now))), *position]

    def asked(self, page: Page) -> str:
        if self.coach.playing:
            return _DEMO
        if self.coach.thinking:
            return "Thinking of a hint."
        if self._finisher.playing:
            return "Finishing the game."
        if self.target:
            return words.aim(self.attempt, self.target)
        return words.choices(self.attempt, self._hand_selected)

    def label(self, spot: str) -> tuple[str, str] | None:
        if spot not in PILES:
            return None
        return words.label(self.attempt, spot, None if self.coach.playing else self._press_on(spot))

    def is_usable(self, spot: str) -> bool:
        return self.accepts_input and (spot != HAND or self.attempt.view.card is not None)

    def is_chosen(self, spot: str) -> bool:
        return spot == self.attempt.current
