import re
from itertools import combinations, pairwise

import pytest

from retro.cardpro.graphics import art, faces, palette
from retro.cardpro.ui.audio import voices_of
from retro.cards import BY_NAME, PACK, Suit
from retro.games import TITLES
from retro.hosts.audio import tones
from retro.support import assets
from tests.cardpro.test_fans import INDEX

SHEETS = sorted(path.stem for path in (assets.ROOT / "cardpro/art").glob("*.txt"))
TOOLS = (
    *("pencil", "line", "box", "filled-box", "ellipse", "filled-ellipse", "fill", "picker"),
    *("mirror-x", "mirror-y", "clear", "undo", "redo"),
)
SOUNDS = {
    *("click", "deal", "place", "flip", "shuffle", "refuse", "good", "bad"),
    *("score", "peg", "tick", "swish", "trick", "win", "lose", "title"),
}
NUMBERS = [card for card in PACK if 2 <= card.rank <= 10]
both_packs = pytest.mark.parametrize("four_colour", [False, True])


def points(bitmap, wanted):
    return {divmod(at, bitmap.width) for at, pixel in enumerate(bitmap.pixels) if wanted(pixel)}


def holes(bitmap):
    return points(bitmap, lambda pixel: pixel == palette.BACKDROP)


def is_dark(register):
    rgb = palette.COLOURS[register]
    return 0.3 * (rgb >> 8) + 0.59 * (rgb >> 4 & 15) + 0.11 * (rgb & 15) < 7.5


def dark(bitmap, width=32, height=44):
    """What a player who sees no colour makes of the top left of a picture."""
    return frozenset((y, x) for y, x in points(bitmap, is_dark) if x < width and y < height)


def blots(inked):
    """The separate shapes that the points make, counting a corner's touch as a join."""
    left, shapes = set(inked), []
    while left:
        edge = [left.pop()]
        shapes.append(set(edge))
        while edge:
            y, x = edge.pop()
            near = left & {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            left -= near
            edge += near
            shapes[-1] |= near
    return shapes


def ink(card):
    """All that is printed on a face."""
    face, blank = faces.face(card).pixels, art.picture("cards", "blank").pixels
    return {divmod(at, 32) for at, pixel in enumerate(face) if pixel != blank[at]}


def middle(shape):
    rows, columns = zip(*shape, strict=True)
    return (min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2


def corner(card):
    return {(y, x) for y, x in ink(card) if x < 7}


@pytest.mark.parametrize("sheet", SHEETS)
def test_every_picture_loads_and_only_the_logo_and_scenery_shine(sheet):
    names = assets.sections(f"cardpro/art/{sheet}.txt")
    assert names
    for name in names:
        bitmap = art.picture(sheet, name)
        assert len(bitmap.pixels) == bitmap.width * bitmap.height
        assert 0 < max(bitmap.pixels) <= palette.SHINE
        assert sheet == "scenery" or (palette.SHINE in bitmap.pixels) == (sheet == "logo")


@pytest.mark.parametrize("rows", ["ww\nw", "w?", ""])
def test_a_broken_picture_is_named(rows, tmp_path, monkeypatch):
    (tmp_path / "cardpro/art").mkdir(parents=True)
    sheet = tmp_path.name
    (tmp_path / f"cardpro/art/{sheet}.txt").write_text(f": blot\n{rows}\n")
    monkeypatch.setattr(assets, "ROOT", tmp_path)
    with pytest.raises(ValueError, match=f"blot in {sheet}.txt"):
        art.picture(sheet, "blot")


@pytest.mark.parametrize(
    ("sheet", "names", "size"),
    [
        ("backs", art.BACKS, (32, 44)),
        ("icons", TITLES, (20, 20)),
        ("tools", TOOLS, (16, 16)),
        ("marks", ("tick", "cross", "equal"), (9, 9)),
        ("marks", ("up", "down"), (11, 11)),
        ("marks", "CDHS", (15, 15)),
        (
            "faces",
            [f"{rank}-{mood}" for rank in "JQK" for mood in ("thinking", "pleased", "sorry")],
            (11, 13),
        ),
        ("pointer", ("cross",), (15, 15)),
        ("window", ("icon",), (16, 16)),
    ],
)
def test_a_set_of_pictures_has_one_size_and_no_twins(sheet, names, size):
    pictures = {art.picture(sheet, name) for name in names}
    assert len(pictures) == len(names)
    assert {(bitmap.width, bitmap.height) for bitmap in pictures} == {size}


def test_the_logos_fit_their_screens():
    large, small = art.picture("logo", "large"), art.picture("logo", "small")
    assert large.width <= 304
    assert small.width <= 200 and small.height <= 26


@pytest.mark.parametrize("name", ["arrow", "busy", "cross"])
def test_a_pointer_fits_a_hardware_sprite(name):
    pointer = art.picture("pointer", name)
    assert max(pointer.width, pointer.height) <= 16
    assert set(pointer.pixels) <= {palette.BACKDROP, palette.CORAL, palette.INK, palette.IVORY}


def test_the_window_icons_fit_sixteen_colours():
    assert len(set(art.picture("window", "icon").pixels)) <= 15
    assert re.fullmatch(r"([0-9A-F]{16}\n){16}", assets.read_text("calc/icon.txt"))


@both_packs
def test_faces_backs_and_painted_backs_share_one_outline(four_colour):
    painted = art.as_card(bytes([palette.BLUE]) * (32 * 44))
    assert set(painted.pixels) == {palette.BACKDROP, palette.BLUE}
    assert len(holes(painted)) == 12
    backs = [art.picture("backs", name) for name in art.BACKS]
    for card in backs + [faces.face(card, four_colour) for card in PACK]:
        assert (card.width, card.height) == (32, 44)
        assert holes(card) == holes(painted)


def test_a_painted_back_must_be_the_size_of_a_card():
    with pytest.raises(ValueError, match="32 by 44"):
        art.as_card(bytes(100))


@both_packs
@pytest.mark.parametrize("strip", [{"width": INDEX.w}, {"height": INDEX.h}])
def test_a_fanned_card_is_known_without_colour(strip, four_colour):
    assert len({dark(faces.face(card, four_colour), **strip) for card in PACK}) == 52


@both_packs
def test_small_cards_differ_without_colour(four_colour):
    minis = [faces.mini(card, four_colour) for card in PACK]
    assert {(mini.width, mini.height) for mini in minis} == {(15, 19)}
    assert len({dark(mini) for mini in minis}) == 52


@pytest.mark.parametrize("part", ["sign", "small", "medium", "large"])
def test_suits_differ_clearly_in_shape(part):
    shapes = [points(art.picture("cards", f"{part}-{suit}"), palette.RED.__eq__) for suit in Suit]
    for one, other in combinations(shapes, 2):
        assert len(one ^ other) >= 4


def test_the_whole_index_and_a_margin_lie_in_the_corner_that_a_fan_shows():
    for card in PACK:
        shown = {(y, x) for y, x in ink(card) if x < INDEX.w - 1 and y < INDEX.h - 1}
        for name, top in (f"rank-{str(card)[0]}", 2), (f"sign-{card.suit}", 9):
            assert {(top + y, 2 + x) for y, x in points(art.picture("cards", name), bool)} <= shown


@pytest.mark.parametrize("card", NUMBERS, ids=str)
def test_a_number_card_shows_that_many_pips_about_its_middle_and_apart_from_its_index(card):
    pips = blots(ink(card) - corner(card))
    assert len(pips) == card.rank and len(set(map(len, pips))) == 1
    assert all(pip in blots(ink(card)) for pip in pips)
    assert len({(y, x) for y, x in corner(card) if y > 8}) <= (0.6 if card.rank < 9 else 0.8) * len(
        pips[0]
    )
    y, x = middle(set().union(*pips))
    assert abs(y - 21.5) <= 1 and abs(x - 15.5) <= 0.5
    places = set(map(middle, pips))
    assert places == {(row, 2 * x - column) for row, column in places}
    leftmost = min(column for _, column in places)
    rows = sorted(row for row, column in places if column == leftmost)
    assert len({below - above for above, below in pairwise(rows)}) == 1


@pytest.mark.parametrize(
    ("name", "usual", "fourth"),
    [
        ("6C", palette.BLACK, palette.GREEN),
        ("6D", palette.RED, palette.BLUE),
        ("6H", palette.RED, palette.RED),
        ("6S", palette.BLACK, palette.BLACK),
    ],
)
def test_each_suit_has_its_ink(name, usual, fourth):
    inks = {palette.BLACK, palette.RED, palette.GREEN, palette.BLUE}
    for draw in (faces.face, faces.mini):
        assert inks & set(draw(BY_NAME[name]).pixels) == {usual}
        assert inks & set(draw(BY_NAME[name], True).pixels) == {fourth}


def test_the_small_font_has_a_glyph_of_its_own_for_every_character():
    _comments, *entries = assets.read_text("fonts/small.txt").split("\n: ")
    glyphs = {chr(int(code, 16)): tuple(rows) for code, *rows in map(str.split, entries)}
    assert set(glyphs) == {*map(chr, range(32, 127)), *"♣♦♥♠←→↑↓·×"}
    assert len(set(glyphs.values())) == len(glyphs)
    for character, rows in glyphs.items():
        assert len(rows) == 7
        assert all(re.fullmatch(r"[w.]{1,5}", row) and len(row) == len(rows[0]) for row in rows)
        if character.isupper() or character.isdigit():
            assert "w" not in rows[6]


def test_pyxel_accepts_every_sound_and_its_voices_end_together():
    names = set(assets.sections("cardpro/tones.txt"))
    assert names >= SOUNDS
    for voices in map(voices_of, names):
        assert len({voice.channel for voice in voices} & set(range(4))) == len(voices)
        assert len({round(tones(voice).total_sec(), 2) for voice in voices if voice.notes}) == 1
