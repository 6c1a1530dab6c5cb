"""Calculation's explained hints: each sentence is checked against the table that it speaks of."""

import random
import re
from itertools import chain, pairwise

import pytest

from retro.bots import choose
from retro.bots.calculation import hints, method
from retro.bots.calculation.marking import after
from retro.bots.calculation.player import Decision
from retro.bots.calculation.position import Position
from retro.cards import PACK, Card, Suit, parse_cards, rank_name
from retro.games import calculation
from retro.games.calculation import SEQUENCES, State
from retro.match import Match
from retro.support.steps import run_to_end
from retro.support.words import number_word

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
BY_LABEL = {card.label: card for card in PACK}
BY_RANK_NAME = {rank_name(rank): rank for rank in range(1, 14)}
NUMBERS = {"none": 0} | {number_word(number): number for number in range(49)}


def hint(view, marks):
    return run_to_end(hints.hint(view, marks))


def table(heights, piles, hand):
    foundations = tuple(
        tuple(Card(rank, Suit.CLUBS) for rank in ranks[:height])
        for ranks, height in zip(SEQUENCES, heights, strict=True)
    )
    return State(foundations, tuple(map(parse_cards, piles)), parse_cards(hand))


def marked(**marks):
    return {parse_cards(name)[0]: str(mark) for name, mark in marks.items()}


def step(rank, foundation):
    return SEQUENCES[int(foundation) - 1].index(rank) + 1


def waits_for(view, marks):
    """For each open place, those that must be filled before it. It shares no code with the bot."""
    heights = zip("1234", map(len, view.foundations), strict=True)
    waits = {
        (f, n): {(f, m) for m in range(h + 1, n)} for f, h in heights for n in range(h + 1, 14)
    }
    for pile in view.wastepiles:
        for lower, upper in pairwise((marks[card], step(card.rank, marks[card])) for card in pile):
            waits[lower].add(upper)
    for via in waits:
        for earlier in waits.values():
            if via in earlier:
                earlier |= waits[via]
    return waits


def blocks(view, marks):
    return any(place in earlier for place, earlier in waits_for(view, marks).items())


def homes(view, marks):
    """For each place still to come, the piles that are open to it once the due cards are up."""
    view = view._replace(card=None)
    while due := method.builds(Position(view, marks)):
        view = after(view, due[0])
    piles = [{(marks[c], step(c.rank, marks[c])) for c in pile} for pile in view.wastepiles]
    return {
        place: sum(not pile & earlier for pile in piles)
        for place, earlier in waits_for(view, marks).items()
        if place not in set(chain(*piles))
    }


def check_marks(view, old, found):
    move, remark, new = found
    waste, moved = list(chain(*view.wastepiles)), view.top(move[0])
    assert {*waste, *[moved] * (move[1] in "5678")} <= set(new) <= {*waste, view.card}
    assert len({(card.rank, mark) for card, mark in new.items()}) == len(new)
    assert all(step(c.rank, f) > len(view.foundations[int(f) - 1]) for c, f in new.items())
    meant = {**new, moved: move[1]} if move[1] in "1234" else new
    assert meant.items() >= new.items()
    changed = [c for c in (*waste, view.card) if c in old and meant.get(c) != old[c]]
    assert remark.text.startswith("The plan has changed") == bool(changed)
    assert set(changed) <= set(remark.cards)
    if changed:
        named = [BY_LABEL[label] for label in re.findall(CARD, remark.sentences[0])]
        others = re.search(r"(\w+) other cards", remark.sentences[0])
        assert set(named) <= set(changed)
        assert len(named) + (NUMBERS[others[1]] if others else 0) == len(changed)
    assert "points" in remark.text or not blocks(after(view, move), new)


def check_words(view, found):
    move, remark, marks = found
    text = remark.text
    assert len(text) <= 200
    assert {BY_LABEL[label] for label in re.findall(CARD, text)} <= set(remark.cards)
    assert set(remark.cards) <= {*chain(*view.wastepiles), view.card}
    for label, mark in re.findall(rf"({CARD}) (?:is now for|is for|is|for) foundation (\d)", text):
        assert marks[BY_LABEL[label]] == mark
    for label, number in re.findall(rf"({CARD}) is (?:foundation \d's )?step (\d+)", text):
        assert step(BY_LABEL[label].rank, marks[BY_LABEL[label]]) == int(number)
    if "points" in text:
        return
    position = Position(view, marks)
    if move[1] in "1234":
        assert f"Foundation {move[1]} needs {view.top(move[0]).label} now." in text
        follows = move in method.builds(position)
    else:
        assert re.search(rf"{view.card.label} is (for )?foundation {marks[view.card]}", text)
        choices = method.ranked(position)
        ours = next(c for c in choices if (c.pile, c.place[0]) == (move[1], marks[view.card]))
        follows = not method.builds(position) and not method.deciding_rule(choices[0], ours)
    assert follows != ("The method would" in text or "is kept back" in text)
    if "The method would" in text:
        check_departure(position, found, text[text.index("The method would") :])


def check_departure(position, found, text):
    view, theirs = position.view, method.turn(position)
    if build := re.search(r"build it on foundation (\d)", text):
        theirs = method.Turn("H" + build[1])
        assert theirs.move in method.builds(position)
    else:
        pile = re.search(r"use pile (\d)", text)
        assert theirs.move[1] == (pile[1] if pile else found.move[1])
    their_marks = {**found.marks, view.card: theirs.mark}
    there = homes(after(view, theirs.move), their_marks)
    here = homes(after(view, found.move), found.marks)
    if said := re.search(r"leaves (no home for )?foundation (\d)'s (\w+)(?: only (\w+))?", text):
        place = said[2], step(BY_RANK_NAME[said[3]], said[2])
        assert there[place] == NUMBERS[said[4] or "none"] < here.get(place, 4)
    if said := re.search(r"no safe pile if (.*) comes next", text):
        for name in re.findall(r"\ban? (\w+)", said[1]):
            places = [(f, step(BY_RANK_NAME[name], f)) for f in "1234"]
            assert {there[place] for place in places if place in there} == {0}
    if said := re.search(r"shuts out (\w+) cards?", text):
        assert len(method.ranked(position)[0].shuts_out) == NUMBERS[said[1]]
    if said := re.search(rf"({CARD}) must wait for (\w+) more", text):
        card = BY_LABEL[said[1]]
        place = found.marks[card], step(card.rank, found.marks[card])
        more = waits_for(after(view, theirs.move), their_marks)[place]
        more -= waits_for(view, found.marks)[place]
        assert len(more & set(there)) == NUMBERS[said[2]]


def follow(match, marks, count=200):
    """Follow and check the hints, and return them."""
    given = []
    while match.turn is not None and len(given) < count:
        view = match.view()
        given.append(found := hint(view, marks))
        check_marks(view, marks, found)
        check_words(view, found)
        marks = found.marks
        match.play(found.move)
    return given


def test_the_first_hints_of_a_game_are_true_and_keep_their_marks():
    match = Match("calculation", 1992)
    marks = follow(match, {}, 6)[-1].marks
    found = hint(match.view(), marks)
    assert found.move == choose("calculation", match.view())
    assert hint(match.view(), found.marks).marks == found.marks


def test_a_hint_does_not_depend_on_the_order_of_the_unseen_cards():
    match = Match("calculation", 7)
    marks = follow(match, {}, 3)[-1].marks
    hand = match.state.hand
    other = match.state._replace(hand=(hand[0], *hand[:0:-1]))
    assert hint(calculation.view(other), marks) == hint(match.view(), marks)


def test_a_build_against_the_mark_is_announced():
    view = calculation.view(table((10, 11, 13, 13), ("KD KH JD QD", "", "", ""), "JH"))
    old = marked(KD=1, KH=2, JD=1, QD=1, JH=2)
    found = hint(view, old)
    check_marks(view, old, found)
    assert found.remark.sentences[:2] == (
        "The plan has changed: J♦ is now for foundation 2 and J♥ for foundation 1.",
        "The old marks could not win.",
    )


def test_filling_in_marks_is_no_change():
    view = calculation.view(table((10, 11, 13, 13), ("KD KH JD QD", "", "", ""), "JH"))
    for mark in "12":
        found = hint(view, marked(KD=mark))
        assert found.remark.text == "Foundation 1 needs J♥ now."
        assert found.marks[parse_cards("KD")[0]] == mark


def test_with_the_hand_empty_the_marks_follow_the_winning_line():
    state = table((10, 11, 13, 13), ("KD KH JD QD", "JH", "", ""), "")
    marks = hint(calculation.view(state), {}).marks
    while calculation.turn(state) is not None:
        view = calculation.view(state)
        move = choose("calculation", view)
        assert marks[view.top(move[0])] == move[1]
        state = calculation.play(state, move)
    assert calculation.winner(state) == 0


def test_with_the_hand_empty_marks_that_win_by_the_same_move_are_kept():
    view = calculation.view(table((10, 11, 13, 13), ("KD KH JD QD", "JH", "", ""), ""))
    for kings in (marked(KD=1, KH=2), marked(KD=2, KH=1)):
        old = kings | marked(JD=2, QD=1, JH=1)
        assert hint(view, old).marks == old


@pytest.mark.parametrize(("pile", "hand"), [("", "JD TD"), ("JD TD", "")])
def test_a_lost_game_is_called_lost(pile, hand):
    view = calculation.view(table((9, 13, 13, 13), ("QD KD", pile, "", ""), hand))
    found = hint(view, {})
    check_marks(view, {}, found)
    assert found.remark.sentences[0] == "This game can no longer be won."
    assert "points" in found.remark.sentences[1]


def test_marks_that_can_win_survive_a_move_that_misses_the_win(monkeypatch):
    def blunder(view):
        yield
        return Decision("H5", marked(QD=1, KD=1), can_win=False)

    monkeypatch.setattr(hints, "decide", blunder)
    view = calculation.view(table((10, 13, 13, 13), ("QD", "", "", ""), "KD JD"))
    found = hint(view, marked(QD=1))
    assert "can still win" in found.remark.text and not blocks(view, found.marks)


@pytest.mark.slow
@pytest.mark.parametrize("deal", [230712923, 1, 2])
def test_over_a_whole_game_the_hints_are_true_and_seldom_change_the_plan(deal):
    match = Match("calculation", deal)
    given = follow(match, {})
    assert match.winner == 0
    assert sum("has changed" in found.remark.text for found in given) < len(given) / 6
    for state, found in list(zip(match.states, given, strict=False))[::9]:
        assert found.move == choose("calculation", calculation.view(state))


@pytest.mark.slow
@pytest.mark.parametrize("deal", range(1, 21))
def test_hints_are_true_after_random_play_with_random_marks(deal):
    match, rng = Match("calculation", deal), random.Random(deal)
    for _ in range(2 * deal + 3):
        match.play(rng.choice(match.moves()))
    view = match.view()
    cards = [*chain(*view.wastepiles), view.card]
    share = rng.choice([0.4, 1, 1])
    follow(match, {card: rng.choice("1234") for card in cards if rng.random() < share}, 4)
