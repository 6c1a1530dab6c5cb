"""Card Pro's screens, other than its tables, as a screen reader is given them."""

import errno
import re
from datetime import date
from unittest.mock import Mock, patch

import pytest

from retro.cardpro.table.screen import TableScreen
from retro.cardpro.ui import reader, texts
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.requesters import BusyRequester
from retro.cards import BY_NAME
from retro.games import TITLES
from retro.machines.bitmap import Rect
from retro.machines.program import Host
from retro.machines.reading import Control, Reading, Section
from retro.match import Match
from retro.play import settings
from retro.play.games import Games
from retro.store import dates
from retro.support import assets
from tests.cardpro.test_progress import finished
from tests.cardpro.test_tables import hurried
from tests.store.helpers import DATA, WIN, begin, plain, play
from tools import plain_words
from tools.player import Player

TODAY = date(2027, 3, 14)


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(dates, "today", lambda: TODAY)


class Listener(Player):
    """Checks the words of each screen that it passes through."""

    def __init__(self, game=None, deal=None, store=None, **more):
        super().__init__(game, deal, store or hurried(), **more)

    @property
    def told(self):
        return self.app.reading().sentences()

    @property
    def labels(self):
        return {control.name: control.label for control in self.app.reading().controls}

    def hear(self, *names):
        """What is announced after the last of these spots has been used."""
        for name in names:
            self.ready()
            self.listen()
            self.use(name)
            self.ready()
            self.check()
        return self.listen()

    def check(self):
        if not isinstance(self.app.screen, TableScreen):
            assert not plain_words.faults(self.app.reading(), self.spots)
            said = " ".join([*self.told, *self.labels.values()])
            assert not re.search(r"(?<!double )\b[Cc]lick|\bEsc\b", said)


@pytest.mark.parametrize(
    ("label", "fault"),
    [
        ("×", "no label"),
        ("", "no label"),
        ("close", "2 spots"),
        ("7♥", "holds '♥'"),
        ("Play TD", "holds 'TD'"),
        ("Won 121-90", "holds '1-9'"),
        ("14 Mar", "holds '14 Mar'"),
    ],
)
def test_the_check_finds_each_kind_of_fault(label, fault):
    controls = [Control(name, name, "Commands", Rect(0, 0, 9, 9)) for name in ("Close", "other")]
    reading = Reading("Hi-Lo", [Section("Now", ["Records: /home/a_b/games."])], controls)
    assert not plain_words.faults(reading, ["Close"])
    assert len(plain_words.faults(Reading("", [], controls), ["absent"])) == 3
    controls[1] = controls[1]._replace(label=label)
    assert fault in plain_words.faults(reading, [])[0]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("The daily deal of 3 Sep '99 or 14 Mar", "The daily deal of 3 September 1999 or 14 March"),
        ("Time: 1:05, then 0:01", "Time: 1 minute 5 seconds, then 1 second"),
        ("Won 121-90, 50%", "Won 121 to 90, 50 percent"),
        ("Click it, or a double click", "Choose it, or a double click"),
        ("/tmp/run-1-2/Escapes", "/tmp/run-1-2/Escapes"),
    ],
)
def test_what_is_written_short_is_said_in_full(written, said):
    assert aloud(written) == said


def test_a_screen_is_announced_once_when_it_opens_and_again_when_it_is_uncovered():
    player = Listener()
    player.check()
    assert player.listen() == ["Card Pro 2.", "Twelve card games and a paint program."]
    player.use("start")
    heard = []
    for _ in range(40):
        heard += player.listen()
        player.frame()
    assert heard == ["Menu.", "Choose a game."]
    assert player.hear("whist") == ["Knockout Whist.", "Do you want instructions?"]
    assert player.labels["cancel"] == "Cancel"
    assert player.hear("cancel") == heard
    player.hear("exit")
    player.key("ESCAPE")
    assert player.listen() == ["Quit.", "Leave Card Pro 2? Your games are saved."]


@pytest.mark.parametrize("game", TITLES)
def test_help_is_told_a_page_at_a_time_with_its_pictures(game):
    player = Listener()
    player.app.push(reader.game_help(player.app, game))
    paragraphs = texts.paragraphs(game, "help")
    assert player.listen() == [f"Help: {TITLES[game]}.", paragraphs[0][1:]]
    player.check()
    told, page = player.told, 1
    while "next" in player.spots:
        page += 1
        (turned,) = player.hear("next")
        assert turned.startswith(f"Page {page} of ")
        told += player.told
    pictures = [each[1:].partition("]")[0] for each in paragraphs if each.startswith("[")]
    described = [each for each in told if each.startswith("A picture")]
    for picture, words in zip(pictures, described, strict=True):
        named = {name for name, card in BY_NAME.items() if card.words in words}
        assert named <= set(picture.replace("*", "").split())


def test_each_picture_in_the_help_has_one_description():
    files = (assets.ROOT / "cardpro" / "texts").glob("*.txt")
    written = " ".join(file.read_text("utf-8") for file in files if file.stem != "aloud")
    pictures = assets.sections("cardpro/texts/aloud.txt").keys() - {"phrases"}
    assert pictures == {row.strip() for row in re.findall(r"(?m)^\[(\S[^]/]*)", written)}


def test_each_setting_says_its_value_and_a_change_is_announced():
    player = Listener(host=Host("browser", transfers=Mock()))
    assert player.hear("start", "settings")[0] == "Settings."
    assert player.labels["piles"] == "Discard piles: hidden"
    assert player.hear("piles") == ["Discard piles: fanned."]
    assert player.hear("volume") == [f"Volume: {settings.volume(player.store)} percent."]
    assert player.hear("modern") == ["The processor is modern, at the usual speed."]
    assert [each.name for each in player.app.reading().controls if each.pressed] == ["modern"]
    player.key("M")
    assert player.listen() == ["Sound: off."]
    assert player.hear("as-manual") == ["As the manual: on."]
    assert not any("Fanned" in each for each in player.told)
    assert player.hear("done", "backs", "boing") == ["Every game uses the Boing back."]
    assert player.hear("done", "help", "next", "next")[0].startswith("Page 3")


def test_the_choices_before_a_game_are_named_with_their_questions():
    player = Listener()
    heard = player.hear("start", "cribbage", "no")
    assert heard == ["Before you play Cribbage.", "Style of play: Card Pro. Opponent: King."]
    assert player.hear("jack") == ["Opponent: Jack."]
    assert player.hear("options", "muggins") == ["Counting: Muggins."]
    assert player.labels["standard"] == "Pegging: Standard. Three of a kind 6, four 12."
    assert "your own options" in player.hear("back")[1]


def test_the_keypad_says_what_has_been_typed():
    player, asked = Listener("hi-lo", 7), "Type a number from 1 to 999,999,999."
    assert player.hear("deal") == ["Deal number.", asked]
    assert player.hear("play") == [asked]
    assert player.hear("4", "2") == ["You have typed 42."]
    assert player.hear("erase") == ["You have typed 4."] and "You have typed 4." in player.told
    assert player.hear("cancel")[0] == "Hi-Lo."


def test_waiting_and_leaving_unsaved_are_told():
    player = Listener()
    player.app.push(BusyRequester(player.app, "Reading the picture: 40%", iter([None]), print))
    player.check()
    assert player.listen() == ["One moment.", "Reading the picture: 40 percent."]
    with patch.object(player.store.backend, "write", side_effect=OSError(errno.ENOSPC, "full")):
        settings.MUTE.set(player.store, True)
        player.app.ask_to_leave()
    player.check()
    title, *_, asked = player.listen()
    assert title == "Not saved." and asked.startswith("Your latest play is not saved")


@pytest.mark.slow
def test_an_endings_details_are_told_and_then_what_the_hints_made():
    player = Listener("twenty-ones", 7)
    player.hear("1", "new", "resign")
    title, summary, *later = player.hear("details")
    assert (title, summary) == ("Details.", player.told[0]) and "Moves: 1." in player.told
    assert any(re.fullmatch(r"Time: \d+ seconds?\.", each) for each in player.told)
    player.until(lambda: player.told[-1].startswith("The hints alone"))
    assert later + player.listen() == player.told[-1:]


def test_statistics_give_figures_charts_and_rows():
    store = hurried()
    for deal in range(1, 9):
        play(store, ["H5", "resign"], deal, "calculation")
    play(store, WIN, category="calculation")
    player = Listener(store=store)
    assert player.hear("start", "statistics") == ["Statistics.", "These are your unaided games."]
    assert player.labels["calculation"].startswith("Calculation: played 9, won 1")
    assert player.hear("assisted") == ["These are your assisted games."]
    assert player.labels["calculation"] == "Calculation: only unaided games"
    _, figures = player.hear("unaided", "calculation")
    assert figures.startswith("All unaided games: played 9, won 1, share won 11.1 percent")
    form, spread = player.told[1:3]
    assert form.startswith("Recent form: 1 win in the last 9 games.") and form.endswith(", 48.")
    assert spread == "Spread of scores: from 0 to 48, and the middle one is 0."
    assert player.labels["000009"].startswith("Result 1: won, 48 cards, deal 1992, ")
    assert player.hear("older") == ["Results 8 to 9 of 9 are listed."]
    assert [(each.group, each.name) for each in player.app.reading().controls[:3]] == [
        ("Result 8", name) for name in ("000002", "ending-000002", "review-000002")
    ]
    assert player.hear("clear", "yes") == ["Statistics: Calculation.", "No finished games yet."]


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_every_games_statistics_are_plain(game):
    store = hurried()
    for deal in range(1, 6):
        if game in ("tiles", "pairs", "poker-patience"):  # Their first moves never end them.
            begin(store, game, match := Match(game, deal), assisted=deal == 5).play(
                match.moves()[0]
            )
            next(Games(store).unfinished(game)).play("resign")
        else:
            finished(store, game, deal, assisted=deal == 5)
    path = next(DATA.glob(f"records/*{game}.txt"), DATA / "calculation-win.txt")
    begin(store, game, Match.from_record(path.read_text(encoding="utf-8")))
    player = Listener(store=store)
    player.hear("start", "statistics", game)
    assert player.labels["000006"].startswith("Result 1: ")
    assert "assisted" in player.labels["000005"]
    if "more" in player.spots:
        assert len(player.hear("more")) == 1


def test_the_calendar_gives_each_day_its_date_and_result():
    store = hurried()
    Games(store).daily("hi-lo", date(2026, 12, 5)).play("higher")
    (today := Games(store).daily("hi-lo", None)).play("higher")
    today.play("resign")
    player = Listener(store=store)
    assert player.hear("daily") == ["Today.", "You have finished 1 of today's 12 deals."]
    assert player.hear("calculation") == ["Calendar.", "Today's Calculation: not played."]
    (result,) = player.hear("hi-lo")
    score = today.match.scores[0]
    assert result == f"Today's Hi-Lo: scored {score}."
    assert player.labels["day-14"] == f"Today, 14 March, scored {score}"
    assert player.labels["day-13"] == "Saturday 13 March, not played"
    assert player.labels["play"] == "Play today's Hi-Lo again"
    assert player.hear("earlier", "earlier", "earlier") == ["The calendar shows December 2026."]
    assert player.labels["day-5"].startswith("Saturday 5 December, not finished")
    assert player.hear("menu", "hi-lo")[1].startswith("The daily deal of 5 December 2026 is")


def test_paint_says_that_it_needs_sight_and_still_names_every_spot():
    store = hurried()
    for register in (3, 4, 5):
        store.pictures.replace_painted(plain(register))
    player = Listener(store=store, host=Host("browser", transfers=Mock()))
    assert player.hear("start", "paint")[1].startswith("Painting needs sight")
    assert player.hear("filled-box") == ["Tool: Filled box."]
    assert player.hear("colour-11") == ["Foreground: Gold."]
    pressed = [each.label for each in player.app.reading().controls if each.pressed]
    assert pressed == ["Filled box", "Gold"]
    assert player.hear("new", "more") == ["Pictures 9 to 9 of 9 are on offer."]
    assert player.hear("gallery-1", "save") == ["Saved. Every game now has this back."]
    player.hear("help", "next", "next")
