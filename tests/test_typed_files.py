"""Files as people type and name them."""

import pytest

from retro.play import settings
from retro.store.backends.files import home
from tests.commands import retro
from tests.store.helpers import reopen

TYPED = """\
# The format of this file is simple. Format: 2 is not here yet.
format: 1
volume: 25%   # for the evening
this line is wrong
Mute: Yes
"""


def test_a_bad_line_of_the_settings_costs_that_line_and_is_named(tmp_path):
    (tmp_path / "settings.txt").write_text(TYPED)
    store = reopen(tmp_path)
    assert (settings.volume(store), settings.MUTE.get(store)) == (25, True)
    [notice] = store.take_notices()
    assert "line 4" in notice and "this line is wrong" in notice


def test_a_change_keeps_every_comment_and_every_other_line(tmp_path):
    (tmp_path / "settings.txt").write_text(TYPED)
    settings.next_volume(reopen(tmp_path))
    assert (tmp_path / "settings.txt").read_text() == TYPED.replace("25%", "10")


@pytest.mark.parametrize("line", ["volume: loud", "volume: 250", "mute: 3", "monitor: round"])
def test_a_value_that_cannot_be_used_is_named(tmp_path, line):
    (tmp_path / "settings.txt").write_text(line)
    store = reopen(tmp_path)
    values = settings.volume(store), settings.MUTE.get(store), settings.monitor(store)
    assert values == (100, False, "tube")
    [notice] = store.take_notices()
    assert line.partition(":")[0] in notice


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_script_with_a_russian_name_is_read_right(tmp_path, encoding):
    (tmp_path / "script.txt").write_text("shot игра11.png\n", encoding)
    assert retro("calc", "--script", "script.txt", cwd=tmp_path).returncode == 0
    assert (tmp_path / "игра11.png").exists()


@pytest.mark.parametrize(
    "command", ["replay {}", "cardpro --speed {}", "calc --script {}", "back import {}", "calc {}"]
)
def test_an_escape_sequence_in_a_name_is_shown_as_text(command):
    done = retro(*command.format("a\x1b]0;x\a\x9b2J.toml").split())
    assert done.returncode and "2J" in done.stderr
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_a_relative_xdg_folder_is_ignored(tmp_path, monkeypatch):
    monkeypatch.delenv("RETRO_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    monkeypatch.chdir(tmp_path)
    assert tmp_path not in home().parents
