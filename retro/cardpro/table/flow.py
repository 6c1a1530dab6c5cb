"""Flows: things that take time, written as straight code that yields once a frame."""

from collections.abc import Callable, Generator

Flow = Generator[None, None, None]


def pause(frames: int) -> Flow:
    for _ in range(frames):
        yield


class FlowRunner:
    """Runs one flow at a time, and after each the flow that `then` gives."""

    def __init__(self, then: Callable[[], Flow]) -> None:
        self.waiting = False  # the flow is held until the player goes on
        self._then = then
        self._flow: Flow | None = None

    @property
    def running(self) -> bool:
        return self._flow is not None

    @property
    def input_locked(self) -> bool:
        return self.running and not self.waiting

    def start(self, flow: Flow | None = None) -> None:
        """In place of any flow that is running."""
        self._flow, self.waiting = self._with_sequel(flow or pause(0)), False
        self.step()

    def step(self) -> None:
        if self._flow and next(self._flow, True):
            self._flow = None

    def _with_sequel(self, flow: Flow) -> Flow:
        yield from flow
        yield from self._then()
