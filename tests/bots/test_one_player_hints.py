"""What all eight games' hints promise, and each small game's own."""

import random
import subprocess
import sys

import pytest

from retro.bots import choose, think
from retro.bots.twenty_ones import adding, summary
from retro.cards import parse_cards, permuted, random_below
from retro.games import hi_lo, pairs, rules_of, twenty_ones
from retro.match import Match
from retro.support.steps import run_to_end

GAMES = (
    "calculation", "monte-carlo", "poker-patience", "hi-lo",
    "pairs", "tiles", "find-the-lady", "twenty-ones",
)  # fmt: skip


def wandered(game, deal, moves):
    """A game after so many random moves, stopping short of its end."""
    match, rng = Match(game, deal), random.Random(deal)
    for _ in range(moves):
        legal = match.moves()
        match.play(legal[random_below(rng, len(legal))])
        if match.turn is None:
            match.undo()
    return match


def follow_hints(match):
    for _ in range(150):
        if match.turn is None:
            return
        thinking = think(match.game, match.view())
        slices = 0
        try:
            while True:
                next(thinking)
                slices += 1
        except StopIteration as stop:
            advice = stop.value
        assert slices <= 400
        assert len(advice.reason) <= 36
        match.play(advice.move)
    pytest.fail("the hints do not end the game")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_hints_end_the_game_from_a_position_reached_at_random(game):
    follow_hints(wandered(game, 2, 20))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_hints_end_the_game_from_many_positions(game):
    for deal in range(1, 13):
        if Match(game, deal).turn is not None:
            follow_hints(wandered(game, deal, 4 * deal))


def rearranged(game, state, rng):
    """The same table, with the unseen cards in another order."""
    if game == "pairs":
        hidden = [place for place in range(24) if place not in state.turned]
        moved = dict(zip(hidden, permuted(hidden, rng), strict=True))
        return state._replace(grid=tuple(state.grid[moved.get(p, p)] for p in range(24)))
    field, seen = {
        "calculation": ("hand", 1),
        "monte-carlo": ("cards", 20),
        "twenty-ones": ("pack", 1),
        "hi-lo": ("pack", len(getattr(state, "outcomes", ()))),
    }[game]
    cards = getattr(state, field)
    return state._replace(**{field: (*cards[:seen], *permuted(cards[seen:], rng))})


@pytest.mark.parametrize("game", ["calculation", "monte-carlo", "hi-lo", "pairs", "twenty-ones"])
def test_hints_do_not_change_when_unseen_cards_are_rearranged(game):
    rules, rng = rules_of(game), random.Random(1)
    for deal in range(1, 7):
        state = wandered(game, deal, deal).state
        other = rearranged(game, state, rng)
        assert other != state
        hints = [run_to_end(think(game, rules.view(each, 0))) for each in (state, other)]
        assert hints[0] == hints[1]


@pytest.mark.slow
def test_a_fresh_process_gives_the_same_hints_and_loads_no_solver():
    records = [wandered(game, 5, 4).record() for game in GAMES]
    program = f"""
import sys
from retro.bots import choose
from retro.match import Match
for match in map(Match.from_record, {records!r}):
    print(choose(match.game, match.view()))
assert not [name for name in sys.modules if "solvers" in name]
"""
    fresh = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert fresh.returncode == 0, fresh.stderr
    matches = map(Match.from_record, records)
    assert fresh.stdout.split() == [choose(match.game, match.view()) for match in matches]


def test_hi_lo_counts_the_cards_that_have_gone():
    def advice(turned):
        return run_to_end(think("hi-lo", hi_lo.View(parse_cards(turned), ())))[:2]

    assert advice("7C") == ("higher", "unseen: 28 higher, 20 lower")
    assert advice("AC") == ("lower", "unseen: 0 higher, 48 lower")
    assert advice("KC KD KH KS QC QD QH QS JC 7C") == ("lower", "unseen: 19 higher, 20 lower")


def test_pairs_forgets_nothing():
    for deal in range(1, 30):
        match = Match("pairs", deal)
        follow_hints(match)
        missed = []
        for state in match.states:
            missed += pairs.view(state).missed
        assert len(missed) == len(set(missed)), "a card that had been seen was turned in vain"
        assert match.winner == 0


def test_the_lady_is_always_found():
    for deal in range(1, 30):
        match = Match("find-the-lady", deal)
        follow_hints(match)
        assert match.winner == 0


def twenty_ones_view(card, *columns, passes=0):
    columns = tuple(map(parse_cards, columns))
    return twenty_ones.View(*parse_cards(card), 40, columns, passes, (), (), None)


@pytest.mark.parametrize(
    ("card", "columns", "passes", "advice"),
    [
        ("5C", ("KC QC", "9C 7C", "KD QD", "KH QH", "8C"), 0, ("2", "makes 21")),
        ("KS", ("KC QC", "9C 7C", "KD QD", "AH", "8C"), 0, ("4", "makes 21")),
        ("KS", ("KC QC", "9C 7C", "KD QD", "KH QH", "8C 8D"), 1, ("pass", "it fits no column")),
    ],
)
def test_twenty_ones_examples(card, columns, passes, advice):
    view = twenty_ones_view(card, *columns, passes=passes)
    assert run_to_end(think("twenty-ones", view))[:2] == advice


def test_twenty_ones_hints_take_every_21_and_explain_every_pass():
    match, taken = Match("twenty-ones", 4), 0
    match.play("1")
    for _ in range(12):
        view = match.view()
        advice = run_to_end(think("twenty-ones", view))
        if any(21 in twenty_ones.totals((*column, view.card)) for column in view.columns):
            assert advice.reason == "makes 21"
            taken += 1
        assert advice.reason or advice.move != "pass"
        match.play(advice.move)
    assert match.history[1] == "1" and taken > 1


def test_twenty_ones_playouts_add_cards_as_the_rules_do():
    for deal in range(1, 40):
        for state in wandered("twenty-ones", deal, 20).states:
            for column in state.columns:
                longer = (*column, state.pack[0])
                keenness, after = adding(summary(column), twenty_ones.total(state.pack[:1]))
                assert bool(keenness) == (twenty_ones.total(longer) <= 21)
                assert not keenness or after == summary(longer)
