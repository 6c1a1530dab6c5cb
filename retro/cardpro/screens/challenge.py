"""A challenge: the result to beat, then the two results side by side, and the sender's play."""

from functools import partial

from retro.cardpro.games import table_class
from retro.cardpro.graphics import SMALL, Pen, Rect, fitting, palette as c
from retro.cardpro.table.console import Status
from retro.cardpro.table.screen import TableScreen
from retro.cardpro.ui import Shell, Spot, button, in_a_row
from retro.cardpro.ui.reader import game_help
from retro.cardpro.ui.requesters import Requester
from retro.cardpro.ui.routes import Start
from retro.machines.reading import Section
from retro.play.answering import Answer
from retro.play.challenge_words import Column, Summary
from retro.play.challenges import Play
from retro.play.playback import Playback
from retro.support.words import capitalised

_COLUMN_WIDTH, _LINE = 140, 10
_SEAT = "You are in your friend's seat, and watching the moves that were made there."
_WAYS_OUT = ("menu", "exit")
_FOR_WATCHING = ("watch-on", "step", "skip", "go-on", "help", "settings", "discards")


def _has_glyph(letter: str) -> bool:
    return ord(letter) <= 0xFF  # The system font has all of Latin-1.


class ChallengeRequester(Requester):
    def __init__(self, shell: Shell, answer: Answer, *, is_at_table: bool = False) -> None:
        self._answer, self._is_at_table = answer, is_at_table
        self._summary = summary = Summary(answer, _has_glyph)
        self._column_height = 36 + _LINE * max(len(column.lines) for column in summary.columns)
        self._terms = SMALL.wrapped(summary.terms, 284)
        height = 85 + 9 * len(self._terms) + self._column_height
        super().__init__(shell, f"Challenge: {summary.game}", 304, height)
        if is_at_table:  # The ending's own words stay in sight below it.
            self.box = self.box._replace(y=113 - self.box.h // 2)

    @property
    def default(self) -> str:
        return "answer" if self._answer.finished else "play"

    @property
    def is_ending(self) -> bool:
        return self._is_at_table

    def spots(self) -> list[Spot]:
        play = button(self._summary.play_words, self._play, "P", name="play")
        if session := self._answer.finished:
            answer = partial(self.shell.router.share, session)
            buttons = [
                button("Answer", answer, "A", words="Answer with your own result"),
                button("Watch", self._watch, "W", words="Watch your friend's play"),
                *([] if self._is_at_table else [play]),
                button("Close", self.back),
            ]
        else:
            buttons = [play, button("Help", self._help, "H"), button("Not now", self.back, "N")]
        return in_a_row(buttons, 160, self.box.bottom - 21, gap=6)

    def _play(self) -> None:
        self.shell.router.resume(self._answer.start())

    def _help(self) -> None:
        self.shell.push(game_help(self.shell, self._answer.challenge.play.match.game))

    def _watch(self) -> None:
        self.shell.push(screen := SendersTable(self.shell, self._answer.challenge.play))
        screen.begin("first move")

    def step(self) -> None:
        self._summary.step()

    def state(self) -> list[str]:
        return [self._summary.doubt] if self._summary.doubt else []

    def tell(self) -> list[Section]:
        return self._summary.tell()

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        summary, top = self._summary, self.box.y
        for line in self._terms:
            pen.centred(line, 160, top + 25, c.SKY, SMALL)
            top += 9
        pen.centred(summary.headline, 160, top + 30, c.CREAM)
        left = 162 - (_COLUMN_WIDTH + 4) * len(summary.columns) // 2
        for place, column in enumerate(summary.columns):
            x = left + (_COLUMN_WIDTH + 4) * place
            _draw_column(pen, Rect(x, top + 44, _COLUMN_WIDTH, self._column_height), column)
        pen.centred(summary.doubt, 160, self.box.bottom - 35, c.CORAL, SMALL)


def _draw_column(pen: Pen, box: Rect, column: Column) -> None:
    edges = (c.GOLD, c.GOLD) if column.is_better else (c.BLACK, c.BLUE)
    pen.bevel(box, c.INDIGO, *edges)
    x = box.centre[0]
    pen.centred(column.name, x, box.y + 6, c.SKY)
    pen.centred(column.outcome, x, box.y + 20, c.GOLD)
    for row, line in enumerate(column.lines):
        pen.centred(line, x, box.y + 32 + _LINE * row, c.WHITE, fitting(line, box.w - 2))


class SendersTable(TableScreen):
    """Its only way out leads back to the two results."""

    def __init__(self, shell: Shell, play: Play) -> None:
        self._merit = play.merit
        playback = Playback(play.match, play.opponent)
        super().__init__(shell, playback.session, table_class(play.match.game), playback)

    @property
    def default(self) -> str | None:
        return "back" if self.is_ending else super().default

    def spots(self) -> list[Spot]:
        spots = []
        for spot in super().spots():
            if spot.name in _WAYS_OUT and spot.rect.y == 0:
                spots.append(spot._replace(label="Back", action=self.shell.pop))
            elif spot.name == "deal":
                spots.append(spot._replace(enabled=False))
            elif spot.label is None or spot.name in _FOR_WATCHING or not self.is_ending:
                spots.append(spot)
        if not self.is_ending:
            return spots
        ending = [button("Back", self.shell.pop), *(s for s in spots if s.rect.y and s.label)]
        return [*self.table.console.place_ending(ending), *(s for s in spots if not s.rect.y)]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in _WAYS_OUT:
            return "Commands", "Back to the results"
        return super().label(spot)

    def begin(self, start: Start) -> None:
        self.shell.announcer.say(_SEAT)
        super().begin(start)

    def tell(self) -> list[Section]:
        return [Section("Watching", [_SEAT]), *super().tell()]

    def _status(self) -> Status:
        """The table's own ending would tell the watcher "You win"."""
        status = super()._status()._replace(note="your friend")
        if not status.ending:
            return status
        heading, summary = capitalised(self._merit.outcome), f"Your friend {self._merit.words}."
        return status._replace(ending=status.ending._replace(heading=heading, summary=summary))
