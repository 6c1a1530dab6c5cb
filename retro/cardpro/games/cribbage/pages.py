"""Opens Cribbage's own screens. They are imported late, so that the table starts quickly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from retro.cardpro.ui import Screen, Shell, Spot, button
from retro.match import Match

if TYPE_CHECKING:
    from retro.bots.cribbage.decisions import Decision, Judged


def review(shell: Shell, match: Match, judged: "Judged | None" = None) -> Screen:
    from retro.cardpro.games.cribbage.review import CribbageReview

    return CribbageReview(shell, match, judged)


def open_decision(shell: Shell, decisions: "Sequence[Decision]", first: "Decision") -> None:
    from retro.cardpro.games.cribbage.decision import DecisionScreen

    shell.push(DecisionScreen(shell, decisions, first))


def club_button(shell: Shell, assisted: bool) -> Spot:
    def open_figures() -> None:
        from retro.cardpro.games.cribbage.club_statistics import ClubStatistics

        shell.push(ClubStatistics(shell, assisted))

    return button("Club", open_figures, "C", name="club-figures")
