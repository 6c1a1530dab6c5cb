"""The easier Tiles, Pairs and Find the Lady, and the start of a timed or watched game."""

import pytest

from retro.bots import choose
from retro.commands.main import main
from retro.games import tiles
from retro.match import Match
from retro.play import game_options, settings
from retro.play.history import History
from retro.store import Store
from retro.store.log import BALANCE, FINISHED, WON, Details, Event
from retro.store.tally import EVERY_LEVEL, Tally
from tests.cardpro.test_tables import hurried
from tools.player import Player

EASY = {"tiles": {"shuffle": "short"}, "pairs": {"pairs": 6}, "find-the-lady": {"pace": "slow"}}
SPOTS = {"tiles": "beginner", "pairs": "6-pairs", "find-the-lady": "slow"}
every_game = pytest.mark.parametrize("game", EASY)


def is_easy(match):
    return EASY[match.game].items() <= match.options.items()


def preferring_easy(game):
    game_options.remember(store := hurried(), game, EASY[game])
    return store


def play_out(session):
    while session.match.turn is not None:
        session.play(choose(session.match.game, session.match.view()))


@every_game
def test_the_choice_is_remembered_and_a_daily_deal_ignores_it(game):
    player = Player(game, store=hurried())
    player.use(SPOTS[game], *["play"] * (game == "tiles"))
    assert is_easy(player.match) and is_easy(Player(game, 7, player.store).match)
    daily = Player(game, store=player.store, daily=True)
    assert not is_easy(daily.match) and SPOTS[game] not in daily.spots


@every_game
def test_as_the_manual_hides_the_choice_and_sets_it_aside(game):
    settings.AS_MANUAL.set(store := preferring_easy(game), True)
    player = Player(game, store=store)
    player.ready()
    assert SPOTS[game] not in player.spots
    player.use(*["play"] * (game == "tiles"))
    assert not is_easy(player.match)


def test_a_new_deal_is_the_manuals_once_that_is_turned_on():
    player = Player("pairs", 7, preferring_easy("pairs"))
    player.use("settings", "as-manual", "done", "new")
    assert not is_easy(player.match)


def test_the_choice_keeps_the_deal_number_and_goes_with_the_first_move():
    player = Player("pairs", 7, hurried())
    player.use("6-pairs", "12")
    assert player.match.deal == 7 and not {"13", "6-pairs", "12-pairs"} & set(player.spots)
    player = Player("pairs", store=player.store)
    player.use("resume")
    assert is_easy(player.match) and player.match.history == ["12"]
    player.play()
    assert f"All found in {player.match.scores[0]} moves." in player.text


@every_game
@pytest.mark.parametrize("easy_first", [True, False])
def test_one_form_of_a_deal_is_no_help_with_the_other(game, easy_first):
    games, forms = Player().app.games, [EASY[game], {}][:: 1 if easy_first else -1]
    first = games.deal(game, 7, forms[0])
    first.assist()
    first.play(first.match.moves()[0])
    if first.match.turn is not None:
        first.play("resign")
    assert [games.deal(game, 7, form).assisted for form in forms] == [True, False]


def test_each_form_of_a_deal_has_its_own_cards_for_ever():
    easy = {game: Match(game, 7, **options).state for game, options in EASY.items()}
    assert " ".join(map(str, easy["pairs"].grid)) == "7D 4C 3H TH 5C 3S 4H JS 7S JC TS 5S"
    assert " ".join(map(str, easy["find-the-lady"].shown)) == "AS AH QH AD AC"
    assert easy["find-the-lady"].swaps[-3:] == ((0, 1), (1, 3), (3, 0))
    assert easy["find-the-lady"].swaps != Match("find-the-lady", 7).state.swaps
    record = "game: tiles\ndeal: 7\nshuffle: short\nmoves: 4S 5H 5D 6H"
    assert Match.from_record(record).winner == 0


def test_a_beginners_tiles_is_solved_by_sliding_in_the_card_that_belongs_in_the_gap():
    for deal in range(1, 200):
        match = Match("tiles", deal, shuffle="short")
        while match.turn is not None:
            match.play(str(tiles.TARGET[match.view().grid.index(None)]))
            match.tick()
        assert (match.scores, match.winner, match.ticks) == ((6,), 0, 0)


def test_a_beginners_tiles_shows_no_clock_and_the_demo_solves_it():
    player = Player("tiles", 7, preferring_easy("tiles"))
    player.ready()
    assert "Time" not in player.text and "clock" not in player.text
    player.use("demo", "yes")
    player.until(lambda: player.table.over)
    assert "In order after 4 moves." in player.text
    assert player.table.session.result.details.level == "shuffle=short"


def test_solve_takes_options(capsys):
    assert main(["solve", "tiles", "--deal", "7", "--option", "shuffle=short"]) == 0
    solved = Match.from_record(capsys.readouterr().out)
    assert is_easy(solved) and (solved.winner, solved.scores) == (0, (4,))


def test_six_pairs_have_their_own_figures():
    games = Player().app.games
    play_out(games.deal("pairs", 7))
    assert games.results("pairs").history.levels == []
    play_out(games.deal("pairs", 7, EASY["pairs"]))
    history = games.results("pairs").history
    bests = {level: history.tally(level, False).best for level in history.levels}
    assert bests == {"pairs=12": 19, "pairs=6": 10}


def test_totals_of_earlier_releases_stay_with_the_twelve_pairs():
    old = Details(level=EVERY_LEVEL, tally=Tally(played=5, won=5, best=17))
    events = [
        Event("1", "?", BALANCE, "earlier", 0, "000005", old),
        Event("2", "?", FINISHED, "a", 7, "000006", Details(WON, 8, level="pairs=6")),
    ]
    history = History("pairs", events)
    tallies = {level: history.tally(level, False) for level in history.levels}
    assert {level: (it.played, it.best) for level, it in tallies.items()} == {
        "pairs=12": (5, 17),
        "pairs=6": (1, 8),
    }
    assert history.played() == 6


def test_the_ladys_daily_is_unaided_until_her_shuffle_is_watched_again():
    store = Store.in_memory()
    Player("find-the-lady", store=store, daily=True).use("menu")
    for is_second_look in (False, True):
        player = Player("find-the-lady", store=store, profile="020", daily=True)
        player.use("start")
        player.wait(30)
        assert player.table.session.assisted == is_second_look
        assert list(player.spots) == ["menu"]
        assert [each.name for each in player.app.small_buttons() if each.enabled] == ["menu"]
        player.do("click menu")
        player.ready()
        assert "statistics" in player.spots


def test_hasty_returns_do_not_leave_the_ladys_shuffle():
    player = Player("find-the-lady", 7, profile="060")
    player.do(*["key RETURN"] * 4)
    player.until(lambda: "1" in player.spots)
    player.do("key RETURN")
    assert len(player.match.history) == 1


def test_a_number_under_the_ladys_cards_lights_and_answers_to_a_click():
    player = Player("find-the-lady", 7, profile="060")
    player.use("start")
    player.until(lambda: "1" in player.spots)
    unlit = player.screenshot().getpixel((100, 137))
    player.do("move 110 143")
    assert player.screenshot().getpixel((100, 137)) != unlit
    player.do("click 110 143")
    assert player.match.history == ["2"]


def test_a_daily_twenty_ones_is_not_lost_by_waiting():
    player = Player("twenty-ones", daily=True)
    player.wait(100)
    assert "2:00" in player.text and not player.table.session.begun
    player.use("1")
    player.wait(60)
    assert "1:59" in player.text
