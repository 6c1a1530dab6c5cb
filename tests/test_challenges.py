"""A challenge from end to end, through both programs and the command line."""

from unittest.mock import Mock

import pytest

from retro import record
from retro.calc.program import Calc
from retro.commands.export import start
from retro.commands.main import main
from retro.games import TITLES
from retro.hosts.script import Driver
from retro.match import Match
from retro.play import backup, challenges, daily, game_options, merge, settings, share_text
from retro.play.games import Games
from retro.store import Store, dates
from retro.support.steps import run_to_end
from tests.calc.player import WIN
from tests.challenges import bots_game, code_of, resigned, sample
from tests.commands import DATA, ROOT, looks, retro
from tests.random_games import random_game
from tools import overlaps, plain_words
from tools.player import Player

WON = code_of(Match.from_record((DATA / "calculation-win.txt").read_text()), "Ann")


def opened(code, store=None):
    """Each is a new run of Card Pro."""
    player = Player(store=store and Store(store.backend), profile="modern", challenge=code)
    player.ready()
    return player


def in_calc(code, store=None):
    return Driver(Calc(Store(store.backend) if store else Store.in_memory(), challenge=code))


def told(driver):
    return " ".join(driver.look()["table"])


def results(store, category):
    return [game.details for game in Games(Store(store.backend)).results(category).history.games]


def checked(driver):
    driver.program.draw()
    overlaps.check(driver.program)
    plain_words.check(driver.program)


def test_the_friend_plays_compares_watches_and_answers(monkeypatch):
    player = opened(code_of(bots_game("find-the-lady", 5), "Ann"))
    assert "Ann challenges you at Find the Lady. Ann found her." in told(player)
    assert set(player.spots) == {"play", "help", "not-now"}
    player.do("key RETURN")
    player.ready()
    assert "slow" not in player.spots
    player.play([min(set("12345") - set(bots_game("find-the-lady", 5).history))])
    player.until(lambda: "answer" in player.spots)
    assert "Ann did better. Ann found her. You missed her." in told(player)
    assert [(how.outcome, how.assisted) for how in results(player.store, "find-the-lady")] == [
        ("lost", False)
    ]
    player.use("watch", "back")
    monkeypatch.setattr(player.app.router, "share", share := Mock())
    player.use("answer", "close", "compare")
    assert challenges.received(*share.call_args.args).name == "Ann"
    assert (
        share_text.of_game(*share.call_args.args, "Bo", "").lines[-1] == "That falls short of Ann"
    )
    assert len(results(player.store, "find-the-lady")) == 1 and "watch" in player.spots


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_every_game_can_be_taken_up_given_up_and_watched(game):
    player = opened(code := sample(game)[0])
    checked(player)
    player.use("play")
    player.await_turn()
    assert player.match.options == challenges.read(code).play.match.options
    player.play(limit=1)
    if player.match.turn is not None:
        player.use("new", "resign")
    player.until(lambda: "answer" in player.spots)
    checked(player)
    player.use("watch")
    player.wait(60)
    player.do("key K", "key K")
    player.until(lambda: "back" in player.spots)
    assert "Your friend" in player.text and "new-deal" not in player.spots
    checked(player)
    player.use("back")
    assert "answer" in player.spots and len(results(player.store, game)) == 1
    checked(opened(code, player.store))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "deal"), [("whist", 11), ("brag", 32), ("cribbage", 7), ("sevens", 5)]
)
def test_the_same_moves_meet_the_same_cards_and_the_same_opponent_to_the_end(game, deal):
    theirs = bots_game(game, deal, "club")
    player = opened(code_of(theirs, opponent="club"))
    player.use("play")
    while player.await_turn():
        player.make(theirs.history[len(player.match.history)])
    player.wait(3000)
    assert player.match.states == theirs.states
    assert "It is a tie." in told(player) and "did not play" not in told(player)


@pytest.mark.parametrize(("game", "deal"), [("whist", 8), ("brag", 32), ("cribbage", 8)])
def test_other_moves_meet_the_same_cards_in_later_rounds(game, deal):
    def hands(match):
        return list(dict.fromkeys(state.dealt for state in match.states))

    plays = random_game(game, deal), bots_game(game, deal, "gentle")
    both = list(zip(*map(hands, plays), strict=False))
    assert len(both) > 1 and all(ours == theirs for ours, theirs in both)


def test_an_opponent_who_played_otherwise_is_pointed_out():
    player = opened(code_of(random_game("whist", 3), opponent="gentle"))
    player.until(lambda: "the Jack did not play as yours does" in player.text, 200)
    checked(player)


def test_the_senders_terms_hold_for_this_game_only_even_as_the_manual():
    store = Store.in_memory()
    game_options.remember(store, "cribbage", {"counting": "own", "match": 3})
    settings.AS_MANUAL.set(store, True)
    before = store.settings.stored()
    theirs = resigned("cribbage", 7, pegging="standard", counting="muggins", dealer="computer")
    player = opened(code_of(theirs, opponent="gentle"), store)
    checked(player)
    player.use("play")
    session = player.app.session
    assert (session.match.options, session.notes.opponent) == (theirs.options, "gentle")
    assert session.notes.series is None and player.store.settings.stored() == before


def test_help_asks_first_and_marks_the_result():
    calc = in_calc(WON)
    calc.run(["click play", "key 5", "key F7"])
    assert "will count as assisted" in told(calc)
    calc.run(["click yes", "key 5", "key Q", "wait 2"])
    assert "You resigned, 0 points, 0 cards placed, with help." in told(calc)


def test_a_game_in_progress_is_kept_and_the_challenge_survives_a_backup():
    first = Driver(Calc(store := Store.in_memory(), 7))
    first.key("5")
    first.program.open_challenge(WON)
    first.run(["key P", "key 6"])
    assert Games(store).count_unfinished("calc") == 2
    elsewhere = Store.in_memory()
    run_to_end(merge.restore(Games(elsewhere), run_to_end(backup.make(Games(store)))))
    calc = in_calc(WON, elsewhere)
    assert calc.look()["labels"]["play"] == "Resume" and "watch" not in calc.program.spots()
    calc.run(["click play"])
    assert calc.program.session.match.history == ["H6"]
    assert challenges.received(calc.program.session).name == "Ann"


def test_giving_up_at_once_counts_so_the_senders_play_is_no_free_lesson():
    calc = in_calc(WON)
    calc.run(["click play", "key Q", "wait 2", "click watch", "key END"])
    assert "300 points" in told(calc)
    store = calc.program.store
    assert [how.ended for how in results(store, "calc")] == ["resign"]
    for again in (in_calc(WON, store), opened(WON, store)):
        assert "Ann did better." in told(again)
        again.run(["click play"])
        assert again.program.session.assisted


def test_the_sender_sees_an_answer_beside_the_game_that_was_sent(monkeypatch):
    games = Games(store := Store.in_memory())
    for replays, moves in enumerate((["H5", "resign"], WIN)):
        session = games.deal("calc", 1992, replays=replays)
        for move in moves:
            session.play(move)
    calc = in_calc(code_of(resigned("calculation", 1992), "Bo"), store)
    assert "You did better. Bo resigned" in told(calc) and "placed, on a replay." in told(calc)
    monkeypatch.setattr("retro.calc.program.box_for", box_for := Mock(return_value=None))
    calc.key("A")
    command, _, shared = box_for.call_args.args
    assert (command, shared.match.history, challenges.received(shared).name) == ("share", WIN, "Bo")


@pytest.mark.parametrize(("opponent", "is_daily"), [("best", True), ("gentle", False)])
def test_todays_deal_is_the_days_attempt_if_the_task_is_the_same(opponent, is_daily):
    deal = daily.deal_for("brag", dates.today())
    player = opened(code_of(resigned("brag", deal), opponent=opponent))
    player.use("play")
    session = player.app.session
    assert bool(session.notes.daily) == is_daily and not session.assisted


def test_a_daily_deal_under_way_becomes_the_answer():
    session = Games(store := Store.in_memory()).daily("hi-lo")
    session.play("higher")
    player = opened(code_of(resigned("hi-lo", session.match.deal)), store)
    player.use("play")
    assert player.app.session.notes[:5] == session.notes[:5] and player.match.history == ["higher"]


def test_results_on_other_terms_say_so():
    session = Games(store := Store.in_memory()).deal("twenty-ones", 9, {"timing": "untimed"})
    session.play("1")
    session.play("resign")
    player = opened(sample("twenty-ones")[0], store)
    assert "played, hard level. You resigned, 1 card played, normal level, no clock." in told(
        player
    )
    checked(player)


def test_a_deal_that_allows_no_move_still_comes_to_its_two_results():
    stuck = next(m for deal in range(1, 999) if (m := Match("monte-carlo", deal)).turn is None)
    player = opened(code_of(stuck))
    player.use("play")
    player.until(lambda: "answer" in player.spots)
    assert "It is a tie." in told(player)


def test_a_name_is_no_markup_in_calc():
    calc = in_calc(code_of(resigned("calculation", 7), "*A* [B] {C} é李"))
    assert "*A* [B] {C} é?" in "".join(calc.program.text())


@pytest.mark.parametrize("make", [start.calc, start.cardpro])
def test_a_link_is_followed_and_a_reload_keeps_the_place(make):
    store, link = Store.in_memory(), f"?deal=7#{WON.lower()}."
    driver = Driver(make(store, link))
    driver = Driver(make(store, link, driver.program.bookmark()))
    driver.run(["wait 30", "click play", "wait 120", "drag H 5"])
    reloaded = make(store, link, driver.program.bookmark())
    assert (reloaded.session.match.deal, reloaded.session.match.history) == (1992, ["H5"])
    reloaded.open_challenge(WON[:-1])
    assert "cut short" in told(Driver(reloaded)) and reloaded.session
    assert "hallenge" not in told(Driver(make(store, "#backup")))


def test_calc_says_where_a_card_pro_link_belongs():
    assert "at Hi-Lo, in Card Pro 2" in told(in_calc(sample("hi-lo")[0]))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["calc", "--challenge", WON[:-1]], "cut short"),
        (["cardpro", "--challenge", "\x1b[2J"], "no challenge here"),
        (["cardpro", "--challenge", "R1" * 9000], "too long"),
        (["calc", "--terminal", "--challenge", sample("hi-lo")[0]], "use retro cardpro"),
        (["cardpro", "whist", "--challenge", WON], "at Calculation"),
        (["challenge", str(ROOT / "resources/web/sample.txt")], "only a finished game"),
    ],
)
def test_a_command_refuses_in_one_line(words, message, capsys):
    assert main(words) == 1
    out, error = capsys.readouterr()
    assert not out and message in error and error[:-1].isprintable()


@pytest.mark.slow
@pytest.mark.parametrize("program", ["calc", "cardpro"])
def test_from_a_record_to_a_script(program):
    text = record.write(sample("calculation")[2])
    code = retro("challenge", "-", "--name", "Ann", stdin=text).stdout.split()[-1]
    script = "look\nclick play\nwait 120\nlook\n"
    done = retro(program, "--challenge", code[:9], code[9:], "--script", "-", stdin=script)
    offer, table = looks(done)
    assert "Ann won, 300 points" in offer["table"][0] and "H" in table["spots"]
