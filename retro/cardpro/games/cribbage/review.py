"""A game of Cribbage reviewed: the graph of the winning chance, its rounds and its miscounts."""

from functools import partial

from retro.bots.cribbage import verdicts
from retro.bots.cribbage.decisions import Decision, Judged
from retro.bots.cribbage.review import Review
from retro.bots.cribbage.verdicts import percent, points
from retro.bots.thinking import ThinkingTask
from retro.cardpro.games.cribbage import review_words, round_page
from retro.cardpro.games.cribbage.decision import DecisionScreen
from retro.cardpro.games.cribbage.graph import MARK, Graph, draw_mark
from retro.cardpro.games.cribbage.scoresheet import write
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c, paper
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.cardpro.ui.spots import Pager
from retro.machines.reading import Section
from retro.match import PLAYER, Match
from retro.support.words import plural

_SLICES = 5  # These are a frame's slices of thinking, which leave time to draw the graph again.
_GAME, _MISCOUNTS = 0, -1  # Any other page is a round's number.
_MISCOUNTS_A_PAGE = 16
_SUM = Rect(1, 151, 318, 38)
_COSTLIEST = Rect(1, 192, 318, 44)
_BUTTON_WORDS = {"previous": "Previous round", "next": "Next round", "game": "The whole game"}


class CribbageReview(Screen):
    default = "close"

    def __init__(self, shell: Shell, match: Match, judged: Judged | None = None) -> None:
        super().__init__(shell)
        self._review = Review(match, judged)
        self._work = ThinkingTask(self._review.work(), _SLICES)
        self._graph = Graph(self._review)
        self._pager = Pager(len(self._review.miscounts), _MISCOUNTS_A_PAGE)
        self._page = _GAME

    def step(self) -> None:
        review = self._review
        if review.is_done:
            return
        judged = len(review.decisions)
        self._work.step()
        if len(review.decisions) != judged:
            self._graph = Graph(review)
        if review.is_done:
            self.shell.announcer.say(" ".join(review_words.result(review)))

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.shell.announcer.say(f"{self.title}. {self.tell()[0].sentences[0]}")

    def _turn(self, step: int) -> None:
        self._turn_to((max(_GAME, self._page) + step) % (len(self._review.rounds) + 1))

    def _open(self, decision: Decision) -> None:
        self.shell.push(DecisionScreen(self.shell, self._review.decisions, decision))

    # Spots

    def _choices(self) -> list[Spot]:
        review, graph = self._review, self._graph
        if self._page > _GAME:
            rows = round_page.rows(review, review.rounds[self._page - 1])
            own = [(row.decision, row.rect) for row in rows if row.seat == PLAYER and row.decision]
            return [self._spot(f"decision-{n}", *row) for n, row in enumerate(own, 1)]
        if self._page == _MISCOUNTS:
            return []
        spots = [
            Spot(f"round-{n}", rect, partial(self._turn_to, n), words=f"Round {n}")
            for n, rect in enumerate(graph.rounds, 1)
        ]
        marks = []
        for n, (decision, mark) in enumerate(zip(review.costliest, graph.marks, strict=True), 1):
            row = Rect(_COSTLIEST.x + 2, _COSTLIEST.y + 13 * n - 11, _COSTLIEST.w - 4, 13)
            spots.append(self._spot(f"mistake-{n}", decision, row))
            words = f"Mark {n} on the graph"
            marks.append(Spot(f"mark-{n}", mark, partial(self._open, decision), words=words))
        return spots + marks

    def _spot(self, name: str, decision: Decision, rect: Rect) -> Spot:
        return Spot(name, rect, partial(self._open, decision), words=review_words.name(decision))

    def spots(self) -> list[Spot]:
        turning = [
            button("Previous", partial(self._turn, -1), "P", repeats=True),
            button("Next", partial(self._turn, 1), "N", repeats=True),
        ]
        if self._page == _GAME and self._review.miscounts:
            other = button("Miscounts", partial(self._turn_to, _MISCOUNTS), "M")
        else:
            other = button("Game", partial(self._turn_to, _GAME), "G", enabled=self._page != _GAME)
        buttons = self._pager.buttons() if self._page == _MISCOUNTS else turning
        placed = in_a_row([*buttons, other, button("Close", self.back)], 160, 240, gap=6)
        return self._choices() + placed

    # In plain words

    @property
    def title(self) -> str:
        titles = {_GAME: "Review of the game", _MISCOUNTS: "Your miscounts"}
        return titles.get(self._page, f"Review of round {self._page}")

    def tell(self) -> list[Section]:
        if self._page == _GAME:
            return review_words.game(self._review)
        if self._page == _MISCOUNTS:
            return review_words.miscounts(self._review)
        return review_words.one_round(self._review, self._review.rounds[self._page - 1])

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.label is None:
            return "Rounds" if spot.name.startswith("round") else "Decisions", spot.words
        return "Commands", _BUTTON_WORDS.get(spot.name, spot.label)

    # Drawing

    def draw(self, pen: Pen) -> None:
        headings = {_GAME: "Your chance to win", _MISCOUNTS: "Miscounts"}
        draw_wallpaper(pen, headings.get(self._page, f"Round {self._page}"))
        choices = self._choices()
        pointed = next((spot.rect for spot in choices if self.shell.cursor.points_at(spot)), None)
        if self._page == _GAME:
            self._draw_graph(pen, pointed)
            self._draw_shares(pen)
            self._draw_costliest(pen, choices, pointed)
        elif self._page == _MISCOUNTS:
            self._draw_miscounts(pen)
        else:
            one = self._review.rounds[self._page - 1]
            round_page.draw(pen, self.shell.deck, self._review, one, pointed)
        self.draw_buttons(pen)

    def _draw_graph(self, pen: Pen, pointed: Rect | None) -> None:
        graph = self._graph
        graph.draw(pen, graph.rounds.index(pointed) if pointed in graph.rounds else None)
        for number, tab in enumerate(graph.rounds, 1):
            pen.bevel(tab, c.BLUE if tab == pointed else c.INDIGO, c.BLUE, c.NAVY)
            if SMALL.width(str(number)) < tab.w - 2:
                pen.centred(str(number), tab.centre[0], tab.y + 2, c.WHITE, SMALL)
        if graph.rounds:
            pen.text("Round", 2, graph.rounds[0].y + 3, c.SILVER, SMALL)
        for number, mark in enumerate(graph.marks, 1):
            draw_mark(pen, mark, number, mark == pointed)

    def _draw_shares(self, pen: Pen) -> None:
        """From left to right they are a sum: the start, what moved it, and the result."""
        review = self._review
        pen.bevel(_SUM, c.INK, c.BLACK, c.BLUE)
        if not review.is_done:
            pen.centred("Working...", 160, 166, c.SKY, SMALL)
            return
        cells = [("Start", percent(review.start), "", c.WHITE)]
        shares = review.shares()
        unit = "pts" if len(shares) > 3 else "points"  # A longer sum needs shorter words.
        for name, share, lead in shares:
            beside = "" if lead is None else f"{points(lead, signed=bool(lead))} {unit}"
            ink = c.LIME if share > 0 else c.PINK if share else c.SILVER
            label = name.replace("mistakes", "errors") if len(shares) > 4 else name
            cells.append((label, f"{share:+}%" if share else "0%", beside, ink))
        score = "{}-{}".format(*review.scores)
        cells.append((verdicts.outcome(review), percent(review.result), score, c.GOLD))
        widths = [max(SMALL.width(a), 8 * len(b), SMALL.width(d)) for a, b, d, _ in cells]
        gap = (_SUM.w - 4 - sum(widths)) // len(cells)
        x = (_SUM.w - sum(widths) - gap * len(cells)) // 2 + _SUM.x
        for (name, figure, beside, ink), width in zip(cells, widths, strict=True):
            middle, x = x + (gap + width) // 2, x + gap + width
            pen.centred(name, middle, 155, c.SKY, SMALL)
            pen.centred(figure, middle, 166, ink)
            pen.centred(beside, middle, 178, c.SILVER, SMALL)

    def _draw_costliest(self, pen: Pen, choices: list[Spot], pointed: Rect | None) -> None:
        paper(pen, _COSTLIEST)
        rows = [spot.rect for spot in choices if spot.name.startswith("mistake")]
        for number, (row, decision) in enumerate(zip(rows, self._review.costliest, strict=True), 1):
            if row == pointed:
                pen.fill(row, c.CREAM)
            draw_mark(pen, Rect(row.x + 2, row.y + 1, MARK, MARK), number, pointed=False)
            write(pen, f"Round {decision.view.round + 1}", row.x + 18, row.y + 3, c.INDIGO)
            write(pen, verdicts.verdict(decision), row.x + 60, row.y + 3)
        if self._review.is_done and not rows:
            write(pen, review_words.FAULTLESS, _COSTLIEST.x + 70, _COSTLIEST.y + 18, c.BAIZE)

    def _draw_miscounts(self, pen: Pen) -> None:
        listed = self._review.miscounts[self._pager.page]
        paper(pen, Rect(6, 33, 308, 11 * len(listed) + 22))
        for heading, x in (
            ("Round", 11),
            ("Cards", 54),
            ("Starter", 128),
            ("Said", 166),
            ("True", 190),
        ):
            write(pen, heading, x, 38, c.INDIGO)
        for row, each in enumerate(listed):
            y = 51 + 11 * row
            write(pen, f"{each.round} {'crib' if each.is_crib else 'hand'}", 11, y)
            self.shell.deck.write(pen, each.cards, 54, y, SMALL)
            self.shell.deck.write(pen, (each.starter,), 136, y, SMALL)
            write(pen, str(each.claimed), 182, y, c.MAROON, RIGHT)
            write(pen, str(each.true), 208, y, align=RIGHT)
            if each.loss.points:
                cost = (
                    f"cost {plural(each.loss.points // 100, 'point')}, {percent(each.loss.chance)}"
                )
                write(pen, cost, 216, y, c.MAROON)
