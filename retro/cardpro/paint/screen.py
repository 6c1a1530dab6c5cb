"""The paint screen: takes input to the brush, and the finished picture to the pack."""

import time
from functools import partial
from pathlib import Path

from retro.bots.thinking import Thinking
from retro.cardpro.graphics import SMALL, Pen, Rect
from retro.cardpro.graphics.deck import PAINTED
from retro.cardpro.paint import canvas, status, words
from retro.cardpro.paint.brush import PICKER, SHAPES, Brush
from retro.cardpro.paint.canvas import CANVAS, Canvas, cell_at
from retro.cardpro.paint.cell_cursor import RIGHT_BUTTON_KEYS, CellCursor
from retro.cardpro.paint.chooser import Chooser
from retro.cardpro.paint.document import Document
from retro.cardpro.paint.picture import Cell, colour_at
from retro.cardpro.paint.status import Caption
from retro.cardpro.paint.toolbox import Toolbox, colour_name
from retro.cardpro.ui import texts
from retro.cardpro.ui.reader import Reader
from retro.cardpro.ui.requesters import BusyRequester
from retro.cardpro.ui.screen import ANSWER, Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, draw_button, in_a_grid
from retro.machines.amiga import FPS
from retro.machines.program import Transfers
from retro.machines.reading import Section
from retro.play import settings
from retro.store.pictures import HEIGHT, WIDTH
from retro.support.textfile import BadFile

_NEWS_FRAMES = 3 * FPS
IMPORT_AT_ONCE, _IMPORT_SLICE = 0.7, 0.03  # seconds
_SHAPE_KEYS = {"B": "box", "E": "ellipse"}  # pressed again, they give the filled shape
_COLOUR_KEYS = {"LEFTBRACKET": -1, "RIGHTBRACKET": 1, "MINUS": -1, "PLUS": 1, "EQUALS": 1}


class Paint(Screen):
    title = "Paint"
    default = "canvas"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.document = Document(self.store)
        self.brush = Brush(self.document)
        self.cell_cursor = CellCursor(self.brush)
        self._toolbox = Toolbox(self.brush, self.document)
        self._view: Canvas | None = None
        self._canvas = Spot("canvas", CANVAS, self.cell_cursor.enter, repeats=True, drags=True)
        commands = [button("New", self._new, "N"), button("Save", self._save, "S")]
        commands += [button("Help", self._help, "H"), button("Done", shell.router.menu)]
        if transfers := shell.host.transfers:
            commands.insert(1, button("Open", transfers.pick))
            commands.insert(-1, button("Download", partial(self._download, transfers)))
        columns = len(commands) // 2
        first = Rect(176, 201, 142 // columns - 1, 16)
        self._commands = in_a_grid(commands, first, columns, gap=1)
        self._news, self._news_until = "", 0
        if self.document.draft:
            self._announce("waiting")

    @property
    def pointer(self) -> str:
        cursor = self.shell.cursor
        return "cross" if self.brush.stroke or CANVAS.holds(cursor.x, cursor.y) else "arrow"

    def spots(self) -> list[Spot]:
        return [self._canvas, *self._toolbox.spots(), *self._commands]

    # In plain words

    def state(self) -> list[str]:
        return words.brush_words(self.brush)

    def tell(self) -> list[Section]:
        return words.sections(self.brush, self.document)

    def label(self, spot: Spot) -> tuple[str, str]:
        return super().label(spot) if spot.label else words.label(spot.name)

    def is_chosen(self, spot: Spot) -> bool:
        return spot.lit or spot is self._toolbox.swatches[self.brush.foreground]

    # Commands

    def _new(self) -> None:
        self.shell.push(Chooser(self.shell, self.document, self.file_dropped))

    def _help(self) -> None:
        chapters = [texts.paragraphs("paint", name) for name in ("help", "keys", "cursor")]
        self.shell.push(Reader(self.shell, "Paint", chapters))

    def _save(self) -> None:
        self.document.sync()
        if self.document.worth_saving or self.store.pictures.get(PAINTED):
            self._make_back(self.document.picture, "saved")
        else:
            self._refuse("Paint something first.")

    def _download(self, transfers: Transfers) -> None:
        from retro.cardpro.paint.backs import PALETTE

        rgb = b"".join(bytes(PALETTE[register]) for register in self.document.picture)
        transfers.download("card-back.png", WIDTH, HEIGHT, rgb)

    def file_dropped(self, path: str) -> None:
        from retro.cardpro.paint.backs import read_back

        def read() -> Thinking[bytes | BadFile]:
            """Pause by the clock, as a step's work differs so much from one format to another."""
            steps, pause_at = read_back(Path(path)), time.monotonic() + IMPORT_AT_ONCE
            try:
                while True:
                    share = next(steps)
                    if time.monotonic() > pause_at:
                        busy.text = f"Reading the picture: {share:.0%}"
                        yield
                        pause_at = time.monotonic() + _IMPORT_SLICE
            except StopIteration as stop:
                return bytes(stop.value)
            except BadFile as fault:
                return fault

        self.brush.interrupt()
        reading = read()
        busy = BusyRequester(self.shell, "", reading, partial(self._use_import, path))
        try:
            next(reading)
            self.shell.push(busy)
        except StopIteration as stop:
            self._use_import(path, stop.value)

    def _use_import(self, path: str, picture: bytes | BadFile) -> None:
        if isinstance(picture, BadFile):
            name = SMALL.shortened(Path(path).name, 150)  # a whole path would crowd out the cause
            self._refuse(f"{name}: {picture.cause}")
        else:
            self._make_back(picture, "imported")

    def _make_back(self, picture: bytes, news: str) -> None:
        if not self.document.save(picture):
            self._refuse(f"The back could not be stored: {self.store.last_failure}.")
            return
        settings.BACK.set(self.store, PAINTED)
        self.shell.deck.refresh()
        self.shell.audio.play("good")
        self._announce(news)
        self.shell.announcer.say("{}. {}".format(*status.caption(news)))

    def _announce(self, caption: str) -> None:
        """Good news goes on the status line, where it hides none of the canvas."""
        self._clear_answer()
        self._news, self._news_until = caption, self.shell.pace.frame + _NEWS_FRAMES

    def _refuse(self, why: str) -> None:
        self.shell.audio.play("refuse")
        self._clear_answer()
        self.shell.notify(why, ANSWER)

    def _clear_answer(self) -> None:
        """An answer, good or bad, is about the picture as it was."""
        self.shell.notify("", ANSWER)
        self._news_until = 0

    def back(self) -> None:
        if self.brush.stroke:
            self.brush.interrupt()
        elif self.cell_cursor.active:
            self.cell_cursor.leave()
        else:
            self.shell.router.menu()

    def leave(self) -> None:
        self.cell_cursor.leave()
        self.document.sync()
        self.store.flush()

    def step(self) -> None:
        if self.shell.pace.frame % FPS == 0 and not self.brush.stroke:
            self.document.sync()

    # Input

    def press(self, x: int, y: int, right: bool) -> bool:
        self._switch_to_mouse()
        self._clear_answer()
        if stroke := self.brush.stroke:
            self.brush.interrupt()
            if stroke.right != right:
                return True
        if not CANVAS.holds(x, y):
            return False
        if not self.shell.cursor.held:
            self.brush.press(cell_at(x, y), right)
        return True

    def pointer_moved(self, x: int, y: int) -> None:
        self._switch_to_mouse()
        self.brush.drag(cell_at(x, y))

    def release(self, x: int, y: int, right: bool) -> None:
        self._switch_to_mouse()
        if self.brush.stroke and self.brush.stroke.right == right:
            self.brush.drag(cell_at(x, y))
            self.brush.release()

    def _switch_to_mouse(self) -> None:
        if self.cell_cursor.active:
            self.cell_cursor.leave()

    def shortcut(self) -> None:
        for colour, swatch in self._toolbox.swatches.items():
            if self.shell.cursor.points_at(swatch):
                self.brush.set_colour(colour, right=True)

    def key(self, name: str, repeated: bool) -> bool:
        brush, cell_cursor = self.brush, self.cell_cursor
        if not repeated:
            self._clear_answer()
        if cell_cursor.active and cell_cursor.key(name, repeated):
            return True
        if name == "ESCAPE":
            return False
        if brush.stroke:
            if repeated:
                return True
            brush.interrupt()
            if name == "U" and brush.tool in SHAPES:  # dropping the shape was the undo
                return True
        if name in ("TAB", "PRIOR"):
            cell_cursor.leave()
        return self._shortcut_key(name, repeated)

    def _shortcut_key(self, name: str, repeated: bool) -> bool:
        """The keys that belong to no one spot."""
        brush = self.brush
        if name in _COLOUR_KEYS:
            self._toolbox.step_colour(_COLOUR_KEYS[name])
        elif repeated:
            return False
        elif shape := _SHAPE_KEYS.get(name):
            brush.select_tool(f"filled-{shape}" if brush.tool == shape else shape)
        elif name == "SLASH":  # none, left and right, top and bottom, both
            brush.toggle_mirror(x=True, y=brush.mirrors.x)
        elif name == "I" and self.cell_cursor.active:
            brush.pick(self.cell_cursor.cell)
        elif name == "I":
            brush.select_tool(PICKER)
        elif name in RIGHT_BUTTON_KEYS:
            self.shortcut()
        else:
            return False
        return True

    # Drawing

    def draw(self, pen: Pen) -> None:
        cursor, pointed = self.shell.cursor, self._pointed()
        draw_wallpaper(pen)
        pen.heading(self.title, 247, 6)
        self._view = self._view or Canvas(pen.images)
        self._view.show(self.brush.picture)
        self._view.draw_canvas(pen, self.brush.mirrors)
        self._toolbox.draw(pen, pointed, cursor.held)
        self._view.draw_preview(pen)
        for spot in self._commands:
            if spot.name == "save" and self.document.worth_saving:
                spot = spot._replace(lit=True)
            here = spot.name == pointed
            held = here and cursor.held == spot.name
            draw_button(pen, spot, usable=True, pointed=here, held=held)
        cell = self._cell_pointed() if pointed == "canvas" else None
        if cell or pointed.startswith("mirror"):
            canvas.draw_axes(pen, self.brush.mirrors)
        if cell:
            for reflection in self.brush.mirrors.cells(cell)[1:]:
                canvas.draw_reflection(pen, reflection)
            if self.cell_cursor.active:
                canvas.draw_cell_cursor(pen, cell, self.brush.stroke is not None)
        status.draw(pen, self._caption(pointed, cell))
        if cell:
            status.draw_position(pen, cell, self.brush)

    def _pointed(self) -> str:
        """The name of what is under the pointer or the focus."""
        cursor = self.shell.cursor
        if not self.shell.in_front(self):
            return ""
        if self.brush.stroke:
            return "canvas"
        if not cursor.by_keys and canvas.PREVIEW.holds(cursor.x, cursor.y):
            return "preview"
        return spot.name if (spot := self.pointed_spot()) else ""

    def _cell_pointed(self) -> Cell | None:
        cursor, stroke = self.shell.cursor, self.brush.stroke
        if self.cell_cursor.active:
            return self.cell_cursor.cell
        if stroke and self.brush.tool in SHAPES:
            return stroke.end
        on_canvas = CANVAS.holds(cursor.x, cursor.y) and not cursor.by_keys
        return cell_at(cursor.x, cursor.y) if on_canvas else None

    def _caption(self, pointed: str, cell: Cell | None) -> Caption:
        brush = self.brush
        if self.shell.pace.frame < self._news_until:
            return status.caption(self._news)
        if pointed.startswith("colour-"):
            hint = status.caption("keys-colour" if self.shell.cursor.by_keys else "colour").hint
            return Caption(colour_name(int(pointed.removeprefix("colour-"))), hint)
        if pointed != "canvas":
            return status.caption(pointed or "nothing")
        title = status.caption(brush.tool).title
        if cell and brush.tool == PICKER:
            title = colour_name(colour_at(brush.picture, cell))
        if self.cell_cursor.active:
            return Caption(title, status.caption(self.cell_cursor.caption).hint)
        if self.shell.cursor.by_keys:
            return status.caption("keys-outside")
        return Caption(title, status.caption("canvas").hint)
