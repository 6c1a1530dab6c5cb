"""Leads each program, as a browser runs it, through every kind of screen at its most crowded."""

from datetime import date
from itertools import repeat
from unittest.mock import Mock, patch

from retro.calc.boxes import LeavingBox
from retro.calc.solving import FindingDeal
from retro.cardpro.ui.requesters import BusyRequester, Leaving
from retro.games import TITLES
from retro.machines.program import Host
from retro.match import Match
from retro.play import game_options, settings
from retro.play.games import Games
from retro.store import Store, dates
from tests.calc.player import DATA, DEAD_END, Player as CalcPlayer
from tests.challenges import sample
from tools.player import Player

PHONE = Host("browser", can_fill_screen=False, transfers=Mock())
_FULL_MONTH = date(2027, 8, 31)


def tour(name):
    """Gives a driver at each stop."""
    with patch.object(dates, "today", return_value=_FULL_MONTH):
        yield from _calc() if name == "calc" else _card_pro()


def _follow(driver, route):
    for spot in route.split():
        for _ in range(5000):
            if spot in driver.spots:
                break
            driver.frame()
        driver.run_line(f"click {spot}")
        if not isinstance(driver, CalcPlayer):
            driver.ready()
        yield driver


def _with_history(category, game):
    store = Store.in_memory()
    for deal in range(1, 17):
        session = Games(store).start(category, Match(game, deal))
        session.play(session.match.moves()[0])
        session.play("resign")
    return store


def _calc():
    yield (player := CalcPlayer(None, _with_history("calc", "calculation"), host=PHONE))
    yield from _follow(player, "help any-key daily back deal 7 play 5 deal 8 play 5 menu saved")
    yield from _follow(player, "back menu options back quit")
    player = CalcPlayer(1992, player.store, host=PHONE)
    player.run(f"drag {source} {target}" for source, target in DEAD_END)
    yield from _follow(player, "more back share name back back review")
    while "Reviewing" in repr(player.program.screen):
        player.frame()
    yield player
    yield from _follow(player, "back menu statistics clear back history watch back back")
    player.program.show(FindingDeal(player.program, repeat(None)))
    yield player
    player.program.show(LeavingBox(player.program, Mock()))
    player.program.notify("A notice lies across the top of the screen.")
    yield player
    for code in ("R1ZZ", sample("calculation")[0]):
        player.program.open_challenge(code)
        yield player
    yield from _follow(player, "watch back")
    player.program.run_command("closing")
    yield player
    player = CalcPlayer(1992, Store.in_memory(), host=PHONE)
    yield from _follow(player, "5 menu school method any-key guide back hint pencil back")
    yield from _follow(player, "menu school lesson-5 go-on go-on 4 8 any-key 2 7 hint 6")


def _card_pro():
    store = _with_history("calculation", "calculation")
    yield (player := _at(None, store))
    yield from _follow(player, "start backs done settings done statistics calculation 000016")
    player = _at(None, store)
    yield from _follow(
        player, "daily hi-lo back menu paint new cancel help close done twenty-ones no"
    )
    player = _at(None, store)
    yield from _follow(player, "start cribbage no club options")
    for screen in (
        Leaving(player.app, Mock()),
        BusyRequester(player.app, "", repeat(None), Mock()),
    ):
        player.app.push(screen)
        yield player
    for game in TITLES:
        yield (player := _at(game, store))
        player.make(player.match.moves()[0])
        player.ready()
        yield player
    yield from _follow(player, "deal cancel new")
    settings.FANNED.set(store, True)
    yield (player := _at("calculation", store))
    yield from _follow(player, "resume")
    yield from _follow(player, "learn rules close lesson-3 begin 5 back marks guide yes done")
    yield from _follow(player, "mark done 5 hint new resign review")
    player.until(lambda: "close" in player.spots)
    yield player
    yield from _endings(store)
    yield from _counting()
    yield (player := Player(profile="modern", host=PHONE, challenge=sample("find-the-lady")[0]))
    yield from _follow(player, "play start 1 watch back")


def _at(game, store):
    player = Player(game, game and 1992, store, "modern", host=PHONE)
    player.ready()
    return player


def _endings(store):
    routes = {"whist": "details their-cards", "cribbage": "discards round-1 decision-2"}
    routes["hi-lo"] = "share name"
    for path in sorted(DATA.glob("records/*.txt")):
        whole = Match.from_record(path.read_text(encoding="utf-8"))
        player = _at(None, store)
        match = Match.replayed(whole.as_record()._replace(moves=whole.history[:-1]))
        player.app.router.resume(session := player.app.games.start(match.game, match))
        player.await_turn()
        if "last-trick" in player.spots:
            yield from _follow(player, "last-trick close")
        if session.match.turn is not None:
            player.play(whole.history[-1:])
        yield player
        yield from _follow(player, routes.get(match.game, ""))
    yield from _follow(_at(None, store), "start statistics cribbage club-figures")


def _counting():
    store = Store.in_memory()
    game_options.remember(store, "cribbage", {"counting": "own", "pace": "club", "verdict": "on"})
    player = _at("cribbage", store)
    while player.await_turn() and player.match.view(0).round < 3:
        if player.match.view(0).to_count:
            yield player
        player.make(player.match.moves()[0])
    while "resign" not in player.spots:
        if "go-on" in player.spots:
            player.use("go-on")
        else:
            player.make(player.match.moves()[0])
        player.ready()
    player.until(lambda: "why" in player.spots)
    yield player
    yield from _follow(player, "why close go-on discards yes miscounts")
