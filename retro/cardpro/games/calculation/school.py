"""The school's front page: the lessons, the rules, and the switches for marks and the guide."""

from collections.abc import Callable
from functools import partial

from retro.cardpro.games.calculation import tags
from retro.cardpro.games.calculation.lesson import open_lesson
from retro.cardpro.games.calculation.pencil import Pencil
from retro.cardpro.games.calculation.rules import Rules
from retro.cardpro.graphics import LEFT, RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.table.coach import with_consent
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.machines.reading import Section
from retro.play import settings
from retro.play.school import lessons
from retro.play.school.marks import Mark

_LESSONS = Rect(60, 44, 200, 126)
_MARKS, _GUIDE = Rect(8, 177, 92, 22), Rect(8, 205, 92, 22)
_EXAMPLE = Mark("3", 11)
_INTRODUCTION = "Five rules win five deals in six. No lesson counts as a game."
_ABOUT_MARKS = "Tag each card with its foundation. This tag means foundation 3, step 11."
_ABOUT_GUIDE = "See what the turned card would block or shut out. It makes this game assisted."


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


def _switch(label: str, toggle: Callable[[], None], key: str, rect: Rect, is_on: bool) -> Spot:
    shown = f"{label}: {_on_or_off(is_on)}"
    return button(shown, toggle, key, name=label.lower(), rect=rect, lit=is_on)


class School(Screen):
    title = "School"

    def __init__(self, shell: Shell, pencil: Pencil) -> None:
        super().__init__(shell)
        self._pencil = pencil
        self.uncovered()

    def uncovered(self) -> None:
        self._done = [lesson.is_done(self.store) for lesson in lessons.lessons()]

    @property
    def default(self) -> str:
        return "done" if all(self._done) else f"lesson-{self._done.index(False) + 1}"

    @property
    def _has_marks(self) -> bool:
        return settings.PENCIL_MARKS.get(self.store)

    def _row(self, index: int) -> Rect:
        pitch = _LESSONS.h // len(self._done)
        return _LESSONS._replace(y=_LESSONS.y + pitch * index, h=pitch - 2)

    def spots(self) -> list[Spot]:
        rules = button("The five rules", self._show_rules, "R", name="rules")
        return [
            *(self._lesson_button(index) for index in range(len(self._done))),
            _switch("Marks", self._toggle_marks, "K", _MARKS, self._has_marks),
            _switch("Guide", self._toggle_guide, "G", _GUIDE, self._pencil.guided),
            *in_a_row([rules], 8, 237, LEFT),
            *in_a_row([button("Done", self.back, "D")], 312, 237, RIGHT),
        ]

    def _lesson_button(self, index: int) -> Spot:
        lesson, number = lessons.lessons()[index], str(index + 1)
        name = f"lesson-{number}"
        words = f"Lesson {number}, {lesson.title}{', done' if self._done[index] else ''}"
        begin = partial(open_lesson, self.shell, lesson)
        spot = button(lesson.title, begin, number, name=name, rect=self._row(index), words=words)
        return spot._replace(lit=name == self.default)

    def _show_rules(self) -> None:
        self.shell.push(Rules(self.shell))

    def _toggle_marks(self) -> None:
        settings.toggle(self.store, settings.PENCIL_MARKS)

    def _toggle_guide(self) -> None:
        pencil = self._pencil

        def turn_on() -> None:
            pencil.guided = True

        if pencil.guided:
            pencil.guided = False
        else:
            with_consent(
                self.shell, pencil.session, "Guide", "Use the guide in this game?", turn_on
            )

    def state(self) -> list[str]:
        return [
            f"Pencil marks are {_on_or_off(self._has_marks)}.",
            f"The guide is {_on_or_off(self._pencil.guided)}.",
        ]

    def tell(self) -> list[Section]:
        done = f"You have done {sum(self._done)} of the {len(self._done)} lessons."
        marks, guide = self.state()
        return [
            Section("Lessons", [_INTRODUCTION, done]),
            Section("Pencil marks", [marks, "They tag a card with the foundation that it is for."]),
            Section("Guide", [guide, _ABOUT_GUIDE]),
        ]

    def label(self, spot: Spot) -> tuple[str, str]:
        group, words = super().label(spot)
        return "Lessons" if spot.name.startswith("lesson") else group, words

    def is_chosen(self, spot: Spot) -> bool:
        return spot.lit and not spot.name.startswith("lesson")

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, self.title)
        pen.centred(_INTRODUCTION, 160, 32, c.CREAM, SMALL)
        for index, is_done in enumerate(self._done):
            row = self._row(index)
            pen.text(str(index + 1), row.x - 14, row.centre[1] - 4, c.SKY)
            if is_done:
                pen.art("marks", "tick", row.right + 14, row.centre[1])
        for rect, about in ((_MARKS, _ABOUT_MARKS), (_GUIDE, _ABOUT_GUIDE)):
            for line, text in enumerate(SMALL.wrapped(about, 188)):
                pen.text(text, rect.right + 6, rect.y + 3 + 9 * line, c.SILVER, SMALL)
        pen.picture(tags.tag(_EXAMPLE), 303, _MARKS.y + 2)
        self.draw_buttons(pen)
