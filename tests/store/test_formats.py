"""The samples in tests/data/formats are never regenerated: every release must open them."""

import re
import shutil
import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from retro.bots.cribbage import figures
from retro.match import Match
from retro.store.tally import MATCHES
from tests.store.damage import damaged
from tests.store.helpers import (
    DATA,
    STRIPES,
    WIN,
    begin,
    contents,
    history_of,
    lose,
    plain,
    played,
    recent,
    recorded,
    reopen,
    tally,
    unfinished,
    waiting,
)

SAMPLES = DATA / "formats/1/home"
# The files of totals and of deals are only ever read; tests/play/test_migration.py damages those.
FILES = [name for name in sorted(contents(SAMPLES)) if not re.search("statistics|deals", name)]
CATEGORIES = ("calc", "tiles")


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "home")


def use_everything(home):
    """Read and write every kind of file. Returns the notices."""
    store = reopen(home)
    store.settings.set("calc.mono", False)
    for slot in ("painted", "draft", "previous"):
        store.pictures.get(slot)
        store.pictures.set(slot, plain(9))
        assert store.pictures.get(slot) == plain(9)
    store.pictures.replace_painted(plain(8))
    for index in range(played(store)):
        recorded(store, index=index)
    for category in CATEGORIES:
        if session := unfinished(store, category):
            session.play("resign")
    begin(store, "tiles", Match("tiles", 3))
    before = played(store)
    lose(store)
    assert (played(store), store.settings.get("calc.mono", True)) == (before + 1, False)
    store.flush()
    notices = store.take_notices()
    assert all(len(notice) <= 76 and notice.isascii() for notice in notices)
    return notices


def test_version_1_opens_whole(home):
    store = reopen(home)
    assert store.settings.get("calc.mono", False) is True
    assert (store.settings.get("cardpro.back", 0), store.settings.get("cardpro.speed", "")) == (
        4,
        "modern",
    )
    pictures = [store.pictures.get(slot) for slot in ("painted", "draft", "previous")]
    assert pictures == [STRIPES, STRIPES[::-1], plain(7)]
    assert tally(store)[:7] == (1, 1, 0, 1, 300, 1, 300)
    assert tally(store, assisted=True)[:7] == (1, 0, 0, 0, 5, 1, 5)
    assert [(each.deal, each.record) for each in recent(store)] == [
        (1992, "000002"),
        (1992, "000001"),
    ]
    assert recorded(store, index=0).history == list(WIN)
    tiles = unfinished(store, "tiles")
    assert (tiles.match.deal, tiles.match.options["seconds"], tiles.match.ticks) == (3, 180, 73)
    assert (len(tiles.match.history), len(tiles.match.undone), tiles.assisted) == (2, 1, True)
    assert begin(store, "tiles", Match("tiles", 3)).assisted
    assert store.take_notices() == []
    assert contents(SAMPLES).items() <= contents(home).items()
    unfinished(store, "calc").play("resign")  # the lost game, taken up again
    assert played(store) == 2


def test_a_back_on_its_way_in_arrives(home):
    shutil.copy(SAMPLES.parent / "incoming.txt", home / "pictures")
    store = reopen(home)
    assert (store.pictures.get("painted"), store.pictures.get("previous")) == (plain(26), STRIPES)


def test_a_gallery_opens(home):
    shutil.copytree(SAMPLES.parent / "gallery", home / "pictures", dirs_exist_ok=True)
    assert list(reopen(home).pictures.gallery().values()) == [plain(7)]


def test_sound_files_give_no_notice(home):
    assert use_everything(home) == []


@pytest.mark.parametrize("name", FILES)
def test_a_newer_file_is_left_untouched(home, name):
    newer = b"format: 99\n{something else entirely}"
    (home / name).write_bytes(newer)
    notice, *refusals = use_everything(home)
    assert "newer version" in notice
    assert set(refusals) <= {"Cannot save: a newer version's file is in the way. Play goes on."}
    assert Path(name).name in notice
    assert (home / name).read_bytes() == newer


DAMAGE = {
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "binary": lambda data: bytes(range(256))[::-1],
    "cut short": lambda data: data[: len(data) // 2].rstrip(),
}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (name, damage)
        for name in FILES
        for damage in DAMAGE
        if name != "settings.txt" or damage in ("zeroed", "binary")  # or only lines are lost
    ],
)
def test_a_damaged_file_is_set_aside_and_told_once(home, name, damage):
    ruin = DAMAGE[damage]((home / name).read_bytes())
    (home / name).write_bytes(ruin)
    assert use_everything(home) == [f"Damaged file set aside: {name}.damaged"]
    assert (home / f"{name}.damaged").read_bytes() == ruin
    assert use_everything(home) == []


def test_one_damaged_file_never_replaces_another(home):
    for ruin in ("first\0", "second\0"):
        (home / "settings.txt").write_text(ruin)
        reopen(home)
    kept = [path.read_text() for path in sorted(home.glob("settings*"))]
    assert kept == ["first\0", "second\0"]


@pytest.mark.parametrize("record", ["game: calculation\nmoves: 15", "game: whist\nmoves:"])
def test_a_save_that_cannot_be_played_gives_way_to_the_next(home, record):
    (home / "games/calc/saved/a.txt").write_text(f"deal: 1\ndate: 2026-12-26\n{record}\n")
    store = reopen(home)
    assert unfinished(store, "calc").match.deal == 1992
    assert store.take_notices() == ["Damaged file set aside: games/calc/saved/a.txt.damaged"]


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(st.sampled_from(FILES), st.data())
def test_no_damage_stops_play(name, data):
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(SAMPLES, Path(folder, "home"))
        (home / name).write_bytes(data.draw(damaged((home / name).read_bytes())))
        assert len(use_everything(home)) <= (4 if name == "settings.txt" else 2)


def test_version_2_opens_whole(tmp_path):
    store = reopen(shutil.copytree(SAMPLES.parent.parent / "2" / "home", tmp_path / "home"))
    ended, kept = waiting(store, "brag")
    assert (ended.notes.unseen, ended.match.forfeit, ended.uncounted) == (True, "resign", "")
    assert (kept.notes.opponent, kept.notes.layout) == ("gentle", Match("brag", 1).moves()[3])
    assert tally(store, "brag", group="best").played == played(store, "brag") == 1
    assert recent(store, "brag")[0].details.ended == "resign"
    assert unfinished(store, "calc").notes.replays == 2
    assert begin(store, "calc", Match("calculation", 5)).assisted
    assert sorted(store.pictures.drafts().values()) == [plain(3), plain(4)]
    assert store.take_notices() == []


def test_version_2_keeps_a_match_its_options_and_the_figures_of_its_games(tmp_path):
    store = reopen(shutil.copytree(SAMPLES.parent.parent / "2" / "home", tmp_path / "home"))
    session = unfinished(store, "cribbage")
    assert session.match.options == {
        "pegging": "standard",
        "counting": "muggins",
        "dealer": "player",
    }
    assert session.standing == ((0, 1), 3, True, False)
    assert tally(store, "cribbage", group=MATCHES)[:2] == (1, 0)
    assert (
        figures.read(store.files_of("cribbage").analyses()["000001"]).counts["skunks against"] == 1
    )


def test_version_3_opens_whole(tmp_path):
    store = reopen(shutil.copytree(DATA / "formats/3/home", tmp_path / "home"))
    assert (tally(store).spread, tally(store).form) == ({0: 1}, ((False, 0),))
    assert [result.record for result in recent(store)] == ["000002"]
    days = {str(day): entry[:3] for day, entry in history_of(store).days.items()}
    assert days == {"2027-03-13": (None, "begun", None), "2027-03-14": (0, "lost", 0)}
    assert str(unfinished(store, "calc").notes.daily) == "2027-03-13"
    assert store.take_notices() == []


def test_version_4_and_its_log_open_whole_with_no_record_left(tmp_path):
    home = shutil.copytree(DATA / "formats/4/home", tmp_path / "home")
    assert recorded(reopen(home), "brag").forfeit == "resign"
    for folder in home.glob("games/*/finished"):
        shutil.rmtree(folder)
    store = reopen(home)
    assert [tally(store, assisted=was)[:2] for was in (False, True)] == [(2, 1), (2, 0)]
    assert str(unfinished(store, "brag").standing) == "0-1 to 2"
    assert history_of(store).days[date(2026, 12, 25)][:3] == (0, "lost", 0)
    assert (played(store, "hi-lo"), store.take_notices()) == (0, [])
