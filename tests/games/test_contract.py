"""What every game promises."""

import random

import pytest
from hypothesis import given, settings, strategies as st

from retro.bots import choose
from retro.cards import BY_NAME, LAST_DEAL, PACK, Card
from retro.games import TITLES, tiles
from retro.match import TICKS_A_SECOND, IllegalMove, Match

# For each game: every card that a state holds, and those that a seat has not seen.
HELD = {
    "whist": lambda s: [*s.hands[0], *s.hands[1], *(p.card for p in s.played)],
    "brag": lambda s: [*s.dealt[0], *s.dealt[1]],
    "cribbage": lambda s: cards_in((s.hands, s.discards, s.played, s.top_card)),
    "calculation": lambda s: cards_in(s),
    "monte-carlo": lambda s: cards_in(s),
    "sevens": lambda s: cards_in((s.hands, s.table)),
    "poker-patience": lambda s: list(s.grid),
    "hi-lo": lambda s: list(s.pack),
    "pairs": lambda s: list(s.grid),
    "tiles": lambda s: cards_in(s),
    "find-the-lady": lambda s: list(s.row_after()),
    "twenty-ones": lambda s: cards_in((s.pack, s.columns, s.gone)),
}
UNSEEN = {
    "whist": lambda s, seat: s.hands[1 - seat],
    "brag": lambda s, seat: s.dealt[1 - seat] if len(s.arranged) < 2 else (),
    "cribbage": lambda s, seat: [
        *s.hands[1 - seat],
        *(() if any(h.is_crib for h in (*s.shown, s.to_count) if h) else s.discards[1 - seat]),
        *([] if all(s.discards) else [s.top_card]),
    ],
    "calculation": lambda s, _: s.hand[1:],
    "monte-carlo": lambda s, _: s.cards[20:],
    "sevens": lambda s, seat: cards_in([h for n, h in enumerate(s.hands) if n != seat]),
    "poker-patience": lambda s, _: set(PACK) - set(s.grid),
    "hi-lo": lambda s, _: s.pack[len(s.outcomes) :],
    "pairs": lambda s, _: [card for n, card in enumerate(s.grid) if n not in s.turned],
    "tiles": lambda s, _: set(PACK) - set(tiles.TARGET),
    "find-the-lady": lambda s, _: set(PACK) - set(s.shown),
    "twenty-ones": lambda s, _: s.pack[1:],
}
COUNTS = {"brag": 14, "cribbage": 13, "poker-patience": 25, "hi-lo": 48}
COUNTS |= {"tiles": 23, "find-the-lady": 5}
OTHER_MOVES = [*BY_NAME, *map(str, range(30)), "pass", "done", "higher", "trumps-S", "", "-", "?"]
OTHER_MOVES += [source + target for source in "H1256789" for target in "H0123456789"]

OTHER_MOVES += ["count-0", "count-29", "count-30", "count--1", "count-", "count-05"]
OPTIONS = [{"counting": "own", "dealer": "player"}, {"counting": "muggins", "dealer": "computer"}]
VARIANTS = [("pairs", {"pairs": 6}), ("tiles", {"shuffle": "short"})]
VARIANTS += [("find-the-lady", {"pace": "slow"})]

every_game = pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in TITLES),
        *(pytest.param("cribbage", options, marks=pytest.mark.slow) for options in OPTIONS),
        *(pytest.param(*variant, marks=pytest.mark.slow) for variant in VARIANTS),
    ],
)
deals = st.integers(1, LAST_DEAL)


def leaves(thing):
    if isinstance(thing, tuple | list) and not isinstance(thing, Card):
        return [leaf for part in thing for leaf in leaves(part)]
    return [thing]


def cards_in(thing):
    return [leaf for leaf in leaves(thing) if isinstance(leaf, Card)]


def random_play(match, seed):
    """Yields before every move and at the end. Each move takes two seconds of the clock.

    Random slides never solve Tiles, so without its clock the hints soon take over.
    """
    rng, is_endless = random.Random(seed), match.game == "tiles" and match.ticks_left is None
    for _ in range(20_000):
        yield match
        if match.turn is None:
            return
        needs_hint = is_endless and len(match.history) > 2
        match.play(choose(match.game, match.view()) if needs_hint else rng.choice(match.moves()))
        for _ in range(2 * TICKS_A_SECOND if match.ticks_left else 0):
            match.tick()
    raise AssertionError("the game does not end")


def played_out(game, options, deal):
    *_, match = random_play(Match(game, deal, **options), deal)
    return match


@every_game
@settings(max_examples=8)
@given(deal=deals)
def test_play_ends_and_no_card_is_made_or_lost(game, options, deal):
    for match in random_play(Match(game, deal, **options), deal):
        cards = HELD[game](match.state)
        expected = 2 * match.view(0).size if game == "whist" else COUNTS.get(game, 52)
        expected = 2 * match.options["pairs"] if game == "pairs" else expected
        assert len(cards) == len(set(cards)) == expected
        assert len(match.scores) == match.rules.seats
        assert bool(match.moves()) == (match.turn is not None)
    assert match.winner in (None, *range(match.rules.seats))
    with pytest.raises(IllegalMove, match="over"):
        match.play("resign")


@every_game
@settings(max_examples=2)
@given(deal=deals)
def test_listed_moves_are_accepted_and_others_refused(game, options, deal):
    rng = random.Random(deal)
    for number, match in enumerate(random_play(Match(game, deal, **options), deal)):
        if match.turn is None or (number > 5 and number % 7):
            continue
        listed, before = match.moves(), match.record()
        assert len(set(listed)) == len(listed)
        assert not {"resign", "timeout"} & set(listed)
        for move in listed:
            assert match.rules.play(match.state, move) != match.state
        joined = ["-".join(rng.sample(list(BY_NAME), rng.choice((2, 7)))) for _ in range(30)]
        spellings = {frozenset(move.split("-")) for move in listed}
        for move in OTHER_MOVES + joined:
            if frozenset(move.split("-")) not in spellings:
                with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                    match.play(move)
        assert match.record() == before


@every_game
@settings(max_examples=5)
@given(deal=deals)
def test_a_record_replays_and_undo_returns_to_the_deal(game, options, deal):
    match = played_out(game, options, deal)
    same = Match.from_record(match.record())
    assert (same.states, same.ticks, same.winner) == (match.states, match.ticks, match.winner)
    assert same.record() == match.record()
    while match.can_undo:
        match.undo()
        assert match.turn == 0 or match.history == same.history[:-1]
    match.undo()
    assert (match.history, match.state) == ([], Match(game, deal, **options).state)
    while match.undone:
        match.redo()
    assert match.state == same.state


@every_game
@settings(max_examples=5)
@given(deal=st.integers(10_000, LAST_DEAL))
def test_a_view_holds_nothing_unseen(game, options, deal):
    for match in random_play(Match(game, deal, **options), deal):
        for seat in range(match.rules.seats):
            view = match.view(seat)
            # Events may tell of the round just gone, whose cards have been dealt again.
            now = [value for name, value in view._asdict().items() if name != "events"]
            assert not set(cards_in(now)) & set(UNSEEN[game](match.state, seat))
            assert deal not in leaves(view)
            assert all(isinstance(leaf, Card | int | str | None) for leaf in leaves(view))


@every_game
@pytest.mark.parametrize("forfeit", ["resign", "timeout"])
def test_a_forfeit_ends_the_game_as_the_players_loss(game, options, forfeit):
    match = Match(game, 1992, **options)
    match.play(forfeit)
    assert (match.turn, match.moves()) == (None, [])
    assert match.winner == (None if match.rules.seats == 1 else 1)
    assert Match.from_record(match.record()).forfeit == forfeit
