import subprocess
import sys
from pathlib import Path

import pytest

from retro.store import Store, home, open_store
from tests.store.helpers import STRIPES, Disk, Killed, plain, reopen


@pytest.mark.parametrize("value", [True, False, 0, -7, "", "7", "true", "a: b # c\n d ", "é\udc80"])
def test_a_setting_keeps_its_value_and_type(tmp_path, value):
    reopen(tmp_path).settings.set("calc.thing", value)
    for default in (not value, 99, "other"):
        expected = value if type(default) is type(value) else default
        found = reopen(tmp_path).settings.get("calc.thing", default)
        assert (found, type(found)) == (expected, type(expected))


def test_settings_merge_with_another_copy_and_keep_unknown_ones(tmp_path):
    (tmp_path / "settings.txt").write_text("format: 1\nlater.thing: [1, {}]\ncalc.mono: false\n")
    one, other = reopen(tmp_path), reopen(tmp_path)
    one.settings.set("calc.mono", True)
    other.settings.set("cardpro.back", 4)
    store = reopen(tmp_path)
    assert (store.settings.get("calc.mono", False), store.settings.get("cardpro.back", 0)) == (
        True,
        4,
    )
    assert "later.thing: [1, {}]" in (tmp_path / "settings.txt").read_text()


def test_what_is_asked_every_frame_never_touches_the_disk(tmp_path):
    disk = Disk(tmp_path)
    store = Store(disk)
    disk.work.clear()
    assert (store.settings.get("calc.mono", False), store.take_notices()) == (False, [])
    assert not disk.work


@pytest.mark.parametrize("slot", ["painted", "draft", "previous"])
def test_a_picture_is_kept_until_it_is_cleared(tmp_path, slot):
    reopen(tmp_path).pictures.set(slot, STRIPES)
    assert reopen(tmp_path).pictures.get(slot) == STRIPES
    reopen(tmp_path).pictures.set(slot, None)
    assert reopen(tmp_path).pictures.get(slot) is None


@pytest.mark.parametrize("pixels", [STRIPES[1:], plain(0), plain(31)], ids=["short", "0", "31"])
def test_a_picture_that_could_not_be_read_back_is_refused(pixels):
    with pytest.raises(ValueError, match="32x44"):
        Store.in_memory().pictures.set("draft", pixels)


@pytest.mark.parametrize("changes", range(3))
def test_swapping_backs_is_all_or_nothing(tmp_path, changes):
    for register in (1, 2):
        reopen(tmp_path).pictures.replace_painted(plain(register))
    with pytest.raises(Killed):
        Store(Disk(tmp_path, changes, Killed)).pictures.replace_painted(plain(1))
    store = reopen(tmp_path)
    backs = store.pictures.get("painted")[0], store.pictures.get("previous")[0]
    assert backs == ((1, 2) if changes else (2, 1))


def test_home_stays_put_when_the_working_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RETRO_HOME", "data")
    store = open_store()
    monkeypatch.chdir(tmp_path.parent)
    store.settings.set("calc.mono", True)
    assert (tmp_path / "data/settings.txt").exists()


def test_home_is_the_platforms_by_default(monkeypatch):
    monkeypatch.setenv("RETRO_HOME", "")
    assert home().is_absolute()
    assert home().name == "retro-cards"


def test_opening_loads_nothing_heavy(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRO_HOME", str(tmp_path))
    code = (
        "import sys; before = set(sys.modules); import retro.store, retro.pictures;"
        "retro.store.open_store(); print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert b"retro.store" in loaded.split()
    assert not {b"PIL", b"platformdirs", b"tempfile", b"dataclasses"} & set(loaded.split())
