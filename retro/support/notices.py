"""Messages that belong to no screen, such as a full disk. They are shown one at a time."""

from collections.abc import Callable
from typing import NamedTuple


class _Notice(NamedTuple):
    text: str
    topic: str
    frames: int


class NoticeQueue:
    def __init__(self, frames: int, is_outdated: Callable[[str], bool] = lambda _: False) -> None:
        self._frames, self._is_outdated = frames, is_outdated
        self._waiting: list[_Notice] = []
        self._age = 0

    @property
    def current(self) -> str | None:
        return self._waiting[0].text if self._waiting else None

    def add(self, text: str, topic: str = "", frames: int | None = None) -> None:
        """One with a topic is an answer: it shows at once, and replaces the last on its topic."""
        shown = self.current
        if topic:
            self._waiting = [notice for notice in self._waiting if notice.topic != topic]
        if text.strip() and all(notice.text != text for notice in self._waiting):
            place = 0 if topic else len(self._waiting)
            self._waiting.insert(place, _Notice(text, topic, frames or self._frames))
        if self.current != shown or self.current == text:
            self._age = 0

    def dismiss(self) -> None:
        del self._waiting[:1]
        self._age = 0

    def tick(self) -> bool:
        """Whether a notice has just run out, or is no longer true."""
        shown = self.current
        self._waiting = [notice for notice in self._waiting if not self._is_outdated(notice.text)]
        if self.current != shown:
            self._age = 0
            return True
        self._age += bool(self._waiting)
        expired = bool(self._waiting) and self._age > self._waiting[0].frames
        if expired:
            self.dismiss()
        return expired
