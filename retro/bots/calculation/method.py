"""The method that the lessons teach, as a player that does just what its five rules say.

It sees its view and its own pencil marks. The rules' wording is in resources/lessons/.
"""

from typing import NamedTuple

from retro.bots.calculation.position import Choice, Marks, Position
from retro.cards import Card
from retro.games.calculation import HAND, RULES as CALCULATION, WASTEPILES, State, moves

BUILD, MATCH_STEPS, NEVER_COVER, FOLLOW_CHAINS, LEAVE_HOMES = RULES = range(1, 6)
ALL_RULES = LEAVE_HOMES


class Turn(NamedTuple):
    move: str
    mark: str = ""  # This is the foundation of a card that goes to a wastepile.


def builds(position: Position) -> list[str]:
    """Rule 1: the marked cards whose places are open, and then the turned card."""
    view, places = position.view, position.places
    tops = ((pile, card) for pile in WASTEPILES if (card := view.top(pile)))
    found = [p + places[c].foundation for p, c in tops if position.is_needed(places[c])]
    needed = list(filter(position.is_needed, position.free_places(view.card) if view.card else ()))
    shortest = min((place.step for place in needed), default=0)
    return found + [HAND + place.foundation for place in needed if place.step == shortest]


def faults(choice: Choice, rules: int = ALL_RULES) -> dict[int, tuple[int, ...]]:
    """How far the choice is from each of the first rules, the weightiest rule first."""
    by_rule = {
        NEVER_COVER: (choice.covers_earlier,),
        FOLLOW_CHAINS: (choice.blocks,),
        LEAVE_HOMES: (len(choice.leaves_homeless),),
        MATCH_STEPS: (choice.gap, -choice.place.step),
    }
    return {rule: fault for rule, fault in by_rule.items() if rule <= rules}


def ranked(position: Position, rules: int = ALL_RULES) -> list[Choice]:
    """Every way to lay the turned card, the best first. Ties keep the order of the table."""
    return sorted(position.choices(), key=lambda choice: list(faults(choice, rules).values()))


def deciding_rule(better: Choice, worse: Choice, rules: int = ALL_RULES) -> int | None:
    """The weightiest rule that tells the two apart, or None if they are equally good."""
    others = faults(worse, rules)
    return next((r for r, fault in faults(better, rules).items() if fault != others[r]), None)


def turn(position: Position, rules: int = ALL_RULES) -> Turn:
    if due := builds(position):
        return Turn(due[0])
    if position.view.card is None:
        return Turn(moves(position.view)[0])  # The marks lead no further, so any card will do.
    best = ranked(position, rules)[0]
    return Turn(HAND + best.pile, best.place.foundation)


def play_out(state: State, marks: Marks | None = None, rules: int = ALL_RULES) -> list[Turn]:
    """To the end of the game, won or lost."""
    made: list[Turn] = []
    own: dict[Card, str] = dict(marks or {})
    while CALCULATION.turn(state) is not None:
        view = CALCULATION.view(state, 0)
        made.append(chosen := turn(Position(view, own), rules))
        if view.card and chosen.mark:
            own[view.card] = chosen.mark
        state = CALCULATION.play(state, chosen.move)
    return made
