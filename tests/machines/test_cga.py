import random
from pathlib import Path

import pytest
from PIL import Image

from retro.hosts import audio
from retro.hosts.images import IMAGES
from retro.hosts.script import coloured
from retro.machines import cga, speaker
from retro.machines.bitmap import Bitmap
from retro.machines.cga import Cga
from retro.machines.cga_renderer import CgaRenderer

DATA = Path(__file__).parent.parent / "data" / "cga"


def screenshot(machine):
    renderer, screen = CgaRenderer(machine), IMAGES.new(640, 400)
    renderer.draw_on(screen)
    return coloured(Bitmap(640, 400, IMAGES.pixels(screen)), renderer.palette)


def dosbox(name):
    return Image.open(DATA / name).convert("RGB").resize((640, 400), Image.Resampling.NEAREST)


@pytest.fixture
def machine():
    machine = Cga()
    assert len(machine.memory) == 4000
    machine.memory[:] = (DATA / "page.bin").read_bytes()
    return machine


class LineCounter(list):
    """Stands in for the screen, and notes the lines drawn."""

    def set(self, x, y, data):
        self.extend(range(y, y + len(data)))


def lines_drawn(renderer):
    renderer.draw_on(lines := LineCounter())
    return lines


def test_both_blink_phases_equal_dosbox_for_16_frames_each(machine):
    shown, hidden = dosbox("shown.png").tobytes(), dosbox("hidden.png").tobytes()
    assert shown != hidden
    for frame, expected in ((0, shown), (15, shown), (16, hidden), (31, hidden), (32, shown)):
        machine.frame = frame
        assert screenshot(machine).tobytes() == expected


def test_only_changed_lines_are_redrawn(machine):
    renderer = CgaRenderer(machine)
    assert lines_drawn(renderer) == list(range(400))
    machine.frame = 15
    assert lines_drawn(renderer) == []
    machine.memory[2 * (80 * 3 + 5) + 1] ^= 0x77
    assert lines_drawn(renderer) == list(range(48, 64))


def test_a_blink_redraws_only_the_lines_of_blinking_cells():
    machine = Cga()
    machine.memory[0:2], machine.memory[160:162] = b"\xdb\x87", b"\xdb\x07"
    lines_drawn(renderer := CgaRenderer(machine))
    machine.frame = 16
    assert lines_drawn(renderer) == list(range(16))


def test_any_history_of_changes_gives_the_picture_of_a_fresh_machine():
    rng, machine = random.Random(1), Cga()
    renderer = CgaRenderer(machine)
    for _ in range(60):
        start, run = 2 * rng.randrange(1900), rng.randrange(1, 100)
        machine.memory[start : start + 2 * run] = (
            bytes((rng.choice(b" \xb0A"), rng.randrange(256))) * run
        )
        machine.frame += rng.randrange(12)
        machine.cursor, machine.mouse = (rng.choice([None, (rng.randrange(3), 0)]) for _ in "cm")
        assert renderer.scanlines() == CgaRenderer(machine).scanlines()


def test_the_cursor_covers_lines_6_and_7_and_blinks_8_and_8():
    machine = Cga()
    machine.cursor = (2, 1)
    for machine.frame in (0, 7, 8, 15, 16):
        lit = screenshot(machine).getbbox()
        assert lit == (None if 8 <= machine.frame < 16 else (16, 28, 24, 32))


def test_the_mouse_inverts_a_cell_and_leaves_memory_alone():
    machine = Cga()
    before, machine.mouse = bytes(machine.memory), (79, 24)
    assert screenshot(machine).getbbox() == (632, 384, 640, 400)
    assert machine.memory == before


@pytest.mark.parametrize(
    ("phosphor", "normal", "bright"),
    [("white", 0xAAAAAA, 0xFFFFFF), ("green", 0x08C62D, 0x35FF5D), ("amber", 0xEF7900, 0xFFE335)],
)
def test_a_mono_monitor_has_two_shades(machine, phosphor, normal, bright):
    machine.phosphor, renderer = phosphor, CgaRenderer(machine)
    assert set(renderer.palette) == {0, normal, bright}
    assert (renderer.palette[7], renderer.palette[15]) == (normal, bright)
    machine.phosphor = None
    assert renderer.palette[6] == 0xAA5500


def test_text_is_code_page_437():
    assert cga.encode("♥♦♣♠A╔░€") == b"\x03\x04\x05\x06A\xc9\xb0?"
    assert cga.encode(cga.CODE_PAGE) == bytes(range(256))
    machine = Cga()
    machine.memory[160:166:2] = b"\x06\x00\xdb"
    assert [len(row) for row in machine.text()] == [80] * 25
    assert machine.text()[1].rstrip() == "♠ █"


def test_the_bell_is_a_square_wave_of_896_5_hertz():
    bell = speaker.tune([(speaker.BELL_HERTZ, 2)], 3)
    sound = audio.tones(bell)
    assert (list(sound.notes), list(sound.tones)) == ([45], [1])  # Pyxel's 880 Hz, and its square
    assert 880 * 2 ** (audio.cents_off(bell) / 1200) == pytest.approx(896.5, abs=0.3)


@pytest.mark.parametrize("ticks", [1, 2, 5, 18])
def test_sounds_last_whole_ticks(ticks):
    sound = audio.tones(speaker.tune([(440, ticks)], 3))
    assert sound.total_sec() == pytest.approx(ticks * 0.0549, abs=1 / 240 + 0.001)
