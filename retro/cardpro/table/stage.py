"""The cards on a table. A table says where each belongs, and they slide and turn to get there."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from retro.cardpro.graphics import Pen
from retro.cardpro.graphics.deck import CARD_WIDTH, Deck
from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.ui.pace import Pace
from retro.cards import Card

Point = tuple[int, int]

_TURNING_WIDTHS = (CARD_WIDTH, 24, 14, 4, 4, 14, 24, CARD_WIDTH)


class Place(NamedTuple):
    key: Hashable  # the same key is the same piece of card, from one layout to the next
    card: Card | None  # None is face down
    x: int
    y: int
    origin: Point | None = None  # where it comes from, face down, if it is new to the table


class _Sprite:
    def __init__(self, card: Card | None, x: int, y: int) -> None:
        self.card = self.was = card
        self.x, self.y = self.start = self.end = x, y
        self.age = self.frames = self.arc = 0  # a negative age is a wait before setting off
        self.leaving = False

    @property
    def moving(self) -> bool:
        return self.age < self.frames

    def send(self, card: Card | None, end: Point, frames: int, wait: int, arc: int) -> None:
        self.was, self.card = self.shown()[0], card
        self.start, self.end = (self.x, self.y), end
        self.age, self.frames, self.arc = -wait, frames, arc

    def step(self) -> None:
        self.age += 1
        along = max(0, self.age) / self.frames
        eased = along * along * (3 - 2 * along) if self.arc else 1 - (1 - along) ** 2
        (x, y), (end_x, end_y) = self.start, self.end
        lift = 4 * along * (1 - along) * (self.arc if end_x > x else -self.arc)
        self.x, self.y = round(x + (end_x - x) * eased), round(y + (end_y - y) * eased - lift)

    def shown(self) -> tuple[Card | None, int]:
        """The side that is up just now, and how wide it looks."""
        if self.age >= self.frames or self.was == self.card:
            return self.card, CARD_WIDTH
        phase = max(0, self.age) * len(_TURNING_WIDTHS) // self.frames
        return self.was if phase < len(_TURNING_WIDTHS) // 2 else self.card, _TURNING_WIDTHS[phase]


class Stage:
    def __init__(self, deck: Deck, pace: Pace, on_deal: Callable[[], None]) -> None:
        self._deck, self._pace = deck, pace
        self._on_deal = on_deal  # called as each card of a deal leaves the pack
        self._sprites: dict[Hashable, _Sprite] = {}
        self._carried: Hashable | None = None

    @property
    def moving(self) -> bool:
        return any(sprite.moving for sprite in self._sprites.values())

    @property
    def carrying(self) -> bool:
        return self._carried is not None

    def show(
        self,
        places: Iterable[Place],
        frames: int,
        stagger: int = 0,
        exit_to: Point | None = None,
        arc: int = 0,
    ) -> None:
        """Move to a layout, whose later cards lie on top. With 0 frames it appears at once.

        Cards that it leaves out vanish, or slide to `exit_to` first. With an arc, cards that
        travel right swing upwards and those that travel left swing downwards.
        """
        old, self._sprites, self._carried, wait = self._sprites, {}, None, 0
        for key, card, x, y, origin in places:
            sprite = old.pop(key, None) if frames else None
            if sprite is None:
                sprite = _Sprite(None, *origin) if origin and frames else _Sprite(card, x, y)
            if (sprite.card, sprite.end) != (card, (x, y)):
                sprite.send(card, (x, y), frames, wait, arc)
                wait += stagger
            sprite.leaving = False
            self._sprites[key] = sprite
        for key, sprite in old.items() if frames else ():
            if exit_to and not sprite.leaving:
                sprite.send(sprite.card, exit_to, frames, 0, 0)
                sprite.leaving = True
            if sprite.leaving:
                self._sprites[key] = sprite

    def wait(self, frames_after: int = 0) -> Flow:
        """Until the cards are at rest, and then a little longer."""
        while self.moving:
            yield
        yield from pause(self._pace.frames(frames_after))

    def cards(self) -> list[tuple[Card | None, Point]]:
        return [(sprite.card, sprite.end) for sprite in self._sprites.values()]

    def carry(self, key: Hashable, x: int, y: int) -> None:
        """Hold a card at a point, above all others, until the next layout."""
        self._sprites[key] = _Sprite(self._sprites[key].card, x, y)
        self._carried = key

    def step(self) -> None:
        for key, sprite in list(self._sprites.items()):
            if sprite.moving:
                if sprite.age == -1:
                    self._on_deal()
                sprite.step()
            if sprite.leaving and not sprite.moving:
                del self._sprites[key]

    def draw(self, pen: Pen, decorate: Callable[[Pen, Card, int, int], None]) -> None:
        """`decorate` draws on each face, before the next card covers it."""
        for _, sprite in sorted(self._sprites.items(), key=self._is_in_the_air):
            card, width = sprite.shown()
            self._deck.draw(pen, card, sprite.x, sprite.y, width)
            if card and width == CARD_WIDTH:
                decorate(pen, card, sprite.x, sprite.y)

    def _is_in_the_air(self, entry: tuple[Hashable, _Sprite]) -> bool:
        key, sprite = entry
        flying = 0 < sprite.age < sprite.frames and abs(sprite.end[1] - sprite.y) > 12
        return flying or key == self._carried
