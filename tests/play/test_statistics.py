import random
from datetime import date
from pathlib import Path

import pytest

from retro.bots import choose
from retro.match import Match
from retro.play.games import Games
from retro.store import Store
from tests.store.helpers import (
    WIN,
    Disk,
    begin,
    history_of,
    lose,
    play,
    played,
    recent,
    reopen,
    tally,
    unfinished,
    win,
)

LOG = "games/calc/results.txt"


def move_for(match, rng):
    return choose(match.game, match.view()) if match.game == "pairs" else rng.choice(match.moves())


def finish(store, game, deal, resign=False):
    rng = random.Random(deal)
    match = (session := begin(store, game, Match(game, deal))).match
    while match.turn is not None:
        session.play("resign" if resign and match.player_moves else move_for(match, rng))
    score = match.scores[0]
    return 3 if (game, score) == ("sevens", 0) else score  # the player left holding cards is last


def assisted(store, moves):
    session = play(store, [])
    session.assist()
    for move in moves:
        session.play(move)


def test_nothing_played():
    assert tally(Store.in_memory())[:5] == (0, 0, 0, 0, None)


def test_streaks_best_and_average():
    store = Store.in_memory()
    for game in (win, win, lose, win):
        game(store)
    assert (*tally(store)[:5], tally(store).average) == (4, 3, 1, 2, 300, 225)
    assert tally(store).spread == {0: 1, 300: 3}


def test_an_assisted_game_can_end_the_plain_streak_but_not_lengthen_it():
    store = Store.in_memory()
    win(store)
    assisted(store, WIN)
    assert tally(store).streak == tally(store, assisted=True).streak == 1
    assisted(store, ["H5", "resign"])
    assert (tally(store)[:3], tally(store, assisted=True)[:3]) == ((1, 1, 0), (2, 1, 0))


@pytest.mark.parametrize(("game", "best"), [("pairs", min), ("hi-lo", max), ("sevens", min)])
def test_giving_up_spoils_neither_best_nor_average(game, best):
    store = Store.in_memory()
    scores = [finish(store, game, deal) for deal in (1, 2, 3, 4)]
    finish(store, game, 5, resign=True)
    figures = tally(store, game)
    assert len(set(scores)) > 1
    assert (figures.played, figures.best, figures.average) == (5, best(scores), sum(scores) / 4)


def test_results_lead_to_their_records_and_outlast_them(tmp_path):
    for deal in range(1, 6):
        lose(reopen(tmp_path), deal)
    results = Games(reopen(tmp_path)).results("calc")
    third = results.history.games[2]
    assert abs(date.fromisoformat(third.day) - date.today()).days <= 1
    assert (third.record, results.played(third).deal) == ("000003", 3)
    for path in Path(results.files.place).iterdir():
        path.unlink()
    assert results.played(third) is None
    lose(reopen(tmp_path))
    assert [game.record for game in recent(reopen(tmp_path))][:2] == ["000006", "000005"]


def test_what_was_cleared_never_comes_back_and_its_deals_stay_known(tmp_path):
    play(other := reopen(tmp_path), ["H5", "resign"], category="calculation")
    Games(reopen(tmp_path)).results("calculation").clear()
    assert played(other, "calculation") == 0
    play(other, ["H5", "resign"], category="calculation")
    [result] = recent(reopen(tmp_path), "calculation")
    assert (result.record, result.details.assisted) == ("000002", True)


def test_a_clock_that_was_a_year_ahead_spoils_no_order(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("time.time_ns", lambda: 4 * 10**18)
        lose(reopen(tmp_path))
        play(reopen(tmp_path), ["H5"], deal=1)
    play(reopen(tmp_path), ["H5"], deal=2)
    win(reopen(tmp_path))
    assert tally(reopen(tmp_path)).streak == 1
    assert unfinished(reopen(tmp_path), "calc").match.deal == 2


def test_two_logs_merge_by_union_in_any_order(tmp_path):
    homes = [tmp_path / name for name in "ab"]
    for home, game in zip(homes * 2, (win, lose, win, win), strict=True):
        game(reopen(home))
    lines = [line for home in homes for line in (home / LOG).read_text().splitlines(True)] * 2
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        (homes[0] / LOG).write_text("".join(lines))
        assert tally(store := reopen(homes[0]))[:4] == (4, 3, 2, 2)
        assert store.take_notices() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_that_an_editor_saved_is_read_and_added_to(tmp_path, encoding):
    win(reopen(tmp_path))
    text = (tmp_path / LOG).read_text()
    (tmp_path / LOG).write_text(text.rstrip(), encoding, newline="\r\n")
    lose(reopen(tmp_path))
    for path in (tmp_path / "games/calc/finished").iterdir():
        path.unlink()
    assert (tally(store := reopen(tmp_path))[:2], store.take_notices()) == ((2, 1), [])


def test_a_damaged_line_is_restored_from_its_record_and_told_once(tmp_path):
    for game in (win, lose, win):
        game(reopen(tmp_path))
    before = history_of(reopen(tmp_path)).games
    (tmp_path / LOG).write_text((tmp_path / LOG).read_text().replace("score=0", "score=9"))
    for notices in ([f"Left out a damaged line of {LOG}"], []):
        assert history_of(store := reopen(tmp_path)).games == before
        assert store.take_notices() == notices


def test_a_record_with_an_impossible_result_is_set_aside_once(tmp_path):
    lose(reopen(tmp_path))
    (tmp_path / LOG).unlink()
    path = tmp_path / "games/calc/finished/000001.txt"
    path.write_text(path.read_text().replace("lost 0", "lost -5"))
    assert [played(reopen(tmp_path)) for _ in range(3)] == [0, 0, 0]
    assert [each.name for each in tmp_path.rglob("*.damaged*")] == ["000001.txt.damaged"]


def test_analyses_beyond_a_megabyte_are_read_whole(tmp_path):
    lines = {f"{number:06}": "x" * 250 for number in range(5000)}
    reopen(tmp_path).files_of("cribbage").add_analyses(lines)
    assert reopen(tmp_path).files_of("cribbage").analyses() == lines


def work_of_a_start(home, finished):
    store = Store(Disk(home))
    games = Games(store)
    for deal in range(100, 100 + finished):
        games.start("calc", match := Match("calculation", deal)).play(match.moves()[0])
        next(games.unfinished("calc")).play("resign")
    games = Games(Store(disk := Disk(home)))
    assert next(games.unfinished("calc"), None) is None
    games.deal("calc", 5).play("H5")
    return disk.work, games.results("calc").files.log.events


def test_starting_reads_no_record_and_parses_no_result(tmp_path):
    few, many = (work_of_a_start(tmp_path / str(count), count) for count in (1, 40))
    assert few == many == (few[0], [])
