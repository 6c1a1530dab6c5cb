"""The coach's verdicts in words, which the table, the review and `retro review` all use."""

from collections.abc import Sequence

from retro.bots.cribbage.decisions import Alternative, Decision, Loss, added
from retro.bots.cribbage.review import Miscount, Review, Share, whole
from retro.cards import Card
from retro.match import PLAYER
from retro.support.words import capitalised, listed

_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def points(hundredths: int, signed: bool = False, places: int = 1) -> str:
    return f"{hundredths / 100:{'+' if signed else ''}z.{places}f}"


def percent(chance: float) -> str:
    return f"{whole(chance)}%"


def rank_name(rank: int) -> str:
    return _RANKS.get(rank, str(rank))


def named(cards: Sequence[Card]) -> str:
    return listed(card.label for card in cards)


def action(decision: Decision, move: Alternative | None = None) -> str:
    """'throwing 5♥ and K♠', 'leading the 5'. The move is the one that was made, unless given."""
    cards = (move or decision.made).cards
    if decision.is_discard:
        return f"throwing {named(cards)}"
    return f"{'playing' if decision.view.count else 'leading'} the {rank_name(cards[0].rank)}"


def cost(loss: Loss) -> str:
    if round(loss.points, -1) < 0:
        return f"gained {points(-loss.points)} points but cost {percent(loss.chance)}"
    return f"cost {points(loss.points)} points, {percent(loss.chance)}"


def grade(decision: Decision) -> str:
    """'best', 'close enough', or what a mistake cost."""
    if decision.is_mistake:
        return cost(decision.loss)
    return "best" if decision.made == decision.best else "close enough"


def verdict(decision: Decision) -> str:
    was = "" if decision.is_mistake else "was "
    return f"{capitalised(action(decision))} {was}{grade(decision)}."


def costliest(decisions: Sequence[Decision]) -> Decision:
    """Without a mistake, it is the first that was not the best, or else simply the first."""
    return max(decisions, key=lambda each: (each.loss.chance, each.made != each.best))


def hand_verdict(decisions: Sequence[Decision], brief: bool = False) -> str:
    """One line on a hand's decisions, of which the discard is the first."""
    discard, *pegs = decisions
    line = f"Discard: {grade(discard)}."
    if not pegs:
        return line
    worst, slips = costliest(pegs), [each.loss for each in pegs if each.is_mistake]
    if not slips:
        return f"{line} Pegging: {grade(worst)}."
    if brief:
        return f"{line} Pegging: {cost(added(slips))}."
    what = action(worst) if len(slips) == 1 else f"{len(slips)} cards"
    return f"{line} Pegging: {what} {cost(added(slips))}."


def standing(decision: Decision) -> str:
    view = decision.view
    scores = f"You had {view.scores[PLAYER]} and they had {view.scores[1 - PLAYER]}"
    return f"{scores}, with {'your' if view.dealer == PLAYER else 'their'} crib to come."


def miscount(one: Miscount) -> str:
    said = f"You counted your {'crib' if one.is_crib else 'hand'} as {one.claimed}, not {one.true}"
    return f"{said}, which {cost(one.loss)}." if one.loss.points else f"{said}."


def outcome(review: Review) -> str:
    """One word for how the game stands."""
    if review.is_played_out:
        return "Won" if review.result else "Lost"
    return "Resigned" if review.is_resigned else "Latest"


def share_words(share: Share) -> str:
    said = f"{share.name} {'cost' if share.percent < 0 else 'gave'} you {abs(share.percent)}%"
    if share.points is None:
        return f"{said}."
    way = "cost" if share.points < 0 else "gave"
    if (share.points < 0) == (share.percent < 0):
        return f"{said} and {points(abs(share.points))} points."
    return f"{said}, and {way} you {points(abs(share.points))} points."
