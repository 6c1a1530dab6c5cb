"""What the players of all four games against the computer must do."""

import os
import random
import subprocess
import sys

import pytest

from retro.bots import LEVELS, think
from retro.bots.thinking import conclude
from retro.cards import PACK, Card, permuted
from tests.random_games import random_game

GAMES = ("whist", "brag", "cribbage", "sevens")


def positions(game, deal, every=1):
    match = random_game(game, deal)
    return [(match.rules, state) for state in match.states[:-1][deal % every :: every]]


def cards_within(thing):
    if isinstance(thing, Card):
        return {thing}
    return set().union(*map(cards_within, thing)) if isinstance(thing, tuple) else set()


def relabelled(thing, names):
    if isinstance(thing, Card):
        return names.get(thing, thing)
    return tuple(relabelled(part, names) for part in thing) if isinstance(thing, tuple) else thing


def seen_by(game, state, seat):
    """The cards of this round that a seat has seen: worked out from the state, not the view."""
    cards = set(state.dealt[seat])
    if game == "sevens":
        return cards | set(state.table)
    if game == "cribbage" and all(state.discards):
        cards.add(state.top_card)
    return cards | {play.card for play in getattr(state, "played", ())}


def rearranged(game, state, seat, rng):
    """The same position with every unseen card moved, and other deals to come."""
    unseen = [card for card in PACK if card not in seen_by(game, state, seat)]
    names = dict(zip(unseen, permuted(unseen, rng), strict=True))
    hidden = {"dealt", "hands", "arranged", "discards", "top_card"}.intersection(state._fields)
    state = state._replace(**{field: relabelled(getattr(state, field), names) for field in hidden})
    return state._replace(number=state.number + 1) if "number" in state._fields else state


@pytest.mark.parametrize("game", GAMES)
def test_no_view_changes_when_the_unseen_cards_do(game):
    rng, changed = random.Random(1), 0
    for deal in range(1, 4):
        for rules, state in positions(game, deal):
            for seat in range(rules.seats):
                other = rearranged(game, state, seat, rng)
                assert rules.view(other, seat) == rules.view(state, seat)
                changed += other.dealt != state.dealt
    assert changed > 5


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage"])
def test_outside_its_events_a_view_names_only_cards_seen_this_round(game):
    for rules, state in positions(game, 4):
        for seat in range(rules.seats):
            view = rules.view(state, seat)._replace(events=())
            assert cards_within(view) <= seen_by(game, state, seat)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_no_move_changes_when_the_unseen_cards_do(game, level):
    rng = random.Random(2)
    for rules, state in positions(game, 5, every=5):
        seat = rules.turn(state)
        views = rules.view(state, seat), rules.view(rearranged(game, state, seat, rng), seat)
        assert len({conclude(think(game, view, level)) for view in views}) == 1


@pytest.mark.parametrize("deals", [[6], pytest.param(range(7, 27), marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_advice_in_any_position_is_legal_short_and_bounded_in_work(game, level, deals):
    for deal in deals:
        for rules, state in positions(game, deal):
            view = rules.view(state, rules.turn(state))
            answers = []

            def thinking(view=view, answers=answers):
                answers.append((yield from think(game, view, level)))

            assert sum(1 for _ in thinking()) <= 270
            assert answers[0].move in rules.moves(view)
            assert len(answers[0].reason) <= 36


SELF_PLAY = """
from retro.bots import choose
from retro.match import Match
for game in ("whist", "brag", "cribbage", "sevens"):
    match = Match(game, 3)
    while match.turn is not None and len(match.history) < 12:
        match.play(choose(game, match.view(match.turn)))
    print(match.history)
"""


def test_every_process_makes_the_same_moves():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", SELF_PLAY], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert [len(output.splitlines()) for output in outputs] == [4]
