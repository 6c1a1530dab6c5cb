"""Runs a game at its table: the turns, the clock and the ending."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from retro.bots import memory
from retro.cardpro.graphics.widgets import HURRY_SECONDS
from retro.cardpro.table import words
from retro.cardpro.table.celebration import Celebration
from retro.cardpro.table.coach import Coach
from retro.cardpro.table.console import Ending
from retro.cardpro.table.ending import ending_of
from retro.cardpro.table.flow import Flow, FlowRunner
from retro.cardpro.table.parts import Autoplay, Feedback, Parts
from retro.cardpro.table.stage import Stage
from retro.cardpro.table.table import Table
from retro.cardpro.table.versus import Versus
from retro.cardpro.ui import Shell, audio
from retro.match import PLAYER, TICKS_A_SECOND, Match
from retro.play import endings, settings
from retro.play.session import Session

_GLINT_FRAMES = 120


class Runner:
    def __init__(
        self,
        shell: Shell,
        session: Session,
        kind: type[Table[Any]],
        autoplay: Autoplay,
        focus_on: Callable[[str], None],
    ) -> None:
        self._shell, self._session, self._match = shell, session, session.match
        self._stage = Stage(shell.deck, shell.pace, partial(shell.audio.play, "deal"))
        self._flows, self._feedback = FlowRunner(self._play_on), Feedback(shell.announcer)
        self._autoplay = autoplay
        parts = Parts(shell, session, self._stage, self._flows, self._feedback, autoplay)
        memory.switch_to(session.match.game)
        self.table = kind(parts)
        self.versus = self.table if isinstance(self.table, Versus) else None
        self.coach = Coach(self.table, focus_on)
        self.celebration: Celebration | None = None
        self._is_new_best = False
        self._glinting = 0  # frames to go
        self._was_assisted = session.assisted
        self.note_work()
        session.must_show = self._must_show

    def _must_show(self, match: Match) -> bool:
        return match.turn is None or bool(self.versus and self.versus.must_be_seen(match.view()))

    def note_work(self) -> None:
        """This frame is busy with input, a save or a search, so it has no time to spare."""
        self._busy_at = self._shell.pace.frame

    def begin(self) -> None:
        for told in words.opening(self.table):
            self._shell.announcer.say(told)
        if self.versus:
            self._flows.start(self.versus.opening())
            return
        if self._match.history:
            self.table.arrange(frames=0)
        else:
            self._shell.audio.play("shuffle")
            self.table.arrange(stagger=self.table.offers.dealing_gap)
        self._flows.start()

    def hurry(self) -> None:
        """Run whatever is on show to its end, at once and in silence."""
        with self._shell.audio.silenced():
            while self._flows.running:
                self._flows.waiting = False
                self.table.step()
                self._stage.step()
                self._flows.step()

    def _play_on(self) -> Flow:
        """Run the game until the player is wanted again."""
        match = self._match
        while move := (yield from self._next_move()):
            yield from self.table.apply_move(move)
        if match.turn is not None:
            return
        if match.history:
            yield from self._stage.wait(15)
        self.table.over, self._autoplay.demo = True, False
        self._feedback.clear()
        self._session.mark_shown()
        self._is_new_best = not self._as_manual and endings.is_new_best(self._session)
        self._shell.audio.play(self.ending_sound)
        self._shell.announcer.say(words.ending_words(self.ending()), urgent=True)
        if match.winner == PLAYER and not settings.NO_FLASHING.get(self._shell.store):
            self._glinting = _GLINT_FRAMES
            if self.table.offers.clears_table:
                centre = self.table.console.centre
                self.celebration = Celebration(self._shell.deck, centre, match.deal)

    @property
    def _as_manual(self) -> bool:
        return settings.AS_MANUAL.get(self._shell.store)

    def ending(self) -> Ending:
        return ending_of(self.table, self._is_new_best)._replace(glint=-self._glinting // 5)

    def stop_celebrating(self) -> bool:
        """True if the celebration filled the table, so that a key was meant only to skip it."""
        filled, self.celebration, self._glinting = bool(self.celebration), None, 0
        return filled

    def _next_move(self) -> Generator[None, None, str | None]:
        """After the other seats have played: a move of the player's that is made for them."""
        if self.versus:
            yield from self.versus.others_play()
        if self._match.turn is None:
            return None
        move = yield from self.coach.next_move()
        return move or (self.versus.forced_move() if self.versus else None)

    @property
    def ending_sound(self) -> str:
        if self._match.winner == PLAYER:
            return "win"
        return "lose" if self._match.rules.contest else "good"

    def step(self) -> None:
        table, match = self.table, self._match
        table.thinking = False
        self._announce_help()
        table.step()
        self._stage.step()
        self._glinting = max(0, self._glinting - 1)
        if self.celebration and not (table.over and self.celebration.step()):
            self.celebration = None
        if match.turn is None and not table.over:
            audio.prepare(self.ending_sound)
        moves = len(match.history)
        if not self._autoplay.paused:
            self._flows.step()
        moved = len(match.history) != moves
        if moved or table.thinking or self.coach.thinking or self._autoplay.demo:
            self.note_work()
        if self._shell.pace.frame > self._busy_at and not self._as_manual:
            table.thinking |= next(table.spare_work, True) is None
        if match.turn is not None and self._autoplay.playback is None:
            self._run_clock()

    def _announce_help(self) -> None:
        if self._session.assisted and not self._was_assisted:
            self._was_assisted = True
            if not (self._as_manual or self._autoplay.from_record):
                self._shell.announcer.say(words.ASSISTED)

    def _run_clock(self) -> None:
        before = self._match.ticks_left
        self._session.tick()
        left = self._match.ticks_left
        if left is None or left == before:
            return
        self._shell.announcer.say(words.clock_warning(left), urgent=True)
        if left == 0:
            self._feedback.hinted = []
            self._flows.start()
        elif left <= HURRY_SECONDS * TICKS_A_SECOND and left % TICKS_A_SECOND == 0:
            self._shell.audio.play("tick")
