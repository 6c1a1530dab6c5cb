"""The screen of a game: it runs a table, with its coach, its console and its clock."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from retro.cardpro.graphics import Pen
from retro.cardpro.graphics import palette as c
from retro.cardpro.graphics.widgets import HURRY_SECONDS, ring
from retro.cardpro.table import commands, watching
from retro.cardpro.table.celebration import Celebration
from retro.cardpro.table.coach import Coach
from retro.cardpro.table.console import SETTINGS_BUTTON, Status
from retro.cardpro.table.ending import EndingWords
from retro.cardpro.table.flow import Flow, FlowRunner
from retro.cardpro.table.parts import Autoplay, Feedback, Parts
from retro.cardpro.table.stage import Stage
from retro.cardpro.table.table import Table
from retro.cardpro.ui import audio
from retro.cardpro.ui.routes import Start
from retro.cardpro.ui.screen import Screen, Shell
from retro.cardpro.ui.spots import Spot, button
from retro.games import TITLES
from retro.match import PLAYER, TICKS_A_SECOND, Match
from retro.play import settings
from retro.store import Session
from retro.store.calendar import DAILY

_GREYED_AFTER = 14  # frames of locked input; for fewer, the buttons would only flicker
_QUIET_FRAMES = 30


class TableScreen(Screen):
    notice_top = 16

    def __init__(
        self, shell: Shell, session: Session, kind: type[Table[Any]], to_watch: Match | None
    ) -> None:
        super().__init__(shell)
        self.session, self.match = session, session.match
        self._stage = Stage(shell.deck, shell.pace, partial(shell.audio.play, "deal"))
        self._flows = FlowRunner(self._play_on)
        self._feedback, self._autoplay = Feedback(), Autoplay()
        if to_watch:
            self._autoplay = Autoplay(list(to_watch.history), to_watch.ticks)
        self._parts = Parts(
            shell, session, self._stage, self._flows, self._feedback, self._autoplay
        )
        self._set_table(kind)
        self._busy_at = shell.pace.frame  # the last frame that had other work than to think
        session.must_show = lambda match: (
            match.turn is None or self.table.must_be_seen(match.view())
        )
        self._celebration: Celebration | None = None
        self._layout_for: object = None
        self._layout: list[Spot] = []
        self._locked_for = self._return_locked_until = 0

    def _set_table(self, kind: type[Table[Any]]) -> None:
        self.table = kind(self._parts)
        self.coach = Coach(self._parts, self.table, self._focus_on)
        self._words = EndingWords(self.table)

    # The course of the game

    def begin(self, start: Start = "first move") -> None:
        if start == "first move":
            table = self.table
            self._flows.start(table.resumption() if self.match.history else table.opening())
            return
        self._skip_record()
        if start == "review":
            self.coach.review()

    def _skip_record(self) -> None:
        watching.play_the_rest(self._autoplay, self.match)
        self._feedback.clear()
        self._set_table(type(self.table))
        with self.shell.audio.silenced():
            self.begin()
        self._hurry()
        self._celebration = self._layout_for = None

    def _hurry(self) -> None:
        """Run whatever is on show to its end, at once and in silence."""
        with self.shell.audio.silenced():
            while self._flows.running:
                self._flows.waiting = False
                self.table.step()
                self._stage.step()
                self._flows.step()

    def _play_on(self) -> Flow:
        """Run the game until the player is wanted again."""
        yield from self.table.others_play()
        while self.match.turn is not None and (move := (yield from self._next_move())):
            yield from self.table.apply_move(move)
            yield from self.table.others_play()
        if self.match.turn is None:
            if self.match.history:
                yield from self._stage.wait(15)
            self.table.over, self._autoplay.demo = True, False
            self._feedback.clear()
            self.session.mark_shown()
            self._words.game_ended()
            self.shell.audio.play(self._ending_sound())
            if self.match.winner == PLAYER and not settings.NO_FLASHING.get(self.store):
                centre = self.table.console.centre
                self._celebration = Celebration(
                    self.shell.deck, self._stage.cards(), centre, self.match.deal
                )

    def _next_move(self) -> Generator[None, None, str | None]:
        return (yield from self.coach.next_move()) or self.table.forced_move()

    def _ending_sound(self) -> str:
        return (
            "win" if self.match.winner == PLAYER else "lose" if self.match.rules.contest else "good"
        )

    def step(self) -> None:
        self.table.thinking = False
        self.table.step()
        self._stage.step()
        if self._celebration and not (self.table.over and self._celebration.step()):
            self._celebration = None
        if self.match.turn is None and not self.table.over:
            audio.prepare(self._ending_sound())
        moves = len(self.match.history)
        if not self._autoplay.paused:
            self._flows.step()
        thinks = self.table.thinking or self.coach.thinking or self._autoplay.demo
        if thinks or len(self.match.history) != moves:
            self._busy_at = self.shell.pace.frame
        self._use_spare_frame()
        self._locked_for = self._locked_for + 1 if self.input_locked else 0
        if self.match.turn is not None and self._autoplay.to_watch is None:
            self._run_clock()

    def _use_spare_frame(self) -> None:
        """Not one with other thinking, nor with input or a move, which saves."""
        if self.shell.pace.frame > self._busy_at:
            self.table.thinking |= self._words.think()

    def _run_clock(self) -> None:
        before = self.match.ticks_left
        self.session.tick()
        left = self.match.ticks_left
        if left is None or left == before:
            return
        if left == 0:
            self._feedback.hinted = []
            self._flows.start()
        elif left <= HURRY_SECONDS * TICKS_A_SECOND and left % TICKS_A_SECOND == 0:
            self.shell.audio.play("tick")

    def _exit(self, leave: Callable[[], None]) -> None:
        """Leave, unless a game has ended and the player has not been told yet."""
        if self.match.turn is not None or self.table.over or self._autoplay.from_record:
            leave()
            return
        self._hurry()
        self.shell.audio.play(self._ending_sound())

    def leave(self) -> None:
        self.session.save()

    def uncovered(self) -> None:
        self._layout_for = None
        self.table.settings_changed()

    # Spots

    @property
    def input_locked(self) -> bool:
        return self._flows.input_locked and not self._autoplay.paused

    @property
    def awaits_hint(self) -> bool:
        return self.coach.thinking

    @property
    def is_ending(self) -> bool:
        return self.table.over

    @property
    def greyed_out(self) -> bool:
        return self._locked_for > _GREYED_AFTER and not self._watching

    @property
    def _watching(self) -> bool:
        return self._autoplay.to_watch is not None and not self.table.over

    @property
    def pointer(self) -> str | None:
        return None if self.table.working else "busy" if self.coach.thinking else "arrow"

    @property
    def default(self) -> str | None:
        if self._autoplay.paused:
            return "watch-on"
        return "new-deal" if self.table.over else self.table.default_spot()

    def spots(self) -> list[Spot]:
        table, match, own = self.table, self.match, self.table.actions()
        # Laying out is the dearest part of a frame, so it is done only when something changed.
        autoplay = self._autoplay
        facts = table.over, table.between_rounds, autoplay.demo, autoplay.paused, self._watching
        buttons = [(spot.label, spot.lit, spot.enabled) for spot in own]
        source = facts, len(match.history), len(match.undone), buttons
        if source != self._layout_for:
            self._layout_for, self._layout = source, self._lay_out(own)
        no_cards = table.over or self._flows.waiting or self._autoplay.paused
        return ([] if no_cards else table.card_spots()) + self._layout

    def reveal(self, spot: str) -> str:
        return "watch-on" if spot == "cancel" and self._autoplay.paused else spot  # its old name

    def _lay_out(self, own: list[Spot]) -> list[Spot]:
        table, console = self.table, self.table.console
        wanted = commands.only_the_manuals if settings.AS_MANUAL.get(self.store) else list
        if table.over:
            ways_on = commands.ending_buttons(self.shell, self.session)
            placed = console.place_ending(wanted([*ways_on, *self.coach.ending_buttons(), *own]))
        elif self._autoplay.to_watch is not None:
            placed = console.place_ending(watching.buttons(self._autoplay, self._skip_record))
        elif table.between_rounds:
            placed = console.place_ending(own)
        else:
            common = [*self.coach.buttons(), button("New", self._new, "N")]
            placed = console.place(wanted(own), wanted(common))
        menu = partial(self._exit, self.shell.router.menu)
        leave = button("Menu", menu, name="exit" if table.over else "menu")
        rules_in_help = not table.asks_about_instructions
        return placed + wanted(commands.bar_buttons(self.shell, self.match, rules_in_help, leave))

    def _new(self) -> None:
        counts = self.session.begun and not self._autoplay.from_record
        resign = partial(self.table.play, "resign") if counts else None
        commands.new_deal(self.shell, self.session, resign)

    def _focus_on(self, name: str) -> None:
        self.shell.cursor.focus = next((s.rect for s in self.spots() if s.name == name), None)

    # Input

    def skips(self, key: str, deliberate: bool) -> bool:
        celebrating, self._celebration = bool(self._celebration), None
        return celebrating and not deliberate and key in ("RETURN", "SPACE", "ESCAPE")

    def key(self, name: str, repeated: bool) -> bool:
        self._busy_at = self.shell.pace.frame
        wanted = next((spot for spot in self._layout if spot.key == name), None)
        if self._ignores(name) or (not repeated and self._interrupts(name == "ESCAPE", wanted)):
            return True
        return not self._watching and self.table.key(name, repeated)

    def _ignores(self, key: str) -> bool:
        """An ending ignores Return until it has been let alone, or hasty presses would skip it."""
        if key not in ("RETURN", "SPACE"):
            self._return_locked_until = 0
            return False
        locked = self.shell.pace.frame < self._return_locked_until
        self._return_locked_until = self.shell.pace.frame + _QUIET_FRAMES
        return locked and self.table.over

    def _interrupts(self, leaving: bool, wanted: Spot | None) -> bool:
        """A key or a click stops the demo, and pauses a record. True if it was used so."""
        if self._autoplay.demo:
            self._autoplay.demo = False
            self._feedback.clear()
            return True
        if self._watching and not (leaving or self._autoplay.paused):
            self._autoplay.pause()
            return wanted is None or wanted.name == "watch-on"  # any other button also acts
        return False

    def press(self, x: int, y: int, right: bool) -> bool:
        self._celebration, self._busy_at = None, self.shell.pace.frame
        wanted = next((spot for spot in self._layout if spot.rect.holds(x, y)), None)
        if self._interrupts(False, wanted):
            return True
        return not self._watching and self.table.press(x, y, right)

    def double_click(self, x: int, y: int) -> None:
        if not self.input_locked:
            self.table.double_click(x, y)

    def pointer_moved(self, x: int, y: int) -> None:
        self.table.pointer_moved(x, y)

    def release(self, x: int, y: int, right: bool) -> None:
        self._busy_at = self.shell.pace.frame
        self.table.release(x, y, right)

    def shortcut(self) -> None:
        if self._feedback.selected:
            self.back()
        elif not (self.table.over or self._watching):
            self.table.shortcut()

    def back(self) -> None:
        if self._feedback.selected:
            self.table.deselect()
        else:
            self._exit(self.shell.pop)

    # Drawing

    def draw(self, pen: Pen) -> None:
        table = self.table
        table.console.draw_background(pen, self.match.game, table.over)
        table.draw_under(pen)
        if self._celebration:
            self._celebration.draw(pen)
        # A requester stops the clock, so it must not be a way to study the cards.
        elif self.match.ticks_left is None or table.over or not self.covered:
            self._stage.draw(pen)
        table.console.draw(pen, self._status())
        if not table.over and (standing := table.standing()):
            table.console.draw_standing(pen, standing, table.between_rounds)
        self.draw_buttons(pen)
        pen.art("marks", "gear", *SETTINGS_BUTTON.centre)
        self._draw_marks(pen)
        if not self._celebration:
            table.draw_over(pen)

    def _status(self) -> Status:
        table, autoplay = self.table, self._autoplay
        if autoplay.demo or autoplay.to_watch is not None:
            note = "demo" if autoplay.demo else "record"
        else:
            note = "assisted" if self.session.assisted else "daily" * (DAILY in self.session.notes)
        lines = table.console_lines(self._prompt())
        if autoplay.paused:
            lines[-1] = watching.paused_words(autoplay, self.match), c.GOLD
        ending = self._words.ending() if table.over else None
        return Status(TITLES[self.match.game], note, lines, self.match.scores[PLAYER], ending)

    def _prompt(self) -> str:
        if self.coach.thinking:
            return "Thinking..."
        if self._autoplay.active:
            return "Demo: any key stops it." if self._autoplay.demo else "Watching a record."
        return self.table.prompt() if self.match.turn is not None else ""

    def _draw_marks(self, pen: Pen) -> None:
        cursor = self.shell.cursor
        hovering = not (self.greyed_out or cursor.by_keys) and self.shell.in_front(self)
        for spot in self.spots():
            if spot.name == self._feedback.selected:
                ring(pen, spot.rect, c.GOLD)
            elif spot.name in self._feedback.hinted:
                ring(pen, spot.rect, c.CYAN if self.shell.pace.blink(10) else c.LILAC)
            elif hovering and spot.label is None and cursor.points_at(spot):
                pen.outline(spot.rect, c.GOLD)
