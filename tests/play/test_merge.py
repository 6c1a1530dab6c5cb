"""Restoring a backup loses nothing and counts nothing twice, in any order and however often."""

import errno
from contextlib import suppress
from datetime import date, timedelta
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

from retro.match import Match
from retro.play import backup, merge
from retro.play.daily import Calendar
from retro.play.games import Games
from retro.play.series import Series
from retro.store import Store, dates
from retro.store.backup_file import BadBackup
from retro.store.tally import EVERY_LEVEL, MATCHES
from retro.support.steps import run_to_end
from tests.play.test_migration import figures, unpacked
from tests.store.helpers import (
    STRIPES,
    WIN,
    Disk,
    Killed,
    begin,
    history_of,
    lose,
    plain,
    play,
    played,
    recorded,
    reopen,
    tally,
    unfinished,
    waiting,
    win,
)

GAME, DAY = "hi-lo", date(2027, 3, 14)


def backup_of(store):
    return run_to_end(backup.make(Games(store)))


def restore(store, source):
    return run_to_end(merge.restore(Games(store), backup_of(source)))


def on_day(offset):
    return patch.object(dates, "today", return_value=DAY + timedelta(offset))


def lines_of(store, category=GAME):
    return sorted((each.notes.id, each.match.history) for each in waiting(store, category))


def devices(count=2):
    return [Store.in_memory() for _ in range(count)]


ACTIONS = st.tuples(
    st.sampled_from(["deal", "daily", "higher", "lower", "resign", "resign", "restore", "restore"]),
    st.integers(0, 2),
    st.integers(0, 2),
)


@pytest.mark.parametrize("examples", [10, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_three_devices_come_to_agree_with_a_simple_model(examples):
    actions = st.lists(ACTIONS, min_size=15, max_size=40)
    order = st.permutations([(0, 1), (1, 2), (2, 0), (1, 0)])
    settings(max_examples=examples)(given(actions, order)(play_and_merge))()


def play_and_merge(actions, order):
    stores, endings, lines, begun = devices(3), {}, set(), {}
    for number, (action, device, other) in enumerate(actions, 1):
        store, session = stores[device], None
        if action == "restore":
            restore(store, stores[other])
        elif action == "deal":
            (session := Games(store).deal(GAME, number)).play("higher")
        elif action == "daily":
            with on_day(other):
                (session := Games(store).daily(GAME)).play("lower")
            if session.notes.daily:
                begun.setdefault(session.notes.id, session.notes.daily)
        elif session := unfinished(store, GAME):
            session.play(action)
        if session and session.match.turn is None:
            endings.setdefault(session.notes.id, session.match.history)
        elif session:
            lines.add((session.notes.id, tuple(session.match.history)))
    for device, other in (*order, (0, 1), (2, 0), (1, 2), (0, 1)):
        restore(stores[device], stores[other])
    longest = [
        (game, list(moves))
        for game, moves in lines
        if game not in endings
        and not any(g == game and m != moves and m[: len(moves)] == moves for g, m in lines)
    ]
    for store in stores:
        history = history_of(store, GAME)
        kept = [recorded(store, GAME, index).history for index in range(len(history.games))]
        assert list(zip((game.id for game in history.games), kept, strict=True)) == list(
            endings.items()
        )
        assert lines_of(store) == sorted(longest)
        assert history.days == history_of(stores[0], GAME).days and set(history.days) == {
            *begun.values()
        }
        for assisted in (False, True):
            assert history.tally(EVERY_LEVEL, assisted) == tally(stores[0], GAME, assisted)
        assert restore(store, stores[0]).startswith("Nothing was added")


def test_a_streak_played_on_two_devices_is_one_and_the_earlier_attempt_counts():
    a, b = devices()
    for offset, store, guesses in ((0, a, 1), (1, b, 1), (2, b, 9), (2, a, 20), (3, a, 1)):
        with on_day(offset):
            session = Games(store).daily(GAME)
            for move in ["higher"] * guesses + ["resign"]:
                session.play(move)
    first = history_of(b, GAME).days[DAY + timedelta(2)]
    assert first != history_of(a, GAME).days[DAY + timedelta(2)]
    assert restore(a, b) == "Added 2 finished games."
    with on_day(3):
        assert Calendar(days := history_of(a, GAME).days).streak == 4
    assert days[DAY + timedelta(2)] == first
    assert (tally(a, GAME).played, tally(a, GAME, assisted=True).played) == (4, 1)


@pytest.mark.parametrize("order", [("calc", "calculation"), ("calculation", "calc")])
def test_a_daily_played_in_each_program_on_its_own_device_is_unaided_once(order):
    stores = a, b = devices()
    for store, category in zip(stores, order, strict=True):
        (session := Games(store).daily(category, DAY)).play("H5")
        session.play("resign")
    restore(a, b), restore(b, a)
    for store in stores:
        assert restore(store, a).startswith("Nothing was added")
        assert [history_of(store, each).days[DAY].assisted for each in order] == [False, True]
        assert [tally(store, each).played for each in order] == [1, 0]


def test_a_game_continued_on_one_moves_on_and_one_continued_on_both_is_kept_twice():
    a, b = devices()
    play(a, ["H5"])
    assert restore(b, a) == "Added 1 game in progress."
    unfinished(b, "calc").play("H6")
    restore(a, b)
    assert [moves for _, moves in lines_of(a, "calc")] == [["H5", "H6"]]
    unfinished(a, "calc").play("H7"), unfinished(b, "calc").play("H8")
    restore(a, b)
    assert [moves[-1] for _, moves in lines_of(a, "calc")] == ["H7", "H8"]


def test_a_game_finished_on_either_is_not_offered_but_its_other_line_is_kept():
    a, b = devices()
    play(a, ["H5"])
    restore(b, a)
    unfinished(a, "calc").play("H7"), unfinished(b, "calc").play("resign")
    before = backup_of(a)
    restore(a, b), run_to_end(merge.restore(Games(b), before))
    for store in (a, b):
        assert (unfinished(store, "calc"), played(store)) == (None, 1)
        assert any("H5 H7" in text for key, text in store.backend.texts.items() if "again" in key)


def test_a_series_goes_on_at_the_other_device_and_is_decided_once():
    a, b = devices()
    begin(a, "brag", Match("brag", 5), opponent="best", series=Series((0, 0), 2)).play("resign")
    restore(b, a)
    Games(b).next_in_series(unfinished(b, "brag")).play("resign")
    restore(b, a), restore(a, b)
    for store in (a, b):
        assert unfinished(store, "brag") is None
        assert (played(store, "brag"), tally(store, "brag", group=MATCHES).played) == (2, 1)


def test_clearing_does_not_travel_and_is_not_undone():
    a, b = devices()
    win(a), lose(b, 1)
    restore(b, a)
    Games(a).results("calc").clear()
    restore(b, a), restore(a, b)
    assert (played(a), played(b)) == (1, 2)


def test_the_devices_own_settings_win_and_its_window_stays_its_own():
    a, b = devices()
    a.settings.update({"mute": True, "volume": 25, "calc.window": "900x700"})
    b.settings.set("mute", False)
    assert restore(b, a) == "Added 1 setting."
    assert Store(b.backend).settings.stored() == {"mute": False, "volume": 25}


def test_a_replaced_back_goes_to_the_gallery_and_no_painting_is_lost():
    a, b = devices()
    for store, first in ((a, 1), (b, 11)):
        for register in range(first, first + 3):
            store.pictures.replace_painted(plain(register))
        store.pictures.set("draft", plain(first + 3))
    assert restore(b, a) == "Added 4 card backs."
    assert (b.pictures.get("painted"), b.pictures.get("draft")) == (plain(3), plain(14))
    assert {*b.pictures.gallery().values()} == set(map(plain, (1, 2, 4, 11, 12, 13)))
    b.pictures.replace_painted(STRIPES)
    assert restore(b, a).startswith("Nothing") and b.pictures.get("painted") == STRIPES


def test_a_different_profile_of_the_same_name_is_kept_beside_it():
    a, b = devices()
    a.put_profile("mine.toml", "speed = 1\n"), b.put_profile("Mine.toml", "speed = 2\n")
    assert (restore(b, a), restore(b, a)[:7]) == ("Added 1 speed profile.", "Nothing")
    assert b.profiles() == {"Mine.toml": "speed = 2\n", "mine-2.toml": "speed = 1\n"}


def test_totals_whose_records_were_deleted_travel_and_add_up(tmp_path):
    old, new = reopen(unpacked(tmp_path)), Store.in_memory()
    for _ in range(2):
        restore(new, old), restore(old, new)
    assert figures(new)[:2] == figures(old)[:2] == figures(reopen(unpacked(tmp_path / "x")))[:2]
    before = tally(new)
    lose(other := Store.in_memory(), 999)
    restore(other, new)
    assert tally(other).played == before.played + 1


def full_device():
    store = Store.in_memory()
    win(store), lose(store, 1), play(store, WIN[:3], deal=1992)
    store.settings.set("mute", True), store.pictures.replace_painted(STRIPES)
    store.put_profile("mine.toml", "speed = 1\n")
    return store


def all_of(store):
    games = [recorded(store, index=index).history for index in range(played(store))]
    kept = store.settings.stored(), store.profiles(), set(store.pictures.all().values())
    return (
        games,
        [moves for _, moves in lines_of(store, "calc")],
        store.pictures.get("painted"),
        kept,
    )


@pytest.mark.parametrize("fault", [Killed, errno.ENOSPC])
def test_a_kill_or_a_full_disk_at_any_write_loses_nothing_and_a_second_try_finishes(
    tmp_path, fault
):
    source, outcomes = full_device(), []
    for changes in (None, *range(11)):
        lose(store := reopen(home := tmp_path / str(changes)), 2)
        store.pictures.replace_painted(plain(5))
        with suppress(Killed, BadBackup):
            restore(Store(disk := Disk(home, changes, fault)), source)
            assert disk.work["changes"] <= 10
        assert plain(5) in reopen(home).pictures.all().values() and played(reopen(home)) in (1, 3)
        restore(reopen(home), source)
        outcomes.append(all_of(reopen(home)))
    assert outcomes == [outcomes[0]] * 12 and len(outcomes[0][0]) == 3


def test_what_could_not_be_saved_is_in_the_backup(tmp_path):
    win(full := Store(Disk(tmp_path, 0)))
    play(full, ["H5"], deal=3)
    assert restore(Store.in_memory(), full) == "Added 1 finished game and 1 game in progress."
