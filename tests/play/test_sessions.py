import random

import pytest

from retro.games import TITLES
from retro.match import IllegalMove, Match
from retro.store import Store
from tests.store.helpers import (
    WIN,
    Disk,
    begin,
    contents,
    play,
    played,
    recent,
    recorded,
    reopen,
    tally,
    unfinished,
    waiting,
    win,
)


@pytest.mark.parametrize("game", TITLES)
def test_every_game_resumes_after_every_move_and_counts_once(tmp_path, game):
    rng = random.Random(1)
    session = begin(reopen(tmp_path), game, Match(game, 7))
    while session.match.turn is not None:
        match = session.match
        session.play(rng.choice(match.moves()) if len(match.history) < 12 else "resign")
        if match.turn is not None and match.can_undo:
            session = unfinished(reopen(tmp_path), *TITLES)
            assert (session.category, session.match.states) == (game, match.states)
    store = reopen(tmp_path)
    assert unfinished(store, game) is None
    assert tally(store, game).played == played(store, game) == 1
    [result], kept = recent(store, game), recorded(store, game)
    score = kept.view().placed if game == "calculation" else kept.scores[0]
    assert (kept.history, score) == (session.match.history, result.details.score or 0)
    assert store.take_notices() == []


def test_undo_and_redo_history_and_the_assisted_mark_survive(tmp_path):
    session = play(reopen(tmp_path), WIN[:5])
    session.undo()
    session.undo()
    resumed = unfinished(reopen(tmp_path), "calc")
    assert resumed.assisted
    resumed.redo()
    assert (resumed.match.history, resumed.match.undone) == (list(WIN[:4]), [WIN[4]])
    resumed.rewind(0)
    assert unfinished(reopen(tmp_path), "calc").match.undone == list(WIN[:5])


def test_an_undo_or_redo_with_nothing_to_do_is_no_assistance():
    session = play(Store.in_memory(), [])
    session.undo()
    session.redo()
    assert not session.assisted


def test_an_illegal_move_changes_nothing(tmp_path):
    session = play(reopen(tmp_path), ["H5"])
    before = contents(tmp_path)
    with pytest.raises(IllegalMove):
        session.play("15")
    assert contents(tmp_path) == before


def test_the_clock_is_saved_every_second_and_on_leaving(tmp_path):
    disk = Disk(tmp_path)
    session = begin(Store(disk), "tiles", Match("tiles", 3, seconds=180))
    session.play(session.match.moves()[0])
    disk.work.clear()
    for _ in range(173):
        session.tick()
    assert disk.work["changes"] == 3
    assert unfinished(reopen(tmp_path), "tiles").match.ticks == 150
    session.save()
    assert unfinished(reopen(tmp_path), "tiles").match.ticks_left == 180 * 50 - 173


def test_a_timeout_without_a_move_is_not_counted():
    store = Store.in_memory()
    session = begin(store, "twenty-ones", Match("twenty-ones", 3, seconds=2))
    for _ in range(99):
        session.tick()
    assert not waiting(store, "twenty-ones")
    for _ in range(100):
        session.tick()
    assert session.match.forfeit == "timeout"
    assert played(store, "twenty-ones") == 0


def test_a_game_in_which_only_the_computer_moved_leaves_no_trace(tmp_path):
    match = next(m for m in (Match("whist", deal) for deal in range(1, 50)) if m.turn == 1)
    session = begin(reopen(tmp_path / "home"), "whist", match)
    session.play(match.moves()[0])
    session.save()
    assert not (tmp_path / "home").exists()


def test_a_deal_that_is_blocked_from_the_start_is_not_counted():
    store = Store.in_memory()
    deals = (Match("monte-carlo", deal) for deal in range(1, 999))
    begin(store, "monte-carlo", next(match for match in deals if match.turn is None)).save()
    assert played(store, "monte-carlo") == 0


def test_playing_a_deal_again_is_assisted_except_in_calc(tmp_path):
    for category in ("calc", "calculation"):
        assert not play(reopen(tmp_path), ["H5"], category=category).assisted
    assert not play(reopen(tmp_path), []).assisted
    assert play(reopen(tmp_path), [], category="calculation").assisted
    assert not play(reopen(tmp_path), [], deal=1992 + 256, category="calculation").assisted


def test_a_hint_before_the_first_move_marks_the_deal_but_saves_no_game(tmp_path):
    play(reopen(tmp_path), [], category="calculation").assist()
    assert not waiting(reopen(tmp_path), "calculation")
    assert play(reopen(tmp_path), [], category="calculation").assisted


def test_new_games_never_destroy_unfinished_ones(tmp_path):
    store = reopen(tmp_path)
    first = play(store, ["H5"], deal=1)
    play(store, ["H6"], deal=2, category="calculation")
    play(store, ["H7"], deal=1)
    first.play("H8")
    offered = []
    while session := unfinished(reopen(tmp_path), "calc", "calculation"):
        offered.append(session.match.history[:])
        session.play("resign")
    assert offered == [["H5", "H8"], ["H7"], ["H6"]]


def test_a_game_counts_at_its_first_ending_and_every_ending_is_kept(tmp_path):
    play(reopen(tmp_path), [*WIN[:10], "resign"]).rewind(8)
    session = unfinished(reopen(tmp_path), "calc")
    for move in WIN[8:]:
        session.play(move)
    session.undo()
    session.redo()
    store = reopen(tmp_path)
    assert (played(store), tally(store, "calc").won) == (1, 0)
    assert not waiting(store, "calc")
    records = (tmp_path / "games/calc/finished").glob("*.txt")
    assert sorted(Match.from_record(path.read_text()).winner == 0 for path in records) == [0, 1]


def test_win_undo_win_replay_win():
    store = Store.in_memory()
    session = win(store)
    session.undo()
    session.play(WIN[-1])
    win(store)
    assert (played(store), tally(store, assisted=True).won, tally(store).average) == (2, 1, 300)


def test_looking_back_at_a_finished_game_changes_nothing(tmp_path):
    session = win(reopen(tmp_path))
    before = contents(tmp_path)
    session.tick()
    session.save()
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("moves", "counted"), [(WIN[:3], 0), (WIN, 1)])
def test_a_typed_record_among_the_saves_is_taken_up(tmp_path, moves, counted):
    folder = tmp_path / "games/calc/saved"
    folder.mkdir(parents=True)
    (folder / "my game.txt").write_text(
        f"game: calculation\ndeal: 1992\nmoves: {' '.join(moves)}\n"
    )
    assert (unfinished(reopen(tmp_path), "calc") is None) == counted
    assert played(reopen(tmp_path)) == counted
