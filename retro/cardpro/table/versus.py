"""Base class of the tables with opponents: their turns, and a move shown event by event."""

from abc import abstractmethod
from typing import Any, ClassVar, Protocol, TypeVar

from retro.bots import Opponent
from retro.bots.players import BEST, CLUB, NAMES
from retro.bots.thinking import per_frame
from retro.cardpro.graphics import Pen, caption, palette as c
from retro.cardpro.graphics.portraits import SIZE, Mood, draw_portrait
from retro.cardpro.table.console import Console, Line
from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.table.held import Hand, Held
from retro.cardpro.table.offers import Offers
from retro.cardpro.table.parts import Parts
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Spot, button
from retro.cards import BY_NAME
from retro.games.cutting import Cut
from retro.machines.reading import Section
from retro.match import PLAYER
from retro.play import settings
from retro.play.series import Series
from retro.support.words import plural

COMPUTER = 1
_DEMO_WAIT = 130  # frames for which the demo leaves up what a player would click away
_MOOD_LASTS = 90  # frames


class _HasEvents(Protocol):
    @property
    def events(self) -> tuple[Any, ...]: ...


View = TypeVar("View", bound=_HasEvents)


class Versus(Table[View]):
    """The rules never wait, so the table keeps its own picture, and moves it on event by event."""

    offers = Offers(hints=True)
    console = Console(top=217)
    seat_names: ClassVar[tuple[str, ...]] = ()  # where there are several opponents
    replayed_on_resume: ClassVar[tuple[type, ...]] = ()  # events that leaving must not skip
    news = ""
    mover: int | None = None  # whose turn the table is showing
    _going_on: tuple[Spot, ...] = ()

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        level = self.session.notes.opponent or BEST
        self.names = ("You", *(self.seat_names or (NAMES[level],)))
        self.subjects = ("You", *(self.seat_names or (f"The {NAMES[level]}",)))
        self.their = "her" if level == CLUB else "his"
        self._gainer, self._mood_until = PLAYER, 0
        self.opponents = {s: Opponent(n, level) for s, n in enumerate(self.names) if s != PLAYER}
        self._shown_state = self.match.state  # the latest whose cards the table has dealt

    @abstractmethod
    def sync_to_view(self) -> None:
        """Set the table's picture to the view."""

    @abstractmethod
    def tell_picture(self) -> list[Section]:
        """The position as far as the table has shown it."""

    @abstractmethod
    def show_event(self, event: Any) -> Flow: ...
    def own_actions(self) -> list[Spot]:
        return []

    def thinking_time(self) -> int:
        """The least number of frames that the computer seems to think."""
        return 25

    def forced_move(self) -> str | None:
        """A move of the player's that makes itself."""
        return None

    def must_be_seen(self, view: View) -> bool:
        """Whether the last move, if the player leaves before it is shown, is shown on return."""
        return False

    def step(self) -> None:
        self.thinking = self.mover not in (None, PLAYER) and not self.autoplay.paused

    def console_lines(self, prompt: str) -> list[Line]:
        """What just happened, or a hint or refusal, above whose turn it is."""
        if self.flows.waiting:
            prompt = "Click to go on."
        elif self.mover in self.opponents:
            prompt = f"{self.names[self.mover or 0]}'s turn."
        elif self.mover is None and not self.autoplay.active:
            prompt = ""
        return [self.feedback.line(self.news, c.CREAM), (prompt, c.WHITE)]

    def does(self, seat: int, verb: str, you: str = "You") -> str:
        """'You play', 'King plays'. In the middle of a sentence, pass `you` in lower case."""
        if seat == PLAYER:
            return f"{you} {verb}"
        return f"{self.names[seat]} {verb}{'es' if verb.endswith('s') else 's'}"

    def acts(self, seat: int, verb: str) -> str:
        """'The King plays'. Without its article, his name sounds like a card's."""
        return self.does(seat, verb).replace(self.names[seat], self.subjects[seat], 1)

    def has(self, seat: int) -> str:
        return "You have" if seat == PLAYER else f"{self.subjects[seat]} has"

    def report(self, news: str, *said: str) -> None:
        """Put an event in the console, and announce it, in fuller words if they are given."""
        self.news = news
        self.shell.announcer.say(" ".join(said) or news)

    def report_act(self, seat: int, verb: str, news: str, said: str) -> None:
        """Report what a seat does. Both texts follow its name and the verb."""
        self.report(f"{self.does(seat, verb)} {news}", f"{self.acts(seat, verb)} {said}")

    def tell(self) -> list[Section]:
        return [*self.tell_picture(), Section("The match", self._tell_standing())]

    def _tell_standing(self) -> list[str]:
        if not (series := self.session.standing if self.over else self.session.notes.series):
            return []
        won = [f"{self.has(seat)} won {plural(n, 'game')}." for seat, n in enumerate(series.won)]
        goal = f"The first to win {series.length} games wins the match."
        state = goal if series.winner is None else f"{self.acts(series.winner, 'win')} the match."
        return [f"{self._why_double(series)}{state}", *won]

    def standing(self) -> str:
        """Of a series. In play it has little room, and must not be taken for the score."""
        if not (series := self.session.standing if self.over else self.session.notes.series):
            return ""
        if not self.over:
            return f"Games {'-'.join(map(str, series.won))}"
        games = ", ".join(f"{name} {won}" for name, won in zip(self.names, series.won, strict=True))
        why = self._why_double(series)
        if series.winner is None:
            return f"{why}Games: {games}. First to {series.length}."
        return f"{why}{self.does(series.winner, 'win')} the match: {games}."

    def _why_double(self, after: Series) -> str:
        """A win that counted as two games needs its reason."""
        before, double = self.session.notes.series, self.match.rules.double_win
        is_double = before and sum(after.won) - sum(before.won) > 1
        return f"A {double.option.name}! " if double and is_double else ""

    def marked(self) -> list[str]:
        """The cards to mark as playable, in the games that mark them."""
        marks = self.mover == PLAYER and not settings.AS_MANUAL.get(self.shell.store)
        return [move for move in self.match.moves() if move in BY_NAME] if marks else []

    def react(self, gainer: int) -> None:
        """A seat has done well, and the opponents show what they think of it."""
        self._gainer, self._mood_until = gainer, self.shell.pace.frame + _MOOD_LASTS

    def _mood(self, seat: int) -> Mood | None:
        if self.over or self.shell.pace.frame < self._mood_until:
            gainer = self.match.winner if self.over else self._gainer
            return Mood.PLEASED if gainer == seat else Mood.SORRY
        return Mood.THINKING if self.mover == seat else None

    def opening(self) -> Flow:
        """The deal, or the table as the player left it."""
        if not self.match.history:
            yield from self.animate(self.view, "")
            return
        now = self.view
        replay = any(isinstance(event, self.replayed_on_resume) for event in now.events)
        replay = (replay or self.session.notes.unseen) and not self.match.forfeit
        if replay:
            self._shown_state = self.match.states[-2]
            self.view = self.match.rules.view(self._shown_state, PLAYER)
        self.sync_to_view()
        self.news = "The game goes on where you left it."
        self.arrange(frames=0)
        if replay:
            before, self.view = self.view, now
            yield from self.animate(before, self.match.history[-1])

    def animate(self, before: View, move: str) -> Flow:
        self.mover = None
        for event in self.view.events:
            yield from self.show_event(event)
        self._going_on, self.between_rounds = (), False
        self._shown_state = self.match.state
        if self.match.turn is not None:
            self.session.mark_shown()
            self.sync_to_view()
            self.arrange()

    def others_play(self) -> Flow:
        while (seat := self.match.turn) is not None and seat != PLAYER:
            yield from self.autoplay.between_moves()
            self.mover, began = seat, self.shell.pace.frame
            yield
            if self.autoplay.recorded:
                move = self.autoplay.recorded[0]
            else:
                task = self.opponents[seat].think(self.match.game, self.match.view(seat))
                move = (yield from per_frame(task)).move
            ready_at = began + self.shell.pace.frames(self.thinking_time())
            yield from pause(ready_at - self.shell.pace.frame)
            yield from self.apply_move(move)
        self.mover = self.match.turn

    def show_cut(self, cut: Cut, pack: Point, y: int, result: str, frames: int = 80) -> Flow:
        self.news = "Cutting the pack."
        cards = [Place(card, card, 124 + 40 * seat, y, pack) for seat, card in enumerate(cut.cards)]
        self.stage.show(cards, self.shell.pace.frames(16), stagger=self.shell.pace.frames(14))
        self.sound("flip")
        yield from self.stage.wait()
        yours, theirs = (card.label for card in cut.cards)
        outcome = "cut again" if cut.winner is None else self.does(cut.winner, result, you="you")
        cuts = (
            f"{self.acts(seat, 'cut')} the {card.words}." for seat, card in enumerate(cut.cards)
        )
        then = "Both cut again." if cut.winner is None else f"{self.acts(cut.winner, result)}."
        self.report(f"Your {yours}, {self.their} {theirs}: {outcome}.", *cuts, then)
        yield from pause(frames)
        self.stage.show([], self.shell.pace.frames(10), exit_to=pack)
        yield from self.stage.wait()

    def go_on(self, label: str = "Go on", *others: Spot) -> Flow:
        """Leave everything up until the player has read it."""
        yield from self.stage.wait()
        for _ in range(_DEMO_WAIT):
            if not self.autoplay.unattended:
                break
            yield
        self._going_on = (button(label, self._release, name="go-on"), *others)
        self.between_rounds, self.flows.waiting = True, not self.autoplay.unattended
        while self.flows.waiting:
            yield

    def _release(self) -> None:
        self.flows.waiting = False

    def default_spot(self) -> str | None:
        return "go-on" if self.flows.waiting else None

    def goes_on_at(self, y: int, right: bool) -> bool:
        """Whatever waits to be read is released by a click anywhere on the baize."""
        if releases := self.flows.waiting and (right or 14 <= y < self.console.top):
            self._release()
        return releases

    def actions(self) -> list[Spot]:
        return [] if self.over else list(self._going_on) or self.own_actions()

    def cards_button(self) -> Spot:
        return button("Cards", self._show_held, "C", name="their-cards")

    def _show_held(self) -> None:
        held = self.match.rules.held
        hands = map(Hand, self.names, self.subjects, held(self._shown_state) if held else ())
        self.shell.push(Held(self.shell, [*hands][::-1]))

    def draw_portrait(self, pen: Pen, seat: int, x: int, y: int, named: bool = True) -> None:
        """An opponent, lit up on its turn."""
        level, suit = self.opponents[seat].level, "H" if seat == COMPUTER else "S"
        draw_portrait(pen, level, x, y, self._mood(seat), suit, self.mover == seat)
        if named:
            caption(pen, self.names[seat], x + SIZE // 2, y + SIZE + 2)
