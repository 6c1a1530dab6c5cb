"""Anything that a key can do, a finger can."""

import pytest

from retro.hosts.script import key_names
from retro.machines.events import ARROWS
from tests.calc.scenes import SCENES

# Besides those in its `keys`, a screen may take these itself. X stands for any other key.
KEYS = {*"12345678DUX", *ARROWS, "PAGEUP", "PAGEDOWN", "RETURN", "PAD_A", "PAD_L", "F7"}
# These keys work on every screen, and their spots are in the options.
SETTINGS = {"F2": "mono", "F3": "monitor", "F4": "mute", "F11": "fullscreen", "F12": "picture"}
SETTINGS |= {"PAD_BACK": "mono"}
# A key may be a short cut for several taps.
ROUTES = [
    "menu demo",
    "menu help",
    "menu deal",
    "menu school pencil",
    "menu options mute back",
    "down down",
    "down down down",
    "down down down down",
    *(f"H {pile}" for pile in "5678"),
    *(f"any-key {pile}" for pile in "12345678"),
    *(f"{month} day-{day}" for month in ("earlier", "later") for day in range(1, 32)),
]


def outcome(player):
    """What a player would notice. A finger needs no focus, and no aim before it plays."""
    reading, session = player.program.reading(), player.program.session
    skipped = "To play the", "To mark the", "Sorry", "Hint:"
    told = [line for line in reading.sentences() if not line.startswith(skipped)]
    told = [line for line in told if "cannot take" not in line]
    moves = session and tuple(session.match.history)
    return (
        reading.title,
        tuple(told),
        moves,
        player.program.options["mute"],
        player.program.finished,
    )


def tapped(scene, route):
    player = scene()
    for spot in route.split():
        if spot not in player.spots:
            return None
        player.tap(spot)
    return outcome(player)


@pytest.fixture(autouse=True)
def _one_deal(monkeypatch):
    monkeypatch.setattr("retro.match.random_deal", lambda: 7)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_whatever_a_key_does_some_taps_do(name):
    scene = SCENES[name]
    player = scene()
    spots, keys = player.spots, KEYS | (key_names() & set(player.program.screen.keys))
    routes = ["", *spots, *(route for route in ROUTES if route.split()[0] in spots)]
    if "newer" in spots:  # Up steps from one page of the history to the one before it.
        routes += [f"newer {row}" for row in reversed(scene().tap("newer").spots)]
    if name == "name":  # The letters on the screen have no digits among them.
        keys = {key for key in keys if not key.isdecimal()}
    unmatched = {outcome(scene().keys(key)): key for key in keys}
    for route in routes:
        if unmatched:
            unmatched.pop(tapped(scene, route), None)
    assert list(unmatched.values()) == []


@pytest.mark.parametrize("key", SETTINGS)
def test_the_options_have_a_spot_for_each_key_that_works_everywhere(key):
    by_key, by_finger = SCENES["options"]().keys(key), SCENES["options"]().tap(SETTINGS[key])
    assert by_key.look()["labels"] == by_finger.look()["labels"]
    assert by_key.look()["labels"] != SCENES["options"]().look()["labels"]


def test_a_long_history_has_spots_for_its_ends():
    player = SCENES["history"]()
    assert player.tap("oldest").sees("Page 4 of 4") and player.tap("newest").sees("Page 1 of 4")
    assert "oldest" not in SCENES["no history"]().spots


def test_the_offer_to_resume_has_a_spot_for_the_rules():
    assert SCENES["resume"]().tap("help").sees("The rules")
