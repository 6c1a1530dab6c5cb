"""A game of Cribbage reviewed: what it all came to, and then a page for each round."""

from functools import partial

from retro.bots.cribbage.review import Discard, Review, Round, points, review
from retro.bots.thinking import ThinkingTask
from retro.cardpro.graphics import LEFT, RIGHT, SMALL, Pen, Rect, palette as c, paper
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.match import Match

SLICES = 7  # A frame can take so many slices of thinking, since nothing else is going on.
_LISTED = 14  # rounds; a game seldom has more, and Next reaches them all


def _write(pen: Pen, text: str, x: int, y: int, ink: int = c.INK, align: int = LEFT) -> None:
    pen.text(text, x, y, ink, SMALL, align, shadow=False)


def _write_loss(pen: Pen, lost: int, right: int, y: int) -> None:
    if lost:
        _write(pen, points(lost, places=2), right, y, c.MAROON, RIGHT)
    else:
        pen.art("marks", "tick", right - 6, y + 3)


class CribbageReview(Screen):
    default = "close"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._rounds: list[Round] = []
        self._work = ThinkingTask(review(match, self._rounds), SLICES)
        self._review: Review | None = None
        self._page = 0  # a round's number, or 0 for the whole game

    def step(self) -> None:
        if self._review is None and self._work.step():
            self._review = self._work.answer

    def _turn_to(self, page: int) -> None:
        self._page = page % (len(self._rounds) + 1)

    def spots(self) -> list[Spot]:
        listed = 0 if self._page else min(len(self._rounds), _LISTED)
        rows = [
            Spot(f"round-{n}", Rect(8, 37 + 13 * n, 178, 13), partial(self._turn_to, n))
            for n in range(1, 1 + listed)
        ]
        buttons = [
            button("Previous", partial(self._turn_to, self._page - 1), "P", repeats=True),
            button("Next", partial(self._turn_to, self._page + 1), "N", repeats=True),
            button("Game", partial(self._turn_to, 0), "G", enabled=bool(self._page)),
            button("Close", self.back),
        ]
        return rows + in_a_row(buttons, 160, 240, gap=6)

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, f"Round {self._page}" if self._page else "Review")
        if self._page:
            self._draw_discard(pen, self._rounds[self._page - 1].discard)
            self._draw_play(pen, self._rounds[self._page - 1])
        else:
            self._draw_rounds(pen)
            self._draw_totals(pen)
        self.draw_buttons(pen)

    def _draw_rounds(self, pen: Pen) -> None:
        paper(pen, Rect(6, 32, 182, 203))
        for heading, x in (("Round", 11), ("You threw", 40), ("The best", 92), ("Gave away", 138)):
            _write(pen, heading, x, 38, c.INDIGO)
        rows = zip(self.spots(), self._rounds[:_LISTED], strict=False)
        for number, (spot, one) in enumerate(rows, 1):
            y, discard = spot.rect.y + 3, one.discard
            if self.shell.cursor.points_at(spot):
                pen.fill(spot.rect, c.CREAM)
            pen.text(str(number), 30, y, c.INK, align=RIGHT, shadow=False)
            self.shell.deck.write(pen, discard.thrown(discard.made), 40, y)
            if discard.lost:
                self.shell.deck.write(pen, discard.thrown(discard.choices[0]), 94, y)
            _write_loss(pen, one.lost, 181, y)

    def _draw_totals(self, pen: Pen) -> None:
        pen.panel(Rect(191, 32, 124, 201))
        judged = self._review or Review(self._rounds, None, 0)
        lines: list[tuple[str, str, int]] = [("You gave away", points(judged.lost), c.GOLD)]
        lines += [(f"  {name}", points(lost), c.WHITE) for name, lost in judged.parts.items()]
        if judged.margin is not None and judged.luck is not None:
            lines += [
                ("", "", c.WHITE),
                ("The margin", points(judged.margin, signed=True, places=0), c.GOLD),
                ("  your play", points(-judged.lost, signed=True), c.WHITE),
                ("  their play", points(judged.opponent_lost, signed=True), c.WHITE),
                ("  the cards' luck", points(judged.luck, signed=True), c.WHITE),
            ]
        for row, (label, figure, ink) in enumerate(lines):
            pen.text(label, 198, 42 + 13 * row, ink, SMALL)
            pen.text(figure, 309, 41 + 13 * row, ink, align=RIGHT)
        note = "Expected points, judged only by what you could see. Click a round for more."
        pen.paragraph(note if self._review else "Working...", Rect(198, 186, 110, 44), c.SKY, SMALL)

    def _draw_discard(self, pen: Pen, discard: Discard) -> None:
        deck, thrown = self.shell.deck, discard.thrown(discard.made)
        for place, card in enumerate(discard.hand):
            deck.draw(pen, card, 6 + 35 * place, 31 if card in thrown else 37)
        pen.text("Your crib" if discard.own_crib else "Their crib", 222, 36, c.GOLD)
        if discard.lost:
            verdict = f"The raised cards gave away {points(discard.lost, places=2)}."
        elif discard.made == discard.choices[0]:
            verdict = "The raised cards were the best throw."
        else:
            verdict = "Sound: as good, for the pegging and the board."
        for row, line in enumerate(SMALL.wrapped(verdict, 92)):
            pen.text(line, 222, 50 + 9 * row, c.PINK if discard.lost else c.LIME, SMALL)
        paper(pen, Rect(6, 85, 166, 151))
        for heading, x in (("Throw", 36), ("Hand", 78), ("Crib", 108), ("Both", 138)):
            _write(pen, heading, x, 89, c.INDIGO, RIGHT)
        for row, choice in enumerate(discard.choices):
            y, crib = 99 + 9 * row, choice.crib if discard.own_crib else -choice.crib
            if choice == discard.made:
                pen.fill(Rect(8, y - 1, 162, 9), c.GOLD)
                _write(pen, "yours", 143, y)
            deck.write(pen, discard.thrown(choice), 11, y, SMALL)
            figures = (choice.hand_mean, crib, choice.expected(discard.own_crib))
            for figure, x in zip(figures, (78, 108, 138), strict=True):
                _write(pen, points(figure, places=2), x, y, align=RIGHT)

    def _draw_play(self, pen: Pen, one: Round) -> None:
        deck = self.shell.deck
        paper(pen, Rect(175, 85, 140, 151))
        for heading, x in (("Played", 180), ("Count", 214), ("Better", 246), ("By", 297)):
            _write(pen, heading, x, 89, c.INDIGO)
        for row, (card, makes, better, lost) in enumerate(one.pegs):
            y = 109 + 22 * row
            deck.draw_small(pen, card, 186, y - 6)
            pen.text(str(makes), 234, y, c.INK, align=RIGHT, shadow=False)
            if better:
                deck.draw_small(pen, better, 252, y - 6)
            _write_loss(pen, lost, 309, y)
        for row, (is_crib, claimed, true, lost) in enumerate(one.counts):
            y, right = 204 + 13 * row, claimed == true
            words = f"{'Crib' if is_crib else 'Hand'}: you said {claimed}"
            _write(pen, words if right else f"{words}, not {true}", 180, y)
            if right or lost:
                _write_loss(pen, lost, 309, y)
