"""Faults that only Windows has. `make test-windows` runs these."""

import subprocess
import sys
import threading

import pytest

from retro.store.backends import files
from tests.commands import DATA, ROOT, looks, retro
from tests.store.helpers import play, reopen, unfinished

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="these need Windows")


@pytest.mark.parametrize("move", ["H6", "resign"], ids=["write", "removal"])
def test_a_file_that_a_scanner_is_reading_is_waited_for(tmp_path, move):
    session = play(store := reopen(tmp_path), ["H5"])
    reader = next(tmp_path.glob("games/calc/saved/*.txt")).open()
    threading.Timer(0.1, reader.close).start()
    session.play(move)
    assert store.take_notices() == []
    left = unfinished(reopen(tmp_path), "calc")
    assert (left and left.match.history) == (["H5", "H6"] if move == "H6" else None)


def test_a_file_that_stays_open_is_named_as_the_cause_and_written_later(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "HELD_TIMEOUT", 0.01)
    session = play(store := reopen(tmp_path), ["H5"])
    with next(tmp_path.glob("games/calc/saved/*.txt")).open():
        session.play("H6")
    assert "open in another program" in store.take_notices()[0]
    store.flush()
    assert unfinished(reopen(tmp_path), "calc").match.history == ["H5", "H6"]


def test_a_reader_that_leaves_ends_a_script_quietly():
    command = [sys.executable, "-m", "retro", "calc", "--script", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        child.stdout.close()
        child.stdin.write(b"look\n" * 50)
        child.stdin.close()
        assert (child.stderr.read(), child.wait()) == (b"", 1)


def test_the_web_is_exported_to_a_name_that_the_pipe_cannot_spell(tmp_path):
    done = retro("web", tmp_path / "web猫")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "web猫" / "calc.html").exists()


@pytest.mark.parametrize(
    ("program", "script"), [("calc", "calc-win"), ("cardpro calculation", "cardpro-calculation")]
)
def test_a_script_wins_in_each_program(program, script):
    lines = (DATA / "scripts" / f"{script}.txt").read_text() + "\nlook"
    seen = looks(retro(*program.split(), "--deal", 1992, "--script", "-", stdin=lines))
    assert "You win" in " ".join(seen[-1]["text"])
