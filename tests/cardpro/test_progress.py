"""The history, and watching a record."""

import pytest

from retro.machines.program import picture_of
from retro.match import Match
from retro.play import progress
from retro.play.session import State
from retro.store.tally import Mark, Tally
from tests.calc.player import WIN, Player as CalcPlayer
from tests.cardpro.test_tables import hurried
from tests.store.helpers import begin, lose, played, unfinished, win
from tools.player import Player


def finished(store, game, deal, choice=0, **notes):
    match = Match(game, deal)
    while match.turn is not None:
        match.play(match.moves()[choice])
    begin(store, game, match, **notes)
    return match


def test_scores_fall_into_equal_bands_and_a_first_place_stands_tallest():
    chart = Tally(
        spread={0: 2, 29: 1, 35: 4, 300: 7},
        form=(Mark(False, 0), Mark(False, 150), Mark(True, 300)),
    )
    assert progress.spread("calc", chart, 10, 7) == (0, 300, [3, 4, 0, 0, 0, 0, 0, 0, 0, 7])
    assert progress.form("calc", chart, 10) == [1, 5, 10]
    assert progress.spread("pairs", Tally(spread={20: 1, 22: 2}), 10, 2) == (20, 22, [1, 0, 2])
    places = Tally(form=(Mark(True, 1), Mark(False, 3), Mark(False, None)))
    assert progress.form("sevens", places, 9) == [9, 3, 1]


@pytest.mark.parametrize("why", [State.NEW, State.TAKEN_BACK, State.ENDED_ELSEWHERE])
def test_an_endings_note_hides_nothing_of_the_table(why):
    player = Player("hi-lo", 7, hurried())
    player.play()
    table = slice(0, 320 * player.table.console.edge(over=True))
    before = picture_of(player.app).pixels[table]
    player.table.session.state = why
    assert "Not in the statistics" in player.text
    assert picture_of(player.app).pixels[table] == before


def test_every_game_of_a_long_history_is_reached_by_paging():
    store = hurried()
    for deal in range(1, 31):
        lose(store, deal)
        begin(store, "pairs", Match("pairs", deal)).play("1")
        unfinished(store, "pairs").play("resign")
    player, seen = Player(store=store), set()
    player.use("start", "statistics", "pairs")
    while seen.update(filter(str.isdecimal, player.spots)) or "older" in player.spots:
        player.use("older")
    assert seen == {f"{number:06}" for number in range(1, 31)}
    calc = CalcPlayer(None, store).keys("F10 S F5 END")
    assert calc.sees("Page 3 of 3") and calc.keys("RETURN").sees("Deal 1 ")


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage", "sevens", "pairs", "find-the-lady"])
def test_a_record_opens_at_its_ending_or_is_paused_stepped_and_skipped(game):
    store = hurried()
    if game == "pairs":
        begin(store, game, match := Match(game, 7)).play("1")
        for move in ("2", "3", "resign"):
            (session := unfinished(store, game)).play(move)
        match = session.match
    else:
        match = finished(store, game, 7)
    player = Player(store=store)
    player.use("start", "statistics", game, "ending-000001")
    assert "new-deal" in player.spots and player.app.screen.match.history == match.history
    player.do("key ESCAPE")
    player.use("000001")
    player.do("key X", "wait 300")
    watched = player.app.screen.match
    made = len(watched.history)
    if len(match.history) > 1:
        player.use("step")
        player.ready()
        assert len(watched.history) == made + 1
    player.use("skip")
    assert "new-deal" in player.spots and watched.history == match.history
    assert played(store, game) == 1


def test_a_lost_game_opens_at_its_review_and_going_on_from_there_counts_nothing():
    store = hurried()
    finished(store, "monte-carlo", 7)
    player = Player(store=store)
    player.use("start", "statistics", "monte-carlo", "review-000001", "go-back-there")
    player.ready()
    assert "hint" in player.spots and played(store, "monte-carlo") == 1


def test_calc_watches_a_record_and_reviews_it():
    store = hurried()
    lose(store)
    win(store)
    player = CalcPlayer(None, store).keys("F10 S F5 W SPACE RIGHT RIGHT LEFT")
    player.wait(200)
    assert player.sees(f"Move 2 of {len(WIN)}") and player.keys("END").sees("ended with 300")
    player.keys("ESCAPE DOWN R").wait_for("can still be won")
    assert player.keys("RETURN").sees("Assisted") and played(store) == 2


def test_clearing_asks_first_in_both_programs():
    store = hurried()
    finished(store, "hi-lo", 1)
    lose(store)
    player = Player(store=store)
    player.use("start", "statistics", "hi-lo", "clear")
    player.do("key RETURN")
    assert played(store, "hi-lo") == 1
    player.use("clear", "yes")
    assert "No finished games" in player.text and (played(store, "hi-lo"), played(store)) == (0, 1)
    calc = CalcPlayer(None, store).keys("F10 S F8 RETURN")
    assert played(store) == 1
    assert calc.tap("clear yes").sees("No game is finished") and played(store) == 0


@pytest.mark.parametrize("skip", [False, True])
def test_an_unfinished_record_leaves_the_game_to_the_watcher(skip):
    match = Match("calculation", 1992)
    for move in WIN[:3]:
        match.play(move)
    player = Player(store=hurried(), watch=match)
    if skip:
        player.do("key K")
    player.ready()
    assert "hint" in player.spots and "skip" not in player.spots
    assert player.match.history == WIN[:3]


def test_a_script_names_the_twelfth_latest_record_and_ends_its_pause():
    store = hurried()
    for deal in range(1, 14):
        finished(store, "hi-lo", deal)
    player = Player(store=store)
    player.use("start", "statistics", "hi-lo")
    player.do("click 000002", "wait 30", "key X", "wait 100", "click watch-on", "wait 5000")
    assert "Deal 2" in player.text and "new-deal" in player.spots


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage", "sevens"])
def test_skipping_while_an_opponent_seems_to_think_loses_no_move(game):
    match = finished(hurried(), game, 7)
    player = Player(watch=match)
    table = player.app.screen.table
    for _ in range(3000):
        if table.mover not in (None, 0) and table.match.turn == table.mover:
            break
        player.frame()
    made = len(table.match.history)
    player.do("wait 3", "key X")
    assert f"Paused after move {made} of {len(match.history)}." in player.text
    player.use("skip")
    assert "new-deal" in player.spots and player.match.history == match.history
