"""The tables' scenery, the celebration, and where notices lie."""

import pytest

from retro.cardpro.graphics import Pen
from retro.games import TITLES
from retro.hosts.images import IMAGES
from retro.machines.amiga import Amiga
from retro.machines.bitmap import Bitmap
from tests.calc.player import Player as CalcPlayer
from tools.player import Player


def test_the_games_share_five_scenes():
    def floor(game):
        player = Player(game, 1)
        player.app.draw()
        return player.app.machine.copper[8:12]

    assert len(set(map(floor, TITLES))) == 5


def test_whist_shows_its_rounds():
    player = Player("whist", 1992)
    player.play(limit=7)
    assert "Round 2 of 7" in player.text


@pytest.mark.parametrize(("make", "bar"), [(CalcPlayer, 16), (lambda: Player("hi-lo", 1), 14)])
def test_a_notice_leaves_the_title_bar_clear(make, bar):
    player = make()
    player.wait(60)
    before = player.screenshot()
    player.program.notify("Cannot save: the disk is full. Play goes on.")
    after, area = player.screenshot(), (0, 0, before.width, bar)
    assert after != before and after.crop(area) == before.crop(area)


def test_the_screen_is_drawn_again_only_if_a_stroke_or_an_image_may_have_changed():
    amiga, image = Amiga(IMAGES, range(32)), IMAGES.new(1, 1)
    pen = Pen(amiga)

    def frame(draw, *arguments):
        pen.clear()
        draw(*arguments)
        amiga.compose(redrawn=(redrawn := pen.finish()))
        return redrawn, amiga.scanlines()[0][0]

    assert [frame(pen.dot, 0, 0, ink) for ink in (3, 3, 4)] == [(True, 3), (False, 3), (True, 4)]
    for ink in (5, 6):
        image.cls(ink)
        assert frame(pen.image, image, 0, 0, 1, 1) == (True, ink)
    amiga.compose(Bitmap(1, 1, b"\7"), redrawn=False)
    assert amiga.scanlines()[0][0] == 7, "the pointer moves over a still screen"
    amiga.copper = ((0, 6, 0xF00),)
    amiga.compose(redrawn=False)
    assert amiga.palette[amiga.scanlines()[0][0]] == 0xFF0000
