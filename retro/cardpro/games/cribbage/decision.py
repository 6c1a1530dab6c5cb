"""One decision as it stood: the cards, both scores, the alternatives ranked, and why."""

from collections.abc import Iterator, Sequence
from functools import partial

from retro.bots.cribbage import verdicts
from retro.bots.cribbage.decisions import Alternative, Decision, hand_mean
from retro.bots.cribbage.verdicts import points
from retro.bots.cribbage.why import why
from retro.cardpro.games.cribbage.board import PEG_COLOURS
from retro.cardpro.games.cribbage.scoresheet import write
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, caption, palette as c, paper
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.cardpro.ui.aloud import aloud
from retro.cards import spoken
from retro.games.cribbage import GAME
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.support.words import capitalised

_RANKING, _REASONS = Rect(3, 88, 178, 149), Rect(182, 88, 135, 149)
_CARDS_Y, _RAISED = 34, 4
_HAND_RIGHT, _CRIB_RIGHT, _POINTS_RIGHT, _WIN_RIGHT = 91, 116, 146, 176


class DecisionScreen(Screen):
    default = "close"

    def __init__(self, shell: Shell, decisions: Sequence[Decision], first: Decision) -> None:
        super().__init__(shell)
        self._decisions = decisions
        self._show(first)

    def _show(self, decision: Decision) -> None:
        self._decision, self._why = decision, why(decision)

    def _turn(self, step: int) -> None:
        place = self._decisions.index(self._decision) + step
        self._show(self._decisions[place % len(self._decisions)])
        self.shell.announcer.say(f"{self.title}. {self.tell()[0].sentences[0]}")

    def spots(self) -> list[Spot]:
        turns = [
            button(label, partial(self._turn, step), label[0], repeats=True, words=words)
            for label, step, words in (
                ("Previous", -1, "Previous decision"),
                ("Next", 1, "Next decision"),
            )
            if len(self._decisions) > 1
        ]
        return in_a_row([*turns, button("Close", self.back)], 160, 240, gap=6)

    # In plain words

    @property
    def title(self) -> str:
        part = "discard" if self._decision.is_discard else "pegging"
        return f"Round {self._decision.view.round + 1}: {part}"

    def tell(self) -> list[Section]:
        decision = self._decision
        sections = {
            "The verdict": [verdicts.verdict(decision), *self._why],
            "As it stood": [*self._position()],
            "Every choice, the best first": [*map(self._tell_choice, decision.ranked)],
        }
        return [Section(name, [aloud(spoken(s)) for s in said]) for name, said in sections.items()]

    def _position(self) -> Iterator[str]:
        view = self._decision.view
        yield verdicts.standing(self._decision)
        yield f"You held {the_cards(sorted(view.hand))}."
        if view.starter:
            yield f"The count was {view.count}."
            for seat, card, count in view.played:
                who = "You" if seat == PLAYER else "They"
                yield f"{who} had played the {card.words}, making {count}."
            yield f"The starter was the {view.starter.words}."
            yield f"You had thrown {the_cards(sorted(view.discards))}."

    def _tell_choice(self, one: Alternative) -> str:
        said = verdicts.action(self._decision, one)
        said = f"Your choice, {said}," if one == self._decision.made else capitalised(said)
        worth = points(one.points, places=2).replace("-", "minus ")
        said += f" wins {one.chance:.1%} and expects {worth} points"
        if not one.throw:
            return f"{said}."
        joined = "plus" if self._decision.view.dealer == PLAYER else "less"
        hand, crib = points(hand_mean(one.throw), places=2), points(one.throw.crib, places=2)
        return f"{said}: {hand} for the hand, {joined} {crib} for the crib."

    # Drawing

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, self.title)
        self._draw_cards(pen)
        self._draw_scores(pen)
        self._draw_ranking(pen)
        if not self._decision.is_discard:
            self._draw_play(pen)
        self._draw_reasons(pen)
        self.draw_buttons(pen)

    def _draw_cards(self, pen: Pen) -> None:
        """The cards that were chosen are raised."""
        view, deck = self._decision.view, self.shell.deck
        pitch = 17 if view.starter else 35
        left = 214 - 32 - pitch * (len(view.hand) - 1)
        for place, card in enumerate(sorted(view.hand)):
            raised = _RAISED if card in self._decision.made.cards else 0
            deck.draw(pen, card, left + pitch * place, _CARDS_Y - raised)
        if not view.starter:
            return
        caption(pen, "Your cards", min(190, (left + 214) // 2), 80)
        deck.draw(pen, view.starter, 6, _CARDS_Y)
        caption(pen, "Starter", 22, 80)
        pitch = min(17, (left - 90) // max(1, len(view.pile) - 1))
        for place, card in enumerate(view.pile):
            deck.draw(pen, card, 50 + pitch * place, _CARDS_Y)
        middle = 66 + pitch * (len(view.pile) - 1) // 2 if view.pile else 84
        caption(pen, f"Count {view.count}" if view.pile else "Your lead", middle, 80)

    def _draw_scores(self, pen: Pen) -> None:
        view = self._decision.view
        pen.bevel(Rect(222, 31, 95, 54), c.INK, c.BLACK, c.BLUE)
        for seat, name in enumerate(("You", "They")):
            y, score = 35 + 24 * seat, view.scores[seat]
            pen.text(name, 227, y, PEG_COLOURS[seat][1])
            pen.text(str(score), 312, y, PEG_COLOURS[seat][1], align=RIGHT)
            pen.text(f"{GAME - score} to go", 312, y + 11, c.SILVER, SMALL, RIGHT)
            if view.dealer == seat:
                pen.text(("your crib", "their crib")[seat], 227, y + 11, c.GOLD, SMALL)

    def _draw_ranking(self, pen: Pen) -> None:
        decision, box = self._decision, _RANKING
        paper(pen, box)
        write(pen, "Throw" if decision.is_discard else "Card", 8, 91, c.INDIGO)
        headings = {"Hand": _HAND_RIGHT, "Crib": _CRIB_RIGHT} if decision.is_discard else {}
        for heading, x in (headings | {"Points": _POINTS_RIGHT, "Win": _WIN_RIGHT}).items():
            write(pen, heading, x, 91, c.INDIGO, RIGHT)
        for row, one in enumerate(decision.ranked):
            y = 100 + 9 * row
            if one == decision.made:
                pen.fill(Rect(box.x + 2, y - 1, box.w - 4, 9), c.GOLD)
                write(pen, "yours", 43, y)
            self.shell.deck.write(pen, one.cards, 7, y, SMALL)
            figures = {_POINTS_RIGHT: one.points}
            if one.throw:
                hand = hand_mean(one.throw)
                figures |= {_HAND_RIGHT: hand, _CRIB_RIGHT: one.points - hand}
            for x, figure in figures.items():
                write(pen, points(figure), x, y, align=RIGHT)
            write(pen, f"{one.chance:.1%}".replace("100.0", "100"), _WIN_RIGHT, y, align=RIGHT)

    def _draw_play(self, pen: Pen) -> None:
        view, deck = self._decision.view, self.shell.deck
        write(pen, "Points are your pegging less theirs.", 8, 138, c.SLATE)
        pen.fill(Rect(8, 149, 168, 1), c.GREY)
        write(pen, "You threw", 8, 154, c.INDIGO)
        deck.write(pen, tuple(sorted(view.discards)), 66, 154, SMALL)
        for row, (seat, card, count) in enumerate(view.played):
            y = 163 + 9 * row
            write(pen, "You played" if seat == PLAYER else "They played", 8, y, c.INDIGO)
            deck.write(pen, (card,), 66, y, SMALL)
            write(pen, str(count), 100, y, align=RIGHT)

    def _draw_reasons(self, pen: Pen) -> None:
        paper(pen, _REASONS)
        y, ink = _REASONS.y + 5, c.MAROON if self._decision.is_mistake else c.BAIZE
        for said in (verdicts.verdict(self._decision), *self._why):
            for line in SMALL.wrapped(said, _REASONS.w - 10):
                write(pen, line, _REASONS.x + 5, y, ink)
                y += 8
            y, ink = y + 4, c.INK
