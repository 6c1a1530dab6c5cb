"""Starts games and resumes them, for both programs."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import cycle

from retro.bots.players import BEST, LEVELS
from retro.bots.thinking import Thinking
from retro.cards import random_deal
from retro.games import REVIEWABLE, rules_of
from retro.games.rules import Options
from retro.match import Match
from retro.play import daily, game_options, series, settings
from retro.play.categories import CALC, game_of, read_record
from retro.play.history import first_endings
from retro.play.notes import Notes, variant_of
from retro.play.results import Results
from retro.play.series import Series
from retro.play.session import Session, State, restored
from retro.record import Record
from retro.store import Store, dates
from retro.store.game_files import new_id
from retro.store.log import BEGUN, WON, Event
from retro.store.safe_storage import THIS_GAME
from retro.store.save import Save

PLAYED_ALREADY = "You have played this daily deal. Only the first attempt counts."
KNOWN_ALREADY = "You have seen this deal {}, so this game counts as assisted."
ENDED_ELSEWHERE = "This game has ended in another window."
WENT_ON_ELSEWHERE = "This match has gone on in another window."


class Games:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._results: dict[str, Results] = {}

    def results(self, category: str) -> Results:
        if category not in self._results:
            files_of = self.store.files_of
            twin = files_of(daily.TWINS[category]).log if category in daily.TWINS else None
            self._results[category] = Results(category, files_of(category), twin)
        return self._results[category]

    def tell(self, notice: str) -> None:
        self.store.notices.add(notice, again=True, about=THIS_GAME)

    # New games. None of them replaces an unfinished one.

    def start(
        self, category: str, match: Match, notes: Notes | None = None, *, is_fresh: bool = False
    ) -> Session:
        notes = notes or Notes(new_id())
        session = Session(self.results(category), match, notes, State.NEW, is_fresh=is_fresh)
        session.save()
        if notes.daily and session.assisted:
            program = "in Card Pro" if category == CALC else "in CALC"
            where = program if session.results.in_twin(match.deal) else "before"
            self.tell(KNOWN_ALREADY.format(where))
        return session

    def deal(
        self, category: str, number: int | None, options: Options | None = None, replays: int = 0
    ) -> Session:
        """With whatever the player chose last: the options, the opponent and the match."""
        game, store = game_of(category), self.store
        options = game_options.for_game(store, game) | (options or {})
        if settings.AS_MANUAL.get(store):  # It may have been turned on since the last deal.
            options |= {o.name: o.default for o in rules_of(game).options if o.is_addition}
        match = Match(game, number, **options)
        notes, double_win = Notes(new_id(), replays=replays), match.rules.double_win
        if match.rules.seats > 1:
            notes = notes._replace(opponent=game_options.opponent(store))
            length = int(game_options.chosen(store, game, game_options.MATCH))
            double = double_win and game_options.chosen(store, game, double_win.option)
            if length > 1:
                level = Series((0,) * match.rules.seats, length, double == "double")
                notes = notes._replace(series=level)
        if number and self.is_todays_first(category, match, notes.opponent):
            notes = notes._replace(daily=dates.today())
        return self.start(category, match, notes, is_fresh=number is None)

    def is_todays_first(self, category: str, match: Match, opponent: str) -> bool:
        """Today's deal is the day's attempt however it is reached, if the task is the same."""
        today = dates.today()
        return (
            daily.is_deal_for(match.game, today, match.deal)
            and opponent in ("", BEST)
            and daily.fixed_options(match.game).items() <= match.options.items()
            and self.results(category).day(today) is None
            and not self._unfinished_with_cards(category, match.deal)
        )

    def _unfinished_with_cards(self, category: str, deal: int) -> list[Session]:
        """An easier variant has the deal's number, but other cards."""
        return [each for each in self.unfinished(category, deal=deal) if not variant_of(each.match)]

    def search_for_deal(self, category: str) -> Thinking[int] | None:
        """None unless the player wants only deals that can be won, and that can be decided."""
        if game_of(category) not in REVIEWABLE or not settings.winnable_only(self.store, category):
            return None
        from retro.bots.solvers import winnable_deal

        return winnable_deal(game_of(category), random_deal())

    def daily(self, category: str, day: date | None = None) -> Session:
        """The day's first attempt, new or unfinished; after that, the deal as any other."""
        game, day = game_of(category), day or dates.today()
        deal, entry = daily.deal_for(game, day), self.results(category).day(day)
        waiting = self._unfinished_with_cards(category, deal)
        if first := next((each for each in waiting if each.notes.daily == day), None):
            return first
        options = game_options.for_game(self.store, game) | daily.fixed_options(game)
        match = Match(game, deal, **options)
        notes = Notes(new_id(), BEST if rules_of(game).seats > 1 else "")
        if entry is None or entry.outcome == BEGUN:
            return self.start(category, match, notes._replace(daily=day))
        self.tell(PLAYED_ALREADY)
        if waiting:
            return waiting[0]
        return self.start(category, match, notes._replace(assisted=True))

    def next_in_series(self, session: Session) -> Session:
        """The next game is saved before this one is let go, so that no kill loses the series."""
        with self.results(session.category).files.storage.locked():
            if following := self.follower(session):
                self.tell(WENT_ON_ELSEWHERE)
            else:
                match, last = session.match, session.notes
                won = bool(session.result and session.result.details.outcome == WON)
                options = match.options | match.rules.next_options(won)
                notes = Notes(series.next_id(last.id), last.opponent, series=session.standing)
                match = Match(match.game, series.next_deal(last.id), **options)
                following = self.start(session.category, match, notes)
                following.keep()
            session.mark_followed()
        return following

    def follower(self, session: Session) -> Session | None:
        """The latest game of its series, if any has been dealt after this one."""
        results, game_id, last = self.results(session.category), session.notes.id, None
        while True:
            deal = series.next_deal(game_id)
            saved = (each for each in self.unfinished(session.category, deal=deal) if each.standing)
            if following := next(saved, None):
                return following
            ended = [e for e in first_endings(results.about(deal)) if e.details.standing]
            if not ended:
                return last and self.finished(session.category, last)
            last, game_id = ended[0], ended[0].id

    # Games that have been begun

    def unfinished(self, *categories: str, deal: int | None = None) -> Iterator[Session]:
        """The latest first, each replayed when it is reached. Unseen endings are among them."""
        now = dates.now()
        saves = [
            # A save from a clock that was ahead would otherwise be offered first for ever.
            (time if (time := game.notes.get("date", "")) <= now else "", category, name)
            for category in categories
            for name, game in self._saves(category)
            if deal in (None, game.deal)
        ]
        for _, category, name in sorted(saves, reverse=True):
            if (session := self.load(category, name)) and self._settle(session):
                yield session

    def _settle(self, session: Session) -> bool:
        """Finish what a killed copy left half done. False if nothing is left to resume."""
        if session.state is State.ENDED_ELSEWHERE and self.was_overtaken(session):
            session.discard()
            return False
        session.save()
        if session.awaits_next_game and self.follower(session):
            session.mark_followed()
        return session.is_unfinished

    def was_overtaken(self, session: Session) -> bool:
        """Whether the ending that counted came by all of this session's moves."""
        counted = session.result and self.results(session.category).record(session.result)
        history = tuple(session.match.history)
        return bool(counted and counted.moves[: len(history)] == history)

    def count_unfinished(self, category: str, deal: int | None = None) -> int:
        return sum(deal in (None, game.deal) for _, game in self._saves(category))

    def load(self, category: str, name: str) -> Session | None:
        def parse(text: str) -> Session:
            game = read_record(category, text)
            return self.restore(category, game, Save(name, text, game.moves))

        return self.store.files_of(category).load_save(name, parse)

    def restore(self, category: str, game: Record, file: Save) -> Session:
        """Raises ValueError."""
        session = restored(self.results(category), game, file)
        if session.match.rules.seats > 1 and session.notes.opponent not in LEVELS:
            session.notes = session.notes._replace(opponent=game_options.opponent(self.store))
        return session

    def finished(self, category: str, result: Event) -> Session | None:
        """A game at the ending that counted. None if its record has gone."""
        game = self.results(category).record(result)
        return game and self.restore(category, game, Save(result.id))

    def _saves(self, category: str) -> Iterator[tuple[str, Record]]:
        files = self.store.files_of(category)
        for name in files.save_names():
            if game := files.load_save(name, partial(read_record, category)):
                yield name, game


class Offer:
    """Goes round the unfinished games, for a box that offers them one at a time."""

    def __init__(
        self, games: Games, category: str, deal: int | None = None, besides: Session | None = None
    ) -> None:
        """`besides` is a game to leave out, because it is on the table already."""
        left_out = besides.file.name if besides and besides.file.text else None
        others = (s for s in games.unfinished(category, deal=deal) if s.file.name != left_out)
        self._sessions = cycle(enumerate(others, 1))
        self.advance()
        self.count = games.count_unfinished(category, deal) - bool(left_out)

    def advance(self) -> None:
        self.session: Session | None
        self.number, self.session = next(self._sessions, (0, None))


def options_to_repeat(session: Session) -> Options | None:
    """For another deal after this one. None where the player's own options come back."""
    if session.notes.daily or session.notes.challenge:
        return None
    for_this_game = session.match.rules.next_options(True)
    return {n: value for n, value in session.match.options.items() if n not in for_this_game}
