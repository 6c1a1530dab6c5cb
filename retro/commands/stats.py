"""`retro stats`: the statistics as text, or every finished game as CSV."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterator

from retro.games import rules_of
from retro.play import progress
from retro.play.categories import CATEGORIES, game_of, scale_of
from retro.play.daily import Calendar
from retro.play.games import Games
from retro.play.history import History
from retro.store import open_store
from retro.store.log import WON
from retro.store.tally import EVERY_LEVEL, MATCHES, Tally
from retro.support import streams

COLUMNS = ("game", "date", "deal", "result", "score", "level", "assisted", "ended", "daily")
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:-=+*#@"
_BANDS = 20
_KINDS = {False: "unaided", True: "assisted"}
_FORFEITS = {"resign": "resigned", "timeout": "out of time"}


def run(given: Namespace) -> None:
    games = Games(open_store())
    histories = dict(_histories(games, [given.game] if given.game else list(CATEGORIES)))
    if given.csv:
        _write_csv(histories)
    else:
        streams.say(*_lines(histories))
    for notice in games.store.take_notices():
        streams.report(f"retro: {notice}")


def _histories(games: Games, categories: list[str]) -> Iterator[tuple[str, History]]:
    report = streams.progress(lambda left: f"Adding up your games: {left:,} to go", 0.8)
    for category in categories:
        results = games.results(category)
        while results.work():
            report(results.behind)
        list(games.unfinished(category))  # This counts a game whose ending a kill cut short.
        yield category, results.history


def _write_csv(histories: dict[str, History]) -> None:
    """Every cell is a number, a date or one of our own words, so none can be a formula."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    for category, history in histories.items():
        labels = {level: progress.level_label(level) for level in history.levels}
        for game in history.games:
            how, day = game.details, game.day.strip("?")
            helped, ended = "yes" if how.assisted else "no", _FORFEITS.get(how.ended)
            row = category, day, game.deal, how.outcome, how.score, labels.get(how.level)
            writer.writerow((*row, helped, ended, how.daily))


def _lines(histories: dict[str, History]) -> list[str]:
    lines = []
    for category, history in histories.items():
        figures = list(_figures(category, history)) if history.played() else []
        if (calendar := Calendar(history.days)).days:
            won = sum(day.outcome == WON for day in calendar.days.values())
            wins = f", {won} won" if rules_of(game_of(category)).contest else ""
            tried = f"{len(calendar.days)} played{wins}"
            figures.append(f"Daily deals: {tried}. {calendar.streak_words}.")
        if figures:
            lines += ["", CATEGORIES[category], *(f"  {line}".rstrip() for line in figures)]
    return lines[1:] or ["No finished games yet."]


def _figures(category: str, history: History) -> Iterator[str]:
    groups = [*history.levels, *([] if len(history.levels) == 1 else [EVERY_LEVEL]), MATCHES]
    rows = {}
    for group in groups:
        for assisted, kind in _KINDS.items():
            if (tally := history.tally(group, assisted)).played:
                name = f"{progress.level_label(group)}, {kind}" if history.levels else kind.title()
                rows[name] = progress.figures(category, tally)
    width = max(map(len, rows))
    labels = list(next(iter(rows.values())))
    yield " " * width + "".join(f"{label:>{max(7, len(label) + 2)}}" for label in labels)
    for name, row in rows.items():
        cells = (f"{row[label]:>{max(7, len(label) + 2)}}" for label in labels)
        yield f"{name:<{width}}" + "".join(cells)
    for assisted, kind in _KINDS.items():
        if (tally := history.tally(EVERY_LEVEL, assisted)).form:
            yield from _charts(category, tally, kind)


def _charts(category: str, tally: Tally, kind: str) -> Iterator[str]:
    blocks = _BLOCKS if "utf" in (sys.stdout.encoding or "").lower() else _PLAIN_BLOCKS
    low, high, heights = progress.spread(category, tally, _BANDS, 8)
    form = "".join(blocks[height] for height in progress.form(category, tally, 8))
    yield f"Recent form, {kind}: {form}"
    if tally.spread:
        bars = "".join(blocks[height] for height in heights)
        yield f"Spread, {kind}: {low} [{bars}] {high} {scale_of(category).unit}"
