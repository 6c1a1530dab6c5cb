import re

import pytest
from PIL import Image

from retro import __version__
from tests.commands import DATA, looks, retro


def test_bare_retro_lists_the_commands():
    done = retro()
    assert done.returncode == 0
    assert all(
        word in done.stdout for word in ("calc", "cardpro", "replay", "solve", "back", "web")
    )
    assert retro("--version").stdout == f"retro {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("snap", "cardpro"),
        ("cardpro snap", "twenty-ones"),
        ("cardpro --speed 050", "020, 030, 040, 060, modern"),
        ("cardpro --fast", "--speed PROFILE"),
        ("calc --deal 0", "1 to 999,999,999"),
        ("calc /X", "--mono"),
        ("solve whist --deal 1", "monte-carlo"),
        ("solve tiles", "--deal"),
        ("back import", "import FILE"),
    ],
)
def test_a_wrong_argument_lists_the_choices(arguments, message):
    done = retro(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("command", ["replay", "calc --script", "cardpro --speed", "back import"])
def test_a_missing_file_gets_one_line(command):
    done = retro(*command.split(), "nowhere.toml")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert re.match("retro: nowhere.toml: .*(No such file|not found|cannot find)", done.stderr)


@pytest.mark.parametrize("program", ["calc", "cardpro"])
@pytest.mark.skipif("sys.platform != 'linux'")
def test_a_missing_display_is_reported(program):
    done = retro(program)
    assert done.returncode == 1
    assert "no display" in done.stderr


def test_replay_prints_the_outcome():
    done = retro("replay", DATA / "calculation-win.txt")
    assert done.stdout.splitlines() == [
        "game: calculation",
        "deal: 1992",
        "scores: 300",
        "result: the player won",
    ]


def test_replay_names_an_illegal_move():
    done = retro("replay", "-", stdin="game: calculation\ndeal: 1\nmoves: H5 H1")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "retro: standard input: move 2 ('H1'): foundation 1 needs a 2\n"


@pytest.mark.slow
def test_replay_can_be_watched_to_its_end():
    record = DATA / "calculation-win.txt"
    (end,) = looks(retro("replay", record, "--watch", "--script", "-", stdin="wait 4000\nlook"))
    assert "You win!" in end["text"]


def test_a_script_looks_and_shoots_into_the_users_folder(tmp_path):
    (tmp_path / "s.txt").write_text(
        "LOOK\r\nwait 7 # frames\r\nshot My Table.png\r\nlook", "utf-16"
    )
    first, second = looks(retro("cardpro", "pairs", "--deal", 1, "--script", "s.txt", cwd=tmp_path))
    assert list(first) == ["frame", "text", "spots", "pointer", "labels", "table"]
    assert (first["frame"], second["frame"], first["spots"]["1"][2:]) == (0, 7, [32, 44])
    assert Image.open(tmp_path / "My Table.png").size == (320, 256)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("click 99", "the spots are 1 2 3"),
        ("dance", "the lines are key NAME"),
        ("key WIBBLE", "no key 'WIBBLE'"),
        ("wait soon", "whole number"),
        ("shot no/such/folder.png", "cannot write"),
    ],
)
def test_a_broken_script_names_its_line(line, message):
    done = retro("cardpro", "pairs", "--deal", 1, "--script", "-", stdin=f"wait 1\n{line}\nlook")
    assert (done.returncode, done.stdout) == (1, "")
    assert "line 2" in done.stderr
    assert message in done.stderr


def test_a_back_goes_in_and_out_and_can_be_restored(tmp_path):
    for name, colour in (("red.png", "#dd1122"), ("white.png", "#ffffff")):
        Image.new("RGB", (90, 90), colour).save(tmp_path / name)
        assert retro("back", "import", tmp_path / name).returncode == 0
    assert retro("back", "restore").returncode == 0
    assert retro("back", "export", tmp_path / "out.png").returncode == 0
    assert Image.open(tmp_path / "out.png").convert("RGB").getpixel((9, 9)) == (0xDD, 0x11, 0x22)
