"""Any mix of play, series, copies, reloads, kills and cut files gives a simple model's figures."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from retro import record
from retro.bots import choose
from retro.match import Match
from retro.play.copies import caught_up
from retro.play.games import Games
from retro.play.notes import Notes
from retro.play.series import Series
from retro.store import Store
from retro.store.game_files import new_id
from retro.store.tally import EVERY_LEVEL, MATCHES
from tests.store.helpers import Disk, Killed

GAME = "brag"
COPIES = st.sampled_from([0, 1])
KILLS = st.none() | st.none() | st.integers(0, 6)  # The copy dies at this write.


class Copy:
    def __init__(self, home):
        self.disk = Disk(home, fault=Killed)
        self.games, self.session = Games(Store(self.disk)), None


class Players(RuleBasedStateMachine):
    """The model is a list of first endings, and each series' wins. It never reads the store."""

    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.copies = [Copy(self.home), Copy(self.home)]
        self.endings, self.helped, self.deals = {}, set(), 0
        self.series_of, self.wins = {}, {}

    def teardown(self):
        shutil.rmtree(self.home)

    def act(self, number, kill, action):
        """As a program does, a copy catches up before it obeys. Returns the writes that it made."""
        copy = self.copies[number]
        if copy.session:
            copy.session = caught_up(copy.games, copy.session)
        copy.disk.changes_left, before = kill, copy.disk.work["changes"]
        try:
            action(copy)
            copy.disk.changes_left = None
        except Killed:
            self.copies[number] = Copy(self.home)
        return copy.disk.work["changes"] - before

    @rule(number=COPIES, is_series=st.booleans())
    def deal(self, number, is_series):
        self.deals += 1
        notes = Notes(new_id(), "gentle", series=Series((0, 0), 2) if is_series else None)
        copy = self.copies[number]
        copy.session = copy.games.start(GAME, Match(GAME, self.deals), notes)
        copy.session.keep()
        if is_series:
            self.series_of[notes.id], self.wins[notes.id] = notes.id, []

    @rule(number=COPIES)
    def resume(self, number):
        copy = self.copies[number]
        copy.session = next(copy.games.unfinished(GAME), copy.session)

    @rule(number=COPIES)
    def reload(self, number):
        old, self.copies[number] = self.copies[number].session, (copy := Copy(self.home))
        if old:
            game = record.read(record.write(old.as_record()))
            copy.session = caught_up(copy.games, copy.games.restore(GAME, game, old.file))

    @rule(number=COPIES)
    def hint(self, number):
        def ask(copy):
            if copy.session and copy.session.match.turn == 0:
                copy.session.assist()
                self.helped.add(copy.session.notes.id)

        self.act(number, None, ask)

    @rule(number=COPIES, resigns=st.sampled_from([False, False, True]), kill=KILLS)
    def finish(self, number, resigns, kill):
        def play_to_the_last_move(copy):
            while (session := copy.session) and (seat := session.match.turn) is not None:
                ahead = Match.replayed(session.match.as_record())
                move = choose(GAME, ahead.view(seat), "gentle") if not seat else ahead.moves()[0]
                ahead.play("resign" if resigns else move)
                if ahead.turn is None:
                    last.append((session.notes.id, ahead))
                    return
                session.play(move)

        last = []
        self.act(number, None, play_to_the_last_move)
        for game, ahead in last:
            counts = ahead.player_moves or game in self.series_of
            # The first write saves the last move, and from then on the result is certain.
            if (
                self.act(number, kill, lambda copy, m=ahead: copy.session.play(m.history[-1]))
                and counts
            ):
                assert game not in self.endings, "a finished game was still on a table"
                self.endings[game] = ahead.winner == 0, game in self.helped
                if game in self.series_of:
                    self.wins[self.series_of[game]].append(self.endings[game])
            list(Copy(self.home).games.unfinished(GAME))  # The next start completes it.

    @rule(number=COPIES, kill=KILLS)
    def go_on(self, number, kill):
        def next_game(copy):
            if copy.session and copy.session.awaits_next_game:
                series = self.series_of[copy.session.notes.id]
                try:
                    copy.session = copy.games.next_in_series(copy.session)
                finally:
                    if following := Copy(self.home).games.follower(copy.session) or copy.session:
                        self.series_of[following.notes.id] = series

        self.act(number, kill, next_game)

    @rule(length=st.integers(1, 300))
    def cut_the_log(self, length):
        with suppress(FileNotFoundError):
            log = self.home / "games" / GAME / "results.txt"
            log.write_bytes(log.read_bytes()[:-length])
        self.copies = [Copy(self.home), Copy(self.home)]

    @invariant()
    def the_figures_are_the_models(self):
        decided = [
            (sum(won for won, _ in games) == 2, any(helped for _, helped in games))
            for games in self.wins.values()
            if 2 in (sum(won for won, _ in games), sum(not won for won, _ in games))
        ]
        for copy in (Copy(self.home), *self.copies):
            history = copy.games.results(GAME).history
            for assisted in (False, True):
                assert history.tally(EVERY_LEVEL, assisted)[:4] == add_up(
                    self.endings.values(), assisted
                )
                assert history.tally(MATCHES, assisted)[:2] == add_up(decided, assisted)[:2]

    @invariant()
    def each_undecided_series_is_offered_once_with_its_standing(self):
        offered = [each for each in Copy(self.home).games.unfinished(GAME) if each.standing]
        standings = [(self.series_of[each.notes.id], each.standing.won) for each in offered]
        expected = {
            (series, (sum(won for won, _ in games), sum(not won for won, _ in games)))
            for series, games in self.wins.items()
        }
        assert sorted(standings) == sorted(each for each in expected if max(each[1]) < 2)


def add_up(endings, assisted):
    games = wins = streak = best = 0
    for won, helped in endings:
        if helped == assisted:
            games, wins, streak = games + 1, wins + won, streak + 1 if won else 0
        elif helped and not won:
            streak = 0
        best = max(best, streak)
    return games, wins, streak, best


TestPlayers = Players.TestCase
TestPlayers.settings = settings(max_examples=30, stateful_step_count=30)


@pytest.mark.slow
def test_at_length():
    run_state_machine_as_test(Players, settings=settings(max_examples=150, stateful_step_count=50))
