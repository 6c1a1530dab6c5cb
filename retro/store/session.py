"""A match that saves itself, and is counted when it ends."""

from retro.match import TICKS_A_SECOND, Match
from retro.record import Record
from retro.store import dates
from retro.store.game_saves import GameSaves, new_id
from retro.store.statistics import write_result


class Session:
    """Made by Store.start and Store.unfinished. Change the match only through these methods."""

    def __init__(
        self, saves: GameSaves, match: Match, notes: dict[str, str], name: str | None = None
    ) -> None:
        self.category = saves.name
        self.match = match
        self.assisted = notes.get("assisted") == "yes"
        self.opponent = notes.get("opponent")  # its level; format 1 does not say
        self._saves = saves
        self._name = name or new_id()
        self._id = _checked_id(notes.get("id", "")) or _checked_id(self._name) or new_id()
        self._counted = notes.get("counted") == "yes"
        self._begun = name is not None  # whether the player has moved
        self._saved = self._as_record() if name and match.turn is not None else None

    def play(self, move: str) -> None:
        self.match.play(move)
        self.save()

    def undo(self) -> None:
        if self.match.can_undo:
            self.match.undo()
            self.assist()

    def redo(self) -> None:
        if self.match.undone and self.match.turn is not None:
            self.match.redo()
            self.assist()

    def rewind(self, moves_kept: int) -> None:
        self.match.rewind(moves_kept)
        self.assist()

    @property
    def begun(self) -> bool:
        """Whether there is anything to keep."""
        return self._begun

    def begin(self) -> None:
        """Keep the game from now on, although the player has made no move yet."""
        if not self._begun:
            self._saves.results.deals.add(self.match.deal)
            self._begun = True
            self.save()

    def assist(self) -> None:
        if not (self._begun or self.assisted):
            self._saves.results.deals.add(self.match.deal)
        self.assisted = True
        self.save()

    def tick(self) -> None:
        before = self.match.ticks
        self.match.tick()
        ticks = self.match.ticks
        if ticks != before and (ticks % TICKS_A_SECOND == 0 or self.match.turn is None):
            self.save()

    def save(self) -> None:
        """Writes nothing if nothing has changed."""
        storage, game = self._saves.storage, self._as_record()
        stored = True
        if self._needs_saving(game):
            with storage.locked():
                stored = self._finish(game) if self.match.turn is None else self._keep(game)
            self._begun = True
            self._saved = game
        if stored:  # the disk may have room again
            storage.retry()

    def _needs_saving(self, game: Record) -> bool:
        if self.match.turn is None:  # a hint in the review afterwards changes no result
            return self._saved is None or game.moves != self._saved.moves
        return game != self._saved and (self._begun or self.match.can_undo)

    def _keep(self, game: Record) -> bool:
        if not self._begun:
            self._saves.results.deals.add(game.deal)
        return self._saves.save(self._name, _noted(game, date=dates.now()))

    def _finish(self, game: Record) -> bool:
        results = self._saves.results
        game = _noted(game, date=dates.now(), result=write_result(self.match, self.category))
        stored = results.keep_uncounted(game) if self._counted else results.add(game)
        self._counted = True
        if not stored:
            self._saves.remove_later(self._name)
        return stored and self._saves.save(self._name, None)

    def _as_record(self) -> Record:
        notes = {"id": self._id}
        if self.match.turn is not None:
            if self._counted:
                notes["counted"] = "yes"
            if self.match.undone:
                notes["redo"] = " ".join(self.match.undone)
        if self.opponent:
            notes["opponent"] = self.opponent
        if self.assisted:
            notes["assisted"] = "yes"
        return _noted(self.match.as_record(), **notes)


def _noted(game: Record, **notes: str) -> Record:
    return game._replace(notes=game.notes | notes)


def _checked_id(text: str) -> str:
    """An id becomes part of a file name, and a record may have come from anywhere."""
    return text if text.isascii() and text.isalnum() and len(text) <= 32 else ""
