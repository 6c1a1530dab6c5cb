"""The table, as the original's manual describes it, and the rulings on it."""

import re

import pytest

from retro.calc import layout
from retro.calc.art import name_of
from retro.machines.events import Key
from retro.match import Match
from tests.calc.player import DATA, WIN, Player

SEQUENCES = ("A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K")
HAND = Match("calculation", 1992).state.hand


def cards_in(rows):
    return re.findall(r"[A2-9TJQK][♣♦♥♠]", "\n".join(rows))


def test_a_numbered_deal_shows_the_table_at_frame_0():
    look = Player().look()
    assert look["frame"] == 0
    assert [len(row) for row in look["text"]] == [80] * 25
    assert set("H12345678") <= set(look["spots"])
    assert "Deal 1992" in look["text"][0]


@pytest.mark.parametrize("mono", [False, True])
@pytest.mark.parametrize(("moves", "heights"), [(0, (1, 1, 1, 1)), (34, (3, 2, 2, 3))])
def test_each_foundation_has_its_number_and_sequence_with_the_next_card_marked(
    mono, moves, heights
):
    player = Player(mono=mono).play(WIN[:moves])
    for pile, sequence, height in zip("1234", SEQUENCES, heights, strict=True):
        *above, under = player.inside(pile)
        assert sequence in under
        assert re.search(rf"[ (]{pile}[ )]", "".join(above))
        assert cards_in(above)[0][0] == sequence[height - 1]
        start = "".join(player.rows).index(sequence)
        attributes = player.attributes()[start : start + 13]
        assert attributes[height] not in (attributes[height - 1], attributes[height + 1])


def test_a_wastepile_spreads_sideways_with_its_top_card_rightmost():
    player = Player().keys("7 " * 20)
    assert cards_in(player.inside("7")) == [name_of(card) for card in HAND[:20]]
    assert "T♠" in cards_in(player.inside("7"))


def test_a_long_pile_is_squeezed_and_keeps_every_rank_its_top_card_and_its_size():
    player = Player()
    for size in range(1, 48):
        player.key("5")
        row = player.inside("5")[1]
        spread, _, shown_size = row[layout.SPREAD_LEFT :].rstrip().rpartition(" ")
        assert shown_size == str(size)
        assert cards_in([spread])[-1] == name_of(HAND[size - 1])
        assert re.findall("[A2-9TJQK]", spread) == [str(card)[0] for card in HAND[:size]]


def test_the_hand_is_at_bottom_centre_and_counts_from_47():
    player = Player()
    x, y = player.spots["H"].centre
    assert x == 320 and y > 320
    assert cards_in(player.inside("H")) == ["7♥"]
    assert " 47 " in player.inside("H")[1]
    assert " 46 " in player.keys("5").inside("H")[1]


def test_up_and_down_go_round_and_skip_empty_piles():
    player = Player()
    assert player.keys("DOWN").flashing == "H"
    player.keys("5 6 8")
    assert [player.keys("DOWN").flashing for _ in range(5)] == list("568H5")
    assert [player.keys("UP").flashing for _ in range(5)] == list("H865H")


def test_one_card_always_flashes_and_stays_current_only_while_its_pile_can_play():
    player, match, stayed = Player(), Match("calculation", 1992), 0
    for move in WIN[:-1]:
        player.play([move])
        match.play(move)
        playable = {legal[0] for legal in match.moves()}
        if move[0] in playable:
            assert player.flashing == move[0]
            stayed += move[0] != "H"
        else:
            assert player.flashing == ("H" if "H" in playable else min(playable))
        assert player.program.machine.cursor is None
    assert stayed > 5


@pytest.mark.parametrize("mono", [False, True])
def test_the_current_card_can_be_found_in_its_dark_phase(mono):
    def dark(keys):
        player = Player(mono=mono).keys(keys)
        lit = player.screenshot()
        player.wait(16)
        assert player.screenshot().tobytes() != lit.tobytes()
        x, y, w, h = player.spots["5"]
        return player.screenshot().crop((x, y, x + w, y + h)).tobytes()

    assert dark("5 6 DOWN") != dark("5 6 UP")
    rows = "".join(Player(mono=mono).keys("5 DOWN").inside("5"))
    assert "╔" in rows and "◄" in rows


@pytest.mark.parametrize(
    ("keys", "reason"), [("1", "Foundation 1 needs a 2."), ("5 DOWN 6", "A waste card may go only")]
)
def test_an_illegal_move_beeps_and_says_why(keys, reason):
    player = Player().keys(keys)
    assert len(player.history) == keys.count("5")
    assert [note.hertz for voice in player.heard for note in voice.notes] == [896.5]
    assert player.sees(reason)


def test_a_legal_move_is_silent_and_so_is_a_muted_beep():
    assert Player().keys("5 4 F4 1").heard == []
    assert len(Player().keys("F4 F4 1").heard) == 1


def test_the_number_pad_makes_exactly_one_move():
    player = Player().play(WIN[:25])
    assert WIN[25] == "H2"
    assert player.keys("KP_2").history == WIN[:26]


def test_keys_within_one_frame_keep_their_order():
    player = Player()
    player.frame(Key("8"), Key("4"), Key("6"))
    assert player.history == ["H8", "H4", "H6"]


def test_a_held_arrow_repeats_after_half_a_second_and_then_ten_times_a_second():
    for frames, pile in ((30, "5"), (31, "6"), (36, "6"), (37, "7")):
        player = Player().keys("5 6 7 8")
        player.hold("DOWN", frames)
        assert player.flashing == pile


def test_help_goes_back_to_the_game_as_it_was_and_its_key_makes_no_move():
    player = Player().keys("5 6 UP")
    before = player.rows, player.attributes()
    player.hold("H", 60)
    assert player.sees("The rules")
    player.hold("7", 60)
    assert (player.rows, player.attributes()) == before
    assert player.heard == []


def test_undo_and_redo_mark_the_game_assisted():
    player = Player().keys("F7 F8 5 6")
    assert not player.sees("Assisted")
    assert player.keys("F7").history == ["H5"]
    assert player.sees("Assisted")
    assert player.keys("U F8 Y").history == ["H5", "H6"]


def test_undo_makes_the_returned_card_current():
    assert WIN[40] == "52"
    assert Player().play(WIN[:41]).keys("F7").flashing == "5"


def test_with_no_flashing_nothing_changes_from_frame_to_frame():
    player = Player().tap("menu options no-flashing back")
    assert "╔" in player.inside("H")[0]
    for keys in ("5", "F9"):
        pictures = set()
        player.keys(keys)
        for _ in range(4):
            pictures.add(player.screenshot().tobytes())
            player.wait(8)
        assert len(pictures) == 1


def test_suits_differ_without_colour():
    hearts, diamonds = (Player(mono=True) for _ in "hd")
    hearts.program.text(), diamonds.program.text()
    memory = diamonds.program.machine.memory
    memory[::2] = memory[::2].replace(b"\x03", b"\x04")
    assert (
        hearts.screenshot().convert("L").tobytes() != diamonds.screenshot().convert("L").tobytes()
    )


def test_the_script_wins_deal_1992_by_keys():
    player = Player()
    player.run((DATA / "scripts" / "calc-win.txt").read_text().splitlines())
    assert player.history == WIN
    assert player.sees("You win")
    assert player.figure("This game") == "300"
    assert player.figure("Percentage") == "100%"
