"""A long recount goes a little at a time, and clearing takes one write."""

import shutil

import pytest

from retro.store import Store
from retro.store.statistics import EVERY_LEVEL
from tests.store.helpers import DATA, Disk, lose, played, reopen, win

GAMES = 60


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    store = reopen(home := tmp_path_factory.mktemp("filled"))
    for deal in range(1, GAMES):
        lose(store, deal)
    win(store)
    return home


@pytest.fixture
def home(filled, tmp_path):
    return shutil.copytree(filled, tmp_path / "home")


def as_version_2(path):
    kept = (
        line for line in path.read_text().splitlines(True) if line[:5] not in ("chart", "clear")
    )
    path.write_text("".join(kept).replace("format: 3", "format: 2"))


@pytest.mark.parametrize("spoil", [as_version_2, lambda path: path.unlink()])
def test_games_are_counted_by_both_copies_while_each_recounts(home, spoil):
    before = reopen(home).summary("calc")
    assert before.chart(EVERY_LEVEL, False).spread == {0: GAMES - 1, 300: 1}
    spoil(home / "games/calc/statistics.txt")
    one, other = Store(disk := Disk(home)), reopen(home)
    one.summary("calc")
    assert disk.work["reads"] < 10 and one.behind("calc") == GAMES
    for deal, store in enumerate((one, other, one, other), 100):
        store.catch_up()
        lose(store, deal)
    assert one.behind("calc") and len(one.numbers("calc")) == GAMES + 4
    for store in (one, other, reopen(home)):
        after = store.whole_summary("calc")
        assert after.chart(EVERY_LEVEL, False).spread == {0: GAMES + 3, 300: 1}
        assert after.statistics.plain[:2] == (GAMES + 4, 1)


def test_version_2_keeps_its_totals_when_records_have_gone(home):
    as_version_2(home / "games/calc/statistics.txt")
    for number in (1, 2, 30):
        (home / f"games/calc/finished/{number:06}.txt").unlink()
    summary = reopen(home).whole_summary("calc")
    assert summary.statistics.plain.played == GAMES
    assert sum(summary.chart(EVERY_LEVEL, False).spread.values()) == GAMES - 3
    assert [result.deal for result in reopen(home).results("calc", range(1, 5))] == [3, 4]


def test_what_was_cleared_never_comes_back(home):
    (home / "games/calc/statistics.txt").unlink()
    recounting = reopen(home)
    recounting.summary("calc")
    assert reopen(home).clear_statistics("calc")
    lose(reopen(home))
    assert played(recounting) == played(reopen(home)) == 1
    (home / "games/calc/statistics.txt").write_text("rubbish")
    assert (played(reopen(home)), reopen(home).finished_names("calc")) == (1, ["000061"])
    shutil.rmtree(home / "games/calc/finished")
    (home / "games/calc/statistics.txt").unlink()
    lose(reopen(home))
    assert played(reopen(home)) == 1


def test_a_full_disk_clears_nothing(home):
    store = Store(Disk(home, changes_left=0))
    assert not store.clear_statistics("calc") and played(store) == GAMES


def test_version_3_opens_whole(tmp_path):
    store = reopen(shutil.copytree(DATA / "formats/3/home", tmp_path / "home"))
    assert store.summary("calc").chart(EVERY_LEVEL, False) == ({0: 1}, ((False, 0),))
    assert store.finished_names("calc") == ["000002"]
    days = {str(day): entry for day, entry in store.days("calc").items()}
    assert days == {"2027-03-13": (None, "begun", 0, False), "2027-03-14": (0, "lost", 0, False)}
    assert store.unfinished("calc").notes == {"daily": "2027-03-13 late"}
    assert store.take_notices() == []
