import random
from pathlib import Path

import pytest
from PIL import Image

from retro.hardware import cga, host, speaker
from retro.hardware.cga import Cga

DATA = Path(__file__).parent.parent / "data" / "cga"


def pixels(machine):
    machine.display()
    return host.picture_of(machine).pixels


def photograph(machine):
    image = Image.frombytes("P", (640, 400), pixels(machine))
    image.putpalette(b"".join(colour.to_bytes(3, "big") for colour in machine.palette))
    return image.convert("RGB")


def dosbox(name):
    return Image.open(DATA / name).convert("RGB").resize((640, 400), Image.Resampling.NEAREST)


@pytest.fixture
def machine():
    machine = Cga()
    assert len(machine.memory) == 4000
    machine.memory[:] = (DATA / "page.bin").read_bytes()
    return machine


class Counting:
    """Stands between the CGA and its picture, and notes the areas drawn."""

    def __init__(self):
        self.areas = []

    def pal(self, *colours):
        pass

    def rect(self, x, y, w, h, colour):
        self.areas.append((x, y, w, h))

    def blt(self, x, y, image, u, v, w, h):
        self.areas.append((x, y, w, h))


def test_both_blink_phases_equal_dosbox_for_16_frames_each(machine):
    shown, hidden = dosbox("shown.png").tobytes(), dosbox("hidden.png").tobytes()
    assert shown != hidden
    for frame, expected in ((0, shown), (15, shown), (16, hidden), (31, hidden), (32, shown)):
        machine.frame = frame
        assert photograph(machine).tobytes() == expected


def test_only_changed_cells_are_redrawn(machine):
    machine.display()
    machine.picture = Counting()
    machine.frame = 15
    machine.display()
    assert machine.picture.areas == []
    machine.memory[2 * (80 * 3 + 5)] ^= 1
    machine.display()
    assert machine.picture.areas == [(40, 48, 8, 16)]


def test_a_blink_redraws_only_blinking_cells():
    machine = Cga()
    machine.memory[0:4] = b"A\x87B\x07"
    machine.display()
    machine.picture, machine.frame = Counting(), 16
    machine.display()
    assert machine.picture.areas == [(0, 0, 8, 16)]


def test_any_history_of_changes_gives_the_picture_of_a_fresh_machine():
    rng, machine = random.Random(1), Cga()
    for _ in range(60):
        start, run = 2 * rng.randrange(1900), rng.randrange(1, 100)
        machine.memory[start : start + 2 * run] = (
            bytes((rng.choice(b" \xb0A"), rng.randrange(256))) * run
        )
        machine.frame += rng.randrange(12)
        machine.cursor, machine.mouse = (rng.choice([None, (rng.randrange(3), 0)]) for _ in "cm")
        fresh = Cga()
        fresh.memory[:], fresh.frame = machine.memory, machine.frame
        fresh.cursor, fresh.mouse = machine.cursor, machine.mouse
        assert pixels(machine) == pixels(fresh)


def test_the_cursor_covers_lines_6_and_7_and_blinks_8_and_8():
    machine = Cga()
    machine.cursor = (2, 1)
    for machine.frame in (0, 7, 8, 15, 16):
        lit = photograph(machine).getbbox()
        assert lit == (None if 8 <= machine.frame < 16 else (16, 28, 24, 32))


def test_the_mouse_inverts_a_cell_and_leaves_memory_alone():
    machine = Cga()
    before, machine.mouse = bytes(machine.memory), (79, 24)
    assert photograph(machine).getbbox() == (632, 384, 640, 400)
    assert machine.memory == before


@pytest.mark.parametrize(
    ("phosphor", "normal", "bright"),
    [("white", 0xAAAAAA, 0xFFFFFF), ("green", 0x08C62D, 0x35FF5D), ("amber", 0xEF7900, 0xFFE335)],
)
def test_a_mono_monitor_has_two_shades(machine, phosphor, normal, bright):
    machine.connect(phosphor)
    assert set(machine.palette) == {0, normal, bright}
    assert (machine.palette[7], machine.palette[15]) == (normal, bright)
    machine.connect(None)
    assert machine.palette[6] == 0xAA5500


def test_text_is_code_page_437():
    assert cga.encode("♥♦♣♠A╔░€") == b"\x03\x04\x05\x06A\xc9\xb0?"
    assert cga.encode(cga.CODE_PAGE) == bytes(range(256))
    machine = Cga()
    machine.memory[160:166:2] = b"\x06\x00\xdb"
    assert [len(row) for row in machine.text()] == [80] * 25
    assert machine.text()[1].rstrip() == "♠ █"


def test_the_bell_is_a_square_wave_of_896_5_hertz():
    bell = speaker.tone(speaker.BELL_HERTZ, 2, 3)
    assert (bell.notes, bell.tones) == ("a3", "s")
    assert 880 * 2 ** (bell.detune / 1200) == pytest.approx(896.5, abs=0.3)


@pytest.mark.parametrize("ticks", [1, 2, 5, 18])
def test_sounds_last_whole_ticks(ticks):
    expected = pytest.approx(ticks * 0.0549, abs=1 / 240 + 0.001)
    assert speaker.tone(440, ticks, 3).speed / 120 == expected
    tune = speaker.tune([("c3", ticks)], 3)
    assert tune.notes.count("c3") * tune.speed / 120 == expected
