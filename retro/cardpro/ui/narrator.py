"""Tells a screen reader which screen has come to the front, and what its buttons have changed."""

from retro.cardpro.ui.screen import Screen
from retro.cards import spoken
from retro.play.announcer import Announcer
from retro.support.words import sentence


class Narrator:
    """It compares what it finds with what it found last, so it costs nothing until it is asked."""

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer
        self._screen: Screen | None = None
        self._state: list[str] = []

    def take_news(self, screen: Screen) -> list[str]:
        asked, state = screen.asked, screen.state()
        if screen is self._screen:
            for changed in (each for each in state if each not in self._state):
                self._announcer.say(changed)
            news = self._announcer.take(asked)
        else:
            # A new screen's question is put even if the last screen's was the same.
            news = [*_opening(screen), *self._announcer.take(asked), asked]
        self._screen, self._state = screen, state
        return list(dict.fromkeys(spoken(each) for each in news if each))


def _opening(screen: Screen) -> list[str]:
    """The title, and the first sentence unless a question follows now or after the dealing."""
    if screen.asked or screen.input_locked:
        return [sentence(screen.title)]
    told = [each for section in screen.tell() for each in section.sentences]
    return [sentence(screen.title), *told[:1]]
