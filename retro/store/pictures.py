"""The player's pictures: the painted back, unsaved paintings, and a gallery of earlier ones."""

import time
from binascii import crc32
from functools import partial

from retro.store import fields
from retro.store.safe_storage import SafeStorage

DRAFT = "draft"  # further drafts, from other copies, have a hyphen and a time after this
GALLERY = "gallery"  # each picture in it has a time and a check sum after this
PAINTED, PREVIOUS = "painted", "previous"
SLOTS = (PAINTED, DRAFT, PREVIOUS)
WIDTH, HEIGHT = 32, 44
# A new back on its way in. Once this is written, only renames remain, and any run can finish them.
_INCOMING = "pictures/incoming.txt"
REGISTERS = range(1, 31)
_DIGITS = b"0123456789abcdefghijklmnopqrstuv"
_TO_DIGITS = bytes.maketrans(bytes(range(32)), _DIGITS)
_FROM_DIGITS = bytes(max(_DIGITS.find(code), 0) for code in range(256))


class Pictures:
    def __init__(self, storage: SafeStorage) -> None:
        self._storage = storage
        self._unwritten: dict[str, bytes | None] = {}
        self.own_draft: tuple[str, bytes] | None = None  # This copy painted it, in this slot.

    def get(self, slot: str) -> bytes | None:
        if slot in self._unwritten:
            return self._unwritten[slot]
        self._finish_replacing()
        return self._storage.load(_key(slot), _read)

    def drafts(self) -> dict[str, bytes]:
        """The unsaved paintings by slot, the latest begun first."""
        self._finish_replacing()
        return self._all(DRAFT)

    def gallery(self) -> dict[str, bytes]:
        """Replaced backs and abandoned paintings by slot, the latest first. All are kept."""
        self._finish_replacing()
        return self._all(GALLERY)

    def all(self) -> dict[str, bytes]:
        backs = {slot: pixels for slot in (PAINTED, PREVIOUS) if (pixels := self.get(slot))}
        return backs | self.drafts() | self.gallery()

    def texts(self) -> dict[str, str]:
        """For a backup."""
        return {_key(slot): _write(pixels) for slot, pixels in self.all().items()}

    def check(self, slot: str) -> None:
        """Read a file, so that the storage notes any fault in it."""
        self._storage.load(f"pictures/{slot}.txt", _read)

    def add_to_gallery(self, pixels: bytes) -> bool:
        """False if the picture is so far kept only in memory."""
        with self._storage.locked():
            return self.set(self._gallery_slot(pixels), pixels)

    def _gallery_slot(self, pixels: bytes) -> str:
        """A picture that is there already keeps its slot."""
        same = (slot for slot, kept in self._all(GALLERY).items() if kept == pixels)
        return next(same, f"{GALLERY}-{time.time_ns():x}-{crc32(pixels):08x}")

    def _all(self, kind: str) -> dict[str, bytes]:
        slots = {*self._storage.names("pictures"), *self._unwritten}
        found = {
            slot: self._unwritten.get(slot) or self._storage.load(_key(slot), _read)
            for slot in sorted(slots, reverse=True)
            if _kind(slot) == kind and self._unwritten.get(slot, True)
        }
        return {slot: pixels for slot, pixels in found.items() if pixels}

    def keep_draft(self, slot: str, was: bytes | None, pixels: bytes | None) -> str:
        """Replace a draft, unless another copy has changed it. Returns the slot now in use."""
        with self._storage.locked():
            stored = self.get(slot)
            # While the gallery waits to be written, the disk's draft may be a painting's only copy.
            waiting = [self._unwritten[s] for s in self._unwritten if _kind(s) == GALLERY]
            if stored not in (None, was, pixels) or (stored and stored in waiting):
                slot, stored = f"{DRAFT}-{time.time_ns():x}", None
            if stored != pixels:
                self.set(slot, pixels)
        self.own_draft = (slot, pixels) if pixels else None
        return slot

    def replace_painted(self, pixels: bytes) -> bool:
        pixels = _checked(bytes(pixels))
        with self._storage.locked():
            self._storage.retry()
            if {"painted", "previous"} & self._unwritten.keys() or not self._finish_replacing():
                return False
            if self.get("painted") == pixels:  # or importing twice would lose the old back
                return True
            if not self._may_replace():
                return False
            written = self._storage.write(_INCOMING, _write(pixels), durable=True)
            return written and self._finish_replacing()

    def _may_replace(self) -> bool:
        keys = _key("painted"), _key("previous")
        for key in keys:
            self._storage.load(key, _read)
        return all(map(self._storage.may_change, keys))

    def _finish_replacing(self) -> bool:
        storage, painted = self._storage, _key("painted")
        if storage.load(_INCOMING, _read) is None:
            return True
        with storage.locked():
            if storage.read(_INCOMING) is None:  # another copy was just doing this
                return True
            return (
                self._may_replace()
                and (storage.read(painted) is None or self._make_previous(painted))
                and storage.rename(_INCOMING, painted)
            )

    def _make_previous(self, key: str) -> bool:
        storage, previous = self._storage, _key("previous")
        older = storage.load(previous, _read)
        moved = not older or storage.rename(previous, _key(self._gallery_slot(older)))
        return moved and storage.rename(key, previous)

    def set(self, slot: str, pixels: bytes | None) -> bool:
        key = _key(slot)
        self._unwritten[slot] = None if pixels is None else _checked(bytes(pixels))
        if not self._store(slot):
            self._storage.postpone(key, partial(self._retry, slot))
        return slot not in self._unwritten

    def _retry(self, slot: str) -> None:
        if slot in self._unwritten:
            self.set(slot, self._unwritten[slot])

    def _store(self, slot: str) -> bool:
        key, pixels = _key(slot), self._unwritten[slot]
        with self._storage.locked():
            self._finish_replacing()
            self._storage.load(key, _read)
            if pixels is None:
                stored = self._storage.remove(key)
            else:  # the draft is written at every stroke, so it cannot wait for the disk
                stored = self._storage.write(key, _write(pixels), durable=_kind(slot) != DRAFT)
        if stored:
            del self._unwritten[slot]
        return stored


def _kind(slot: str) -> str:
    return slot.partition("-")[0]


def _key(slot: str) -> str:
    if slot not in SLOTS and _kind(slot) not in (DRAFT, GALLERY):
        raise ValueError(f"there is no picture {slot!r}; choose from {', '.join(SLOTS)}")
    return f"pictures/{slot}.txt"


def _checked(pixels: bytes) -> bytes:
    if len(pixels) != WIDTH * HEIGHT or not all(pixel in REGISTERS for pixel in set(pixels)):
        raise ValueError(f"a picture is {WIDTH}x{HEIGHT} colour registers from 1 to 30")
    return pixels


def _write(pixels: bytes) -> str:
    digits = pixels.translate(_TO_DIGITS).decode()
    return fields.write({f"{y + 1:02}": digits[y * WIDTH :][:WIDTH] for y in range(HEIGHT)})


def _read(text: str) -> bytes:
    lines = fields.read(text)
    rows = [lines.get(f"{y + 1:02}", "") for y in range(HEIGHT)]
    if any(len(row) != WIDTH for row in rows):
        raise ValueError("a row is missing or of the wrong length")
    return _checked("".join(rows).encode("ascii").translate(_FROM_DIGITS))
