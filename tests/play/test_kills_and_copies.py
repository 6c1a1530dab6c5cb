import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from retro.match import Match
from retro.play.games import Games
from retro.store import Store
from retro.store.backends import files
from tests.store.helpers import WIN, Disk, Killed, lose, play, played, recent, reopen, unfinished
from tests.store.player import LENGTH


def start_player(home, *arguments):
    command = [sys.executable, "-m", "tests.store.player", home, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2])


def records(home, pattern):
    return [Match.from_record(path.read_text()) for path in home.glob(f"games/calc/{pattern}")]


@pytest.mark.parametrize("changes", range(4))
def test_a_kill_at_each_step_of_counting_neither_loses_nor_doubles(tmp_path, changes):
    lose(reopen(tmp_path))
    play(reopen(tmp_path), WIN[:-1])
    with pytest.raises(Killed):
        unfinished(Store(Disk(tmp_path, changes, Killed)), "calc").play(WIN[-1])
    if not changes:  # The last move itself was not saved.
        unfinished(reopen(tmp_path), "calc").play(WIN[-1])
    assert unfinished(store := reopen(tmp_path), "calc") is None
    assert [result.details.outcome for result in recent(store)] == ["won", "lost"]


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_kills_at_random_moments(tmp_path, kills):
    rng, reported, while_counting = random.Random(5), {}, 0
    for run in range(1, kills + 1):
        with start_player(tmp_path, "resume", run * 10_000, 10_000) as player:
            output = player.stdout.readline()
            time.sleep(rng.uniform(0, 0.015))  # This chooses the moment.
            player.kill()
            output += player.stdout.read()
        assert output, "the program did not start"
        reported.update(map(int, line.split()) for line in output.splitlines())

        counted = {match.deal for match in records(tmp_path, "finished/0*.txt")}
        saved = {match.deal: len(match.history) for match in records(tmp_path, "saved/*.txt")}
        kept = saved | dict.fromkeys(counted, LENGTH)
        assert all(moves <= kept[deal] <= moves + 1 for deal, moves in reported.items())
        while_counting += bool(saved.keys() & counted)
        if run % 2:  # otherwise the next player meets the files just as the kill left them
            store = reopen(tmp_path)
            assert played(store) == len(counted)
            assert store.pictures.get("painted") or not store.pictures.get("previous")
            assert store.take_notices() == []
    assert not list(tmp_path.rglob("*.damaged*"))
    assert played(reopen(tmp_path)) == len(counted)
    assert kills < 200 or while_counting >= 5


@pytest.mark.parametrize("games", [30, pytest.param(500, marks=pytest.mark.slow)])
def test_two_copies_at_once_lose_none_of_each_others_results(tmp_path, games):
    firsts = 1, 1000
    for player in [start_player(tmp_path, "fresh", first, games) for first in firsts]:
        player.communicate()
        assert player.returncode == 0
    store = reopen(tmp_path)
    deals = [first + game for first in firsts for game in range(games)]
    assert sorted(match.deal for match in records(tmp_path, "finished/*.txt")) == deals
    assert played(store) == len(deals)
    assert all(Games(store).results("calc").about(deal) for deal in deals)
    assert all(store.settings.get(f"player.{first}", 0) == first + games - 1 for first in firsts)


@pytest.fixture
def twins(tmp_path):
    play(reopen(tmp_path), ["H5"])
    return [unfinished(reopen(tmp_path), "calc") for _ in range(2)]


def test_two_copies_that_move_at_once_keep_both_lines_of_play(tmp_path, twins):
    for _ in range(2):
        twins[0].play("H6")
        twins[1].play("H7")
    lines = sorted(match.history for match in records(tmp_path, "saved/*.txt"))
    assert lines == [["H5", "H6", "H6"], ["H5", "H7", "H7"]]


def test_a_copy_that_only_looked_does_not_put_the_game_back(tmp_path, twins):
    twins[0].play("H6")
    twins[1].save()
    assert [match.history for match in records(tmp_path, "saved/*.txt")] == [["H5", "H6"]]


def test_two_copies_of_one_save_count_once_and_keep_both_records(tmp_path, twins):
    twins[0].play("H6")
    twins[1].play("resign")
    assert unfinished(reopen(tmp_path), "calc").match.history == ["H5", "H6"]
    twins[0].play("resign")
    assert played(reopen(tmp_path)) == 1
    assert len(records(tmp_path, "finished/*.txt")) == 2
    assert not unfinished(reopen(tmp_path), "calc")


def test_a_suspended_copy_does_not_stop_play(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT", 0.01)
    suspended, store = files.Files(tmp_path), reopen(tmp_path)
    suspended.lock()
    session = lose(store)
    assert (played(store), played(reopen(tmp_path))) == (1, 0)
    assert "another running copy" in store.take_notices()[0]
    suspended.unlock()
    session.save()
    assert played(reopen(tmp_path)) == 1
