"""A lesson, from its paragraphs to its ending, and the five rules that it teaches."""

from collections.abc import Mapping

from retro.calc import layout, message, school_words, table_words
from retro.calc.attempt import Attempt
from retro.calc.coach import described
from retro.calc.console import TARGETS, Message
from retro.calc.layout import Board
from retro.calc.page import ABOVE_BAR, SCREEN, Page, wrapped
from retro.calc.screen import ANY_KEY, BACK_KEYS, Screen, Shell, centred, is_any_key
from retro.calc.table import MOVE_KEYS, Table
from retro.calc.words import heard, sentences
from retro.games import calculation
from retro.games.calculation import HAND, View
from retro.machines.reading import Section
from retro.match import IllegalMove
from retro.play.school import lessons, marks
from retro.play.school.lessons import Exercise, Lesson

_RULES_WIDTH = 66

_CONTROLS = (
    "A mark is the arrow and number on a card's top edge, and T is a ten. To move a pile's top "
    "card, press Up or Down until it is picked, and then press its foundation's number."
)


def _number(lesson: Lesson) -> str:
    return f"Lesson {lessons.lessons().index(lesson) + 1} of {len(lessons.lessons())}"


class RulesPage(Screen):
    covers_all = True

    def do(self, command: str) -> None:
        self.shell.back()

    def paint(self, page: Page) -> None:
        lines = []
        for number, (name, text) in enumerate(lessons.rules(), 1):
            first, *rest = wrapped(f"{name}. {message.as_shown(text)}", _RULES_WIDTH)
            first = first.replace(f"{name}.", f"*{name}.*", 1)
            lines += ["", f"[{number}]  {first}", *(f"   {line}" for line in rest)]
        box = centred(_RULES_WIDTH + 8, len(lines) + 3)
        page.fill(SCREEN, "desk", "░")
        page.panel(box, "The five rules", "page")
        for y, line in enumerate(lines, box.y + 1):
            page.say(box.x + 3, y, line, "page")
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)])

    def tell(self, page: Page) -> list[Section]:
        rules = enumerate(lessons.rules(), 1)
        return [
            Section(name, sentences([heard(f"Rule {number}: {name}. {text}")]))
            for number, (name, text) in rules
        ]

    def asked(self, page: Page) -> str:
        return "Read the five rules, and then choose Go back."


def paragraphs(lesson: Lesson) -> list[str]:
    """The first lesson also tells how CALC shows a mark and picks a card."""
    return [*lesson.before, _CONTROLS] if lesson == lessons.lessons()[0] else lesson.before


class Introduction(Screen):
    """One paragraph at a time, under the table that it speaks of."""

    covers_all = is_apart = True
    notice_row = 1
    keys = BACK_KEYS | {"R": "method", "PAD_X": "method"}
    labels: Mapping[str, str] = {"back": "Leave the lesson", "earlier": "The paragraph before"}

    def __init__(self, shell: Shell, lesson: Lesson) -> None:
        super().__init__(shell)
        self.focus = "go-on"
        self._lesson, self._exercise, self._at = lesson, Exercise(shell.store, lesson), 0
        own = marks.marks_of(self._exercise.session)
        self._board = Board(self._exercise.view, arrangement=layout.TALL, marks=own)

    @property
    def _is_last(self) -> bool:
        return self._at == len(paragraphs(self._lesson)) - 1

    def key(self, name: str, repeated: bool) -> None:
        if name == "LEFT":
            self.do("earlier")
        else:
            super().key(name, repeated)

    def do(self, command: str) -> None:
        if command == "go-on" and self._is_last:
            self.shell.back()
            self.shell.show(LessonTable(self.shell, self._exercise))
        elif command in ("go-on", "earlier"):
            self._at = max(0, self._at + (1 if command == "go-on" else -1))
        elif command == "method":
            self.shell.show(RulesPage(self.shell))
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        lesson, pad = self._lesson, self.shell.on_gamepad
        page.title = lesson.title
        layout.paint(page, self._board)
        layout.caption(page, lesson.title, _number(lesson))
        page.spots.clear()
        title = f"*{lesson.title}* ({self._at + 1} of {len(paragraphs(lesson))})"
        message.paint(page, layout.TALL.message, title, paragraphs(lesson)[self._at])
        onward = "Begin" if self._is_last else "Go on"
        page.button(70, 22, 9, onward, "go-on")
        keys = [
            ("A" if pad else "Enter", onward, "go-on"),
            ("B" if pad else "Esc", "Leave", "back"),
        ]
        keys += [("←", "Earlier", "earlier")] if self._at else []
        self.key_bar(page, keys, [("X" if pad else "R", "Five rules", "method")])

    def tell(self, page: Page) -> list[Section]:
        now = Section(_number(self._lesson), sentences([heard(paragraphs(self._lesson)[self._at])]))
        return [now, *table_words.piles(self._board.view), *school_words.sections(self._board)]

    def asked(self, page: Page) -> str:
        return (
            f"{paragraphs(self._lesson)[self._at]} Choose {'Begin' if self._is_last else 'Go on'}."
        )


class LessonTable(Table):
    """It lies over the game in progress, which it never touches."""

    is_apart = True
    keys = MOVE_KEYS | BACK_KEYS | {"R": "method", "PAD_X": "method", "H": "help", "F1": "help"}
    labels: Mapping[str, str] = {**Table.labels, "back": "Leave the lesson"}

    def __init__(self, shell: Shell, exercise: Exercise) -> None:
        super().__init__(shell, Attempt(exercise.session))
        self._exercise, self._lesson = exercise, exercise.lesson
        self._wrong: View | None = None  # A wrong move is only shown, and never made.
        self._task = exercise.prompt()
        shell.announcer.say(self._task)

    @property
    def has_pencil(self) -> bool:
        return True

    def tick(self) -> None:
        """A lesson has no search to run."""

    def key(self, name: str, repeated: bool) -> None:
        if not self._wrong or self.keys.get(name) in ("back", "method"):
            super().key(name, repeated)
        elif not repeated and (is_any_key(name) or name in self.keys):
            self.do(ANY_KEY)
            if name in TARGETS:  # It is the start of another try.
                super().key(name, repeated)

    def right_click(self, spot: str) -> None:
        if self._wrong:
            self.do(ANY_KEY)
        else:
            super().right_click(spot)

    def do(self, command: str) -> None:
        if command == "back":
            self.shell.back()
        elif command == "method":
            self.shell.show(RulesPage(self.shell))
        elif self._wrong:
            self._wrong = self._message = None
            self.shell.stop_key_repeat()
            self.shell.announcer.say(f"The move is taken back. {self._task}")
        elif command == "hint":
            self._show_advice(self._exercise.answer())
        elif command in MOVE_KEYS.values():
            super().do(command)

    def _mark(self, foundation: str) -> None:
        if refusal := self._exercise.mark(foundation):
            self.shell.sound("beep")
            self._remark("[Sorry]", "Sorry.", refusal, urgent=True)
        else:
            super()._mark(foundation)
            self._message, self._task = None, self._exercise.prompt()

    def _play(self, move: str) -> None:
        exercise, attempt, before = self._exercise, self.attempt, self.attempt.view
        try:
            objection = exercise.objection(move)
        except IllegalMove as reason:
            self._refuse(str(reason))
            return
        self.target = None
        if objection:
            after = calculation.view(calculation.play(attempt.match.state, move))
            # The next card of the hand must stay unseen.
            hidden = after._replace(card=None, unturned=before.unturned)
            self._wrong = hidden if move[0] == HAND else after
            self.shell.sound("beep")
            told = f"Not {table_words.move_words(before, move)}."
            self._remark(f"*Not* [{described(before, move)}]", told, objection, urgent=True)
            return
        exercise.play(move)
        attempt.choose_current(move[0])
        attempt.follow_marks()
        self.shell.announcer.say(table_words.played(before, move, attempt))
        task, self._task = self._task, exercise.prompt()
        if exercise.is_over:
            self.shell.sound("foundation")
            self.shell.show(LessonEnding(self.shell, self._lesson))
        elif task != self._task:
            self.shell.announcer.say(self._task)

    def _board(self, in_front: bool = True) -> Board:
        board = super()._board(in_front)._replace(arrangement=layout.WIDE)
        return board._replace(view=self._wrong, current=None) if self._wrong else board

    def _prompt(self) -> tuple[str, str]:
        return super()._prompt()[0], self._task

    def _paint_heading(self, page: Page) -> None:
        page.title = self._lesson.title
        layout.caption(page, self._lesson.title, _number(self._lesson))

    def paint(self, page: Page) -> None:
        if self._exercise.is_over:
            board = self._board(in_front=False)
            layout.paint(page, board._replace(view=board.view._replace(card=None)), has_hand=False)
            self._paint_heading(page)
        else:
            super().paint(page)

    def _paint_keys(self, page: Page, board: Board) -> None:
        pad = self.shell.on_gamepad
        leave, rules, hint = ("B", "X", "Y") if pad else ("Esc", "R", "F5")
        keys, extras = [(leave, "Leave", "back")], [(rules, "Five rules", "method")]
        if self._wrong:
            page.spots.clear()
            page.spot(ANY_KEY, ABOVE_BAR)
            keys.insert(0, ("Space", "Take it back", ANY_KEY))
        else:
            moving = [("←→", "Aim", ""), ("A", "Move", "")] if pad else [("1-8", "Move", "")]
            keys += [*([] if pad else [("H", "Help", "help")]), ("↑↓", "Pick", "down"), *moving]
            extras.insert(0, (hint, "Hint", "hint"))
        self.key_bar(page, keys, extras)

    def tell(self, page: Page) -> list[Section]:
        board, said = self._board(), self._message or Message("", "", heard(self._task))
        where = self.asked(page) if self._wrong else table_words.current_card(self.attempt)
        aim = [self.asked(page)] if self.target else []
        now = Section(_number(self._lesson), [said.told, where, *aim])
        hand, *rest = table_words.piles(board.view)
        table = rest if self._wrong and not board.view.card else [hand, *rest]
        return [now, *table, *school_words.sections(board)]

    def asked(self, page: Page) -> str:
        return "Choose Take it back." if self._wrong else super().asked(page)


class LessonEnding(Screen):
    """It stands under the piles, which show what was learnt."""

    keys = BACK_KEYS
    is_ending = True
    labels: Mapping[str, str] = {"back": "Back to the lessons"}

    def __init__(self, shell: Shell, lesson: Lesson) -> None:
        super().__init__(shell)
        self._lesson, self._following = lesson, lessons.following(lesson)
        self.focus = "next-lesson" if self._following else "back"

    def do(self, command: str) -> None:
        if command in ("back", "next-lesson"):
            self.shell.back()
            self.shell.back()  # The lesson's table goes too.
        if command == "next-lesson" and self._following:
            self.shell.show(Introduction(self.shell, self._following))

    def paint(self, page: Page) -> None:
        page.title = "Lesson done"
        message.paint(page, layout.WIDE.message, f"[{page.title}]", self._lesson.after)
        if self._following:
            page.button(64, 20, 15, "Next lesson", "next-lesson")
        page.button(64, 22, 15, "Back", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", ["The lesson is done.", *sentences([heard(self._lesson.after)])])]
