"""Why a move of Calculation is good or bad, in the method's words."""

from collections.abc import Iterable

from retro.bots.calculation import method
from retro.bots.calculation.position import Choice, Place, Position
from retro.bots.remarks import Remark
from retro.cards import Card, a_rank, rank_name
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES
from retro.support.words import counted, listed

_MOST_NAMED = 2  # cards to come, in one sentence


def place_words(place: Place) -> str:
    return f"foundation {place.foundation}'s {rank_name(place.rank)}"


def places_words(places: Iterable[Place]) -> str:
    names = [place_words(place) for place in places]
    if len(names) > _MOST_NAMED:
        names[1:] = [counted(len(names) - 1, "other card")]
    return listed(names)


def _turned(position: Position) -> Card:
    assert position.view.card, "only the turned card can be laid"
    return position.view.card


def _beneath(position: Position, choice: Choice) -> str:
    top = position.view.top(choice.pile)
    return f"{top.label if top else 'an empty pile'} is step {choice.beneath}"


def _lit(position: Position, *choices: Choice) -> tuple[Card, ...]:
    tops = (position.view.top(choice.pile) for choice in choices)
    return tuple(dict.fromkeys((_turned(position), *filter(None, tops))))


def blocking(position: Position, choice: Choice) -> Remark:
    """The cards that would wait for each other for ever."""
    card, chain = _turned(position), position.chain(choice.place, choice.pile)
    first, foundation = chain[0].label, choice.place.foundation
    said = [f"Foundation {foundation} needs {first} before {card.label}."]
    for lower, upper, awaited in zip(chain[::2], chain[1::2], chain[2::2], strict=False):
        link = f"{lower.label} lies under {upper.label}, which waits for {awaited.label}."
        said.append(f"{'But' if lower == chain[0] else 'And'} {link}")
    said.append(f"With {card.label} over {chain[-1].label}, they block each other.")
    return Remark(tuple(said), (card, *chain))


def against(position: Position, choice: Choice, better: Choice, rule: int) -> Remark:
    """Why that rule prefers another choice."""
    card, place = _turned(position), choice.place
    if rule in (method.NEVER_COVER, method.FOLLOW_CHAINS):
        return blocking(position, choice)
    if rule == method.LEAVE_HOMES:
        said = f"No pile would be left for {places_words(choice.leaves_homeless)}, still to come."
        return Remark((said,), _lit(position, choice))
    steps = f"For foundation {place.foundation}, {card.label} is step {place.step}"
    steps += f", and {_beneath(position, choice)}: a gap of {choice.gap}."
    if choice.gap == better.gap:
        tie = f"Step {better.place.step} has the same gap, and in a tie the higher step is better."
        return Remark((steps, tie), _lit(position, choice))
    shut = f"This pile could no longer take {places_words(choice.shuts_out)}."
    sentences = (steps, *[shut] * bool(choice.shuts_out), f"A gap of {better.gap} is possible.")
    return Remark(sentences, _lit(position, choice))


def in_favour(position: Position, choice: Choice) -> Remark:
    """What the choice is, and what rules out a closer one, if there is any."""
    card, place = _turned(position), choice.place
    said = f"{card.label} is foundation {place.foundation}'s step {place.step}"
    said += f", and {_beneath(position, choice)}."
    closest = method.ranked(position, method.MATCH_STEPS)[0]
    if closest.gap == choice.gap:
        return Remark((said, "No steps are closer."), _lit(position, choice))
    closer = f"Foundation {closest.place.foundation} on pile {closest.pile} is closer"
    if closest.blocks:
        chain = position.chain(closest.place, closest.pile)
        but = f"{closer}, but blocks {chain[-1].label}."
        return Remark((said, but), (*_lit(position, choice), chain[-1]))
    if len(closest.leaves_homeless) > len(choice.leaves_homeless):
        but = f"{closer}, but leaves no home for {places_words(closest.leaves_homeless)}."
        return Remark((said, but), _lit(position, choice))
    return Remark((said,), _lit(position, choice))


def needed_now(position: Position, move: str) -> Remark:
    card = position.view.top(move[0])
    assert card, "a legal move has a card to move"
    return Remark((f"Foundation {move[1]} needs {card.label} now.",), (card,))


def refusal_of_mark(position: Position, card: Card, foundation: str) -> Remark | None:
    """Why the card cannot be meant for that foundation, if it cannot."""
    if any(place.foundation == foundation for place in position.free_places(card)):
        return None
    rank, holder = rank_name(card.rank), position.holder(foundation, card.rank)
    if holder is None:
        return Remark((f"Foundation {foundation} already has its {rank}.",), (card,))
    said = f"{holder.label} is already marked as foundation {foundation}'s {rank}."
    return None if holder == card else Remark((said,), (card, holder))


def objection(position: Position, move: str, mark: str, rules: int) -> Remark | None:
    """What the first rules have against a legal move. `mark` is that of the card moved."""
    due, card = method.builds(position), position.view.top(move[0])
    assert card, "a legal move has a card to move"
    if move in due:
        return None
    if move[1] in FOUNDATIONS:
        return _wrong_build(position, card, move, due)
    if due:
        remark = needed_now(position, due[0])
        return remark._replace(sentences=("Build first.", *remark.sentences))
    if not mark:
        return Remark((f"First choose a foundation, to mark {card.label} for it.",), (card,))
    if refusal := refusal_of_mark(position, card, mark):
        return refusal
    choices = method.ranked(position, rules)
    choice = next(c for c in choices if (c.place.foundation, c.pile) == (mark, move[1]))
    rule = method.deciding_rule(choices[0], choice, rules)
    return against(position, choice, choices[0], rule) if rule else None


def _wrong_build(position: Position, card: Card, move: str, due: list[str]) -> Remark:
    said = []
    if move[0] in WASTEPILES:
        said.append(f"{card.label} is marked for foundation {position.marks[card]}.")
    if holder := position.holder(move[1], card.rank):
        said.append(f"Foundation {move[1]} is waiting for {holder.label}, which would be stuck.")
        return Remark(tuple(said), (card, holder))
    if not said:
        shorter = next(each[1] for each in due if each[0] == HAND)
        said.append(f"Foundation {shorter} also needs {a_rank(card.rank)}, and has fewer cards.")
    return Remark(tuple(said), (card,))
