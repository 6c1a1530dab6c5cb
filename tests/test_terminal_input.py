"""Only what a person types makes a move, and the table is whole in any terminal."""

import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser

from retro.calc.program import Calc
from retro.hosts import terminal
from retro.hosts.terminal_abilities import colours_of
from retro.hosts.terminal_input import TerminalInput
from retro.machines.program import TERMINAL
from retro.store import Store, open_store
from tests.calc.player import Player
from tests.store.helpers import unfinished

pytest.importorskip("termios")
from tools.terminal_player import TerminalPlayer

DEAL = ("calc", "--terminal", "--deal", 1992)
ATTRIBUTES = "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c"
UNASKED = [
    *(ATTRIBUTES, "\x1b[>41;379;0c", "\x1b[12;57R", "\x1b[?66;2$y", "\x1b[I", "\x9b?62;5c"),
    *("\x1b]11;rgb:1234/5678/1111\x1b\\", "\x1b]10;rgb:55/66/77\a", "\x1bP>|XTerm(379)\x1b\\"),
    *("\x1b[200~a quick note\x1b[201~", "\x1b[200~5\r6\x1b[A\x03 7\x1b[201~"),
]


def keys_of(*reads, gap=0.001):
    reader, now, presses = TerminalInput(), 100, []
    for text in reads:
        presses += reader.feed(text, now)
        now += gap
        presses += reader.feed("", now)
    return [press.key for press in presses + reader.feed("", now + 1)]


def history():
    session = unfinished(open_store(), "calc")
    return session and session.match.history


@given(st.lists(st.sampled_from([*UNASKED, "5", "6"]), max_size=8), st.data())
def test_replies_and_pastes_make_no_key_however_they_are_split(parts, data):
    text = "".join(parts)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)))) | {0, len(text)})
    reads = [text[start:end] for start, end in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007
    assert keys_of(*reads) == [part for part in parts if part in "56"]


@pytest.mark.parametrize("reply", UNASKED)
def test_over_a_slow_line_a_reply_is_at_most_an_esc(reply):
    for cut in range(1, len(reply)):
        assert keys_of(reply[:cut], reply[cut:], gap=0.4) == ["escape"] * (reply[:cut] == "\x1b")


def test_a_paste_that_is_not_marked_is_known_by_its_words():
    assert keys_of("a quick no", "te") == []
    assert keys_of("q", "y", "\x1b", gap=0.2) == ["q", "y", "escape"]


def test_replies_and_a_paste_make_no_move_and_the_keypad_does():
    with TerminalPlayer(*DEAL) as player:
        player.shows("in the hand").type(ATTRIBUTES * 12, *UNASKED, "\x1b[?66;1$y", "\x1bOv")
        player.until(history)
        player.type("\x03").process.wait(60)
        assert player.is_restored and player.sent.rfind(b"\x1b=") > player.sent.rfind(b"\x1b>") > 0
    assert history() == ["H6"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [{"LC_ALL": "C"}, {"LANG": "C"}, {"PYTHONIOENCODING": "latin-1"}, {"wide": True}],
    ids=str,
)
def test_the_table_is_ascii_where_unicode_cannot_be_trusted(kind):
    with TerminalPlayer(*DEAL, **kind) as player:
        player.shows("F9 Deal").type("5").until(history)
        assert player.sent.rpartition(b"\x1b[6n")[2].isascii()
        table = "\n".join(player.screen.display)
        assert "?" not in table and "+-----+" in table
    assert history() == ["H5"]


@pytest.mark.parametrize(
    ("more", "colours"),
    [({"TERM": "screen", "STY": "1.pts"}, 256), ({"TERM": "screen-256color", "TMUX": "a"}, 2**24)],
)
def test_gnu_screen_is_not_sent_true_colour(more, colours):
    assert colours_of({"COLORTERM": "truecolor"} | more, windows=False) == colours


def test_only_what_applies_is_offered():
    player = Player(host=TERMINAL).keys("F11 F12 F10 O")
    assert not {"picture", "volume", "fullscreen"} & set(player.spots) and "mute" in player.spots
    assert (player.program.fullscreen, player.program.monitor) == (False, "tube")
    assert not Player(host=TERMINAL).keys("H").sees("F12")


class WindowsConsole:
    """As prompt_toolkit's reader for Windows does, it feeds the library's own parser."""

    def __init__(self, *reads):
        self._reads, self._presses = list(reads), []
        self._parser = Vt100Parser(self._presses.append)

    def read_keys(self):
        self._parser.feed(self._reads.pop(0))
        return self._take()

    def flush_keys(self):
        self._parser.flush()
        return self._take()

    def _take(self):
        taken, self._presses[:] = self._presses[:], []
        return taken

    def raw_mode(self):
        return open(os.devnull)  # noqa: PTH123


def test_on_windows_a_lone_esc_is_a_key_and_80_columns_are_enough(monkeypatch):
    nothing = [""] * 8
    console = WindowsConsole(*UNASKED[:3], UNASKED[-2], "\x1b", *nothing, "\x1b", *nothing, "5\x03")
    sent = []
    output = SimpleNamespace(write_raw=sent.append)
    output.flush = output.enable_mouse_support = output.disable_mouse_support = lambda: None
    monkeypatch.setattr("prompt_toolkit.input.create_input", lambda: console)
    monkeypatch.setattr("prompt_toolkit.output.create_output", lambda: output)
    monkeypatch.setattr(os, "get_terminal_size", lambda: (80, 25))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(terminal, "WINDOWS", True)
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    program = Calc(Store.in_memory(), 1992, host=TERMINAL)
    assert terminal.TerminalHost(program, program.machine).run() == 130
    assert "Statistics" in "".join(sent) and "too small" not in "".join(sent)
    assert program.session.match.history == ["H5"]
