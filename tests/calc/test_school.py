"""Pencil marks, the guide and the lessons, as CALC shows them."""

import json
import re

import pytest

from retro.calc import layout
from retro.calc.lesson import paragraphs
from retro.calc.message import as_shown
from retro.calc.program import Calc
from retro.cards import BY_NAME
from retro.play import settings
from retro.play.base_program import read_bookmark
from retro.play.school import guide, lessons, marks
from retro.store import Store, dates
from tests.calc.player import WIN, Player
from tests.calc.scenes import after, in_lesson, lesson_done, with_pencil, wrong_move
from tests.store.helpers import tally
from tools import overlaps, plain_words


def marks_of(player):
    return {str(card): mark for card, mark in marks.marks_of(player.program.session).items()}


def shows(player, text):
    """Whether every word of the text is on the screen, in order."""
    seen = iter(" ".join(player.rows).split())
    return all(word in seen for word in as_shown(text).split())


def test_a_foundation_then_a_pile_marks_and_lays_by_key_tap_or_gamepad():
    by_keys, by_taps = with_pencil().keys("3 7"), with_pencil().tap("3 7")
    by_pad = with_pencil().keys("RIGHT RIGHT RIGHT PAD_A RIGHT RIGHT RIGHT RIGHT PAD_A")
    for player in (by_keys, by_taps, by_pad):
        assert player.history == ["H7"] and marks_of(player) == {"7H": "3"}
        assert [row[8:12] for row in player.rows[14:17]] == ["┌↑3─", "│7♥ ", " 11▀"]
        assert not player.heard and not player.sees("Assisted")
    assert marks_of(Player(None, by_keys.store).keys("R")) == {"7H": "3"}


def test_the_turned_cards_steps_stand_beside_the_foundations():
    player = with_pencil()
    assert re.findall(r"(\d+) │", player.rows[4]) == ["7", "10", "11", "5"]
    assert player.look()["labels"]["2"].endswith("Mark the seven of hearts for it, step 10")
    assert "step 5 for foundation 4" in player.listen()[-1]


def test_a_foundation_that_needs_the_card_takes_it_and_a_filled_place_is_refused():
    assert with_pencil().keys("5 4").history == ["H5", "H4"]
    player = with_pencil(["H5", "H4", "H6", "H7", "H7", "H5", "H8", "H5", "H5"]).keys("4")
    assert player.listen()[0] == "Sorry, foundation 4 already has its four."
    assert marks_of(player) == {}


def test_after_a_mark_a_click_lays_the_card_even_on_one_that_could_be_built():
    player = with_pencil(["H5", "H4", "H6", "H7", "H7", "H5", "H8", "H5", "H5"]).tap("3 5")
    assert player.history[9:] == ["H5"]


def test_without_the_pencil_a_foundation_refuses_and_no_mark_shows():
    player = with_pencil().keys("3 7 F10 L M ESCAPE")
    assert player.rows == Player().keys("7").rows
    assert player.keys("3").sees("Sorry") and player.keys("P").sees("Sorry")


def test_any_device_marks_and_rubs_out_a_buried_card():
    def buried():
        return with_pencil(["H5", "H5", "H5"])

    by_mouse = buried().tap("pencil")
    by_mouse.click(9 * 8, 9 * 16)
    ways = (
        (buried().keys("P 5 LEFT LEFT 1"), "0"),
        (buried().keys("PAD_B UP LEFT LEFT PAD_A"), "PAD_X"),
        (buried().tap("pencil 5 deeper deeper 1"), "DELETE"),
        (by_mouse.tap("next-mark"), "BACKSPACE"),
    )
    for player, rub_out in ways:
        assert marks_of(player) == {"7H": "1"}
        assert marks_of(player.tap("4")) == {"7H": "4"}
        assert marks_of(player.keys(rub_out)) == {}
        assert player.tap("back").sees("in the hand") and len(player.history) == 3


@pytest.mark.parametrize("count", [20, 26, 47])
def test_the_widest_piles_keep_every_rank_and_foundation_beside_the_guide(count):
    player = after(["H5"] * count).tap("menu school guide back").keys("F2")
    pile, own = player.program.session.match.view().wastepiles[0], marks_of(player)
    for card, x, width in layout.spread(pile):
        assert own[str(card)] in player.rows[8][x : x + width]
        assert str(card)[0] in player.rows[9][x : x + width]
    assert re.search(r"blocks|out", player.rows[8][73:] + player.rows[9][73:])
    overlaps.check(player.program)


def test_the_guide_is_consulted_once_a_position_and_shows_what_it_found(monkeypatch):
    calls, consult = [], guide.consult
    monkeypatch.setattr(
        guide, "consult", lambda session: calls.append(consult(session)) or calls[-1]
    )
    player = after(WIN[:30]).tap("menu school guide back")
    player.wait(30)
    assert len(calls) == 1 and player.sees("Assisted")
    assert calls[0].piles["5"].blocked == BY_NAME["4S"] and "blocks 4♠" in player.rows[9]
    assert "blocks four of spades" in " ".join(player.look()["table"])
    player.keys("5").wait(30)
    assert len(calls) == 2


def test_the_guide_names_the_cards_that_have_no_home():
    player = Player()
    for pile in "5678" * 5:
        player.keys(pile)
    player.tap("menu school guide back")
    assert guide.consult(player.program.session).homeless and "no home" in player.rows[7]
    assert "No home is left for" in " ".join(player.look()["table"])


def test_the_guide_asks_first_in_a_daily_and_never_follows_into_a_new_game():
    player = Player().tap("menu school guide back")
    player.program.daily(dates.today())
    player.keys("5").wait(5)
    assert not player.program.session.assisted and not player.sees("gap")
    assert not player.tap("menu school guide back").program.session.assisted
    assert player.tap("guide yes back").sees("gap") and player.sees("Assisted")


def test_as_the_manual_hides_the_school():
    player = with_pencil().keys("3 7").tap("menu options as-manual back")
    assert player.rows == Player().keys("7").tap("menu options as-manual back").rows
    assert "school" not in player.tap("menu").spots
    title = Player(None, Store.in_memory())
    settings.CALC_AS_MANUAL.set(title.store, True)
    assert title.keys("F6").sees("Press any key")


def test_the_five_rules_are_whole_on_one_screen_which_a_lesson_can_reach():
    player = in_lesson(2)
    before = player.rows
    assert shows(player.keys("R"), " ".join(f"{name}. {text}" for name, text in lessons.rules()))
    overlaps.check(player.program)
    assert player.keys("X").rows == before


@pytest.mark.slow
def test_the_lessons_lead_on_show_every_word_and_count_nothing():
    player = Player(None).keys("F6 RETURN")
    for lesson in lessons.lessons():
        for paragraph in paragraphs(lesson):
            assert shows(player, paragraph)
            player.keys("RETURN")
        exercise = lessons.Exercise(Store.in_memory(), lesson)
        while not exercise.is_over:
            assert shows(player, exercise.prompt())
            answer = exercise.answer()
            assert shows(player.keys("F5"), answer.remark.text)
            overlaps.check(player.program)
            plain_words.check(player.program)
            exercise.play(answer.move)
            player.keys("RETURN")
        assert shows(player, lesson.after) and lesson.is_done(player.store)
        player.keys("RETURN")
    assert "".join(player.rows).count("√") == len(lessons.lessons())
    assert tally(player.store).played == tally(player.store, assisted=True).played == 0
    assert Player(None, player.store).sees("Press any key")


@pytest.mark.slow
def test_a_lesson_that_is_done_is_ticked_and_the_next_is_in_focus():
    player = lesson_done(2).tap("back")
    assert player.look()["labels"]["lesson-2"].endswith(", done") and player.sees("√")
    assert player.program.reading().default == "lesson-1"
    assert lesson_done(1, player.tap("back")).tap("back").program.reading().default == "lesson-3"


def test_a_wrong_move_is_shown_without_the_next_card_and_then_taken_back():
    before, player = in_lesson(2), wrong_move()
    state = player.program.screen.attempt.match.state
    assert state == before.program.screen.attempt.match.state
    laid, hidden = (as_shown(card.label) for card in state.hand[:2])
    assert laid in "".join(player.rows[8:20]) and not player.sees(hidden)
    assert state.hand[1].words not in json.dumps(player.look()["table"])
    assert player.program.painted().styles["lit"] in player.attributes()[8 * 80 : 20 * 80]
    assert player.keys("SPACE").rows == before.rows


def test_a_lesson_leaves_the_game_alone_even_if_reloaded_or_played_elsewhere():
    player = Player().keys("5 4")
    bookmark = player.program.bookmark()
    in_lesson(2, player).keys("F5 RETURN")
    assert player.program.bookmark() == bookmark
    reloaded = Calc(Store(player.store.backend), bookmark=read_bookmark(bookmark))
    assert reloaded.session.match.history == ["H5", "H4"] and not reloaded.session.assisted
    Player(None, player.store).keys("R 6")
    player.wait(40)
    assert player.sees("Lesson 2 of")
    player.keys("ESCAPE").wait(40)
    assert player.history == ["H5", "H4", "H6"]
