"""`retro back`: imports, exports or restores the painted card back."""

from argparse import Namespace

from retro.cardpro.paint import backs
from retro.play import settings
from retro.store import open_store
from retro.support import streams


def run(given: Namespace) -> None:
    if (given.file is None) != (given.action == "restore"):
        given.parser.error("use import FILE, export FILE, or restore")
    store = open_store()
    if given.action == "export":
        backs.export_back(store, given.file, given.force)
        streams.say(f"Wrote the painted back to {given.file}.")
    elif given.action == "import":
        replaces_one = store.pictures.get("painted") is not None
        progress = streams.progress(lambda share: f"Reading {given.file}: {share:.0%}", 0.8)
        backs.import_back(store, given.file, progress)
        settings.BACK.set(store, "painted")
        undo = " 'retro back restore' brings back the one before." if replaces_one else ""
        streams.say(f"{given.file} is now your card back.{undo}")
    else:
        backs.restore_back(store)
        print("The painted back and the one before it have changed places.")
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")
