"""`retro cardpro`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from retro.commands import launch
from retro.machines import speed
from retro.machines.program import Program


def run(given: Namespace) -> int:
    try:
        profile = None if given.speed is None else speed.find(given.speed, _profiles_folder())
    except speed.UnknownProfile as error:
        given.parser.error(str(error))
    chosen = {"game": given.game, "deal": given.deal, "daily": given.daily}
    chosen["challenge"] = launch.checked_challenge(given.challenge, given.game)
    return launch.run(partial(load, given, profile=profile, **chosen), given.script, given.force)


def load(given: Namespace, **arguments: Any) -> Callable[[], Program]:
    """The program is imported here, so that a window can open meanwhile."""
    launch.load_engine()
    from retro.cardpro.program import CardPro
    from retro.hosts.images import IMAGES
    from retro.play.base_program import read_bookmark

    store = launch.store_for(given.monitor)
    if bookmark := read_bookmark(given.bookmark):
        arguments = {name: arguments[name] for name in arguments.keys() & {"profile", "challenge"}}
        arguments["bookmark"] = bookmark
    return partial(CardPro, IMAGES, store, profiles_folder=_profiles_folder(), **arguments)


def _profiles_folder() -> Path | None:
    from retro.store import home

    try:
        return home() / "profiles"
    except (OSError, RuntimeError, KeyError):  # the store tells the player
        return None
