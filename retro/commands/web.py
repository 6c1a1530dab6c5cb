"""`retro web`."""

from argparse import Namespace

from retro.commands import address, launch
from retro.support import streams


def run(given: Namespace) -> None:
    pages = "" if given.address is None else address.checked(given, given.address)
    launch.load_engine()  # This names the cause if Pyxel, which the export imports, cannot load.
    from retro.commands.export import site

    streams.say(*site.export(given.folder, given.force, pages))
