"""What a category's finished games add up to."""

from typing import NamedTuple

from retro.games import TITLES, rules_of
from retro.match import FORFEITS, PLAYER, Match
from retro.record import Record
from retro.store import dates, fields

RECENT = 20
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


class Result(NamedTuple):
    deal: int
    score: int
    won: bool
    assisted: bool
    date: str  # the local day, such as 1992-03-14
    name: str  # for Store.finished_record


class Summary(NamedTuple):
    """The finished records up to a number, added up."""

    last: int = 0
    statistics: Statistics = Statistics()
    recent: tuple[Result, ...] = ()  # newest first

    def after(self, number: int, game: Record) -> "Summary":
        won, score = read_result(game)
        helped = game.notes.get("assisted") == "yes"
        outcome = won, *_rating(game, won, score)
        plain, assisted = self.statistics
        if not helped:
            plain = plain.after(*outcome)
        else:
            assisted = assisted.after(*outcome)
            if not won:  # or a hint just before losing would save any streak
                plain = plain._replace(streak=0)
        day = dates.local_day(game.notes.get("date", ""))
        result = Result(game.deal, score, won, helped, day, name_of(number))
        return Summary(number, Statistics(plain, assisted), (result, *self.recent)[:RECENT])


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
    verdict = "won" if match.winner == PLAYER else "lost" if match.rules.contest else "scored"
    placed = match.rules.cards_placed if category == match.game else None
    return f"{verdict} {placed(match.state) if placed else match.scores[PLAYER]}"


def read_result(game: Record) -> tuple[bool, int]:
    verdict, score = game.notes.get("result", "").split()
    if verdict not in ("won", "lost", "scored") or len(score) > 9 or game.game not in TITLES:
        raise ValueError("no game has this result")
    return verdict == "won", int(score)


def write(summary: Summary) -> str:
    lines: dict[str, object] = {"last": summary.last}
    for kind, tally in summary.statistics._asdict().items():
        for name, value in tally._asdict().items():
            lines[f"{kind}.{name}"] = "none" if value is None else value
    for deal, score, won, assisted, day, name in summary.recent:
        lines[name] = f"{deal} {score} {_yes_no(won)} {_yes_no(assisted)} {day}"
    lines["results"] = len(summary.recent)  # last, to show a file that was cut short
    return fields.write(lines)


def read(text: str) -> Summary:
    lines = fields.read(text)
    try:
        statistics = Statistics(_read_tally(lines, "plain"), _read_tally(lines, "assisted"))
        recent = tuple(_read_recent(name, lines[name]) for name in lines if name.isdecimal())
        summary = Summary(int(lines["last"]), statistics, recent)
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


def _read_recent(name: str, line: str) -> Result:
    deal, score, won, assisted, day = line.split()
    return Result(int(deal), int(score), _YES_NO[won], _YES_NO[assisted], day, name)
