"""What a category's finished games add up to."""

from collections.abc import Mapping
from typing import NamedTuple

from retro.games import TITLES, rules_of
from retro.match import FORFEITS, PLAYER, Match
from retro.record import Record
from retro.store import charts, dates, fields
from retro.store.charts import Chart, Mark

FORMAT = 3
RECENT = 20
UNKNOWN_LEVEL = "earlier"  # of games counted when levels were not recorded
EVERY_LEVEL = "*"
_YES_NO = {"yes": True, "no": False}


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best: int | None = None
    scored: int = 0  # the games whose scores make the average
    total: int = 0

    @property
    def average(self) -> float | None:
        return self.total / self.scored if self.scored else None

    def after(self, won: bool, score: int | None, lower_is_better: bool) -> "Tally":
        streak = self.streak + 1 if won else 0
        tally = self._replace(played=self.played + 1, won=self.won + won, streak=streak)
        tally = tally._replace(best_streak=max(streak, self.best_streak))
        if score is None:
            return tally
        better = min if lower_is_better else max
        best = score if self.best is None else better(score, self.best)
        return tally._replace(best=best, scored=self.scored + 1, total=self.total + score)


class Statistics(NamedTuple):
    plain: Tally = Tally()
    assisted: Tally = Tally()

    def after(self, game: Record) -> "Statistics":
        won, score = read_result(game)
        return self.adding(game.notes.get("assisted") == "yes", won, *_rating(game, won, score))

    def adding(
        self, helped: bool, won: bool, score: int | None = None, lower_is_better: bool = False
    ) -> "Statistics":
        outcome = won, score, lower_is_better
        if not helped:
            return Statistics(self.plain.after(*outcome), self.assisted)
        # An assisted loss ends the plain streak, or a hint just before losing would save it.
        plain = self.plain if won else self.plain._replace(streak=0)
        return Statistics(plain, self.assisted.after(*outcome))


class Result(NamedTuple):
    deal: int
    score: int
    won: bool
    assisted: bool
    date: str  # the local day, such as 1992-03-14
    name: str  # for Store.finished_record
    resigned: bool = False
    level: str = ""


class Summary(NamedTuple):
    """The finished records up to a number, added up."""

    last: int = 0
    statistics: Statistics = Statistics()
    recent: tuple[Result, ...] = ()  # newest first
    levels: Mapping[str, Statistics] = {}  # empty if the game has none
    version: int = FORMAT  # 1 lacks the levels and who resigned, and 2 the charts
    series: Statistics = Statistics()
    charts: Mapping[tuple[str, bool], Chart] = {}  # by level, and whether assisted
    cleared: int = 0  # the records up to this one are left out

    def after(self, number: int, game: Record) -> "Summary":
        result, levels, drawn = result_of(number, game), dict(self.levels), dict(self.charts)
        if result.level:
            levels[result.level] = levels.get(result.level, Statistics()).after(game)
        mark = Mark(result.won, _rating(game, result.won, result.score)[0])
        for level in filter(None, (EVERY_LEVEL, result.level)):
            drawn[level, result.assisted] = self.chart(level, result.assisted).after(mark)
        recent = (result, *self.recent)[:RECENT]
        series = self.series
        if verdict := game.notes.get("match-result", "").split():
            series = series.adding("assisted" in verdict, "won" in verdict)
        totals = self.statistics.after(game)
        return Summary(number, totals, recent, levels, FORMAT, series, drawn, self.cleared)

    def tally(self, level: str, assisted: bool) -> Tally:
        both = self.statistics if level == EVERY_LEVEL else self.levels.get(level, Statistics())
        return both[assisted]

    def chart(self, level: str, assisted: bool) -> Chart:
        return self.charts.get((level, assisted), Chart())


def result_of(number: int, game: Record) -> Result:
    won, score = read_result(game)
    helped, day = game.notes.get("assisted") == "yes", dates.local_day(game.notes.get("date", ""))
    resigned = game.moves[-1:] == ("resign",)
    return Result(game.deal, score, won, helped, day, name_of(number), resigned, level_of(game))


def level_of(game: Record) -> str:
    """The opponent's level, or a one-player game's options, such as 'seconds=90,passes=3'."""
    rules = rules_of(game.game)
    if rules.seats > 1:
        level = game.notes.get("opponent", "")
        return level if level.isascii() and level.isalpha() else UNKNOWN_LEVEL
    return options_level({o.name: game.options.get(o.name, o.default) for o in rules.options})


def options_level(options: Mapping[str, int | str]) -> str:
    return ",".join(f"{name}={value}" for name, value in options.items()).replace(" ", "")


def upgraded(old: Summary, recount: Summary) -> Summary:
    """An earlier version's totals stay. What it lacks comes from the records still kept."""
    again = {result.name: result for result in recount.recent}
    recent = tuple(again.get(each.name, each)._replace(date=each.date) for each in old.recent)
    levels = old.levels
    if old.version == 1 and recount.levels:
        whole = recount.statistics == old.statistics
        levels = recount.levels if whole else {UNKNOWN_LEVEL: old.statistics}
    return old._replace(recent=recent, levels=levels, version=FORMAT, charts=recount.charts)


def name_of(number: int) -> str:
    return f"{number:06}"


def _rating(game: Record, won: bool, score: int) -> tuple[int | None, bool]:
    """The score if it counts towards best and average, and whether lower is better."""
    rules = rules_of(game.game)
    given_up = any(move in FORFEITS for move in game.moves[-1:])
    if rules.scores_are_places:  # whoever is never out is last, if the game was played to the end
        return score or (None if given_up else rules.seats), True
    if rules.low_score_is_best:  # giving up takes few moves
        return score if won else None, True
    return None if given_up and not rules.contest else score, False


def write_result(match: Match, category: str = "") -> str:
    """A finished record's 'result' line, which spares a recount from replaying every game."""
    winner = match.rules.winner(match.state) if match.turn is not None else match.winner
    verdict = "won" if winner == PLAYER else "lost" if match.rules.contest else "scored"
    placed = match.rules.cards_placed if category == match.game else None
    return f"{verdict} {placed(match.state) if placed else match.scores[PLAYER]}"


def read_result(game: Record) -> tuple[bool, int]:
    verdict, score = game.notes.get("result", "").split()
    if verdict not in ("won", "lost", "scored") or len(score) > 9 or game.game not in TITLES:
        raise ValueError("no game has this result")
    return verdict == "won", int(score)


def write(summary: Summary) -> str:
    lines: dict[str, object] = {"last": summary.last, "cleared": summary.cleared}
    for kind, tally in summary.statistics._asdict().items():
        for name, value in tally._asdict().items():
            lines[f"{kind}.{name}"] = "none" if value is None else value
    groups = {f"level {level}": both for level, both in summary.levels.items()}
    groups |= {"matches": summary.series} if summary.series != Statistics() else {}
    for group, both in groups.items():
        for kind, tally in both._asdict().items():
            lines[f"{group} {kind}"] = " ".join(str(value).lower() for value in tally)
    for (level, helped), chart in summary.charts.items():
        lines[f"chart {level} {Statistics._fields[helped]}"] = chart
    for deal, score, won, assisted, day, name, resigned, level in summary.recent:
        lines[name] = f"{deal} {score} {_yes_no(won)} {_yes_no(assisted)} {day}"
        lines[name] = f"{lines[name]} {_yes_no(resigned)} {level}"
    lines["results"] = len(summary.recent)  # last, to show a file that was cut short
    return fields.write(lines, FORMAT)


def read(text: str) -> Summary:
    lines = fields.read(text, FORMAT)
    try:
        statistics = Statistics(_read_tally(lines, "plain"), _read_tally(lines, "assisted"))
        recent = tuple(_read_recent(name, lines[name]) for name in lines if name.isdecimal())
        names = dict.fromkeys(name.split()[1] for name in lines if name.startswith("level "))
        levels = {name: _read_group(lines, f"level {name}") for name in names}
        summary = Summary(int(lines["last"]), statistics, recent, levels, fields.version(text))
        summary = summary._replace(charts=_read_charts(lines), cleared=int(lines.get("cleared", 0)))
        if "matches plain" in lines:
            summary = summary._replace(series=_read_group(lines, "matches"))
        complete = int(lines["results"]) == len(recent)
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None
    if not complete or summary.last < sum(tally.played for tally in statistics):
        raise ValueError("the totals disagree")
    return summary


def _yes_no(truth: bool) -> str:
    return "yes" if truth else "no"


def _read_tally(lines: dict[str, str], kind: str) -> Tally:
    counts = {name: int(lines[f"{kind}.{name}"]) for name in Tally._fields if name != "best"}
    best = lines[f"{kind}.best"]
    tally = Tally(best=None if best == "none" else int(best), **counts)
    in_order = 0 <= tally.streak <= tally.best_streak <= tally.won <= tally.played
    if not (in_order and 0 <= tally.scored <= tally.played and abs(tally.total) < 10**15):
        raise ValueError("the counts are impossible")
    return tally


def _read_group(lines: dict[str, str], group: str) -> Statistics:
    def tally(kind: str) -> Tally:
        values = zip(Tally._fields, lines[f"{group} {kind}"].split(), strict=True)
        return _read_tally({f"{kind}.{name}": value for name, value in values}, kind)

    return Statistics(tally("plain"), tally("assisted"))


def _read_charts(lines: dict[str, str]) -> dict[tuple[str, bool], Chart]:
    names = (name.split(" ") for name in lines if name.startswith("chart "))
    return {
        (level, kind == "assisted"): charts.read(lines[f"chart {level} {kind}"])
        for _, level, kind in names
    }


def _read_recent(name: str, line: str) -> Result:
    deal, score, won, assisted, day, *since_2 = line.split()
    result = Result(int(deal), int(score), _YES_NO[won], _YES_NO[assisted], day, name)
    return result._replace(resigned=since_2[:1] == ["yes"], level="".join(since_2[1:]))
