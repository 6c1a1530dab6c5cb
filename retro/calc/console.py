"""The game in play, as it is shown and told: its prompt, its buttons and its words."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from retro.calc import art, layout, message, school_words, table_words as words
from retro.calc.attempt import Attempt, Press
from retro.calc.coach import Coach, Finisher
from retro.calc.layout import Board
from retro.calc.page import Page
from retro.calc.screen import ANY_KEY, Screen, Shell
from retro.cards import Cards
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, moves
from retro.machines.reading import Section
from retro.play import daily, settings
from retro.play.school import marks
from retro.support.words import sentence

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
    lit: Cards | None = None  # A coach's remark has these, and shows the marks that it speaks of.


class Console(Screen):
    """It only reads the game. `Table` adds what the player can do."""

    covers_all = True
    notice_row = 1
    groups = words.GROUPS
    default = HAND
    labels: Mapping[str, str] = {
        "down": "Pick the next card",
        "quit": "Quit this game",
        "pencil": "Change a pencil mark",
    }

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
    def has_pencil(self) -> bool:
        is_on = self.attempt.guide is not None or settings.PENCIL_MARKS.get(self.shell.store)
        return is_on and not self.shell.options["as-manual"]

    def _is_marking(self, move: str) -> bool:
        """With the pencil, a foundation that does not need the turned card marks it."""
        view = self.attempt.view
        is_aimed_up = move[0] == HAND and view.card is not None and move[1] in FOUNDATIONS
        return is_aimed_up and move[1] not in view.takers(HAND) and self.has_pencil

    @property
    def _said(self) -> Message | None:
        is_remark = self._message and self._message.lit is not None
        return None if is_remark and self.shell.options["as-manual"] else self._message

    @property
    def _click_word(self) -> str:
        return "tap" if self.shell.by_touch else "click"

    def _press_on(self, pile: str) -> Press:
        return self.attempt.press_on(pile, is_aimed_at=self._hand_selected or pile == self.target)

    def _board(self, in_front: bool = True) -> Board:
        attempt, said = self.attempt, self._said
        board = Board(attempt.view)
        if in_front:
            board = board._replace(current=attempt.current, target=self.target)
        if self.shell.options["as-manual"]:
            return board
        lit = said.lit if said else None
        if self.has_pencil or self.coach.playing or lit is not None:
            board = board._replace(marks=marks.marks_of(attempt.session), lit=lit or ())
        is_long = said and lit is not None and not message.fits(layout.USUAL.message, said.text)
        arrangement = layout.WIDE if is_long or self.coach.playing else layout.USUAL
        return board._replace(
            arrangement=arrangement, guide=None if attempt.is_over else attempt.guide
        )

    def paint(self, page: Page) -> None:
        board = self._board(page.in_front)
        layout.paint(page, board, has_hand=not self.attempt.is_over)
        self._paint_heading(page)
        if not self.attempt.is_over:
            title, text = self._said[:2] if self._said else self._prompt()
            message.paint(page, board.arrangement.message, title, text)
            self._paint_keys(page, board)
        if page.in_front:
            self._paint_dragged(page)

    def _paint_heading(self, page: Page) -> None:
        page.title = "Calculation"
        layout.heading(page, self.attempt)

    def _prompt(self) -> tuple[str, str]:
        pile = self.attempt.current
        card = self.attempt.view.top(pile)
        assert card, "a game in play has a current card"
        confirm = "A" if self.shell.on_gamepad else "Enter"
        if self.target and self._is_marking(pile + self.target):
            refusal = school_words.refusal(self.attempt.view, card, self.target)
            advice = f"{confirm} marks it for foundation {self.target}."
            advice = sentence(refusal) if refusal else advice
        elif self.target and pile + self.target not in moves(self.attempt.view):
            advice = f"Pile {self.target} cannot take it. Aim with ← and →."
        elif self.target:
            advice = f"{confirm} plays it to pile {self.target}. Aim with ← and →."
        elif self._offers_finish:
            advice = "The game is won. Finish plays it out."
        elif pile == HAND and self.has_pencil and not self.attempt.view.takers(HAND):
            is_marked = card in marks.marks_of(self.attempt.session)
            advice = (
                "Lay it on a pile." if is_marked else "Choose a foundation to mark it, then a pile."
            )
        elif pile == HAND:
            advice = "Play it to a foundation, or to any wastepile."
        elif self.shell.by_pointer and self.attempt.fits(HAND):
            advice = f"Play it to a foundation, or {self._click_word} the hand's card."
        else:
            advice = "Play it to a foundation, or pick another card."
        place = "in the hand" if pile == HAND else f"on pile {pile}"
        return f"[{art.name_of(card)}] *{place}*", advice

    def _paint_keys(self, page: Page, board: Board) -> None:
        match, pad, hand = self.attempt.match, self.shell.on_gamepad, board.arrangement.hand
        hint, undo, redo, menu = ("Y", "L", "R", "Start") if pad else ("F5", "F7", "F8", "F10")
        keys = _DEMO_BAR if self.coach.playing else _PAD_BAR if pad else _KEY_BAR
        mute = "Sound" if self.shell.options["mute"] else "Mute"
        extras = [("F4", mute, "mute"), ("F9", "Deal", "deal")]
        extras += [("D", "Today's", "today")] if self._offers_today else []
        if self.has_pencil and not (self.coach.playing or (pad and self._offers_finish)):
            extras.append(("B" if pad else "P", "Pencil", "pencil"))
        if board.arrangement is layout.WIDE:  # The remark has taken the buttons' place.
            extras = [(hint, "Hint", "hint"), (undo, "Undo", "undo"), (redo, "Redo", "redo")]
            extras += [(menu, "Menu", "menu")]
        elif not page.as_manual:
            page.button(52, 20, 12, f"[{undo}] Undo", "undo", match.can_undo)
            page.button(66, 20, 12, f"[{redo}] Redo", "redo", bool(match.undone))
            page.button(52, 22, 12, f"[{hint}] Hint", "hint")
            page.button(66, 22, 12, f"[{menu}] Menu", "menu")
        if self._offers_finish:
            page.fill(hand, "table")
            page.button(hand.right - 16, 21, 15, f"[{'B' if pad else 'F'}] Finish", "finish")
        if len(extras) > 3:  # The bar is full, and the prompt can do without these.
            keys = [item for item in keys if item[0] not in ("1-8", "←→")]
        self.key_bar(page, keys, extras)

    def _paint_dragged(self, page: Page) -> None:
        source, cell = page.dragged or ("", None)
        if cell and source in (HAND, *WASTEPILES) and (card := self.attempt.view.top(source)):
            art.card(page, cell[0] - art.CARD_WIDTH // 2, cell[1] - 2, card)

    # In plain words

    def tell(self, page: Page) -> list[Section]:
        now = [self._said.told if self._said else "", words.current_card(self.attempt)]
        if self.coach.playing or self.coach.thinking or self.target:
            now.append(self.asked(page))
        if self._offers_finish and not self._finisher.playing:
            now.append(WON)
        position = words.position(self.attempt, page.as_manual)
        school = school_words.sections(self._board())
        return [Section("Now", list(filter(None, now))), *position, *school]

    def asked(self, page: Page) -> str:
        if self.coach.playing:
            return _DEMO
        if self.coach.thinking:
            return "Thinking of a hint."
        if self._finisher.playing:
            return "Finishing the game."
        view, current, target = self.attempt.view, self.attempt.current, self.target
        if target and view.card and self._is_marking(current + target):
            refusal = school_words.refusal(view, view.card, target)
            return sentence(refusal or f"to mark the {view.card.words}, choose foundation {target}")
        if self.target:
            return words.aim(self.attempt, self.target)
        asked = words.choices(self.attempt, self._hand_selected)
        if self.has_pencil and view.card and current == HAND:
            own = marks.marks_of(self.attempt.session)
            asked += "" if view.card in own else f" {school_words.steps(view, own, view.card)}"
        return asked.strip()

    def label(self, spot: str) -> tuple[str, str] | None:
        if spot not in PILES:
            return None
        attempt, press = self.attempt, None if self.coach.playing else self._press_on(spot)
        group, label = words.label(attempt, spot, press)
        if press and (card := attempt.view.card) and self._is_marking(attempt.current + spot):
            label = words.marking_label(attempt.view, card, spot)
        return group, label

    def is_usable(self, spot: str) -> bool:
        return self.accepts_input and (spot != HAND or self.attempt.view.card is not None)

    def is_chosen(self, spot: str) -> bool:
        return spot == self.attempt.current
