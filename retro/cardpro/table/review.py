"""Asks a solver where a game was lost, and reports what it found."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from retro.cardpro.ui.requesters import BusyRequester, ask
from retro.cardpro.ui.screen import Shell
from retro.cardpro.ui.spots import button
from retro.match import FORFEITS, PLAYER, Match

if TYPE_CHECKING:
    from retro.bots.solvers import Review

Describe = Callable[[Any, str], str]


def start_review(
    shell: Shell, match: Match, describe: Describe, go_back: Callable[["Review"], None]
) -> None:
    from retro.bots.solvers import review

    def report(found: "Review | None") -> None:
        back = [button("Go back there", partial(go_back, found), "G")] if found else []
        ask(
            shell, "Review", _findings(match, found, describe), *back, button("Close", lambda: None)
        )

    search = review(match.game, list(match.states))
    shell.push(BusyRequester(shell, "Where was it lost?", search, report))


def _findings(match: Match, review: "Review | None", describe: Describe) -> str:
    if review is None:
        return "No way to win this deal is known, even from its first move."
    move = match.history[review.kept]
    if move in FORFEITS:
        return "You could still have won when you gave up."
    after = "you could not" if review.proved else "no win is known"
    words = describe(match.rules.view(match.states[review.kept], PLAYER), move)
    return f"Before move {review.kept + 1}, {words}, you could win. After it, {after}."
