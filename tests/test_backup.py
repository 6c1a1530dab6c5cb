"""`retro backup` and `retro restore`, with good files and bad ones."""

import io
import random
import shutil
import subprocess
import sys
import zipfile

import pytest

from retro.play import merge
from retro.play.games import Games
from retro.store import Store, backup_file, home, open_store
from retro.store.backup_file import MANIFEST, BadBackup
from retro.support.steps import run_to_end
from tests.commands import DATA, ROOT, retro
from tests.play.test_merge import all_of, backup_of, full_device
from tests.store.helpers import contents, lose, played, reopen, win

RECORD, LOG = "games/calc/finished/000001.txt", "games/calc/results.txt"
EVERYTHING = (
    "Added 2 finished games, 1 game in progress, 1 card back, 1 setting and 1 speed profile."
)


@pytest.fixture(scope="module")
def files():
    with zipfile.ZipFile(io.BytesIO(backup_of(full_device()))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def restored(store, data):
    return run_to_end(merge.restore(Games(store), data))


def test_a_backup_carries_everything_to_a_new_device(tmp_path, monkeypatch):
    win(open_store()), lose(open_store())
    printed, file = retro("stats").stdout, tmp_path / "my games.zip"
    assert retro("backup", file).returncode == retro("backup", file).returncode == 0
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "new"))
    assert retro("restore", file).stdout == "Added 2 finished games.\n"
    assert retro("restore", file).stdout.startswith("Nothing was added")
    assert retro("stats").stdout == printed


def test_version_1_restores_whole():
    store = Store.in_memory()
    assert restored(store, (DATA / "formats/1/backup.zip").read_bytes()) == EVERYTHING
    assert all_of(store) == all_of(full_device())


def test_a_file_that_is_not_ours_is_replaced_only_by_force(tmp_path):
    (file := tmp_path / "photos.zip").write_bytes(mine := zipped({"holiday.png": b"sun"}))
    done = retro("backup", file)
    assert (done.returncode, "--force" in done.stderr, file.read_bytes()) == (1, True, mine)
    assert retro("backup", file, "--force").returncode == 0 and file.read_bytes() != mine


def test_a_damaged_file_is_left_out_but_a_newer_one_stops_the_backup(tmp_path):
    win(open_store()), lose(open_store())
    (home() / RECORD).write_text("rubbish")
    assert "Damaged file set aside" in retro("backup", tmp_path / "a.zip").stderr
    assert (
        restored(Store.in_memory(), (tmp_path / "a.zip").read_bytes()) == "Added 2 finished games."
    )
    (home() / RECORD).write_text("format: 99\n")
    done = retro("backup", tmp_path / "b.zip")
    assert (done.returncode, (tmp_path / "b.zip").exists()) == (1, False)
    assert "from a newer version" in done.stderr


REZIPPED = {
    "in a folder": lambda files: {f"My backup (1)/{name}": data for name, data in files.items()},
    "on macOS": lambda files: {
        **{f"b/{name}": data for name, data in files.items()},
        **{f"__MACOSX/b/{n.rpartition('/')[0]}/._{n.rpartition('/')[2]}": b"\0\5" for n in files},
        **{"b/": b"", "b/.DS_Store": b"\0", "b/games/calc/saved/._a.txt": b"\0\5"},
    },
    "by PowerShell": lambda files: {f"b/{n}".replace("/", "\\"): data for n, data in files.items()},
    "with notes": lambda files: files | {"notes.txt": b"mine", "games/Thumbs.db": b"\0"},
    "after Notepad": lambda files: {
        name: data.decode().replace("\n", "\r\n").encode("utf-16") for name, data in files.items()
    },
}


@pytest.mark.parametrize("how", REZIPPED)
def test_a_backup_that_was_zipped_again_restores_as_before(files, how):
    assert restored(store := Store.in_memory(), zipped(REZIPPED[how](files))) == EVERYTHING
    assert all_of(store) == all_of(full_device())


def test_an_unzipped_backup_is_a_data_folder(files, tmp_path):
    (tmp_path / "b.zip").write_bytes(zipped(files))
    shutil.unpack_archive(tmp_path / "b.zip", tmp_path / "b")
    assert all_of(reopen(tmp_path / "b")) == all_of(full_device())
    assert "zip it again" in retro("restore", tmp_path / "b").stderr


def with_password(files):
    data = bytearray(zipped(files))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD = {
    "not a backup, which is a zip": lambda files: b"",
    "damaged or incomplete": lambda files: zipped(files)[:-40],
    f"it has no {MANIFEST}": lambda files: zipped({"holiday.png": b"sun"}),
    "several backups": lambda files: zipped(files | {f"old/{MANIFEST}": files[MANIFEST]}),
    "newer version; upgrade": lambda files: zipped(files | {MANIFEST: b"format: 2\n"}),
    f"{MANIFEST} is damaged": lambda files: zipped(files | {MANIFEST: b"hello"}),
    "outside its folder: ../x": lambda files: zipped(files | {"../x.txt": b""}),
    "outside its folder: /etc": lambda files: zipped(files | {"/etc/x.txt": b""}),
    "outside its folder: games/..": lambda files: zipped(files | {"games\\..\\..\\x.txt": b""}),
    "outside its folder: C:": lambda files: zipped(files | {"C:x.txt": b""}),
    f"{RECORD} in it is damaged": lambda files: zipped(files | {RECORD: files[RECORD][:-9]}),
    f"{RECORD} in it is from a newer": lambda files: zipped(files | {RECORD: b"format: 99\n"}),
    f"{LOG} in it is damaged": lambda f: zipped(f | {LOG: f[LOG].replace(b"=300", b"=900")}),
    f"{LOG} in it is from a newer": lambda files: zipped(files | {LOG: b"format: 2\n"}),
    "painted.txt in it is damaged": lambda files: zipped(files | {"pictures/painted.txt": b"x"}),
    "settings.txt in it is damaged": lambda files: zipped(files | {"settings.txt": b"\0"}),
    "this version lacks: snap": lambda files: zipped(files | {"games/snap/results.txt": b""}),
    "larger than 1 MB": lambda files: zipped(files | {RECORD: bytes(1_000_001)}),
    "has a password": with_password,
    "unusual way": lambda files: zipped(files, zipfile.ZIP_LZMA),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(files, cause):
    store = Store.in_memory()
    with pytest.raises(BadBackup) as refusal:
        restored(store, BAD[cause](files))
    assert cause in str(refusal.value) and store.backend.texts == {}


def test_the_command_says_one_line_and_leaves_the_data_alone(files, tmp_path):
    win(open_store())
    before, file = contents(home()), tmp_path / "b.zip"
    file.write_bytes(zipped(files | {"../\x1b[2J.txt": b""}))
    for name in (file, tmp_path / "missing.zip"):
        done = retro("restore", name)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert name.name in done.stderr and "\x1b" not in done.stderr
    assert contents(home()) == before


def test_any_damage_is_refused_or_harmless(files):
    whole, rng, refused = zipped(files), random.Random(1), 0
    for _ in range(300):
        data, store = bytearray(whole), Store.in_memory()
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            restored(store, bytes(data))
            assert played(store) == 2
        except BadBackup:
            refused += 1
            assert store.backend.texts == {}
    assert refused > 150


def huge(path, files):
    with path.open("wb") as file:
        file.truncate(50 * 10**9)


def bomb(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, files[MANIFEST])
        with archive.open(LOG, "w") as log:
            for _ in range(600):
                log.write(bytes(10**6))


def lying_bomb(path, files):
    bomb(path, files)
    data = bytearray(path.read_bytes())
    size = data.rindex(b"PK\x01\x02") + 24
    data[size : size + 4] = (1000).to_bytes(4, "little")
    path.write_bytes(data)


def crowd(path, files):
    path.write_bytes(zipped(dict.fromkeys(map(str, range(backup_file.MOST_FILES + 1)), b""), 0))


def long_junk(path, files):
    path.write_bytes(zipped(files | {LOG: b"x\n" * 70_000_000}))


@pytest.mark.slow
@pytest.mark.parametrize("make", [huge, bomb, lying_bomb, crowd, long_junk])
def test_a_file_past_the_limits_is_refused_within_a_cap_on_memory_and_time(files, tmp_path, make):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    make(tmp_path / "b.zip", files)
    command = [sys.executable, "-m", "retro", "restore", tmp_path / "b.zip"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n"), contents(home())) == (1, 1, {})
