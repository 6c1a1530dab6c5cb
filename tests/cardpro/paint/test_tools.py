"""The paint screen under the mouse, or a finger."""

import pytest

from retro.cardpro.graphics import palette as c
from retro.cardpro.graphics.font import SMALL, SYSTEM
from retro.cardpro.paint import picture, status
from retro.cardpro.paint.brush import SHAPES, TOOLS
from retro.cardpro.paint.canvas import CANVAS, PREVIEW, cell_rect
from retro.machines.amiga import true_colour
from retro.machines.events import Button
from tests.cardpro.paint.painter import CELLS, changes, in_the_paint_program, shown, stroke, to


@pytest.fixture
def player():
    return in_the_paint_program()


@pytest.fixture
def blank(player):
    return shown(player)


def test_the_palette_has_every_paint_once(player):
    wells = [name for name in player.spots if name.startswith("colour-")]
    assert sorted(wells) == sorted(f"colour-{paint}" for paint in c.PAINTS)


def test_a_fast_pencil_leaves_no_gaps_and_is_one_undo(player, blank):
    stroke(player, (3, 3), (23, 3), (23, 30))
    path = [(x, 3) for x in range(3, 24)] + [(23, y) for y in range(3, 31)]
    assert changes(blank, shown(player)) == dict.fromkeys(path, c.RED)
    player.use("undo")
    assert shown(player) == blank
    assert "undo" not in player.spots
    player.use("redo")
    assert set(changes(blank, shown(player))) == set(path)


def test_a_new_stroke_ends_redo(player):
    stroke(player, (3, 3))
    player.use("undo")
    stroke(player, (4, 4))
    assert "redo" not in player.spots


def test_taps_are_not_joined_up(player, blank):
    for cell in (5, 5), (8, 8):
        x, y = cell_rect(cell).centre
        player.frame(Button(x, y, True), Button(x, y, False))
    assert set(changes(blank, shown(player))) == {(5, 5), (8, 8)}


def test_the_right_button_chooses_and_paints_the_background(player, blank):
    player.do("move {} {}".format(*player.spots["colour-26"].centre), "right-click")
    stroke(player, (5, 5), button="right")
    stroke(player, (6, 5))
    assert changes(blank, shown(player)) == {(5, 5): c.BLUE, (6, 5): c.RED}


def test_one_button_sets_the_background_by_swapping(player):
    player.use("colour-26", "swap", "clear")
    assert shown(player) == picture.plain(c.BLUE)


@pytest.mark.parametrize("tool", SHAPES)
def test_a_rubber_band_follows_the_pointer_and_leaves_no_trail(player, blank, tool):
    player.use(tool)
    player.do(to((4, 6)), "press", to((28, 40)), to((12, 11)))
    expected = picture.painted(blank, SHAPES[tool]((4, 6), (12, 11)), c.RED)
    assert shown(player) == expected
    assert player.look()["text"][-3:] == ["9", "x", "6"]
    assert player.store.pictures.get("draft") is None
    player.do("release")
    assert player.store.pictures.get("draft") == expected


@pytest.mark.parametrize("tool", [tool for tool in TOOLS if tool != "picker"])
def test_the_mirrors_work_for_every_tool(player, tool):
    player.use("clear", "mirror-x", "mirror-y", "box")
    stroke(player, (1, 1), (12, 15))
    before = shown(player)
    player.use(tool, "colour-26")
    stroke(player, (3, 4), (9, 12))
    blue = set(changes(before, shown(player)))
    assert blue
    assert blue == {(31 - x, y) for x, y in blue} == {(x, 43 - y) for x, y in blue}


def test_a_fill_stays_inside_an_ellipse(player, blank):
    player.use("ellipse")
    stroke(player, (4, 4), (20, 30))
    player.use("fill")
    stroke(player, (12, 15))
    assert shown(player) == picture.painted(blank, picture.filled_ellipse((4, 4), (20, 30)), c.RED)


def test_the_picker_takes_a_colour_and_hands_back_the_tool(player, blank):
    player.use("line", "picker")
    player.do(to((0, 9)))
    assert "Ink" in player.text
    stroke(player, (0, 9))
    stroke(player, (5, 5), (6, 5))
    assert changes(blank, shown(player)) == {(5, 5): c.INK, (6, 5): c.INK}


def test_the_pencil_leaves_the_screen_and_returns_without_smearing_the_edge(player, blank):
    player.do(to((2, 5)), "press", to((-9000, 5)), to((-9000, 20)), to((1, 20)), "release")
    assert set(changes(blank, shown(player))) == {(2, 5), (1, 5), (0, 5), (0, 20), (1, 20)}


def test_a_shape_stops_at_the_edge_and_presses_no_button_there(player, blank):
    player.use("filled-box")
    player.do(to((30, 40)), "press", "move {} {}".format(*player.spots["done"].centre), "release")
    assert set(changes(blank, shown(player))) == {
        (x, y) for x in (30, 31) for y in (40, 41, 42, 43)
    }
    assert "canvas" in player.spots


CUTS = [
    ["key ESCAPE"],
    ["key H", "key ESCAPE"],
    ["key N", "key ESCAPE"],
    ["right-click"],
    ["key F"],
]


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize(("tool", "kept"), [("pencil", {(5, 5), (6, 5)}), ("box", set())])
def test_a_cut_keeps_the_pencil_stroke_and_drops_a_shape(player, blank, cut, tool, kept):
    player.use(tool)
    player.do(to((5, 5)), "press", to((6, 5)), *cut, to((20, 20)), "release", to((25, 25)))
    assert set(changes(blank, shown(player))) == kept
    assert player.store.pictures.get("draft") == (shown(player) if kept else None)
    assert "canvas" in player.spots


def test_undo_during_a_shape_takes_back_only_the_shape(player, blank):
    stroke(player, (3, 3))
    player.do("key B", to((5, 5)), "press", to((9, 9)), "key U", "release")
    assert set(changes(blank, shown(player))) == {(3, 3)}


def test_the_pointer_is_a_cross_over_the_canvas_only(player):
    player.do(to((0, 0)))
    assert player.app.screen.pointer == "cross"
    player.do(f"move {CANVAS.right} 100")
    assert player.app.screen.pointer == "arrow"


def test_every_spot_is_named_on_a_line_that_fits(player):
    stroke(player, (3, 3))
    stroke(player, (4, 4))
    player.use("undo")
    captions = set()
    for rect in player.spots.values():
        player.do("move {} {}".format(*rect.centre))
        text = player.look()["text"]
        title, hint = text[text.index("Done") + 1 :][:2]
        assert SYSTEM.width(title) + SMALL.width(hint) + 16 <= status.BAR.w
        captions.add((title, hint))
    assert len(captions) == len(player.spots)


def test_canvas_and_preview_show_the_picture(player):
    player.use("new", "sunset", "filled-ellipse")
    stroke(player, (3, 3), (20, 20))
    player.do("move 300 5", "wait 20")
    screenshot, document = player.screenshot(), shown(player)
    for x, y in CELLS:
        if 1 < x < 30 or 1 < y < 42:
            colour = true_colour(c.COLOURS[picture.colour_at(document, (x, y))]).to_bytes(3, "big")
            assert screenshot.getpixel(cell_rect((x, y)).centre) == tuple(colour)
            assert screenshot.getpixel((PREVIEW.x + 37 + x, PREVIEW.y + 3 + y)) == tuple(colour)


def test_a_screen_drawn_every_frame_looks_like_one_drawn_once(player):
    watched = in_the_paint_program()
    lines = ["click ellipse", "click colour-26", "click swap", "click mirror-y", "key RIGHTBRACKET"]
    lines += [to((3, 3)), "press", to((30, 40)), to((9, 12)), "release", "key K", "key U"]
    for line in lines:
        player.do(line)
        watched.do(line)
        watched.app.draw()
    assert watched.screenshot() == player.screenshot()
