"""No stream, name or signal ends a command with a traceback."""

import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from retro.store import open_store
from tests.commands import DATA, ROOT
from tests.store.helpers import unfinished

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="these use Linux's shell and devices"
)
RECORD = DATA / "calculation-win.txt"


def shell(line):
    line = f'retro() {{ "{sys.executable}" -m retro "$@"; }}; {line}'
    return subprocess.run(["bash", "-c", line], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("retro solve monte-carlo --deal 3 >/dev/full", "standard output: No space left on device"),
        (f"retro replay {RECORD} >&-", "standard output: it is closed"),
        ("echo look | retro calc --script - >&-", "standard output: it is closed"),
        ("retro replay - <&-", "standard input: it is closed"),
        ("retro calc --script - <&-", "standard input: it is closed"),
        ("retro calc --script /dev/zero", "/dev/zero: this is not a text file"),
        (
            "ulimit -v 1500000; yes | tr -d '\\n' | retro calc --script -",
            "standard input: line 1 is longer than 100,000 characters",
        ),
    ],
)
def test_a_broken_stream_gets_one_line(line, message):
    done = shell(line)
    assert (done.returncode, done.stderr) == (1, f"retro: {message}\n")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_fault_that_cannot_be_told_still_has_its_status(redirection):
    done = shell(f"retro replay nowhere.txt {redirection}")
    assert (done.returncode, done.stdout) == (1, "")


def test_a_name_that_the_console_cannot_print(tmp_path):
    Image.new("RGB", (32, 44), "white").save(tmp_path / "Фото.png")
    done = shell(f"PYTHONIOENCODING=cp1252 retro back import {tmp_path}/Фото.png")
    assert (done.returncode, done.stderr) == (0, "")
    assert open_store().pictures.get("painted")


def test_a_script_is_obeyed_without_being_held_in_memory(tmp_path):
    with (tmp_path / "long.txt").open("w") as script:
        script.write("look\nnonsense\n" + "# comment\n" * 10_000)
        script.truncate(3 * 10**9)  # a sparse file
    done = shell(f"ulimit -v 1500000; retro calc --script {tmp_path}/long.txt")
    assert '"frame": 0' in done.stdout and "line 2: cannot obey" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("then", ["", "wait 99999999\n"], ids=["reading", "running"])
def test_a_signal_saves_and_ends_a_script(number, then):
    command = [sys.executable, "-m", "retro", "calc", "--deal", "7", "--script", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as child:
        os.write(child.stdin.fileno(), f"key 5\nlook\n{then}".encode())
        child.stdout.readline()
        child.send_signal(number)
        assert (child.wait(60), child.stderr.read()) == (128 + number, "")
    assert unfinished(open_store(), "calc").match.history == ["H5"]
