"""What is said after a lost game, checked by the rules alone wherever that can be done."""

import random
import re
from functools import cache
from itertools import permutations

import pytest

from retro.bots import choose
from retro.bots.calculation import method
from retro.bots.remarks import Blame
from retro.cards import PACK
from retro.commands.main import main
from retro.games import calculation
from retro.match import Match
from retro.play.losses import explain
from retro.support.steps import run_to_end

LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
NINE_OF_SPADES = (
    "H4 H5 H3 H8 H7 73 H5 H8 H6 H2 52 H6 H6 H7 H8 H8 H7 H7 H5 H7 H2 H4 H1 H5 H5 H8 H7 H5 H5 H4 H4 "
    "H5 H8 H8 H4 H5 H2 H7 H8 H2 H4 H1 H8 72 51 H3 73 H8 H2 H4 H3 53 51 51 61 52 62 51 51 H6 H2"
)


def after(game, deal, moves):
    match = Match(game, deal)
    for move in moves:
        match.play(move)
    return match


def by_method(deal):
    turns = method.play_out(calculation.deal(deal))
    return after("calculation", deal, [turn.move for turn in turns])


def at_random(game, deal):
    match, rng = Match(game, deal), random.Random(deal)
    while match.turn is not None:
        match.play(rng.choice(match.moves()))
    return match


def by_hints(match):
    while match.turn is not None:
        match.play(choose(match.game, match.view()))
    return match


def can_win(rules, start):
    """By trying every move."""

    @cache
    def wins(state):
        moves = rules.moves(rules.view(state, 0))
        return any(wins(rules.play(state, m)) for m in moves) if moves else rules.winner(state) == 0

    return wins(start)


def explained(match):
    """The loss, once it has passed the checks that hold for every one."""
    loss = run_to_end(explain(match))
    assert len(loss.heading) <= 30
    assert len(loss.verdict.text) <= 200 and len(loss.advice.text) <= 200
    view = match.rules.view(match.states[loss.kept], 0)
    shown = view.grid if match.game == "monte-carlo" else (*sum(view.wastepiles, ()), view.card)
    assert {*loss.verdict.cards, *loss.advice.cards, *loss.marks} <= set(shown)
    if loss.move:
        hint = choose(match.game, view)
        assert loss.move in match.rules.moves(view)
        assert loss.move not in match.history[loss.kept : loss.kept + 1]
        assert (loss.move == hint) != ("Only hindsight" in loss.advice.text)
        assert loss.blame != Blame.MISTAKE or loss.move == hint
    return loss


def named(sentence):
    return [card for card in PACK if card.label in LABEL.findall(sentence)]


def assert_that_the_chain_is_there(match, loss):
    """Each card waits for the next by the marks, and that lies under the one after it."""
    cards, table = loss.verdict.cards, match.states[loss.kept + 1]
    assert set(cards) == set(named(loss.verdict.sentences[-1]))
    for at in range(0, len(cards), 2):
        waiting, awaited, cover = cards[at], cards[at + 1], cards[(at + 2) % len(cards)]
        pile = next(pile for pile in table.wastepiles if awaited in pile)
        assert pile.index(awaited) < pile.index(cover)
        assert loss.shown_marks[waiting] == loss.shown_marks[awaited]
        sequence = calculation.SEQUENCES[int(loss.shown_marks[awaited]) - 1]
        assert sequence.index(awaited.rank) < sequence.index(waiting.rank)


@pytest.mark.parametrize("deal", [1033, 1071, 1091])
def test_a_block_that_is_called_certain_holds_in_every_order_of_the_hand(deal):
    match = by_method(deal)
    loss = explained(match)
    assert loss.blame == Blame.MISTAKE and "however they are marked" in loss.verdict.text
    assert_that_the_chain_is_there(match, loss)
    table = match.states[loss.kept + 1]
    assert len(table.hand) <= 4
    assert not any(can_win(match.rules, table._replace(hand=h)) for h in permutations(table.hand))
    assert can_win(match.rules, match.rules.play(match.states[loss.kept], loss.move))
    assert loss.heading.endswith("the rules fell short") and "The rules" in loss.advice.text


@pytest.mark.slow
def test_the_better_move_is_the_one_that_a_hint_gives_after_going_back():
    match = after("calculation", 92775123, NINE_OF_SPADES.split())
    loss = explained(match)
    assert (loss.kept, loss.move) == (18, "H8")
    assert loss.verdict.text.startswith("You laid 9♠ on pile 5")
    assert loss.advice.text.startswith("Laying 9♠ on pile 8 was better.")


@pytest.mark.slow
def test_the_five_rules_are_blamed_only_for_a_certain_block():
    lost = [match for match in map(by_method, range(1001, 1060)) if match.winner is None]
    assert len(lost) >= 10
    for match in lost:
        loss = explained(match)
        assert "mistake" not in loss.heading
        if loss.blame == Blame.MISTAKE:
            assert "however they are marked" in loss.verdict.text
            assert_that_the_chain_is_there(match, loss)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["calculation", "monte-carlo"])
def test_random_play_is_explained_with_bounded_work(game):
    lost = [m for deal in range(1, 5) if (m := at_random(game, deal)).winner is None]
    assert Blame.MISTAKE in [explained(match).blame for match in lost]
    assert all(sum(1 for _ in explain(match)) < 2000 for match in lost)


@pytest.mark.slow
@pytest.mark.slow
@pytest.mark.parametrize("deal", [1009, 1016, 1017, 1019, 1021])
def test_a_monte_carlo_played_by_the_hints_has_no_mistake(deal):
    loss = explained(by_hints(Match("monte-carlo", deal)))
    assert loss.blame != Blame.MISTAKE
    assert not loss.move or loss.advice.text.startswith("A hint would have done the same.")


@pytest.mark.slow
@pytest.mark.parametrize("deal", [1, 3])
def test_the_hints_that_follow_a_bad_start_are_not_blamed(deal):
    start = at_random("calculation", deal).history[:20]
    match = by_hints(after("calculation", deal, start))
    assert match.winner is None
    loss = explained(match)
    assert loss.kept < len(start) or "A hint would have done the same." in loss.advice.text
    assert loss.kept < len(start) or loss.blame != Blame.MISTAKE


@pytest.mark.parametrize("deal", [1004, 1012, 1014])
def test_a_certain_mistake_in_monte_carlo_loses_in_every_order_of_the_pack(deal):
    match = at_random("monte-carlo", deal)
    loss = explained(match)
    before = match.states[loss.kept]
    assert loss.blame == Blame.MISTAKE
    assert can_win(match.rules, match.rules.play(before, loss.move))
    for pack in permutations(before.cards[20:]):
        state = before._replace(cards=before.cards[:20] + pack)
        assert not can_win(match.rules, match.rules.play(state, match.history[loss.kept]))
    parted = "{}-{}".format(*loss.verdict.cards)
    touching = [match.rules.moves(match.rules.view(s, 0)) for s in match.states[loss.kept :]]
    assert parted in touching[0] and parted not in touching[1]


@pytest.mark.parametrize(
    ("game", "deal"),
    [("calculation", 1), pytest.param("monte-carlo", 1004, marks=pytest.mark.slow)],
)
def test_resigning_at_once_blames_nothing(game, deal):
    loss = explained(after(game, deal, ["resign"]))
    assert (loss.kept, loss.blame, loss.heading) == (0, Blame.NONE, "The game can still be won")
    assert loss.can_go_on


def test_resigning_a_lost_game_changes_no_verdict():
    match = at_random("monte-carlo", 1012)
    loss = explained(match)
    assert loss.kept + 1 < len(match.history)
    assert explained(after(match.game, 1012, [*match.history[: loss.kept + 1], "resign"])) == loss


@pytest.mark.parametrize(("deal", "cause"), [(10, "No way of playing"), (16, "no move to make")])
def test_a_deal_that_could_never_be_won_says_so(deal, cause):
    loss = explained(at_random("monte-carlo", deal))
    assert (loss.blame, loss.move, loss.can_go_on) == (Blame.NONE, "", False)
    assert loss.heading == "This deal could not be won" and cause in loss.verdict.text


@pytest.fixture
def printed(tmp_path, capsys):
    def review(match):
        (tmp_path / "game.txt").write_text(match.record())
        assert not main(["review", str(tmp_path / "game.txt")])
        return capsys.readouterr().out

    return review


def test_the_command_prints_the_board_the_verdict_and_the_better_move(printed):
    text = printed(by_method(1091))
    assert text.isascii() and "Before move 75:" in text and "[9C=" in text
    assert "You played 7H to foundation 3" in text and "7H to foundation 2 was better." in text
    text = printed(at_random("monte-carlo", 1004))
    assert "Move 24 was a mistake" in text and "[5S]" in text and "play 5S-5H." in text


def test_the_command_takes_a_won_or_unfinished_record(printed):
    assert printed(by_method(1001)).endswith("There is no loss to explain.\n")
    text = printed(after("calculation", 1, ["H5"]))
    assert "unfinished after 1 move" in text and "The game can still be won" in text


@pytest.mark.slow
@pytest.mark.parametrize("kept", [12, 30, 46, 47, 48, 56])
def test_calculation_can_be_resigned_before_or_after_the_block(kept):
    moves = by_method(1081).history[:kept]
    loss = explained(after("calculation", 1081, [*moves, "resign"]))
    assert (loss.heading == "The game can still be won") == (kept < 46)
    assert loss.kept == min(kept, 45)
