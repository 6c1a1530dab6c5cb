"""A lost Calculation in the method's words."""

from collections.abc import Mapping

from retro.bots.calculation.position import EMPTY_STEP, Position
from retro.bots.losses import common
from retro.bots.losses.common import HINT_AGREES, MOST_CHARACTERS, percent, remark
from retro.bots.losses.findings import Block, Judged
from retro.bots.losses.outlook import Outlook, chain
from retro.bots.remarks import Blame, Loss, Remark
from retro.bots.solvers import Review
from retro.bots.solvers.solution import NOT_WINNABLE, WINNABLE
from retro.cards import Card, Cards, a_rank
from retro.games.calculation import HAND, WASTEPILES, State, play, view
from retro.support.words import capitalised, counted, listed


def fault(judged: Judged, block: Block | None, caveat: str) -> Loss:
    """The move was clearly worse than the hint's. `caveat` says why that may not win either."""
    at, state, hint = judged.at, judged.state, judged.hint
    blame = Blame.MISTAKE if judged.is_mistake else Blame.BAD_LUCK
    heading, marks = common.heading(blame, at), _marks(state, hint, judged.hinted)
    if judged.rules.is_allowed:
        heading = f"Move {at + 1}: the rules fell short"
    if judged.blocks:
        verdict, block_marks = _certain_block(judged, marks)
        reason = "Then no cards have to block."
    else:
        (verdict, reason), block_marks = _risk(judged, block), {}
    advice = remark(
        f"{capitalised(_better(judged))} was better.",
        reason,
        caveat,
        _missed(judged) if judged.rules.is_allowed else "",
        _steps(state, hint, judged.hinted),
        cards=_moved_and_covered(state, hint),
    )
    return Loss(at, blame, heading, verdict, hint, advice, marks, block_marks=block_marks)


def luck(judged: Judged, block: Block | None, review: Review, after_hint: str) -> Loss:
    """The move gave up the last known win. `after_hint` is the solver's verdict on the hint's."""
    at, state, hint = judged.at, judged.state, judged.hint
    blame = Blame.BAD_LUCK if review.proved else Blame.NONE
    fair = "It was not clearly wrong, but the unseen cards lay badly for it."
    if not review.proved:
        fair = "It was not clearly wrong. No win was found after it, but there may be one."
    cards = (_card(state, judged.move), *_on_table(state, block))
    verdict = remark(_did(state, judged.move), fair, *_sequel(block), cards=cards)
    if after_hint == WINNABLE:
        move, marks = hint, _marks(state, hint, judged.hinted)
        said = [f"A hint plays {_where(state, hint)}, and the game can then be won."]
        said.append(_steps(state, hint, judged.hinted))
    else:
        move, marks, said = review.moves[0], {}, [HINT_AGREES]
        if not judged.is_as_hinted:
            end = ", and lost too" if after_hint == NOT_WINNABLE else ", with no win found either"
            said = [f"A hint would have played {_where(state, hint)}{end}."]
        said.append(f"Only hindsight finds {_where(state, move)}, which can win as the cards lie.")
    advice = remark(*said, cards=_moved_and_covered(state, move))
    return Loss(at, blame, common.heading(blame, at), verdict, move, advice, marks)


def not_lost(kept: int, state: State, hint: str, hinted: Outlook) -> Loss:
    said = f"A hint plays {_where(state, hint)} next."
    advice = remark(said, _steps(state, hint, hinted), cards=_moved_and_covered(state, hint))
    return common.not_lost(kept, hint, advice, _marks(state, hint, hinted))


def _card(state: State, move: str) -> Card:
    card = view(state).top(move[0])
    assert card, "a legal move has a card to move"
    return card


def _moved_and_covered(state: State, move: str) -> Cards:
    top = view(state).top(move[1]) if move[1] in WASTEPILES else None
    return (_card(state, move), top) if top else (_card(state, move),)


def _on_table(state: State, block: Block | None) -> Cards:
    waste = sum(state.wastepiles, ())
    return tuple(card for card in block.cards if card in waste) if block else ()


def _marks(state: State, hint: str, hinted: Outlook) -> dict[Card, str]:
    """The plan behind the hint, on the board before it."""
    if hint[0] in WASTEPILES:
        return {**hinted.marks, _card(state, hint): hint[1]}
    return dict(hinted.marks)


def _where(state: State, move: str) -> str:
    place = "on pile" if move[1] in WASTEPILES else "to foundation"
    return f"{_card(state, move).label} {place} {move[1]}"


def _did(state: State, move: str) -> str:
    if move[1] in WASTEPILES and (top := view(state).top(move[1])):
        return f"You laid {_where(state, move)}, over {top.label}."
    return f"You {'laid' if move[1] in WASTEPILES else 'played'} {_where(state, move)}."


def _better(judged: Judged) -> str:
    hint = judged.hint
    if hint[1] in WASTEPILES:
        return f"laying {_where(judged.state, hint)}"
    comes_first = hint[0] in WASTEPILES and judged.move[0] == HAND
    return f"playing {_where(judged.state, hint)}{' first' if comes_first else ''}"


def _steps(state: State, hint: str, hinted: Outlook) -> str:
    if hint[1] not in WASTEPILES or not hinted.marks:
        return ""
    card, top = _card(state, hint), view(state).top(hint[1])
    places = Position(view(play(state, hint)), hinted.marks).places
    beneath = f"{top.label} is step {places[top].step}" if top else ""
    said = f"{card.label} is foundation {places[card].foundation}'s step {places[card].step}"
    return f"{said}, and {beneath or f'an empty pile is step {EMPTY_STEP}'}."


def _missed(judged: Judged) -> str:
    """Why the five rules did not find the hint's move."""
    builds, hint_builds = judged.move[1] not in WASTEPILES, judged.hint[1] not in WASTEPILES
    if builds and not hint_builds:
        return "The rules always build, but this place was better left open."
    if builds and judged.move[0] == judged.hint[0] == HAND:
        return "The rules' foundation is not always the best."
    if hint_builds or judged.rules.is_stuck or judged.blocks:
        return "The rules never change a mark, and this needs new ones."
    return "The rules do not try other marks, or weigh the odds."


def _sequel(block: Block | None) -> list[str]:
    """How the game came to be blocked."""
    if block is None:
        return []
    names = listed(card.label for card in block.cards)
    if block.homeless is None:
        return [f"{names} came to block each other at move {block.at + 1}."]
    came = f"{block.homeless.label} came at move {block.at + 1} and had no home"
    return [f"{came}, so {names} blocked each other."]


def _risk(judged: Judged, block: Block | None) -> tuple[Remark, str]:
    """The verdict on a move that lowered the chance, and the reason for the better one."""
    state, did = judged.state, _did(judged.state, judged.move)
    if judged.rules.is_allowed:
        did = f"{did[:-1]}, as the five rules allow."
    reason = f"Its chance of winning is {percent(judged.hinted.chance)},"
    reason += f" and yours was {percent(judged.played.chance)}."
    if judged.takes_home and judged.homeless:
        rank = a_rank(judged.homeless.rank)
        harm = f"With the best marks, that left no home for {rank}."
        reason = f"It keeps a home for {rank}."
    else:
        harm = _harm(judged)
    cards = (*_moved_and_covered(state, judged.move), *_on_table(state, block))
    return remark(
        did, harm, *_sequel(block), "The loss may not have been certain yet.", cards=cards
    ), reason


def _harm(judged: Judged) -> str:
    state, move, hint = judged.state, judged.move, judged.hint
    if move[1] == hint[0]:
        return f"{_card(state, hint).label} could have gone up first."
    if move[1] in WASTEPILES:
        shut = _shut_out(state, move, judged.played)
        if shut > max(1, _shut_out(state, hint, judged.hinted)):
            return f"That shut {counted(shut, 'unseen card')} out of the pile."
    elif move[1] == hint[1] and hint[0] in WASTEPILES:
        return f"That place was better kept for {_card(state, hint).label}."
    if move[0] == hint[0] == HAND and judged.played.homes < judged.hinted.homes:
        return "That left fewer homes for the cards to come."
    return "That made a win less likely."


def _shut_out(state: State, move: str, after: Outlook) -> int:
    """How many cards to come could use the pile only until the move, by the best marks."""
    made = move[1], after.marks.get(_card(state, move))
    choices = Position(view(state), after.marks).choices()
    return next((len(c.shuts_out) for c in choices if (c.pile, c.place.foundation) == made), 0)


def _certain_block(judged: Judged, marks: Mapping[Card, str]) -> tuple[Remark, dict[Card, str]]:
    """The verdict, and the marks that show its chain: the hint's, as far as the move allows."""
    state, move = judged.state, judged.move
    card, after, did = _card(state, move), play(state, move), _did(state, move)
    position = Position(view(after), {c: mark for c, mark in marks.items() if c != card})
    displaced = next((c for c, mark in position.marks.items() if mark != marks.get(c)), None)
    cards = chain(after, position.places, card if move[1] in WASTEPILES else displaced)
    if not cards:
        turned = state.hand[0]
        said = f"That left no home for {turned.label}, whichever foundations the cards are for."
        tops = filter(None, map(view(state).top, WASTEPILES))
        return remark(did, said, cards=(turned, *tops)), dict(marks)
    if move[1] not in WASTEPILES and displaced in cards and displaced.rank == card.rank:
        did = f"{did[:-1]}, the place for {displaced.label}."
    certain = "Now cards block each other, however they are marked."
    first, foundation = cards[0].label, position.marks[cards[0]]
    for lies, covers in (
        ("which lies under", f"which {first} covers"),
        ("under", f"under {first}"),
    ):
        links = [
            f"{lower.label}, {lies} {upper.label}, which waits for "
            for lower, upper in zip(cards[1::2], cards[2::2], strict=False)
        ]
        case = f"If {first} is for foundation {foundation}, it waits for {''.join(links)}"
        case += f"{cards[-1].label}, {covers}."
        if len(f"{did} {certain} {case}") <= MOST_CHARACTERS:
            break
    else:
        case = f"Most likely they are {listed(each.label for each in cards)}."
    return remark(did, certain, case, cards=cards), position.marks
