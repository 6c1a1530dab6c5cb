from retro.hosts.images import IMAGES
from retro.machines.amiga import Amiga, gradient
from retro.machines.bitmap import Bitmap
from retro.machines.events import Key, Keyboard, Typed


def colour_at(amiga, x, y):
    return amiga.palette[amiga.scanlines()[y][x]]


def test_the_copper_changes_a_register_from_line_to_line():
    amiga = Amiga(IMAGES, [0x123] * 32)
    amiga.screen.rect(10, 0, 1, 256, 1)
    amiga.copper = gradient(0, 100, 16, 0x000, 0xF00)
    amiga.compose()
    assert [colour_at(amiga, 0, y) for y in (99, 100, 101, 255)] == [
        0x112233,
        0,
        0x110000,
        0xFF0000,
    ]
    assert colour_at(amiga, 10, 255) == 0x112233


def test_a_fade_steps_each_channel_so_that_dark_colours_arrive_first():
    amiga = Amiga(IMAGES, [0x28F] * 32)
    amiga.faded_out = 3
    amiga.compose()
    assert amiga.palette[0] == 0x0055CC
    amiga.faded_out, amiga.faded_in = 0, 3
    amiga.compose()
    assert amiga.palette[0] == 0x223333


def test_all_32_registers_load_and_a_sprites_register_0_is_clear():
    amiga = Amiga(IMAGES, range(32))
    amiga.screen.cls(5)
    amiga.compose(Bitmap(32, 1, bytes(range(32))), 0, 0)
    assert amiga.scanlines()[0][:32] == bytes([5, *range(1, 32)])


def test_a_held_key_repeats_and_shift_types_nothing():
    keyboard = Keyboard(delay=30, period=6)
    assert list(keyboard.read([Key("LSHIFT"), Key("KP_2")])) == [Typed("2")]
    assert [frame for frame in range(1, 44) if list(keyboard.read([]))] == [30, 36, 42]
    assert not list(keyboard.read([Key("KP_2", down=False)]))
    assert not any(list(keyboard.read([])) for _ in range(40))
