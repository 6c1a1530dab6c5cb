"""The title screen."""

from functools import partial
from math import sin

from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cardpro.ui import Screen, Shell, Spot, ask, button, in_a_row
from retro.cards import parse_cards, random_below, rng_for
from retro.games import TITLES
from retro.machines.amiga import WIDTH
from retro.machines.reading import Section
from retro.play import settings

LOGO_SHINE = (0xFFF, 0xFE7, 0xFC2, 0xE80, 0xA40, 0xFB2, 0xFFA)
_CARDS = parse_cards("TD JC QH AS KD JH 7C")
_HORIZON = 176
_CONTENTS = "Twelve card games and a paint program"
_CREDIT = "After the Amiga original by Ian Cumberlidge, 1994-98"
_INDEPENDENT = "An independent re-creation, made from its manual"


class Title(Screen):
    title = "Card Pro 2"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._unfinished = next(shell.games.unfinished(*TITLES), None)
        self._age = 0
        below = partial(random_below, rng_for(1994, 0))
        self._stars = [(below(WIDTH), below(130), 1 + below(3)) for _ in range(40)]

    @property
    def default(self) -> str:
        return "resume" if self._unfinished else "start"

    def spots(self) -> list[Spot]:
        buttons = [button("Start", self.shell.router.menu, "S")]
        if not settings.AS_MANUAL.get(self.store):
            open_daily = partial(self.shell.router.open, "daily")
            buttons.append(button("Today", open_daily, "D", name="daily", words="Today's deals"))
        if self._unfinished:
            match = self._unfinished.match
            unseen = match.turn is None and self._unfinished.notes.unseen
            label = f"{'Result:' if unseen else 'Resume'} {TITLES[match.game]}"
            resume = partial(self.shell.router.resume, self._unfinished)
            buttons.insert(0, button(label, resume, "R", name="resume"))
        if self.shell.host.can_quit:
            buttons.append(button("Quit", self.shell.ask_to_leave, "Q"))
        crowded = sum(len(spot.label or "") for spot in buttons) > 32
        return in_a_row(buttons, 160, 204, gap=2 if crowded else 6, padding=4 if crowded else 10)

    def tell(self) -> list[Section]:
        lines = _CONTENTS, _CREDIT.replace("-98", " to 1998"), _INDEPENDENT
        return [Section("About", [f"{line}." for line in lines])]

    def press(self, x: int, y: int, right: bool) -> bool:
        if y < _HORIZON:
            self.shell.router.menu()
        return y < _HORIZON

    def back(self) -> None:
        self.store.flush()
        if self.shell.host.can_quit and self.store.unsaved:
            self.shell.ask_to_leave()  # That asks first, and says what would be lost.
        elif self.shell.host.can_quit:
            leave = button("Quit", self.shell.ask_to_leave, "Q")
            text = "Leave Card Pro 2? Your games are saved."
            ask(self.shell, "Quit", text, leave, button("Stay", lambda: None, "S"))

    def leave(self) -> None:
        self.shell.audio.stop()

    def step(self) -> None:
        if self._age:  # The first frame has enough to do.
            self.shell.audio.loop("title")
        self._age += 1

    def draw(self, pen: Pen) -> None:
        time = 0 if settings.NO_FLASHING.get(self.store) else self._age
        pen.gradient(c.BACKDROP, 0, _HORIZON, 0x001, 0x003, 0x115, 0x427, 0x937, 0xE64, 0xFC5)
        for x, y, nearness in self._stars:
            pen.dot((x - time * nearness // 6) % WIDTH, y, (c.SLATE, c.GREY, c.WHITE)[nearness - 1])
        pen.gradient(c.SHINE, 22, 42, *LOGO_SHINE)
        pen.art("logo", "large", 160, 52)
        pen.centred(_CONTENTS, 160, 96, c.CREAM)

        pen.gradient(c.BACKDROP, _HORIZON, 80, 0x184, 0x063, 0x052, 0x031)
        pen.tile(Rect(0, _HORIZON, WIDTH, 48), "baize")
        pen.fill(Rect(0, _HORIZON - 1, WIDTH, 1), c.UMBER)
        for place, card in enumerate(_CARDS):
            x, rise = 30 + 38 * place, round(9 * sin(time / 16 - place * 0.8))
            pen.fill(Rect(x + 5 + rise // 3, 188, 22 - rise // 3 * 2, 3), c.FOREST)
            self.shell.deck.draw(pen, card, x, 128 - rise)
        self.draw_buttons(pen)
        pen.centred(_CREDIT, 160, 231, c.IVORY, SMALL)
        pen.centred(_INDEPENDENT, 160, 241, c.LIME, SMALL)
