"""Collects what a screen reader should say: what happened, and what is now asked."""

from collections import deque

from retro.cards import spoken

_MOST_KEPT = 60  # On a desktop nobody takes them.


class Announcer:
    def __init__(self) -> None:
        self._urgent: deque[str] = deque(maxlen=_MOST_KEPT)
        self._happened: deque[str] = deque(maxlen=_MOST_KEPT)
        self._asked = ""

    def say(self, text: str, *, urgent: bool = False) -> None:
        """An urgent text, such as an ending or a refusal, is said before the others."""
        if text:
            (self._urgent if urgent else self._happened).append(text)

    def take(self, asked: str) -> list[str]:
        """Each text is given once. What is asked comes last, and only when it has changed."""
        news = [*self._urgent, *self._happened]
        self._urgent.clear()
        self._happened.clear()
        if asked and asked != self._asked:
            news.append(asked)
        self._asked = asked
        return [spoken(text) for text in dict.fromkeys(news)]
