"""The lessons, and the player's progress through them. None of them counts as a game."""

import re
from functools import cache
from typing import NamedTuple

from retro.bots.calculation import method, reasons
from retro.bots.calculation.position import Position
from retro.bots.remarks import Hint, Remark
from retro.cards import BY_NAME, Card
from retro.games.calculation import FOUNDATIONS, RULES, View
from retro.match import Match
from retro.play.games import Games
from retro.play.notes import Notes
from retro.play.school import marks
from retro.play.settings import Preference
from retro.store import Store
from retro.support import assets

_FILE, _RULES = "lessons/calculation.txt", "rules"


class Lesson(NamedTuple):
    name: str
    title: str
    deal: int
    rules: int  # So many of the method's rules judge the moves.
    start: list[str]
    cards: int | None
    before: list[str]
    comments: dict[Card, str]
    after: str

    def is_done(self, store: Store) -> bool:
        return _progress(self).get(store)


def _progress(lesson: Lesson) -> Preference[bool]:
    """Each lesson has a setting of its own, so that a backup adds to the progress."""
    return Preference(f"lesson.{lesson.name}", False)


def _fields(section: str) -> list[tuple[str, str]]:
    text = re.sub(r"\n +", " ", assets.sections(_FILE)[section])
    return [(line.partition(": ")[0], line.partition(": ")[2]) for line in assets.content(text)]


def rules() -> list[tuple[str, str]]:
    """The method's five rules, each with its name."""
    return _fields(_RULES)


@cache
def lessons() -> list[Lesson]:
    return [_lesson(name) for name in assets.sections(_FILE) if name != _RULES]


def _lesson(name: str) -> Lesson:
    fields = _fields(name)
    one = dict(fields)
    return Lesson(
        name,
        one["title"],
        int(one["deal"]),
        int(one["rules"]),
        one.get("start", "").split(),
        int(one["cards"]) if "cards" in one else None,
        [text for key, text in fields if key == "before"],
        {BY_NAME[key[3:]]: text for key, text in fields if key.startswith("at ")},
        one["after"],
    )


def next_lesson(store: Store) -> Lesson | None:
    return next((lesson for lesson in lessons() if not lesson.is_done(store)), None)


def following(lesson: Lesson) -> Lesson | None:
    later = lessons()[lessons().index(lesson) + 1 :]
    return later[0] if later else None


class Exercise:
    """A lesson being played. Its session is kept in memory, and pencil marks are made in that."""

    def __init__(self, store: Store, lesson: Lesson) -> None:
        self.lesson, self._store = lesson, store
        match, marked = Match("calculation", lesson.deal), {}
        for move, _, mark in (word.partition("=") for word in lesson.start):
            if mark:
                marked[match.view().card] = mark
            match.play(move)
        self.session = Games(Store.in_memory()).start(match.game, match, Notes("lesson"))
        marks.set_marks(self.session, marked)
        self._in_hand = self._cards_in_hand()

    @property
    def view(self) -> View:
        return self.session.match.of(RULES).view()

    def _cards_in_hand(self) -> int:
        return len(self.session.match.of(RULES).state.hand)

    def _position(self) -> Position:
        return Position(self.view, marks.marks_of(self.session))

    @property
    def is_over(self) -> bool:
        played = self._in_hand - self._cards_in_hand()
        return self.session.match.turn is None or played == self.lesson.cards

    def prompt(self) -> str:
        """What to say before the next move."""
        if self.is_over:
            return self.lesson.after
        view = self.view
        card = view.top(method.turn(self._position(), self.lesson.rules).move[0])
        if card and card in self.lesson.comments:
            return self.lesson.comments[card]
        if view.card is None or self.lesson.rules == method.BUILD:
            return "Play a card that its own foundation needs."
        if mark := marks.marks_of(self.session).get(view.card):
            return f"{view.card.label} is marked for foundation {mark}. Now choose its pile."
        return f"Build if you can. If not, choose a foundation for {view.card.label}, then a pile."

    def mark(self, foundation: str) -> Remark | None:
        """Mark the turned card, or say why not. The waste cards keep their marks in a lesson."""
        if (card := self.view.card) is None:
            return Remark(("The hand is empty.",))
        refusal = reasons.refusal_of_mark(self._position(), card, foundation)
        if refusal is None:
            marks.set_marks(self.session, {card: foundation})
        return refusal

    def objection(self, move: str) -> Remark | None:
        """What is wrong with a move, which is not made. Raises IllegalMove."""
        RULES.play(self.session.match.of(RULES).state, move)
        card = self.view.top(move[0])
        mark = marks.marks_of(self.session).get(card, "") if card else ""
        return reasons.objection(self._position(), move, mark, self.lesson.rules)

    def play(self, move: str) -> None:
        """For a move that met no objection."""
        self.session.play(move)
        if self.is_over:
            _progress(self.lesson).set(self._store, True)

    def answer(self) -> Hint:
        """The method's move, for a player who is stuck. It marks the turned card if need be."""
        position, rules = self._position(), self.lesson.rules
        move, mark = method.turn(position, rules)
        if move[1] in FOUNDATIONS:
            return Hint(move, reasons.needed_now(position, move), position.marks)
        self.mark(mark)
        remark = reasons.in_favour(position, method.ranked(position, rules)[0])
        return Hint(move, remark, marks.marks_of(self.session))
