"""What both programs say of a challenge, before it is played and afterwards."""

from collections.abc import Callable
from typing import NamedTuple

from retro.bots.players import NAMES
from retro.bots.thinking import ThinkingTask
from retro.games import TITLES
from retro.machines.reading import Section
from retro.play.answering import Answer
from retro.play.challenges import Play, has_our_opponent
from retro.support.words import capitalised, sentence


class Column(NamedTuple):
    """One person's result, as it is drawn."""

    name: str
    outcome: str
    lines: list[str]
    is_better: bool


class Summary:
    """Its lines are for the eye, with only the glyphs that a font has. `tell` is for the ear."""

    def __init__(self, answer: Answer, has_glyph: Callable[[str], bool]) -> None:
        self._answer, self._challenge = answer, answer.challenge
        self._theirs = theirs = answer.challenge.play
        self._own = own = answer.finished and Play.of(answer.finished)
        self._terms_differ = bool(own and own.terms != theirs.terms)
        sender = answer.challenge.sender_in(has_glyph)
        self.game = TITLES[theirs.match.game]
        deal = "Today's daily deal" if answer.is_todays else f"Deal {theirs.match.deal}"
        self.terms = ", ".join(filter(None, (deal, "" if self._terms_differ else theirs.terms)))
        self.headline = self._challenge.verdict(own, sender) if own else "The result to beat"
        lead = self._challenge.compared_with(own) if own else 0
        self.columns = [self._column(sender, theirs, lead < 0)]
        self.columns += [self._column("You", own, lead > 0)] if own else []
        self._check: ThinkingTask[bool] | None = ThinkingTask(has_our_opponent(theirs))
        self.doubt = ""

    def _column(self, name: str, play: Play, is_better: bool) -> Column:
        _, outcome, figures = play.merit
        seconds = play.seconds
        time = f"time {seconds // 60}:{seconds % 60:02}" if seconds else ""
        terms = play.terms.split(", ") if self._terms_differ else []
        lines = [line for line in (*figures, time, play.aid, *terms) if line]
        return Column(name, capitalised(outcome), lines, is_better)

    def step(self) -> bool:
        """Go on checking the computer's moves in the sender's game. True if there is news."""
        if not (self._check and self._check.step()):
            return False
        if not self._check.answer:
            opponent = NAMES[self._theirs.opponent]
            self.doubt = f"In your friend's game the {opponent} did not play as yours does."
        self._check = None
        return bool(self.doubt)

    @property
    def play_words(self) -> str:
        return "Resume" if self._answer.waiting else "Play again" if self._own else "Play"

    def tell(self) -> list[Section]:
        challenge, own = self._challenge, self._own
        results = [self._told(challenge.sender, self._theirs)]
        if own:
            opening = challenge.verdict(own)
            results.append(self._told("You", own))
        else:
            opening = f"{challenge.sender} challenges you at {self.game}."
        about = [sentence(self.terms), *filter(None, [self.doubt])]
        heading = "Results" if own else "The result to beat"
        return [Section(heading, [" ".join([opening, *results])]), Section(self.game, about)]

    def _told(self, name: str, play: Play) -> str:
        terms = f", {play.terms}" if self._terms_differ and play.terms else ""
        return f"{name} {play.words}{terms}."
