"""Calculation's table in a lesson, where a move is judged before it is made."""

from retro.bots.remarks import Remark
from retro.cardpro.games.calculation.base import BaseTable
from retro.cardpro.graphics import palette as c
from retro.cardpro.table.board import parts_for_study
from retro.cardpro.table.parts import Explanation
from retro.cardpro.ui import Shell
from retro.cardpro.ui.aloud import aloud
from retro.cards import Card
from retro.games.calculation import HAND, RULES
from retro.match import IllegalMove
from retro.play.school.lessons import Exercise


class LessonTable(BaseTable):
    marking = True

    def __init__(self, shell: Shell, exercise: Exercise) -> None:
        super().__init__(parts_for_study(shell, exercise.session))
        self._exercise = exercise
        self.wrong_move = ""  # It is on show, but has not been made.
        self.advice = exercise.prompt()
        self.arrange(frames=0)

    def mark_turned(self, card: Card, foundation: str) -> bool:
        self.feedback.clear()
        if refusal := self._exercise.mark(foundation):
            self._object(refusal)
        self.advice = self._exercise.prompt()
        return refusal is None

    def make_move(self, move: str) -> bool:
        try:
            objection = self._exercise.objection(move)
        except IllegalMove as refusal:
            self.refuse(str(refusal))
            return False
        if objection:
            self._show_wrong(move, objection)
        else:
            super().make_move(move)
            self.advice, self.over = self._exercise.prompt(), self._exercise.is_over
            if self.over:
                self.sound("win")
        return True

    def record_move(self, move: str) -> None:
        self._exercise.play(move)

    def _object(self, remark: Remark) -> None:
        words = aloud(remark.text)
        self.feedback.explain(Explanation(remark.text, c.PINK, words, remark.cards))
        self.shell.announcer.say(words, urgent=True)
        self.sound("refuse")

    def _show_wrong(self, move: str, objection: Remark) -> None:
        after = RULES.view(RULES.play(self.match.of(RULES).state, move), 0)
        # The next card stays face down.
        hidden = after._replace(card=None, unturned=self.view.unturned)
        self.wrong_move, self.view = move, hidden if move[0] == HAND else after
        self.feedback.clear()
        self.arrange()
        self._object(objection)

    def take_back(self) -> None:
        move, self.wrong_move = self.wrong_move, ""
        self.refresh_from_match()
        self.shell.announcer.say(f"Taken back: {self.tell_advice(self.view, move)}.")

    def give_answer(self) -> None:
        self.feedback.clear()
        self.shell.announcer.say(f"Hint. {self.explain_hint(self._exercise.answer())}")

    def prompt(self) -> str:
        return self.advice

    def tell_prompt(self) -> str:
        if self.over:
            return f"The lesson is done. {aloud(self.advice)}"
        if self.wrong_move:
            return "Take the move back, and try again."
        if self.feedback.selected:
            return super().tell_prompt()
        return f"{aloud(self.advice)} {super().tell_prompt()}"
