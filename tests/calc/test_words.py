"""CALC in plain words, as a screen reader or a script gets it."""

import random
import re
from itertools import groupby

import pytest

from retro.bots import choose
from retro.calc.history import result_words
from retro.cards import BY_NAME, Card, Suit
from retro.games.calculation import SEQUENCES, View
from tests.calc.player import WIN, Player
from tests.calc.scenes import SCENES, after, with_games
from tests.store.helpers import recent

CARDS = {card.words: card for card in BY_NAME.values()}
CARD = re.compile("|".join(CARDS))
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def cards_in(text):
    return [CARDS[words] for words in CARD.findall(text.lower())]


def words_of(player):
    look = player.look()
    return look["table"], look["labels"]


def match_of(player):
    return player.program.session.match


def with_state(player, **fields):
    """No deal number tells these positions apart."""
    match = match_of(player)
    match.states[-1] = match.state._replace(**fields)
    player.program.repaint()
    return player


def view_from(table):
    """All that a player needs, from the sentences alone."""
    text = "\n".join(table)
    foundations = []
    for order, line in zip(SEQUENCES, re.findall(r"^Foundation \d.*", text, re.M), strict=True):
        top = cards_in(line)[0]
        buried = order[: order.index(top.rank)]
        foundations.append((*(Card(rank, Suit("S")) for rank in buried), top))
    piles = [tuple(cards_in(line)[::-1]) for line in re.findall(r"^Pile \d.*", text, re.M)]
    hand = re.search(r"^The hand.*", text, re.M)[0]
    count = (re.findall(r"(\w+) cards? left", hand) or ["0"])[0]
    unturned = int(count) if count.isdecimal() else NUMBERS.index(count) + 1
    return View(tuple(foundations), tuple(piles), next(iter(cards_in(hand)), None), unturned, None)


def press(player, beginning, containing=""):
    """Uses the spot with such a label, if there is one."""
    labels = player.look()["labels"].items()
    found = [name for name, it in labels if it.startswith(beginning) and containing in it]
    if found:
        player.tap(found[0])
    return bool(found)


def move_by_labels(player, move):
    source = "hand" if move[0] == "H" else f"pile {move[0]}"
    target = f"{'foundation' if move[1] < '5' else 'pile'} {move[1]}"
    if not press(player, source, "Pick it"):
        press(player, source, "Current card")
    assert press(player, target, "Put the"), (move, player.look()["labels"])


@pytest.mark.parametrize("name", SCENES)
def test_every_screen_has_plain_words_and_every_spot_a_label_of_its_own(name):
    player = SCENES[name]()
    reading, (table, labels) = player.program.reading(), words_of(player)
    assert labels.keys() == player.spots.keys() and len(set(labels.values())) == len(labels)
    assert reading.default in labels
    groups = [group for group, _ in groupby(control.group for control in reading.controls)]
    assert len(groups) == len(set(groups))
    news, headings = player.listen(), [section.heading for section in reading.sections]
    assert table and news and all(line.endswith((".", "?", "!")) for line in table + news)
    for text in (reading.title, *headings, *groups, *table, *labels.values(), *news):
        assert re.fullmatch(r"[A-Za-z0-9 ,.:'?!-]+", text), text
        assert not re.search(r"click|\btap\b|  |\.\.", text), text
    for control in reading.controls:
        assert control.name.startswith("bar-") == (control.group == "Key bar")
        assert control.name.removeprefix("bar-") in labels


def test_the_table_is_told_as_a_player_needs_it():
    table, labels = words_of(Player().keys("5 4 6 7 7 5 8 5 5"))
    assert table[:2] == [
        "The current card is the four of spades, in the hand.",
        "The hand shows the four of spades, with 38 cards left to turn.",
    ]
    assert table[5].startswith("Foundation 4, at the eight of clubs, needs a queen, then three, ")
    assert table[7] == "Pile 6 has only the seven of spades."
    assert table[10:] == ["The score is 5.", "This is deal 1992."]
    assert labels["H"] == "hand, four of spades. Current card"
    assert labels["1"] == "foundation 1, ace of spades on top, needs a two"
    assert labels["2"].endswith("needs a four. Put the four of spades here")
    assert labels["7"] == "pile 7, two cards, jack of spades on top. Put the four of spades here"
    assert labels["5"] == (
        "pile 5, four cards, six of hearts on top. "
        "Pick it for foundation 3. To cover it, choose the hand first"
    )


def test_positions_that_differ_in_anything_on_show_are_told_differently():
    player = after(WIN[:30])
    start = match_of(player).state
    piles, hand = start.wastepiles, start.hand
    told = [words_of(player)[0]]
    changes = [{"hand": hand[:-1]}, {"hand": (hand[1], hand[0], *hand[2:])}]
    for index, pile in enumerate(piles):  # Each card in turn gives way to one that was hidden.
        for depth in range(len(pile)):
            other = (*pile[:depth], hand[-1], *pile[depth + 1 :])
            changes.append({"wastepiles": (*piles[:index], other, *piles[index + 1 :])})
    changes += [{"wastepiles": piles[::-1]}, {"wastepiles": tuple(pile[::-1] for pile in piles)}]
    for index, pile in enumerate(start.foundations):
        suit = next(suit for suit in Suit if suit != pile[-1].suit)
        longer = (*pile, Card(SEQUENCES[index][len(pile)], suit))
        for other in (longer, (*pile[:-1], pile[-1]._replace(suit=suit))):
            rest = start.foundations
            changes.append({"foundations": (*rest[:index], other, *rest[index + 1 :])})
    told += [words_of(with_state(player, **start._asdict() | each))[0] for each in changes]
    with_state(player, **start._asdict())
    told += [words_of(player.keys("DOWN"))[0] for _ in range(sum(map(bool, piles)))]
    assert len(told) > 25 and len(set(map(tuple, told))) == len(told)


@pytest.mark.parametrize("keys", ["", "DOWN", "RIGHT", "1", "F7", "Q"])
def test_positions_that_differ_only_in_hidden_cards_are_told_alike(keys):
    one, other = after(WIN[:20]), after(WIN[:20])
    turned, *hidden = match_of(other).state.hand
    with_state(other, hand=(turned, *reversed(hidden)))
    assert one.keys(keys).program.reading() == other.keys(keys).program.reading()
    assert one.listen() == other.listen()


@pytest.mark.slow
def test_a_whole_game_by_labels_names_no_hidden_card_and_tells_each_move_once():
    player = Player()
    match = match_of(player)
    for move in WIN:
        view, (table, labels) = match.view(), words_of(player)
        assert view_from(table)[1:4] == view[1:4]
        assert not set(cards_in(" ".join([*table, *labels.values()]))) & set(match.state.hand[1:])
        player.listen()
        move_by_labels(player, move)
        news = player.listen()
        assert not set(cards_in(" ".join(news))) & set(match.state.hand[1:])
        told = [line for line in news if re.match(r"\w+ of \w+ (from pile \d )?to ", line)]
        assert [cards_in(line)[0] for line in told] == [view.top(move[0])]
    assert news[0] == words_of(player.finish([]))[0][0] == "You win! You scored 300 points."
    assert player.listen() == ["Choose a new deal, replay this one, or exit."]
    assert player.listen() == []


@pytest.mark.slow
def test_a_player_who_has_only_the_words_and_chooses_its_own_moves_wins():
    player = Player(None)
    for label in ("Go on", "Go on", "Deal number", "7", "Play this deal"):
        assert press(player, label)
    while any(line.startswith("The current card") for line in words_of(player)[0]):
        move_by_labels(player, choose("calculation", view_from(words_of(player)[0])))
    assert words_of(player)[0][0] == "You win! You scored 300 points."


@pytest.mark.parametrize("made", [10, 40, 75])
def test_the_labels_lead_to_every_legal_move(made):
    player = after(WIN[:made])
    for move in match_of(player).moves():
        move_by_labels(player, move)
        assert player.history[made:] == [move]
        assert press(player, "Undo")


@pytest.mark.slow
def test_a_press_does_what_its_label_says():
    rng, player = random.Random(1), Player()
    for _ in range(90):
        spot, made = rng.choice(["down", *"H123455667788"]), len(player.history)
        label = player.look()["labels"][spot]
        now = player.tap(spot).look()["labels"][spot]
        assert len(player.history) - made == ("Put the" in label), label
        assert "Pick it" not in label or now.endswith("Current card")


def test_what_happened_is_announced_once_and_then_what_is_asked():
    player = Player()
    seven = "Seven of hearts in the hand. Choose a pile for it."
    eight = "Eight of clubs in the hand. Choose foundation 4, or a pile."
    assert player.listen() == [seven] and player.listen() == []
    assert player.tap("5").listen() == ["Seven of hearts to pile 5.", eight]
    for _ in range(2):
        assert player.tap("1").listen() == ["Sorry, foundation 1 needs a 2."]
    assert player.tap("undo").listen() == ["Undone: seven of hearts to pile 5.", seven]
    assert player.tap("redo").listen() == ["Seven of hearts to pile 5.", eight]
    assert player.tap("mute").listen() == ["Sound: off."]
    assert player.tap("menu back").listen() == []
    for _ in range(2):
        player.program.notify("The disk is full.")
    assert player.listen() == ["The disk is full."]
    assert player.tap("hint").listen() == ["Thinking of a hint."]
    hint, asked = player.wait_for("Hint:").listen()
    assert hint.startswith("Hint: eight of clubs to foundation 4. Foundation 4 ")
    assert asked == "To play the eight of clubs, choose foundation 4."


def test_moves_that_are_heard_together_are_all_told():
    player = after(WIN[:-12])
    player.listen()
    news = " ".join(player.play(WIN[-12:]).listen())
    assert news.count(" to foundation ") == 12 and news.count("which is complete") == 4


def test_the_demo_tells_its_moves_and_how_to_stop_it():
    player = Player().tap("menu demo")
    assert player.listen() == ["The computer is playing. Any key or button stops it."]
    assert player.wait_for("Demo: 8").listen() == ["Seven of hearts to pile 5."]
    assert press(player, "Stop the demo") and player.listen()[0] == "The demo has stopped."


@pytest.mark.slow
def test_a_certain_win_is_announced_once_and_finishing_is_not_told_move_by_move():
    player = SCENES["finish"]()
    assert player.listen()[0] == "The game is won. Choose Finish to play it out."
    move_by_labels(player, WIN[len(player.history)])
    assert "won" not in " ".join(player.wait_for("Finish").listen())
    assert player.tap("finish").listen() == ["Finishing the game."]
    assert player.wait_for("You win").listen() == ["You win! You scored 300 points."]


def test_a_review_a_record_and_the_statistics_are_told():
    assert f"This is deal 1992, before move {len(WIN) - 2}." in words_of(SCENES["review"]())[0]
    table = words_of(SCENES["watching"]())[0]
    assert table[0] == "Move 2 of 4 is next, paused: eight of clubs to foundation 4."
    assert {
        "Unaided, share won: 25 percent.",
        "Recent unaided scores, from the oldest: 300, 0, 0 and 0.",
        "3 unaided games scored from 0 to 30.",
        "1 unaided game scored from 271 to 300.",
    } <= set(words_of(SCENES["statistics"]())[0])


def test_a_game_with_no_date_is_told_without_one():
    game = recent(with_games(1).store)[0]
    assert result_words(game._replace(day="?")) == "300 points, won"
