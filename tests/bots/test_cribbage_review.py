import csv
import random
import re
from pathlib import Path

import pytest

from retro.bots import choose
from retro.bots.cribbage import decisions, figures, verdicts
from retro.bots.cribbage.decisions import MISTAKE, Alternative, Decision, Loss, judge, turns
from retro.bots.cribbage.review import Review, whole
from retro.bots.cribbage.rounds import rounds_of
from retro.bots.cribbage.why import why
from retro.cards import BY_NAME, PACK, parse_cards
from retro.commands.main import main
from retro.games.cribbage_scoring import show_items, total
from retro.match import Match
from retro.store import fields
from retro.support.steps import run_to_end
from tests.bots.test_opponents import rearranged

FORMATS = Path(__file__).parent.parent / "data" / "formats"


def played(levels, moves=1000, deal=12, **options):
    match = Match("cribbage", deal, **options)
    while match.turn is not None and len(match.history) < moves:
        match.play(choose("cribbage", match.view(match.turn), levels[match.turn]))
    return match


def reviewed(match):
    review = Review(match)
    run_to_end(review.work())
    return review


def set_up(mine, theirs, starter, moves, scores=(0, 0), **options):
    match = Match("cribbage", 1, **options)
    hands = parse_cards(mine), parse_cards(theirs)
    laid = {"dealt": hands, "hands": hands, "top_card": BY_NAME[starter], "scores": scores}
    match.states[0] = match.state._replace(**laid)
    for move in moves.split():
        match.play(move)
    return match


def last_decision(match):
    return run_to_end(judge([*turns(match, 0)][-1], {}))


def between(decision, better, worse):
    """The same decision with two of its moves in a given order, whatever the model says."""
    by_cards = {one.cards: one for one in decision.ranked}
    first = by_cards[decisions.cards_of(better)]._replace(chance=0.6)
    second = by_cards[decisions.cards_of(worse)]._replace(chance=0.5)
    return Decision(decision.view, (first, second), second)


def command(match, folder, capsys, *more):
    (folder / "game.txt").write_text(match.record())
    assert main(["review", str(folder / "game.txt"), *more]) == 0
    return capsys.readouterr().out


def test_the_kings_choices_are_the_best_and_every_alternative_is_ranked():
    review = reviewed(played(("best", "best"), 11))
    assert not review.costliest and not review.their_mistakes
    for each in review.decisions:
        assert verdicts.grade(each) == "best"
        assert [a.chance for a in each.ranked] == sorted(a.chance for a in each.ranked)[::-1]
    assert len(review.decisions[0].ranked) == 15


def test_plain_blunders_are_found_and_priced():
    hands = "5H 5S 6C 7D KC 2D", "TC 2C 9S 9H AS 8S"
    match = set_up(*hands, "QH", "AS-8S 6C-7D TC KC", dealer="player", counting="muggins")
    while not match.view(0).to_count:
        match.play(match.moves()[0])
    match.play("count-6")  # of ten
    review = reviewed(match)
    discard, peg, *_ = review.decisions
    assert discard.loss.points > 0 and discard.loss.chance >= MISTAKE
    assert "The 5 pegs 2 for fifteen." in why(peg)
    (miscount,) = review.miscounts
    assert (miscount.claimed, miscount.true, miscount.loss.points) == (6, 10, 800)
    assert miscount.loss.chance > 0.05


@pytest.mark.parametrize(
    ("lost", "points", "words"),
    [
        (0.9 * MISTAKE, 60, "Discard: close enough."),
        (0.03, 40, "Discard: cost 0.4 points, 3%."),
        (0.03, -60, "Discard: gained 0.6 points but cost 3%."),
    ],
)
def test_a_small_difference_is_no_mistake_and_points_stand_beside_the_chance(lost, points, words):
    made = Alternative("AC-2C", 0.5, 500)
    ranked = Alternative("3C-4C", 0.5 + lost, 500 + points), made
    decision = Decision(Match("cribbage", 1).view(), ranked, made)
    assert verdicts.hand_verdict([decision]) == words
    assert (decision.loss == Loss()) == (lost < MISTAKE)


def test_a_five_led_lets_any_ten_card_make_fifteen():
    hands = "5H 4S 9C 7D KC 2D", "TC 2C 9S 9H AS 8S"
    match = set_up(*hands, "QH", "KC-2D AS-8S 5H", dealer="computer")
    # Fourteen ten-cards and three fives are unseen, against three fours.
    assert (
        "Leading the 5 lets any ten-card make fifteen. "
        "They peg on it with 17 unseen cards, but on the 4 with 3."
    ) in why(between(last_decision(match), "4S", "5H"))


def test_the_starters_that_go_out_are_counted():
    mine = "5H 6S 7C 9D KC QD"
    match = set_up(mine, "TC 2C 9S 9H AS 8S", "QH", "5H-6S", (112, 117), dealer="computer")
    starters = [card for card in PACK if card not in parse_cards(mine)]
    ways = sum(total(show_items(parse_cards("5H 6S 7C 9D"), card)) >= 9 for card in starters)
    assert (
        "You need 9 to go out, and count first. "
        f"The best keep has it with {ways} of 46 starters, and yours with none."
    ) in why(between(last_decision(match), "KC-QD", "5H-6S"))


def test_a_pair_in_their_crib_and_points_given_up_for_the_board_are_named():
    match = set_up("5H 5S 2C 9D KC 8D", "TC 2D 9S 9H AS 8S", "QH", "5H-5S", dealer="computer")
    decision = last_decision(match)
    assert "5♠ puts a pair in their crib" in " ".join(why(between(decision, "2C-9D", "5H-5S")))
    reversed_reasons = " ".join(why(between(decision, "5H-5S", "2C-9D")))
    assert "points to play the board" in reversed_reasons and "pair" not in reversed_reasons


def test_a_hands_mean_is_rounded():
    match = Match("cribbage", 131116285)
    while not match.view(0).discards:
        match.play(match.moves()[0] if match.turn else "7S-TC")
    assert decisions.hand_mean(last_decision(match).made.throw) == 848


def test_a_decision_is_searched_once(monkeypatch):
    match, judged = played(("gentle", "gentle"), 2), {}
    first = run_to_end(judge(next(turns(match, 0)), judged))
    monkeypatch.delattr(decisions, "best")
    review = Review(match, judged)
    run_to_end(review.work())
    assert review.decisions == [first]


def test_a_resigned_round_shows_only_what_was_on_the_table():
    match = played(("gentle", "gentle"), 14)
    view = match.view(0)
    match.play("resign")
    first, last = rounds_of(match)
    assert [len(hand.cards) for hand in first.hands] == [4, 4, 4]
    assert [hand.points for hand in first.hands if hand.is_crib] == [total(first.shown[2].items)]
    assert (last.scores, last.starter, tuple(last.played)) == (
        view.scores,
        view.starter,
        view.played,
    )
    assert set(last.hands[1].cards) == {play.card for play in view.played if play.seat}
    assert set(last.hands[2].cards) == set(view.discards)
    assert [hand.points for hand in last.hands] == [None] * 3


def test_a_review_does_not_change_with_cards_that_were_not_seen():
    def figures_of(review):
        return review.rounds, review.decisions, review.their_mistakes, review.shares()

    match = played(("gentle", "gentle"), 6)
    before = figures_of(reviewed(match))
    match.states[:] = [rearranged("cribbage", s, 0, random.Random(1)) for s in match.states]
    assert figures_of(reviewed(match)) == before


@pytest.mark.parametrize(
    ("moves", "resigns", "outcome"),
    [
        (0, False, "Latest"),
        (0, True, "Resigned"),
        (14, True, "Resigned"),
        pytest.param(25, False, "Latest", marks=pytest.mark.slow),
        pytest.param(1000, False, "Won|Lost", marks=pytest.mark.slow),
    ],
)
def test_the_command_prints_every_round_and_parts_that_add_up(
    moves, resigns, outcome, tmp_path, capsys
):
    match = played(("gentle", "gentle"), moves, counting="own")
    if resigns:
        match.play("resign")
    out = command(match, tmp_path, capsys)
    assert out.isascii()
    assert out.count("<- yours") == len([*turns(match, 0)])
    for one in rounds_of(match):
        assert "to {}-{}".format(*one.scores) in out and f"Starter: {one.starter}" in out
    summed = out.split("What made the result\n")[1].split("\n\n")[0]
    *parts, result = map(int, re.findall(r"([-+]?\d+)%", summed))
    assert sum(parts) == result and re.search(outcome, summed)
    if match.turn is None:
        assert result == 100 * (match.winner == 0)
    lead = sum(map(float, re.findall(r"(\S+) points", summed)))
    assert lead == pytest.approx(match.scores[0] - match.scores[1])


def test_the_csv_and_the_statistics_agree(tmp_path, capsys):
    match = Match("cribbage", 12)
    for _ in range(10):
        match.play(match.moves()[0])
    rows = list(csv.DictReader(command(match, tmp_path, capsys, "--csv").splitlines()))
    assert [*rows[0]][:6] == ["round", "move", "best", "chance", "chance_lost", "points_lost"]
    assert [row["move"] for row in rows] == [move for _, move in turns(match, 0)]
    assert any(float(row["chance_lost"]) for row in rows)
    for row in rows:
        lost = float(row["chance_lost"])
        assert lost <= float(row["chance"]) <= 1
        assert lost >= MISTAKE or (lost, float(row["points_lost"])) == (0, 0)
    game = figures.GameFigures("best", False, {}, run_to_end(figures.given_away(match)))
    for part, kind in zip(figures.PARTS, ("discard", "pegging"), strict=True):
        lost = sum(float(row["chance_lost"]) for row in rows if row["kind"] == kind)
        assert figures.read(str(game)).loss(part).chance == pytest.approx(lost, abs=0.001)


@pytest.mark.parametrize("more", [[], ["--csv"]])
def test_the_command_refuses_another_game(more, tmp_path, capsys):
    (tmp_path / "game.txt").write_text(Match("whist", 1).record())
    assert main(["review", str(tmp_path / "game.txt"), *more]) == 1
    assert "and this is Knockout Whist" in capsys.readouterr().err


def test_the_averages_account_for_every_point_of_the_whole_rounds():
    match = played(("gentle", "gentle"))
    counts, last = figures.counts_of(match), match.view(0).round
    at_last_deal = next(state for state in match.states if state.round == last)
    assert counts["dealer total"] + counts["non-dealer total"] == at_last_deal.scores[0]
    assert counts["dealer rounds"] + counts["non-dealer rounds"] == last
    assert counts["spread"] == match.scores[0] - match.scores[1]
    assert "non-dealer crib" not in counts


def test_both_versions_of_the_stored_figures_are_read():
    first, second = (
        figures.read(fields.read((FORMATS / name).read_text())["000001"])
        for name in ("2/home/games/cribbage/analyses.txt", "cribbage-analyses-2.txt")
    )
    assert first == second._replace(given_away=None)
    assert (whole(second.loss("discards").chance), second.loss("pegging").points) == (31, 1250)


@pytest.mark.parametrize(
    "text",
    [
        *("", "[1]", "null", '["best",false,[],1]', '["a",0,{"b":"c"},1]', '["a",false,{},{}]'),
        '["a",false,{},{"discards":[1],"pegging":[1,2]}]',
        '["a",false,{},{"discards":"ab","pegging":[1,2]}]',
    ],
)
def test_damaged_figures_are_worked_out_again(text):
    assert figures.read(text) is None
