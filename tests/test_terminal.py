"""CALC on a pseudo-terminal."""

import signal
import sys

import pytest

from retro.machines import cga
from retro.store import open_store
from tests.calc.player import WIN, Player
from tests.commands import retro
from tests.store.helpers import tally, unfinished

pytest.importorskip("termios")
from retro.hosts.terminal_keys import KeyPress, TerminalKeys
from retro.hosts.terminal_screen import TerminalScreen
from tools.terminal_player import TerminalPlayer

DEAL = ("calc", "--terminal", "--deal", 1992)


def running(code):
    return (
        sys.executable,
        "-c",
        f"import sys, retro.commands.main; {code}; sys.exit(retro.commands.main.main())",
    )


def saved():
    return getattr(unfinished(open_store(), "calc"), "match", None)


@pytest.mark.slow
def test_a_game_is_won_by_keys_with_every_cell_as_look_has_it_and_no_pyxel():
    model = Player()
    with TerminalPlayer(*DEAL, start=running("sys.modules['pyxel'] = None")) as player:
        for source, target in WIN[:-1]:
            keys = []
            while model.flashing != source:
                keys.append("DOWN")
                model.key("DOWN")
            model.key(target)
            model.wait(9)
            before = len(player.until(lambda: player.sent).sent)
            player.type(*keys, target).until(lambda: player.screen.display == model.rows)
            assert keys or len(model.history) == 1 or len(player.sent) - before < 2000
        cursor = player.screen.cursor
        player.until(lambda: model.attributes()[80 * cursor.y + cursor.x] & cga.BLINK)
        for cell, attribute in enumerate(model.attributes()):
            shown = player.screen.buffer[cell // 80][cell % 80]
            assert shown.bg == f"{cga.COLOURS[attribute >> 4 & 7]:06x}"
            if shown.data != " " and not attribute & cga.BLINK:
                assert shown.fg == f"{cga.COLOURS[attribute & 15]:06x}"
        player.type(WIN[-1][1]).shows("You win!").until(lambda: b"\a" in player.sent)
    assert tally(open_store(), "calc").won == 1


@pytest.mark.slow
def test_any_size_and_the_mouse():
    rows = Player().rows
    with TerminalPlayer(*DEAL, size=(80, 24)) as player:
        player.until(lambda: player.screen.display == rows[:19] + rows[20:])
        player.resize(60, 20)
        player.shows("too small").type("7").read(0.2)
        player.resize(100, 31)
        player.until(lambda: [row[10:90] for row in player.screen.display[3:28]] == rows)
        player.type("\x1b[<0;50;16M\x1b[<0;50;16m").until(saved)
        assert saved().history == ["H6"]
        player.type("ESCAPE").shows("Statistics")


@pytest.mark.parametrize("keys", ["", "H", "F10 S", "F10 S F5", "F10 O", "F10 D", "F9", "5 Q"])
@pytest.mark.parametrize("mono", [False, True])
def test_the_row_that_24_lines_lack_holds_no_words(keys, mono):
    model = Player(mono=mono).keys(keys)
    screen = TerminalScreen(model.program.machine, 256)
    rows = model.rows
    screen.update(80, 24)
    (lost,) = set(range(25)) - {screen.cell_at(0, y)[1] for y in range(24)}
    assert not any(map(str.isalnum, rows[lost]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "has", "lacks"),
    [
        ({"COLORTERM": ""}, b"48;5;19", b";2;"),
        ({"COLORTERM": "", "TERM": "linux"}, b"44m", b"8;5;"),
        ({"NO_COLOR": "1"}, b"5;7m", b"38;"),
    ],
)
def test_the_colours_are_those_that_the_terminal_has(env, has, lacks):
    with TerminalPlayer(*DEAL, **env) as player:
        player.shows("F9 Deal")
        assert has in player.sent and lacks not in player.sent


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["ctrl-c", "terminate", "hang-up", "error"])
def test_every_way_out_restores_the_terminal_and_keeps_the_game(ending):
    start = running("from retro.calc.program import Calc; Calc.run_command = None")
    with TerminalPlayer(*DEAL, start=start) as player:
        player.shows("in the hand").type("5").until(saved)
        if ending == "hang-up":
            player.hang_up()
        elif ending == "terminate":
            player.process.terminate()
        else:
            player.type("\x03" if ending == "ctrl-c" else "h")
        status = {"ctrl-c": 130, "terminate": 143, "hang-up": 128 + signal.SIGHUP, "error": 1}
        assert player.process.wait(60) == status[ending]
        assert ending == "hang-up" or player.is_restored
    assert saved().history == ["H5"]


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_game_back():
    with TerminalPlayer(start=("bash", "--norc", "--noediting"), PS1="ready>") as player:
        player.shows("ready>").type(f"{sys.executable} -m retro calc --terminal --deal 7\r")
        player.until(lambda: b"?1000h" in player.sent)
        player.type("5\x1a").until(lambda: b"Stopped" in player.sent)
        assert player.is_restored
        player.screen.reset()
        player.type("fg\r").shows("in the hand").type("6")
        player.until(lambda: saved().history == ["H5", "H6"]).type("\x03")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_it_uses_the_terminal_and_says_so():
    with TerminalPlayer("calc") as player:
        player.shows("CALC is running in this terminal").shows("Press any key")
    done = retro("calc", "--terminal")
    assert (done.returncode, "needs a terminal" in done.stderr) == (1, True)


def test_a_held_key_stops_repeating_and_fast_fingers_do_not():
    def presses(*times):
        keys = TerminalKeys(lambda x, y: None)
        events = [event for time in times for event in keys.events(KeyPress("5"), 100 + time)]
        return sum(event.down for event in events + keys.overdue(110))

    for delay, rate in ((0.25, 30), (0.5, 12), (0.66, 25), (1, 30)):
        assert presses(0, *(delay + n / rate for n in range(30))) == 1
    assert presses(0, 0.5, 0.53, 0.56, 0.7, 0.7, 2) == 4
    assert presses(0, 0.5, 0.53, 0.62, 0.62, 0.62) == 1, "repeats may arrive in a bunch"
    assert presses(0, 0.3, 0.45, 0.6) == presses(0, 0, 0, 0) == 4


def test_a_second_press_waits_only_until_it_is_known_to_be_no_repeat():
    keys = TerminalKeys(lambda x, y: None)
    assert keys.events(KeyPress("5"), 100) and not keys.events(KeyPress("5"), 100.5)
    assert not keys.overdue(100.55) and keys.overdue(100.61) and not keys.overdue(100.7)
    assert not keys.events(KeyPress("5"), 101)
    assert [key.name for key in keys.events(KeyPress("6"), 101.05) if key.down] == ["5", "6"]
