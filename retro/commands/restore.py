"""`retro restore`."""

from argparse import Namespace

from retro.play import merge
from retro.play.games import Games
from retro.store import backup_file, open_store
from retro.support import streams
from retro.support.steps import run_to_end
from retro.support.textfile import as_bad_file


def run(given: Namespace) -> None:
    with as_bad_file(given.file):
        if given.file.is_dir():
            raise ValueError("this is a folder; if it is an unzipped backup, zip it again")
        with given.file.open("rb") as file:
            backup_file.check_length(given.file.stat().st_size)
            data = file.read(backup_file.MOST_BYTES + 1)  # A pipe has no size.
        store = open_store()
        progress = streams.progress("Restoring: {:.0%}".format)
        added = run_to_end(merge.restore(Games(store), data), progress)
    streams.say(added)
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")
