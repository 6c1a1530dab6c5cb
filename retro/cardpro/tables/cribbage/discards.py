"""How each of the player's discards compared with the best, in expected points."""

from typing import NamedTuple

from retro.bots.thinking import Thinking
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect
from retro.cardpro.graphics import palette as c
from retro.cardpro.tables.cribbage.scoresheet import draw_cards, draw_paper
from retro.cardpro.ui.requesters import Report
from retro.cardpro.ui.screen import Shell
from retro.cards import Cards, parse_cards
from retro.match import PLAYER, Match

_ROWS = 14  # a game seldom has more rounds


class Comparison(NamedTuple):
    round: int
    own_crib: bool
    thrown: Cards
    value: int  # hundredths of a point
    best: Cards
    best_value: int


def discards_made(match: Match) -> list[int]:
    """The places in the history of the player's discards."""
    return [
        index
        for index, move in enumerate(match.history)
        if "-" in move and match.rules.turn(match.states[index]) == PLAYER
    ]


def compare(match: Match, known: dict[int, Comparison]) -> Thinking[list[Comparison]]:
    """Each is judged on the player's view at the time. `known` keeps the work already done."""
    from retro.bots.cribbage.player import discard_values

    latest = discards_made(match)[-_ROWS:]
    for index in (index for index in latest if index not in known):
        view = match.rules.view(match.states[index], PLAYER)
        values = {_cards(move): value for move, value in (yield from discard_values(view))}
        thrown, best = _cards(match.history[index]), next(iter(values))
        own_crib = view.dealer == PLAYER
        known[index] = Comparison(
            view.round + 1, own_crib, thrown, values[thrown], best, values[best]
        )
    return [known[index] for index in latest]


def _cards(move: str) -> Cards:
    return tuple(sorted(parse_cards(move.replace("-", " "))))


class Discards(Report):
    def __init__(self, shell: Shell, rows: list[Comparison]) -> None:
        super().__init__(shell, "Your discards", 304, 84 + 11 * len(rows))
        self._rows = rows

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        top = self.box.y + 36
        for heading, x in (
            ("Round, crib", 19),
            ("You threw", 72),
            ("The best", 172),
            ("Lost", 282),
        ):
            pen.text(heading, x, top - 10, c.GOLD, SMALL)
        draw_paper(pen, Rect(15, top, 290, 11 * len(self._rows) + 7))
        for number, row in enumerate(self._rows):
            y, lost = top + 5 + 11 * number, row.best_value - row.value
            crib = f"{row.round}, {'yours' if row.own_crib else 'its'}"
            pen.text(crib, 20, y, c.INK, SMALL, shadow=False)
            for x, cards, value in ((72, row.thrown, row.value), (172, row.best, row.best_value)):
                draw_cards(pen, self.shell.deck, cards, x, y)
                pen.text(f"{value / 100:.2f}", x + 78, y + 1, c.INK, SMALL, RIGHT, shadow=False)
            if lost:
                pen.text(f"{lost / 100:.2f}", 300, y, c.MAROON, align=RIGHT, shadow=False)
            else:
                pen.art("marks", "tick", 290, y + 3)
        note = "Expected points: the hand, plus your crib or minus its crib."
        pen.centred(note, 160, self.box.bottom - 35, c.SILVER, SMALL)
