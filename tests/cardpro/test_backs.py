import io
import os
import sys

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from retro import pictures
from retro.cardpro.graphics.palette import BLUE, GREY, RED, WHITE
from retro.cardpro.paint import backs
from retro.cardpro.paint.backs import PALETTE, export_back, import_back, restore_back
from retro.pictures import BadPicture, files
from retro.store import Store
from retro.support.steps import run_to_end
from retro.support.textfile import BadFile
from tests.store.damage import damaged
from tests.store.helpers import STRIPES, Disk, contents, plain, reopen


def read_back(path):
    return run_to_end(backs.read_back(path))


KINDS = ["PNG", "GIF", "JPEG", "BMP"]


def image_of(pixels):
    return Image.frombytes("RGB", (32, 44), b"".join(bytes(PALETTE[pixel]) for pixel in pixels))


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def file(tmp_path):
    def holding(data):
        (tmp_path / "picture").write_bytes(data)
        return tmp_path / "picture"

    return holding


@pytest.fixture
def store(tmp_path):
    store = reopen(tmp_path / "home")
    store.pictures.set("painted", STRIPES)
    return store


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.IFF", b"FORM"), ("a.lbm", b"FORM")]
)
def test_an_exported_back_imports_unchanged(tmp_path, store, name, start):
    export_back(store, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert read_back(tmp_path / name) == STRIPES


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP"])
@pytest.mark.parametrize("zoom", [1, 3, 10])
def test_an_enlarged_back_imports_unchanged(file, kind, zoom):
    image = image_of(STRIPES).resize((32 * zoom, 44 * zoom), Image.Resampling.NEAREST)
    assert read_back(file(encoded(image, kind))) == STRIPES


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright_before_it_is_cropped(file, orientation):
    screenshot = Image.new("RGB", (800, 600), PALETTE[BLUE])
    screenshot.paste(PALETTE[RED], (0, 0, 400, 300))
    exif = Image.Exif()
    exif[0x112] = orientation
    data = encoded(screenshot, "JPEG", exif=exif)
    upright = ImageOps.fit(ImageOps.exif_transpose(Image.open(io.BytesIO(data))), (32, 44))
    back = read_back(file(data))
    for x, y in [(2, 2), (29, 2), (2, 41), (29, 41)]:
        assert back[32 * y + x] == (RED if upright.getpixel((x, y))[0] > 128 else BLUE)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "register"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, WHITE),
        ("RGBA", (0, 0, 17, 102), "PNG", {}, GREY),
        ("LA", (0, 0), "PNG", {}, WHITE),
        ("P", 0, "GIF", {"transparency": 0}, WHITE),
        ("RGB", (1, 2, 3), "PNG", {"transparency": (1, 2, 3)}, WHITE),
        ("I;16", 0x9999, "PNG", {}, GREY),
        ("1", 1, "BMP", {}, WHITE),
        ("CMYK", (34, 238, 221, 0), "JPEG", {"progressive": True}, RED),
    ],
)
def test_transparency_and_rarer_modes(file, mode, colour, kind, options, register):
    data = encoded(Image.new(mode, (50, 50), colour), kind, **options)
    assert read_back(file(data)) == plain(register)


def test_the_replaced_back_can_be_restored_and_the_draft_stays(tmp_path, store, file):
    store.pictures.set("draft", plain(BLUE))
    for _ in range(2):
        import_back(store, file(encoded(image_of(plain(RED)))))
    store = reopen(tmp_path / "home")
    assert (store.pictures.get("painted"), store.pictures.get("previous")) == (plain(RED), STRIPES)
    restore_back(store)
    assert (store.pictures.get("painted"), store.pictures.get("previous")) == (STRIPES, plain(RED))
    assert store.pictures.get("draft") == plain(BLUE)


def claiming(kind, width, height):
    """A small file whose header claims a size."""
    data = bytearray(encoded(Image.new("RGB", (8, 8)), kind))
    if kind == "JPEG":
        at = data.index(b"\xff\xc0") + 5
        data[at : at + 4] = height.to_bytes(2) + width.to_bytes(2)
    else:
        data[18:26] = width.to_bytes(4, "little") + height.to_bytes(4, "little")
    return bytes(data)


REFUSED = {
    "empty": b"",
    "not an IFF, PNG": b"Dear Sir,",
    "palette and no picture": b"FORM\0\0\0\x12ILBMCMAP\0\0\0\6abcdef",
    "limit is 64 megapixels": claiming("BMP", 9000, 9000),
    "limit is 210 megapixels": claiming("JPEG", 20000, 20000),
} | {f"truncated|{kind} is damaged": encoded(image_of(STRIPES), kind)[:-60] for kind in KINDS}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refused_file_is_named_with_its_cause_and_the_back_stays(tmp_path, store, file, cause):
    before = contents(tmp_path / "home")
    with pytest.raises(BadFile, match=f"^.*picture: .*({cause}).*$"):
        import_back(store, file(REFUSED[cause]))
    assert contents(tmp_path / "home") == before


def test_things_that_are_no_picture_files(tmp_path, file):
    os.truncate(file(b"BM"), 100_000_001)
    for name, cause in [("picture", "larger than 100 MB"), ("gone", "No such"), ("", "folder")]:
        with pytest.raises(BadFile, match=cause):
            read_back(tmp_path / name)


SOUND = [encoded(image_of(STRIPES).crop((0, 0, 6, 6)), kind) for kind in KINDS]


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.sampled_from(SOUND).flatmap(damaged))
def test_damage_gives_a_picture_or_a_refusal(data):
    try:
        picture = run_to_end(files.decode(data, (32, 44)))
    except BadPicture as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert sum(map(len, picture.rows)) == 3 * picture.width * picture.height > 0


def test_an_import_that_cannot_be_stored_fails_and_changes_nothing(tmp_path, store, file):
    full = Store(Disk(tmp_path / "home", 0))
    with pytest.raises(BadFile, match="could not be stored: the disk is full"):
        import_back(full, file(encoded(image_of(plain(RED)))))
    assert (full.pictures.get("painted"), full.pictures.get("previous")) == (STRIPES, None)


def test_an_import_leaves_a_newer_versions_back_alone(tmp_path, store, file):
    (tmp_path / "home/pictures/painted.txt").write_text("format: 99\n")
    with pytest.raises(BadFile, match="newer version"):
        import_back(store, file(encoded(image_of(plain(RED)))))
    with pytest.raises(BadFile, match="newer version"):
        export_back(reopen(tmp_path / "home"), tmp_path / "a.png")
    assert contents(tmp_path / "home") == {"pictures/painted.txt": b"format: 99\n"}


def test_exports_and_restores_that_cannot_be_done(tmp_path, store):
    with pytest.raises(BadFile, match=r"a\.jpg: the name must end in \.png, \.iff"):
        export_back(store, tmp_path / "a.jpg")
    with pytest.raises(BadFile, match=r"a\.png: No such file"):
        export_back(store, tmp_path / "nowhere/a.png")
    with pytest.raises(BadFile, match="no painted back"):
        export_back(Store.in_memory(), tmp_path / "a.png")
    with pytest.raises(BadFile, match="no back has been replaced"):
        restore_back(store)
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_browser_has_iff_and_names_what_the_page_could_not_decode(
    tmp_path, store, file, monkeypatch
):
    png = file(encoded(image_of(STRIPES)))
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "retro.pictures.modern", raising=False)
    monkeypatch.delattr(pictures, "modern", raising=False)
    export_back(store, tmp_path / "a.iff")
    assert read_back(tmp_path / "a.iff") == STRIPES
    with pytest.raises(BadFile, match="the PNG is damaged, or too large for this browser"):
        read_back(png)


def decoded(data):
    return tuple(next(iter(run_to_end(files.decode(data, (32, 44))).rows))[:3])


def test_a_gamma_is_heeded():
    def grey(gamma):
        chunks = PngImagePlugin.PngInfo()
        chunks.add(b"gAMA", gamma.to_bytes(4))
        return decoded(encoded(Image.new("RGB", (32, 44), (128,) * 3), pnginfo=chunks))

    assert grey(100_000) == (188,) * 3, "half of the light, in sRGB"
    assert grey(45_455) == (128,) * 3


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_colour_profile_is_heeded_and_a_damaged_one_is_not(kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    for profile, colour in ((swapped, (0, 0, 255)), (b"rubbish", (255, 0, 0))):
        data = encoded(Image.new("RGB", (32, 44), "red"), kind, icc_profile=profile)
        assert decoded(data) == pytest.approx(colour, abs=8)
