"""The review of a game of Cribbage, in plain words."""

from collections.abc import Iterator

from retro.bots.cribbage.review import Count, Discard, Review, Round, points
from retro.bots.cribbage.rounds import RoundSeen
from retro.cardpro.table.phrases import the_cards
from retro.games.cribbage_scoring import total
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.support.words import capitalised, listed


def _points(hundredths: int) -> str:
    return points(hundredths, places=2)


def _given_away(parts: dict[str, int]) -> str:
    losses = [f"{_points(lost)} in {part}" for part, lost in parts.items() if lost]
    return f"you gave away {listed(losses)}."


def _worth(hundredths: int) -> str:
    return f"{'cost' if hundredths < 0 else 'gained'} you {points(abs(hundredths))}"


def totals(review: Review) -> list[str]:
    said = [f"In expected points, {_given_away(review.parts)}"]
    if review.margin is None or review.luck is None:
        return said
    outcome = f"You {'won' if review.margin > 0 else 'lost'} by {abs(review.margin) // 100}."
    shares = (
        f"Your play cost you {points(review.lost)}, "
        f"your opponent's play {_worth(review.opponent_lost)}, and luck {_worth(review.luck)}."
    )
    return [outcome, shares, *said]


def rows(rounds: list[Round], seen: list[RoundSeen]) -> Iterator[Section]:
    for number, (one, shown) in enumerate(zip(rounds, seen, strict=False), 1):
        thrown = the_cards(one.discard.thrown(one.discard.made))
        miscounts = [_miscount(count) for count in one.counts if count.claimed != count.true]
        said = [f"In round {number} you threw {thrown}.", capitalised(_given_away(one.parts))]
        yield Section(f"Round {number}", [" ".join([*said, *miscounts, _score(shown)])])


def one_round(one: Round, seen: RoundSeen) -> list[Section]:
    return [
        Section("Your throw", [*_throw(one.discard)]),
        Section("The play", [*_play(one, seen)]),
        Section("The show", [*_show(one, seen), _score(seen)]),
        Section("Every throw, the best first", [*_throws(one.discard)]),
    ]


def _score(seen: RoundSeen) -> str:
    return "That left you with {} and your opponent with {}.".format(*seen.scores)


def _miscount(count: Count) -> str:
    cost = f", which cost you {count.lost // 100}" if count.lost else ""
    part = "crib" if count.is_crib else "hand"
    return f"You counted your {part} as {count.claimed}, not {count.true}{cost}."


def _throw(discard: Discard) -> Iterator[str]:
    crib = "your crib" if discard.own_crib else "your opponent's crib"
    if discard.lost:
        verdict = f"gave away {_points(discard.lost)}"
    elif discard.made == discard.choices[0]:
        verdict = "was the best throw"
    else:
        verdict = "was as good as the best, given the pegging and the board"
    yield f"You threw {the_cards(discard.thrown(discard.made))} to {crib}, which {verdict}."
    yield f"You kept {the_cards(sorted(discard.made.kept))}."


def _throws(discard: Discard) -> Iterator[str]:
    joined = "plus" if discard.own_crib else "less"
    for choice in discard.choices:
        both = _points(choice.expected(discard.own_crib)).replace("-", "minus ")
        yield (
            f"{'Your throw of' if choice == discard.made else 'Throwing'} "
            f"{the_cards(discard.thrown(choice))} expects {both}: {_points(choice.hand_mean)} "
            f"for the hand, {joined} {_points(choice.crib)} for the crib."
        )


def _play(one: Round, seen: RoundSeen) -> Iterator[str]:
    pegs = {peg.card: peg for peg in one.pegs}
    for seat, card, count in seen.played:
        who, peg = "You" if seat == PLAYER else "Your opponent", pegs.get(card)
        said = f"{who} played the {card.words}, making {count}."
        if peg and peg.better:
            said += f" The {peg.better.words} was better by {_points(peg.lost)}."
        yield said


def _show(one: Round, seen: RoundSeen) -> Iterator[str]:
    if seen.starter:
        yield f"The starter was the {seen.starter.words}."
    counts = {count.is_crib: count for count in one.counts}
    for show in seen.shown:
        whose = "Your" if show.seat == PLAYER else "Your opponent's"
        part, cards = "crib" if show.is_crib else "hand", the_cards(sorted(show.cards))
        yield f"{whose} {part} scored {total(show.items)}, with {cards}."
        if show.claimed not in (None, total(show.items)):
            yield _miscount(counts[show.is_crib])
