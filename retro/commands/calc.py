"""`retro calc`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retro.commands import launch
from retro.machines.program import DESKTOP, TERMINAL, Host

if TYPE_CHECKING:
    from retro.calc.program import Calc


def run(given: Namespace) -> int:
    in_terminal = partial(launch.run_in_terminal, partial(_load, given, TERMINAL))
    if given.terminal and given.script:
        given.parser.error("--terminal and --script cannot be used together")
    given.challenge = launch.checked_challenge(given.challenge, "calc")
    if given.terminal:
        return in_terminal()
    instead = in_terminal if launch.has_terminal() else None
    return launch.run(partial(_load, given, DESKTOP), given.script, given.force, instead)


def _load(given: Namespace, host: Host, mono: bool = False) -> "Callable[[], Calc]":
    """The program is imported here, so that a window can open meanwhile."""
    from retro.calc.program import Calc
    from retro.play.base_program import read_bookmark

    store, bookmark = launch.store_for(given.monitor), read_bookmark(given.bookmark)
    mono = (given.mono or mono) and not bookmark
    return partial(Calc, store, given.deal, mono, host, given.daily, bookmark, given.challenge)
