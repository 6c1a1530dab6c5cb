import random
import shutil
import struct
import subprocess

import pytest
from hypothesis import given, settings, strategies as st

from retro.pictures import BadPicture, byterun, fitting, iff
from retro.support.steps import run_to_end
from tests.store.damage import damaged

needs_netpbm = pytest.mark.skipif(not shutil.which("ppmtoilbm"), reason="netpbm is not installed")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
BLACK, RED, GREEN, WHITE = b"\0\0\0", b"\xff\0\0", b"\0\xff\0", b"\xff\xff\xff"


def form(width, height, planes, body, *, kind=b"ILBM", mask=0, packed=0, aspect=(1, 1), **chunks):
    header = struct.pack(">HH4xBBB3xBB4x", width, height, planes, mask, packed, *aspect)
    content = kind
    for name, data in {"BMHD": header, **chunks, "BODY": body}.items():
        if data is not None:
            content += name.encode() + len(data).to_bytes(4) + data + bytes(len(data) % 2)
    return b"FORM" + len(content).to_bytes(4) + content


def planar(rows, planes):
    body = bytearray()
    for row in rows:
        for plane in range(planes):
            line = bytearray((len(row) + 15) // 16 * 2)
            for x, value in enumerate(row):
                line[x // 8] |= (value >> plane & 1) << (7 - x % 8)
            body += line
    return bytes(body)


def rgb(data):
    return b"".join(iff.read(data).rows)


def netpbm(command, data):
    return subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout


def test_a_worked_example_with_an_odd_chunk_and_old_colours():
    old = b"\0\0\0\xf0\0\0\0\xf0\0\xf0\xf0\xf0"
    data = form(4, 1, 2, b"\x50\0\x30\0", ANNO=b"odd", CMAP=old)
    assert rgb(data) == rgb(data + b"\x1a" * 50) == BLACK + RED + GREEN + WHITE


def test_a_mask_row_is_stepped_over():
    body = b"\x80\0\xff\xff" + b"\x40\0\0\0"
    assert rgb(form(2, 2, 1, body, mask=1, CMAP=RED + GREEN)) == GREEN + RED + RED + GREEN


def test_half_brite():
    camg = (0x21084).to_bytes(4)
    data = form(2, 1, 6, planar([[1, 33]], 6), CMAP=(BLACK + b"\xee\x88\x22") * 16, CAMG=camg)
    assert rgb(data) == b"\xee\x88\x22\x77\x44\x11"


@pytest.mark.parametrize("camg", [(0x21804).to_bytes(4), None])
def test_hold_and_modify_starts_each_line_from_the_background(camg):
    body = planar([[1, 0x13, 0x24, 0x35], [0x2F, 0, 0, 0]], 6)
    data = form(4, 2, 6, body, CMAP=(b"\x11\x11\x11" + RED) * 8, CAMG=camg)
    assert rgb(data).hex(" ", 3) == "ff0000 ff0033 440033 445533 ff1111 111111 111111 111111"


@pytest.mark.parametrize(("packed", "body"), [(0, b"\1\1\1\0\0\1\0\0"), (1, b"\xfd\1\3\0\1\0\0")])
def test_pbm_rows_are_padded_to_even_length(packed, body):
    data = form(3, 2, 8, body, kind=b"PBM ", packed=packed, CMAP=RED + GREEN)
    assert rgb(data) == GREEN * 3 + RED + GREEN + RED


def test_no_palette_means_greys():
    assert rgb(form(4, 1, 2, planar([range(4)], 2)))[::3] == bytes([0, 85, 170, 255])


def test_pixel_shapes():
    aspects = [(10, 11), (5, 11), (20, 11), (0, 0)]
    shapes = [iff.read(form(1, 1, 1, bytes(2), aspect=aspect)).pixel_shape for aspect in aspects]
    assert shapes == [1, 0.5, 2, 1]


def test_byterun_codes():
    assert list(byterun.unpack(b"\x01ab\x80\xfdc", 3, 2)) == [b"abc", b"ccc"]


@seeded
@given(st.lists(st.tuples(st.binary(min_size=1, max_size=3), st.integers(1, 300)), max_size=5))
def test_byterun_round_trip(runs):
    row = b"".join(part * times for part, times in runs)
    assert list(byterun.unpack(byterun.pack(row), len(row), 1)) == [row]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (form(0, 0, 0, None, CMAP=RED), "a palette and no picture"),
        (form(1, 1, 1, b"", kind=b"8SVX"), "no ILBM or PBM picture"),
        (form(1, 1, 1, bytes(2), BMHD=b"short"), "header"),
        (form(1, 1, 12, bytes(24)), "12 planes"),
        (form(1, 1, 1, bytes(2), packed=2), "packing 2"),
        (form(65535, 65535, 8, bytes(2), packed=1), "the limit is 5 megapixels"),
        (form(2000, 2000, 24, bytes(99), packed=1), "truncated"),
        (form(16, 2, 1, b"\1ab\1a", packed=1), "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(BadPicture, match=cause):
        rgb(data)


SOUND = [
    iff.write(bytes(range(20)) * 3, (20, 3), [(n, n, 9) for n in range(32)]),
    form(3, 2, 6, planar([[1, 20, 40]] * 2, 7), mask=1, CMAP=RED * 16, CAMG=b"\0\0\x08\0"),
    form(2, 1, 24, planar([[0x123456, 0xFEDCBA]], 24)),
    form(3, 2, 8, b"\xf9\1", kind=b"PBM ", packed=1, CMAP=RED + GREEN),
]


@pytest.mark.parametrize("data", SOUND, ids=["packed", "ham", "deep", "pbm"])
def test_every_truncation_is_refused(data):
    assert rgb(data)
    for length in range(len(data) - 1):  # the last byte may be padding
        with pytest.raises(BadPicture, match="truncated"):
            rgb(data[:length])


@seeded
@given(st.sampled_from(SOUND).flatmap(damaged))
def test_damage_gives_a_whole_picture_or_a_refusal(data):
    try:
        picture = iff.read(data)
        rows = list(picture.rows)
    except BadPicture as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert [len(row) for row in rows] == [3 * picture.width] * picture.height
        assert len(run_to_end(fitting.scaled(picture._replace(rows=rows), (3, 4)))) == 12


def noise(width, height, colours):
    rng = random.Random(width)
    palette = [rng.randbytes(3) for _ in range(colours)]
    pixels = b"".join(rng.choice(palette) * rng.choice([1, 1, 9]) for _ in range(width * height))
    return b"P6 %d %d 255\n" % (width, height), pixels[: 3 * width * height]


@needs_netpbm
@pytest.mark.parametrize("packing", ["-compress", "-nocompress"])
@pytest.mark.parametrize("planes", [*range(1, 9), 24])
def test_reads_what_netpbm_writes(planes, packing):
    for width in (1, 16, 33, 301):
        header, pixels = noise(width, 5, min(2**planes, 999))
        depth = "-24force" if planes == 24 else f"-fixplanes {planes}"
        assert rgb(netpbm(f"ppmtoilbm {depth} {packing}", header + pixels)) == pixels


@needs_netpbm
@pytest.mark.parametrize(("mode", "slack"), [("-ham6", 15), ("-ham8", 3)])
def test_reads_hold_and_modify_as_netpbm_does(mode, slack):
    """netpbm keeps a changed colour's old low bits, where the hardware had none."""
    data = netpbm(f"ppmtoilbm {mode} -hamforce", b"".join(noise(37, 9, 999)))
    ours = rgb(data)
    theirs = netpbm("ilbmtoppm -adjustcolors", data)[-3 * 37 * 9 :]
    assert max(abs(a - b) for a, b in zip(ours, theirs, strict=True)) <= slack


@needs_netpbm
@pytest.mark.parametrize("variety", ["half-brite", "masked", "pbm"])
def test_agrees_with_netpbm_on_what_it_cannot_write(variety):
    rng = random.Random(3)
    colours = rng.randbytes(96)
    data = {
        "half-brite": form(21, 3, 6, rng.randbytes(72), CMAP=colours, CAMG=b"\0\0\0\x80"),
        "masked": form(21, 3, 5, rng.randbytes(72), CMAP=colours, mask=1),
        "pbm": form(22, 3, 8, rng.randbytes(66), CMAP=colours * 8, kind=b"PBM "),
    }[variety]
    assert rgb(data) == netpbm("ilbmtoppm", data)[-3 * iff.read(data).width * 3 :]


@needs_netpbm
@pytest.mark.parametrize("width", [1, 32, 45, 1100])
def test_netpbm_reads_what_is_written(width):
    rng = random.Random(width)
    palette = [tuple(rng.randbytes(3)) for _ in range(32)]
    indices = bytes([5]) * width + bytes(rng.randrange(32) for _ in range(3 * width))
    expected = b"".join(bytes(palette[index]) for index in indices)
    converted = netpbm("ilbmtoppm", iff.write(indices, (width, 4), palette))
    assert converted == b"P6\n%d 4\n255\n" % width + expected


@needs_netpbm
@pytest.mark.parametrize("planes", [5, 6, 7, 8])
def test_white_is_white_in_hold_and_modify_of_any_depth(planes):
    data = netpbm(f"ppmtoilbm -hamforce -hamplanes {planes}", b"P6 9 1 255\n" + WHITE * 9)
    assert min(rgb(data)[-3:]) >= 0xEE


@pytest.mark.parametrize(("planes", "blue"), [(5, 0x1F), (7, 0x7F)])
def test_five_and_seven_planes_carry_four_and_six_bits(planes, blue):
    data = form(1, 1, planes, planar([[blue]], planes), CMAP=RED, CAMG=b"\0\0\x08\0")
    assert rgb(data) == b"\xff\0\xff"


def test_six_planes_with_32_colours_and_no_mode_are_hold_and_modify():
    data = form(2, 1, 6, planar([[1, 0x3F]], 6), CMAP=(BLACK + RED) * 16)
    assert rgb(data) == RED + b"\xff\xff\0"


@pytest.mark.parametrize("name", ["SHAM", "CTBL", "PCHG", "DCOL", "CLUT", "CMYK"])
def test_what_is_not_read_is_refused_by_name_before_or_after_the_body(name):
    before = form(1, 1, 1, bytes(2), **{name: bytes(8)})
    content = form(1, 1, 1, bytes(2))[8:] + name.encode() + bytes(4)
    for data in (before, b"FORM" + len(content).to_bytes(4) + content):
        with pytest.raises(BadPicture, match=name):
            rgb(data)


@pytest.mark.parametrize(
    ("mode", "shape"), [(0x8000, 0.5), (0x8004, 1), (4, 2), (0x8020, 0.25), (0x39024, 1)]
)
def test_the_display_mode_gives_the_shape_where_the_header_says_square(mode, shape):
    data = form(1, 1, 1, bytes(2), aspect=(10, 11), CAMG=mode.to_bytes(4))
    assert iff.read(data).pixel_shape == shape


def test_32_planes_are_colour_and_alpha():
    pixels = [0xFF0000FF, 0x000000FF, 0x80000000]
    assert rgb(form(3, 1, 32, planar([pixels], 32))) == RED + WHITE + b"\x7f" * 3
    assert rgb(form(1, 1, 32, planar([[0xFF00]], 32))) == GREEN  # the alpha was left unused


def test_acbm_keeps_its_planes_whole():
    bits = b"\x80\0\x00\0" + b"\x40\0\xc0\0"
    data = form(2, 2, 2, None, kind=b"ACBM", CMAP=BLACK + RED + GREEN + WHITE, ABIT=bits)
    assert rgb(data) == RED + GREEN + GREEN + GREEN


def test_a_picture_that_would_take_too_long_is_refused_at_once():
    with pytest.raises(BadPicture, match="7168x8900; the limit is 5 megapixels"):
        iff.read(form(7168, 8900, 6, bytes(2), packed=1))


def test_half_brite_ignores_the_upper_half_of_a_long_colour_map():
    colours = (BLACK + b"\xe0\x80\x20") * 16 + b"\x12\x34\x56" * 32
    data = form(2, 1, 6, planar([[1, 33]], 6), CMAP=colours, CAMG=(0x21084).to_bytes(4))
    assert rgb(data) == b"\xee\x88\x22\x77\x44\x11"


def group(name, kind, *members):
    content = kind + b"".join(members)
    return name + len(content).to_bytes(4) + content


def test_a_collection_gives_its_first_picture_or_the_cause():
    sound = group(b"FORM", b"8SVX")
    red, green = (form(1, 1, 1, b"\0\0", CMAP=colour * 2) for colour in (RED, GREEN))
    assert rgb(group(b"CAT ", b"    ", sound, red, green)) == RED
    shared = group(b"PROP", b"ILBM", b"CMAP" + (6).to_bytes(4) + GREEN * 2)
    listed = group(b"LIST", b"ILBM", shared, form(1, 1, 1, b"\0\0"))
    assert rgb(listed) == rgb(group(b"CAT ", b"ILBM", listed, red)) == GREEN
    with pytest.raises(BadPicture, match="CAT holds no ILBM"):
        iff.read(group(b"CAT ", b"8SVX", sound))
