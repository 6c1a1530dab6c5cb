"""`retro stats`: the statistics as text, or every finished game as CSV."""

import csv
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from retro.games import TITLES, rules_of
from retro.play import daily, progress
from retro.store import Store, calendar, open_store
from retro.store.charts import Chart
from retro.store.statistics import EVERY_LEVEL, Summary, result_of
from retro.support import streams

COLUMNS = ("game", "date", "deal", "result", "score", "level", "assisted", "ended", "daily")
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", " .:-=+*#@"
_BANDS = 20
_KINDS = ("unaided", "assisted")
_FORFEITS = {"resign": "resigned", "timeout": "out of time"}


def run(given: Namespace) -> None:
    store, categories = open_store(), [given.game] if given.game else ["calc", *TITLES]
    if given.csv:
        write_csv(store, categories)
    else:
        streams.say(*lines(store, categories))
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")


def write_csv(store: Store, categories: Sequence[str]) -> None:
    """Every cell is a number, a date or one of our own words, so none can be a formula."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    for category in categories:
        store.whole_summary(category)
        for number in store.numbers(category):
            if not (game := store.finished_game(category, number)):
                continue
            result, verdict = result_of(number, game), game.notes["result"].split()[0]
            level = progress.level_label(result.level)
            ended = _FORFEITS.get("".join(game.moves[-1:]), "")
            writer.writerow(
                (
                    *(category, result.date.strip("?"), game.deal, verdict, result.score),
                    level if level[:1].isalnum() else "",
                    *("yes" if result.assisted else "no", ended, calendar.day_in(game.notes)),
                )
            )


def lines(store: Store, categories: Sequence[str]) -> Iterator[str]:
    summaries = {category: store.whole_summary(category) for category in categories}
    played = {name: s for name, s in summaries.items() if any(t.played for t in s.statistics)}
    if not played:
        yield "No finished games yet."
    for number, (category, summary) in enumerate(played.items()):
        yield from [""] * bool(number)
        yield TITLES.get(category, "CALC")
        yield from (f"  {line}".rstrip() for line in _figures(category, summary))
        if days := store.days(category):
            won = sum(day.outcome == calendar.WON for day in days.values())
            wins = f", {won} won" * rules_of(progress.game_of(category)).contest
            yield f"  Daily deals: {len(days)} played{wins}. {daily.streak_words(days)}."


def _figures(category: str, summary: Summary) -> Iterator[str]:
    levels = list(summary.levels) or [EVERY_LEVEL]
    levels += [EVERY_LEVEL] * (len(levels) > 1)
    rows = {}
    for level in levels:
        for assisted, kind in enumerate(_KINDS):
            if (tally := summary.tally(level, bool(assisted))).played:
                name = f"{progress.level_label(level)}, {kind}" if summary.levels else kind.title()
                rows[name] = progress.figures(category, tally)
    for tally, kind in zip(summary.series, _KINDS, strict=True):
        if tally.played:
            rows[f"Matches, {kind}"] = progress.figures(category, tally)
    width = max(map(len, rows))
    labels = list(next(iter(rows.values())))
    yield " " * width + "".join(f"{label:>{max(7, len(label) + 2)}}" for label in labels)
    for name, row in rows.items():
        cells = (f"{row[label]:>{max(7, len(label) + 2)}}" for label in labels)
        yield f"{name:<{width}}" + "".join(cells)
    for assisted, kind in enumerate(_KINDS):
        if (chart := summary.chart(EVERY_LEVEL, bool(assisted))).form:
            yield from _charts(category, chart, kind)


def _charts(category: str, chart: Chart, kind: str) -> Iterator[str]:
    blocks = _BLOCKS if "utf" in (sys.stdout.encoding or "").lower() else _PLAIN_BLOCKS
    low, high, games = progress.spread(category, chart, _BANDS)
    form = "".join(blocks[height] for height in progress.form(category, chart, 8))
    bars = "".join(blocks[-(-8 * count // max(1, *games))] for count in games)
    yield f"Recent form, {kind}: {form}"
    if chart.spread:
        yield f"Spread, {kind}: {low} [{bars}] {high} {progress.SCALES[category].unit}"
