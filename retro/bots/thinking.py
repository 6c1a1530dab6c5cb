"""A long search as a generator, so that a screen can spread it over frames.

It yields after each slice of work: about 1 ms on a desktop, and counted in work, never
in seconds, so that a slow machine reaches the same answer.
"""

import random
import zlib
from collections.abc import Generator, Mapping
from typing import Generic, NamedTuple, TypeVar

SLICES_A_FRAME = 3
CHANCE_OF_WINNING = "chance of winning the game"  # This unit runs from 0 to 1.

Answer = TypeVar("Answer")
Thinking = Generator[None, None, Answer]


class Advice(NamedTuple):
    """A move, and the moves that it was weighed against.

    `choices` gives the value in `unit` of each move that was weighed, the highest and best first.
    It lacks any move that the search passed over, and is empty unless moves were compared by one
    measure.
    """

    move: str
    reason: str = ""  # It is short and true, such as "for foundation 3, after its 9".
    choices: Mapping[str, float] = {}
    unit: str = ""

    def among(self, values: Mapping[str, float], unit: str) -> "Advice":
        ranked = sorted(values, key=lambda move: (-values[move], move != self.move))
        return self._replace(choices={move: values[move] for move in ranked}, unit=unit)


def within(slices: int, thinking: Thinking[Answer]) -> Thinking[Answer | None]:
    """The same search, given up after so many slices."""
    try:
        for _ in range(slices):
            yield next(thinking)
    except StopIteration as stop:
        answer: Answer = stop.value
        return answer
    return None


def per_frame(thinking: Thinking[Answer], slices: int = SLICES_A_FRAME) -> Thinking[Answer]:
    """The same search, yielding once a frame in place of once a slice."""
    while True:
        try:
            for _ in range(slices):
                next(thinking)
        except StopIteration as stop:
            answer: Answer = stop.value
            yield  # Acting on the answer saves and redraws, which needs a frame of its own.
            return answer
        yield


class ThinkingTask(Generic[Answer]):
    """A search that a screen advances from its own step."""

    answer: Answer

    def __init__(self, thinking: Thinking[Answer], slices: int = SLICES_A_FRAME) -> None:
        self._frames = per_frame(thinking, slices)

    def step(self) -> bool:
        """Think for one frame, and say whether there is now an answer."""
        try:
            next(self._frames)
        except StopIteration as stop:
            self.answer = stop.value
            return True
        return False


def rng_from(*seen: object) -> random.Random:
    """Random numbers that depend only on what a seat has seen, the same in every process."""
    return random.Random(zlib.crc32(repr(seen).encode()))
