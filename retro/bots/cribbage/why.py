"""Why one move is better than another, in a club player's words.

Each reason is a fact that is checked against what the player could see, and is given only if it
favours the better move.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from retro.bots.cribbage.decisions import Alternative, Decision, hand_mean
from retro.bots.cribbage.discard import STARTERS, Choice
from retro.bots.cribbage.verdicts import action, named, points, rank_name
from retro.cards import PACK, Card, Cards
from retro.games.cribbage import GAME, View, playable
from retro.games.cribbage_scoring import LIMIT, count_of, peg_items, total, value
from retro.games.cribbage_words import reason
from retro.games.rules import without
from retro.support.words import capitalised, listed, plural

_MOST = 2  # reasons
_WORTH_SAYING = 20  # hundredths of a point
_USUAL_PEGGING = 3  # points
_PEGGING_RANGE = 6  # A player who needs no more than this may well peg out.


def why(decision: Decision) -> list[str]:
    """The best move beside the one that was made, or beside the next best if they are the same."""
    better, worse = decision.best, decision.made
    if worse == better:
        worse = next((one for one in decision.ranked if one.worth != better.worth), better)
        if worse == better:
            return ["Every choice came to the same."]
        said = [f"Next best was {action(decision, worse)}."]
    else:
        said = [f"Best was {action(decision, better)}."]
    if round(given_up := worse.points - better.points, -1) > 0:
        said.append(f"The best move gives up {points(given_up)} points to play the board.")
    if better.throw and worse.throw:
        reasons = _of_throws(decision, better, worse, better.throw, worse.throw)
    else:
        reasons = _of_cards(decision, better, worse)
    found = list(islice(reasons, _MOST))
    if not found and decision.is_mistake:
        later = "the pegging" if decision.is_discard else "the rest of the play"
        found = [f"There is no simple reason: it lies in {later} and the scores."]
    return said + found


# Discards


def _reaching(throw: Choice, target: int) -> int:
    return sum(ways for shown, ways in throw.hand.items() if shown >= target)


def _gift(cards: Cards) -> str:
    """What two cards bring to a crib."""
    low, high = cards
    if low.rank == high.rank:
        return "a pair"
    if count_of(cards) == 15:
        return "a fifteen"
    if 5 in (low.rank, high.rank):
        return "a 5"
    return "touching cards" if high.rank - low.rank == 1 else ""


def _of_throws(
    decision: Decision, better: Alternative, worse: Alternative, good: Choice, bad: Choice
) -> Iterator[str]:
    view, rival = decision.view, "yours" if worse == decision.made else "the next"
    dealing = view.seat == view.dealer
    need, their_need = GAME - view.scores[view.seat], GAME - view.scores[1 - view.seat]
    best, other = f"throwing {named(better.cards)}", f"throwing {named(worse.cards)}"
    for pegged in range(min(need, _USUAL_PEGGING + 1)):
        ways, fewer = _reaching(good, need - pegged), _reaching(bad, need - pegged)
        if ways > fewer and 10 * ways >= STARTERS:
            yield (
                f"You need {need} to go out{'' if dealing else ', and count first'}. "
                f"{f'If you peg {pegged}, the' if pegged else 'The'} best keep has it with "
                f"{ways} of {STARTERS} starters, and {rival} with {fewer or 'none'}."
            )
            break
    if min(need, their_need) <= _PEGGING_RANGE and count_of(good.kept) < count_of(bad.kept):
        who = f"You need {need}" if need <= their_need else f"They need {their_need}"
        yield f"{who}, and the pegging comes before any hand. The best keep has lower cards for it."
    in_hand = hand_mean(good) - hand_mean(bad)
    in_crib = (good.crib - bad.crib) * (1 if dealing else -1)
    hand = f"The best keep averages {points(hand_mean(good))} with the starter"
    hand += f", and {rival} {points(hand_mean(bad))}."
    gift, lesser = _gift((better if dealing else worse).cards), worse if dealing else better
    whose, thrower = ("your", best) if dealing else ("their", other)
    more, less = points(max(good.crib, bad.crib)), points(min(good.crib, bad.crib))
    if gift and gift != _gift(lesser.cards):
        crib = f"{capitalised(thrower)} puts {gift} in {whose} crib, which then averages {more}"
    else:
        crib = f"After {thrower}, {whose} crib averages {more}"
    for gain, said in sorted([(in_hand, hand), (in_crib, f"{crib}, not {less}.")], reverse=True):
        if gain >= _WORTH_SAYING:
            yield said
    yield from _of_spread(good, bad, rival)


def _of_spread(good: Choice, bad: Choice, rival: str) -> Iterator[str]:
    """Whatever its average, a keep may have the bigger hands, or be surer."""
    target = max(sorted(good.hand), key=lambda n: _reaching(good, n) - _reaching(bad, n))
    ways, fewer = _reaching(good, target), _reaching(bad, target)
    if 10 * (ways - fewer) >= STARTERS:
        yield (
            f"The best keep makes {target} or more with {ways} of {STARTERS} starters, "
            f"and {rival} with {fewer or 'none'}."
        )
    elif min(good.hand) > min(bad.hand):
        yield f"The best keep is sure of {min(good.hand)}, and {rival} of {min(bad.hand)}."


# The play


class _Answer(NamedTuple):
    ways: int  # So many unseen cards have the reply's rank.
    pegs: int
    reply: Card
    card: Card  # ours


class _Play:
    """What may follow a card."""

    def __init__(self, view: View, card: Card) -> None:
        self.name = f"the {rank_name(card.rank)}"
        self.pile, self.left = (*view.pile, card), without(view.hand, card)
        self.items, self.count = peg_items(self.pile, view.pegging), count_of(self.pile)
        self._pegging = view.pegging
        fitting = playable(_possible(view), self.count)
        self.replies = Counter(Card(card.rank, PACK[0].suit) for card in fitting)  # by rank

    def gives(self, reply: Card) -> int:
        """What a reply pegs, with the go if we could not follow it."""
        count = self.count + value(reply)
        go = count < LIMIT and not playable(self.left, count)
        return total(peg_items((*self.pile, reply), self._pegging)) + go

    def giving(self, least: int) -> int:
        """How many of their possible cards peg at least so much."""
        return sum(ways for reply, ways in self.replies.items() if self.gives(reply) >= least)

    def openings(self) -> dict[str, list[Card]]:
        """The replies that score, by what they make."""
        found: dict[str, list[Card]] = {}
        for reply in sorted(self.replies):
            for item in peg_items((*self.pile, reply), self._pegging):
                found.setdefault(reason(item), []).append(reply)
        return found

    def answers(self) -> list[_Answer]:
        """The replies that we can score on."""
        found = []
        for reply, ways in self.replies.items():
            pile = (*self.pile, reply)
            ours = playable(self.left, count_of(pile))
            scores = [(total(peg_items((*pile, card), self._pegging)), card) for card in ours]
            if scores and max(scores)[0]:
                found.append(_Answer(ways, max(scores)[0], reply, max(scores)[1]))
        return found


def _possible(view: View) -> Cards:
    """The unseen cards that they may hold, given any go that they have said."""
    other = 1 - view.seat
    seen = {*view.hand, *view.discards, view.starter, *(play.card for play in view.played)}
    unseen = (card for card in PACK if card not in seen and value(card) >= view.lowest[other])
    return tuple(unseen) if view.sizes[other] else ()


def _any_of(cards: list[Card]) -> str:
    """'any ten-card', 'a 4 or 7'."""
    ranks = [card.rank for card in cards]
    if ranks == [10, 11, 12, 13]:
        return "any ten-card"
    return f"{'an' if ranks[0] in (1, 8) else 'a'} {listed(map(rank_name, ranks), 'or')}"


def _of_cards(decision: Decision, better: Alternative, worse: Alternative) -> Iterator[str]:
    view = decision.view
    good, bad = _Play(view, better.cards[0]), _Play(view, worse.cards[0])
    need, their_need = GAME - view.scores[view.seat], GAME - view.scores[1 - view.seat]
    if (pegs := total(good.items)) > total(bad.items):
        out = ", and goes out" if pegs >= need else ""
        yield f"{capitalised(good.name)} pegs {pegs} for {listed(map(reason, good.items))}{out}."
        if out:
            return
    if (risk := bad.giving(their_need)) > good.giving(their_need):
        yield (
            f"They need {their_need} to go out. That comes with {plural(risk, 'unseen card')} "
            f"on {bad.name}, and with {good.giving(their_need) or 'none'} on {good.name}."
        )
    elif bad.giving(2) > good.giving(2):
        openings = bad.openings()
        makes = max(openings, key=lambda name: sum(bad.replies[card] for card in openings[name]))
        cards = openings[makes]
        yield (
            f"{capitalised(action(decision, worse))} lets {_any_of(cards)} make {makes}. "
            f"They peg on it with {plural(bad.giving(2), 'unseen card')}, "
            f"but on {good.name} with {good.giving(2) or 'none'}."
        )
    elif bad.giving(3) > good.giving(3):
        cards = [reply for reply in sorted(bad.replies) if bad.gives(reply) >= 3]
        yield f"{capitalised(action(decision, worse))} lets {_any_of(cards)} peg 3 or more."
    ours, others = good.answers(), bad.answers()
    if sum(a.ways * a.pegs for a in ours) > sum(a.ways * a.pegs for a in others):
        _, pegs, _, card = max(ours, key=lambda a: (a.ways * a.pegs, a.pegs))
        replies = _any_of(sorted(a.reply for a in ours if (a.pegs, a.card) == (pegs, card)))
        yield f"If they play {replies} on {good.name}, your {rank_name(card.rank)} pegs {pegs}."
    fit, more = good.replies.total(), bad.replies.total()
    if fit < more and good.count < LIMIT:
        yield (
            f"{capitalised(good.name)} makes {good.count}, so a go is likelier: "
            f"{fit or 'none'} of the unseen cards would fit, against {more}."
        )
    lowest = min(good.left)
    if value(lowest) < min(5, value(min(bad.left))):
        yield f"The best play keeps your {rank_name(lowest.rank)} for when the count is high."
