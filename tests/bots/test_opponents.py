"""What the players of all four games against the computer must do."""

import os
import random
import subprocess
import sys

import pytest

from retro.bots import LEVELS, Opponent, choose, think
from retro.cards import PACK, Card, permuted
from retro.match import Match
from tests.random_games import random_game
from tests.store.helpers import begin
from tools.player import Player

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


@pytest.mark.parametrize("counting", ["own", "muggins"])
def test_counting_shows_the_other_seat_nothing_before_its_time(counting):
    rng, match = random.Random(3), Match("cribbage", 4, counting=counting)
    while match.turn is not None:
        state, view = match.state, match.view(0)
        crib_is_up = any(hand.is_crib for hand in (*view.shown, view.to_count) if hand)
        for seat in () if crib_is_up else (0, 1):
            other = rearranged("cribbage", state, seat, rng)
            assert match.rules.view(other, seat) == match.view(seat)
            assert not cards_within(match.view(seat)._replace(events=())) & {
                *state.discards[1 - seat]
            }
        match.play(rng.choice(match.moves()))


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage"])
def test_outside_its_events_a_view_names_only_cards_seen_this_round(game):
    for rules, state in positions(game, 4):
        for seat in range(rules.seats):
            view = rules.view(state, seat)._replace(events=())
            assert cards_within(view) <= seen_by(game, state, seat)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_no_move_at_the_table_changes_when_the_unseen_cards_do(game, level):
    """Through the real table, which holds the whole state and could hand over too much."""

    def move_at_the_table(state):
        player = Player()
        session = begin(player.store, game, Match(game, 5), opponent=level)
        session.match.states[:] = [state._replace(events=())]
        player.app.router.resume(session)
        player.until(lambda: session.match.history)
        return session.match.history[0]

    rng = random.Random(2)
    theirs = [state for rules, state in positions(game, 5) if rules.turn(state) == 1]
    assert theirs
    for state in theirs[:12:4]:
        other = rearranged(game, state, 1, rng)
        assert other != state
        assert move_at_the_table(state) == move_at_the_table(other)


def test_an_unknown_level_is_refused_with_the_levels():
    view = Match("brag", 1).view(0)
    with pytest.raises(ValueError, match="no level 'hard'; choose from gentle, club, best"):
        choose("brag", view, level="hard")


def test_choose_plays_the_level_that_it_is_given():
    views = [Match("brag", deal).view(0) for deal in range(1, 21)]
    gentle, _, best = ([choose("brag", view, level) for view in views] for level in LEVELS)
    assert gentle != best == [choose("brag", view) for view in views]


def test_the_opponent_is_fixed_when_the_game_starts():
    player = Player()
    player.store.settings.set("cardpro.gentle", True)
    player = Player("whist", 3, player.store)
    player.play(limit=1)
    player.store.settings.set("cardpro.gentle", False)
    again = Player(store=player.store)
    again.use("resume")
    assert again.table.opponents == {1: Opponent("Jack", "gentle")}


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


@pytest.mark.slow
def test_every_process_makes_the_same_moves():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", SELF_PLAY], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert [len(output.splitlines()) for output in outputs] == [4]
