"""The controls of a record on show."""

from collections.abc import Callable
from functools import partial

from retro.cardpro.table.parts import Autoplay
from retro.cardpro.ui.spots import Spot, button
from retro.match import Match


def buttons(autoplay: Autoplay, skip: Callable[[], None]) -> list[Spot]:
    return [
        button("Play" if autoplay.paused else "Pause", autoplay.resume, "W", name="watch-on"),
        button("Step", partial(autoplay.resume, one_move=True), "S", repeats=True),
        button("Skip", skip, "K"),
    ]


def paused_words(autoplay: Autoplay, match: Match) -> str:
    made = len(match.history)
    return f"Paused after move {made} of {made + len(autoplay.to_watch or ())}."


def play_the_rest(autoplay: Autoplay, match: Match) -> None:
    while move := autoplay.recorded_move():
        match.play(move)
    match.ticks = autoplay.ticks
    if match.forfeit == "timeout":
        match.ticks += match.ticks_left or 0
    autoplay.resume()
