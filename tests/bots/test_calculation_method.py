"""The method's player, against the five rules written out again in the slow and obvious way."""

import random

import pytest

from retro.bots.calculation import method, reasons
from retro.bots.calculation.position import Position
from retro.games.calculation import RULES, SEQUENCES


def step(rank, foundation):
    return SEQUENCES[int(foundation) - 1].index(rank) + 1


def waits_for(place, piles):
    """Every waste card's place that must be filled before this one."""
    found, todo = set(), [place]
    while todo:
        foundation, number = at = todo.pop()
        for pile in piles:
            earlier = [each for each in pile if each[0] == foundation and each[1] < number]
            above = pile[pile.index(at) + 1 :] if at in pile else []
            todo += {*earlier, *above} - found
            found |= {*earlier, *above}
    return found


def has_a_home(place, piles):
    awaited = waits_for(place, piles)
    return any(not awaited & set(pile) for pile in piles)


def by_the_rules(view, marks):
    """The moves, each with its mark, that the rules allow."""
    piles = [[(marks[c], step(c.rank, marks[c])) for c in pile] for pile in view.wastepiles]
    needed = {(name, len(cards) + 1) for name, cards in zip("1234", view.foundations, strict=True)}
    tops = [(n, pile[-1]) for n, pile in zip("5678", piles, strict=True) if pile]
    if due := {(name + top[0], "") for name, top in tops if top in needed}:
        return due
    to_come = {(f, n) for f, first in needed for n in range(first, 14)} - set().union(*piles)
    own = to_come & {(name, step(view.card.rank, name)) for name in "1234"}
    if own & needed:
        shortest = min(number for _, number in own & needed)
        return {("H" + name, "") for name, number in own & needed if number == shortest}
    housed = [place for place in to_come if has_a_home(place, piles)]
    costs = {}
    for place in own:
        for index, pile in enumerate(piles):
            if not waits_for(place, piles) & set(pile):
                after = [[*each, place] if each is pile else each for each in piles]
                homeless = sum(not has_a_home(other, after) for other in housed if other != place)
                gap = abs(place[1] - (pile[-1][1] if pile else 13))
                costs[f"H{index + 5}", place[0]] = homeless, gap, -place[1]
    return {turn for turn, cost in costs.items() if cost == min(costs.values())}


@pytest.mark.parametrize(
    "deals", [[27, 3801], pytest.param(range(100, 130), marks=pytest.mark.slow)]
)
def test_the_player_does_just_what_the_rules_say(deals):
    checked = 0
    for deal in deals:
        state, marks = RULES.deal(deal), {}
        for turn in method.play_out(state):
            view = RULES.view(state, 0)
            if not (view.card and (allowed := by_the_rules(view, marks))):
                break  # The hand is empty, or every choice blocks.
            assert turn in allowed
            marks[view.card] = turn.mark or marks.get(view.card)
            state, checked = RULES.play(state, turn.move), checked + 1
    assert checked > 30 * len(deals)


def test_it_knows_nothing_of_the_order_of_the_hand():
    state = RULES.deal(5)
    other = state._replace(hand=state.hand[:20] + state.hand[:19:-1])
    first, second = method.play_out(state), method.play_out(other)
    last_seen = [at for at, turn in enumerate(first) if turn.move[0] == "H"][19]
    assert first[: last_seen + 1] == second[: last_seen + 1]
    assert first != second


@pytest.mark.parametrize("rules", method.RULES)
def test_it_plays_a_lost_game_to_its_end_too(rules):
    state = RULES.deal(1402)
    for turn in method.play_out(state, rules=rules):
        state = RULES.play(state, turn.move)
    assert RULES.turn(state) is None
    assert RULES.winner(state) is None


def test_a_block_is_explained_by_a_chain_that_is_on_the_table():
    longest = 0
    for deal in range(1, 7):
        state, rng = RULES.deal(deal), random.Random(deal)
        for _ in range(25):
            state = RULES.play(state, rng.choice(RULES.moves(RULES.view(state, 0))))
            view = RULES.view(state, 0)
            waste = [card for pile in view.wastepiles for card in pile]
            position = Position(view, {card: rng.choice("1234") for card in waste[::2]})
            places = position.places
            assert len({*places.values()}) == len(waste)
            for choice in position.choices():
                chain = position.chain(choice.place, choice.pile)
                assert bool(chain) == choice.blocks
                if not chain:
                    continue
                assert position.pile_of(chain[-1]) == choice.pile
                waiting = [choice.place, *(places[card] for card in chain[1::2])]
                for later, earlier in zip(waiting, map(places.get, chain[::2]), strict=True):
                    assert later.foundation == earlier.foundation
                    assert later.step > earlier.step
                for lower, upper in zip(chain[::2], chain[1::2], strict=False):
                    assert position.pile_of(lower) == position.pile_of(upper)
                    assert waste.index(lower) < waste.index(upper)
                assert reasons.blocking(position, choice).cards == (view.card, *chain)
                longest = max(longest, len(chain))
    assert longest >= 3
