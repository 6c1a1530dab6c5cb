"""The table in plain words. They come from a view, so they cannot name a hidden card."""

from retro.calc.attempt import Attempt, Press
from retro.calc.words import full_date, listed
from retro.cards import Card, a_rank, rank_word
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View, moves
from retro.machines.reading import Section
from retro.play.school.marks import open_foundations, step_of
from retro.support.words import capitalised, plural

GROUPS = _HAND, _FOUNDATIONS, _WASTEPILES = "Hand", "Foundations", "Wastepiles"
_COUNTS = "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"


def place(pile: str) -> str:
    if pile == HAND:
        return "the hand"
    return f"foundation {pile}" if pile in FOUNDATIONS else f"pile {pile}"


def _top(view: View, pile: str) -> str:
    card = view.top(pile)
    assert card, "an empty pile has words of its own"
    return card.words


def _cards(count: int) -> str:
    figures, noun = plural(count, "card").split()
    return f"{_COUNTS[count - 1] if 0 < count <= len(_COUNTS) else figures} {noun}"


def _a(rank: int) -> str:
    return f"{a_rank(rank).split()[0]} {rank_word(rank)}"


def _takers(view: View, pile: str) -> str:
    return "foundation " + listed(view.takers(pile), "or")


# The position


def position(attempt: Attempt, as_manual: bool) -> list[Section]:
    hand, *rest = piles(attempt.view)
    game = Section("Game", [f"The score is {attempt.score}.", *_heading(attempt, as_manual)])
    return [*rest, game] if attempt.is_over else [hand, *rest, game]


def piles(view: View) -> list[Section]:
    waste = Section(_WASTEPILES, [_wastepile(view, pile) for pile in WASTEPILES])
    return [Section(_HAND, _hand(view)), foundations(view), waste]


def _hand(view: View) -> list[str]:
    if view.card is None:
        return ["The hand is empty."]
    rest = f"{_cards(view.unturned)} left to turn" if view.unturned else "no more to turn"
    return [f"The hand shows the {view.card.words}, with {rest}."]


def foundations(view: View) -> Section:
    return Section(_FOUNDATIONS, [_foundation(view, pile) for pile in FOUNDATIONS])


def _foundation(view: View, pile: str) -> str:
    index, top = FOUNDATIONS.index(pile), _top(view, pile)
    if not (ranks := SEQUENCES[index][len(view.foundations[index]) :]):
        return f"Foundation {pile} is complete, with the {top} on top."
    later = f", then {listed(map(rank_word, ranks[1:]))}" if ranks[1:] else ""
    return f"Foundation {pile}, at the {top}, needs {_a(ranks[0])}{later}."


def _wastepile(view: View, pile: str) -> str:
    cards = [card.words for card in reversed(view.wastepiles[WASTEPILES.index(pile)])]
    if len(cards) < 2:
        return f"Pile {pile} has only the {cards[0]}." if cards else f"Pile {pile} is empty."
    return f"Pile {pile} has {_cards(len(cards))}, from the top: {', '.join(cards)}."


def _heading(attempt: Attempt, as_manual: bool) -> list[str]:
    """What the title bar says, besides the score."""
    deal, day = attempt.match.deal, attempt.session.notes.daily
    name = f"deal {deal}, the daily deal of {full_date(day)}" if day else f"deal {deal}"
    facts = [] if as_manual else [f"This is {name}."]
    if attempt.session.notes.challenge:
        facts.append("It is a friend's challenge.")
    if attempt.replays:
        facts.append(f"You have replayed this deal {plural(attempt.replays, 'time')}.")
    if attempt.session.assisted:
        facts.append("This game counts as assisted.")
    return facts


# The spots


def label(attempt: Attempt, pile: str, press: Press | None) -> tuple[str, str]:
    """A pile's group, and what it holds and a press on it would do."""
    view = attempt.view
    if pile == HAND:
        group, held = _HAND, f"hand, {view.card.words if view.card else 'empty'}"
    elif pile in FOUNDATIONS:
        group, held = _FOUNDATIONS, _foundation_label(view, pile)
    elif count := len(view.wastepiles[WASTEPILES.index(pile)]):
        group, held = _WASTEPILES, f"pile {pile}, {_cards(count)}, {_top(view, pile)} on top"
    else:
        group, held = _WASTEPILES, f"pile {pile}, empty"
    effect = _effect(attempt, pile, press)
    return group, f"{held}. {effect}" if effect else held


def marking_label(view: View, card: Card, foundation: str) -> str:
    """Of a foundation that a press would mark the card for."""
    held = _foundation_label(view, foundation)
    if foundation not in open_foundations(view, card):
        return held
    return f"{held}. Mark the {card.words} for it, step {step_of(card, foundation)}"


def _foundation_label(view: View, pile: str) -> str:
    needs = f"needs {_a(rank)}" if (rank := view.needs(pile)) else "complete"
    return f"foundation {pile}, {_top(view, pile)} on top, {needs}"


def _effect(attempt: Attempt, pile: str, press: Press | None) -> str:
    view, current = attempt.view, attempt.current
    if press is Press.PLAY and current + pile in moves(view):
        return f"Put the {_top(view, current)} here"
    if press is Press.HAND_FIRST:
        return "To put the hand's card here, choose the hand first"
    if press is not Press.PICK:
        return ""
    if pile == current:
        return "Current card"
    pick = f"Pick it for {_takers(view, pile)}" if view.takers(pile) else "Pick it"
    return f"{pick}. To cover it, choose the hand first" if current == HAND else pick


# What happens, and what is asked


def move_words(view: View, move: str) -> str:
    """Such as 'king of spades from pile 8 to foundation 1', given the view before the move."""
    source = "" if move[0] == HAND else f" from {place(move[0])}"
    return f"{_top(view, move[0])}{source} to {place(move[1])}"


def played(before: View, move: str, attempt: Attempt) -> str:
    """It is one text, which names its card, so the announcer never takes it for a repeat."""
    view, source, target = attempt.view, move[0], move[1]
    news = [capitalised(move_words(before, move))]
    if target in FOUNDATIONS:
        rank = view.needs(target)
        news[0] += f", which now needs {_a(rank)}" if rank else ", which is complete"
        news += [] if attempt.is_over else [f"Score {attempt.score}"]
    if not view.top(source):
        news.append(capitalised(f"{place(source)} is empty"))
    elif source not in (HAND, attempt.current):  # The current card is named in what is asked.
        news.append(f"That uncovers the {_top(view, source)}")
    return ". ".join(news) + "."


def current_card(attempt: Attempt) -> str:
    where = "in" if attempt.current == HAND else "on"
    card = _top(attempt.view, attempt.current)
    return f"The current card is the {card}, {where} {place(attempt.current)}."


def aim(attempt: Attempt, target: str) -> str:
    card = _top(attempt.view, attempt.current)
    if attempt.current + target in moves(attempt.view):
        return f"To play the {card}, choose {place(target)}."
    return capitalised(f"{place(target)} cannot take the {card}.")


def _offer(view: View, pile: str) -> str:
    return f"Choosing pile {pile} picks its {_top(view, pile)}, for {_takers(view, pile)}."


def choices(attempt: Attempt, hand_selected: bool) -> str:
    """The current card, where it can go, and which others can be built."""
    view, current = attempt.view, attempt.current
    card, fits = capitalised(_top(view, current)), view.takers(current)
    if current == HAND:
        where = "picked from the hand" if hand_selected else "in the hand"
        goes = f"{_takers(view, HAND)}, or a pile" if fits else "a pile for it"
        told = [f"{card} {where}{'' if view.unturned else ', the last card'}.", f"Choose {goes}."]
    else:
        other = "the hand" if view.card else "another pile"
        goes = f"Choose {_takers(view, current)}" if fits else f"It fits nowhere. Choose {other}"
        back = ", or go back to the hand" if fits and view.card else ""
        told = [f"{card} on pile {current}.", f"{goes}{back}."]
    others = [pile for pile in WASTEPILES if pile != current and view.takers(pile)]
    if not hand_selected:
        told += [_offer(view, pile) for pile in others]
    return " ".join(told)
