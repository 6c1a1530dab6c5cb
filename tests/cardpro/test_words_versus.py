"""The games with opponents, in words: they tell all that is shown and no more, and they suffice."""

import re
from itertools import combinations

import pytest

from retro.cards import BY_NAME, PACK, Card, spoken
from retro.match import Match
from retro.play import game_options, settings
from retro.play.series import Series
from retro.store import Store
from tests.games.test_contract import UNSEEN
from tests.random_games import events_of, random_game
from tests.store.helpers import begin
from tools.player import Player

CLUB = {"pegging": "standard", "counting": "muggins", "pace": "club"}
TABLES = [("whist", {}), ("brag", {}), ("sevens", {}), ("cribbage", {}), ("cribbage", CLUB)]
every_table = pytest.mark.parametrize(("game", "options"), TABLES)


def at_table(game, deal, **options):
    store = Store.in_memory()
    settings.QUICK.set(store, True)
    game_options.remember(store, game, options)
    game_options.set_opponent(store, "gentle")
    return Player(game, deal, store)


def resumed(match, **notes):
    player = at_table(match.game, match.deal + 1)
    player.app.router.resume(begin(player.store, match.game, match, **notes))
    player.ready()
    return player


def after(game, deal, moves, **options):
    """A random game at the player's first turn after so many moves."""
    match = random_game(game, deal, **options)
    turns = (n for n, state in enumerate(match.states) if match.rules.turn(state) == 0)
    match.rewind(next(n for n in turns if n >= moves))
    return match


def words(player):
    reading = player.app.reading()
    return reading.sentences(), {control.name: control.label for control in reading.controls}


def named(texts):
    text = " ".join(texts).lower()
    return {card for card in PACK if card.words in text}


def face_up(player):
    return {card for card, _ in player.table.stage.cards() if card}


def swapped(thing, one, other):
    if isinstance(thing, Card):
        return {one: other, other: one}.get(thing, thing)
    if not isinstance(thing, tuple):
        return thing
    parts = [swapped(part, one, other) for part in thing]
    return thing._make(parts) if hasattr(thing, "_make") else tuple(parts)


def told(match, state):
    """The words of a new table, at which the match has come to another state."""
    twin = Match.from_record(match.record())
    twin.states[-1] = state
    return words(resumed(twin))


# Two positions

POSITIONS = [("whist", 5), ("brag", 0), ("sevens", 9), ("cribbage", 0), ("cribbage", 4)]
positions = pytest.mark.parametrize(("game", "moves"), POSITIONS)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [1, 2, 3])
@positions
def test_every_card_on_show_is_told(game, moves, deal):
    match = after(game, deal, moves)
    player = resumed(match)
    first, hidden = words(player), UNSEEN[game](match.state, 0)[0]
    shown = face_up(player)
    if game == "sevens":  # Its rows have no gaps, so they change only at their ends.
        shown -= set(match.state.table)
    assert len(shown) > 3
    assert told(match, match.state) == first
    for card in shown:
        assert told(match, swapped(match.state, card, hidden)) != first, card


@positions
def test_positions_that_differ_only_in_hidden_cards_are_told_alike(game, moves):
    match = after(game, 4, moves)
    player, hidden = resumed(match), list(UNSEEN[game](match.state, 0))
    first, state = words(player), match.state
    undealt = [card for card in PACK if repr(card) not in repr(state)]
    for one, other in zip(hidden, undealt or hidden[: len(hidden) // 2 : -1], strict=False):
        state = swapped(state, one, other)
    assert UNSEEN[game](state, 0) != UNSEEN[game](match.state, 0)
    assert told(match, state) == first
    assert not named([*first[0], *first[1].values()]) & set(hidden)


def whist_changes(state):
    yield {"trumps": next(card.suit for card in PACK if card.suit != state.trumps)}
    yield {"tricks": (state.tricks[0] + 1, state.tricks[1] - 1)}
    yield {"hands": (state.hands[0], state.hands[1][1:])}
    yield {"dealt": tuple(hand[1:] for hand in state.dealt)}


def brag_changes(state):
    own, theirs = state.dealt
    for one, other in ((0, 1), (0, 3), (2, 4), (3, 6)):
        yield {"dealt": (swapped(own, own[one], own[other]), theirs)}


def sevens_changes(state):
    own, west, east = state.hands
    yield {"table": state.table[:-1]}
    yield {"table": state.table[:-2]}
    yield {"hands": (own, west[1:], east)}
    yield {"hands": (own, west, east[1:])}
    yield {"hands": (own, (), east), "places": (0, 1, 0)}


def cribbage_changes(state):
    for scores in ((50, 40), (40, 50), (50, 41)):
        for back_pegs in ((30, 30), (31, 30), (30, 31)):
            yield {"scores": scores, "back_pegs": back_pegs}
    yield {"dealer": 1 - state.dealer}
    yield {"pegging": "standard"}
    yield {"pile": ()}
    yield {"played": tuple(made._replace(seat=1 - made.seat) for made in state.played)}
    yield {"hands": (state.hands[0], state.hands[1][1:])}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "moves", "changes"),
    [
        ("whist", 8, whist_changes),
        ("brag", 0, brag_changes),
        ("sevens", 12, sevens_changes),
        ("cribbage", 4, cribbage_changes),
    ],
)
def test_positions_that_differ_in_anything_else_are_told_differently(game, moves, changes):
    match = after(game, 2, moves)
    states = [match.state._replace(**change) for change in ({}, *changes(match.state))]
    tellings = [told(match, state) for state in states]
    assert all(one != other for one, other in combinations(tellings, 2))


# Whole games, by ear


def choice(sentences, labels):
    """The labels that a plain player would choose next, knowing only the words."""
    now, labels = " ".join(sentences), list(labels.values())
    cards = [label for label in labels if re.match(r"\w+ of \w+s(,|$)", label)]
    if "Go on when you are ready." in sentences:
        return [next(x for x in labels if re.match("Go on|Next round|Count the|Deal again", x))]
    if "choose trumps" in now:
        return [next(label for label in labels if label.endswith("as trumps"))]
    if "count your" in now:
        return ["4 points"]
    if "Choose Throw" in now:
        return ["Throw"]
    if "one more for" in now:
        return cards[1:2]
    if "swap it with" in now:  # Three swaps exchange the hands.
        place = next(n for n, card in enumerate(cards) if f"chose the {card.split(',')[0]}" in now)
        return [cards[place + 4]]
    if "choose Done" in now:
        return ["Done", *cards[:3]]
    if "so pass" in now:
        return ["Pass"]
    if count := re.search(r"The count is (\d+)\.", " ".join(sentences[2:])):
        ranks = {card.words: min(card.rank, 10) for card in PACK}
        return [card for card in cards if int(count[1]) + ranks[card] <= 31][:1]
    return [card for card in cards if card.endswith("playable")][:1] or cards[:1]


def play_by_words(player, wait):
    """Nothing is read but `labels` and `table`."""
    plan = []
    for _ in range(400):
        wait()
        look = player.look()
        if "Details" in look["labels"].values():
            return look["table"]
        wanted = choice(look["table"], look["labels"])
        if wanted[0] == "Done":  # If it is refused, the hands are exchanged.
            is_refused = "The first hand must not be the lower." in look["table"]
            plan = wanted[1:] if is_refused else plan
            wanted = [plan.pop(0)] if plan else wanted
        player.reach(next(name for name, label in look["labels"].items() if label == wanted[0]))
    raise AssertionError(f"stuck at {look['table']}")


class Listener:
    """Waits for a turn, and checks at each frame that only cards on show are named."""

    def __init__(self, player):
        self.player, self.heard = player, []
        self._words, self._face_up = None, set()

    def __call__(self):
        self.player.until(self._is_ready)

    def _is_ready(self):
        player = self.player
        news, (sentences, labels), shown = player.listen(), words(player), face_up(player)
        self.heard += news
        if news or (sentences, labels, shown) != self._words:
            written = named(map(spoken, player.look()["text"]))
            assert named([*sentences, *labels.values()]) <= shown | written
            assert named(news) <= shown | written | self._face_up  # They were just thrown.
        self._words = sentences, labels, shown
        self._face_up = shown if player.spots else self._face_up
        return bool(player.spots)


def sayings(event):
    """What the one announcement of an event holds."""
    match type(event).__name__:
        case "Cut":
            return f"You cut the {event.cards[0].words}."
        case "Dealt":
            return max(event.hand, key=PACK.index).words
        case "Played" | "Laid":
            return f"(play|lead|lay)s? the {event.card.words}"
        case "Pegged" | "Shown":
            return f" {event.score} point"
        case "StarterTurned":
            return f"The starter is the {event.card.words}."
        case "Showdown":
            return f"spare card is the {event.arrangements[1][3].words}."
    return {
        "TrumpsChosen": "trumps.",
        "TrickTaken": r"takes? \w+ \w+ trick: ",
        "Arranged": "makes? two hands",
        "Passed": r" pass(es)?\.",
        "WentOut": "went out",
        "Discarded": "in the crib",
        "Go": "says? go",
        "CountRestarted": "The count starts",
        "ToCount": "Your (hand|crib) is",
        "RoundEnded": "The round is over|took no trick",
    }[type(event).__name__]


@pytest.mark.slow
@pytest.mark.parametrize("deal", [3, 11])
@every_table
def test_a_game_is_played_by_words_that_tell_each_event_and_no_hidden_card(game, options, deal):
    player = at_table(game, deal, **options)
    listener = Listener(player)
    play_by_words(player, listener)
    assert player.table.over
    assert not player.match.forfeit
    heard, place = " ".join(listener.heard), 0
    for event in events_of(player.match):
        found = re.compile(sayings(event)).search(heard, place)
        assert found, (event, heard[place : place + 300])
        place = found.end()


@pytest.mark.slow
@every_table
def test_nothing_is_lost_to_a_listener_who_asks_only_at_each_turn(game, options):
    def events_heard(often):
        player, heard = at_table(game, 3, **options), []

        def is_ready():
            heard.extend(player.listen() if often or player.spots else ())
            return player.spots

        play_by_words(player, lambda: player.until(is_ready))
        return sorted(said for said in heard if not re.match("Your turn|Go on when", said))

    assert events_heard(often=False) == events_heard(often=True)


def test_a_finished_round_is_told_until_the_player_goes_on():
    player = at_table("whist", 3)
    while player.ready() is not None and "go-on" not in player.spots:
        player.make(player.match.moves()[0])
    sentences, labels = words(player)
    assert {"You hold no cards.", "This is round 1 of 7, with 7 tricks."} <= set(sentences)
    assert not named([*sentences, *labels.values()])
    assert player.listen()[-1] == "Go on when you are ready."
    player.use("last-trick")
    lead, reply = player.match.states[-1].events[1].cards
    assert named(words(player)[0]) == {lead, reply}


# The details


@pytest.mark.parametrize("game", ["whist", "sevens"])
def test_cards_are_called_playable_only_where_the_table_marks_them(game):
    player = resumed(after(game, 2, 5))
    playable = {name for name, label in words(player)[1].items() if label.endswith(", playable")}
    assert playable == set(player.match.moves())
    settings.AS_MANUAL.set(player.store, True)
    assert "playable" not in str(words(player))


def test_brags_places_and_swaps_are_told():
    player = resumed(Match("brag", 5))
    assert words(player)[1]["KD"] == "king of diamonds, place 4, spare card"
    player.use("3C", "KD")
    assert words(player)[1]["KD"] == "king of diamonds, place 2, first hand"
    assert (
        "You swap the three of clubs and king of diamonds. "
        "Your first hand is a flush, and your second only a high card."
    ) in player.listen()


def test_a_miscount_is_corrected_and_its_cards_are_named():
    match = Match("cribbage", 77, pegging="standard", counting="muggins")
    for move in ("4C-TC", "AC-AH", "JS", "QC", "8S", "8C", "7S", "8D", "5C", "9C"):
        match.play(move)
    player = resumed(match)
    player.await_turn()
    player.listen()
    player.use("count-0")
    player.ready()
    assert player.listen()[:2] == [
        "Your hand scores 2. A pair for two. You said 0. You missed 2 for a pair. "
        "The King takes 2. Look again at the eight of clubs and eight of diamonds. "
        "You have 3 points.",
        "Muggins brings the King to 14 points.",
    ]


def test_a_matchs_standing_is_told():
    player = resumed(Match("brag", 5), series=Series((1, 0), 3))
    standing = "The first to win 3 games wins the match. You have won 1 game. The King has won 0"
    assert standing in " ".join(words(player)[0])


@pytest.mark.slow
def test_the_review_the_last_hands_and_the_clubs_figures_are_told():
    player = at_table("cribbage", 3, **CLUB)
    play_by_words(player, player.ready)
    match = player.match
    player.use("details", "their-cards")
    assert named(words(player)[0]) == {*match.state.dealt[0], *match.state.dealt[1]}
    player.use("close", "close", "discards")
    player.until(lambda: "Luck" in " ".join(words(player)[0]))
    assert words(player)[0][0].endswith(", with {} to {}.".format(*match.scores))
    player.use("round-1")
    sentences = words(player)[0]
    thrown = next(move for move, s in zip(match.history, match.states, strict=False) if s.turn == 0)
    assert named(sentences[:1]) == {BY_NAME[name] for name in thrown.split("-")}
    player.use("decision-1")
    assert sum(" expects " in sentence for sentence in words(player)[0]) == 15
    player.table.offers.pages[1](player.app, False).action()
    player.until(lambda: "You give away" in " ".join(words(player)[0]))
    won = int(match.winner == 0)
    assert words(player)[0][0] == f"Against all opponents, you have played 1 game and won {won}."
    player.use("king")
    assert words(player)[0][0] == "Against the King, you have played 0 games and won 0."
