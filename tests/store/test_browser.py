import json

import pytest

from retro.store import Store
from retro.store.backends.browser import Browser
from retro.store.safe_storage import Notices
from tests.store.helpers import (
    DATA,
    STRIPES,
    WIN,
    lose,
    play,
    played,
    recorded,
    tally,
    unfinished,
    win,
)


class Page:
    """The storage that `page.js` offers. The tests in tests/web use the real one."""

    jsnull, hasStorage, spare_room = object(), True, 3000

    def __init__(self):
        self.items, self.quota = {"another page": "its data"}, 5_000_000

    def keys(self, prefix):
        return json.dumps([key for key in self.items if key.startswith(prefix)])

    def lacksArchive(self):
        return False

    def logChanges(self):
        return sum(len(text) for key, text in self.items.items() if "/results.txt" in key)

    def read(self, key):
        assert self.hasStorage
        return self.items.get(key, self.jsnull)

    def write(self, key, text):
        if not self.hasStorage:
            return "refused"
        if size_of(self.items | {key: text}) > self.quota:
            return "full"
        self.items[key] = text
        return ""

    def remove(self, key):
        self.items.pop(key, None)
        return "" if self.hasStorage else "refused"

    def isNearlyFull(self):
        return size_of(self.items) + self.spare_room > self.quota

    def open_store(self):
        notices = Notices()
        return Store(Browser(self, notices.add), notices)


def size_of(items):
    return sum(map(len, items)) + sum(map(len, items.values()))


@pytest.fixture
def storage():
    return Page()


def fill(store):
    store.settings.set("calc.mono", True)
    store.pictures.set("painted", STRIPES)
    win(store)
    play(store, WIN[:3])


def check(store):
    assert store.settings.get("calc.mono", False)
    assert store.pictures.get("painted") == STRIPES
    assert tally(store, "calc").won == 1
    assert recorded(store, index=0).winner == 0
    assert unfinished(store, "calc").match.history == list(WIN[:3])


def test_everything_survives_a_reload(storage):
    fill(storage.open_store())
    store = storage.open_store()
    check(store)
    lose(store)
    assert store.take_notices() == []


def test_version_1_opens(storage):
    storage.items = json.loads((DATA / "formats/1/browser.json").read_text())
    check(storage.open_store())


def test_refused_storage(storage):
    storage.hasStorage = False
    store = storage.open_store()
    fill(store)
    check(store)
    assert store.take_notices() == ["Cannot save: the browser refuses storage. Play goes on."]


def test_full_storage(storage):
    storage.quota = 30
    store = storage.open_store()
    fill(store)
    check(store)
    assert store.take_notices() == ["Cannot save: the browser's storage is full. Play goes on."]


@pytest.mark.slow
def test_nothing_is_deleted_to_make_room_and_the_player_is_told_in_good_time(storage):
    storage.quota = 15_000
    store = storage.open_store()
    fill(store)
    while not (notices := store.take_notices()):
        lose(store)
    assert "nearly full" in notices[0] and not store.unsaved
    records = {key: text for key, text in storage.items.items() if "/finished/" in key}
    for _ in range(100):
        lose(store)
    assert store.unsaved == "the browser's storage is full"
    assert records.items() <= storage.items.items()
    assert storage.items["another page"] == "its data"
    storage.quota *= 100
    store.flush()
    assert played(storage.open_store()) == len(records) + 100


def test_damage_is_set_aside(storage):
    fill(storage.open_store())
    storage.items["retro/games/calc/saved/a.txt"] = "rubbish"
    check(storage.open_store())
    assert storage.items["retro/games/calc/saved/a.txt.damaged"] == "rubbish"


def test_two_tabs_that_finish_at_the_same_moment_both_count(storage):
    """Each tab has its own copy of the storage, which hears of the other's changes later."""
    lose(storage.open_store(), deal=1)
    other = Page()
    other.items = dict(storage.items)
    lose(storage.open_store(), deal=2)
    lose(other.open_store(), deal=3)
    storage.items |= other.items
    store = storage.open_store()
    assert [recorded(store, index=n).deal for n in range(played(store))] == [1, 2, 3]
