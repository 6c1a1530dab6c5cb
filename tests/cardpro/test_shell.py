import pytest

from retro.bots.solvers import solve
from retro.cardpro.graphics import art
from retro.cardpro.graphics.font import SYSTEM
from retro.cardpro.ui import reader
from retro.cardpro.ui.texts import blurb
from retro.games import TITLES
from retro.hosts.script import Driver
from retro.play import settings
from retro.support.steps import run_to_end
from tests.cardpro.keyboard_players import PadPlayer
from tests.store.helpers import history_of
from tools.bench_frames import frames_to_answer
from tools.player import Player


def at_the_menu(kind=Player, **more):
    player = kind(**more)
    player.use("start")
    player.ready()
    return player


def test_the_title_gives_credit():
    text = Player().text
    assert "Ian Cumberlidge" in text
    assert "independent re-creation" in text


def test_the_menu_lists_the_games_in_order():
    names = [*TITLES, "daily", "backs", "paint", "settings", "statistics"]
    assert list(at_the_menu().spots)[:17] == names
    assert all(0 < SYSTEM.width(blurb(name)) <= 312 for name in names)


@pytest.mark.parametrize("game", TITLES)
def test_eight_games_ask_about_instructions(game):
    player = at_the_menu()
    player.use(game)
    player.ready()
    assert ("yes" in player.spots) == (game not in ("hi-lo", "pairs", "tiles", "find-the-lady"))


@pytest.mark.parametrize("game", TITLES)
def test_every_page_of_help_can_be_read(game):
    player = Player(game, 1992)
    player.ready()
    player.app.push(reader.game_help(player.app, game))
    while "next" in player.spots:
        assert all(SYSTEM.width(line) <= 296 for line in player.look()["text"])
        player.use("next")
    assert "keys" in player.spots


@pytest.mark.parametrize("line", ["key HELP", "key F1", "key H", "click help", "key PAD_START"])
def test_each_way_opens_help(line):
    player = Player("calculation", 1)
    player.do(line)
    assert "Hold the left button" in player.text


def test_escape_keeps_the_game_and_so_does_a_numbered_deal():
    player = Player("calculation", 1)
    player.do("drag H 5", "key G", "key 4", "key KP_2", "key RETURN")
    assert player.match.deal == 42
    player.ready()
    player.do("key ESCAPE")
    player.use("calculation", "resume")
    assert (player.match.deal, player.match.history) == (1, ["H5"])


def test_the_same_deal_again_is_assisted():
    player = Player("hi-lo", 1)
    player.use("higher", "new", "resign", "same-deal")
    assert (player.match.deal, player.match.history, player.table.session.assisted) == (1, [], True)


def test_a_chosen_back_is_kept_and_shows_at_the_table():
    player = at_the_menu()
    player.use("backs", "sunset")
    assert Player("pairs", 1, player.store).app.deck.back == art.picture("backs", "sunset")


def test_profiles_in_the_folder_are_offered_and_a_broken_one_stops_nothing(tmp_path):
    (tmp_path / "mine.toml").write_text('name = "Mine"\nspeed = 2\npauses = false')
    (tmp_path / "bad.toml").write_text('name = "Bad"\nsped = 2')
    player = at_the_menu(profiles_folder=tmp_path)
    player.use("settings", "more", "mine")
    assert "bad.toml: unknown key 'sped'" in player.text
    assert Player(store=player.store, profiles_folder=tmp_path).app.pace.profile.speed == 2
    (tmp_path / "mine.toml").write_text("")
    fallen_back = Player(store=player.store, profiles_folder=tmp_path)
    assert (fallen_back.app.pace.profile.key, "mine.toml" in fallen_back.text) == ("030", True)


def test_twenty_ones_has_levels_and_settings_of_your_own():
    player = at_the_menu(PadPlayer)
    player.use("twenty-ones", "no", "hard", "more-seconds", "fewer-passes", "play")
    hard = player.table.offers.setup.presets[-1].options
    changed = {"seconds": hard["seconds"] + 10, "passes": hard["passes"] - 1}
    assert player.match.options == changed | {"timing": "timed"}


def test_only_winnable_deals_when_asked():
    player = at_the_menu()
    player.use("settings", "deals", "done", "monte-carlo", "no")
    for _ in range(12):
        player.until(lambda: "new" in player.spots)
        assert run_to_end(solve("monte-carlo", player.match.state)).verdict == "winnable"
        player.use("new")


def test_a_finished_game_is_in_the_statistics_and_can_be_watched_uncounted():
    player = Player("find-the-lady", 3, profile="060")
    player.play()
    player.use("menu", "statistics")
    player.ready()
    assert "Find the Lady 1 1 Win streak 1" in player.text
    player.use("find-the-lady", "000001")
    player.until(lambda: "new-deal" in player.spots)
    assert history_of(player.store, "find-the-lady").played() == 1


def test_the_mute_key_silences_it():
    player = Player("hi-lo", 1)
    assert player.app.machine.voices
    player.do("key M")
    player.app.audio.play("win")
    assert not player.app.machine.voices


def test_without_flashing_nothing_moves_by_itself():
    for player in (Player(), Player("calculation", 1)):
        settings.toggle(player.store, settings.NO_FLASHING)
        player.do("key I", "wait 99")
        picture = player.screenshot()
        for _ in range(4):
            player.wait(7)
            assert player.screenshot() == picture


@pytest.mark.parametrize("game", [None, "cribbage", "poker-patience"])
@pytest.mark.slow
def test_no_line_shows_more_than_32_colours_and_all_are_12_bit(game):
    player = Player(game, game and 1)
    player.wait(250)
    picture = player.screenshot()
    assert all(len(picture.crop((0, y, 320, y + 1)).getcolors()) <= 32 for y in range(256))
    assert all(channel % 17 == 0 for _, colour in picture.getcolors() for channel in colour)


@pytest.mark.parametrize("line", ["key 5", "click H", "key H", "click undo", "key I", "key RIGHT"])
def test_the_picture_answers_in_the_frame_of_the_input(line):
    player = Player("calculation", 1)
    player.do("drag H 6", "wait 60")
    before = player.screenshot().crop((0, 0, 320, 256))
    pictures = []
    Driver(player.app, lambda: pictures.append(player.screenshot())).run_line(line)
    assert pictures[0] != before


@pytest.mark.parametrize("game", ["calc", *TITLES])
def test_every_game_answers_a_press_in_its_frame(game):
    assert frames_to_answer(game) == 0


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage", "sevens"])
def test_a_hint_does_not_hide_whose_turn_it_is(game):
    player = Player(game, 1992)
    player.use("hint")
    player.ready()
    assert player.table.feedback.message and player.table.feedback.message in player.text
    assert "Your turn" in player.text
