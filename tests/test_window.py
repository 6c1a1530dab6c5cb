"""Both programs in a real window under Xvfb, worked by xdotool."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab

from retro.calc.program import Calc
from retro.hosts.script import Driver
from retro.machines.amiga import Amiga
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.geometry import MODES, lay_out
from retro.match import Match
from retro.store import open_store
from tests.commands import ROOT

pytestmark = pytest.mark.window
CGA = CgaRenderer.signal
# As on Windows and macOS, whose Pyxel keeps SDL to itself.
WITHOUT_SDL = (
    "-c",
    "import retro.cli, retro.hosts.sdl as s; s._sdl = lambda: None; retro.cli.main()",
)


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def eventually(probe):
    for _ in range(300):
        if found := probe():
            return found
        time.sleep(0.1)
    raise AssertionError("nothing happened in 30 seconds")


class Desktop:
    def __init__(self, display):
        # With the real sound driver, and no sound device.
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("SDL_", "WAYLAND"))}
        self.env["DISPLAY"] = display
        self.process = None

    def run(self, *command):
        words = list(map(str, command))
        return subprocess.run(words, env=self.env, capture_output=True, text=True).stdout.strip()

    def open(self, title, *arguments, start=("-m", "retro")):
        self.process = subprocess.Popen(
            [sys.executable, *start, *arguments],
            cwd=ROOT,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        search = "xdotool", "search", "--onlyvisible", "--pid", self.process.pid
        eventually(lambda: self.run(*search))
        time.sleep(2)
        self.window = self.run(*search)
        assert title in self.run("xdotool", "getwindowname", self.window)
        self.run("xdotool", "windowfocus", "--sync", self.window)

    def size(self):
        geometry = self.run("xdotool", "getwindowgeometry", self.window)
        return tuple(map(int, re.search(r"(\d+)x(\d+)", geometry).groups()))

    def point(self, x, y, signal=Amiga.signal, mode="tube"):
        """At a pixel of a machine's picture."""
        left, top, width, height = lay_out(signal, self.size(), mode).picture
        at = (
            left + int((x + 0.5) * width / signal.width),
            top + int((y + 0.5) * height / signal.height),
        )
        self.run("xdotool", "mousemove", "--window", self.window, *at, "sleep", 0.3)

    def picture(self):
        geometry = self.run("xdotool", "getwindowgeometry", self.window)
        x, y = map(int, re.search(r"(-?\d+),(-?\d+)", geometry).groups())
        width, height = self.size()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.env["DISPLAY"])

    def click(self, x, y, mode="tube"):
        self.point(x, y, mode=mode)
        self.run("xdotool", "click", 1, "sleep", 0.3)

    def saved(self, moves):
        def match():
            paths = Path(self.env["RETRO_HOME"]).glob("games/*/saved/*.txt")
            matches = [Match.from_record(path.read_text()) for path in paths]
            return next((match for match in matches if len(match.history) >= moves), None)

        return eventually(match)


@pytest.fixture
def desktop(display):
    desktop = Desktop(display)
    yield desktop
    desktop.run("setxkbmap", "us")
    desktop.process.send_signal(signal.SIGINT)
    try:
        assert (desktop.process.communicate(timeout=30)[0], desktop.process.returncode) == (b"", 0)
    finally:
        desktop.process.kill()


def test_calc_takes_keys_from_the_top_row_the_pad_and_azerty(desktop):
    desktop.open("CALC", "calc", "--deal", "1992")
    assert desktop.size() == (1144, 856)
    desktop.run("xdotool", "key", "5", "KP_4", "KP_6")
    assert desktop.saved(3).history == ["H5", "H4", "H6"]
    desktop.run("setxkbmap", "fr")
    time.sleep(0.5)
    desktop.run("xdotool", "key", "14", "sleep", 0.5)  # the key code of the top row's 5
    assert desktop.saved(4).history == ["H5", "H4", "H6", "H5"]


def test_card_pro_takes_a_drag(desktop):
    desktop.open("Card Pro 2", "cardpro", "calculation", "--deal", "1992")
    assert desktop.size() == (1056, 840)
    desktop.point(36, 158)
    desktop.run("xdotool", "mousedown", 1, "sleep", 0.3)
    desktop.run("xdotool", "mousemove_relative", 3 * 126, 0, "sleep", 0.3)
    desktop.run("xdotool", "mouseup", 1)
    assert desktop.saved(1).history == ["H6"]


@pytest.mark.parametrize("mode", MODES)
def test_the_corner_cards_answer_at_an_odd_window_size(desktop, mode):
    desktop.open("Card Pro 2", "cardpro", "poker-patience", "--deal", "1", "--monitor", mode)
    desktop.run("xdotool", "windowsize", desktop.window, 1111, 601, "sleep", 1)
    for x, y in ((6, 18), (168, 236), (168, 18), (6, 236)):
        desktop.click(x, y, mode)
    grid = Match("poker-patience", 1).view(0).grid
    assert desktop.saved(2).history == [f"{grid[0]}-{grid[24]}", f"{grid[4]}-{grid[20]}"]


def test_the_clock_stops_while_the_window_is_hidden(desktop):
    desktop.open("Card Pro 2", "cardpro", "twenty-ones", "--deal", "1")
    desktop.run("xdotool", "key", "1")
    desktop.saved(1)
    desktop.run("xdotool", "windowunmap", "--sync", desktop.window, "sleep", 1)
    hidden_at = desktop.saved(1).ticks
    time.sleep(3)
    assert desktop.saved(1).ticks == hidden_at
    desktop.run("xdotool", "windowmap", "--sync", desktop.window)
    assert eventually(lambda: desktop.saved(1).ticks > hidden_at)


def test_a_real_double_click_and_a_held_key_make_one_move_each(desktop):
    desktop.open("CALC", "calc", "--deal", "7")
    desktop.point(300, 150, CGA)
    desktop.run("xdotool", "click", "--repeat", 2, "--delay", 150, 1, "sleep", 1)
    desktop.run("xdotool", "keydown", "7", "sleep", 1.5, "keyup", "7", "key", "8")
    assert desktop.saved(3).history == ["H5", "H7", "H8"]


def test_letters_and_shortcuts_work_under_a_russian_layout(desktop):
    u, y, z, ctrl, shift = 30, 29, 52, 37, 50  # key codes
    desktop.run("setxkbmap", "ru")
    desktop.open("CALC", "calc", "--deal", "7")
    desktop.run("xdotool", "key", "14", "15", "16", "sleep", 0.5)
    for keys, moves in (([u], 2), ([ctrl, z], 1), ([ctrl, shift, z], 2), ([y], 3)):
        desktop.run("xdotool", "key", "--delay", 100, "+".join(map(str, keys)))
        assert eventually(lambda moves=moves: len(desktop.saved(0).history) == moves)


def test_alt_r_does_not_restart_and_alt_enter_keeps_step_with_f11(desktop):
    def setting():
        path = Path(desktop.env["RETRO_HOME"], "settings.txt")
        return path.exists() and path.read_text()

    desktop.open("CALC", "calc", "--deal", "7")
    desktop.run("xdotool", "key", "--delay", 0, "alt+r", "sleep", 1, "key", "5")
    assert desktop.saved(1).history == ["H5"] and desktop.process.poll() is None
    desktop.run("xdotool", "key", "--delay", 0, "alt+Return")
    assert eventually(lambda: "fullscreen: true" in (setting() or ""))
    desktop.run("xdotool", "sleep", 1, "key", "F11")
    assert eventually(lambda: "fullscreen: false" in setting())


@pytest.mark.parametrize("start", [("-m", "retro"), WITHOUT_SDL], ids=["sdl", "report"])
def test_the_window_shows_what_photo_does_and_never_crops_as_it_is_resized(desktop, start):
    Path(desktop.env["RETRO_HOME"], "settings.txt").write_text("no-flashing: true")
    expected = Driver(Calc(open_store(), 7))
    desktop.run("xdotool", "mousemove", 1599, 899)
    desktop.open("CALC", "calc", "--deal", "7", start=start)
    desktop.run("xdotool", "windowmove", desktop.window, 0, 0)
    for size in ((640, 400), (700, 500), (1500, 850), (900, 640)):
        desktop.run("xdotool", "windowsize", desktop.window, *size, "sleep", 1)
        desktop.run("xdotool", "key", "x")  # hides the mouse's cell
        assert eventually(
            lambda: desktop.picture().tobytes() == expected.photo(*desktop.size()).tobytes()
        )
        assert desktop.size() == size
