"""`retro stats`: the statistics as text, or every finished game as CSV."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterator

from retro.play import margins, progress
from retro.play.categories import CATEGORIES, game_of, scale_of
from retro.play.daily import Calendar
from retro.play.games import Games
from retro.play.history import History
from retro.play.results import Results
from retro.store import open_store
from retro.store.log import WON
from retro.store.tally import EVERY_LEVEL, MATCHES, Tally
from retro.support import streams
from retro.support.words import capitalised

COLUMNS: tuple[str, ...] = (
    "game",
    "date",
    "deal",
    "result",
    "score",
    "level",
    "assisted",
    "ended",
    "daily",
)
COLUMNS += ("level_name", "opponent_score", "skunk")
_MOST_REPLAYED = 20  # An older line needs its record replayed, which takes about 10 ms.
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:-=+*#@"
_BANDS = 20
_KINDS = {False: "unaided", True: "assisted"}
_FORFEITS = {"resign": "resigned", "timeout": "out of time"}


def run(given: Namespace) -> None:
    games = Games(open_store())
    histories = dict(_histories(games, [given.game] if given.game else list(CATEGORIES)))
    if given.csv:
        _write_csv(games, histories)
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


def _write_csv(games: Games, histories: dict[str, History]) -> None:
    """Every cell is a number, a date or one of our own words, so none can be a formula."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    for category, history in histories.items():
        labels = {level: progress.level_label(level) for level in history.levels}
        names = {level: progress.level_name(category, level) for level in history.levels}
        found = _margins(games.results(category), history)
        for game, margin in zip(history.games, found, strict=True):
            how, day = game.details, game.day.strip("?")
            helped, ended = "yes" if how.assisted else "no", _FORFEITS.get(how.ended)
            row = category, day, game.deal, how.outcome, how.score, labels.get(how.level)
            more = helped, ended, how.daily, names.get(how.level), *(margin or ("", ""))
            writer.writerow((*row, *more))


def _margins(results: Results, history: History) -> list[margins.Margin | None]:
    game = game_of(results.category)
    kinds = {result.details for result in history.games}
    known = {how: margins.margin_of(game, how) for how in kinds}
    untold = {how for how in kinds if margins.needs_record(game, how)}
    older = [result for result in history.games if result.details in untold][-_MOST_REPLAYED:]
    found = {it.record: margins.margin_in_record(it.details, results.played(it)) for it in older}
    return [found.get(result.record) or known[result.details] for result in history.games]


def _lines(histories: dict[str, History]) -> list[str]:
    lines = []
    for category, history in histories.items():
        figures = list(_figures(category, history)) if history.played() else []
        if (calendar := Calendar(history.days)).days:
            won = sum(day.outcome == WON for day in calendar.days.values())
            wins = f", {won} won" if progress.has_losses(category) else ""
            tried = f"{len(calendar.days)} played{wins}"
            figures.append(f"Daily deals: {tried}. {calendar.streak_words}.")
        if figures:
            lines += ["", CATEGORIES[category], *(f"  {line}".rstrip() for line in figures)]
    return lines[1:] or ["No finished games yet."]


def _figures(category: str, history: History) -> Iterator[str]:
    groups = [*history.levels, *([] if len(history.levels) == 1 else [EVERY_LEVEL]), MATCHES]
    rows = {}
    charts: list[str] = []
    for group in groups:
        scores = progress.are_scores_comparable(history, group)
        for assisted, kind in _KINDS.items():
            if (tally := history.tally(group, assisted)).played:
                name = f"{progress.level_name(category, group)}, {kind}" if history.levels else kind
                rows[capitalised(name)] = progress.figures(category, tally, scores)
                charts += _charts(category, tally, name) if scores else []
    width = max(map(len, rows))
    columns = {label: max(7, len(label) + 2) for label in next(iter(rows.values()))}
    yield " " * width + "".join(label.rjust(room) for label, room in columns.items())
    for name, row in rows.items():
        cells = (row.get(label, "").rjust(room) for label, room in columns.items())
        yield name.ljust(width) + "".join(cells)
    yield from charts


def _charts(category: str, tally: Tally, name: str) -> Iterator[str]:
    blocks = _BLOCKS if "utf" in (sys.stdout.encoding or "").lower() else _PLAIN_BLOCKS
    if form := progress.form(category, tally, 8):
        yield f"Recent form, {name}: {''.join(blocks[height] for height in form)}"
    if spread := progress.spread(category, tally, _BANDS, 8):
        bars = "".join(blocks[height] for height in spread.heights)
        yield f"Spread, {name}: {spread.low} [{bars}] {spread.high} {scale_of(category).unit}"
