"""The results of earlier releases move into the log, with every figure unchanged."""

import json
import re
import shutil
from contextlib import suppress

import pytest

from retro.match import Match
from retro.play.games import Games
from retro.store import Store, home
from retro.store.tally import EVERY_LEVEL, MATCHES
from tests.commands import retro
from tests.store.helpers import (
    DATA,
    Disk,
    Killed,
    begin,
    contents,
    history_of,
    lose,
    played,
    recent,
    reopen,
    tally,
)

# The second release played these games and printed these figures. Half of the records are deleted.
FILES = json.loads((DATA / "formats/3/long-home.json").read_text())
PRINTED = (DATA / "formats/3/long-stats.txt").read_text(encoding="utf-8")


def unpacked(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def old(tmp_path):
    return unpacked(tmp_path / "old")


def figures(store):
    history = history_of(store, "brag")
    groups = (EVERY_LEVEL, MATCHES, *history.levels)
    tallies = [history.tally(group, assisted) for group in groups for assisted in (False, True)]
    return tallies, history.days, history.games


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return figures(reopen(unpacked(tmp_path_factory.mktemp("whole"))))


def still_shown(printed):
    """The rows' figures but for CALC's best score, the days, and CALC's unaided charts."""
    rows = re.findall(r"(?im)^  ([\w ,]*(?:unaided|assisted)) +(\d.*)", printed)
    figures = [(name, (cells := row.split())[:5], cells[-1]) for name, row in rows]
    days = re.findall(r"Daily deals: .*? won", printed)
    return figures, days, re.findall(r"(?m)^  (?:Recent form|Spread), .*", printed)[:2]


def test_every_figure_is_as_the_old_release_printed_it_and_its_files_stay(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    before = contents(unpacked(home()))
    for _ in range(2):
        assert still_shown(retro("stats").stdout) == still_shown(PRINTED)
    assert before.items() <= contents(home()).items()


@pytest.mark.parametrize("changes", range(3))
@pytest.mark.parametrize("fault", [Killed, 28])
def test_it_may_be_killed_or_meet_a_full_disk_at_any_write(old, expected, changes, fault):
    with suppress(Killed):
        assert figures(Store(Disk(old, changes, fault))) == expected
    assert figures(reopen(old)) == expected


def test_it_may_be_cut_short_within_any_write(old, expected):
    figures(reopen(old))
    whole = (log := old / "games/brag/results.txt").read_bytes()
    for length in range(0, len(whole), 347):
        log.write_bytes(whole[:length])
        assert figures(reopen(old)) == figures(reopen(old)) == expected


def test_two_copies_may_do_it_together(old, expected):
    copies = [Games(reopen(old)).results("brag") for _ in range(2)]
    assert all(copy.work(1) for copy in copies)
    while any([copy.work(1) for copy in copies]):  # noqa: C419 (each takes its turn)
        pass
    assert figures(reopen(old)) == expected


def test_new_games_add_to_the_old_figures_and_clearing_empties_both(old):
    before = tally(reopen(old))
    lose(reopen(old), deal=99)
    assert tally(reopen(old))[:3] == (before.played + 1, before.won, 0)
    assert tally(reopen(old)).form[:-1] == before.form[-29:]
    Games(reopen(old)).results("calc").clear()
    assert played(reopen(old)) == 0


def test_every_deal_that_was_played_stays_known(old):
    lines = "".join(text for name, text in FILES.items() if name.startswith("games/brag/deals"))
    store, deals = reopen(old), re.findall(r"^(\d+):", lines, re.M)
    assert len(deals) > 20
    assert all(begin(store, "brag", Match("brag", int(deal))).assisted for deal in deals)
    assert not begin(store, "brag", Match("brag", 61)).assisted


def test_a_daily_game_gets_an_id_that_no_other_device_has(old):
    assert any("id: daily" in text for name, text in FILES.items() if "brag/finished" in name)
    assert not any(game.id.startswith("daily") for game in recent(reopen(old), "brag"))


@pytest.mark.parametrize("name", ["cleared.txt", "statistics.txt", "daily.txt", "deals/200.txt"])
@pytest.mark.parametrize("ruin", ["", "\0\0", "format: 1\nlast: 2"])
def test_any_one_old_file_may_be_damaged(tmp_path, name, ruin):
    old = shutil.copytree(DATA / "formats/3/home", tmp_path / "home")
    (old / "games/calc" / name).write_text(ruin)
    store = reopen(old)
    assert [game.record for game in recent(store)] == ["000002"] and played(store) == 1
    assert [day.outcome for day in history_of(store).days.values()].count("lost") == 1
    assert Games(store).results("calc").about(1992)


def test_version_1_gets_its_levels_from_the_records_or_else_keeps_its_totals(tmp_path):
    for deal, seconds in enumerate((180, 600, 600), 1):
        session = begin(reopen(tmp_path), "tiles", Match("tiles", deal, seconds=seconds))
        for move in (session.match.moves()[0], "resign"):
            session.play(move)
    shutil.copy(DATA / "formats/1/tiles-statistics.txt", tmp_path / "games/tiles/statistics.txt")

    def played_by_level():
        (tmp_path / "games/tiles/results.txt").unlink()
        history = history_of(reopen(tmp_path), "tiles")
        return {level: history.played(level) for level in history.levels}

    assert played_by_level() == {"seconds=180": 1, "seconds=600": 2}
    (tmp_path / "games/tiles/finished/000002.txt").unlink()
    assert played_by_level() == {"earlier": 3}
