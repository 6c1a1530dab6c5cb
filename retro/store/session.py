"""A match that saves itself, and is counted once its result is certain."""

from collections.abc import Callable
from enum import Enum

from retro import record
from retro.match import PLAYER, TICKS_A_SECOND, Match
from retro.record import Record
from retro.store import dates, series
from retro.store.calendar import DAILY
from retro.store.game_saves import GameSaves, SaveFile, new_id
from retro.store.statistics import write_result

# What a program may keep with a game: its opponent's level, CALC's count of replays, a
# half-made move, which lasts until the next move is made, and a series' standing before this game.
OPPONENT, REPLAYS, LAYOUT, SERIES = "opponent", "replays", "layout", "standing"
_PROGRAM_NOTES = (OPPONENT, REPLAYS, LAYOUT, SERIES, DAILY)


class Uncounted(Enum):
    """Why an ending is not in the statistics, in words for the player."""

    NO_MOVE = "Not in the statistics: you made no move."
    ENDED_BEFORE = "Not in the statistics: only a game's first ending counts."
    ENDED_ELSEWHERE = "Not in the statistics: this game ended in another window."


class Session:
    """Made by the Store. Change the match only through these methods."""

    def __init__(
        self, saves: GameSaves, match: Match, notes: dict[str, str], file: SaveFile | None = None
    ) -> None:
        self.category = saves.name
        self.match = match
        self.notes = {name: notes[name] for name in _PROGRAM_NOTES if name in notes}
        self.assisted = notes.get("assisted") == "yes"
        self.begun = bool(file and file.text)  # there is something to keep
        self.uncounted: Uncounted | None = None
        # A screen says which positions the player must see. They are kept until mark_shown().
        self.must_show: Callable[[Match], bool] = lambda match: False
        self.unseen = notes.get("shown") == "no"
        self._saves, self._deals = saves, saves.results.deals
        self._file = file or SaveFile()
        self.id = _checked_id(notes.get("id", "")) or _checked_id(self._file.name) or new_id()
        self._moved = bool(match.player_moves or match.undone)
        self._in_calendar = False
        self._followed = False  # the next game of its series has been dealt
        self._counted = notes.get("counted") == "yes"
        self._settled = self._counted and match.settled  # this line's result has been dealt with
        self.begun |= self._moved
        self._saved = self._as_record() if file and (self._settled or not match.settled) else None
        if self._settled and self._saved:
            self.uncounted = self._find_why_uncounted(self._saved)

    @property
    def standing(self) -> series.Series | None:
        """Of the series that this game belongs to, with its result once that is certain."""
        before = series.read(self.notes.get(SERIES, ""), self.match.rules.seats)
        return before and before.after(self.match, self.assisted)

    @property
    def awaits_next_game(self) -> bool:
        """A finished game stays among the saves until its series has another to keep it going."""
        passed_on = self._followed or self.uncounted == Uncounted.ENDED_ELSEWHERE
        standing = self.standing if self.match.turn is None and not passed_on else None
        return standing is not None and standing.winner is None

    def mark_followed(self) -> None:
        self._followed, self._saved, self.unseen = True, None, False
        self.save()

    def play(self, move: str) -> None:
        self.match.play(move)
        self.notes.pop(LAYOUT, None)
        self.unseen = self.must_show(self.match)
        self.save()

    def undo(self) -> None:
        if self.match.can_undo:
            self.match.undo()
            self.assist()

    def redo(self) -> None:
        if self.match.undone and self.match.turn is not None:
            self.match.redo()
            self.unseen = self.must_show(self.match)
            self.assist()

    def rewind(self, moves_kept: int) -> None:
        self.match.rewind(moves_kept)
        self.assist()

    def begin(self, **notes: str) -> None:
        """Keep the game from now on, although the player may have made no move yet."""
        self.notes |= notes
        if not self.begun:
            self._deals.add(self.match.deal)
            self.begun = True
        self.save()

    def assist(self) -> None:
        if not (self.assisted or self._counted):
            self._deals.add_help(self.match.deal, self.id)
        self.assisted = True
        self.save()

    def mark_shown(self) -> None:
        if self.unseen:
            self.unseen = False
            self.save()

    def tick(self) -> None:
        before = self.match.ticks
        self.match.tick()
        ticks = self.match.ticks
        if ticks != before and (ticks % TICKS_A_SECOND == 0 or self.match.turn is None):
            self.unseen = self.must_show(self.match)
            self.save()

    def save(self) -> None:
        """Writes nothing if nothing has changed."""
        match, storage, stored = self.match, self._saves.storage, True
        self._moved = self._moved or bool(match.player_moves)
        # In a series, and at a daily deal, any resignation counts.
        self._moved |= match.turn is None and (bool(self.standing) or DAILY in self.notes)
        if not match.settled:
            self._settled, self.uncounted = False, None
        elif not self._moved:
            self.uncounted = Uncounted.NO_MOVE
        if (self.begun or self._moved) and self._as_record() != self._saved:
            with storage.locked():
                stored = self._write()
        if stored:  # the disk may have room again
            storage.retry()

    def snapshot(self) -> list[str | None]:
        """All that Store.restore needs to make this very session again."""
        return [self.category, record.write(self._as_record()), self._file.name, self._file.text]

    def _write(self) -> bool:
        if not self.begun:
            self._deals.add(self.match.deal)
        if self._moved and not self._in_calendar:
            self._in_calendar = True
            self._saves.results.calendar.add(self._as_record())
        counted = self._count() if self.match.settled and self._moved else True
        self.begun, self._saved = True, self._as_record()
        wanted = (
            self.match.turn is not None or (self.unseen and self._moved) or self.awaits_next_game
        )
        game = _noted(self._saved, date=dates.now()) if wanted else None
        if not counted:
            self._saves.save_later(self._file, game)
        return counted and self._saves.save(self._file, game)

    def _count(self) -> bool:
        """False if the result is so far kept only in memory."""
        results, match = self._saves.results, self.match
        if self._settled and (match.turn is not None or self._result_is_stored()):
            return results.write_waiting()
        self.assisted |= self._deals.was_helped(match.deal, self.id)
        notes = {"id": self.id, **self.notes} | ({"assisted": "yes"} if self.assisted else {})
        if (standing := self.standing) and standing.winner is not None:
            verdict = "won" if standing.winner == PLAYER else "lost"
            notes["match-result"] = verdict + " assisted" * standing.assisted
        result = write_result(match, self.category)
        game = _noted(match.as_record(), **notes, date=dates.now(), result=result)
        if self._settled and not self.uncounted:  # the others have now finished too
            return results.complete(game)
        if self._counted:
            self.uncounted = self.uncounted or Uncounted.ENDED_BEFORE
        elif self._deals.was_counted(match.deal, self.id):
            self.uncounted = self._find_why_uncounted(game)
        self._counted = self._settled = True
        return results.keep_uncounted(game) if self.uncounted else results.add(game)

    def _result_is_stored(self) -> bool:
        if self._followed:
            return True
        return self._saved is not None and self._saved.moves == tuple(self.match.history)

    def _find_why_uncounted(self, game: Record) -> Uncounted | None:
        """Of a game whose id is in the statistics: None if this very line is what was counted."""
        if self._saves.results.number_of(game):
            return None
        return Uncounted.ENDED_BEFORE if self._counted else Uncounted.ENDED_ELSEWHERE

    def _as_record(self) -> Record:
        notes = {"id": self.id, **self.notes}
        if self._counted:
            notes["counted"] = "yes"
        if self.match.undone and self.match.turn is not None:
            notes["redo"] = " ".join(self.match.undone)
        if self.assisted:
            notes["assisted"] = "yes"
        if self.unseen:
            notes["shown"] = "no"
        return _noted(self.match.as_record(), **notes)


def _noted(game: Record, **notes: str) -> Record:
    return game._replace(notes=game.notes | notes)


def _checked_id(text: str) -> str:
    """An id becomes part of a file name, and a record may have come from anywhere."""
    return text if text.isascii() and text.isalnum() and len(text) <= 32 else ""
