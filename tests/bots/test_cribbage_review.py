import random

import pytest

from retro.bots import choose
from retro.bots.cribbage import figures
from retro.bots.cribbage.review import review
from retro.bots.cribbage.rounds import rounds_seen
from retro.cards import BY_NAME, parse_cards
from retro.commands.main import main
from retro.match import Match
from retro.support.steps import run_to_end
from tests.bots.test_opponents import rearranged


def played(levels, moves=1000, **options):
    match = Match("cribbage", 12, **options)
    while match.turn is not None and len(match.history) < moves:
        match.play(choose("cribbage", match.view(match.turn), levels[match.turn]))
    return match


def test_the_best_players_choices_give_nothing_away():
    judged = run_to_end(review(played(("best", "gentle"), 30)))
    assert (len(judged.rounds), judged.lost, judged.luck) == (3, 0, None)
    assert all(len(one.discard.choices) == 15 and len(one.pegs) == 4 for one in judged.rounds)


def test_plain_blunders_are_found_and_priced():
    match = Match("cribbage", 1, dealer="player", counting="muggins")
    hands = parse_cards("5H 5S 6C 7D KC 2D"), parse_cards("TC 2C 9S 9H AS 8S")
    match.states[0] = match.state._replace(dealt=hands, hands=hands, top_card=BY_NAME["QH"])
    for move in ["AS-8S", "6C-7D", "TC", "KC"]:
        match.play(move)
    while not match.view(0).to_count:
        match.play(match.moves()[0])
    match.play("count-6")  # of ten
    (one,) = run_to_end(review(match)).rounds
    assert one.discard.lost > 0
    assert one.pegs[0].better.rank == 5
    assert one.counts == [(False, 6, 10, 800)]


def test_a_hands_mean_is_rounded():
    match = Match("cribbage", 131116285)
    while not match.view(0).discards:
        match.play(match.moves()[0] if match.turn else "7S-TC")
    assert run_to_end(review(match)).rounds[0].discard.made.hand_mean == 848


def test_a_resigned_round_shows_only_what_was_on_the_table():
    match = played(("gentle", "gentle"), 14)
    view = match.view(0)
    match.play("resign")
    first, last = rounds_seen(match)
    assert (len(first.played), len(first.shown)) == (8, 3)
    assert (last.scores, last.starter) == (view.scores, view.starter)
    assert (tuple(last.played), last.shown) == (view.played, [])


def test_a_review_does_not_change_with_cards_that_were_not_seen():
    match = played(("gentle", "gentle"), 6)
    before = run_to_end(review(match))
    match.states[:] = [rearranged("cribbage", s, 0, random.Random(1)) for s in match.states]
    assert run_to_end(review(match)) == before


def test_the_command_prints_every_round_and_totals_that_add_up(tmp_path, capsys):
    match = played(("gentle", "gentle"), counting="own")
    (tmp_path / "game.txt").write_text(match.record())
    assert main(["review", str(tmp_path / "game.txt")]) == 0
    out = capsys.readouterr().out
    assert out.count("<- yours") == match.view(0).round + 1
    yours, theirs, margin, luck = (
        float(s.split(": ")[1].split()[0]) for s in out.splitlines()[-4:]
    )
    assert margin == match.scores[0] - match.scores[1]
    assert luck == pytest.approx(margin + yours - theirs, abs=0.16)
    assert yours > 0


def test_the_command_refuses_another_game(tmp_path, capsys):
    (tmp_path / "game.txt").write_text(Match("whist", 1).record())
    assert main(["review", str(tmp_path / "game.txt")]) == 1
    assert "only Cribbage can be reviewed" in capsys.readouterr().err


def test_the_averages_account_for_every_point_of_the_whole_rounds():
    match = played(("gentle", "gentle"))
    counts, last = figures.counts_of(match), match.view(0).round
    at_last_deal = next(state for state in match.states if state.round == last)
    assert counts["dealer total"] + counts["non-dealer total"] == at_last_deal.scores[0]
    assert counts["dealer rounds"] + counts["non-dealer rounds"] == last
    assert counts["spread"] == match.scores[0] - match.scores[1]
    assert "non-dealer crib" not in counts


@pytest.mark.parametrize("text", ["", "[1]", "null", '["best",false,[],1]', '["a",0,{"b":"c"},1]'])
def test_damaged_figures_are_worked_out_again(text):
    assert figures.read(text) is None
