import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from retro.bots.brag import WEIGHTS
from retro.bots.cribbage import tables as cribbage_tables
from retro.match import Match
from retro.support import assets
from tools import bench_opponents, train_brag


def run(tool, *arguments):
    command = [sys.executable, "-m", f"tools.{tool}", *map(str, arguments)]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)


@pytest.mark.parametrize("game", ["whist", "brag", "cribbage", "sevens"])
def test_swapping_seats_gives_equal_players_an_exactly_even_share(game):
    player = bench_opponents.opponent(game, "gentle")
    shares = {bench_opponents.share_won(game, deal, player, player) for deal in range(1, 4)}
    assert shares == {1 / 3 if game == "sevens" else 1 / 2}


def test_a_row_gives_the_share_and_its_interval():
    player = bench_opponents.TimedPlayer("brag")
    bench_opponents.share_won("brag", 1, player, player)
    row = bench_opponents.table_row(player, "gentle", [1, 0.5] * 50)
    assert row.startswith("| Seven Card Brag | gentle | 200 | 75.0% | 70.1% to 79.9% | 50.0% |")
    assert "| 98.0% to 100.0% |" in bench_opponents.table_row(player, "random", [1] * 150)
    assert row.count("|") == bench_opponents.HEADER.splitlines()[0].count("|")


@pytest.mark.slow
def test_the_brag_trainer_makes_the_shipped_table():
    assert train_brag.train(50_000) == assets.read_text(WEIGHTS)


@pytest.mark.slow
@pytest.mark.skipif(not Path(__file__).parents[2].joinpath(".git").exists(), reason="needs git")
def test_the_king_of_a_commit_plays_with_its_own_code_and_weights():
    earlier, match = bench_opponents.opponent("cribbage", "HEAD"), Match("cribbage", 1)
    for _ in range(3):
        match.play(earlier(match.view(match.turn)))
    assert match.state.played


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")
def test_a_short_cribbage_training_comes_close_to_the_shipped_tables(tmp_path):
    pytest.importorskip("numpy")
    run("train_cribbage", "--deals", 3000, "--passes", 1, "--into", tmp_path)
    made = cribbage_tables.unpack((tmp_path / cribbage_tables.file_name("standard")).read_bytes())
    pairs = zip(made.wins, cribbage_tables.load("standard").wins, strict=True)
    assert max(abs(new - old) for new, old in pairs) < 0.06 * cribbage_tables.CERTAIN


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("faketime") and Path("/usr/games/cribbage").exists()),
    reason="needs bsdgames and faketime",
)
def test_games_against_the_real_bsd_cribbage_swap_the_hands():
    pytest.importorskip("pyte")
    *_, row, _, deals = run("bsd_cribbage", "--games", 4).splitlines()
    assert row.startswith("| Cribbage | bsdgames, standard pegging | 4 |")
    *_, swapped, _, paired, _, _ = deals.split()
    assert swapped == paired != "0"
