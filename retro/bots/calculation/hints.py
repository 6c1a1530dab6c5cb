"""The strong player's move, explained in the method's words."""

from retro.bots.calculation import method, reasons
from retro.bots.calculation.player import best
from retro.bots.calculation.position import Marks, Position
from retro.bots.remarks import Hint
from retro.bots.thinking import Thinking
from retro.games.calculation import FOUNDATIONS, View


def hint(view: View, marks: Marks) -> Thinking[Hint]:
    """`marks` is the plan so far, from the player's pencil and from earlier hints."""
    move, position = (yield from best(view)).move, Position(view, marks)
    if move[1] in FOUNDATIONS or not view.card:
        return Hint(move, reasons.needed_now(position, move), position.marks)
    choice = next(each for each in method.ranked(position) if each.pile == move[1])
    plan = position.marks | {view.card: choice.place.foundation}
    return Hint(move, reasons.in_favour(position, choice), plan)
