"""Adds what a backup has, and this device lacks. Nothing is removed, and nothing is added twice.

Each step first looks for what is there already, so a restore that was cut short is finished by
doing it again.
"""

from collections import Counter
from itertools import count

from retro.machines import speed
from retro.play import backup, settings
from retro.play.categories import CATEGORIES
from retro.play.daily import TWINS
from retro.play.games import Games
from retro.play.history import first_attempts
from retro.play.session import Session, State
from retro.store import Store
from retro.store.backup_file import BadBackup
from retro.store.game_files import GameFiles, is_numbered, new_id
from retro.store.log import BALANCE, CHECKED, CLEARED, FINISHED, HELPED, NO_RECORD, Details, Event
from retro.store.pictures import DRAFT, GALLERY, PAINTED
from retro.support.steps import Steps, part

_RECORDS_A_STEP = 50
_LINES_A_WRITE = 2000
_OF_THE_DEVICE = ("fullscreen", "calc.window", "cardpro.window")
_THINGS = {
    "finished game": "finished games",
    "game in progress": "games in progress",
    "daily deal": "daily deals",
    "missing record": "missing records",
    "card back": "card backs",
    "setting": "settings",
    "speed profile": "speed profiles",
}


def restore(games: Games, data: bytes, *, has_profiles: bool = True) -> Steps[str]:
    """Returns what was added, in words. Raises BadBackup."""
    source = yield from part(backup.opened(data), 0, 0.3)
    added: Counter[str] = Counter()
    sizes = [1 + len(source.store.files_of(category).record_names()) for category in CATEGORIES]
    start = 0.3
    for category, size in zip(CATEGORIES, sizes, strict=True):
        end = start + 0.7 * size / sum(sizes)
        yield from part(_add_results(games, source, category, added), start, end)
        added["game in progress"] += _add_saves(games, source, category)
        start = end
    _mark_second_looks(games)
    added["card back"] = _add_pictures(games.store, source.store)
    added["speed profile"] = _add_profiles(games.store, source.store)
    added["setting"] = _add_settings(games.store, source.store, has_profiles)
    _check_stored(games.store)
    counts = [
        f"{n:,} {one if n == 1 else more}" for one, more in _THINGS.items() if (n := added[one])
    ]
    if not counts:
        return "Nothing was added: everything in this backup is here already."
    return f"Added {' and '.join(filter(None, (', '.join(counts[:-1]), counts[-1])))}."


def _check_stored(store: Store) -> None:
    if store.unsaved:
        raise _not_stored(store)


def _not_stored(store: Store) -> BadBackup:
    return BadBackup(f"not all of it could be stored: {store.last_failure}; restore it again later")


def _identity(event: Event) -> object:
    """A record's name is the device's own, and so is the day on which it migrated a result."""
    if event.kind == FINISHED:
        return event.kind, event.id, event.deal, event.time
    return event.kind, event.id, event.deal, event.details[:8]


def _add_results(games: Games, source: Games, category: str, added: Counter[str]) -> Steps[None]:
    """The lines go first. They say where the records belong, so another attempt can add those."""
    ours, theirs = games.results(category), source.results(category)
    while ours.work(4) or theirs.work(4):
        yield 0
    before, files = ours.history, ours.files
    events = sorted(theirs.files.log.all_events(), key=lambda event: (event.number, event.time))
    events = [event for event in events if event.kind not in (CLEARED, CHECKED)]
    names = {_identity(event): event.record for event in files.log.all_events()}
    for start in range(0, len(events), _LINES_A_WRITE):
        if new := [e for e in events[start : start + _LINES_A_WRITE] if _identity(e) not in names]:
            with files.storage.locked():
                files.log.add(_renumbered(new, ours.last_number(), files, names))
        _check_stored(games.store)
        yield 0.2 * start / len(events)
    if events:
        added["finished game"] += ours.history.played() - before.played()
        days = ours.history.days.keys() - before.days.keys()
        added["daily deal"] += len(days - {game.details.daily for game in ours.history.games})
    new_names = {names[_identity(e)]: e.record for e in events if e.kind == FINISHED}
    new_names |= {name: name for name in theirs.files.record_names() if not is_numbered(name)}
    missing = sorted(new_names.keys() - set(files.record_names()))
    had = {game.record for game in before.games}
    for start in range(0, len(missing), _RECORDS_A_STEP):
        with files.storage.locked():
            for name in missing[start : start + _RECORDS_A_STEP]:
                if text := theirs.files.load_record(new_names[name], str):
                    if not files.write_record(name, text):
                        raise _not_stored(games.store)
                    added["missing record"] += name in had
        yield 0.2 + 0.8 * start / len(missing)


def _renumbered(
    events: list[Event], last: int, files: GameFiles, names: dict[object, str]
) -> list[Event]:
    """Adds each one's new name to `names`."""
    numbers, renumbered = count(last + 1), []
    for event in events:
        if (identity := _identity(event)) in names:
            continue
        names[identity] = NO_RECORD
        if event.kind == FINISHED:
            names[identity] = files.record_name(next(numbers), event.id)
        elif event.kind == BALANCE:  # Its number only says whether it has been cleared.
            names[identity] = f"{next(numbers):06}"
        renumbered.append(event._replace(record=names[identity]))
    return renumbered


def _mark_second_looks(games: Games) -> None:
    """One device may have played a daily deal in CALC, and the other in Card Pro."""
    logs = {category: games.store.files_of(category).log for category in TWINS}
    attempts = {category: first_attempts(log.all_events()) for category, log in logs.items()}
    for category, twin in TWINS.items():
        days, lines = games.results(category).history.days, []
        for day in sorted(attempts[category].keys() & attempts[twin].keys()):
            ours, theirs = attempts[category][day], attempts[twin][day]
            is_later = min(event.time for event in ours) > min(event.time for event in theirs)
            if is_later and ours[0].kind == FINISHED and not days[day].assisted:
                details = Details(assisted=True)
                lines.append(ours[0]._replace(kind=HELPED, record=NO_RECORD, details=details))
        logs[category].add(lines)


def _add_saves(games: Games, source: Games, category: str) -> int:
    """Of one game, every line of play is kept that no other line continues."""
    files, added = games.store.files_of(category), 0
    for ours in games.unfinished(category):
        if ours.state is State.ENDED_ELSEWHERE:
            ours.set_aside()
    kept = list(games.unfinished(category))
    for theirs in source.unfinished(category):
        lines = [ours for ours in kept if ours.notes.id == theirs.notes.id]
        if any(_continues(ours, theirs) for ours in lines):
            continue
        name = next((ours.file.name for ours in lines if _continues(theirs, ours)), new_id())
        ours = games.restore(category, theirs.as_record(), theirs.file._replace(name=name))
        if ours.result and not _series_goes_on(games, ours):
            if not games.was_overtaken(ours):
                ours.keep_record()
            continue
        files.put_save(name, theirs.file.text)
        added += 1
    return added


def _continues(session: Session, other: Session) -> bool:
    match, earlier = session.match, other.match
    if match.history == earlier.history:
        return match.ticks >= earlier.ticks
    return match.history[: len(earlier.history)] == earlier.history


def _series_goes_on(games: Games, session: Session) -> bool:
    standing = session.standing if session.state is State.COUNTED else None
    return standing is not None and standing.winner is None and not games.follower(session)


def _add_pictures(store: Store, source: Store) -> int:
    """A back that is new here becomes the painted one. The others go to the gallery."""
    ours, theirs = store.pictures, source.pictures
    known = set(ours.all().values())
    new = {slot: pixels for slot, pixels in theirs.all().items() if pixels not in known}
    if painted := new.get(PAINTED):
        if replaced := ours.get(PAINTED):
            ours.add_to_gallery(replaced)
        if not ours.replace_painted(painted):
            raise _not_stored(store)
    for pixels, slot in {pixels: slot for slot, pixels in new.items() if pixels != painted}.items():
        if slot.startswith(DRAFT) and not ours.drafts():
            ours.set(DRAFT, pixels)
        elif slot.startswith(GALLERY) and not ours.get(slot):
            ours.set(slot, pixels)
        else:
            ours.add_to_gallery(pixels)
    return len(set(new.values()))


def _add_profiles(store: Store, source: Store) -> int:
    """A different profile of the same name gets a number after it."""
    ours, added = store.profiles(), 0
    for name, text in source.profiles().items():
        if text not in ours.values():
            stem, taken = name.rpartition(".")[0], {each.lower() for each in ours}
            choices = (f"{stem}-{number}.toml" if number > 1 else name for number in count(1))
            free = next(each for each in choices if each.lower() not in taken)
            store.put_profile(free, text)
            ours[free], added = text, added + 1
    return added


def _add_settings(store: Store, source: Store, has_profiles: bool) -> int:
    """Only those that were never chosen here."""
    new = source.settings.stored()
    for name in (*store.settings.stored(), *_OF_THE_DEVICE):
        new.pop(name, None)
    if not has_profiles and new.get(settings.SPEED.name) not in speed.BUILT_IN:
        new.pop(settings.SPEED.name, None)
    if new:
        store.settings.update(new)
    return len(new)
