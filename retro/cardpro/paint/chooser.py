"""The requester that offers every back to start from."""

from functools import partial
from typing import TYPE_CHECKING

from retro.cardpro import art
from retro.cardpro import palette as c
from retro.cardpro.deck import PAINTED, card_rect
from retro.cardpro.font import SMALL
from retro.cardpro.paint import status
from retro.cardpro.paint.work import BLANK, DRAFT, Work
from retro.cardpro.pen import Pen
from retro.cardpro.screens.requesters import Requester
from retro.cardpro.spots import Spot, button, in_a_grid
from retro.hardware.bitmap import Rect

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

_LABELS = {PAINTED: "Yours", DRAFT: "Unsaved"}


class Chooser(Requester):
    def __init__(self, app: "CardPro", work: Work) -> None:
        super().__init__(app, "Start from", 244, 196)
        self._work = work
        sources = work.sources()
        self._cards = {name: art.as_card(pixels) for name, pixels in sources.items() if pixels}
        choices = [
            button(
                "", partial(self._load, pixels or b""), str(key), name=name, enabled=bool(pixels)
            )
            for key, (name, pixels) in enumerate(sources.items(), 1)
        ]
        self._choices = in_a_grid(choices, Rect(self.box.x + 9, self.box.y + 26, 55, 66), 4)

    @property
    def default(self) -> str:
        return BLANK

    def offer(self) -> list[Spot]:
        return [*self._choices, self._close_button()]

    def _load(self, picture: bytes) -> None:
        self.app.pop()
        self._work.load(picture)

    def file_dropped(self, path: str) -> None:
        self.app.pop()
        self.app.screen.file_dropped(path)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for spot in self._choices:
            x, y = spot.rect.x + 12, spot.rect.y + 6
            if spot.enabled:
                pen.picture(self._cards[spot.name], x, y)
            else:
                pen.bevel(card_rect(x, y), c.NAVY, c.BLACK, c.BLUE)
                pen.centred("none", x + 16, y + 18, c.SKY, SMALL)
            label = _LABELS.get(spot.name, spot.name.title())
            pen.centred(label, x + 16, y + 48, c.WHITE if spot.enabled else c.GREY, SMALL)
            if self.app.cursor.points_at(spot):
                about = status.caption("built-in" if spot.name in art.BACKS else spot.name).hint
                pen.centred(about, 160, self.box.bottom - 30, c.CREAM, SMALL)
        warning = status.caption("keeps-draft" if self._work.draft else "keeps-nothing").hint
        pen.centred(warning, 160, self.box.bottom - 18, c.SKY, SMALL)
