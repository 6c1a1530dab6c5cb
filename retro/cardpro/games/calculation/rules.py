"""The method's five rules, on one screen."""

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.ui import Screen, Spot, button, draw_wallpaper, in_a_row
from retro.machines.reading import Section
from retro.play.school import lessons

_PAGE = Rect(2, 30, 314, 204)
_LEFT, _WIDTH, _LINE = 26, 282, 9


class Rules(Screen):
    title = "The five rules"
    default = "close"

    def spots(self) -> list[Spot]:
        return in_a_row([button("Close", self.back)], 316, 239, RIGHT)

    def tell(self) -> list[Section]:
        rules = enumerate(lessons.rules(), 1)
        return [Section("Rules", [f"Rule {n}, {name}. {text}" for n, (name, text) in rules])]

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen)
        pen.heading(self.title, 160, 8)
        pen.panel(_PAGE)
        rules = [(name, SMALL.wrapped(text, _WIDTH)) for name, text in lessons.rules()]
        spare = _PAGE.h - 8 - sum(11 + _LINE * len(lines) for _, lines in rules)
        gap = spare // (len(rules) + 1)
        y = _PAGE.y + 5 + gap
        for number, (name, lines) in enumerate(rules, 1):
            pen.text(str(number), _LEFT - 15, y, c.SKY)
            pen.text(name, _LEFT, y, c.GOLD)
            for row, line in enumerate(lines):
                pen.text(line, _LEFT, y + 11 + _LINE * row, c.WHITE, SMALL)
            y += 11 + _LINE * len(lines) + gap
        self.draw_buttons(pen)
