"""Nothing is lost, and every result is true."""

import pytest

from retro.bots import choose
from retro.match import Match
from retro.store import Store
from retro.store.backends.files import Files
from tests.cardpro.test_tables import hurried, recorded_moves
from tests.commands import DATA
from tests.store.helpers import begin, history_of, recorded, tally
from tools.player import Player


@pytest.fixture
def start(tmp_path):
    """Starts another copy on the same data."""
    (tmp_path / "settings.txt").write_text("format: 1\ncardpro.quick: true\n")
    return lambda *game, **more: Player(*game, store=Store(Files(tmp_path)), **more)


def resumed(start):
    player = start()
    player.use("resume")
    player.ready()
    return player


def played(player, game):
    return history_of(player.store, game).played()


def play_to_the_last_move(player):
    while player.match.turn is not None:
        player.await_turn()
        player.make(player.match.moves()[0])
        player.until(lambda: player.spots or player.match.turn is None)


def test_the_oldest_of_many_unfinished_deals_is_offered():
    store = hurried()
    for deal in range(1, 23):
        begin(store, "hi-lo", Match("hi-lo", deal)).play("higher")
    player = Player("hi-lo", 99, store)
    player.use("deal", "1", "play", "resume")
    assert (player.match.deal, player.match.history) == (1, ["higher"])
    player.use("menu", "hi-lo", *["other"] * 21)
    assert "22 of 22" in player.text


def test_brags_swaps_are_kept(start):
    player = start("brag", 7)
    player.ready()
    player.use(*list(player.spots)[:2])
    order = list(player.spots)[:7]
    assert list(resumed(start).spots)[:7] == order != list(map(str, player.match.view().hand))


@pytest.mark.parametrize(
    "text",
    [
        "format: 1\nmute: true\ncardpro.twenty-ones.seconds: 90",
        "Mute: Yes\r\ncardpro.twenty-ones.seconds:90\r\n",
    ],
)
def test_settings_edited_by_hand_work(start, tmp_path, text):
    (tmp_path / "settings.txt").write_text(text)
    player = start("twenty-ones", 1)
    assert (player.match.options["seconds"], player.store.settings.get("mute", False)) == (90, True)


@pytest.mark.parametrize(
    ("line", "notice"),
    [("cardpro.twenty-ones.seconds: 0", "seconds must be a number"), ("mute: 7", "mute must be")],
)
def test_a_setting_that_cannot_be_used_is_named(start, tmp_path, line, notice):
    (tmp_path / "settings.txt").write_text(f"format: 1\n{line}\n")
    assert notice in start("twenty-ones", 1).text


def test_a_deal_that_is_blocked_from_the_start_is_not_counted(start):
    player = start("monte-carlo", 16)
    assert "no pair to start with" in player.text and played(player, "monte-carlo") == 0


def test_a_second_look_at_the_lady_is_assisted(start):
    player = start("find-the-lady", 7, profile="060")
    player.use("start")
    player.do("key ESCAPE")
    player.use("find-the-lady", "resume")
    player.play()
    assert tally(player.store, "find-the-lady", assisted=True).won == 1


@pytest.mark.parametrize("at_the_table", [False, True])
def test_a_resigned_lady_is_drawn_where_the_words_say(start, at_the_table):
    player = start("find-the-lady", 7, profile="060")
    player.use("start")
    player = player if at_the_table else resumed(start)
    player.use("new", "resign")
    player.ready()
    row = sorted(player.table.stage.cards(), key=lambda card_at: card_at[1])
    place = [str(card) for card, _ in row].index("QH")
    assert f"at number {place + 1}" in player.text


def test_a_hint_in_one_copy_marks_the_game_that_the_other_finishes(start):
    start("calculation", 1).do("drag H 5")
    a, b = resumed(start), resumed(start)
    b.use("hint")
    a.use("new", "resign")
    assert tally(a.store, "calculation", assisted=True).played == 1


@pytest.mark.slow
def test_going_out_in_sevens_counts_at_once_and_the_record_is_completed_later(start):
    player = start("sevens", 2)
    while not player.match.settled:
        player.await_turn()
        player.make(choose("sevens", player.match.view(0)))
    assert player.match.turn is not None
    assert tally(start().store, "sevens")[:2] == (1, 1)
    again = resumed(start)
    assert "You win!" in again.text and "Not in the statistics" not in again.text
    record = recorded(again.store, "sevens")
    assert (played(again, "sevens"), record.turn) == (1, None)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["cribbage", "whist", "brag", "hi-lo"])
def test_an_ending_that_was_not_seen_is_shown_on_coming_back_and_only_once(start, game):
    player = start(game, 7)
    play_to_the_last_move(player)
    again = resumed(start)
    assert not again.await_turn()
    assert again.match.history == player.match.history
    assert "Not in the statistics" not in again.text
    assert played(again, game) == 1 and "resume" not in start().spots


def test_whists_round_is_shown_on_coming_back_until_it_has_been_read(start):
    player = start("whist", 1992)
    while player.ready() is not None and "go-on" not in player.spots:
        player.make(player.match.moves()[0])
    player.use("menu")
    again = resumed(start)
    assert "Tricks this round" in again.text
    again.await_turn()
    assert "go-on" not in resumed(start).spots


@pytest.mark.slow
def test_a_second_total_in_poker_patience_says_that_it_is_not_counted():
    player = Player("poker-patience", 1)
    player.play(limit=1)
    player.use("done")
    player.ready()
    assert "Not in the statistics" not in player.text
    player.use("undo")
    player.play(limit=1)
    player.use("done")
    player.ready()
    assert "first ending counts" in player.text


@pytest.mark.parametrize("game", ["hi-lo", "poker-patience"])
def test_a_resigned_game_says_so_in_its_results(game):
    player = Player(game, 1992, hurried())
    player.play(recorded_moves(game), limit=1)
    player.use("new", "resign", "menu", "statistics", game)
    assert "Resigned" in player.text


def test_levels_are_counted_apart():
    store = hurried()
    for deal, seconds in enumerate((180, 180, 600), 1):
        session = begin(store, "tiles", Match("tiles", deal, seconds=seconds))
        session.play(session.match.moves()[0])
        session.play("resign")
    player = Player(store=store)
    player.use("start", "statistics", "tiles")
    assert "Easy, unaided Played 1 Won 0" in player.text
    player.use("more")
    assert "Hard, unaided Played 2 Won 0" in player.text


def test_a_watched_record_ends_with_its_own_clock():
    played = Match.from_record((DATA / "records" / "patience-twenty-ones.txt").read_text())
    played.ticks = (played.options["seconds"] - 30) * 50
    player = Player(store=hurried(), watch=played)
    player.until(lambda: player.table.over)
    assert "30 seconds to spare" in player.text


@pytest.mark.slow
def test_a_watched_cribbage_record_ends_and_escape_goes_back():
    player = Player("cribbage", 7, hurried())
    play_to_the_last_move(player)
    player.await_turn()
    player.use("menu", "statistics", "cribbage", "000001")
    player.until(lambda: "new-deal" in player.spots)
    player.do("key ESCAPE")
    assert "000001" in player.spots


def test_sevens_has_one_true_prompt():
    player = Player("sevens", 12)
    player.use("pass")
    assert "You may not pass" in player.text and "or pass" not in player.text
