"""The table with the pencil in hand: any card on show can be marked, or its mark rubbed out."""

from collections.abc import Mapping

from retro.calc import art, layout, message, notation, school_words, table_words
from retro.calc.attempt import Attempt
from retro.calc.layout import Board
from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, CONFIRM_KEYS, Screen, Shell
from retro.cards import Card, Cards, spoken
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES
from retro.machines.cga import Cell
from retro.machines.reading import Section
from retro.play.school import marks
from retro.play.session import Session
from retro.support.words import capitalised

_PILES = (*WASTEPILES, HAND)  # This is their order on the screen, from the top.


def write_mark(session: Session, card: Card, foundation: str) -> str:
    """Returns what to say of it, since another card may lose its mark."""
    other = notation.holder(session.match.view(), marks.marks_of(session), card, foundation)
    marks.set_marks(session, {card: foundation})
    said = f"Foundation {foundation}'s step {marks.step_of(card, foundation)}"
    return f"{said}, in place of {other.label}." if other else f"{said}."


class Pencil(Screen):
    covers_all = True
    notice_row = 1
    keys = BACK_KEYS | {"P": "back", **{pile: pile for pile in FOUNDATIONS + WASTEPILES}}
    keys |= {"LEFT": "deeper", "RIGHT": "higher", "UP": "up", "DOWN": "down"}
    keys |= dict.fromkeys(("0", "DELETE", "BACKSPACE", "PAD_X"), "rub-out")
    keys |= dict.fromkeys(CONFIRM_KEYS, "next-mark")
    repeating = ("deeper", "higher", "next-mark", *WASTEPILES)
    groups = table_words.GROUPS
    default = "back"
    labels: Mapping[str, str] = {
        "deeper": "Pick the card below",
        "higher": "Pick the card above",
        "rub-out": "Rub out its mark",
        "next-mark": "Give it the next mark",
    }

    def __init__(self, shell: Shell, attempt: Attempt) -> None:
        super().__init__(shell)
        self._attempt, self._said = attempt, ""
        self._pile, self._card = attempt.current, self._cards(attempt.current)[-1]

    def _cards(self, pile: str) -> Cards:
        view = self._attempt.view
        if pile == HAND:
            return (view.card,) if view.card else ()
        return view.wastepiles[WASTEPILES.index(pile)]

    def _pick(self, pile: str, depth: int = -1) -> None:
        if cards := self._cards(pile):
            self._pile, self._card = pile, cards[depth]

    def key(self, name: str, repeated: bool) -> None:
        super().key(name, repeated and name not in ("LEFT", "RIGHT"))

    def click_at(self, spot: str, cell: Cell) -> None:
        """The cards are too narrow to be spots, so the place within the pile's spot picks one."""
        self.click(spot)
        if spot in WASTEPILES:
            cells = enumerate(layout.spread(self._cards(spot)))
            self._pick(spot, next((at for at, (_, x, w) in cells if x <= cell[0] < x + w), -1))

    def do(self, command: str) -> None:
        self._said, cards = "", self._cards(self._pile)
        if command in _PILES:
            self._pick(command)
        elif command in ("deeper", "higher"):
            depth = cards.index(self._card) + (1 if command == "higher" else -1)
            self._pick(self._pile, max(0, min(depth, len(cards) - 1)))
        elif command in ("up", "down"):
            piles = [pile for pile in _PILES if self._cards(pile)]
            step = 1 if command == "down" else -1
            self._pick(piles[(piles.index(self._pile) + step) % len(piles)])
        elif command in tuple(FOUNDATIONS):
            self._mark(command)
        elif command == "rub-out":
            self._mark(None)
        elif command == "next-mark":
            self._mark(marks.next_mark(self._attempt.session, self._card))
        else:
            super().do(command)

    def _mark(self, foundation: str | None) -> None:
        attempt, card = self._attempt, self._card
        if not foundation:
            marks.set_marks(attempt.session, {card: None})
        elif refusal := school_words.refusal(attempt.view, card, foundation):
            self._said = f"Sorry, {refusal}."
            self.shell.sound("beep")
            self.shell.announcer.say(self._said, urgent=True)
        else:
            self._said = write_mark(attempt.session, card, foundation)
            self.shell.announcer.say(self._said if "in place" in self._said else "")

    def _board(self) -> Board:
        own, card = marks.marks_of(self._attempt.session), self._card
        return Board(self._attempt.view, marks=own, lit=(card,), stepped=card)

    def paint(self, page: Page) -> None:
        board, pad, card = self._board(), self.shell.on_gamepad, self._card
        page.title = "Pencil"
        layout.paint(page, board)
        layout.heading(page, self._attempt)
        text = "Choose a foundation for the lit card."
        if foundation := (board.marks or {}).get(card):
            text = f"Foundation {foundation}'s step {marks.step_of(card, foundation)}."
        title = f"*Pencil:* [{art.name_of(card)}]"
        message.paint(page, layout.USUAL.message, title, self._said or text)
        page.button(52, 20, 12, "[←] Deeper", "deeper")
        page.button(66, 20, 12, "[→] Higher", "higher")
        page.button(52, 22, 12, f"[{'X' if pad else '0'}] Rub out", "rub-out")
        page.button(66, 22, 12, f"[{'B' if pad else 'Esc'}] Done", "back")
        keys = [("↑↓←→", "Pick", ""), *([] if pad else [("1-4", "Mark", "")])]
        self.key_bar(page, [*keys, ("A" if pad else "Enter", "Next mark", "next-mark")])

    def tell(self, page: Page) -> list[Section]:
        now = Section("Now", list(filter(None, (spoken(self._said), self.asked(page)))))
        position = table_words.position(self._attempt, page.as_manual)
        return [now, *school_words.sections(self._board()), *position]

    def asked(self, page: Page) -> str:
        mark = marks.marks_of(self._attempt.session).get(self._card)
        picked = capitalised(school_words.mark_words(self._card, mark))
        return f"{picked}, in {table_words.place(self._pile)}. Choose its foundation, or a card."

    def label(self, spot: str) -> tuple[str, str] | None:
        if spot not in (*_PILES, *FOUNDATIONS):
            return None
        group, held = table_words.label(self._attempt, spot, None)
        if spot in _PILES:
            return group, f"{held}. Pick a card here" if self._cards(spot) else held
        return group, table_words.marking_label(self._attempt.view, self._card, spot)

    def is_chosen(self, spot: str) -> bool:
        return spot == self._pile
