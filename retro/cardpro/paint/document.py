"""The picture being worked on: its undo history, and what the store keeps of it."""

from collections import deque
from typing import NamedTuple

from retro.cardpro.graphics import art, palette as c
from retro.cardpro.graphics.deck import PAINTED
from retro.store import Store

BLANK, PREVIOUS, DRAFT = "blank", "previous", "draft"
UNDO_STEPS = 500

# Art has see-through corners, but a stored picture has paint in every cell.
_OPAQUE = bytes.maketrans(bytes([c.BACKDROP]), bytes([c.INK]))


class _Step(NamedTuple):
    picture: bytes
    draft: bytes | None  # The unsaved painting. It differs from `picture` once a back is loaded.


class Document:
    """Unsaved painting stays in the store. If another takes its place, it goes to the gallery."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._painted = store.pictures.get(PAINTED)
        latest = next(iter(store.pictures.drafts().items()), (DRAFT, None))
        self.open_draft(*store.pictures.own_draft or latest)

    def open_draft(self, slot: str, draft: bytes | None) -> None:
        """Go on with one of the store's drafts. The one before stays there."""
        self._slot, self._stored_draft = slot, draft
        self._now = _Step(draft or self._painted or _blank(), draft)
        self._past: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._future: list[_Step] = []

    @property
    def picture(self) -> bytes:
        return self._now.picture

    @property
    def draft(self) -> bytes | None:
        return None if self._now.draft == self._painted else self._now.draft

    @property
    def worth_saving(self) -> bool:
        return self.picture != self._painted and (self.can_undo or self.draft is not None)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def sources(self) -> dict[str, bytes | None]:
        """Every picture to start from, as the store has them now: an import may have come since."""
        return {
            **{name: art.picture("backs", name).pixels.translate(_OPAQUE) for name in art.BACKS},
            BLANK: _blank(),
            PAINTED: self._store.pictures.get(PAINTED),
            PREVIOUS: self._store.pictures.get(PREVIOUS),
            DRAFT: self.draft,
        }

    def other_drafts(self) -> dict[str, bytes]:
        """Those that other copies have left, by slot."""
        drafts = self._store.pictures.drafts().items()
        return {slot: pixels for slot, pixels in drafts if pixels != self.draft}

    def gallery(self) -> list[bytes]:
        """Without the pictures that are on offer under another name."""
        offered = (*self.sources().values(), *self.other_drafts().values())
        return [kept for kept in self._store.pictures.gallery().values() if kept not in offered]

    def sync(self) -> None:
        """Follow a back that another copy has saved, and store again a draft that it took."""
        was, self._painted = self._painted, self._store.pictures.get(PAINTED)
        if self._painted and self._painted != was and self.picture == (was or _blank()):
            self._now = _Step(self._painted, None if self._now.draft == was else self._now.draft)
        if self.draft:
            self._store_draft()

    def paint(self, picture: bytes) -> None:
        clears = len(set(picture)) == 1 < len(set(self.picture))
        if self.draft and picture != self.picture and (clears or self.picture != self.draft):
            self._store.pictures.add_to_gallery(self.draft)
        self._advance(_Step(picture, picture))

    def load(self, picture: bytes) -> None:
        self._advance(_Step(picture, self.draft))

    def undo(self) -> None:
        self._future.append(self._now)
        self._now = self._past.pop()
        self._keep_draft()

    def redo(self) -> None:
        self._past.append(self._now)
        self._now = self._future.pop()
        self._keep_draft()

    def save(self, picture: bytes) -> bool:
        """Show a picture and make it the painted back. If the store fails, nothing changes."""
        if not self._store.pictures.replace_painted(picture):
            return False
        self.load(picture)
        self._painted = picture
        self._keep_draft()
        return True

    def _advance(self, step: _Step) -> None:
        if step.picture != self.picture:
            self._past.append(self._now)
            self._future.clear()
            self._now = step
            self._keep_draft()

    def _keep_draft(self) -> None:
        if self.draft != self._stored_draft:
            self._store_draft()

    def _store_draft(self) -> None:
        self._slot = self._store.pictures.keep_draft(self._slot, self._stored_draft, self.draft)
        self._stored_draft = self.draft


def _blank() -> bytes:
    """A card's outline round plain white, without the faces' shading: one fill covers it."""
    card = art.picture("cards", BLANK).pixels.translate(_OPAQUE)
    return bytes(cell if cell == c.INK else c.WHITE for cell in card)
