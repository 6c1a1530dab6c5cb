"""Share: its text, the name, the address, and each way out of the program."""

import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from retro.commands.main import main
from retro.hosts.clipboard import Clipboard
from retro.machines.program import Host
from retro.match import Match
from retro.play import challenges, invitations, settings, share_text
from retro.store import Store, open_store
from retro.store.log import Details
from tests.calc.player import Player as CalcPlayer
from tests.commands import DATA, looks, retro
from tests.store.helpers import begin
from tools import overlaps, plain_words
from tools.player import Player

ADDRESS = "https://example.org/Cards/"


def shared_by_card_pro(store=None, **more):
    player = Player("hi-lo", 7, store, "modern", **more)
    player.use("higher", "new", "resign", "share")
    return player


@pytest.mark.parametrize("path", sorted(DATA.glob("records/*.txt")), ids=lambda path: path.stem)
def test_a_message_names_no_card_and_ends_with_the_games_code(path):
    match = Match.from_record(path.read_text(encoding="utf-8"))
    opponent = "club" if match.rules.seats > 1 else ""
    session = begin(Store.in_memory(), match.game, match, opponent=opponent)
    title, result, _, link = share_text.of_game(session, "Ann", ADDRESS).text.split("\n")
    assert title.endswith(f", deal {match.deal}")
    assert re.fullmatch(r"Ann: [\w ,]+, unaided", result)
    assert ("against the Queen" in result) == bool(opponent)
    assert not re.search(r"\b[2-9ATJQK][CDHS]\b", result)
    assert link == f"{ADDRESS}cardpro.html#{challenges.code_for(session.as_record(), 'Ann')}"


@pytest.mark.parametrize(
    ("category", "how", "words"),
    [
        ("cribbage", Details("won", 121, theirs=95), "won 121 to 95"),
        ("cribbage", Details("lost", 40, "resign", theirs=60), "resigned"),
        ("whist", Details("won", 1), "won"),
        ("sevens", Details("lost", 2), "came second"),
        ("sevens", Details("lost", None, "resign"), "resigned"),
        ("hi-lo", Details("scored", 1), "1 right guess"),
        ("pairs", Details("won", 23), "won in 23 moves"),
        ("tiles", Details("lost", 80, "timeout"), "out of time"),
        ("monte-carlo", Details("lost", 30), "lost, 30 cards"),
        ("calc", Details("won", 300), "won, 300 points"),
    ],
)
def test_a_result_is_in_the_games_own_terms(category, how, words):
    assert share_text.result_words(category, how) == words


def test_help_is_told_at_the_ending_and_from_the_statistics():
    player = Player("calculation", 7, profile="modern")
    player.play(["H5"])
    player.use("undo")
    player.play(["H6"])
    player.use("new", "resign", "share")
    text = player.look()["shared"]
    assert text.splitlines()[1] == "Resigned, 0 cards, assisted"
    player.use("close", "menu", "statistics", "calculation", "ending-000001", "share")
    assert player.look()["shared"] == text


def test_an_untouched_deal_and_a_strangers_record_are_not_shared():
    assert "share" not in CalcPlayer().keys("Q F8").spots
    assert CalcPlayer().keys("Q F8").sees("Scoring")
    played = Match("hi-lo", 7)
    for move in ("higher", "resign"):
        played.play(move)
    player = Player(watch=played, profile="modern")
    player.until(lambda: "details" in player.spots)
    assert "share" not in player.spots


def test_a_name_is_typed_once_and_both_programs_keep_it():
    player = shared_by_card_pro()
    player.use("name")
    keys = ("SPACE", *"MAXX", "BACKSPACE", "F1", "PAD_Y", "SPACE", "H", "RETURN")
    player.run(f"key {key}" for key in keys)
    assert "\nMax H: resigned" in player.look()["shared"] and not settings.MUTE.get(player.store)
    calc = CalcPlayer(store=player.store).keys("5 Q F8")
    assert calc.sees("Max H: resigned") and calc.keys("N" + " Z" * 20 + " ESCAPE").sees("Max H:")
    calc.keys("N" + " Z" * 20 + " RETURN")
    assert len(settings.player_name(calc.store)) == challenges.NAME_LIMIT


def test_a_name_is_picked_by_finger_or_gamepad():
    player = shared_by_card_pro()
    player.use("name", "j", "o", "b", "erase", "done")
    assert "\nJo: " in player.look()["shared"]
    calc = CalcPlayer().keys("5 Q PAD_R LEFT LEFT PAD_A PAD_A RIGHT PAD_A PAD_START")
    assert "\nAb: " in calc.look()["shared"]


@pytest.mark.parametrize("name", ["*a* [b] {c}", "<b>Zoë</b>"])
def test_a_name_stays_text(name):
    settings.set_player_name(store := Store.in_memory(), name)
    assert CalcPlayer(store=store).keys("5 Q F8").sees(f"{name}: resigned")
    assert f"{name}: resigned" in shared_by_card_pro(store).text


@pytest.mark.parametrize("name", ["\x1b[2J", "x" * 17, True])
def test_a_bad_name_in_the_settings_is_left_out(name):
    (store := Store.in_memory()).settings.set("name", name)
    player = CalcPlayer(store=store).keys("5 Q F8")
    assert "\nResigned" in player.look()["shared"] and player.sees("name must be plain text")


@pytest.mark.parametrize("length", [400, 3000])
def test_a_long_code_fits_the_box_and_is_sent_whole(length, monkeypatch):
    monkeypatch.setattr(challenges, "code_for", lambda game, name: "W" * length)
    for player in (shared_by_card_pro(), CalcPlayer().keys("5 Q F8")):
        overlaps.check(player.program)
        plain_words.check(player.program)
        assert player.look()["shared"].split()[-1] == "W" * length


def test_a_game_that_is_too_long_for_a_code_is_shared_by_its_deal(monkeypatch):
    monkeypatch.setattr(challenges, "code_for", Mock(side_effect=ValueError))
    assert CalcPlayer().keys("5 Q F8").look()["shared"].endswith("\nretro calc --deal 1992")
    text = shared_by_card_pro(host=Host(address=ADDRESS)).look()["shared"]
    assert text.endswith(f"\n{ADDRESS}cardpro.html?game=hi-lo&deal=7")


def test_the_box_says_only_what_has_happened_and_a_failure_loses_nothing():
    sharer = Mock(outcome="waiting")
    player = shared_by_card_pro(open_store(), host=Host(sharer=sharer))
    assert "Copied" not in player.text and "One moment." in player.listen()
    sharer.outcome = "copied"
    player.wait(1)
    assert player.listen()[-1].startswith("Copied.")
    sharer.outcome = "failed"
    player.use("again")
    path = Path(re.search("The text is in (.*).", player.look()["table"][0])[1])
    assert path.read_text(encoding="utf-8") == sharer.send.call_args[0][0] + "\n"


def outcome_of(clipboard):
    give_up = time.monotonic() + 60
    while clipboard.outcome == "waiting" and time.monotonic() < give_up:
        time.sleep(0.001)
    return clipboard.outcome


@pytest.mark.parametrize(
    ("pasted", "outcome"), [(["a\r\nb"], "copied"), (["old"] * 5, "failed"), (OSError, "failed")]
)
def test_the_desktop_copies_beside_the_frames_and_reads_it_back(pasted, outcome, monkeypatch):
    may_end = threading.Event()
    library = Mock(copy=lambda text: may_end.wait(60), paste=Mock(side_effect=pasted))
    monkeypatch.setitem(sys.modules, "pyperclip", library)
    monkeypatch.setattr("retro.hosts.clipboard.shutil", Mock())
    monkeypatch.setattr("retro.hosts.clipboard._PAUSE", 0)
    (clipboard := Clipboard()).send("a\nb")
    assert clipboard.outcome == "waiting"
    may_end.set()
    assert outcome_of(clipboard) == outcome


@pytest.mark.parametrize(
    "given", [ADDRESS, f" {ADDRESS[:-1]}\n", f"{ADDRESS}index.html", "HTTPS://example.org/Cards"]
)
def test_an_address_is_the_pages_folder(given):
    assert invitations.checked_address(given) == ADDRESS


@pytest.mark.parametrize(
    "url",
    [
        *("example.org", "file:///cards", "https://", "https://example.org:x/", "https://[/"),
        *(f"{ADDRESS}?a", f"{ADDRESS}#a", f"{ADDRESS}a b", f'{ADDRESS}"', ADDRESS + "a" * 200),
        "https://ann:secret@example.org/",
    ],
)
def test_a_bad_address_is_refused_with_the_reason(url):
    with pytest.raises(ValueError, match=r"^the address must .*, as in https://example"):
        invitations.checked_address(url)


def test_the_desktops_address_is_set_shown_and_forgotten(capsys, tmp_path):
    def invitation():
        return CalcPlayer(store=open_store()).keys("5 Q F8").look()["shared"].splitlines()[-1]

    assert main(["address", ADDRESS[:-1]]) == 0
    for command in (["address"], ["web", str(tmp_path / "web"), "--address"]):
        with pytest.raises(SystemExit, match="2"):
            main([*command, "example.org"])
        assert "must begin with https://" in capsys.readouterr().err
    assert main(["address"]) == 0 and capsys.readouterr().out == f"{ADDRESS}\n"
    assert invitation().startswith(f"{ADDRESS}calc.html#")
    assert main(["address", "none"]) == 0 and invitation().startswith("retro calc --challenge ")


@pytest.mark.slow
def test_a_script_reads_the_message_with_look():
    script = "key 5\nkey Q\nlook\nclick share\nlook"
    before, after = looks(retro("calc", "--deal", 7, "--script", "-", stdin=script))
    assert "shared" not in before and after["shared"].startswith("CALC, deal 7\nResigned")
    assert after["shared"].split()[-1] in after["table"][-1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_prints_it_whole_on_the_shells_screen():
    from tools.terminal_player import TerminalPlayer

    text = CalcPlayer().keys("5 " * 30 + "Q F8").look()["shared"]
    with TerminalPlayer("calc", "--terminal", "--deal", "1992") as player:
        player.type("5" * 30, "q").shows("Share").type("\x1b[19~").shows("press Enter")
        on_shells_screen = player.sent.rpartition(b"\x1b[?1049l")[2].decode()
        assert text.replace("\n", "\r\n") in on_shells_screen
        assert "\x1b[?1049h" not in on_shells_screen
        player.type("RETURN").shows("Printed in the terminal").type("\x03").process.wait(60)
        assert player.is_restored


@pytest.mark.slow
@pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xclip"))), reason="it needs Xvfb and xclip")
def test_the_real_clipboard_takes_it(monkeypatch):
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
            (clipboard := Clipboard()).send("Zoë\nwon")
            assert outcome_of(clipboard) == "copied"
            pasted = subprocess.check_output(["xclip", "-o", "-selection", "clipboard"])
            assert pasted.decode() == "Zoë\nwon"
        finally:
            server.terminate()
