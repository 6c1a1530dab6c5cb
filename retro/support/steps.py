"""Long work as a generator, so that a screen can spread it over frames."""

from collections.abc import Callable, Generator
from typing import TypeVar

News = TypeVar("News")
Outcome = TypeVar("Outcome")
Steps = Generator[float, None, Outcome]  # Each step yields the share of the work that is done.


def run_to_end(
    work: Generator[News, None, Outcome], progress: Callable[[News], object] = lambda _: None
) -> Outcome:
    while True:
        try:
            progress(next(work))
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome


def part(steps: Steps[Outcome], start: float, end: float) -> Steps[Outcome]:
    """The same steps, as that stretch of a larger piece of work."""
    while True:
        try:
            yield start + (end - start) * next(steps)
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome
