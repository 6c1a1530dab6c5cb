"""What the strong player saw, where its move is not the method's. Every claim is checked first."""

from itertools import chain

from retro.bots.calculation import method
from retro.bots.calculation.look_ahead import chance
from retro.bots.calculation.marking import ALIKE, after, plan_of
from retro.bots.calculation.plan import RANK_OF, SLOTS, Plan, placings, row
from retro.bots.calculation.player import Decision
from retro.bots.calculation.position import Choice, Marks, Position, place_of
from retro.bots.calculation.reasons import place_words
from retro.bots.calculation.value import value
from retro.bots.remarks import Remark
from retro.bots.thinking import Thinking
from retro.cards import Card, a_rank, rank_name
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View
from retro.support.words import counted, listed, number_word

# The network has never seen the moves that it shuns, and rates some sound ones near zero. So a
# chance is not quoted if it is lower than the chosen move's by more than so many in a hundred.
_BELIEVED = 20
_MOST_RANKS = 2  # in one sentence


def outcome(view: View, marks: Marks, turn: method.Turn) -> Plan | None:
    """The plan after a move of the turned card, unless it blocks."""
    assert view.card
    return plan_of(after(view, turn.move), {**marks, view.card: turn.mark})


def choice_of(position: Position, turn: method.Turn) -> Choice:
    wanted = turn.move[1], turn.mark
    return next(c for c in position.choices() if (c.pile, c.place.foundation) == wanted)


def method_instead(position: Position, turn: method.Turn) -> method.Turn | None:
    """The method's move, unless the method likes this one just as well."""
    if due := method.builds(position):
        same_card = [move for move in due if move[0] == turn.move[0] == HAND]
        if turn.move in due:
            return None
        return method.Turn(same_card[0] if same_card and turn.move[1] in FOUNDATIONS else due[0])
    first = method.ranked(position)[0]
    if method.deciding_rule(first, choice_of(position, turn)) is None:
        return None
    return method.Turn(HAND + first.pile, first.place.foundation)


def explained(
    position: Position, decision: Decision, ours: method.Turn, theirs: method.Turn
) -> Thinking[Remark]:
    """Why `ours` is played in place of the method's move. The position's marks must not block."""
    view = position.view
    if theirs.move[0] in WASTEPILES:
        card = view.top(theirs.move[0])
        assert card
        said = f"{card.label} could go up on foundation {theirs.move[1]}, but is kept back"
        said += f" in case it suits foundation {decision.marks[card]} better."
        return Remark((said,), (card,))
    top = view.top(theirs.move[1]) if theirs.mark else None
    would, lit = _method_would(ours, theirs), (top,) if top else ()
    yield
    good, bad = (outcome(view, position.marks, turn) for turn in (ours, theirs))
    assert good and bad, "if one move does not block, neither does the method's"
    if value(good) > value(bad):
        if left := _lost_homes(good, bad):
            return Remark((f"{would}, but that leaves {left}.",), lit)
        yield
        if fault := _other_fault(position, ours, theirs, good, bad):
            return Remark((f"{would}, but {fault}.",), lit)
    elif switch := (yield from _switch(position, decision, theirs)):
        said = f"this move is safer if {switch.label} switches to foundation"
        return Remark((f"{would}, but {said} {decision.marks[switch]}.",), (*lit, switch))
    here, there, proviso = chance(value(good)), chance(value(bad)), ""
    own = _worth(view, decision.marks, ours.move) if here < there - ALIKE else None
    if own is not None and chance(own) > here:
        here, proviso = chance(own), " with other marks"
    if abs(here - there) <= ALIKE:
        return Remark((f"{would}. Either move is about as good.",), lit)
    if here - there > _BELIEVED:
        said = f"The hint's move wins about {here}% of games{proviso}, which is more."
    else:
        said = f"Its move wins about {there}% of games, and the hint's {here}%{proviso}."
    return Remark((f"{would}.", said), lit)


def _method_would(ours: method.Turn, theirs: method.Turn) -> str:
    target = theirs.move[1]
    if target in FOUNDATIONS:
        return f"The method would build it on foundation {target}"
    if theirs.move == ours.move:
        return f"The method would mark it for foundation {theirs.mark}"
    if theirs.mark == ours.mark:
        return f"The method would use pile {target}"
    return f"The method would use pile {target} and foundation {theirs.mark}"


def _homes(plan: Plan) -> dict[int, int]:
    """For each slot that is still to come, the number of piles that do not shut it out."""
    shut = [row(plan.after, pile[-1]) for pile in plan.piles if pile]
    to_come = (slot for slot in range(SLOTS) if plan.unseen >> slot & 1)
    return {slot: len(WASTEPILES) - sum(each >> slot & 1 for each in shut) for slot in to_come}


def _stuck(homes: dict[int, int]) -> set[int]:
    """The ranks that would block wherever they were laid."""
    return {RANK_OF[slot] for slot in homes} - {RANK_OF[slot] for slot in homes if homes[slot]}


def _lost_homes(good: Plan, bad: Plan) -> str:
    """What the bad plan leaves. A card is named only if the good plan has fewer in its plight."""
    ours, theirs = _homes(good), _homes(bad)
    if len(_stuck(theirs)) > len(_stuck(ours)):
        ranks = sorted(_stuck(theirs) - _stuck(ours))[-_MOST_RANKS:]
        return f"no safe pile if {listed(map(a_rank, ranks), 'or')} comes next"
    for count in range(3):
        here, there = ({s for s in homes if homes[s] <= count} for homes in (ours, theirs))
        if len(there) < len(here):
            break
        if len(there) > len(here):
            # The latest step is named, since it has the longest to wait.
            slot = max(there - here, key=lambda slot: (-theirs[slot], place_of(slot).step))
            name, left = place_words(place_of(slot)), theirs[slot]
            return f"{name} only {counted(left, 'home')}" if left else f"no home for {name}"
    return ""


def _other_fault(
    position: Position, ours: method.Turn, theirs: method.Turn, good: Plan, bad: Plan
) -> str:
    if not ours.mark:
        return ""
    chosen = choice_of(position, ours)
    if not theirs.mark:
        spare = f"another {rank_name(chosen.place.rank)} is to come, and this one"
        return "" if chosen.shuts_out else f"{spare} shuts nothing out here"
    other = choice_of(position, theirs)
    top = position.view.top(other.pile)
    if not top and good.piles.count(()) > bad.piles.count(()):
        return "that uses up an empty pile"
    if len(other.shuts_out) > len(chosen.shuts_out):
        here = f"only {number_word(len(chosen.shuts_out))}" if chosen.shuts_out else "none"
        return f"that shuts out {counted(len(other.shuts_out), 'card')}, and this move {here}"
    if top and other.beneath < other.place.step and chosen.beneath >= chosen.place.step:
        return f"then it lies on {top.label}, an earlier step"
    if top and (delay := _delay(position, other, bad)) > _delay(position, chosen, good):
        return f"then {top.label} must wait for {counted(delay, 'more card')} from the hand"
    return ""


def _delay(position: Position, choice: Choice, result: Plan) -> int:
    """How many more of the cards to come the covered card waits for."""
    index, plan = WASTEPILES.index(choice.pile), plan_of(position.view, position.marks)
    if not plan or not plan.piles[index]:
        return 0
    slot = plan.piles[index][-1]
    return (row(result.before, slot) & ~row(plan.before, slot) & result.unseen).bit_count()


def _worth(view: View, marks: Marks, move: str) -> int | None:
    """The value of a move of the turned card with its best mark, unless it blocks."""
    names = FOUNDATIONS if move[1] in WASTEPILES else move[1]
    plans = (outcome(view, marks, method.Turn(move, name)) for name in names)
    return max((value(plan) for plan in plans if plan), default=None)


def _switch(position: Position, decision: Decision, theirs: method.Turn) -> Thinking[Card | None]:
    """A card whose mark in the strong player's plan would make this move the better one."""
    view, marks = position.view, position.marks
    for card, mark in marks.items():
        if (wanted := decision.marks[card]) != mark:
            yield
            holder = position.holder(wanted, card.rank)
            switched = {**marks, card: wanted} | ({holder: mark} if holder else {})
            own = _worth(view, switched, decision.move)
            yield
            rival = _worth(view, switched, theirs.move)
            if own is not None and (rival is None or chance(own) > chance(rival) + ALIKE):
                return card
    return None


def fault_of_marks(
    view: View, old: Marks, new: Marks, ours: method.Turn
) -> Thinking[Remark | None]:
    """Why the old marks were given up, if there was a whole plan and it is clearly worse."""
    if not view.card:
        return Remark(("The new marks are sure to win.",))
    now = plan_of(view, new)
    if not now or any(card not in old for card in chain(*view.wastepiles)):
        return None
    if not (was := plan_of(view, old)):
        return Remark(("The old marks could not win.",))
    yield
    if not (bad := _at_best(was, view.card)):
        return Remark((f"The old marks left {view.card.label} no home.",), (view.card,))
    yield
    good = outcome(view, new, ours) if ours.move[0] == HAND else _at_best(now, view.card)
    if not good or (here := chance(value(good))) <= (there := chance(value(bad))) + ALIKE:
        return None
    if left := _lost_homes(good, bad):
        return Remark((f"The old plan's best move left {left}.",))
    rise = f"The estimated chance to win rises from {there}% to {here}%."
    return Remark((rise,)) if here - there <= _BELIEVED else None


def _at_best(plan: Plan, card: Card) -> Plan | None:
    placed = (result for _, result in placings(plan, card.rank, may_lose=False))
    return max(placed, key=value, default=None)
