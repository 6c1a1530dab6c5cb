"""The painted card back's way in and out of picture files. Every failure is a BadFile."""

from collections.abc import Callable
from pathlib import Path

from retro import pictures
from retro.cardpro.graphics.palette import COLOURS, PAINTS
from retro.store import Store
from retro.store.pictures import HEIGHT, WIDTH
from retro.support import outfile
from retro.support.steps import Steps, run_to_end
from retro.support.textfile import BadFile, as_bad_file

PALETTE = [(17 * (rgb >> 8), 17 * (rgb >> 4 & 15), 17 * (rgb & 15)) for rgb in COLOURS]


def read_back(path: Path) -> Steps[bytes]:
    """Any picture as a back: a colour register for each pixel."""
    with as_bad_file(path):
        paints = {register: PALETTE[register] for register in PAINTS}
        return (yield from pictures.load(Path(path), (WIDTH, HEIGHT), paints))


def import_back(
    store: Store, path: Path, progress: Callable[[float], object] = lambda _: None
) -> None:
    """The back that this replaces can be restored, and an unsaved painting is left alone."""
    if not store.pictures.replace_painted(run_to_end(read_back(path), progress)):
        raise BadFile(path, f"the back could not be stored: {store.last_failure}")


def export_back(store: Store, path: Path, force: bool = False) -> None:
    pixels = store.pictures.get("painted")
    if pixels is None:
        raise BadFile(path, f"there is no painted back to export. {_why_missing(store)}")
    with as_bad_file(path):
        if not force:
            kept = (pixels, store.pictures.get("previous"), *store.pictures.gallery().values())
            copies = (pictures.encode(path, b, (WIDTH, HEIGHT), PALETTE) for b in kept if b)
            outfile.check(path, copies)
        pictures.save(Path(path), pixels, (WIDTH, HEIGHT), PALETTE)


def restore_back(store: Store) -> None:
    """Swap the painted back with the one that it replaced."""
    previous = store.pictures.get("previous")
    if previous is None:
        raise BadFile("previous back", "there is none, as no back has been replaced")
    if not store.pictures.replace_painted(previous):
        raise BadFile("previous back", f"it could not be restored: {store.last_failure}")


def _why_missing(store: Store) -> str:
    return " ".join(store.take_notices()) or "Paint or import one first."
