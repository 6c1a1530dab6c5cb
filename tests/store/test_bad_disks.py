import errno
import signal
import sys
from types import SimpleNamespace

import pytest

from retro.match import Match
from retro.store import Store, open_store
from retro.store.backends import files
from tests.store.helpers import (
    STRIPES,
    WIN,
    Disk,
    begin,
    contents,
    lose,
    play,
    played,
    recent,
    recorded,
    reopen,
    unfinished,
    waiting,
    win,
)


def an_evening(store):
    store.settings.set("calc.mono", True)
    store.pictures.set("draft", STRIPES)
    unfinished(store, "calc").play("resign")
    win(store)
    play(store, WIN[:4], category="calculation")


def check_the_evening(store):
    assert store.settings.get("calc.mono", False)
    assert store.pictures.get("draft") == STRIPES
    assert [result.deal for result in recent(store, "calc")] == [1992, 2, 1]
    assert recorded(store).winner == 0
    assert [each.category for each in waiting(store, "calc", "calculation")] == ["calculation"]
    assert unfinished(store, "calc", "calculation").match.history == list(WIN[:4])
    assert begin(store, "calculation", Match("calculation", 1992)).assisted


@pytest.fixture
def home(tmp_path):
    lose(reopen(tmp_path), deal=1)
    play(reopen(tmp_path), ["H5"], deal=2)
    return tmp_path


@pytest.mark.parametrize(("fault", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_everything_goes_on_in_memory_with_one_notice(home, fault, cause):
    before = contents(home)
    store = Store(Disk(home, 0, fault))
    an_evening(store)
    check_the_evening(store)
    assert store.take_notices() == [f"Cannot save: the disk is {cause}. Play goes on."]
    assert store.take_notices() == []
    assert contents(home) == before


@pytest.mark.parametrize("changes", range(14))
def test_whenever_the_disk_fills_all_is_written_once_there_is_room(home, changes):
    disk = Disk(home, changes)
    store = Store(disk)
    an_evening(store)
    check_the_evening(store)
    disk.changes_left = None
    store.flush()
    check_the_evening(reopen(home))


def test_results_that_waited_do_not_replace_another_copys(home):
    disk = Disk(home, 0)
    store = Store(disk)
    lose(store, deal=3)
    lose(reopen(home), deal=4)
    disk.changes_left = None
    play(store, ["H5"])
    assert [result.deal for result in recent(reopen(home), "calc")] == [4, 3, 1]


def test_a_write_that_stops_halfway_leaves_the_old_file(home):
    resource = pytest.importorskip("resource")
    before, store = contents(home), reopen(home)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (12, limits[1]))
    try:
        an_evening(store)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert before.items() <= contents(home).items()
    store.flush()
    check_the_evening(reopen(home))


def test_a_damaged_file_on_a_read_only_disk_stays_where_it_is(home):
    (home / "games/calc/saved/a.txt").write_text("rubbish")
    store = Store(Disk(home, 0, errno.EROFS))
    an_evening(store)
    check_the_evening(store)
    assert "Damaged file ignored: games/calc/saved/a.txt" in store.take_notices()
    assert (home / "games/calc/saved/a.txt").read_text() == "rubbish"


def test_a_file_that_cannot_be_read_is_not_replaced(home):
    class Failing(Disk):
        def read(self, key):
            if key.startswith("games"):
                raise OSError(errno.EIO, "Input/output error")
            return super().read(key)

        read_log = read

    before, store = contents(home), Store(Failing(home))
    win(store)
    assert played(store) == 1
    assert "Cannot read games/calc/results.txt; left untouched." in store.take_notices()
    assert before.items() <= contents(home).items()


def test_a_home_that_is_a_file(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("mine")
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "file"))
    store = open_store()
    win(store)
    assert played(store) == 1
    [notice] = store.take_notices()
    assert "a file is where the data folder should be" in notice


def test_a_drive_without_locks_still_saves(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("msvcrt.locking" if sys.platform == "win32" else "fcntl.flock", unsupported)
    lose(reopen(tmp_path))
    assert played(reopen(tmp_path)) == 1


def test_the_windows_branch_locks_and_unlocks(tmp_path, monkeypatch):
    calls = []
    msvcrt = SimpleNamespace(
        LK_NBLCK="lock", LK_UNLCK="unlock", locking=lambda *a: calls.append(a[1])
    )
    windows = {}
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", msvcrt)
        patch.setitem(sys.modules, "fcntl", None)
        patch.setattr(sys, "platform", "win32")
        exec(files.__loader__.get_code(files.__name__), windows)
        Store(windows["Files"](tmp_path)).settings.set("calc.mono", True)
    assert calls == ["lock", "unlock"]
    assert reopen(tmp_path).settings.get("calc.mono", False)
