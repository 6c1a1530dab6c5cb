import pytest
from hypothesis import given, strategies as st
from PIL import Image, ImageStat

from retro.games import TITLES
from retro.hosts.script import coloured
from retro.machines import beam
from retro.machines.amiga import Amiga
from retro.machines.bitmap import Bitmap
from retro.machines.cga import Cga
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.geometry import MODES, lay_out, window_size
from retro.machines.monitor import Monitor, photo
from tests.calc.player import Player as CalcPlayer
from tests.commands import retro
from tools.player import Player

SIGNALS = [CgaRenderer.signal, Amiga.signal]
DISPLAYS = [(1366, 768), (1920, 1080), (2560, 1440), (3840, 2160)]


def cga_filled(cell, size=(1920, 1080), mode="tube", phosphor=None):
    machine = Cga()
    machine.memory[:], machine.phosphor = cell * 2000, phosphor
    screen = bytearray(size[0] * size[1])
    return machine, Monitor(CgaRenderer(machine), memoryview(screen), size, mode), screen


def picture(monitor, screen, size=(1920, 1080), afterglow=False):
    monitor.refresh(afterglow)
    return coloured(Bitmap(*size, bytes(screen)), monitor.palette)


@pytest.mark.parametrize("mode", ["tube", "sharp"])
@pytest.mark.parametrize("size", DISPLAYS)
@pytest.mark.parametrize("signal", SIGNALS)
def test_a_full_screen_has_the_true_shape_and_even_lines(signal, size, mode):
    layout = lay_out(signal, size, mode)
    assert 1.25 <= layout.picture.w / layout.picture.h <= 1.4
    assert layout.picture.h >= 0.75 * size[1] and layout.picture.h % signal.lines == 0
    assert bool(layout.pitch) == (mode == "tube")


@given(st.sampled_from(SIGNALS), st.sampled_from(MODES), st.integers(0, 3500), st.integers(0, 2000))
def test_nothing_is_cropped_and_every_dot_can_be_pointed_at(signal, mode, wider, taller):
    size = signal.width + wider, signal.height + taller
    layout = lay_out(signal, size, mode)
    (x, y, w, h), (across, down) = layout.picture, layout.border
    assert x >= across >= 0 and y >= down >= 0
    assert x + w + across <= size[0] and y + h + down <= size[1]
    assert layout.pitch in (0, h / signal.lines) or (layout.pitch == 3 and h > 2.4 * signal.lines)
    assert {layout.to_machine(signal, x + n, y)[0] for n in range(w)} == set(range(signal.width))
    assert {layout.to_machine(signal, x, y + n)[1] for n in range(h)} == set(range(signal.height))
    opened = window_size(signal, size, mode)
    assert signal.width <= opened[0] <= size[0] and signal.height <= opened[1] <= size[1]


@pytest.mark.parametrize("phosphor", [None, "green"])
@pytest.mark.parametrize("size", DISPLAYS[:3])
def test_a_plain_field_has_no_bands_and_keeps_its_light(size, phosphor):
    _, monitor, screen = cga_filled(b"\xdb\x07", size, phosphor=phosphor)
    (x, y, w, h), pitch = monitor.layout.picture, monitor.layout.pitch
    column = list(
        picture(monitor, screen, size).crop((x + w // 2, y, x + w // 2 + 1, y + h)).tobytes()[1::3]
    )
    assert column == column[:pitch] * 200 and len(set(column)) > 1
    assert sum(column) / h >= 0.85 * (0xC6 if phosphor else 0xAA)


@pytest.mark.parametrize("make", [CalcPlayer, lambda: Player("cribbage", 7)])
def test_flat_is_the_machines_own_picture_and_sharp_has_its_colours(make):
    player = make()
    player.wait(64)
    shot = player.screenshot()
    size = 2 * shot.width, 2 * shot.height
    flat, sharp = (coloured(*photo(player.program, size, mode)) for mode in ("flat", "sharp"))
    assert flat.tobytes() == shot.resize(size, Image.Resampling.NEAREST).tobytes()
    assert {c for _, c in sharp.getcolors()} - {(0, 0, 0)} == {c for _, c in shot.getcolors()} - {
        (0, 0, 0)
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", [None, *TITLES])
def test_every_table_has_room_for_its_second_shade_and_stays_bright(game):
    player = Player(game, game and 1)
    player.wait(150)
    shot, tube = player.screenshot(), player.photo(1280, 1024)
    assert len(player.app.display.palette) <= beam.MAX_COLOURS - 15  # an ending adds a heading
    assert (
        ImageStat.Stat(tube.convert("L")).mean[0] > 0.9 * ImageStat.Stat(shot.convert("L")).mean[0]
    )


@pytest.mark.parametrize(("phosphor", "lines"), [(None, 8), ("amber", 10)])
def test_only_changed_lines_are_redrawn_and_the_result_is_a_fresh_monitors(phosphor, lines):
    machine, monitor, screen = cga_filled(b" \x07", phosphor=phosphor)
    drawn = []
    for cell in (b" \x07", b" \x07", b"\xdb\x0f"):
        machine.memory[800:802] = cell
        monitor.refresh()
        drawn.append(monitor.lines_drawn)
    assert drawn == [200, 0, lines]
    other, fresh, fresh_screen = cga_filled(b" \x07", phosphor=phosphor)
    other.memory[:] = machine.memory
    fresh.refresh()
    assert screen == fresh_screen


@pytest.mark.parametrize("afterglow", [True, False])
def test_a_mono_dot_glows_in_its_colour_and_fades_unless_flashing_is_off(afterglow):
    machine, monitor, screen = cga_filled(b" \x07", phosphor="green")
    x, y = monitor.layout.picture.x + 16 * 10, monitor.layout.picture.y + 40 * 5 + 22
    dark = picture(monitor, screen, afterglow=afterglow).getpixel((x + 8, y))
    machine.memory[820] = 0xDB
    red, green, blue = picture(monitor, screen, afterglow=afterglow).getpixel((x - 2, y))
    assert green > max(2 * dark[1], red, blue)
    machine.memory[820] = 0x20
    fading = [
        picture(monitor, screen, afterglow=afterglow).getpixel((x + 8, y))[1] for _ in range(8)
    ]
    assert fading == sorted(fading, reverse=True) and fading[-1] == dark[1]
    assert (fading[0] > dark[1]) == afterglow


@pytest.mark.parametrize(("program", "key"), [("calc", "F12"), ("cardpro", "F3")])
@pytest.mark.slow
def test_the_flag_lasts_a_run_the_key_is_remembered_and_shot_stays_exact(program, key, tmp_path):
    def run(script, *flags):
        script = f"wait 20\n{script}\nwait 60\nphoto a b.png 1366 768\nshot s.png"
        done = retro(program, "--deal", 7, *flags, "--script", "-", stdin=script, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return [Image.open(tmp_path / name).tobytes() for name in ("a b.png", "s.png")]

    sharp, tube, pressed = run("wait 1", "--monitor", "sharp"), run("wait 1"), run(f"key {key}")
    assert pressed == sharp == run("wait 1") and sharp[0] != tube[0] and sharp[1] == tube[1]


def test_a_photo_that_would_crop_or_is_vast_is_refused():
    for size in ("639 400", "640 99999"):
        done = retro("calc", "--script", "-", stdin=f"photo a.png {size}")
        assert done.returncode == 1 and "a photo is from 640x400 to" in done.stderr
