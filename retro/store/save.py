"""A saved game's file, which another running copy may be writing too."""

from typing import NamedTuple

from retro import record
from retro.record import Record
from retro.store import dates
from retro.store.game_files import GameFiles, new_id


class Save(NamedTuple):
    """The file as this copy last read or wrote it."""

    name: str
    text: str | None = None
    moves: tuple[str, ...] = ()

    def written(self, files: GameFiles, game: Record) -> "Save":
        with files.storage.locked():
            name, stored = self.name, files.load_save(self.name, str)
            if self.text and stored != self.text and game.moves == self.moves:
                return self  # Another copy has gone on, and this one has no move to add.
            if stored and stored != self.text and not self._may_replace(stored, game):
                name = new_id()  # Both copies moved at once, so both lines of play are kept.
            text = record.write(game._replace(notes=game.notes | {"date": dates.now()}))
            files.put_save(name, text)
        return Save(name, text, game.moves)

    def removed(self, files: GameFiles, game: Record) -> "Save":
        """The file stays if another copy has made other moves in it."""
        with files.storage.locked():
            if (stored := files.load_save(self.name, str)) and self._may_replace(stored, game):
                files.put_save(self.name, None)
        return Save(self.name)

    def _may_replace(self, stored: str, game: Record) -> bool:
        try:
            return record.read(stored).moves in (self.moves, game.moves)
        except ValueError:
            return False
