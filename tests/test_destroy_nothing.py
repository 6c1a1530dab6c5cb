"""A command replaces only our own files, every back is kept, and what is unsaved is told."""

import pytest
from PIL import Image

from retro.calc.program import Calc
from retro.cardpro.graphics import palette as c
from retro.cardpro.paint import backs, picture
from retro.hosts.script import Driver
from retro.store import Store, open_store
from retro.support import outfile
from tests.cardpro.paint.painter import in_the_paint_program, shown, stroke
from tests.commands import retro
from tests.store.helpers import STRIPES, Disk, Killed, lose, plain, played, reopen, unfinished
from tools.player import Player

WRITERS = {
    "export": lambda path: (["back", "export", path], ""),
    "shot": lambda path: (["calc", "--script", "-"], f"shot {path}"),
    "photo": lambda path: (["cardpro", "--script", "-"], f"photo {path} 640 512"),
}


@pytest.mark.slow
@pytest.mark.parametrize("writer", WRITERS)
def test_a_photograph_is_replaced_only_by_force(tmp_path, writer):
    open_store().pictures.set("painted", STRIPES)
    Image.new("RGB", (40, 30), "orange").save(path := tmp_path / "holiday.png")
    photograph, (arguments, script) = path.read_bytes(), WRITERS[writer](path)
    refused = retro(*arguments, stdin=script)
    assert (refused.returncode, path.read_bytes()) == (1, photograph)
    assert "--force" in refused.stderr and len(refused.stderr.splitlines()) == 1
    assert retro(*arguments, "--force", stdin=script).returncode == 0
    assert Image.open(path).size != (40, 30)
    assert [each.name for each in tmp_path.iterdir()] == ["holiday.png"]


@pytest.mark.parametrize("name", ["back.png", "back.iff"])
def test_our_own_file_is_renewed_until_it_has_been_changed(tmp_path, name):
    store, path = Store.in_memory(), tmp_path / name
    for pixels in (STRIPES, plain(3)):
        store.pictures.set("painted", pixels)
        backs.export_back(store, path)
    ours = path.read_bytes()
    for at in range(0, len(ours) - 40, 7):
        path.write_bytes(ours[:at] + bytes([ours[at] ^ 1]) + ours[at + 1 :])
        with pytest.raises(outfile.BadFile, match="--force"):
            backs.export_back(store, path)


def test_a_link_to_a_photograph_is_refused_too(tmp_path):
    (tmp_path / "photo.png").write_text("mine")
    (tmp_path / "link.png").symlink_to("photo.png")
    with pytest.raises(outfile.BadFile):
        outfile.check(tmp_path / "link.png")


def all_backs(store):
    return {
        store.pictures.get("painted"),
        store.pictures.get("previous"),
        *store.pictures.gallery().values(),
    }


def test_every_replaced_back_can_be_chosen_again(tmp_path):
    player = in_the_paint_program()
    stroke(player, (5, 5), (20, 30))
    player.use("save")
    store, painting = player.store, shown(player)
    for colour in (c.GREEN, c.RED):
        Image.new("RGB", (32, 44), backs.PALETTE[colour]).save(tmp_path / "new.png")
        backs.import_back(store, tmp_path / "new.png")
    player = in_the_paint_program(store)
    player.use("new", "more", "gallery-1", "save")
    assert store.pictures.get("painted") == painting
    assert all_backs(store) == {painting, picture.plain(c.GREEN), picture.plain(c.RED)}


@pytest.mark.parametrize("changes", range(5))
def test_a_kill_while_a_back_is_replaced_loses_none(tmp_path, changes):
    for colour in (3, 4):
        reopen(tmp_path).pictures.replace_painted(plain(colour))
    try:
        Store(Disk(tmp_path, changes, Killed)).pictures.replace_painted(plain(5))
    except Killed:
        assert changes < 4
    assert all_backs(reopen(tmp_path)) >= {plain(3), plain(4)}


def test_an_abandoned_painting_is_in_the_gallery_at_the_next_start():
    player = in_the_paint_program()
    stroke(player, (5, 5), (20, 30))
    painting = shown(player)
    player.use("new", "blank")
    stroke(player, (9, 9))
    player = in_the_paint_program(player.store)
    assert shown(player) != painting
    player.use("new", "more", "gallery-1")
    assert shown(player) == painting


def test_each_time_that_the_disk_fills_is_told(tmp_path):
    store = Store(disk := Disk(tmp_path))
    for times in (1, 2, 3):
        disk.changes_left = 0
        lose(store)
        assert store.take_notices() == ["Cannot save: the disk is full. Play goes on."]
        assert store.unsaved == "the disk is full"
        disk.changes_left = None
        for _ in range(300):
            store.flush()
        assert (store.unsaved, played(reopen(tmp_path))) == ("", times)


@pytest.mark.parametrize(
    ("name", "stay", "leave"), [("calc", "back", "yes"), ("cardpro", "stay", "leave")]
)
@pytest.mark.parametrize("is_freed", [False, True])
def test_leaving_with_something_unsaved_asks_first(tmp_path, name, stay, leave, is_freed):
    store = Store(disk := Disk(tmp_path))
    driver = Driver(Calc(store, 7)) if name == "calc" else Player("calculation", 7, store)
    program, disk.changes_left = driver.program, 0
    driver.run(["wait 100", "key 5", "wait 50"])
    for answer in (stay, leave):
        if answer == leave and is_freed:
            disk.changes_left = None
        program.ask_to_leave()
        if disk.changes_left == 0:
            driver.wait(50)
            assert not program.finished and "the disk is full" in " ".join(driver.look()["text"])
            driver.run([f"click {answer}", "wait 50"])
        assert program.finished == (answer == leave)
    saved = unfinished(reopen(tmp_path), "calc", "calculation")
    assert bool(saved and saved.match.history) == is_freed


def test_a_script_that_could_not_save_says_so_last(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "file"))
    done = retro("calc", "--deal", 7, "--script", "-", stdin="key 5")
    assert "the latest play was not saved: a file is where" in done.stderr.splitlines()[-1]
