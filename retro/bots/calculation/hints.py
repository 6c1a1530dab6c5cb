"""The strong player's move, explained in the method's words."""

from collections.abc import Iterator, Sequence

from retro.bots.calculation import departures, marking, method, reasons
from retro.bots.calculation.exact import every_plan
from retro.bots.calculation.plan import Plan, placings
from retro.bots.calculation.player import Decision, decide
from retro.bots.calculation.position import Marks, Position
from retro.bots.remarks import Hint, Remark
from retro.bots.thinking import Thinking
from retro.cards import Card
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View
from retro.support.words import counted, listed

LONGEST = 200  # characters in a remark
_PROOF_STEPS = 1200
_PLANS_A_SLICE = 24
_MOST_SPELT_OUT = 3  # changes whose new foundations are given


def hint(view: View, marks: Marks) -> Thinking[Hint]:
    """`marks` is the plan so far, from the player's pencil and from earlier hints."""
    decision = yield from decide(view)
    old = {card: marks[card] for card in marking.on_show(view) if card in marks}
    new = yield from marking.closest(view, decision, old)
    yield
    if new is None:
        new, remark = yield from _for_points(view, decision, old)
        return Hint(decision.move, _fitted(marking.changes(old, new), new, None, [remark]), new)
    laid = view.card if decision.move[1] in WASTEPILES else None
    turn = method.Turn(decision.move, new[laid] if laid else "")
    wordings = yield from _wordings(Position(view, new), decision, turn)
    yield
    changed = marking.changes(old, new)
    why = (yield from departures.fault_of_marks(view, old, new, turn)) if changed else None
    return Hint(decision.move, _fitted(changed, new, why, wordings), new)


def _wordings(position: Position, decision: Decision, ours: method.Turn) -> Thinking[list[Remark]]:
    """The ways to explain a move that can win, the fullest first."""
    card = position.view.top(ours.move[0])
    assert card
    theirs = departures.method_instead(position, ours)
    yield
    if ours.mark:
        choice = departures.choice_of(position, ours)
        yield
        full = reasons.in_favour(position, choice)
        steps = Remark(full.sentences[:1], (card, *filter(None, [position.view.top(ours.move[1])])))
        short = Remark((f"{card.label} is for foundation {ours.mark}.",), (card,))
    else:
        full = steps = short = reasons.needed_now(position, ours.move)
    if theirs is None:
        kept = _kept_place(position, card) if ours.mark else Remark(())
        return [_joined(full, kept), _joined(steps, kept), full, steps]
    yield
    saw = yield from departures.explained(position, decision, ours, theirs)
    return [_joined(steps, saw), _joined(short, saw)]


def _kept_place(position: Position, card: Card) -> Remark:
    """Why a card that fits is not built."""
    for foundation in position.view.takers(HAND):
        if holder := position.holder(foundation, card.rank):
            said = f"It fits foundation {foundation}, but that place is kept for {holder.label}."
            return Remark((said,), (holder,))
    return Remark(())


def _for_points(
    view: View, decision: Decision, old: Marks
) -> Thinking[tuple[dict[Card, str], Remark]]:
    """The marks and the words when the move leaves no known way to win."""
    move, card = decision.move, view.top(decision.move[0])
    assert card
    position = Position(view, old)
    plan = marking.plan_of(view, position.marks)
    if plan and _can_go_on(view, plan) and not marking.changes(old, position.marks):
        # The strong player has missed a win, and the marks that keep it must not be lost.
        marks = marking.merged(view, position.marks, old)
        said = ["This move only gathers points.", "The marks can still win: follow the method."]
    else:
        marks = marking.merged(view, marking.built(view, move), old, decision.marks)
        is_lost = yield from _is_lost(view)
        said = ["This game can no longer be won." if is_lost else "No way to win was found."]
        if move[1] in FOUNDATIONS:
            said.append(f"Building {card.label} on foundation {move[1]} gathers points.")
        else:
            said.append(f"Laying {card.label} on pile {move[1]} aims to gather the most points.")
    if view.card and view.card not in old and move[1] in FOUNDATIONS:
        del marks[view.card]
    return marks, Remark(tuple(said), (card,))


def _can_go_on(view: View, plan: Plan) -> bool:
    return not view.card or any(placings(plan, view.card.rank, may_lose=False))


def _is_lost(view: View) -> Thinking[bool]:
    """Whether it is proved that the cards block each other, however they are marked."""
    found, complete = yield from every_plan(view.foundations, view.wastepiles, _PROOF_STEPS)
    for work, (_, plan) in enumerate(found):
        if work % _PLANS_A_SLICE == 0:
            yield
        if _can_go_on(view, plan):
            return False
    return complete


def _joined(*remarks: Remark) -> Remark:
    sentences = tuple(sentence for remark in remarks for sentence in remark.sentences)
    return Remark(sentences, tuple(dict.fromkeys(c for remark in remarks for c in remark.cards)))


def _announcements(changed: Sequence[Card], marks: Marks) -> Iterator[str]:
    """The fullest first. All but the last few name every card."""
    first, *others = changed
    if len(changed) <= _MOST_SPELT_OUT:
        news = [f"{first.label} is now for foundation {marks[first]}"]
        news += [f"{card.label} for foundation {marks[card]}" for card in others]
        yield f"The plan has changed: {listed(news)}."
    labels = [card.label for card in changed]
    yield f"The plan has changed for {listed(labels)}."
    for named in range(len(changed) - 2, 0, -1):
        rest = counted(len(changed) - named, "other card")
        yield f"The plan has changed for {listed([*labels[:named], rest])}."


def _fitted(
    changed: list[Card], marks: Marks, why: Remark | None, wordings: list[Remark]
) -> Remark:
    """The fullest remark that there is room for. It lights every card whose mark has changed."""
    openings = [Remark((said,)) for said in _announcements(changed, marks)] if changed else []
    if why:  # The reason for a change is worth a shorter wording, but not the name of any card.
        openings.insert(0, _joined(openings[0], why))
    remarks = (
        _joined(opening, wording, Remark((), tuple(changed)))
        for opening in openings or [Remark(())]
        for wording in wordings
    )
    return next(remark for remark in remarks if len(remark.text) <= LONGEST)
