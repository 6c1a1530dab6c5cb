"""Whatever befalls a record, it is refused in one line, or it is a game that can be kept."""

import random

import pytest
from hypothesis import given, settings, strategies as st

from retro.games import TITLES
from retro.match import BadRecord, Match
from retro.support import textfile
from tests.store.damage import damaged

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def sample(game):
    match, rng = Match(game, 7), random.Random(7)
    while match.turn is not None and len(match.history) < 6:
        match.play(rng.choice(match.moves()))
        match.tick()
    return match.record()


RECORDS = [sample(game) for game in TITLES]
FILES = st.builds(str.encode, st.sampled_from(RECORDS), st.sampled_from(["utf-8", "utf-16"]))
NAMES = ["format", "game", "deal", "clock", "seconds", "passes", "pegging", "moves", "self", "cls"]
VALUES = st.text("0123456789AHST-,. ²٣é", max_size=12) | st.sampled_from([*TITLES, "9" * 5000])


def check(text):
    try:
        match = Match.from_record(text)
    except BadRecord as error:
        assert len(str(error).splitlines()) == 1
        assert len(str(error)) < 300
    else:
        again = Match.from_record(match.record())
        assert (again.states, again.ticks) == (match.states, match.ticks)


@seeded
@given(FILES.flatmap(damaged) | st.binary())
def test_damaged_bytes(data):
    try:
        text = textfile.decode(data)
    except ValueError as error:
        assert str(error) == "this is not a text file"
    else:
        check(text)


@seeded
@given(st.sampled_from(RECORDS), st.sampled_from(NAMES), VALUES)
def test_odd_values(text, name, value):
    lines = [line for line in text.splitlines() if not line.startswith((name, " "))]
    check("\n".join([f"{name}: {value}", *lines]))


@pytest.mark.parametrize("text", RECORDS, ids=TITLES)
def test_every_truncation(text):
    for length in range(len(text) + 1):
        check(text[:length])
