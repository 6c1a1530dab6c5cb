"""`retro web`."""

from argparse import Namespace

from retro.commands import launch
from retro.support import streams


def run(given: Namespace) -> None:
    launch.load_engine()  # This names the cause if Pyxel, which the export imports, cannot load.
    from retro.commands.export import site

    streams.say(*site.export(given.folder, given.force))
