"""The paint screen without a mouse."""

import pytest

from retro.cardpro.graphics import palette as c
from retro.cardpro.graphics.font import SMALL, SYSTEM
from retro.cardpro.paint import picture, status
from retro.cardpro.paint.brush import TOOLS
from retro.machines.events import Key
from tests.cardpro.keyboard_players import PadPlayer, Typist
from tests.cardpro.paint.painter import changes, in_the_paint_program, shown, to


def keys(player, names):
    player.do(*(f"key {name}" for name in names.split()))


@pytest.fixture
def typist():
    return in_the_paint_program(kind=Typist)


@pytest.mark.parametrize(
    ("kind", "use", "other", "out"),
    [(Typist, "RETURN", "DELETE", "ESCAPE"), (PadPlayer, "PAD_A", "PAD_X", "PAD_B")],
)
def test_a_back_is_painted_and_saved_without_a_mouse(kind, use, other, out):
    player = in_the_paint_program(kind=kind)
    player.use("colour-26", "swap", "clear", "colour-11", "mirror-x", "filled-box", "canvas")
    keys(player, f"{use} RIGHT RIGHT DOWN {use} {out}")
    player.use("pencil", "canvas")
    keys(player, f"{other} {out}")
    player.use("save", "done")
    gold = {(x, y) for x in range(13, 19) for y in (22, 23)} - {(13, 23), (18, 23)}
    saved = player.store.pictures.get("painted")
    assert changes(picture.plain(c.BLUE), saved) == dict.fromkeys(gold, c.GOLD)
    assert not any(line.startswith(("click", "move")) for line in player.script)


def test_the_arrows_alone_reach_every_spot(typist):
    keys(typist, "RETURN RETURN DOWN RETURN U ESCAPE")
    cursor = typist.app.cursor
    reached, frontier = set(), [cursor.focus]
    while frontier:
        start = frontier.pop()
        for arrow in ("LEFT", "RIGHT", "UP", "DOWN"):
            cursor.focus = start
            keys(typist, arrow)
            if cursor.focus not in reached:
                reached.add(cursor.focus)
                frontier.append(cursor.focus)
    assert reached == set(typist.spots.values())


def test_one_press_is_a_dot_and_a_second_keeps_the_pencil_down(typist):
    blank = shown(typist)
    keys(typist, "RETURN RETURN RIGHT RIGHT SPACE SPACE DOWN DOWN RETURN DOWN")
    assert set(changes(blank, shown(typist))) == {(16, 22), (18, 22), (18, 23), (18, 24)}


def test_a_held_key_makes_one_dot(typist):
    keys(typist, "RETURN")
    typist.frame(Key("RETURN"))
    typist.wait(47)
    typist.frame(Key("RETURN", down=False))
    dot = shown(typist)
    keys(typist, "RIGHT")
    assert shown(typist) == dot == typist.store.pictures.get("draft")


def test_the_cell_cursor_is_seen_and_stops_at_the_edge(typist):
    typist.wait(20)
    keys(typist, "RETURN")
    middle = typist.screenshot().crop((9, 9, 169, 229))
    keys(typist, "LEFT " * 40 + "DOWN " * 40)
    assert typist.look()["text"][-3:] == ["1", ",", "44"]
    assert typist.screenshot().crop((9, 9, 169, 229)) != middle


def test_escape_goes_back_one_step_at_a_time(typist):
    blank = shown(typist)
    keys(typist, "V RETURN RETURN UP UP ESCAPE")
    assert shown(typist) == blank
    assert "begin" in typist.text
    keys(typist, "ESCAPE")
    assert "paint here" in typist.text
    keys(typist, "ESCAPE")
    typist.ready()
    assert "whist" in typist.spots


def test_tab_and_the_mouse_both_leave_the_canvas(typist):
    blank = shown(typist)
    keys(typist, "B RETURN RETURN UP TAB")
    assert typist.app.cursor.focus == typist.spots["pencil"]
    keys(typist, "PRIOR RETURN RETURN UP")
    typist.do(to((3, 3)), "release")
    assert shown(typist) == blank


@pytest.mark.parametrize(
    ("pressed", "tool"),
    [
        *[("V", "line"), ("V D", "pencil"), ("F", "fill"), ("COMMA", "picker"), ("I", "picker")],
        *[("B", "box"), ("B B", "filled-box"), ("E E", "filled-ellipse"), ("E E E", "ellipse")],
    ],
)
def test_tool_keys(typist, pressed, tool):
    keys(typist, pressed)
    assert typist.app.screen.brush.tool == tool


def test_colour_and_mirror_keys(typist):
    brush = typist.app.screen.brush
    keys(typist, "RIGHTBRACKET RIGHTBRACKET LEFTBRACKET W K")
    assert shown(typist) == picture.plain(c.CORAL)
    keys(typist, "RETURN PAD_Y")
    assert brush.foreground == c.CORAL
    seen = []
    for key in ("SLASH", "SLASH", "SLASH", "SLASH", "Y", "X"):
        keys(typist, key)
        seen.append(brush.mirrors)
    assert seen == [(1, 0), (0, 1), (1, 1), (0, 0), (0, 1), (1, 1)]


def test_the_pad_sets_the_background_from_the_palette():
    player = in_the_paint_program(kind=PadPlayer)
    player.use("colour-22")
    keys(player, "RIGHT PAD_X")
    brush = player.app.screen.brush
    assert (brush.foreground, brush.background) == (c.GREEN, c.LIME)


@pytest.mark.parametrize("tool", TOOLS)
def test_the_hints_leave_room_for_the_position(typist, tool):
    typist.use(tool, "canvas")
    for _ in range(3):
        title, hint = typist.look()["text"][-5:-3]
        assert SYSTEM.width(title) + SMALL.width(hint) + 11 <= status.BAR.w - 33
        keys(typist, "RETURN")


@pytest.mark.parametrize("way", ["key H", "key F1", "key PAD_START", "click help"])
def test_help_opens_and_closes(typist, way):
    typist.do(way)
    assert "foreground colour" in typist.text
    typist.use("next", "next", "close")
    assert "canvas" in typist.spots
