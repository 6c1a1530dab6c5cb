"""Makes the manual's pictures by playing the programs, and a contact sheet of every screen."""

import argparse
import random
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from retro.bots import choose
from retro.bots.calculation import method
from retro.calc.program import Calc
from retro.hosts.script import Driver
from retro.machines.geometry import TUBE, window_size
from retro.match import Match
from retro.play import challenges
from retro.play.games import Games
from retro.store import Store, dates
from tools.player import Player

Shots = Iterator[tuple[str, Driver]]

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
DEAL, TODAY = 1992, date(2026, 12, 25)
LOST_BY_THE_METHOD = 1402
MOVES_BEFORE_THE_PICTURE = {
    "whist": 3,
    "brag": 0,
    "cribbage": 2,
    "calculation": 30,
    "monte-carlo": 4,
    "sevens": 8,
    "poker-patience": 11,
    "hi-lo": 25,
    "pairs": 23,
    "tiles": 45,
    "find-the-lady": 0,
    "twenty-ones": 14,
}
IN_THE_MANUAL = {
    *MOVES_BEFORE_THE_PICTURE,
    *("calc", "calc-title", "calc-mono", "calc-score"),
    *("title", "menu", "cribbage-show", "cribbage-club", "cribbage-review", "settings", "paint"),
    *("calc-statistics", "daily", "results", "calculation-fanned"),
    *("calc-menu", "setup", "gallery"),
    *("lesson", "calc-guide", "loss", "today", "challenge", "cribbage-decision"),
}
WINNING_LINE = Match.from_record((DATA / "calculation-win.txt").read_text()).history


def a_months_play(category: str, game: str) -> Store:
    """Most days' daily deal, by hints with a slip now and then."""
    store, rng = Store.in_memory(), random.Random(DEAL)
    for number in sorted(set(range(1, TODAY.day)) - {4, 5, 12}):
        with patch.object(dates, "today", return_value=TODAY.replace(day=number)):
            session = Games(store).daily(category)
            while (match := session.match).turn is not None:
                slips = rng.random() < 0.3 / number
                session.play(rng.choice(match.moves()) if slips else choose(game, match.view()))
    return store


def calc_screens() -> Shots:
    calc = Driver(Calc(Store.in_memory()))
    yield "calc-title", calc
    for page in (2, 3):
        calc.key("SPACE")
        yield f"calc-opening-{page}", calc
    calc = Driver(Calc(Store.in_memory(), DEAL))
    for number, (source, target) in enumerate(WINNING_LINE):
        if number == 34:
            calc.key("LSHIFT")
            yield "calc", calc
            calc.run(["key F2", "key F3"])
            yield "calc-mono", calc
            calc.key("F2")
            for key, name in (("H", "help"), ("F9", "deal"), ("F10", "menu")):
                calc.key(key)
                yield f"calc-{name}", calc
                calc.key("ESCAPE")
        calc.run_line(f"drag {source} {target}")
        calc.run(["key UP", "key DOWN"] if number == 33 else [])
    calc.run(["wait 2500", "key F13", "key F2", "key F2"])
    yield "calc-score", calc
    calc.key("Q")
    yield "calc-closing", calc
    calc = Driver(Calc(Store.in_memory(), LOST_BY_THE_METHOD))
    calc.run(["key F10", "click school", "click guide", "click back"])
    for move, mark in method.play_out(Match("calculation", LOST_BY_THE_METHOD).state)[:24]:
        calc.run([f"key {mark}"] * bool(mark) + [f"drag {move[0]} {move[1]}"])
    calc.run(["key UP", "key DOWN"])
    yield "calc-guide", calc
    calc = Driver(Calc(a_months_play("calc", "calculation")))
    for name in ("statistics", "options", "daily"):
        calc.run(["key F10", f"click {name}"])
        yield f"calc-{name}", calc
        calc.key("ESCAPE")


def card_pro_screens() -> Shots:
    store = Store.in_memory()
    for game, moves in MOVES_BEFORE_THE_PICTURE.items():
        player = Player(game, DEAL, store)
        player.play(limit=moves)
        player.run(["move 330 300", "wait 70"])
        yield game, player
        if game == "cribbage":
            player.play(limit=1)
            player.make(player.match.moves()[0])
            player.use("go-on")
            player.ready()
            yield "cribbage-show", player
        player.play()
        player.wait(70)
        yield f"{game}-ending", player
    yield from club_screens()
    yield from school_screens()
    yield from friends_screens()
    player = Player(store=store)
    player.wait(40)
    yield "title", player
    for name, route in {
        "menu": ["start"],
        "question": ["cribbage"],
        "instructions": ["yes", "next", "next"],
        "setup": ["play"],
        "deal": ["play", "deal"],
        "help": ["cancel", "help"],
        "backs": ["close", "menu", "backs"],
        "settings": ["done", "settings"],
        "statistics": ["done", "statistics"],
    }.items():
        player.use(*route)
        player.wait(40)
        yield name, player
    player = Player(store=a_months_play("monte-carlo", "monte-carlo"))
    for name, route in {"daily": ["daily"], "results": ["menu", "statistics"]}.items():
        player.use(*route, "monte-carlo")
        player.run(["move 330 300", "wait 40"])
        yield name, player
    player = Player("calculation", DEAL)
    player.use("settings", "piles", "done")
    player.play(WINNING_LINE[:36])
    player.run(["move 330 300", "wait 40"])
    yield "calculation-fanned", player
    player = Player()
    player.run((DATA / "scripts" / "paint.txt").read_text().splitlines())
    yield "paint", player
    player.use("save")
    for back in ("boing", "sunset", "deco", "lattice", "boing"):
        player.use("new", back, "colour-11", "filled-ellipse")
        player.run(["move 76 106", "press", "move 101 131", "release"])
        player.use("save")
    player.use("new", "more")
    player.run(["move 330 300", "wait 40"])
    yield "gallery", player


def club_screens() -> Shots:
    player = Player("cribbage")
    player.use("no", "club", "options", "muggins", "queen", "first-to-2", "play")
    player = Player("cribbage", DEAL, player.store)
    while player.await_turn():
        view = player.match.view(0)
        move = choose("cribbage", view, "gentle")
        if view.round == 2 and view.to_count and view.to_count.is_crib:
            yield "cribbage-count", player
            player.make(f"count-{int(move[6:]) - 2}")
            player.run(["move 330 300", "wait 60"])
            yield "cribbage-club", player
        else:
            player.make(move)
    player.use("discards")
    player.until(lambda: "Luck" in player.text)
    player.run(["move 330 300", "wait 60"])
    yield "cribbage-review", player
    player.use("mistake-1")
    player.run(["move 330 300", "wait 60"])
    yield "cribbage-decision", player


def school_screens() -> Shots:
    player = Player("calculation", DEAL)
    player.use("learn", "lesson-4", "begin")
    player.run(["wait 60", "key 4", "key 6", "move 330 300", "wait 60"])
    yield "lesson", player
    player = Player("calculation", LOST_BY_THE_METHOD)
    opening = [turn.move for turn in method.play_out(player.match.state)[:27]]
    player.play([*opening, *["H5"] * 6])
    player.use("new", "resign", "review")
    player.until(lambda: "go-back-there" in player.spots)
    player.run(["move 330 300", "wait 60"])
    yield "loss", player


def friends_screens() -> Shots:
    store = a_months_play("monte-carlo", "monte-carlo")
    for game in ("whist", "cribbage", "hi-lo", "pairs", "sevens"):
        session = Games(store).daily(game)
        while (match := session.match).turn is not None:
            session.play(choose(game, match.view(match.turn)))
    player = Player(store=store)
    player.use("daily")
    player.run(["move 330 300", "wait 60"])
    yield "today", player
    sent = Match("cribbage", DEAL)
    while sent.turn is not None:
        sent.play(choose("cribbage", sent.view(sent.turn), "best" if sent.turn else "gentle"))
    player = Player(challenge=challenges.code_for(sent.as_record(), "Ann"))
    player.wait(60)
    yield "challenge-offer", player
    player.use("play")
    player.play()
    player.until(lambda: "answer" in player.spots)
    player.run(["move 330 300", "wait 60"])
    yield "challenge", player
    player.use("answer")
    player.run(["move 330 300", "wait 60"])
    yield "share", player


def photographed(shots: Shots) -> dict[str, tuple[Image.Image, Image.Image]]:
    """Each screen as the machine makes it, and through the tube on a full HD display."""
    pictures = {}
    for name, driver in shots:
        driver.wait(-driver.frames % 32)  # into the bright half of the blink
        size = window_size(driver.program.display.signal, (1920, 1080), TUBE)
        pictures[name] = driver.screenshot(), driver.photo(*size)
    return pictures


def save_animation(path: Path) -> None:
    """A round of Cribbage, played by the demo."""
    player, frames = Player("cribbage", DEAL), []
    player.use("demo", "yes")
    player.move(330, 300)
    for _ in range(260):
        player.wait(5)
        frames.append(player.photo(1000, 786))
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=100, loop=0)


def contact_sheet(pictures: list[Image.Image], columns: int) -> Image.Image:
    width, height = (side + 8 for side in pictures[0].size)
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "white")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (4 + width * (number % columns), 4 + height * (number // columns)))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sheets", type=Path, metavar="DIR", help="also write every screen, and contact sheets"
    )
    given = parser.parse_args()
    random.seed(DEAL)
    folder = ROOT / "docs" / "images"
    folder.mkdir(exist_ok=True)
    with patch.object(dates, "today", return_value=TODAY):
        calc, card_pro = photographed(calc_screens()), photographed(card_pro_screens())
    for name, (_, picture) in (calc | card_pro).items():
        if name in IN_THE_MANUAL:
            picture.convert("P", palette=Image.Palette.ADAPTIVE).save(folder / f"{name}.png")
    save_animation(folder / "cribbage.gif")
    if given.sheets:
        given.sheets.mkdir(parents=True, exist_ok=True)
        for name, pictures, columns in (("calc", calc, 3), ("cardpro", card_pro, 6)):
            plain, through_the_tube = zip(*pictures.values(), strict=True)
            contact_sheet(list(plain), columns).save(given.sheets / f"{name}.png")
            for screen, picture in zip(pictures, through_the_tube, strict=True):
                picture.save(given.sheets / f"{screen}-tube.png")


if __name__ == "__main__":
    main()
