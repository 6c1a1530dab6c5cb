import pytest

from retro.machines import speed
from retro.support.textfile import BadFile

GOOD = 'name = "My Amiga"\nspeed = 2.5\npauses = false\n'


def test_the_built_in_profiles_load_and_faster_processors_take_fewer_frames():
    profiles, faults = speed.available(None)
    assert not faults
    frames = {profile.key: profile.frames(500) for profile in profiles}
    assert frames["020"] > frames["030"] > frames["040"] > frames["060"]
    assert frames["030"] == frames["modern"] == 500
    assert [profile.key for profile in profiles if not profile.pauses] == ["modern"]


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
        GOOD.replace('"My Amiga"', "\u201cMy Amiga\u201d").encode("cp1252"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Très rapide", "Jürgens A500", "Año 1992", "£99 – 50 MHz", "é"])
def test_a_name_with_accents_reads_the_same_in_every_encoding(name, encoding, tmp_path):
    (tmp_path / "mine.toml").write_bytes(GOOD.replace("My Amiga", name).encode(encoding))
    assert speed.find("mine", tmp_path).name == name
