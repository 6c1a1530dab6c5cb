"""Both programs in a real window under Xvfb, worked by xdotool."""

import ctypes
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
    "import retro.commands.main as c, retro.hosts.sdl as s; s.library = lambda: None; c.main()",
)

PLAINLY = ("-m", "retro")
both_ways = pytest.mark.parametrize("start", [PLAINLY, WITHOUT_SDL], ids=["sdl", "no-sdl"])


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def managed(desktop):
    """With a window manager, which a full screen and a close button need."""
    with subprocess.Popen(["openbox"], env=desktop.env, stderr=subprocess.DEVNULL) as manager:
        eventually(lambda: "window id" in desktop.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        yield desktop
        manager.terminate()


def eventually(probe):
    for _ in range(1500):
        if found := probe():
            return found
        time.sleep(0.02)
    raise AssertionError("nothing happened in 30 seconds")


def pointer_pixels(display):
    class Image(ctypes.Structure):
        _fields_ = (
            *((name, ctypes.c_short) for name in ("x", "y", "width", "height", "hot_x", "hot_y")),
            ("serial", ctypes.c_ulong),
            ("pixels", ctypes.POINTER(ctypes.c_ulong)),
        )

    xlib, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    fixes.XFixesGetCursorImage.restype = ctypes.POINTER(Image)
    connection = ctypes.c_void_p(xlib.XOpenDisplay(display.encode()))
    image = fixes.XFixesGetCursorImage(connection)[0]
    xlib.XCloseDisplay(connection)
    return [pixel >> 24 & 255 for pixel in image.pixels[: image.width * image.height]]


class Desktop:
    def __init__(self, display, frames_file):
        # With the real sound driver, and no sound device.
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("SDL_", "WAYLAND"))}
        self.env["DISPLAY"] = display
        self.env["PYTHONPATH"] = str(ROOT / "tests" / "frame_counter")
        self.env["FRAMES_FILE"] = str(frames_file)
        self.process, self.frames_file = None, frames_file
        frames_file.touch()

    def run(self, *command):
        words = list(map(str, command))
        return subprocess.run(words, env=self.env, capture_output=True, text=True).stdout.strip()

    def do(self, *command, frames=15):
        """With xdotool. The program then runs so many frames, however slow the machine is."""
        self.run("xdotool", *command)
        self.wait(frames)

    def wait(self, frames):
        end = self.frames_file.stat().st_size + frames
        eventually(lambda: self.frames_file.stat().st_size >= end)

    def open(self, title, *arguments, start=PLAINLY):
        self.process = subprocess.Popen(
            [sys.executable, *start, *arguments],
            cwd=ROOT,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.find(title)

    def find(self, title):
        search = "xdotool", "search", "--onlyvisible", "--pid", self.process.pid
        eventually(lambda: self.run(*search))
        self.wait(30)
        self.window = self.run(*search)
        assert title in self.run("xdotool", "getwindowname", self.window)
        self.run("xdotool", "windowfocus", "--sync", self.window)

    def close(self):
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.communicate(timeout=30)[0], self.process.returncode
        finally:
            self.process.kill()

    def has_system_pointer(self):
        return any(pointer_pixels(self.env["DISPLAY"]))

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
        # SDL notices only a device's motion, and the first of these moves is a jump.
        self.run("xdotool", "mousemove", "--window", self.window, at[0] - 1, at[1])
        self.do("mousemove_relative", 1, 0)

    def picture(self):
        geometry = self.run("xdotool", "getwindowgeometry", self.window)
        x, y = map(int, re.search(r"(-?\d+),(-?\d+)", geometry).groups())
        width, height = self.size()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.env["DISPLAY"])

    def click(self, x, y, mode="tube"):
        self.point(x, y, mode=mode)
        self.do("click", 1)

    def saved(self, moves):
        def match():
            paths = Path(self.env["RETRO_HOME"]).glob("games/*/saved/*.txt")
            matches = [Match.from_record(path.read_text()) for path in paths]
            return next((match for match in matches if len(match.history) >= moves), None)

        return eventually(match)


@pytest.fixture
def desktop(display, tmp_path_factory):
    desktop = Desktop(display, tmp_path_factory.mktemp("frames") / "count")
    yield desktop
    desktop.run("setxkbmap", "us")
    assert desktop.process.poll() == 0 or desktop.close() == (b"", 0)


def test_calc_takes_keys_from_the_top_row_the_pad_and_azerty(desktop):
    desktop.open("CALC", "calc", "--deal", "1992")
    assert desktop.size() == (1144, 856)
    desktop.run("xdotool", "key", "5", "KP_4", "KP_6")
    assert desktop.saved(3).history == ["H5", "H4", "H6"]
    desktop.run("setxkbmap", "fr")
    desktop.wait(15)
    desktop.do("key", "14")  # the key code of the top row's 5
    assert desktop.saved(4).history == ["H5", "H4", "H6", "H5"]


def test_card_pro_takes_a_drag(desktop):
    desktop.open("Card Pro 2", "cardpro", "calculation", "--deal", "1992")
    assert desktop.size() == (1056, 840)
    desktop.point(36, 158)
    desktop.do("mousedown", 1)
    desktop.do("mousemove_relative", 3 * 126, 0)
    desktop.run("xdotool", "mouseup", 1)
    assert desktop.saved(1).history == ["H6"]


@pytest.mark.parametrize("mode", MODES)
def test_the_corner_cards_answer_at_an_odd_window_size(desktop, mode):
    desktop.open("Card Pro 2", "cardpro", "poker-patience", "--deal", "1", "--monitor", mode)
    desktop.do("windowsize", desktop.window, 1111, 601, frames=60)
    for x, y in ((6, 18), (168, 232), (168, 18), (6, 232)):
        desktop.click(x, y, mode)
    grid = Match("poker-patience", 1).view(0).grid
    assert desktop.saved(2).history == [f"{grid[0]}-{grid[24]}", f"{grid[4]}-{grid[20]}"]


def test_the_clock_stops_while_the_window_is_hidden(desktop):
    desktop.open("Card Pro 2", "cardpro", "twenty-ones", "--deal", "1")
    desktop.run("xdotool", "key", "1")
    desktop.saved(1)
    desktop.run("xdotool", "windowunmap", "--sync", desktop.window)
    time.sleep(1)  # A hidden window runs no frames, so there is only the time to go by.
    hidden_at = desktop.saved(1).ticks
    time.sleep(2)
    assert desktop.saved(1).ticks == hidden_at
    desktop.run("xdotool", "windowmap", "--sync", desktop.window)
    assert eventually(lambda: desktop.saved(1).ticks > hidden_at)


def test_a_real_double_click_and_a_held_key_make_one_move_each(desktop):
    desktop.open("CALC", "calc", "--deal", "7")
    desktop.point(300, 150, CGA)
    desktop.do("click", "--repeat", 2, "--delay", 150, 1, frames=60)
    desktop.do("keydown", "7", frames=90)
    desktop.do("keyup", "7", "key", "8")
    assert desktop.saved(3).history == ["H5", "H7", "H8"]


def test_letters_and_shortcuts_work_under_a_russian_layout(desktop):
    u, y, z, ctrl, shift = 30, 29, 52, 37, 50  # key codes
    desktop.run("setxkbmap", "ru")
    desktop.open("CALC", "calc", "--deal", "7")
    desktop.do("key", "14", "15", "16")
    for keys, moves in (([u], 2), ([ctrl, z], 1), ([ctrl, shift, z], 2), ([y], 3)):
        desktop.run("xdotool", "key", "--delay", 100, "+".join(map(str, keys)))
        assert eventually(lambda moves=moves: len(desktop.saved(0).history) == moves)


def test_alt_r_does_not_restart_and_alt_enter_keeps_step_with_f11(desktop):
    def setting():
        path = Path(desktop.env["RETRO_HOME"], "settings.txt")
        return path.exists() and path.read_text()

    desktop.open("CALC", "calc", "--deal", "7")
    desktop.do("key", "--delay", 0, "alt+r")
    desktop.do("key", "5")
    assert desktop.saved(1).history == ["H5"] and desktop.process.poll() is None
    desktop.run("xdotool", "key", "--delay", 0, "alt+Return")
    assert eventually(lambda: "fullscreen: true" in (setting() or ""))
    desktop.wait(60)
    desktop.do("key", "F11")
    assert eventually(lambda: "fullscreen: false" in setting())


@both_ways
def test_the_window_shows_what_photo_does_and_never_crops_as_it_is_resized(desktop, start):
    Path(desktop.env["RETRO_HOME"], "settings.txt").write_text("no-flashing: true")
    expected = Driver(Calc(open_store(), 7))
    desktop.run("xdotool", "mousemove", 1599, 899)
    desktop.open("CALC", "calc", "--deal", "7", start=start)
    desktop.run("xdotool", "windowmove", desktop.window, 0, 0)
    for size in ((640, 400), (700, 500), (1500, 850), (900, 640)):
        desktop.do("windowsize", desktop.window, *size, frames=60)
        desktop.run("xdotool", "key", "x")  # hides the mouse's cell
        assert eventually(
            lambda: desktop.picture().tobytes() == expected.photo(*desktop.size()).tobytes()
        )
        assert desktop.size() == size


@both_ways
def test_a_full_screen_is_filled_and_left_again(managed, start):
    Path(managed.env["RETRO_HOME"], "settings.txt").write_text("no-flashing: true")
    expected = Driver(Calc(open_store(), 7))
    managed.open("CALC", "calc", "--deal", "7", start=start)
    size = managed.size()
    managed.do("key", "F11", frames=60)
    managed.do("key", "x")

    def screen():
        return ImageGrab.grab(xdisplay=managed.env["DISPLAY"]).tobytes()

    assert eventually(lambda: screen() == expected.photo(1600, 900).tobytes())
    managed.run("xdotool", "key", "F11")
    assert eventually(lambda: managed.size() == size)


@both_ways
def test_the_windows_size_is_remembered(desktop, start):
    desktop.open("CALC", "calc", start=start)
    desktop.do("windowsize", desktop.window, 900, 640, frames=60)
    assert desktop.close() == (b"", 0)
    desktop.open("CALC", "calc", start=start)
    assert desktop.size() == (900, 640)


@both_ways
def test_the_systems_pointer_shows_wherever_ours_does_not(managed, start):
    desktop = managed
    desktop.open("Card Pro 2", "cardpro", "poker-patience", "--deal", "1", start=start)
    desktop.run("xdotool", "windowmove", desktop.window, 0, 0)
    desktop.do("windowsize", desktop.window, 1500, 600, frames=60)
    for x, is_shown in ((-100, True), (100, False), (-3, True), (6, False)):
        desktop.point(x, 18)
        assert eventually(lambda is_shown=is_shown: desktop.has_system_pointer() == is_shown)
    desktop.click(6, 18), desktop.click(168, 232)
    assert desktop.saved(1)


def test_the_window_has_our_name_and_leaves_the_compositor_and_screen_saver_on(desktop):
    asking = (
        "import retro.commands.main as c, retro.hosts.sdl as s, pyxel; run = pyxel.run;"
        "pyxel.run = lambda *a: s.library().SDL_IsScreenSaverEnabled() and run(*a); c.main()"
    )
    desktop.open("CALC", "calc", start=("-c", asking))
    properties = desktop.run("xprop", "-id", desktop.window)
    assert '"retro", "retro"' in properties and "BYPASS_COMPOSITOR" not in properties


def test_it_plays_in_a_folder_that_has_been_deleted(desktop, tmp_path):
    leaving = (
        f"import os, retro.commands.main as c; os.chdir({str(tmp_path)!r}); os.rmdir(os.getcwd())"
    )
    desktop.open("CALC", "calc", "--deal", "7", start=("-c", f"{leaving}; c.main()"))
    desktop.run("xdotool", "key", "5")
    assert desktop.saved(1).history == ["H5"]


def test_the_close_button_asks_while_something_is_unsaved(managed):
    home = Path(managed.env["RETRO_HOME"])
    (home / "games").write_text("in the way")
    managed.open("CALC", "calc", "--deal", "7")
    managed.run("xdotool", "key", "5")
    eventually(lambda: "Not saved" in managed.run("xdotool", "getwindowname", managed.window))
    managed.do("key", "alt+F4", frames=60)
    assert managed.process.poll() is None
    (home / "games").unlink()
    managed.run("xdotool", "key", "alt+F4")
    assert managed.process.wait(30) == 0 and managed.saved(1).history == ["H5"]


@both_ways
@pytest.mark.parametrize("days", [1, 7, 30])
def test_after_days_open_it_plays_at_its_true_speed(desktop, tmp_path, start, days):
    (clock := tmp_path / "clock").write_text("+0")
    [library] = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    plain = desktop.env
    desktop.env = plain | {"LD_PRELOAD": str(library), "FAKETIME_TIMESTAMP_FILE": str(clock)}
    desktop.env |= {"FAKETIME_CACHE_DURATION": "1"}
    desktop.open("Card Pro 2", "cardpro", "twenty-ones", "--deal", "1", start=start)
    desktop.env = plain
    desktop.run("xdotool", "key", "1")
    desktop.saved(1)
    clock.write_text(f"+{days}d")
    desktop.wait(100)  # The false clock reads its file once a second.
    desktop.run("xdotool", "key", "2")
    desktop.saved(2)
    state = Path(f"/proc/{desktop.process.pid}/environ")
    if days > 3:  # the window is opened afresh, since its player has come back
        eventually(lambda: b"RETRO_BOOKMARK" in state.read_bytes())
        desktop.find("Card Pro 2")
    desktop.wait(50)
    desktop.do("key", "3")
    ticks = desktop.saved(3).ticks
    assert eventually(lambda: desktop.saved(3).ticks > ticks)
    assert len(list(Path(plain["RETRO_HOME"]).glob("games/*/saved/*.txt"))) == 1
