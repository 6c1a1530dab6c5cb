"""Hi-Lo: count the cards not yet seen."""

from retro.bots.thinking import Advice, Thinking
from retro.cards import PACK, ace_high
from retro.games.hi_lo import View
from retro.games.rules import without


def best(view: View) -> Thinking[Advice]:
    yield
    last = ace_high(view.turned[-1])
    unseen = [ace_high(card) for card in without(PACK, *view.turned)]
    higher, lower = sum(rank > last for rank in unseen), sum(rank < last for rank in unseen)
    guess = "higher" if higher >= lower else "lower"
    advice = Advice(guess, f"unseen: {higher} higher, {lower} lower")
    return advice.among({"higher": higher, "lower": lower}, "unseen cards that make it right")
