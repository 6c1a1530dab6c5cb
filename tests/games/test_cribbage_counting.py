import pytest

from retro.bots import LEVELS, choose
from retro.cards import BY_NAME, parse_cards
from retro.games import cribbage
from retro.games.cribbage_scoring import show_items
from retro.games.cribbage_words import likely_missed, spoken
from retro.match import IllegalMove, Match


def at_the_count(counting, dealer="computer", scores=None):
    """The player's hand is 5H 5S 6C 7D with the QH: twelve."""
    match = Match("cribbage", 1, counting=counting, dealer=dealer)
    hands = parse_cards("5H 5S 6C 7D KC KD"), parse_cards("2C 2D 9S 9H AS 8S")
    match.states[0] = match.state._replace(dealt=hands, hands=hands, top_card=BY_NAME["QH"])
    while not match.view(0).to_count:
        match.play(match.moves()[-1])
    match.states[-1] = match.state._replace(scores=scores or match.scores)
    return match


def pegged_at_once(match, move):
    """By seat, before the next hand is shown."""
    scores = list(match.scores)
    match.play(move)
    shown, *after = match.view(0).events
    muggins = after[0].score if after and isinstance(after[0], cribbage.Pegged) else scores[1]
    return shown.score - scores[0], muggins - scores[1]


@pytest.mark.parametrize(
    ("counting", "said", "pegged"),
    [
        ("own", 12, (12, 0)),
        ("own", 0, (12, 0)),
        ("own", 29, (12, 0)),
        ("muggins", 12, (12, 0)),
        ("muggins", 8, (8, 4)),
        ("muggins", 0, (0, 12)),
        ("muggins", 15, (12, 3)),
    ],
)
def test_what_a_count_pegs(counting, said, pegged):
    assert pegged_at_once(at_the_count(counting), f"count-{said}") == pegged


@pytest.mark.parametrize(
    ("scores", "said", "end"),
    [((113, 120), 8, (121, 120)), ((112, 118), 8, (120, 121)), ((109, 120), 20, (121, 120))],
)
def test_the_player_pegs_first_and_the_game_ends_at_once(scores, said, end):
    match = at_the_count("muggins", scores=scores)
    match.play(f"count-{said}")
    assert (match.scores, match.turn) == (end, None)


def test_the_dealer_counts_after_the_other_hand_and_then_the_crib():
    match = at_the_count("own", "player")
    assert [shown.seat for shown in match.view(0).shown] == [1]
    assert not match.view(0).to_count.is_crib
    match.play("COUNT-12")
    assert match.view(0).to_count == (parse_cards("AS 8S KC KD"), True)


@pytest.mark.parametrize("move", ["count-30", "count--1", "count-", "12", "5H"])
def test_a_bad_count_is_refused_with_the_choices(move):
    with pytest.raises(IllegalMove, match="count-0 to count-29"):
        at_the_count("own").play(move)


def test_a_bad_option_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="computer or own or muggins"):
        Match("cribbage", 1, counting="mine")


@pytest.mark.parametrize("level", LEVELS)
def test_true_counts_make_the_same_game_as_the_computers_counting(level):
    assert choose("cribbage", at_the_count("own").view(0), level) == "count-12"
    plain, counted = Match("cribbage", 8), Match("cribbage", 8, counting="muggins")
    while counted.turn is not None:
        move = choose("cribbage", counted.view(counted.turn), "gentle")
        counted.play(move)
        if not move.startswith("count"):
            plain.play(move)
    assert (plain.scores, plain.turn) == (counted.scores, None)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("KH KS 5C 2D 9H", "fifteen two, fifteen four, and a pair is six"),
        ("KH 2S 4C 6D 8H", "nineteen: nothing at all"),
        ("JH 2S 4C 6D 8H", "one for his nobs"),
        ("KH KS 2C 4D 8H", "a pair for two"),
        ("9H TS JC JD QS", "two runs of four for eight, and a pair is ten"),
        ("5H 5S 5C JD 5D", "sixteen, a double pair royal is twenty-eight, and one for his nobs is"),
    ],
)
def test_counts_are_worded_as_players_say_them(cards, words):
    *hand, starter = parse_cards(cards)
    assert words in spoken(show_items(tuple(hand), starter))


def test_a_short_count_is_put_down_to_the_least_obvious_points():
    items = show_items(parse_cards("JH 2S 3C 3D"), BY_NAME["8H"])
    assert [item.name for item in likely_missed(items, 6)] == ["his nobs"]
    assert [item.name for item in likely_missed(items, 5)] == ["fifteen"]
    assert likely_missed(items, 7) == likely_missed(items, 9) == ()


@pytest.mark.parametrize(
    ("scores", "skunks"),
    [((91, 121), 0), ((90, 121), 1), ((61, 121), 1), ((60, 121), 2), ((5, 10), 0), ((70, 110), 1)],
)
def test_skunks(scores, skunks):
    assert cribbage.skunks(scores, 0) == skunks
