"""No text is drawn over other text, over a card, or outside its box. The monkey checks it too."""

import random
from datetime import date
from unittest.mock import patch

import pytest

from retro.calc import art
from retro.cardpro.graphics import SMALL
from retro.cardpro.graphics.deck import Deck
from retro.cards import BY_NAME, LAST_DEAL
from retro.games import TITLES, rules_of
from retro.machines.bitmap import Rect
from retro.play import game_options, settings
from retro.store import Store, dates
from tests.calc.player import DEAD_END, WIN, Player as CalcPlayer
from tools import overlaps
from tools.player import Player

BOX = Rect(10, 10, 60, 30)


def card(pen, x, y):
    Deck(Store.in_memory()).draw(pen, BY_NAME["QH"], x, y)


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (lambda pen: (pen.text("one", 0, 0), pen.text("two", 8, 4)), "runs into 'one'"),
        (
            lambda pen: [
                pen.text("flush", x, 0, face=SMALL) for x in (0, SMALL.width("flush") + 1)
            ],
            "runs into 'flush'",
        ),
        (lambda pen: (card(pen, 0, 0), pen.text("one", 20, 20)), "lies over the card"),
        (lambda pen: (pen.text("one", 20, 20), card(pen, 0, 0)), "covers part of 'one'"),
        (lambda pen: (pen.inset(BOX), pen.text("far too long", 12, 20)), "crosses the edge"),
        (lambda pen: (pen.text("one", 0, 20), pen.inset(BOX)), "covers part of 'one'"),
        (lambda pen: pen.text("one", 310, 0), "crosses the edge of the screen"),
        (lambda pen: pen.text("one", 400, 0), "off the screen"),
        (lambda pen: pen.paragraph("word " * 9, BOX), "cut short"),
    ],
)
def test_the_check_finds_each_kind_of_fault(draw, fault):
    draw(pen := overlaps.CheckingPen())
    assert len(pen.faults) == 1 and fault in pen.faults[0]


def test_the_check_finds_each_kind_of_fault_in_calc():
    page = overlaps.CheckingPage(mono=False, as_manual=False)
    page.panel(Rect(10, 5, 20, 6), "Title", "box")
    page.say(12, 6, "fits", "box")
    art.card(page, 40, 5, BY_NAME["QH"])
    assert not page.faults
    for x, y in ((14, 6), (26, 7), (38, 7), (77, 0)):
        page.say(x, y, "words", "box")
    ends = [fault.removeprefix("'words' ") for fault in page.faults]
    assert ends == ["runs into 'fits'", "crosses the edge of its box", "runs off the screen"]


class Checking:
    """Checks every frame with input, and some of those between."""

    def frame(self, *events):
        super().frame(*events)
        if events or self.frames % 16 == 0:
            overlaps.check(self.program)


class CheckedPlayer(Checking, Player):
    pass


class CheckedCalcPlayer(Checking, CalcPlayer):
    pass


def longest_choices(game):
    """The Queen has the longest name, and a match adds its standing."""
    store = Store.in_memory()
    game_options.set_opponent(store, "club")
    options = {"match": 4, "counting": "muggins", "pace": "club", "skunk": "double"}
    game_options.remember(store, game, options)
    return store


def buttons(player):
    return [spot.name for spot in player.screen.spots()]


def play_out(player, slips):
    """By the hints, with a share of random moves."""
    rng = random.Random(1)
    while player.await_turn():
        # A hint would ask first in a daily deal, and would choose a club player's discard.
        may_hint = not (player.table.session.notes.daily or "throw" in buttons(player))
        if "hint" in player.spots and may_hint and rng.random() < 0.3:
            player.use("hint")
        if rng.random() < slips:
            player.play([rng.choice(player.match.moves())])
        else:
            player.play(limit=1)
    player.wait(32)
    assert player.match.turn is None


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("kind", ["longest", "daily", "manual"])
def test_whole_games_of_card_pro(game, kind):
    store = longest_choices(game) if rules_of(game).seats > 1 else Store.in_memory()
    settings.AS_MANUAL.set(store, kind == "manual")
    settings.FANNED.set(store, kind == "daily")
    with patch.object(dates, "today", return_value=date(2027, 9, 28)):
        deal = {"longest": LAST_DEAL, "manual": 1992}.get(kind)
        player = CheckedPlayer(game, deal, store, "modern", daily=kind == "daily")
        play_out(player, slips=0 if kind == "longest" else 0.3)
        if kind != "manual":
            player.use("details")
            player.wait(32)
            player.use("close")
            player.ready()
            player.use(
                *["exit"] if "exit" in player.spots else ["daily", "menu"], "statistics", game
            )
            player.wait(32)


@pytest.mark.slow
@pytest.mark.parametrize("mono", [False, True])
@pytest.mark.parametrize(("deal", "moves"), [(1992, WIN), (1992, DEAD_END), (LAST_DEAL, [])])
def test_whole_games_of_calc(deal, moves, mono):
    player = CheckedCalcPlayer(deal, mono=mono)
    for source, target in moves:
        player.run_line(f"drag {source} {target}")
    if not moves:
        player.key("Q")
    player.wait(200)
    assert player.sees("Scoring")
