"""Keeps the game on the table up to date when it is also open in another window or tab."""

from collections.abc import Callable, Iterable

from retro.machines.events import Button, Event, Key
from retro.match import PLAYER
from retro.play.games import ENDED_ELSEWHERE, WENT_ON_ELSEWHERE, Games
from retro.play.session import Session, State
from retro.store.log import EARLIER

GOING_ON = "This game has gone on in another window."
UNCOUNTED = "This game has ended in another window, so it does not count here."
_FRAMES_BETWEEN_LOOKS = 15
_FRAMES_BETWEEN_RETRIES = 300


def newer_version(games: Games, session: Session) -> tuple[Session, str] | None:
    """The game as another copy has left it, and what to tell the player. None if it is current."""
    category, file = session.category, session.file
    stored = games.store.files_of(category).load_save(file.name, str)
    if stored not in (None, file.text) and (other := games.load(category, file.name)):
        if other.match.history != session.match.history:
            return other, ENDED_ELSEWHERE if other.match.turn is None else GOING_ON
        session.absorb(other)
    session.read_log()
    may_have_gone_on = session.awaits_next_game or session.state is State.FOLLOWED
    if may_have_gone_on and (following := games.follower(session)):
        session.mark_followed()
        return following, WENT_ON_ELSEWHERE
    if session.result and not stored and _gives_way(session):
        ended = games.finished(category, session.result)
        return (ended, ENDED_ELSEWHERE) if ended else None
    if session.state is State.NEW and (day := session.notes.daily):
        events = games.results(category).about(session.match.deal)
        if any(event.details.daily == day and event.id != EARLIER for event in events):
            other = games.daily(category, day)
            if other.begun or not other.notes.daily:
                return other, GOING_ON if other.notes.daily else ""
    return None


def _gives_way(session: Session) -> bool:
    """Whether the ending that counted takes the place of a session that now has no save."""
    if session.state not in (State.ENDED_ELSEWHERE, State.TAKEN_BACK):
        return False
    has_own_ending = session.match.turn is None and not session.file.text
    return not has_own_ending or session.notes.series is not None


def caught_up(games: Games, session: Session) -> Session:
    while found := newer_version(games, session):
        session, notice = found
        games.tell(notice)
    return session


class Watcher:
    """Does a program's work in the background, a little in each frame."""

    def __init__(
        self, games: Games, categories: Iterable[str], resume: Callable[[Session], None]
    ) -> None:
        self._unread = list(categories)
        self._games, self._resume = games, resume
        self._frames = 0
        self._session: Session | None = None
        self._told: set[str] = set()

    def step(self, session: Session | None, events: list[Event]) -> list[Event]:
        """Returns the events, less any press that was meant for a table that is now outdated."""
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_RETRIES == 0:
            self._games.store.flush()
        if session is None:
            self._read_ahead()
            return events
        if is_new := session is not self._session:
            self._session, self._told = session, set()
        else:  # The ending will need the figures.
            self._games.results(session.category).work(1)
        presses = [event for event in events if isinstance(event, Key | Button) and event.down]
        if not ((is_new and session.begun) or presses or self._frames % _FRAMES_BETWEEN_LOOKS == 0):
            return events
        if not (found := newer_version(self._games, session)):
            if session.state is State.ENDED_ELSEWHERE and session.match.turn is not None:
                self._tell_once(UNCOUNTED)
            return events
        newer, notice = found
        self._tell_once(notice)
        # The computer's turn is left to the copy in which the player is, or both would take it.
        if presses or is_new or newer.match.turn in (PLAYER, None):
            self._resume(newer)
        return [event for event in events if event not in presses]

    def _read_ahead(self) -> None:
        """Between games, so that the statistics open at once."""
        if self._unread and not self._games.results(self._unread[-1]).work(2):
            self._unread.pop()

    def _tell_once(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._games.tell(notice)
