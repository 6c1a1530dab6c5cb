"""The screen of a game: its buttons, its input and its picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro.cardpro.graphics import Pen, palette as c
from retro.cardpro.table import commands, words
from retro.cardpro.table.board import BoardScreen
from retro.cardpro.table.console import SETTINGS_BUTTON, Console, Status, TallConsole
from retro.cardpro.table.details import Details
from retro.cardpro.table.parts import Autoplay
from retro.cardpro.table.runner import Runner
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Shell, Spot, button
from retro.cardpro.ui.routes import Start
from retro.games import TITLES
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.play import settings
from retro.play.daily import date_words
from retro.play.playback import Playback
from retro.play.session import Session

_GREYED_AFTER = 14  # frames of locked input; for fewer, the buttons would only flicker
_QUIET_FRAMES = 30
_TALL_CONSOLE = TallConsole()


class TableScreen(BoardScreen):
    def __init__(
        self, shell: Shell, session: Session, kind: type[Table[Any]], playback: Playback | None
    ) -> None:
        super().__init__(shell)
        self.session, self.match = session, session.match
        self._autoplay = Autoplay(playback)
        self._set_table(kind)
        self._layout: list[Spot] = []
        self._locked_for = self._return_locked_until = 0

    def _set_table(self, kind: type[Table[Any]]) -> None:
        self.runner = Runner(self.shell, self.session, kind, self._autoplay, self._focus_on)
        self.table, self.coach = self.runner.table, self.runner.coach
        self._flows, self._feedback = self.table.flows, self.table.feedback
        self._layout_for: object = None

    def begin(self, start: Start) -> None:
        if start == "first move":
            self.runner.begin()
            return
        self._skip_record()
        if start == "review":
            self.coach.review()

    def _skip_record(self) -> None:
        if playback := self._autoplay.playback:
            playback.go_to(len(playback.played.history))
        self._autoplay.resume()
        self._set_table(type(self.table))
        with self.shell.audio.silenced():
            self.runner.begin()
        self.runner.hurry()
        self.runner.stop_celebrating()

    def step(self) -> None:
        self.runner.step()
        self._locked_for = self._locked_for + 1 if self.input_locked else 0

    def _exit(self, leave: Callable[[], None]) -> None:
        """Leave, unless a game has ended and the player has not been told yet."""
        if self.match.turn is not None or self.table.over or self._autoplay.from_record:
            leave()
            return
        self.runner.hurry()
        self.shell.audio.play(self.runner.ending_sound)

    def leave(self) -> None:
        self.session.save()

    def uncovered(self) -> None:
        self._layout_for = None

    # Spots

    @property
    def input_locked(self) -> bool:
        return self._flows.input_locked and not self._autoplay.paused

    @property
    def at_rest(self) -> bool:
        return super().at_rest and not self.runner.celebration

    @property
    def usable_while_locked(self) -> str | None:
        return "menu" if self.table.may_be_left else None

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
        return self._autoplay.playback is not None and not self.table.over

    @property
    def pointer(self) -> str | None:
        return None if self.table.working else "busy" if self.coach.thinking else "arrow"

    @property
    def default(self) -> str | None:
        if self._autoplay.paused:
            return "watch-on"
        if self.table.over:
            return "next" if any(spot.name == "next" for spot in self.spots()) else "new-deal"
        return self.table.default_spot()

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

    def _lay_out(self, own: list[Spot]) -> list[Spot]:
        table, console = self.table, self.table.console
        wanted = commands.only_the_manuals if settings.AS_MANUAL.get(self.store) else list
        if table.over:
            ways_on = commands.ending_buttons(self.shell, self.session)
            placed = console.place_ending(wanted([*ways_on, *self.coach.ending_buttons(), *own]))
            placed += wanted([console.place_details(button("Details", self._details, "T"), placed)])
            playback = self._autoplay.playback
            if (shared := playback.own if playback else self.session) and shared.begun:
                share = button("Share", partial(self.shell.router.share, shared), "A")
                placed += wanted([console.place_share(share, placed)])
        elif self._autoplay.playback:
            controls = commands.record_buttons(self._autoplay, self._skip_record)
            placed = console.place_ending(controls)
        elif table.between_rounds:
            placed = console.place_ending(own)
        else:
            common = [*self.coach.buttons(), button("New", self._new, "N")]
            placed = console.place(wanted(own), wanted(common))
        menu = partial(self._exit, self.shell.router.menu)
        leave = button("Menu", menu, name="exit" if table.over else "menu")
        if placed and placed[0].name == "next":  # It has taken Today's place in the row.
            leave = commands.today_button(self.shell)
        return placed + wanted(commands.bar_buttons(self.shell, self.session, leave))

    def _details(self) -> None:
        versus = self.runner.versus
        self.shell.push(Details(self.table, [versus.cards_button()] if versus else []))

    def _new(self) -> None:
        counts = self.session.begun and not self._autoplay.from_record
        resign = partial(self.table.play, "resign") if counts else None
        commands.new_deal(self.shell, self.session, resign)

    def _focus_on(self, name: str) -> None:
        self.shell.cursor.focus = next((s.rect for s in self.spots() if s.name == name), None)

    # Input

    def skips(self, key: str, deliberate: bool) -> bool:
        celebrating = self.runner.stop_celebrating()
        return celebrating and not deliberate and key in ("RETURN", "SPACE", "ESCAPE")

    def key(self, name: str, repeated: bool) -> bool:
        self.runner.note_work()
        wanted = next((spot for spot in self._layout if spot.key == name), None)
        if self._ignores(name) or (not repeated and self._interrupts(wanted, key=name)):
            return True
        return not self._watching and self.table.input.key(name, repeated)

    def _ignores(self, key: str) -> bool:
        """An ending ignores Return until it has been let alone, or hasty presses would skip it."""
        if key not in ("RETURN", "SPACE"):
            self._return_locked_until = 0
            return False
        locked = self.shell.pace.frame < self._return_locked_until
        self._return_locked_until = self.shell.pace.frame + _QUIET_FRAMES
        return locked and self.table.over

    def _interrupts(self, wanted: Spot | None, key: str = "") -> bool:
        """A key or a click stops the demo, and pauses a record. True if it was used so."""
        if self._autoplay.demo:
            self._autoplay.demo = False
            self._feedback.clear()
            self.shell.announcer.say("The demo has stopped.")
            return True
        if self._watching and not (key == "ESCAPE" or self._autoplay.paused):
            self._autoplay.pause()
            return wanted is None or wanted.name == "watch-on"  # any other button also acts
        return False

    def press(self, x: int, y: int, right: bool) -> bool:
        self.runner.stop_celebrating()
        self.runner.note_work()
        wanted = next((spot for spot in self._layout if spot.rect.holds(x, y)), None)
        if self._interrupts(wanted):
            return True
        if self._watching:
            return False
        versus = self.runner.versus
        return versus.goes_on_at(y, right) if versus else self.table.input.press(x, y, right)

    def double_click(self, x: int, y: int) -> None:
        if not self.input_locked:
            self.table.input.double_click(x, y)

    def pointer_moved(self, x: int, y: int) -> None:
        self.table.input.pointer_moved(x, y)

    def release(self, x: int, y: int, right: bool) -> None:
        self.runner.note_work()
        self.table.input.release(x, y, right)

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

    # In plain words

    @property
    def title(self) -> str:
        return TITLES[self.match.game]

    def tell(self) -> list[Section]:
        versus, ending = self.runner.versus, self.runner.ending() if self.table.over else None
        news = self._feedback.told or (versus.news if versus else "")
        return words.sections(self.table, ending, [news, self._told_prompt()])

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.label is None:
            return self.table.label(spot.name)
        is_command = any(spot.name == each.name for each in self._layout)
        return "Commands" if is_command else "Your move", words.button_label(self.table, spot)

    def is_chosen(self, spot: Spot) -> bool:
        return spot.lit or spot.name == self._feedback.selected

    @property
    def asked(self) -> str:
        return "" if self.input_locked or self.table.over else self._told_prompt()

    def _told_prompt(self) -> str:
        if self._autoplay.paused:
            return self._paused_words()
        prompt, versus = self._prompt(partial(words.prompt, self.table)), self.runner.versus
        if versus and self._flows.waiting:
            return "Go on when you are ready."
        return versus.console_lines(prompt)[-1][0] if versus else prompt

    # Drawing

    @property
    def _console(self) -> Console:
        table = self.table
        explains = self._feedback.explanation or (self._autoplay.demo and table.explains_hints)
        return _TALL_CONSOLE if explains else table.console

    def draw(self, pen: Pen) -> None:
        table, versus = self.table, self.runner.versus
        self._console.draw_background(pen, self.match.game, table.over)
        table.draw_under(pen)
        # A requester stops the clock, so it must not be a way to study the cards.
        if self.match.ticks_left is None or table.over or not self.covered:
            table.stage.draw(pen, table.draw_on_card)
        if self.runner.celebration:
            self.runner.celebration.draw(pen)
        self._console.draw(pen, self._status())
        if versus and not table.over and (standing := versus.standing()):
            table.console.draw_standing(pen, standing, table.between_rounds)
        self.draw_buttons(pen)
        pen.art("marks", "gear", *SETTINGS_BUTTON.centre)
        self.draw_rings(pen, self.spots())
        if not self.runner.celebration:
            table.draw_over(pen)

    def _status(self) -> Status:
        table, autoplay = self.table, self._autoplay
        if autoplay.unattended:
            note = "demo" if autoplay.demo else "record"
        elif settings.AS_MANUAL.get(self.store):
            note = ""
        elif day := self.session.notes.daily:
            note = f"{date_words(day)} {'assisted' if self.session.assisted else 'daily'}"
        else:
            kind = "challenge" if self.session.notes.challenge else ""
            note = "assisted" if self.session.assisted else kind
        versus, prompt = self.runner.versus, self._prompt(table.prompt)
        lines = versus.console_lines(prompt) if versus else [self._feedback.line(prompt)]
        if autoplay.paused:
            lines[-1] = self._paused_words(), c.GOLD
        ending = self.runner.ending() if table.over else None
        return Status(TITLES[self.match.game], note, lines, self.match.scores[PLAYER], ending)

    def _paused_words(self) -> str:
        made = len(self.match.history)
        return f"Paused after move {made} of {made + len(self._autoplay.recorded)}."

    def _prompt(self, in_play: Callable[[], str]) -> str:
        if self.coach.thinking:
            return "Thinking..."
        if self._autoplay.active:
            return "Demo: any key stops it." if self._autoplay.demo else "Watching a record."
        return in_play() if self.match.turn is not None else ""
