"""A game of Cribbage reviewed: what it all came to, and then a page for each round."""

from functools import partial

from retro.bots.cribbage.review import Count, Discard, Review, Round, points, review
from retro.bots.cribbage.rounds import RoundSeen, rounds_seen
from retro.bots.thinking import ThinkingTask
from retro.cardpro.games.cribbage import review_words
from retro.cardpro.graphics import LEFT, RIGHT, SMALL, Pen, Rect, palette as c, paper
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.games.cribbage_scoring import total
from retro.machines.reading import Section
from retro.match import PLAYER, Match

SLICES = 7  # A frame can take so many slices of thinking, since nothing else is going on.
_LISTED = 14  # rounds; a game seldom has more, and Next reaches them all
_COLUMNS = {"discards": 166, "pegging": 208, "counting": 308}  # their right edges
_BUTTON_WORDS = {"previous": "Previous round", "next": "Next round", "game": "The whole game"}


def _write(pen: Pen, text: str, x: int, y: int, ink: int = c.INK, align: int = LEFT) -> None:
    pen.text(text, x, y, ink, SMALL, align, shadow=False)


def _write_loss(pen: Pen, lost: int, right: int, y: int) -> None:
    if lost:
        _write(pen, points(lost, places=2), right, y, c.MAROON, RIGHT)
    else:
        pen.art("marks", "tick", right - 6, y + 3)


def _mistake(count: Count) -> str:
    return "" if count.claimed == count.true else f"said {count.claimed}, not {count.true}"


class CribbageReview(Screen):
    default = "close"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._rounds: list[Round] = []
        self._seen = rounds_seen(match)
        self._work = ThinkingTask(review(match, self._rounds), SLICES)
        self._review: Review | None = None
        self._page = 0  # a round's number, or 0 for the whole game

    def step(self) -> None:
        if self._review is None and self._work.step():
            self._review = self._work.answer
            for said in review_words.totals(self._review):
                self.shell.announcer.say(said)

    def _turn_to(self, page: int) -> None:
        self._page = page % (len(self._rounds) + 1)
        self.shell.announcer.say(f"{self.title}. {self.tell()[0].sentences[0]}")

    @property
    def title(self) -> str:
        return f"Review of round {self._page}" if self._page else "Review of the game"

    def tell(self) -> list[Section]:
        if self._page:
            return review_words.one_round(self._rounds[self._page - 1], self._seen[self._page - 1])
        totals = review_words.totals(self._review) if self._review else ["Working it out."]
        return [Section("The game", totals), *review_words.rows(self._rounds, self._seen)]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.label is None:
            return "Rounds", spot.name.replace("-", " ")
        return "Commands", _BUTTON_WORDS.get(spot.name, spot.label)

    def spots(self) -> list[Spot]:
        listed = 0 if self._page else min(len(self._rounds), _LISTED)
        pitch = min(14, 140 // min(len(self._seen), _LISTED))
        rows = [
            Spot(
                f"round-{n + 1}", Rect(8, 47 + pitch * n, 304, pitch), partial(self._turn_to, n + 1)
            )
            for n in range(listed)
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
            one, seen = self._rounds[self._page - 1], self._seen[self._page - 1]
            self._draw_discard(pen, one.discard)
            pen.text("Score {}-{}".format(*seen.scores), 222, 74, c.WHITE, SMALL)
            paper(pen, Rect(159, 85, 156, 151))
            self._draw_play(pen, one, seen)
            self._draw_show(pen, one, seen)
        else:
            self._draw_rounds(pen)
            self._draw_totals(pen)
        self.draw_buttons(pen)

    def _draw_rounds(self, pen: Pen) -> None:
        paper(pen, Rect(6, 32, 308, 172))
        for heading, x in (("Round", 11), ("Score", 43), ("You threw", 80)):
            _write(pen, heading, x, 37, c.INDIGO)
        rows = zip(self.spots(), self._rounds[:_LISTED], self._seen, strict=False)
        for number, (spot, one, seen) in enumerate(rows, 1):
            y = spot.rect.centre[1] - 4
            if self.shell.cursor.points_at(spot):
                pen.fill(spot.rect, c.CREAM)
            pen.text(str(number), 30, y, c.INK, align=RIGHT, shadow=False)
            _write(pen, "{}-{}".format(*seen.scores), 43, y + 1)
            self.shell.deck.write(pen, one.discard.thrown(one.discard.made), 80, y)
            mistakes = [words for count in one.counts if (words := _mistake(count))]
            if mistakes:
                words = mistakes[0] if len(mistakes) == 1 else "two miscounts"
                right = 278 if one.parts["counting"] else _COLUMNS["counting"]
                _write(pen, words, right, y + 1, c.MAROON, RIGHT)
            faultless = {
                "discards": True,
                "pegging": one.pegs,
                "counting": one.counts and not mistakes,
            }
            for part, lost in one.parts.items():
                if lost or faultless[part]:
                    _write_loss(pen, lost, _COLUMNS[part], y + 1)

    def _draw_totals(self, pen: Pen) -> None:
        judged = self._review or Review(self._rounds, None, 0)
        pen.fill(Rect(11, 189, 298, 1), c.GREY)
        _write(pen, "Expected points given away", 11, 193, c.INDIGO)
        for part, lost in judged.parts.items():
            if part != "counting" or any(one.counts for one in self._rounds):
                _write(pen, part.capitalize(), _COLUMNS[part], 37, c.INDIGO, RIGHT)
                _write(pen, points(lost, places=2), _COLUMNS[part], 193, align=RIGHT)
        if judged.margin is not None and judged.luck is not None:
            outcome = f"{'Won' if judged.margin > 0 else 'Lost'} by {abs(judged.margin) // 100}"
            shares = (-judged.lost, judged.opponent_lost, judged.luck)
            words = "{}: your play {}, their play {}, luck {}."
            words = words.format(outcome, *(points(share, signed=True) for share in shares))
            pen.centred(words, 160, 211, c.GOLD, SMALL)
        note = "Click a round for more." if self._review else "Working..."
        pen.centred(note, 160, 224, c.SKY, SMALL)

    def _draw_discard(self, pen: Pen, discard: Discard) -> None:
        deck, thrown = self.shell.deck, discard.thrown(discard.made)
        for place, card in enumerate(discard.hand):
            deck.draw(pen, card, 6 + 35 * place, 31 if card in thrown else 37)
        pen.text("Your crib" if discard.own_crib else "Their crib", 222, 33, c.GOLD)
        if discard.lost:
            verdict = f"The raised cards gave away {points(discard.lost, places=2)}."
        elif discard.made == discard.choices[0]:
            verdict = "The raised cards were the best throw."
        else:
            verdict = "As good, given the pegging and board."
        for row, line in enumerate(SMALL.wrapped(verdict, 92)):
            pen.text(line, 222, 45 + 9 * row, c.PINK if discard.lost else c.LIME, SMALL)
        paper(pen, Rect(6, 85, 151, 151))
        for heading, x in (("Throw", 36), ("Hand", 68), ("Crib", 96), ("Both", 124)):
            _write(pen, heading, x, 89, c.INDIGO, RIGHT)
        for row, choice in enumerate(discard.choices):
            y, crib = 99 + 9 * row, choice.crib if discard.own_crib else -choice.crib
            if choice == discard.made:
                pen.fill(Rect(8, y - 1, 147, 9), c.GOLD)
                _write(pen, "yours", 129, y)
            deck.write(pen, discard.thrown(choice), 11, y, SMALL)
            figures = (choice.hand_mean, crib, choice.expected(discard.own_crib))
            for figure, x in zip(figures, (68, 96, 124), strict=True):
                _write(pen, points(figure, places=2), x, y, align=RIGHT)

    def _draw_play(self, pen: Pen, one: Round, seen: RoundSeen) -> None:
        deck, pegs = self.shell.deck, {peg.card: peg for peg in one.pegs}
        for heading, x in (("You", 164), ("They", 188), ("Count", 214), ("Better", 248)):
            _write(pen, heading, x, 89, c.INDIGO)
        for row, (seat, card, count) in enumerate(seen.played):
            y = 99 + 9 * row
            deck.write(pen, (card,), 164 if seat == PLAYER else 188, y, SMALL)
            _write(pen, str(count), 232, y, align=RIGHT)
            if peg := pegs.get(card):
                deck.write(pen, (peg.better,) if peg.better else (), 252, y, SMALL)
                _write_loss(pen, peg.lost, 309, y)

    def _draw_show(self, pen: Pen, one: Round, seen: RoundSeen) -> None:
        deck, y = self.shell.deck, 177
        if seen.starter:
            pen.fill(Rect(164, y - 4, 146, 1), c.GREY)
            _write(pen, "Starter", 164, y, c.INDIGO)
            deck.write(pen, (seen.starter,), 214, y, SMALL)
        counts = {count.is_crib: count for count in one.counts}
        for show in seen.shown:
            y += 9
            whose = "Your" if show.seat == PLAYER else "Their"
            _write(pen, f"{whose} {'crib' if show.is_crib else 'hand'}", 164, y, c.INDIGO)
            deck.write(pen, tuple(sorted(show.cards)), 214, y, SMALL)
            _write(pen, str(total(show.items)), 309, y, align=RIGHT)
            if show.claimed is not None and (words := _mistake(counts[show.is_crib])):
                y += 9
                cost = counts[show.is_crib].lost // 100
                _write(pen, f"You {words}{f'. It cost {cost}' if cost else ''}.", 164, y, c.MAROON)
