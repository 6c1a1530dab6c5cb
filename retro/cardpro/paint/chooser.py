"""The requester that offers every back to start from."""

from collections.abc import Callable
from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, art, palette as c
from retro.cardpro.graphics.deck import PAINTED, card_rect
from retro.cardpro.paint import status
from retro.cardpro.paint.document import BLANK, DRAFT, Document
from retro.cardpro.ui.requesters import Requester
from retro.cardpro.ui.screen import Shell
from retro.cardpro.ui.spots import Pager, Spot, button, in_a_grid
from retro.store.pictures import GALLERY

_LABELS = {PAINTED: "Yours", DRAFT: "Unsaved", GALLERY: "Earlier"}


class Chooser(Requester):
    default = BLANK

    def __init__(self, shell: Shell, document: Document, on_drop: Callable[[str], None]) -> None:
        super().__init__(shell, "Start from", 244, 196)
        self._document, self._on_drop = document, on_drop
        sources = document.sources()
        others = {
            f"{DRAFT}-{n}": found for n, found in enumerate(document.other_drafts().items(), 2)
        }
        self._cards = {name: art.as_card(pixels) for name, pixels in sources.items() if pixels}
        self._cards |= {name: art.as_card(pixels) for name, (_, pixels) in others.items()}
        self._all = [
            button(
                "", partial(self._load, pixels or b""), str(key), name=name, enabled=bool(pixels)
            )
            for key, (name, pixels) in enumerate(sources.items(), 1)
        ]
        self._all += [button("", partial(self._open, *d), name=name) for name, d in others.items()]
        for number, pixels in enumerate(document.gallery(), 1):
            name = f"{GALLERY}-{number}"
            self._cards[name] = art.as_card(pixels)
            self._all.append(button("", partial(self._load, pixels), name=name))
        self._pager = Pager(len(self._all), 8)

    @property
    def _choices(self) -> list[Spot]:
        return in_a_grid(
            self._all[self._pager.page], Rect(self.box.x + 9, self.box.y + 26, 55, 66), 4
        )

    def _open(self, slot: str, draft: bytes) -> None:
        self.shell.pop()
        self._document.open_draft(slot, draft)

    def spots(self) -> list[Spot]:
        more = self._pager.buttons(Rect(self.box.right - 69, self.box.y + 5, 64, 14))
        is_last = self._pager.page.stop >= len(self._all)
        label = "Gallery" if not self._in_gallery else "Back" if is_last else "More"
        return [*self._choices, self._close_button(), *(m._replace(label=label) for m in more)]

    @property
    def _in_gallery(self) -> bool:
        return bool(self._pager.page.start)

    def _load(self, picture: bytes) -> None:
        self.shell.pop()
        self._document.load(picture)

    def file_dropped(self, path: str) -> None:
        self.shell.pop()
        self._on_drop(path)

    def draw(self, pen: Pen) -> None:
        self.heading = "Gallery" if self._in_gallery else "Start from"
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
                about = status.caption("built-in" if spot.name in art.BACKS else kind).hint
                pen.centred(about, 160, self.box.bottom - 30, c.CREAM, SMALL)
        warning = status.caption("keeps-draft" if self._document.draft else "keeps-nothing").hint
        pen.centred(warning, 160, self.box.bottom - 18, c.SKY, SMALL)
