"""What a challenge means for this player: a game to play, to go on with, or to compare."""

from retro.games import TITLES
from retro.match import Match
from retro.play import daily
from retro.play.categories import game_of
from retro.play.challenges import BadChallenge, Challenge, Play
from retro.play.games import KNOWN_ALREADY, Games
from retro.play.history import first_endings
from retro.play.notes import Notes, variant_in, variant_of
from retro.play.session import Session
from retro.store import dates
from retro.store.game_files import new_id
from retro.store.log import Event

_MOST_COMPARED = 20  # Each earlier game of the deal has to be replayed.


def check_belongs(challenge: Challenge, category: str, way: str) -> None:
    """`way` says how to open it in Card Pro. Raises BadChallenge."""
    if (game := challenge.play.match.game) != game_of(category):
        raise BadChallenge(f"this is a challenge at {TITLES[game]}, in Card Pro 2: {way}")


class Answer:
    """The player's side of a challenge. Nothing is stored until `start` is called."""

    def __init__(
        self, games: Games, category: str, challenge: Challenge, ended: Session | None = None
    ) -> None:
        """`ended` is a game that has just ended at the table."""
        self._games, self._category, self.challenge = games, category, challenge
        self._theirs = challenge.play.match
        self.waiting = None if ended else self._waiting()
        is_under_way = self.waiting and self.waiting.notes.challenge == challenge.code
        self.finished = ended or (None if is_under_way else self._finished())

    def _has_same_terms(self, session: Session) -> bool:
        return Play.of(session).terms == self.challenge.play.terms

    def _waiting(self) -> Session | None:
        """An undecided game of the same task, which need not have begun as this challenge."""
        saved = self._games.unfinished(self._category, deal=self._theirs.deal)
        same = [each for each in saved if not each.result and self._has_same_terms(each)]
        return max(same, key=lambda s: s.notes.challenge == self.challenge.code, default=None)

    def _events(self) -> dict[str, list[Event]]:
        """What each program that has the game has logged about these cards."""
        game, deal, variant = self._theirs.game, self._theirs.deal, variant_of(self._theirs)
        found = {}
        for category in filter(None, (self._category, daily.TWINS.get(self._category))):
            events = self._games.results(category).about(deal)
            found[category] = [e for e in events if variant_in(game, e.details.level) == variant]
        return found

    def _finished(self) -> Session | None:
        """The first answer to this code, or else the game that was likeliest to have been sent."""
        endings = [(c, e) for c, events in self._events().items() for e in first_endings(events)]
        endings.sort(key=lambda ending: ending[1].time)
        loaded = (self._games.finished(*ending) for ending in endings[:_MOST_COMPARED])
        if not (sessions := [each for each in loaded if each and each.match.settled]):
            return None
        code = self.challenge.code
        answers = [each for each in sessions if each.notes.challenge == code]
        session = answers[0] if answers else max(sessions, key=self._likelihood)
        session.notes = session.notes._replace(challenge=code)  # Sharing it is now an answer.
        return session

    def _likelihood(self, session: Session) -> tuple[object, ...]:
        return self._has_same_terms(session), not session.assisted, Play.of(session).merit.rank

    @property
    def is_todays(self) -> bool:
        return daily.is_deal_for(self._theirs.game, dates.today(), self._theirs.deal)

    def start(self) -> Session:
        """The game to put on the table, with the sender's options and opponent."""
        games, category, theirs = self._games, self._category, self._theirs
        if session := self._waiting():  # It is looked for again, as another window may be open.
            session.notes = session.notes._replace(challenge=self.challenge.code)
            session.assist() if self.finished else session.save()  # Its play may have been watched.
            return session
        match = Match(theirs.game, theirs.deal, **theirs.options)
        is_known = any(self._events().values())
        notes = Notes(new_id(), self.challenge.play.opponent, challenge=self.challenge.code)
        if games.is_todays_first(category, match, notes.opponent):
            notes = notes._replace(daily=dates.today())
        elif is_known:
            games.tell(KNOWN_ALREADY.format("before"))
        session = games.start(category, match, notes._replace(assisted=is_known))
        session.keep()
        return session
