"""A lesson: its paragraphs, and then its table. It stands in front of the game in progress."""

from retro.cardpro.games.calculation.lesson_table import LessonTable
from retro.cardpro.games.calculation.rules import Rules
from retro.cardpro.graphics import Pen, palette as c
from retro.cardpro.table.board import BoardScreen
from retro.cardpro.table.console import HELP_BUTTON, MENU_BUTTON, TallConsole
from retro.cardpro.ui import Shell, Spot, button, texts
from retro.cardpro.ui.reader import Reader
from retro.games.calculation import FOUNDATIONS, WASTEPILES
from retro.machines.reading import Section
from retro.play.school import lessons
from retro.play.school.lessons import Exercise, Lesson

_CONSOLE = TallConsole(bar_end=HELP_BUTTON.x)


class Introduction(Reader):
    sets_game_aside = True

    def __init__(self, shell: Shell, lesson: Lesson, *buttons: Spot) -> None:
        # The first rule only builds, so its lesson reads marks and makes none.
        sections = ("tags", "marking") if lesson.rules > 1 else ("tags",)
        controls = [each for name in sections for each in texts.paragraphs("calculation", name)]
        super().__init__(shell, lesson.title, [[*lesson.before, *controls]], *buttons)

    @property
    def title(self) -> str:
        return f"Lesson: {self._heading}"


def open_lesson(shell: Shell, lesson: Lesson) -> None:
    def begin() -> None:
        shell.pop()
        shell.push(LessonScreen(shell, lesson))

    shell.push(Introduction(shell, lesson, button("Back", shell.pop), button("Begin", begin, "B")))


class LessonScreen(BoardScreen):
    sets_game_aside = True
    table: LessonTable

    def __init__(self, shell: Shell, lesson: Lesson) -> None:
        super().__init__(shell)
        self.exercise = Exercise(shell.store, lesson)
        self.table = LessonTable(shell, self.exercise)
        self._lesson, self._following = lesson, lessons.following(lesson)
        self._place = f"{lessons.lessons().index(lesson) + 1} of {len(lessons.lessons())}"

    def step(self) -> None:
        self.table.stage.step()
        self.table.flows.step()

    @property
    def _takes_moves(self) -> bool:
        return not (self.table.over or self.table.wrong_move)

    @property
    def is_ending(self) -> bool:
        return self.table.over

    @property
    def default(self) -> str | None:
        return None if self._takes_moves else self._way_on().name

    def _way_on(self) -> Spot:
        if self.table.wrong_move:
            return button("Take back", self.table.take_back, "T")
        if not self.table.over:
            return button("Hint", self._hint, "I")
        if self._following:
            return button("Next lesson", self._go_on, "N")
        return button("Done", self.shell.pop, "D")

    def spots(self) -> list[Spot]:
        rules = button("Rules", lambda: self.shell.push(Rules(self.shell)), "R")
        leave = button("Back", self.shell.pop, rect=MENU_BUTTON, words="Leave the lesson")
        again = button("Help", self._read_again, "H", rect=HELP_BUTTON, words="Read it again")
        cards = self.table.card_spots() if self._takes_moves else []
        return [*cards, *_CONSOLE.place([rules], [self._way_on()]), leave, again]

    def _hint(self) -> None:
        self.table.give_answer()
        source = self.table.feedback.hinted[0]
        self.shell.cursor.focus = self.table.marked.area(source)

    def _read_again(self) -> None:
        self.shell.push(Introduction(self.shell, self._lesson))

    def _go_on(self) -> None:
        self.shell.pop()
        if self._following:
            open_lesson(self.shell, self._following)

    # Input. While a wrong move is on show, any try at another first takes it back.

    def key(self, name: str, repeated: bool) -> bool:
        if self.table.wrong_move and name in ("U", *FOUNDATIONS, *WASTEPILES):
            if not repeated:
                self.table.take_back()
            if repeated or name == "U":
                return True
        return self.table.input.key(name, repeated)

    def press(self, x: int, y: int, right: bool) -> bool:
        if not self.table.wrong_move:
            return self.table.input.press(x, y, right)
        is_on_table = MENU_BUTTON.bottom < y < _CONSOLE.top
        if is_on_table:
            self.table.take_back()
        return is_on_table

    def pointer_moved(self, x: int, y: int) -> None:
        self.table.input.pointer_moved(x, y)

    def release(self, x: int, y: int, right: bool) -> None:
        self.table.input.release(x, y, right)

    def double_click(self, x: int, y: int) -> None:
        if self._takes_moves:
            self.table.input.double_click(x, y)

    def shortcut(self) -> None:
        if self.table.wrong_move or self.table.feedback.selected:
            self.back()
        elif self._takes_moves:
            self.table.shortcut()

    def back(self) -> None:
        if self.table.wrong_move:
            self.table.take_back()
        elif self.table.feedback.selected:
            self.table.deselect()
        else:
            self.shell.pop()

    # In plain words

    @property
    def title(self) -> str:
        return self._lesson.title

    @property
    def asked(self) -> str:
        return self.table.tell_prompt()

    def tell(self) -> list[Section]:
        now = [*filter(None, (self.table.feedback.told, self.asked))]
        about = Section("This lesson", [f"This is lesson {self._place}."])
        position = [
            Section(heading, [each for each in sentences if each not in self.asked])
            for heading, sentences in self.table.tell()
        ]
        return [Section("Now", now), *position, about]

    def label(self, spot: Spot) -> tuple[str, str]:
        return self.table.label(spot.name) if spot.label is None else super().label(spot)

    def is_chosen(self, spot: Spot) -> bool:
        return spot.name == self.table.feedback.selected

    def draw(self, pen: Pen) -> None:
        table = self.table
        line = table.feedback.line(table.prompt(), c.LIME if table.over else c.WHITE)
        self.draw_study(pen, _CONSOLE, [line], f"lesson {self._place}")
        self.draw_rings(pen, self.spots())
