"""Drives a program from lines of text, through the same events that the window produces."""

import io
import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retro.machines.bitmap import Bitmap
from retro.machines.events import PAD_BUTTONS, Button, Event, Key, Move
from retro.machines.monitor import photo
from retro.machines.program import Program, Sent, picture_of
from retro.support import assets, outfile
from retro.support.textfile import BadFile

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMS = (
    "key NAME, hold KEY FRAMES, click SPOT, click X Y, double-click SPOT [FRAMES], right-click, "
    "drag SPOT SPOT, move X Y, press [right], release [right], wait N, "
    "shot FILE, photo FILE W H, look"
)
_DOUBLE_CLICK_FRAMES = 8
_ONLY_WATCHING = ("wait", "look", "shot", "photo", "move")
_MAX_PHOTO = 8192
_KEY_ALIASES = {"ENTER": "RETURN", "ESC": "ESCAPE"}


class BadScript(ValueError):
    """A line that cannot be obeyed."""


class _Outbox:
    """A script must not touch the real clipboard, so what it shares is kept for `look`."""

    outcome: Sent = "scripted"
    text = ""

    def send(self, text: str) -> None:
        self.text = text


class Driver:
    def __init__(
        self, program: Program, after_frame: Callable[[], None] | None = None, force: bool = False
    ) -> None:
        self._force = force
        self.program = program
        self._outbox = _Outbox()
        program.host = program.host._replace(sharer=program.host.sharer or self._outbox)
        self.frames = 0
        self._after_frame = after_frame or program.machine.voices.clear
        self._position = program.machine.width // 2, program.machine.height // 2

    def run(self, lines: Iterable[str]) -> None:
        """Obey each line as it comes, until the lines end or the program is left."""
        for number, line in enumerate(lines, 1):
            try:
                self.run_line(line)
            except BadScript as error:
                raise BadScript(f"line {number}: {error}") from None
            if self.program.finished:
                return

    def run_line(self, line: str) -> None:
        line = line.partition(" #")[0].strip()
        if not line or line.startswith("#"):
            return
        words = line.lower().split()
        while words[0] not in _ONLY_WATCHING and self.program.awaits_hint:
            self.frame()
        match words:
            case ["key", name]:
                self.key(name.upper())
            case ["click", spot]:
                self.click(*self.find(spot))
            case ["click", x, y]:
                self.click(_number(x), _number(y))
            case ["double-click", spot, *gap] if len(gap) < 2:
                frames_apart = _frames(gap[0]) if gap else _DOUBLE_CLICK_FRAMES
                self.double_click(*self.find(spot), frames_apart)
            case ["hold", name, frames]:
                self.hold(name.upper(), _frames(frames))
            case ["right-click"]:
                self.click(*self._position, right=True)
            case ["drag", source, target]:
                self.drag(self.find(source), self.find(target))
            case ["move", x, y]:
                self.move(_number(x), _number(y))
            case ["press" | "release" as change, *side] if side in ([], ["left"], ["right"]):
                down, right = change == "press", side == ["right"]
                self.frame(Button(*self._position, down, right, deliberate=True))
            case ["wait", frames] if _number(frames) >= 0:
                self.wait(int(frames))
            case ["shot", _, *_]:
                _save(self.screenshot(), line[len("shot") :], self._force)
            case ["photo", _, *_, width, height]:
                name = line[len("photo") :].rsplit(maxsplit=2)[0]
                _save(self.photo(_number(width), _number(height)), name, self._force)
            case ["look"]:
                print(json.dumps(self.look()), flush=True)
            case _:
                forms = f"the lines are {_FORMS}"
                raise BadScript(f"cannot obey {line[:60]!r}; {forms}; {self._spot_list()}")

    def frame(self, *events: Event) -> None:
        self.program.step(list(events))
        self.frames += 1
        self._after_frame()

    def wait(self, frames: int) -> None:
        for _ in range(frames):
            self.frame()

    def key(self, name: str) -> None:
        name = _key_named(name)
        self.frame(Key(name, deliberate=True), Key(name, down=False))

    def hold(self, name: str, frames: int) -> None:
        name = _key_named(name)
        self.frame(Key(name))
        self.wait(frames - 1)
        self.frame(Key(name, down=False))

    def move(self, x: int, y: int) -> None:
        self._position = x, y
        self.frame(Move(x, y))

    def click(self, x: int, y: int, right: bool = False) -> None:
        self._position = x, y
        self.frame(Move(x, y), Button(x, y, down=True, right=right, deliberate=True))
        self.frame(Button(x, y, down=False, right=right))

    def double_click(
        self, x: int, y: int, gap: int = _DOUBLE_CLICK_FRAMES, touch: bool = False
    ) -> None:
        """The first click is meant. The second is what a real mouse or finger sends."""
        self._position, press = (x, y), Button(x, y, down=True, touch=touch)
        release = press._replace(down=False)
        self.frame(Move(x, y, touch), press._replace(deliberate=True), release)
        self.wait(gap - 1)
        self.frame(press, release)

    def drag(self, source: tuple[int, int], target: tuple[int, int]) -> None:
        self.frame(Move(*source), Button(*source, down=True, deliberate=True))
        self.move(*target)
        self.frame(Button(*target, down=False))

    def find(self, spot: str) -> tuple[int, int]:
        wanted = spot.lower()
        if wanted in ("10c", "10d", "10h", "10s"):
            wanted = "t" + wanted[2]
        wanted = self.program.reveal(wanted)
        for name, rect in self.program.spots().items():
            if name.lower() == wanted:
                return rect.centre
        raise BadScript(f"there is no spot {spot[:30]!r}; {self._spot_list()}")

    def _spot_list(self) -> str:
        names = " ".join(self.program.spots())
        return f"the spots are {names}" if names else "there are no spots while input is refused"

    def look(self) -> dict[str, Any]:
        self.program.draw()
        spots, reading = self.program.spots(), self.program.reading()
        return {
            "frame": self.frames,
            "text": self.program.text(),
            "spots": {name: list(rect) for name, rect in spots.items()},
            "pointer": self.program.pointer_shown,
            "labels": {each.name: each.label for each in reading.controls if each.name in spots},
            "table": reading.sentences(),
            **({"shared": self._outbox.text} if self._outbox.text else {}),
        }

    def listen(self) -> list[str]:
        """What a screen reader would have been told since the last call."""
        return self.program.take_news()

    def screenshot(self) -> "Image":
        return coloured(picture_of(self.program), self.program.display.palette)

    def photo(self, width: int, height: int) -> "Image":
        """Through the monitor."""
        machine = self.program.machine
        if not (machine.width <= width <= _MAX_PHOTO and machine.height <= height <= _MAX_PHOTO):
            least = f"{machine.width}x{machine.height}"
            raise BadScript(f"a photo is from {least} to {_MAX_PHOTO}x{_MAX_PHOTO} pixels")
        return coloured(*photo(self.program, (width, height), self.program.monitor))


def _save(image: "Image", name: str, force: bool) -> None:
    path, png = Path(name.strip().strip('"')), io.BytesIO()
    image.save(png, "PNG")
    try:
        if not force:
            outfile.check(path, [png.getvalue()])
        outfile.write(path, outfile.sealed_png(png.getvalue()))
    except BadFile as fault:
        raise BadScript(fault) from None
    except (OSError, ValueError) as error:
        raise BadScript(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None


@cache
def key_names() -> frozenset[str]:
    """Pyxel's names, which are listed so that a script needs no Pyxel, and the gamepad's."""
    return frozenset((*assets.read_text("keys.txt").split(), *PAD_BUTTONS))


def _key_named(name: str) -> str:
    name = _KEY_ALIASES.get(name, name)
    if name not in key_names():
        raise BadScript(f"there is no key {name[:30]!r}; keys look like 5, Q, UP, F2 or KP_2")
    return name


def coloured(bitmap: Bitmap, palette: list[int]) -> "Image":
    from PIL import Image

    image = Image.frombytes("P", (bitmap.width, bitmap.height), bitmap.pixels)
    image.putpalette(b"".join(colour.to_bytes(3, "big") for colour in palette))
    return image.convert("RGB")


def _frames(word: str) -> int:
    if _number(word) < 1:
        raise BadScript(f"expected 1 or more frames, found {word}")
    return int(word)


def _number(word: str) -> int:
    if not (word.removeprefix("-").isdecimal() and len(word) < 9):
        raise BadScript(f"expected a whole number, found {word[:30]!r}")
    return int(word)
