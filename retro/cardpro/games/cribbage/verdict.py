"""The verdict on a finished hand. Its decisions are judged in the table's spare frames."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from retro.bots.thinking import Thinking, per_frame
from retro.cardpro.games.cribbage import pages
from retro.cardpro.games.cribbage.setup import VERDICT
from retro.cardpro.graphics import SMALL, palette as c
from retro.cardpro.table import Versus
from retro.cardpro.table.console import Line
from retro.cardpro.ui import Spot, button
from retro.cardpro.ui.aloud import aloud
from retro.games.cribbage import View
from retro.machines.amiga import WIDTH
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.play import game_options, settings

if TYPE_CHECKING:
    from retro.bots.cribbage.decisions import Decision, Judged


def fitted(full: str, brief: str) -> str:
    """The fullest wording that the console's line holds."""
    fitting = (words for words in (full, brief) if SMALL.width(words) <= WIDTH - 4)
    return next(fitting, brief.replace("points", "pts"))


class Verdict:
    def __init__(self, table: Versus[View]) -> None:
        self._table, self._match, self._shell = table, table.match, table.shell
        self._is_chosen = game_options.chosen(self._shell.store, self._match.game, VERDICT) == "on"
        self.judged: Judged = {}  # The review uses these answers too.
        self._decisions: list[Decision] = []  # of the latest move's hand
        self._words = self._full_words = ""
        self._judged_to = 0  # moves
        self._is_working = self._hand_is_over = self._is_said = False

    @property
    def is_on(self) -> bool:
        return self._is_chosen and not settings.AS_MANUAL.get(self._shell.store)

    @contextmanager
    def given(self) -> Iterator[None]:
        """For as long as the table waits at the end of a hand."""
        self._hand_is_over, self._is_said = True, False
        try:
            yield
        finally:
            self._hand_is_over = False

    @property
    def _is_due(self) -> bool:
        return self._hand_is_over and self._table.flows.waiting and self.is_on

    @property
    def _is_up(self) -> bool:
        return self._is_due and self._judged_to == len(self._match.history) and bool(self._words)

    def step(self) -> None:
        if self._judged_to != len(self._match.history) and not self._is_working and self.is_on:
            self._is_working = True
            self._table.spare_work = per_frame(self._judge())
        if not self._is_said and self._is_up:
            self._is_said = True
            self._shell.announcer.say(aloud(self._full_words))

    def _judge(self) -> Thinking[None]:
        from retro.bots.cribbage.decisions import judge, turns
        from retro.bots.cribbage.verdicts import hand_verdict

        yield
        moves, found = len(self._match.history), []
        # The move that ends a hand also deals the next, so the hand is the one before that move.
        for turn in list(turns(self._match, PLAYER, self._match.states[max(0, moves - 1)].round)):
            found.append((yield from judge(turn, self.judged)))
        self._full_words = hand_verdict(found) if found else ""
        self._words = fitted(self._full_words, hand_verdict(found, brief=True)) if found else ""
        self._decisions, self._judged_to, self._is_working = found, moves, False

    @property
    def line(self) -> Line | None:
        if not self._is_up:
            return None
        return self._words, c.GOLD if any(d.is_mistake for d in self._decisions) else c.LIME

    def sections(self) -> list[Section]:
        return [Section("The verdict", [aloud(self._full_words)])] if self._is_up else []

    def buttons(self) -> list[Spot]:
        """The button is there before the verdict is, so that the others never move."""
        why = button("Why", self._explain, "W", enabled=self._is_up)
        return [why] if self._is_due else []

    def _explain(self) -> None:
        from retro.bots.cribbage.verdicts import costliest

        pages.open_decision(self._shell, self._decisions, costliest(self._decisions))
