import pytest

from retro.hardware import speed
from retro.textfile import BadFile

GOOD = 'name = "My Amiga"\nspeed = 2.5\npauses = false\n'


def test_the_built_in_profiles():
    profiles, faults = speed.available(None)
    assert not faults
    assert [(p.key, p.speed, p.pauses) for p in profiles] == [
        ("020", 0.13, True),
        ("030", 1, True),
        ("040", 1.9, True),
        ("060", 3.9, True),
        ("modern", 1, False),
    ]


def test_durations_are_divided_by_speed_and_never_fall_below_a_frame():
    assert [speed.Profile("", "", s, True).frames(10) for s in (0.5, 1, 100)] == [20, 10, 1]


@pytest.mark.parametrize(
    "data",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("speed", "SPEED").replace("name", "Name").replace("false", "False").encode(),
        GOOD.replace('"My Amiga"', "\u201cMy Amiga\u201d").encode(),
    ],
)
def test_a_profile_loads_however_it_was_saved(data, tmp_path):
    (tmp_path / "Mine.TOML").write_bytes(data)
    expected = speed.Profile("Mine", "My Amiga", 2.5, False)
    assert speed.find("mine", tmp_path) == speed.find(str(tmp_path / "Mine.TOML"), None) == expected


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("speed = 2.5", "", "'speed' is missing"),
        ("speed", "sped", "'sped'"),
        ("2.5", "0", "'speed' must be from"),
        ("2.5", "nan", "'speed' must be from"),
        ("2.5", "true", "'speed' must be a number"),
        ("2.5", "2,5", "speed = 2,5"),
        ("false", '"no"', "'pauses' must be"),
        ('"My Amiga"', "3", "'name' must be"),
    ],
)
def test_a_fault_names_the_file_and_the_key(old, new, key, tmp_path):
    (tmp_path / "bad.toml").write_text(GOOD.replace(old, new))
    with pytest.raises(BadFile, match=f"bad.toml: .*{key}"):
        speed.find("bad", tmp_path)
    profiles, faults = speed.available(tmp_path)
    assert (len(profiles), len(faults)) == (5, 1)
