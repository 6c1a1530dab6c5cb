"""What every screen that shows a game's table has in common."""

from functools import partial
from typing import Any

from retro.cardpro.graphics import Pen, palette as c, ring
from retro.cardpro.table.console import Console, Line, Status
from retro.cardpro.table.flow import FlowRunner, pause
from retro.cardpro.table.parts import Autoplay, Feedback, Parts
from retro.cardpro.table.stage import Stage
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Screen, Shell, Spot
from retro.play.session import Session


def parts_for_study(shell: Shell, session: Session) -> Parts:
    """For a table at which no game is run: nothing follows a move, and there is no ending."""
    stage = Stage(shell.deck, shell.pace, partial(shell.audio.play, "deal"))
    flows = FlowRunner(partial(pause, 0))
    return Parts(shell, session, stage, flows, Feedback(shell.announcer), Autoplay(None))


class BoardScreen(Screen):
    notice_top = 16
    table: Table[Any]

    @property
    def at_rest(self) -> bool:
        """Whether every card lies in its place."""
        return not (self.table.stage.moving or self.table.stage.carrying)

    def only_selects(self, spot: Spot) -> bool:
        is_first = self.table.feedback.selected in (None, spot.name)
        return spot.label is None and is_first and self.table.selects_first()

    def draw_study(self, pen: Pen, console: Console, lines: list[Line], note: str = "") -> None:
        """The table under this screen's own title, words and buttons."""
        table = self.table
        console.draw_background(pen, table.match.game, over=False)
        table.draw_under(pen)
        table.stage.draw(pen, table.draw_on_card)
        console.draw(pen, Status(self.title, note, lines, 0, None))
        self.draw_buttons(pen)

    def draw_rings(self, pen: Pen, spots: list[Spot]) -> None:
        cursor, feedback = self.shell.cursor, self.table.feedback
        hovering = not (self.greyed_out or cursor.by_keys) and self.shell.in_front(self)
        for spot in spots:
            if spot.name == feedback.selected:
                ring(pen, spot.rect, c.GOLD)
            elif spot.name in feedback.hinted:
                ring(pen, spot.rect, c.CYAN if self.shell.pace.blink(10) else c.LILAC)
            elif hovering and spot.label is None and cursor.points_at(spot):
                pen.outline(spot.rect, c.GOLD)
