import random
from datetime import date
from pathlib import Path

import pytest

from retro.match import Match
from retro.store import Store
from retro.store.backends.files import Files
from tests.store.helpers import WIN, Disk, lose, play, played, reopen, win


def finish(store, game, deal, resign=False):
    rng = random.Random(deal)
    session = store.start(game, Match(game, deal))
    while session.match.turn is not None:
        session.play(
            "resign" if resign and session.match.player_moves else rng.choice(session.match.moves())
        )
    score = session.match.scores[0]
    return 3 if (game, score) == ("sevens", 0) else score  # the player left holding cards is last


def assisted(store, moves):
    session = play(store, [])
    session.assist()
    for move in moves:
        session.play(move)


def test_nothing_played():
    for tally in Store.in_memory().statistics("calc"):
        assert (tally.played, tally.won, tally.best, tally.average) == (0, 0, None, None)


def test_streaks_best_and_average():
    store = Store.in_memory()
    for game in (win, win, lose, win):
        game(store)
    tally = store.statistics("calc").plain
    assert (tally.played, tally.won, tally.streak, tally.best_streak) == (4, 3, 1, 2)
    assert (tally.best, tally.average) == (300, 225)


def test_an_assisted_game_can_end_the_plain_streak_but_not_lengthen_it():
    store = Store.in_memory()
    win(store)
    assisted(store, WIN)
    assert [tally.streak for tally in store.statistics("calc")] == [1, 1]
    assisted(store, ["H5", "resign"])
    assert [(t.played, t.streak) for t in store.statistics("calc")] == [(1, 0), (2, 0)]
    assert [result.assisted for result in store.recent("calc", 9)] == [True, True, False]


@pytest.mark.parametrize(("game", "best"), [("pairs", min), ("hi-lo", max), ("sevens", min)])
def test_giving_up_spoils_neither_best_nor_average(game, best):
    store = Store.in_memory()
    scores = [finish(store, game, deal) for deal in (1, 2, 3, 4)]
    finish(store, game, 5, resign=True)
    tally = store.statistics(game).plain
    assert len(set(scores)) > 1
    assert (tally.played, tally.best, tally.average) == (5, best(scores), sum(scores) / 4)


def test_recent_results_lead_to_their_records(tmp_path):
    store = reopen(tmp_path)
    for deal in range(1, 26):
        lose(store, deal)
    results = reopen(tmp_path).recent("calc", 20)
    assert [result.deal for result in results] == list(range(25, 5, -1))
    assert abs(date.fromisoformat(results[0].date) - date.today()).days <= 1
    text = store.finished_record("calc", results[3].name)
    assert Match.from_record(text).deal == 22
    assert Path(store.place("calc"), results[3].name + ".txt").read_text() == text
    assert store.finished_record("calc", "000099") is None
    assert store.finished_record("calc", "../statistics") is None


def test_deleting_old_records_keeps_the_statistics(tmp_path):
    win(reopen(tmp_path))
    (tmp_path / "games/calc/finished/000001.txt").unlink()
    lose(reopen(tmp_path))
    assert played(reopen(tmp_path)) == 2


class Hasty(Files):
    def write(self, key, text, *, durable):
        super().write(key, text, durable=False)


def work_of_an_evening(home, finished):
    store, rng = Store(Hasty(home)), random.Random(1)
    for _ in range(finished):
        lose(store, rng.randint(1, 999_999_999))
    disk = Disk(home)
    store = Store(disk)
    store.waiting("calc")
    store.unfinished("calc")
    store.start("calc", Match("calculation", 5))
    win(store)
    assert played(store) == finished + 1
    return disk.work


@pytest.mark.parametrize("many", [200, pytest.param(10_000, marks=pytest.mark.slow)])
def test_many_finished_games_make_no_more_work_than_ten(tmp_path, many):
    small, large = (work_of_an_evening(tmp_path / str(count), count) for count in (10, many))
    assert large.pop("characters") < 1.3 * small.pop("characters")
    assert large == small
