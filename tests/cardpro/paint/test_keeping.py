"""Saving, drafts and dropped files: nothing that was painted is lost."""

import errno
import random
from pathlib import Path

import pytest
from PIL import Image

from retro.cardpro.graphics import art, palette as c
from retro.cardpro.paint import backs, picture
from retro.hosts.images import IMAGES
from retro.machines.events import Button, Drop, Key, Move
from retro.play import settings
from retro.store import Store
from retro.store.backends.base import Memory
from retro.store.backends.files import Files
from tests.cardpro.paint.painter import changes, in_the_paint_program, shown, stroke, to
from tools.player import Player

SCRIPT = Path(__file__).parents[2] / "data/scripts/paint.txt"
GREEN = picture.plain(c.GREEN)


class Disk(Memory):
    full = False

    def write(self, key, text, *, durable=False):
        if self.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        super().write(key, text, durable=durable)


@pytest.fixture
def player():
    return in_the_paint_program()


@pytest.fixture
def green_file(tmp_path):
    Image.new("RGB", (64, 88), backs.PALETTE[c.GREEN]).save(tmp_path / "green.png")
    return tmp_path / "green.png"


def test_a_saved_back_is_the_one_that_games_use(player):
    stroke(player, (5, 5), (20, 30))
    player.use("save")
    assert "Saved" in player.text
    assert player.store.pictures.get("draft") is None
    assert player.app.deck.back == art.as_card(shown(player))
    assert Player("pairs", 1, player.store).app.deck.back == art.as_card(shown(player))
    assert shown(in_the_paint_program(player.store)) == shown(player)


@pytest.mark.parametrize("name", art.BACKS)
def test_a_built_in_back_is_copied_and_never_changed(player, name):
    original = player.app.deck.back_named(name)
    player.use("new", name, "colour-23")
    stroke(player, (9, 9))
    player.use("save")
    assert changes(original.pixels, player.app.deck.back.pixels) == {(9, 9): c.LIME}
    assert player.app.deck.back_named(name) == original


def test_a_stroke_is_on_the_disk_as_soon_as_it_ends(tmp_path):
    player = in_the_paint_program(Store(Files(tmp_path)))
    stroke(player, (5, 5), (20, 30))
    later = in_the_paint_program(Store(Files(tmp_path)))
    assert shown(later) == shown(player)
    assert "as you left it" in later.text
    assert later.store.pictures.get("painted") is None


def test_closing_the_window_keeps_a_stroke_in_progress(player):
    blank = shown(player)
    player.do(to((5, 5)), "press", to((6, 5)))
    player.app.close()
    assert set(changes(blank, player.store.pictures.get("draft"))) == {(5, 5), (6, 5)}


def test_looking_or_undoing_everything_leaves_no_draft(player):
    stroke(player, (5, 5))
    player.use("undo", "new", "boing", "done")
    assert player.store.pictures.get("draft") is None


def test_a_draft_and_a_later_import_both_survive(player, green_file):
    stroke(player, (5, 5))
    draft = shown(player)
    player.use("done")
    backs.import_back(player.store, green_file)

    player = in_the_paint_program(player.store)
    assert shown(player) == draft
    player.use("new", "painted")
    assert shown(player) == GREEN
    player.use("done")

    player = in_the_paint_program(player.store)
    assert shown(player) == draft
    player.use("save", "new", "previous")
    assert (player.store.pictures.get("painted"), shown(player)) == (draft, GREEN)


def test_an_import_while_the_screen_is_open_is_offered_and_not_overwritten(player, green_file):
    player.use("save")
    backs.import_back(player.store, green_file)
    player.use("new", "painted", "done")
    assert player.store.pictures.get("painted") == GREEN
    assert shown(in_the_paint_program(player.store)) == GREEN


def test_undo_brings_back_a_draft_that_was_painted_over(player):
    stroke(player, (5, 5))
    draft = shown(player)
    player.use("new", "deco", "clear", "undo")
    assert player.store.pictures.get("draft") == draft


def test_only_backs_that_exist_are_offered(player):
    player.use("new")
    assert set(player.spots) == {*art.BACKS, "blank", "cancel"}


@pytest.mark.parametrize("opened", [(), ("new",)])
def test_a_dropped_file_becomes_the_back_and_spares_the_rest(player, green_file, opened):
    player.use("new", "deco", "save")
    old = shown(player)
    stroke(player, (5, 5))
    draft = shown(player)
    player.use(*opened)
    player.frame(Drop(str(green_file)))
    assert shown(player) == GREEN
    assert player.app.deck.back == art.as_card(GREEN)
    kept = [player.store.pictures.get(slot) for slot in ("painted", "previous", "draft")]
    assert kept == [GREEN, old, draft]
    player.use("undo")
    assert shown(player) == draft


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"Dear diary", "picture"), (60, "truncated")]
)
def test_a_bad_file_is_refused_with_its_cause(player, green_file, content, cause):
    path = green_file.parent / ("deep " * 40) / ("long name " * 20 + ".png")
    path.parent.mkdir()
    if content:
        path.write_bytes(green_file.read_bytes()[:60] if content == 60 else content)
    stroke(player, (5, 5))
    draft = shown(player)
    player.frame(Drop(str(path)))
    assert "long name" in player.text
    assert cause in player.text
    assert shown(player) == player.store.pictures.get("draft") == draft
    assert player.store.pictures.get("painted") is None


def test_a_full_disk_refuses_a_save_and_loses_nothing(green_file):
    disk = Disk()
    player = in_the_paint_program(Store(disk))
    disk.full = True
    stroke(player, (5, 5))
    draft = shown(player)
    player.use("save")
    player.frame(Drop(str(green_file)))
    player.until(lambda: "could not be stored: the disk is full" in player.text, limit=400)
    assert shown(player) == draft
    assert settings.BACK.get(player.store) == "lattice"
    disk.full = False
    player.use("done")
    assert Store(disk).pictures.get("draft") == draft


def test_the_manuals_script_paints_a_symmetrical_back_and_caches_no_sprites():
    player = Player()
    lines = SCRIPT.read_text().splitlines()
    for number, line in enumerate(lines):
        player.do(line)
        player.app.draw()
        if number == 20:
            sprites = IMAGES.sprite.cache_info().misses
    picture = shown(player)
    assert picture == picture[::-1] == player.store.pictures.get("draft")
    assert len(set(picture)) >= 10
    assert IMAGES.sprite.cache_info().misses - sprites < 40  # new letters, for the captions


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))]
)
def test_a_monkey_loses_no_stroke_and_can_undo_them_all(seed):
    player, rng = in_the_paint_program(), random.Random(seed)
    screen, blank = player.app.screen, shown(player)
    names = "D V B E F I X Y K U R W N S H 1 8 TAB ESCAPE PAD_X SLASH".split()  # noqa: SIM905
    names += ["RETURN", "LEFT", "RIGHT", "UP", "DOWN"] * 3
    x = y = 0
    player.app.go = lambda screen: None  # or Esc and Done would end the visit
    for turn in range(2000):
        if (choice := rng.random()) < 0.3:
            x, y = rng.randrange(-20, 340), rng.randrange(-20, 276)
            player.frame(Move(x, y))
        elif choice < 0.6:
            player.frame(Button(x, y, rng.random() < 0.5, rng.random() < 0.2))
        else:
            player.frame(Key(name := rng.choice(names)), Key(name, down=False))
        if turn % 3 == 0:
            player.app.draw()
        assert player.app.screen is screen or screen.brush.stroke is None
        if turn % 20 == 0:
            assert player.store.pictures.get("draft") == screen.document.draft
    player.do(*["key ESCAPE"] * 3)
    while "undo" in player.spots:
        player.do("key U")
    assert shown(player) == blank


def two_painters(tmp_path):
    return [in_the_paint_program(Store(Files(tmp_path))) for _ in "AB"]


@pytest.mark.parametrize("a_opens_late", [False, True])
def test_one_copys_save_never_destroys_the_others_painting(tmp_path, a_opens_late):
    a, b = two_painters(tmp_path)
    stroke(b, (5, 5), (9, 5))
    a = in_the_paint_program(Store(Files(tmp_path))) if a_opens_late else a
    stroke(a, (5, 20), (9, 20))
    a.use("save")
    theirs = shown(b)
    b.use("done")
    later = in_the_paint_program(Store(Files(tmp_path)))
    assert (shown(later), later.store.pictures.get("painted")) == (theirs, shown(a))


def test_both_copies_drafts_can_be_reached(tmp_path):
    a, b = two_painters(tmp_path)
    stroke(a, (5, 20), (9, 20))
    stroke(b, (5, 5), (9, 5))
    later = in_the_paint_program(Store(Files(tmp_path)))
    found = {shown(later)}
    later.use("new", "more", "draft-2")
    assert found | {shown(later)} == {shown(a), shown(b)}


def test_saving_with_nothing_painted_keeps_and_shows_the_other_copys_back(tmp_path):
    a, b = two_painters(tmp_path)
    stroke(a, (5, 20), (9, 20))
    a.use("save")
    b.use("save")
    assert shown(b) == shown(a) == b.store.pictures.get("painted")


def test_the_newest_answer_shows_at_once():
    player = in_the_paint_program()
    player.use("save")
    assert "Paint something first" in player.text
    stroke(player, (5, 5))
    player.use("save")
    assert "Saved" in player.text and "Paint something first" not in player.text


def test_a_long_import_shows_its_progress_and_then_its_picture(tmp_path, monkeypatch):
    monkeypatch.setattr("retro.cardpro.paint.screen.IMPORT_AT_ONCE", -1)
    Image.new("RGB", (90, 90), "#dd1122").save(tmp_path / "red.png")
    player = in_the_paint_program()
    player.frame(Drop(str(tmp_path / "red.png")))
    assert "Reading the picture" in player.text
    player.until(lambda: "canvas" in player.spots)
    assert len(set(player.store.pictures.get("painted"))) == 1
