import pytest

from retro.bots.calculation import method
from retro.bots.calculation.position import Position
from retro.calc.program import Calc
from retro.cards import BY_NAME
from retro.games.calculation import RULES
from retro.hosts.script import Driver
from retro.match import IllegalMove
from retro.play.copies import caught_up
from retro.play.games import Games
from retro.play.school import guide, lessons, marks
from retro.play.school.lessons import Exercise
from retro.store import Store, open_store
from tools.player import Player

EACH_LESSON = pytest.mark.parametrize("lesson", lessons.lessons(), ids=lambda each: each.name)


def exercise(name):
    lesson = next(each for each in lessons.lessons() if each.name == name)
    return Exercise(Store.in_memory(), lesson)


def laid(games, *moves):
    session = games.deal("calc", 49)
    for move in moves:
        session.play(move)
    return session


def test_marks_are_saved_with_the_game_and_are_not_assistance():
    session = laid(Games(open_store()), "H5", "H5")
    made = {BY_NAME["QH"]: "1", BY_NAME["7S"]: "3"}
    marks.set_marks(session, made)
    resumed = next(Games(open_store()).unfinished("calc"))
    assert marks.marks_of(resumed) == made
    assert marks.shown(made) == {BY_NAME["QH"]: ("1", 12), BY_NAME["7S"]: ("3", 11)}
    assert not resumed.assisted


def test_a_second_copy_takes_in_the_marks_made_in_the_first():
    first, games = laid(Games(open_store()), "H5"), Games(open_store())
    second = next(games.unfinished("calc"))
    marks.set_marks(first, {BY_NAME["QH"]: "1"})
    caught_up(games, second).play("H5")
    assert marks.marks_of(next(games.unfinished("calc"))) == {BY_NAME["QH"]: "1"}


def test_a_place_has_one_card_and_a_mark_can_be_rubbed_out():
    session = laid(Games(Store.in_memory()), "H5", "H5", "H4")
    first, second = BY_NAME["7S"], BY_NAME["7D"]
    marks.set_marks(session, {first: "1"})
    assert marks.next_mark(session, second) == "2"
    marks.set_marks(session, {second: "1"})
    assert marks.marks_of(session) == {second: "1"}
    marks.set_marks(session, {second: None})
    assert marks.marks_of(session) == {}


def test_a_typed_mark_that_makes_no_sense_is_left_out():
    session = laid(Games(Store.in_memory()), "H5", "H5")
    session.pencil("qh=1 7S=12 7S= ZZ=1 KD=2 = 8C")
    assert marks.marks_of(session) == {BY_NAME["QH"]: "1"}


def test_the_guide_is_assistance_and_shows_blocks_and_last_homes():
    session = exercise("homes").session
    marks.set_marks(session, {BY_NAME["9C"]: "4"})
    piles = guide.consult(session).piles
    assert session.assisted
    assert [str(pile.blocked) for pile in piles.values()] == ["5C", "JH", "AH", "None"]
    assert ("4", 13, 13) in piles["8"].choice.leaves_homeless
    session.play("H8")
    assert ("4", 13, 13) in guide.consult(session).homeless


@EACH_LESSON
def test_a_lesson_is_remembered_once_finished_and_is_no_game(lesson):
    store, prompts = open_store(), []
    playing = Exercise(store, lesson)
    while not playing.is_over:
        assert not lesson.is_done(store)
        prompts.append(playing.prompt())
        answer = playing.answer()
        assert playing.objection(answer.move) is None
        assert max(len(answer.remark.text), len(prompts[-1])) <= 200
        playing.play(answer.move)
    assert set(lesson.comments.values()) <= set(prompts)
    assert lesson.is_done(open_store())
    for category in ("calc", "calculation"):
        assert not store.files_of(category).save_names()
        assert not Games(store).results(category).about(lesson.deal)


@EACH_LESSON
def test_a_lessons_newest_rule_matters_and_no_later_rule_objects(lesson):
    playing, matters = Exercise(Store.in_memory(), lesson), lesson.rules == method.BUILD
    while not playing.is_over:
        position = Position(playing.view, marks.marks_of(playing.session))
        turn = method.turn(position, lesson.rules)
        assert turn == method.turn(position)
        matters |= turn != method.turn(position, lesson.rules - 1)
        playing.play(playing.answer().move)
    assert matters


def test_a_wrong_move_is_shown_what_it_blocks_and_is_not_made():
    playing = exercise("chains")
    before = playing.view
    assert playing.objection("H6").text == "First choose a foundation, to mark 6♠ for it."
    assert playing.mark("2").text == "Foundation 2 already has its 6."
    assert playing.mark("4") is None
    remark = playing.objection("H6")
    assert [str(card) for card in remark.cards] == ["6S", "2S", "4H", "AC"]
    assert "But 2♠ lies under 4♥, which waits for A♣." in remark.sentences
    with pytest.raises(IllegalMove):
        playing.objection("H1")
    assert playing.view == before


@pytest.mark.slow
@EACH_LESSON
def test_every_line_that_a_lesson_accepts_ends_well_and_every_objection_fits(lesson):
    playing, seen = Exercise(Store.in_memory(), lesson), set()
    match = playing.session.match

    def explore():
        view, made = playing.view, marks.marks_of(playing.session)
        made.pop(view.card, None)
        position = frozenset(view.wastepiles), view.foundations, frozenset(made.items())
        if position in seen:
            return
        seen.add(position)
        if playing.is_over:
            assert match.turn is not None or match.winner == 0
            return
        accepted, kept, pencil = 0, len(match.history), playing.session.notes.marks
        for move in RULES.moves(view):
            for mark in "1234" if move[1] in "5678" else [""]:
                if remark := (mark and playing.mark(mark)) or playing.objection(move):
                    assert len(remark.text) <= 200
                elif not accepted or view.card:  # The order of the last builds changes nothing.
                    accepted += 1
                    match.play(move)
                    explore()
                    match.rewind(kept)
                playing.session.pencil(pencil)
        assert accepted

    explore()


@pytest.mark.parametrize("program", ["calc", "cardpro"])
def test_the_key_after_a_wrong_move_takes_it_back_and_begins_the_next_try(program):
    if program == "calc":
        player = Driver(Calc(Store.in_memory(), 1))
        player.run(["key F10", "click school", "click lesson-4"])
        while "go-on" in player.program.spots():
            player.run_line("click go-on")
    else:
        player = Player("calculation", 1)
        player.use("learn", "lesson-4", "begin")
    player.run(line for key in "4616" for line in ("wait 40", f"key {key}"))
    player.wait(40)
    assert "ten of spades" in str(player.program.reading().sections[0])
