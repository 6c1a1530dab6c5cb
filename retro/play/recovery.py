"""Gives a log the lines that it lacks: from finished records, and from earlier releases' files.

Each line depends only on what it is made from, and a repeated line changes no figure. So this may
be stopped at any point, and two copies may do it at once.
"""

from binascii import crc32
from collections import Counter
from collections.abc import Iterator
from functools import partial

from retro.games import rules_of
from retro.play.categories import game_of, read_record
from retro.play.history import History
from retro.play.notes import logged_score, outcome_word, result_of
from retro.store import dates
from retro.store.game_files import GameFiles, is_numbered
from retro.store.log import (
    BALANCE,
    BEGUN,
    CHECKED,
    CLEARED,
    EARLIER,
    FINISHED,
    Details,
    Event,
    number_of,
)
from retro.store.old_formats import OldFiles, Recent, Statistics
from retro.store.safe_storage import DAMAGED
from retro.store.tally import EVERY_LEVEL, MATCHES, UNKNOWN_LEVEL, Tally

_LINES_A_WRITE = 500
_RECORDS_A_SLICE = 5
_BLANK = Event(dates.EARLIEST, dates.EARLIEST[:10], "", EARLIER, 0)


def is_migration_due(files: GameFiles) -> bool:
    return OldFiles(files).exist() and not files.log.containing(CHECKED)


def recover(category: str, files: GameFiles) -> Iterator[int]:
    """Yields after each slice of work, with the number of records to go. The log is all parsed."""
    log, old = files.log, OldFiles(files)
    checked = max((e.details.damaged for e in log.events if e.kind == CHECKED), default=-1)
    if log.damaged > max(0, checked):
        files.storage.notices.add_for_file("Left out a damaged line of {}", log.key)
    elif checked >= 0 or not old.exist():
        yield from _add_results(category, files, Statistics())
        return
    totals, known = old.statistics(), [e for e in log.events if e.id == EARLIER]
    cleared = _BLANK._replace(kind=CLEARED, record=f"{totals.cleared:06}")
    first = [*old.days(), cleared] if totals.cleared else old.days()
    log.add(event for event in first if event not in known)
    yield from _add_results(category, files, totals)
    log.parse_more(log.unparsed)
    finished, marks = {event.deal for event in log.events if event.kind == FINISHED}, []
    for events in old.deals():
        marks += [event for event in events if event.kind != BEGUN or event.deal not in finished]
        yield 1
    done = _BLANK._replace(kind=CHECKED, details=Details(damaged=log.damaged))
    # A file that cannot be read just now must not be taken for one that was deleted.
    if all(
        fault == DAMAGED
        for key, fault in files.storage.faults.items()
        if key.startswith(f"{files.folder}/")
    ):
        log.add([*marks, *_balances(category, files, totals), done])


def _add_results(category: str, files: GameFiles, totals: Statistics) -> Iterator[int]:
    """An earlier release went by the records' numbers, so its times are made to rise with them."""
    times = {event.record: event.time for event in files.log.events if event.kind == FINISHED}
    missing = set(filter(is_numbered, {*files.record_names(), *totals.recent}.difference(times)))
    names = sorted({*missing, *times}, key=lambda name: (number_of(name), name)) if missing else []
    latest, found, left = dates.EARLIEST, [], len(missing)
    for name in names:
        if name in times:
            latest = times[name]
            continue
        if event := _result(category, files, name, totals.recent.get(name)):
            is_old = number_of(name) <= totals.last
            latest = dates.after(latest, event.time) if is_old else event.time
            found.append(event._replace(time=latest))
        left -= 1
        if len(found) == _LINES_A_WRITE or not left:
            files.log.add(found)
            found = []
        if left % _RECORDS_A_SLICE == 0:
            yield left


def _result(category: str, files: GameFiles, name: str, recent: Recent | None) -> Event | None:
    """The old statistics remember the last twenty games, even if their records have gone."""
    event = files.load_record(name, partial(_read_result, category, name))
    day = recent.day if recent and dates.parse(recent.day) else "?"
    if event or not recent:
        return event._replace(day=day) if event and day != "?" else event
    rules, ended = rules_of(game_of(category)), "resign" if recent.resigned else ""
    has_levels = rules.seats > 1 or any(not option.makes_variant for option in rules.options)
    level = recent.level or (UNKNOWN_LEVEL if has_levels else "")
    outcome = outcome_word(game_of(category), won=recent.won)
    score = logged_score(game_of(category), recent.score, ended)
    details = Details(outcome, score, ended, level, recent.assisted)
    time = dates.after(dates.EARLIEST, f"{day}T00:00+14:00")  # The day began there first.
    return Event(time, day, FINISHED, f"{EARLIER}{name}", recent.deal, name, details)


def _read_result(category: str, name: str, text: str) -> Event:
    return result_of(name, read_record(category, text))


def _balances(category: str, files: GameFiles, totals: Statistics) -> Iterator[Event]:
    """What the old totals hold beyond the lines, if any of their records has gone."""
    finished = (event for event in files.log.events if event.kind == FINISHED)
    covered = [event for event in finished if totals.cleared < event.number <= totals.last]
    kept = {event.record for event in covered if not event.id.startswith(EARLIER)}
    if len(kept) >= totals.played:
        return
    history, old = History(game_of(category), covered), dict(totals.tallies)
    if totals.version == 1 and history.levels:
        old |= {(UNKNOWN_LEVEL, was): old[EVERY_LEVEL, was] for was in (False, True)}
    time = max([dates.EARLIEST, *(event.time for event in covered)])
    origin = f"{EARLIER}{crc32(repr((totals.tallies, len(kept))).encode()):08x}"
    for group in dict.fromkeys([*(group for group, _ in old), *history.levels, MATCHES]):
        for assisted in (False, True):
            whole, part = old.get((group, assisted), Tally()), history.tally(group, assisted)
            spread = Counter(whole.spread)
            spread.subtract(part.spread if totals.version > 2 else {})
            rest = whole._replace(
                played=whole.played - part.played,
                won=whole.won - part.won,
                scored=whole.scored - part.scored,
                total=whole.total - part.total,
                spread={score: games for score, games in spread.items() if games},
            )
            if whole.played or part.played:
                details = Details(level=group, assisted=assisted, tally=rest)
                time = dates.after(time, "")  # Rising times keep the levels in their order.
                yield Event(time, _BLANK.day, BALANCE, origin, 0, f"{totals.last:06}", details)
