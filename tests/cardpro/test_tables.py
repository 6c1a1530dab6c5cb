"""Every game, played through the program."""

import pytest

from retro.bots import choose
from retro.games import TITLES
from retro.machines.events import Button, Move
from retro.match import Match
from retro.play import settings
from retro.store import Store, open_store
from tests.cardpro.keyboard_players import PadPlayer, Typist
from tests.commands import DATA, looks, retro
from tests.store.helpers import history_of, tally
from tools.player import Player

every_game = pytest.mark.parametrize("game", TITLES)
QUICK_GAMES = ("brag", "hi-lo", "pairs", "find-the-lady")
WINNING_LINE = Match.from_record((DATA / "calculation-win.txt").read_text()).history


def recorded_moves(game):
    """A known line for the one-player games, to spare the time of thinking."""
    if game == "calculation":
        return WINNING_LINE
    path = DATA / "records" / f"patience-{game}.txt"
    return Match.from_record(path.read_text()).history if path.exists() else None


def hurried():
    store = Store.in_memory()
    settings.QUICK.set(store, True)
    return store


@pytest.mark.parametrize(
    "game", [pytest.param(g, marks=[pytest.mark.slow] * (g not in QUICK_GAMES)) for g in TITLES]
)
def test_a_script_plays_it_to_its_end_in_the_real_program(game):
    player = Player(game, 1992)
    player.play(recorded_moves(game))
    script = "\n".join([*player.script, "look"])
    (end,) = looks(retro("cardpro", game, "--deal", 1992, "--script", "-", stdin=script))
    assert {"new-deal", "same-deal", "menu"} <= set(end["spots"])
    assert ("You win!" in end["text"]) == (player.match.winner == 0)
    assert tally(open_store(), game).played == 1  # what the other process stored


@pytest.mark.parametrize("moves", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", TITLES)
@pytest.mark.slow
def test_a_resigned_game_offers_no_move(game, moves):
    player = Player(game, 1992, hurried())
    player.play(limit=moves)
    if not player.table.over:
        player.table.play("resign")
        player.wait(100)
    ways_on = {"new-deal", "same-deal", "menu", "exit", "deal", "help", "settings"}
    looking_back = {"share", "review", "undo", "details", "discards", "last-trick"}
    assert set(player.spots) - ways_on <= looking_back


def test_the_kept_script_wins_calculation_by_dragging():
    script = DATA / "scripts" / "cardpro-calculation.txt"
    (end,) = looks(retro("cardpro", "calculation", "--deal", 1992, "--script", script))
    assert "You win!" in end["text"]


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("kind", [Typist, PadPlayer])
def test_it_is_finished_without_a_mouse(game, kind):
    player = kind(game, 1992, hurried())
    player.play(recorded_moves(game))
    assert player.match.turn is None
    assert not player.match.forfeit
    assert all(line.split()[0] in ("key", "wait") for line in player.script)


@every_game
def test_the_next_start_resumes_it(game):
    player = Player(game, 1992, hurried())
    player.play(recorded_moves(game), limit=0 if game in ("brag", "find-the-lady") else 2)
    player.app.close()
    again = Player(store=player.store)
    if not player.match.can_undo:
        assert "resume" not in again.spots
        return
    again.use("resume")
    assert (again.match.history, again.match.ticks) == (player.match.history, player.match.ticks)
    player.wait(70)
    again.ready()
    assert set(again.spots) == set(player.spots)


@pytest.mark.slow
@every_game
def test_the_demo_plays_until_a_key_and_marks_the_game_assisted(game):
    player = Player(game, 1992, hurried())
    player.use("demo", "yes")
    player.until(lambda: player.match.can_undo)
    assert player.table.session.assisted
    player.do("key X")
    player.await_turn()
    made = list(player.match.history)
    player.wait(200)
    assert player.match.history == made


@pytest.mark.parametrize(
    "game", [g for g in TITLES if g not in ("hi-lo", "pairs", "find-the-lady")]
)
def test_a_hint_shows_a_move_and_makes_none(game):
    player = Player(game, 1992, hurried())
    player.ready()
    before = list(player.match.history)
    assert "assisted" not in player.text
    player.do("key I")
    player.ready()
    move = choose(game, player.match.view(0))
    lit = ["done"] if game == "brag" else list(move) if game == "calculation" else move.split("-")
    assert player.table.feedback.hinted == ([move] if move.startswith("trumps") else lit)
    words = player.table.describe(player.match.view(0), move)
    assert len(words) > 3 and words.lower() in player.text.lower()
    assert set(player.table.feedback.hinted) <= set(player.spots)
    assert (player.match.history, "assisted" in player.text) == (before, True)


@pytest.mark.parametrize("game", ["calculation", "monte-carlo", "poker-patience"])
def test_undo_and_redo(game):
    player = Player(game, 1992, profile="modern")
    player.play(recorded_moves(game), limit=2)
    made = list(player.match.history)
    player.use("undo")
    assert player.match.history == made[:1]
    player.use("redo")
    assert (player.match.history, player.table.session.assisted) == (made, True)


@pytest.mark.parametrize("game", ["pairs", "monte-carlo"])
def test_a_card_never_pairs_with_itself(game):
    player = Player(game, 1)
    x, y = next(iter(player.spots.values())).centre
    player.do(f"click {x} {y}", f"click {x} {y}", "wait 100")
    assert player.match.scores == (0,)


@pytest.mark.parametrize("drop", ["300 215", "-50 900", "102 54"])
def test_a_bad_drop_slides_back(drop):
    player = Player("calculation", 1)
    player.do("move 0 250", "wait 60")
    cards = player.screenshot().crop((0, 14, 320, 200))
    player.do("move 36 158", "press", "move 200 100", f"move {drop}", "release", "move 0 250")
    player.wait(20)
    assert player.match.history == []
    assert player.screenshot().crop((0, 14, 320, 200)) == cards


def test_click_then_click_and_a_refusal_says_why():
    player = Player("calculation", 1)
    player.use("H", "5", "5", "1")
    assert player.match.history == ["H5"]
    assert "Foundation 1 needs a 2." in player.text


def test_a_fast_drag_whose_press_arrives_late_still_lifts_the_card():
    player = Player("calculation", 1)
    player.move(36, 158)
    player.frame(Move(66, 158), Button(66, 158, down=True))
    player.do("move 102 158", "release")
    assert player.match.history == ["H5"]


def test_a_lost_game_is_reviewed_and_goes_on_from_a_winnable_position():
    player = Player("calculation", 1992)
    player.play(WINNING_LINE[:20])
    while player.await_turn():
        player.make(player.match.moves()[-1])
    assert "No more moves" in player.text
    player.use("review", "go-back-there")
    assert len(player.match.history) >= 20
    assert player.match.turn == 0
    player.use("new", "resign")
    assert history_of(player.store, "calculation").played() == 1


def test_a_deal_that_is_blocked_says_so_at_once():
    deal = next(n for n in range(1, 999) if Match("monte-carlo", n).turn is None)
    assert "no pair to start with" in Player("monte-carlo", deal).text


@pytest.mark.slow
def test_poker_patience_gives_the_par_only_if_it_is_known_in_time():
    player = Player("poker-patience", 1992)
    player.use("done", "yes")
    player.ready()
    player.wait(750)
    assert player.table.summary() == f"You scored {player.match.scores[0]}."
    player.use("undo", "done", "yes")
    player.ready()
    assert player.table.summary().startswith("Par for this deal is")
    assert player.match.winner is None


def test_the_clock_stops_under_help_which_covers_the_cards():
    player = Player("twenty-ones", 1)
    player.do("key 1", "wait 48", "key F1", "wait 500")
    assert (player.match.ticks, "Time" in player.look()["text"]) == (49, False)
    player.do("key ESCAPE", "wait 6000")
    assert player.match.forfeit == "timeout"
    assert "Time is up" in player.text


def test_help_is_refused_while_the_computer_plays():
    player = Player("sevens", 1992)
    player.play(limit=0)
    player.make(player.match.moves()[0])
    player.do("key H")
    assert (player.app.screen, player.spots) == (player.screen, {})
    player.until(lambda: "West's turn." in player.text)


def test_brag_sends_a_lower_first_hand_back():
    player = Player("brag", 1992)
    player.ready()
    cards = player.match.moves()[0].split("-")
    player.make("-".join(cards[4:] + cards[3:4] + cards[:3]))
    assert player.match.history == []
    assert "must not be the lower" in player.text


def test_the_computers_cards_can_be_seen_afterwards():
    player = Player("brag", 1992, hurried())
    player.play()
    player.use("details", "their-cards")
    assert "The last hands dealt" in player.text
