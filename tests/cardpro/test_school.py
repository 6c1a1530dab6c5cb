"""Card Pro's school of Calculation: marks, the guide, lessons, hints and the review of a loss."""

from unittest.mock import patch

import pytest

from retro.bots.remarks import Blame, Hint, Loss, Remark
from retro.cardpro.games.calculation.lesson import LessonScreen
from retro.cards import BY_NAME
from retro.games.calculation import FOUNDATIONS
from retro.match import Match
from retro.play import settings
from retro.play.base_program import read_bookmark
from retro.play.school import guide, lessons, marks
from tests.cardpro.test_tables import hurried
from tools import overlaps, plain_words
from tools.player import Player

KING, TEN = BY_NAME["KD"], BY_NAME["TS"]  # Deal 4 begins with these.
LONGEST = ("For foundation 2, 10♠ must wait for 7♦, which lies under Q♣. " * 4)[:199] + "."


def at_table(pencil=False, store=None):
    store = store or hurried()
    settings.PENCIL_MARKS.set(store, pencil)
    player = Player("calculation", 4, store)
    player.ready()
    return player


def marked(player):
    return marks.marks_of(player.table.session)


def check(player):
    overlaps.check(player.app)
    plain_words.check(player.app)


def answering(answer):
    def think(*_):
        yield
        return answer

    return think


@pytest.mark.parametrize(
    "lines",
    [
        ("key 3", "key 7"),
        ("click 3", "click 7"),
        ("click H", "click 3", "click 7"),
        ("drag H 3", "drag H 7"),
    ],
)
def test_a_foundation_and_then_a_pile_marks_and_lays(lines):
    player = at_table(pencil=True)
    player.do(*lines)
    assert (player.match.history, marked(player)) == (["H7"], {KING: "3"})
    assert "foundation 3's step 13" in player.look()["labels"]["7"]
    assert not player.table.session.assisted


def test_without_marks_a_foundation_still_refuses():
    player = at_table()
    player.do("key 3")
    assert "Foundation 3 needs a 6." in player.text
    assert not marked(player) and "mark" not in player.spots


def test_a_buried_mark_is_changed_rubbed_out_and_saved():
    player = at_table(pencil=True)
    player.do("key 3", "key 5", "key 2", "key 5")
    player.use("mark", "KD", "1")
    assert marked(player) == {KING: "1", TEN: "2"}
    player.use("KD")
    player.do("key PAGEDOWN", "key R")
    check(player)
    player.use("done")
    again = Player("calculation", store=player.store)
    again.use("resume")
    assert marked(again) == {KING: "2"}


def test_the_guide_asks_first_is_consulted_once_a_position_and_ends_with_its_game():
    player = at_table()
    player.use("learn", "guide", "no")
    assert not player.table.session.assisted
    with patch.object(guide, "consult", wraps=guide.consult) as consult:
        player.use("guide", "yes", "done")
        player.wait(5)
        player.do("key 5", "wait 10")
    assert consult.call_count == 2 and player.table.session.assisted
    assert "shuts out" in player.text
    check(player)
    player.use("new", "keep-it")
    player.ready()
    player.wait(5)
    assert not player.table.session.assisted and "shuts out" not in player.text


@pytest.mark.slow
def test_a_pile_of_any_length_shows_its_marks_and_the_guide():
    player = at_table(pencil=True)
    player.use("learn", "guide", "yes", "done")
    for size in range(1, 48):
        player.do("key 5", "wait 15")
        check(player)
        player.use("mark")
        assert len(set(player.spots) & set(BY_NAME)) == size + 1
        check(player)
        player.use("done")


def test_a_wrong_move_is_shown_with_its_objection_and_taken_back():
    player = at_table()
    player.use("learn", f"lesson-{len(lessons.lessons())}", "begin")
    table, exercise = player.app.screen.table, player.app.screen.exercise
    before = exercise.view
    wrong = next(move for move in exercise.session.match.moves() if exercise.objection(move))
    objection = exercise.objection(wrong)
    player.carry(*wrong)
    assert table.view.top(wrong[1]) == before.top(wrong[0]) and exercise.view == before
    assert objection.text in player.text and table.feedback.lit == objection.cards
    check(player)
    player.do("key RETURN")
    assert table.view == before and "hint" in player.spots


def finish_lesson(player):
    screen = player.app.screen
    while not screen.exercise.is_over:
        player.use("hint")
        check(player)
        made = len(screen.table.match.history)
        player.carry(*screen.table.feedback.hinted)
        assert len(screen.table.match.history) == made + 1
        check(player)


@pytest.mark.slow
def test_the_lessons_lead_on_to_each_other_and_leave_the_game_as_it_was():
    player = at_table()
    player.do("key 5")
    game = player.table.session.as_record()
    player.use("learn")
    player.do("key RETURN")
    for lesson in lessons.lessons():
        check(player)
        player.use("begin")
        finish_lesson(player)
        assert lesson.is_done(player.store)
        player.use("next-lesson" if lessons.following(lesson) else "done")
    assert player.look()["labels"]["lesson-1"].endswith("done")
    player.use("done")
    assert player.table.session.as_record() == game
    assert len([*player.app.games.unfinished("calculation")]) == 1


def test_a_lesson_outlasts_a_move_in_another_copy_and_a_reload_gives_the_game():
    player = at_table()
    player.do("key 5")
    player.use("learn", "lesson-1", "begin")
    other = Player(store=player.store, bookmark=read_bookmark(player.app.bookmark()))
    assert other.match.history == ["H5"]
    other.ready()
    other.do("key 6")
    player.wait(20)
    assert isinstance(player.app.screen, LessonScreen)
    player.use("back")
    player.wait(20)
    assert player.match.history == ["H5", "H6"]


def test_a_long_hint_about_a_buried_card_fans_the_piles_until_the_move():
    player = at_table()
    player.do("key 5", "key 5", "wait 20")
    hidden = player.spots["5"]
    hint = Hint("H6", Remark((LONGEST,), (KING,)), {KING: "1", TEN: "3"})
    with patch("retro.bots.calculation.hints.hint", answering(hint)):
        player.use("hint")
        player.ready()
    assert LONGEST in player.text and player.spots["5"] != hidden
    assert "king of diamonds is foundation 1's step 13" in " ".join(player.look()["table"])
    check(player)
    player.carry("H", "6")
    assert player.match.history[-1] == "H6" and player.spots["5"] == hidden
    assert not settings.FANNED.get(player.store)


@pytest.mark.parametrize("game", ["calculation", "monte-carlo"])
def test_a_review_shows_the_losing_position_and_a_hint_there_agrees(game):
    player = Player(game, 1992, hurried(), "modern")
    player.ready()
    player.table.play(player.match.moves()[0])
    player.ready()
    player.table.play("resign")
    player.ready()
    start = Match(game, 1992)
    card = start.view().card if game == "calculation" else start.view().grid[0]
    plan = {card: FOUNDATIONS[1]} if game == "calculation" else {}
    said, better = Remark((LONGEST,), (card,)), start.moves()[-1]
    loss = Loss(0, Blame.MISTAKE, "Move 1 was a mistake, as seen.", said, better, said, plan)
    with patch("retro.play.losses.explain", answering(loss)):
        player.do("key V")
        player.until(lambda: "close" in player.spots)
    shown = player.app.screen.table
    assert (shown.view, shown.feedback.lit) == (start.view(), (card,))
    assert loss.heading in player.text and player.text.count(LONGEST) == 2
    assert len(player.match.history) == 2
    check(player)
    player.do("key P")
    player.use("hint")
    player.ready()
    assert player.match.history == []
    assert player.table.feedback.hinted == player.table.show_hint(better)
    assert not plan or marked(player) == plan
