import json
import sys
from types import SimpleNamespace

import pytest

from retro.match import Match
from retro.store import open_store
from tests.store.helpers import DATA, STRIPES, WIN, lose, play, played, win

LIST = "retro/games/calc/saved/"


class LocalStorage:
    jsnull = object()

    def __init__(self):
        self.items, self.quota, self.walked = {"another page": "its data"}, 5_000_000, 0

    @property
    def length(self):
        return len(self.items)

    def key(self, index):
        self.walked += 1
        return list(self.items)[index]

    def getItem(self, key):
        return self.items.get(key, self.jsnull)

    def setItem(self, key, text):
        items = self.items | {key: text}
        if sum(map(len, items)) + sum(map(len, items.values())) > self.quota:
            raise Exception("QuotaExceededError: Failed to execute 'setItem' on 'Storage'")
        self.items = items

    def removeItem(self, key):
        self.items.pop(key, None)


@pytest.fixture
def storage(monkeypatch):
    storage = LocalStorage()
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "js", SimpleNamespace(localStorage=storage))
    for missing in ("fcntl", "platformdirs"):
        monkeypatch.setitem(sys.modules, missing, None)
    return storage


def fill(store):
    store.set_setting("calc.mono", True)
    store.set_picture("painted", STRIPES)
    win(store)
    play(store, WIN[:3])


def check(store):
    assert store.setting("calc.mono", False)
    assert store.picture("painted") == STRIPES
    assert store.statistics("calc").plain.won == 1
    assert Match.from_record(store.finished_record("calc", "000001")).winner == 0
    assert store.unfinished("calc").match.history == list(WIN[:3])


def test_everything_survives_a_reload_without_a_walk_over_the_keys(storage):
    fill(open_store())
    storage.walked = 0
    store = open_store()
    check(store)
    lose(store)
    assert (store.take_notices(), storage.walked) == ([], 0)


def test_version_1_opens(storage):
    storage.items = json.loads((DATA / "formats/1/browser.json").read_text())
    check(open_store())


def test_refused_storage(storage, monkeypatch):
    class Window:
        @property
        def localStorage(self):
            raise Exception("SecurityError: Access is denied for this document.")

    monkeypatch.setitem(sys.modules, "js", Window())
    store = open_store()
    fill(store)
    check(store)
    assert store.take_notices() == ["Cannot save: the browser refuses storage. Play goes on."]


def test_full_storage(storage):
    storage.quota = 30
    store = open_store()
    fill(store)
    check(store)
    assert store.take_notices() == ["Cannot save: the browser's storage is full. Play goes on."]


def test_only_the_oldest_records_make_room(storage):
    storage.quota = 15_000
    store = open_store()
    fill(store)
    for _ in range(100):
        lose(store)
    [notice] = store.take_notices()
    assert "oldest records" in notice
    assert notice.endswith(".")
    store = open_store()
    assert (played(store), store.statistics("calc").plain.won) == (101, 1)
    assert store.finished_record("calc", "000001") is None
    assert all(store.finished_record("calc", result.name) for result in store.recent("calc", 20))
    assert store.picture("painted") == STRIPES
    assert store.unfinished("calc").match.history == list(WIN[:3])
    assert storage.items["another page"] == "its data"


def test_damage_is_set_aside(storage):
    fill(open_store())
    storage.items["retro/games/calc/statistics.txt"] = "rubbish"
    check(open_store())
    assert storage.items["retro/games/calc/statistics.txt.damaged"] == "rubbish"


@pytest.mark.parametrize(("text", "mended"), [("rubbish", True), ("format: 99\n", False)])
def test_saves_are_found_without_their_list(storage, text, mended):
    fill(open_store())
    storage.items[LIST] = text
    lose(open_store())
    assert open_store().unfinished("calc").match.history == list(WIN[:3])
    assert (storage.items[LIST] != text) == mended
