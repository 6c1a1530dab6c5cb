"""`retro backup`."""

from argparse import Namespace

from retro.play import backup
from retro.play.games import Games
from retro.store import open_store
from retro.support import outfile, streams
from retro.support.steps import run_to_end
from retro.support.textfile import as_bad_file


def run(given: Namespace) -> None:
    store = open_store()
    with as_bad_file(given.file):
        if not given.force:
            outfile.check(given.file)
        progress = streams.progress("Backing up: {:.0%}".format)
        data = run_to_end(backup.make(Games(store)), progress)
        outfile.write(given.file, data)
    streams.say(f"Backed up your games, settings and card backs to {given.file}.")
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")
