"""Each game's help: its order, its pictures, and what "As the manual" leaves out."""

import re

import pytest

from retro.cardpro.ui import reader, texts
from retro.cards import parse_cards
from retro.games import TITLES, poker_patience
from retro.play import settings
from tests.cardpro.test_tables import hurried
from tools.player import Player

HIDDEN = "hint|review|undo|club |muggins|skunk|standard|gold mark|beginner|6 pairs|slow|options|fan"


def pages_of(player):
    pages = [player.text]
    while "next" in player.spots:
        player.use("next")
        pages.append(player.text)
    return pages


def picture_in(game):
    paragraph = next(each for each in texts.paragraphs(game, "help") if each.startswith("["))
    return [row.split() for row in paragraph[1:].partition("]")[0].split(" / ")]


@pytest.mark.parametrize("game", TITLES)
def test_help_begins_with_the_goal_and_the_moves_and_tells_of_nothing_hidden(game):
    settings.AS_MANUAL.set(store := hurried(), True)
    player = Player(store=store)
    player.app.push(reader.game_help(player.app, game))
    pages = pages_of(player)
    goal, *_, last = paragraphs = texts.paragraphs(game, "help", as_manual=True)
    assert goal.startswith("!") and pages[0].startswith(f"{TITLES[game]} {goal[1:]}")
    assert "click" in pages[0].lower()
    assert all(each == last for each in paragraphs if "68030" in each)
    assert not re.search(HIDDEN, " ".join(pages).lower())


def test_help_at_the_table_has_the_whole_rules_and_leads_to_the_keys():
    player = Player("brag", 7, hurried())
    player.use("help")
    assert "777, then AAA" in " ".join(pages_of(player))
    player.use("keys")
    assert "gamepad" in pages_of(player)[-1]
    player.use("close", "close")
    assert "done" in player.spots


def test_calculations_picture_has_the_four_sequences_and_the_whole_pack():
    rows = [parse_cards(" ".join(row[1:])) for row in picture_in("calculation")]
    for step, row in enumerate(rows, 1):
        assert [card.rank for card in row] == [(step * n - 1) % 13 + 1 for n in range(1, 14)]
    assert len({card for row in rows for card in row}) == 52


def test_poker_patiences_picture_is_scored_by_the_rules():
    *rows, under = picture_in("poker-patience")
    grid = parse_cards(" ".join(name for row in rows for name in row[:5]))
    state = poker_patience.RULES.deal(1)._replace(grid=grid)
    printed = [*(row[5] for row in rows), *under]
    assert poker_patience.RULES.scores(state) == (sum(map(int, printed)),)
