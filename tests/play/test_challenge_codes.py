"""A challenge's code: what it holds, what it survives, and how it is refused."""

import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given, settings, strategies as st

from retro import record
from retro.games import TITLES, rules_of
from retro.match import Match
from retro.play import challenges
from retro.play.challenges import BadChallenge, Play, code_for, read
from retro.store import challenge_code, challenge_text
from retro.store.challenge_text import framed, number_in
from retro.support.steps import run_to_end
from tests.challenges import SAMPLES, bots_game, code_of, sample
from tests.random_games import random_game

CODE = sample("whist")[0]
WIDEST_NAME = "\U0001f600" * challenges.NAME_LIMIT


def refusal(text):
    with pytest.raises(BadChallenge) as caught:
        read(text)
    return str(caught.value)


@pytest.mark.parametrize("game", TITLES)
def test_version_1_is_read_and_written_as_it_always_was(game):
    code, name, written = sample(game)
    challenge, played = read(code), Match.replayed(written)
    assert challenge.play.match.as_record()[:4] == played.as_record()[:4]
    assert challenge.play.match.states == played.states
    assert (challenge.name, challenge.play.opponent) == (name, written.notes.get("opponent", ""))
    assert challenge.play.assisted == ("assisted" in written.notes)
    assert challenge.play.is_replay == ("replays" in written.notes)
    assert code_for(written, name) == code


def test_every_option_of_every_game_can_be_sent():
    """A new game, option or value needs a new version of the code."""
    known = {g: {o.name: set(o.allowed) for o in rules_of(g).options} for g in TITLES}
    sent = {g: {n: set(v) for n, v in o.items()} for g, o in challenge_code.GAMES.items()}
    assert sent == known


def test_the_order_in_which_the_rules_list_moves_does_not_matter(monkeypatch):
    moves = Match.moves

    def respelt(match):
        return ["-".join(move.split("-")[::-1]) for move in reversed(moves(match))]

    monkeypatch.setattr(Match, "moves", respelt)
    for game in ("monte-carlo", "poker-patience", "brag", "hi-lo"):
        code, name, written = sample(game)
        assert code_for(written, name) == code


@pytest.mark.parametrize(
    "sent",
    [
        CODE.lower(),
        " ".join(CODE),
        "\r\n> ".join(textwrap.wrap(CODE, 7)),
        "\u200b".join(textwrap.wrap(CODE, 9)),
        f"(“{CODE}”).",
        f"_{CODE}_",
        f"https://example.org/r1/cardpro.html?from=chat#{CODE}.",
        quote(quote(f"https://example.org/cardpro.html#{CODE[:9]} {CODE[9:]}")),
        f"R2D2 won, round 1.\nretro cardpro --challenge {CODE}\nSent from my phone",
        CODE[:2] + CODE[2:].replace("0", "O").replace("1", "l").replace("X", "×"),
    ],
)
def test_a_code_survives_a_chat(sent):
    assert read(sent).code == CODE


def test_every_cut_is_told():
    assert {refusal(CODE[:end]) for end in range(2, len(CODE))} == {challenge_text.CUT}
    assert {refusal(CODE[start:]) for start in (1, 2, len(CODE))} == {challenge_text.NO_CODE}


def test_every_changed_added_or_lost_character_is_refused():
    for at in range(len(CODE)):
        others = [CODE[:at] + sign + CODE[at + 1 :] for sign in "27KUZ" if sign != CODE[at]]
        others += [CODE[:at] + CODE[at + 1 :], CODE[: at + 1] + "7" + CODE[at + 1 :]]
        assert challenge_text.NEWER not in map(refusal, others)
    assert refusal(CODE[:9] + CODE[10] + CODE[9] + CODE[11:]) == challenge_text.ALTERED


def test_an_oversized_a_newer_and_an_illegal_code_each_have_their_words():
    assert refusal(CODE + "A" * 1000) == refusal(f"{CODE} " * 1000) == challenge_text.TOO_LONG
    assert refusal(framed(number_in(CODE), version=2)) == challenge_text.NEWER
    number = number_in(CODE)
    for forged in (number >> 20, number + (1 << number.bit_length() + 20), 1):
        assert refusal(framed(forged)) == challenge_code.ILLEGAL


def test_an_unfinished_or_endless_game_cannot_be_sent():
    with pytest.raises(BadChallenge, match="finished"):
        code_of(Match("tiles", 1))
    match = Match("poker-patience", 1)
    for move in [*[match.moves()[0]] * (challenge_code.MOVE_LIMIT + 1), "done"]:
        match.play(move)
    with pytest.raises(BadChallenge, match="too many moves"):
        code_of(match)


def test_the_result_is_not_taken_from_the_record():
    text = "game: calculation\ndeal: 1992\nresult: won 300\nmoves: H5 resign"
    assert read(code_for(record.read(text))).play.words == "resigned, 0 points, 0 cards placed"


@pytest.mark.parametrize(
    ("given_name", "name"),
    [
        ("\x1b[2JAnn\a", "[2JAnn"),
        ("\u202eAnn\u2066\n\tLee\udc80", "Ann Lee"),
        ("<b>*[Zoe\u0308]*</b>", "<b>*[Zoë]*</b>"),
        ("a very long name indeed", "a very long name"),
        ("YOU", ""),
    ],
)
def test_a_name_is_only_text_even_in_a_forged_code(given_name, name):
    match = random_game("find-the-lady", 1)
    assert read(code_of(match, given_name)).name == name
    forged = challenge_code.write(challenge_code.Sent(match, name=given_name[:16]))
    assert read(forged).name == name


def test_a_name_is_drawn_with_the_glyphs_that_there_are():
    match = random_game("find-the-lady", 1)
    drawn = [read(code_of(match, name)).sender_in(str.isascii) for name in ("Zoë 李", "李 伟", "")]
    assert drawn == ["Zoe ?", "Your friend", "Your friend"]


def test_moves_that_our_opponent_would_not_make_are_noticed():
    honest = Play(bots_game("whist", 11, "gentle"), "gentle", False, False)
    assert run_to_end(challenges.has_our_opponent(honest))
    assert not run_to_end(challenges.has_our_opponent(honest._replace(opponent="best")))


@pytest.mark.slow
def test_a_calculation_win_and_a_game_of_cribbage_are_short_enough():
    assert len(code_for(sample("calculation")[2], WIDEST_NAME)) <= 200
    for deal in range(999_999_900, 999_999_940):
        game = random_game("cribbage", deal, counting=("own", "muggins")[deal % 2])
        assert len(code_of(game, WIDEST_NAME)) <= 400


@pytest.mark.slow
@given(st.sampled_from(list(TITLES)), st.integers(1, 999_999_999), st.text(), st.data())
def test_any_game_comes_back_from_its_code(game, deal, name, data):
    options = {o.name: data.draw(st.sampled_from(o.allowed)) for o in rules_of(game).options}
    match, rng = Match(game, deal, **options), data.draw(st.randoms(use_true_random=True))
    for _ in range(data.draw(st.integers(0, 150))):
        if match.turn is not None:
            match.play(rng.choice(match.moves()))
    if not match.settled:
        match.play(data.draw(st.sampled_from(("resign", "timeout"))))
    again = read(code_of(match, name)).play.match
    assert (again.states, again.forfeit) == (match.states, match.forfeit)


def _is_read_or_refused(text):
    try:
        challenge = read(text)
    except BadChallenge as fault:
        assert str(fault).isprintable()
    else:
        assert challenge.play.match.settled
        assert f"{challenge.name}{challenge.play.words}{challenge.play.terms}".isprintable()


@pytest.mark.slow
@settings(max_examples=1000)
@given(st.text() | st.from_regex(r"R[0-9][0-9A-Z %.]{0,40}"), st.integers(0, len(CODE)))
def test_any_text_is_read_or_refused(text, at):
    _is_read_or_refused(text)
    _is_read_or_refused(CODE[:at] + text + CODE[at:])


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.integers(0, 700), st.integers(1, 255), st.binary(max_size=600))
def test_any_code_with_a_right_check_sum_is_read_or_refused(game, place, bits, noise):
    _is_read_or_refused(framed(number_in(sample(game)[0]) ^ bits << place))
    _is_read_or_refused(framed(int.from_bytes(noise)))
