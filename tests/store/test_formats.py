"""The samples in tests/data/formats are never regenerated: every release must open them."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro.bots.cribbage import figures
from retro.match import Match
from tests.store.damage import damaged
from tests.store.helpers import DATA, STRIPES, WIN, contents, lose, plain, played, reopen

SAMPLES = DATA / "formats/1/home"
FILES = sorted(contents(SAMPLES))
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
    for name in ("000001", "000002"):
        if text := store.finished_record("calc", name):
            Match.from_record(text)
    for category in CATEGORIES:
        store.waiting(category)
        if session := store.unfinished(category):
            session.play("resign")
    store.start("tiles", Match("tiles", 3))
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
    assert store.statistics("calc") == ((1, 1, 0, 1, 300, 1, 300), (1, 0, 0, 0, 5, 1, 5))
    recent = [(r.deal, r.score, r.won, r.assisted, r.name) for r in store.recent("calc", 9)]
    assert recent == [(1992, 5, False, True, "000002"), (1992, 300, True, False, "000001")]
    assert Match.from_record(store.finished_record("calc", "000001")).history == list(WIN)
    tiles = store.unfinished("tiles")
    assert (tiles.match.deal, tiles.match.options, tiles.match.ticks) == (3, {"seconds": 180}, 73)
    assert (len(tiles.match.history), len(tiles.match.undone), tiles.assisted) == (2, 1, True)
    assert store.start("tiles", Match("tiles", 3)).assisted
    assert store.take_notices() == []
    assert contents(home) == contents(SAMPLES)
    store.unfinished("calc").play("resign")  # the lost game, taken up again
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


@pytest.mark.parametrize("ruin", ["rubbish", "format: 1\nlast: 2\n", "format: 99\n", None])
def test_statistics_are_made_again_from_the_records(home, ruin):
    path = home / "games/calc/statistics.txt"
    expected = reopen(home).statistics("calc")
    path.unlink() if ruin is None else path.write_text(ruin)
    assert reopen(home).statistics("calc") == expected
    lose(reopen(home))
    assert played(reopen(home)) == 3


@pytest.mark.parametrize("record", ["game: calculation\nmoves: 15", "game: whist\nmoves:"])
def test_a_save_that_cannot_be_played_gives_way_to_the_next(home, record):
    (home / "games/calc/saved/a.txt").write_text(f"deal: 1\ndate: 9999\n{record}\n")
    store = reopen(home)
    assert store.unfinished("calc").match.deal == 1992
    assert store.take_notices() == ["Damaged file set aside: games/calc/saved/a.txt.damaged"]


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(st.sampled_from(FILES), st.data())
def test_no_damage_stops_play(name, data):
    with tempfile.TemporaryDirectory() as folder:
        home = shutil.copytree(SAMPLES, Path(folder, "home"))
        (home / name).write_bytes(data.draw(damaged((home / name).read_bytes())))
        assert len(use_everything(home)) <= (4 if name == "settings.txt" else 2)


def test_version_1_statistics_get_their_levels_from_the_records_or_else_keep_their_totals(tmp_path):
    store = reopen(tmp_path)
    for deal, seconds in enumerate((180, 600, 600), 1):
        session = store.start("tiles", Match("tiles", deal, seconds=seconds))
        for move in (session.match.moves()[0], "resign"):
            session.play(move)
    shutil.copy(SAMPLES.parent / "tiles-statistics.txt", tmp_path / "games/tiles/statistics.txt")

    def played_by_level():
        return {
            level: both.plain.played for level, both in reopen(tmp_path).levels("tiles").items()
        }

    assert played_by_level() == {"seconds=180": 1, "seconds=600": 2}
    assert [result.resigned for result in reopen(tmp_path).recent("tiles", 9)] == [True] * 3
    (tmp_path / "games/tiles/finished/000002.txt").unlink()
    assert played_by_level() == {"earlier": 3}


def test_version_2_opens_whole(tmp_path):
    store = reopen(shutil.copytree(SAMPLES.parent.parent / "2" / "home", tmp_path / "home"))
    ended, waiting = store.all_unfinished("brag")
    assert (ended.unseen, ended.match.forfeit, ended.uncounted) == (True, "resign", None)
    assert waiting.notes == {"opponent": "gentle", "layout": Match("brag", 1).moves()[3]}
    assert store.levels("brag")["best"].plain.played == played(store, "brag") == 1
    assert [(result.resigned, result.level) for result in store.recent("brag", 9)] == [
        (True, "best")
    ]
    assert store.unfinished("calc").notes == {"replays": "2"}
    assert store.start("calc", Match("calculation", 5), False).assisted
    assert sorted(store.pictures.drafts().values()) == [plain(3), plain(4)]
    assert store.take_notices() == []


def test_version_2_keeps_a_match_its_options_and_the_figures_of_its_games(tmp_path):
    store = reopen(shutil.copytree(SAMPLES.parent.parent / "2" / "home", tmp_path / "home"))
    session = store.unfinished("cribbage")
    assert session.match.options == {
        "pegging": "standard",
        "counting": "muggins",
        "dealer": "player",
    }
    assert session.standing == ((0, 1), 3, True, False)
    assert store.series("cribbage").plain[:2] == (1, 0)
    assert figures.read(store.analyses("cribbage").load()["000001"]).counts["skunks against"] == 1
