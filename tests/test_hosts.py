"""The desktop's clock, its gamepads, and starts that go wrong. None of these needs a display."""

import struct
import subprocess
import sys

import pytest
import pyxel

from retro.commands import executable as app
from retro.hosts.controls import Controls
from retro.hosts.engine_clock import EngineClock, rounding_up_after
from retro.machines.amiga import Amiga
from retro.machines.events import Key
from retro.machines.geometry import TUBE, lay_out
from tests.commands import ROOT
from tools.player import Player

DAY = 86_400
WITHOUT_PYXEL = (
    sys.executable,
    "-c",
    "import sys, retro.commands.main as c; sys.modules['pyxel'] = None; sys.exit(c.main())",
)


class Time:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.mark.parametrize("fps", [50, 60])
@pytest.mark.parametrize(("days", "gap"), [(0, 0), (1, 0.016), (4, 0.032), (30, 0.256)])
def test_frames_keep_true_time_however_coarse_the_engines_are(fps, days, gap):
    clock, gap = EngineClock(fps, time := Time()), gap or 1 / fps
    time.now = days * DAY
    assert clock.frames_due() <= 1, "a sleep is not made up for"
    frames = 0
    for _ in range(round(64 / gap)):
        time.now += gap
        frames += clock.frames_due()
    assert frames == pytest.approx(64 * fps, abs=2)


def test_an_old_window_is_opened_afresh_only_when_its_player_comes_back():
    clock = EngineClock(50, time := Time())
    time.now = DAY
    clock.note_input()
    time.now = 30 * DAY
    assert not clock.wants_new_window
    clock.note_input()
    assert clock.wants_new_window


def test_the_engine_rounds_upwards_and_our_own_code_as_usual():
    def single(value):
        return struct.unpack("f", struct.pack("f", value))[0]

    week, seen = 2.0**29, []
    step = rounding_up_after(lambda: seen.append(single(week + 20)))
    try:
        step(), step()
        between = single(week + 20)
    finally:
        with pytest.raises(ZeroDivisionError):  # which leaves the usual rounding in force
            rounding_up_after(lambda: 1 / 0)()
    assert seen == [week, week] and between > week


@pytest.fixture
def pad(monkeypatch):
    """Returns the keys that one frame of these axes and buttons presses."""
    state = {}
    for name, value in {"input_keys": [], "mouse_x": 0, "mouse_y": 0}.items():
        monkeypatch.setattr(pyxel, name, value, raising=False)
    for name in ("btn", "btnp", "btnv"):
        monkeypatch.setattr(pyxel, name, lambda code: state.get(code, 0))
    monkeypatch.setattr(pyxel, "btnr", lambda code: False)
    controls = Controls(lambda x, y: (x, y))

    def frame(**values):
        state.clear()
        state.update({getattr(pyxel, name): value for name, value in values.items()})
        return [event.name for event in controls.poll() if isinstance(event, Key) and event.down]

    return frame


def test_a_stick_that_jitters_makes_one_move_for_one_push(pad):
    push = [0, 15_900, 16_100, 15_800, 16_300, 15_000, 17_000, 30_000, 15_900, 16_100, 2000]
    assert [name for x in push * 2 for name in pad(GAMEPAD1_AXIS_LEFTX=x)] == ["RIGHT"] * 2


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_any_gamepad_plays(pad, number):
    state = {f"GAMEPAD{number}_BUTTON_A": True, f"GAMEPAD{number}_AXIS_LEFTY": -30_000}
    assert pad(**state) == ["PAD_A", "UP"]


def test_the_amiga_has_lines_and_corners_at_1280_by_720():
    layout = lay_out(Amiga.signal, (1280, 720), TUBE)
    (player := Player()).wait(100)
    photo, edge = player.photo(1280, 720), layout.picture.x - layout.border[0]
    column = [photo.getpixel((edge + 1, y)) for y in range(720)]
    assert set(column[:3]) == {(0, 0, 0)} and column[360] != (0, 0, 0)
    assert column[360:363] == column[363:366] and len(set(column[360:363])) > 1


def test_on_a_mac_the_bare_executable_shows_the_menu(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert not app.in_terminal()


@pytest.mark.parametrize("command", ["calc", "cardpro", "cardpro --script -", "web"])
def test_a_pyxel_that_cannot_be_imported_gets_one_line(command):
    words = [*WITHOUT_PYXEL, *command.split()]
    done = subprocess.run(words, cwd=ROOT, input="", capture_output=True, text=True)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert done.stderr.startswith("retro: Pyxel cannot be loaded")


def test_without_pyxel_calc_goes_on_in_the_terminal():
    pytest.importorskip("termios")
    from tools.terminal_player import TerminalPlayer

    with TerminalPlayer("calc", start=WITHOUT_PYXEL) as player:
        player.shows("Press any key")
        assert b"Pyxel cannot be loaded" in player.sent
