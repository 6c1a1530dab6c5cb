"""Poker Patience. Five rows of cards fill the screen's height, so its console is at the side."""

from functools import partial

from retro.bots.solvers import solve
from retro.bots.thinking import ThinkingTask
from retro.cardpro.graphics import RIGHT, SMALL, SYSTEM, Pen, Rect, caption, palette as c
from retro.cardpro.table import Flow, Offers, Parts, Place, Table, phrases, spots_on
from retro.cardpro.table.console import BAR_HEIGHT, Console, Status
from retro.cardpro.ui import Spot, button, in_a_grid
from retro.cardpro.ui.requesters import confirm
from retro.cards import BY_NAME
from retro.games.poker_patience import LINES, POINTS, View, line_names, total
from retro.machines.amiga import HEIGHT
from retro.machines.reading import Section
from retro.play import settings
from retro.support.words import plural

_SIDE = Rect(218, BAR_HEIGHT, 102, HEIGHT - BAR_HEIGHT)
_MIDDLE = _SIDE.centre[0]
_LEFT, _TOP, _ACROSS, _DOWN = 3, 15, 34, 44  # the grid's corner, and the pitch of its cards
_SHORT_NAMES = {  # Each fits under a card.
    "royal flush": "royal",
    "straight flush": "st.fl.",
    "four of a kind": "four",
    "straight": "str.",
    "full house": "house",
    "three of a kind": "three",
    "two pairs": "2 pairs",
}
_LINE_TITLES = [f"{kind} {number}" for kind in ("Row", "Column") for number in range(1, 6)]


class _SideConsole(Console):
    centre = 109, 135

    def edge(self, over: bool) -> int:
        return HEIGHT

    def place(self, own: list[Spot], common: list[Spot]) -> list[Spot]:
        return in_a_grid([*common, *own], Rect(_SIDE.x + 4, 160, 47, 16), 2, gap=1)

    def place_ending(self, buttons: list[Spot]) -> list[Spot]:
        return self.place([], buttons)  # No button then lies under a second click on Done.

    def place_details(self, details: Spot, buttons: list[Spot]) -> Spot:
        return self.place_ending([*buttons, details])[-1]

    def place_share(self, share: Spot, buttons: list[Spot]) -> Spot:
        return self.place_details(share, buttons)

    def draw_words(self, pen: Pen, status: Status) -> None:
        pen.bevel(_SIDE, c.NAVY, c.BLUE, c.BLACK)
        for row, (name, points) in enumerate(list(POINTS.items())[:-1]):
            pen.text(name.capitalize(), _SIDE.x + 7, 20 + 9 * row, c.SKY, SMALL)
            pen.text(str(points), _SIDE.right - 7, 20 + 9 * row, c.WHITE, SMALL, RIGHT)
        box = Rect(_SIDE.x + 4, 104, 95, 52)
        pen.bevel(box, c.INK, c.BLACK, c.INDIGO)
        text, colour = status.lines[0]
        if ending := status.ending:
            text, colour = ending.summary, c.WHITE
            pen.centred("Resigned" if ending.lost else ending.heading, _MIDDLE, 109, c.GOLD)
            box = Rect(box.x, box.y + 13, box.w, box.h - 9)
        pen.paragraph(text, box.grown(-4), colour, SMALL)
        pen.bevel(Rect(_SIDE.x + 4, 214, 95, 38), c.INK, c.BLACK, c.INDIGO)
        pen.centred("Total", _MIDDLE, 219, c.SKY, SYSTEM)
        pen.heading(str(status.score), _MIDDLE, 232)


class PokerPatience(Table[View]):
    offers = Offers(hints=True, undo=True)
    console = _SideConsole()

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._par: int | None = None
        self._par_in_time: int | None = None  # An ending does not change while it is read.
        self.spare_work = self._find_par()
        self._scored: tuple[object, list[str]] = (None, [])

    def _find_par(self) -> Flow:
        search = ThinkingTask(solve(self.match.game, self.match.states[0]), slices=2)
        # Flying cards take some of the frame.
        while not any(search.step() for _ in range(1 if self.stage.moving else 2)):
            yield
        self._par = search.answer.score
        yield

    def step(self) -> None:
        if not self.over:
            self._par_in_time = self._par

    def places(self) -> list[Place]:
        return [
            Place(card, card, _LEFT + _ACROSS * (place % 5), _TOP + _DOWN * (place // 5), (71, -44))
            for place, card in enumerate(self.view.grid)
        ]

    def selects_first(self) -> bool:
        return True

    def card_spots(self) -> list[Spot]:
        return spots_on(self.places(), self.pick_two)

    def actions(self) -> list[Spot]:
        finish, question = partial(self.play, "done"), "Finish with this total?"
        if self.over:
            return []
        if self.match.player_moves:
            return [button("Done", finish, "O", confirm=question)]
        warning = f"You have swapped nothing. {question}"
        return [button("Done", partial(confirm, self.shell, "Done", warning, finish), "O")]

    def animate(self, before: View, move: str) -> Flow:
        yield from super().animate(before, move)
        gain = self.match.scores[0] - self.match.rules.scores(before)[0]
        if gain:
            self.feedback.say(f"That swap {'gained' if gain > 0 else 'lost'} {abs(gain)}.")
            self.sound("score" if gain > 0 else "place")

    def describe(self, view: View, move: str) -> str:
        return "Done" if move == "done" else f"Swap {super().describe(view, move)}"

    def prompt(self) -> str:
        if self.feedback.selected:
            return "Now click the card to swap it with."
        return "Click two cards to swap them, and Done to finish."

    def verdict(self) -> str:
        return "Finished"

    def summary(self) -> str:
        if self._par_in_time is None or settings.AS_MANUAL.get(self.shell.store):
            return f"You scored {self.match.scores[0]}."
        return f"Par for this deal is {self._par_in_time}."

    def draw_under(self, pen: Pen) -> None:
        if self._scored[0] is not self.view:
            self._scored = self.view, line_names(self.view.grid)
        for line, name in enumerate(self._scored[1]):
            if line < 5:
                box = Rect(175, _TOP + 11 + _DOWN * line, 40, 22)
            else:
                box = Rect(_LEFT + _ACROSS * (line - 5), _TOP + 5 * _DOWN + 1, 32, 19)
            _draw_line(pen, box, name)

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        card = BY_NAME[name]
        return phrases.grid_label(card.words, self.view.grid.index(card), 5)

    def tell(self) -> list[Section]:
        grid = self.view.grid
        lines = [
            f"{title} {_holds(name)}: {phrases.card_list(grid[place] for place in line)}."
            for title, name, line in zip(_LINE_TITLES, line_names(grid), LINES, strict=True)
        ]
        scoring = ", ".join(f"{name} {points}" for name, points in POINTS.items() if points)
        return [
            Section("Total", [f"Your total is {total(grid)}."]),
            Section("Rows", lines[:5]),
            Section("Columns", lines[5:]),
            Section("Scoring", [f"The points are: {scoring}."]),
        ]

    def tell_move(self, before: View, move: str) -> str:
        if move == "done":
            return f"Your total is {total(before.grid)}."
        names = zip(_LINE_TITLES, line_names(before.grid), line_names(self.view.grid), strict=True)
        changes = "".join(f"{title} now {_holds(new)}. " for title, old, new in names if old != new)
        cards = phrases.card_list(BY_NAME[name] for name in move.split("-"))
        return f"You swapped the {cards}. {changes}Your total is {total(self.view.grid)}."

    def tell_advice(self, view: View, move: str) -> str:
        if move == "done":
            return "choose Done"
        first, second = (
            f"the {card.words} in {phrases.grid_place(view.grid.index(card), 5)}"
            for card in map(BY_NAME.__getitem__, move.split("-"))
        )
        return f"swap {first}, with {second}"


def _holds(hand: str) -> str:
    article = "" if hand.startswith(("two", "three", "four")) else "a "
    return (
        f"has {article}{hand}, for {plural(POINTS[hand], 'point')}"
        if POINTS[hand]
        else "has nothing"
    )


def _draw_line(pen: Pen, box: Rect, name: str) -> None:
    """A row's or a column's hand, over its points."""
    pen.inset(box)
    x, y = box.centre
    if not POINTS[name]:
        caption(pen, "0", x, y - 3, pen.theme.label)
        return
    label = name if SMALL.width(name) <= box.w - 4 else _SHORT_NAMES[name]
    caption(pen, label, x, box.y + 2)
    pen.centred(str(POINTS[name]), x, y + 1, c.GOLD, SYSTEM if box.h > 20 else SMALL)
