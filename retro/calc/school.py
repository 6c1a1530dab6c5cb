"""The way in to the school: its lessons, its five rules and its two switches."""

from retro.calc.console import Console
from retro.calc.lesson import Introduction, RulesPage
from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, Screen, Shell, centred
from retro.machines.reading import Section
from retro.play import settings
from retro.play.school import lessons

_GUIDE_IS_HELP = "The guide is for one game, which then counts as assisted."


def _state(is_on: bool) -> str:
    return "on" if is_on else "off"


class SchoolBox(Screen):
    def __init__(self, shell: Shell, table: Console | None) -> None:
        """The guide and the pencil need a table with a game in play."""
        super().__init__(shell)
        self._table = table
        self._lessons = {f"lesson-{n}": each for n, each in enumerate(lessons.lessons(), 1)}
        self.keys = BACK_KEYS | {spot.removeprefix("lesson-"): spot for spot in self._lessons}
        self.keys |= {"R": "method", "M": "marks", "G": "guide", "P": "pencil"}
        self._done: list[str] | None = None
        self.tick()

    def tick(self) -> None:
        """The next lesson gets the focus at first, and again whenever one has been done."""
        done = [spot for spot, lesson in self._lessons.items() if lesson.is_done(self.shell.store)]
        if done != self._done:
            self._done = done
            self.focus = next((spot for spot in self._lessons if spot not in done), "marks")
            self.shell.repaint()

    @property
    def _has_marks(self) -> bool:
        return settings.PENCIL_MARKS.get(self.shell.store)

    @property
    def _has_guide(self) -> bool:
        return bool(self._table and self._table.attempt.guide)

    def do(self, command: str) -> None:
        shell, table = self.shell, self._table
        if command in self._lessons:
            shell.show(Introduction(shell, self._lessons[command]))
        elif command == "method":
            shell.show(RulesPage(shell))
        elif command == "marks":
            settings.toggle(shell.store, settings.PENCIL_MARKS)
            shell.announcer.say(f"Pencil marks: {_state(self._has_marks)}.")
        elif command == "guide" and table:
            table.do(command)
        elif command == "pencil" and table and table.has_pencil:
            shell.back()
            table.do(command)
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        box, table = centred(66, 2 * max(len(self._lessons), 5) + 6), self._table
        page.panel(box, "Learn to win", "box")
        x, y = box.x + 3, box.y + 2
        for index, (spot, lesson) in enumerate(self._lessons.items()):
            is_done = lesson.is_done(self.shell.store)
            page.write(x - 1, y + 2 * index, "√" if is_done else " ", "box.bright")
            page.button(x + 1, y + 2 * index, 29, f"[{index + 1}] {lesson.title:<23}", spot)
            page.labels[spot] = (
                f"Lesson {index + 1}: {lesson.title}{', done' if is_done else ''}",
                True,
            )
        others = (
            ("[R] The five rules", "method", True),
            (f"[M] Pencil marks: {_state(self._has_marks)}", "marks", True),
            ("[P] Change a mark", "pencil", bool(table and table.has_pencil)),
            (f"[G] Guide: {_state(self._has_guide)}", "guide", bool(table)),
        )
        for index, (label, spot, is_on) in enumerate(others):
            page.button(x + 34, y + 2 * index, 25, f"{label:<23}", spot, is_on)
        page.button(x + 34, box.bottom - 6, 25, f"{'[Esc] Back':<23}", "back")
        page.prose(box.bottom - 3, [_GUIDE_IS_HELP])
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", ["Choose a lesson, the five rules or a switch.", _GUIDE_IS_HELP])]
