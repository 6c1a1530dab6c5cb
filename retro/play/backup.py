"""Gathers all of a player's data into a backup, and opens one as if it were another device."""

from functools import partial

from retro.play.categories import CATEGORIES, read_heading
from retro.play.games import Games
from retro.store import Store, backup_file
from retro.store.backends.base import Memory
from retro.store.backup_file import BadBackup
from retro.store.log import FORMAT, line_of
from retro.store.safe_storage import DAMAGED
from retro.support.steps import Steps, part

_FILES_A_STEP = 100


def make(games: Games) -> Steps[bytes]:
    """What could not be saved yet is included, and damaged files are left out."""
    texts = games.store.settings.texts() | games.store.pictures.texts()
    texts |= {f"profiles/{name}": text for name, text in games.store.profiles().items()}
    names = {category: games.store.files_of(category).record_names() for category in CATEGORIES}
    total, done = sum(map(len, names.values())) or 1, 0
    for category in CATEGORIES:
        results, folder = games.results(category), f"games/{category}"
        while results.work(4):
            yield done / total / 2
        for number, session in enumerate(games.unfinished(category), 1):
            name = f"{session.notes.id}-{number}"  # A file that was put there may have any name.
            texts[f"{folder}/saved/{name}.txt"] = session.file.text or ""
        if events := results.files.log.all_events():
            lines = (f"format: {FORMAT}", *dict.fromkeys(map(line_of, events)), "")
            texts[f"{folder}/results.txt"] = "\n".join(lines)
        for name in results.files.record_names():
            if text := results.files.load_record(name, partial(_if_sound, category)):
                texts[f"{folder}/finished/{name}.txt"] = text
            if (done := done + 1) % _FILES_A_STEP == 0:
                yield min(1, done / total) / 2
    for key, fault in games.store.faults.items():
        if fault != DAMAGED:  # A backup that silently lacked it would be trusted.
            raise BadBackup(f"no backup was made, because {key} is {fault}")
    kept = {name: text for name, text in texts.items() if backup_file.is_data(name)}
    return (yield from part(backup_file.pack(kept), 0.5, 1))


def _if_sound(category: str, text: str) -> str:
    read_heading(category, text)
    return text


def opened(data: bytes) -> Steps[Games]:
    """Reads all of it, so that a bad backup is refused before it changes anything."""
    memory = Memory()
    memory.texts = yield from part(backup_file.unpack(data), 0, 0.5)
    names, store = list(memory.texts), Store(memory)
    source = Games(store)
    for done, name in enumerate(names):
        _read(source, name)
        if store.faults:
            raise BadBackup(next(f"{key} in it is {fault}" for key, fault in store.faults.items()))
        if done % _FILES_A_STEP == 0:
            yield 0.5 + 0.5 * done / len(names)
    return source


def _read(source: Games, name: str) -> None:
    """The store notes any fault that it finds."""
    store = source.store
    match name.removesuffix(".txt").split("/"):
        case ["pictures", slot]:
            store.pictures.check(slot)
        case ["games", category, *_] if category not in CATEGORIES:
            raise BadBackup(f"it holds a game that this version lacks: {category}")
        case ["games", category, "results"]:
            store.files_of(category).log.check()
        case ["games", category, "saved", save]:
            source.load(category, save)
        case ["games", category, "finished", record]:
            store.files_of(category).load_record(record, partial(_if_sound, category))
