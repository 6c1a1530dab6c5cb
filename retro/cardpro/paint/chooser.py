"""The requester that offers every back to start from."""

from collections.abc import Callable
from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, art, palette as c
from retro.cardpro.graphics.deck import PAINTED, card_rect
from retro.cardpro.paint import status
from retro.cardpro.paint.document import BLANK, DRAFT, Document
from retro.cardpro.ui import Shell
from retro.cardpro.ui.requesters import Requester
from retro.cardpro.ui.spots import Pager, Spot, button, in_a_grid
from retro.machines.bitmap import Bitmap
from retro.machines.reading import Section
from retro.store.pictures import GALLERY

_LABELS = {PAINTED: "Yours", DRAFT: "Unsaved", GALLERY: "Earlier"}


def _about(choice: Spot) -> str:
    kind = "built-in" if choice.name in art.BACKS else choice.name.partition("-")[0]
    return status.caption(kind).hint


class Chooser(Requester):
    default = BLANK

    def __init__(self, shell: Shell, document: Document, on_drop: Callable[[str], None]) -> None:
        super().__init__(shell, "Start from", 244, 196)
        self._document, self._on_drop = document, on_drop
        self._cards: dict[str, Bitmap] = {}
        self._all: list[Spot] = []
        for key, (name, pixels) in enumerate(document.sources().items(), 1):
            self._offer(name, pixels, document.load, str(key))
        for number, (slot, pixels) in enumerate(document.other_drafts().items(), 2):
            self._offer(f"{DRAFT}-{number}", pixels, partial(document.open_draft, slot))
        for number, pixels in enumerate(document.gallery(), 1):
            self._offer(f"{GALLERY}-{number}", pixels, document.load)
        self._pager = Pager(len(self._all), 8)

    def _offer(
        self, name: str, pixels: bytes | None, load: Callable[[bytes], None], key: str = ""
    ) -> None:
        def choose() -> None:
            self.shell.pop()
            load(pixels or b"")

        self._all.append(button("", choose, key, name=name, enabled=bool(pixels)))
        if pixels:
            self._cards[name] = art.as_card(pixels)

    @property
    def _choices(self) -> list[Spot]:
        first = Rect(self.box.x + 9, self.box.y + 26, 55, 66)
        return in_a_grid(self._all[self._pager.page], first, 4)

    def spots(self) -> list[Spot]:
        more = self._pager.buttons(Rect(self.box.right - 69, self.box.y + 5, 64, 14))
        is_last = self._pager.page.stop >= len(self._all)
        label = "Gallery" if not self._in_gallery else "Back" if is_last else "More"
        return [*self._choices, self._close_button(), *(m._replace(label=label) for m in more)]

    @property
    def _in_gallery(self) -> bool:
        return bool(self._pager.page.start)

    @property
    def title(self) -> str:
        return "Gallery" if self._in_gallery else "Start from"

    @property
    def _warning(self) -> str:
        return status.caption("keeps-draft" if self._document.draft else "keeps-nothing").hint

    def state(self) -> list[str]:
        return [f"Pictures {self._pager.words} are on offer."] if self._pager.buttons() else []

    def tell(self) -> list[Section]:
        return [Section("Now", ["Choose a picture to paint on.", *self.state(), self._warning])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.label:
            return super().label(spot)
        kind, _, number = spot.name.partition("-")
        name = f"{_LABELS.get(kind, kind.title())} {number}".strip()
        return "Pictures", f"{name}: {_about(spot)}"

    def file_dropped(self, path: str) -> None:
        self.shell.pop()
        self._on_drop(path)

    def draw(self, pen: Pen) -> None:
        self.heading = self.title
        super().draw(pen)
        for spot in self._choices:
            x, y = spot.rect.x + 12, spot.rect.y + 6
            if spot.enabled:
                pen.picture(self._cards[spot.name], x, y)
            else:
                pen.bevel(card_rect(x, y), c.NAVY, c.BLACK, c.BLUE)
                pen.centred("none", x + 16, y + 18, c.SKY, SMALL)
            kind = spot.name.partition("-")[0]
            label = _LABELS.get(kind, kind.title())
            pen.centred(label, x + 16, y + 48, c.WHITE if spot.enabled else c.GREY, SMALL)
            if self.shell.cursor.points_at(spot):
                pen.centred(_about(spot), 160, self.box.bottom - 30, c.CREAM, SMALL)
        pen.centred(self._warning, 160, self.box.bottom - 18, c.SKY, SMALL)
