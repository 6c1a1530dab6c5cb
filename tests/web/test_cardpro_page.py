import zlib

import pytest
from PIL import Image

from retro import pictures
from retro.bots import choose
from retro.cardpro.graphics import palette
from retro.cardpro.paint import backs
from retro.cardpro.paint.canvas import cell_rect
from retro.games import TITLES
from retro.machines import speed
from retro.machines.program import picture_of
from retro.match import Match
from retro.store.pictures import HEIGHT, WIDTH
from retro.support.steps import run_to_end
from tests.web.playouts import playout
from tests.web.visitor import PHONE
from tools.player import Player

pytestmark = pytest.mark.web


def await_turn(visitor):
    visitor.until("program.spots()")
    while "go-on" in visitor.spots:
        visitor.use("go-on")
        visitor.until("program.spots()")
    return not visitor.ask("table().over")


def play(visitor, match, turns=1000):
    """Make the desktop's best moves in the browser, while `match` plays on the desktop alone."""
    while await_turn(visitor) and turns:
        while match.turn != 0:
            match.play(choose(match.game, match.view(match.turn)))
        assert visitor.history == match.history
        move = choose(match.game, match.view(0))
        match.play(move)
        visitor.use(*([move] if move.startswith("trumps") else move.split("-")))
        turns -= 1


@pytest.mark.parametrize(
    ("game", "device"), [("cribbage", {}), ("whist", PHONE)], ids=["mouse", "touch"]
)
def test_a_whole_game_is_the_desktops_and_survives_a_reload(visit, game, device):
    visitor = visit(**device).open(f"cardpro.html?game={game}&deal=1992&speed=modern")
    assert visitor.ask("program.pace.profile.key") == "modern"
    match = Match(game, 1992)
    play(visitor, match, turns=3)
    play(visitor.reload(), match)
    while match.turn is not None:
        match.play(choose(game, match.view(match.turn)))
    assert visitor.history == match.history
    assert visitor.ask("pyxel.rig_played")

    visitor.open("cardpro.html").use("start", "statistics")
    assert TITLES[game] in visitor.text
    assert visitor.ask(f"finished({game!r})") == 1


def test_every_game_and_screen_opens_by_touch(visit):
    visitor = visit(**PHONE).open("cardpro.html")
    assert "quit" not in visitor.spots
    visitor.use("start")
    for game, title in TITLES.items():
        visitor.use(game)
        for answer in ("no", "play"):
            visitor.until("program.spots()")
            if answer in visitor.spots:
                visitor.use(answer)
        await_turn(visitor)
        assert visitor.ask("match().game") == game
        assert title in visitor.text
        visitor.use("help")
        assert visitor.ask("len(program.screens)") == 2
        visitor.use("close", "menu")

    visitor.use("backs", "done", "settings", "pack")
    for profile in speed.BUILT_IN:
        visitor.use(profile)
        assert speed.named(profile, None).name in visitor.text
    visitor.reload()
    assert visitor.ask(
        "[program.pace.profile.key, store.settings.get('cardpro.four-colour', False)]"
    ) == [
        "modern",
        True,
    ]


def test_the_picture_cards_hints_and_opponents_agree_with_the_desktop(visit):
    visitor = visit().open("cardpro.html?game=monte-carlo&deal=7")
    visitor.wait(400)
    player = Player("monte-carlo", 7)
    player.wait(visitor.ask("program.pace.frame"))
    on_desktop = zlib.crc32(picture_of(player.app).pixels)
    assert visitor.ask("zlib.crc32(picture_of(program).pixels)") == on_desktop

    assert visitor.ask("[sys.platform, sys.maxsize]") == ["emscripten", 2**31 - 1]
    cases = [(game, deal, "best") for game in TITLES for deal in (7, 999_999_999)]
    cases += [(game, 1, "gentle") for game in ("whist", "brag", "cribbage", "sevens")]
    cases += [("cribbage", 1, "club"), ("brag", 1, "club")]
    for case in cases:
        assert visitor.ask(f"playout{case}") == playout(*case), case


def test_a_back_painted_by_finger_survives_a_reload(visit):
    visitor = visit(**PHONE).open("cardpro.html")
    visitor.use("start", "paint", f"colour-{palette.RED}")
    visitor.drag(*(cell_rect((x, 10)).centre for x in (5, 12, 20)))

    visitor.use("save")
    visitor.reload()
    pixels = visitor.ask("list(store.pictures.get('painted'))")
    red = [divmod(index, WIDTH) for index, colour in enumerate(pixels) if colour == palette.RED]
    assert red == [(10, x) for x in range(5, 21)]
    assert visitor.ask("store.settings.get('cardpro.back', '')") == "painted"


def test_a_dropped_picture_becomes_the_back_and_the_screen_can_be_filled(visit, tmp_path):
    def drop(name, data):
        visitor.page.evaluate(
            """([name, data]) => new Promise((done) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(data)], name));
                const take = retroPage.takePicture;
                retroPage.takePicture = (...file) => done((retroPage.takePicture = take)(...file));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }).then(() => {})""",
            [name, list(data)],
        )
        visitor.wait(1)

    pixels = bytes([palette.RED, palette.BLUE]) * (WIDTH * HEIGHT // 2)
    pictures.save(tmp_path / "stripes.iff", pixels, (WIDTH, HEIGHT), backs.PALETTE)
    visitor = visit().open("cardpro.html")
    visitor.use("start", "paint")
    visitor.find("canvas")
    drop("photo.png", b"\x89PNG")
    assert "photo.png: the PNG is damaged" in visitor.text
    halves = Image.new("RGB", (900, 600), backs.PALETTE[palette.RED])
    halves.paste(backs.PALETTE[palette.BLUE], (0, 300, 900, 600))
    for kind in ("png", "gif", "jpeg"):
        halves = halves.rotate(180)
        halves.save(path := tmp_path / f"halves.{kind}")
        drop(path.name, path.read_bytes())
        visitor.until("'canvas' in program.spots()")
        back = visitor.ask("list(store.pictures.get('painted'))")
        ends = [backs.PALETTE[back[at]] for at in (200, -200)]
        assert ends == [halves.getpixel((450, y)) for y in (0, 599)]
    drop("stripes.iff", (tmp_path / "stripes.iff").read_bytes())
    assert bytes(visitor.ask("list(store.pictures.get('painted'))")) == pixels

    with visitor.page.expect_download() as download:
        visitor.use("download")
    download.value.save_as(tmp_path / "back.png")
    assert run_to_end(backs.read_back(tmp_path / "back.png")) == pixels
    drop("halves.png", (tmp_path / "halves.png").read_bytes())
    with visitor.page.expect_file_chooser() as chooser:
        visitor.use("open")
    chooser.value.set_files(tmp_path / "back.png")
    visitor.page.wait_for_timeout(1000)
    visitor.wait(5)
    assert bytes(visitor.ask("list(store.pictures.get('painted'))")) == pixels

    visitor.use("done", "settings", "screen")
    visitor.page.wait_for_function("document.fullscreenElement")


def test_the_clock_stops_while_hidden_and_is_saved_on_leaving(visit):
    def saved_ticks():
        return visitor.ask("next(program.games.unfinished('tiles')).match.ticks")

    visitor = visit().open("cardpro.html?game=tiles&deal=7")
    visitor.use(Match("tiles", 7).moves()[0])
    visitor.wait(70)
    ticks = visitor.ask("match().ticks")
    assert saved_ticks() < ticks

    visitor.hide()
    visitor.wait(500)
    assert visitor.ask("match().ticks") == saved_ticks() == ticks
    visitor.hide(False)
    visitor.wait(7)
    visitor.open("cardpro.html")
    assert saved_ticks() == ticks + 7
    visitor.use("resume")
    visitor.find("menu")
    assert len(visitor.history) == 1
