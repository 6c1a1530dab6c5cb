"""A seeded monkey: random spots, keys and drags, through the events that a window produces.

Two copies take turns on the same data. It fails on an exception, a screen that is never reached or
has no way out, text that overlaps, words that a screen reader could not say, a slip that makes two
moves, a stored game that does not replay, or a move, painting or result that is lost or counted
twice.
"""

import errno
import importlib
import inspect
import pkgutil
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import retro
from retro import record
from retro.bots import LEVELS
from retro.calc.program import Calc
from retro.calc.screen import Screen as CalcScreen
from retro.calc.solving import FindingDeal, Reviewing
from retro.calc.table import Table as CalcTable
from retro.cardpro.games.cribbage.setup import PACE, VERDICT
from retro.cardpro.paint.screen import Paint
from retro.cardpro.program import CardPro
from retro.cardpro.screens.menu import Menu
from retro.cardpro.screens.title import Title
from retro.cardpro.ui.routes import Page
from retro.cardpro.ui.screen import Screen as CardProScreen
from retro.games import TITLES, rules_of
from retro.games.cribbage import SKUNK
from retro.hosts.script import Driver
from retro.machines import speed
from retro.machines.events import ARROWS, PAD_BUTTONS, Button, Drop, Event, Key, Move
from retro.machines.guard import Point
from retro.match import PLAYER, Match
from retro.play import challenges, game_options, settings
from retro.play.categories import CALC
from retro.play.games import Games
from retro.play.session import Session
from retro.store import Store
from retro.store.backends.files import Files
from tools import overlaps, plain_words

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
KEYS = [*"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", *(f"F{n}" for n in range(1, 13)), *PAD_BUTTONS]
KEYS += ["KP_2", "KP_ENTER", "BACKSPACE", "PAGEUP", "PAGEDOWN", "LSHIFT", "UNDO", "AGAIN", "HELP"]
STEERING = [*ARROWS, *ARROWS, "RETURN", "RETURN", "SPACE", "TAB", "PRIOR"]
LONGEST_WAIT = 5000  # frames: Find the Lady on the 020 takes 3,900
# A calm monkey avoids these, so that games get to their ends.
INTERRUPTING = {"menu", "exit", "deal", "help", "new", "quit", "resign", "cancel", "settings"}
CALC_WAYS = (
    ("quit", "yes", "review"),
    ("quit", "yes", "any-key"),
    ("quit", "yes", "exit"),
    ("quit", "yes", "share", "name"),
    ("menu", "statistics", "history", "watch"),
    ("menu", "school", "method", "any-key", "guide", "pencil"),
    ("menu", "school", "lesson-5", "go-on", "go-on", *("F5", "RETURN") * 12),
)
CARD_PRO_WAYS = (
    ("paint", "new"),
    ("tiles", "new-game", "no"),
    ("statistics", "cribbage", "club"),
)
SCHOOL_WAYS = (
    ("learn", "rules", "close", "lesson-3", "begin"),
    ("learn", "marks", "done", "mark"),
    ("5", "new", "resign", "review"),
)


class Monkey(Driver):
    def __init__(self, program: Calc | CardPro, seed: int, folder: Path) -> None:
        super().__init__(program)
        self.app, self.folder = program, folder
        self.rng = random.Random(seed)
        random.seed(seed)  # new deals draw on this
        self.events = 0
        self.visited: set[type] = set()
        self._uses: Counter[tuple[type, str]] = Counter()
        self.ended: set[tuple[str, str]] = set()  # games whose results are certain
        self.opened: set[str] = set()  # the ids of the games that have been on its table
        self.moved_last: Session | None = None
        self._session: Session | None = None

    def frame(self, *events: Event) -> None:
        self.events += len(events)
        playing = self.app.session
        moves = playing and len(playing.match.history)
        super().frame(*events)
        if self.app.finished:  # whoever quits starts again
            self.app.finished = False
            if isinstance(self.app, Calc):
                self.app.restart()
        if (session := self.app.session) and session.match.settled and session.match.player_moves:
            self.ended.add((session.category, session.notes.id))
        if session and session is playing and len(session.match.history) != moves:
            self.moved_last = session
        if session is not self._session:
            self._session = session
            self.opened.add(session.notes.id if session else "")
        self.visited.add(type(self.app.screen))
        if self.rng.random() < 0.2:
            self.app.draw()
            overlaps.check(self.app)
            plain_words.check(self.app)

    def send_events(self, events: int, way_out: bool = True) -> None:
        end = self.events + events
        while self.events < end:
            calm, stop = self.rng.random() < 0.5, min(end, self.events + self.rng.randrange(600))
            if isinstance(self.app, CardPro):
                self.app.pace.profile = speed.named(self.rng.choice(speed.BUILT_IN), None)
                self._change_options()
                self._wander()
            elif self.rng.random() < 0.3:
                self._wander_in_calc()
            if self.rng.random() < 0.1:
                self._join_a_game()
            if self.rng.random() < 0.1:
                self._take_a_challenge()
            if self.rng.random() < 0.05:
                self._leave_with_a_full_disk()
            while self.events < stop:
                self._use_a_spot(calm) if calm or self.rng.random() < 0.4 else self._do_anything()
            if way_out or self.events < end:
                self._find_the_way_out()

    def _change_options(self) -> None:
        """As the screen before a game does; random clicks seldom get far there."""
        game, store = self.rng.choice(("whist", "brag", "cribbage", "sevens")), self.app.store
        options = (
            *rules_of(game).options[:2],
            game_options.MATCH,
            PACE,
            SKUNK,
            VERDICT,
        )
        chosen = {option.name: self.rng.choice(option.allowed) for option in options}
        game_options.remember(store, game, chosen)
        game_options.set_opponent(store, self.rng.choice(LEVELS))

    def _leave_with_a_full_disk(self) -> None:
        store = self.app.store
        with patch.object(store.backend, "write", side_effect=OSError(errno.ENOSPC, "full")):
            store.settings.set("monkey", self.events)
            self.app.ask_to_leave()
            self.wait(20)
        store.flush()

    def _wander(self) -> None:
        """Left alone, it would stay at a few tables."""
        if self.rng.random() < 0.25:
            self.app.router.open(self.rng.choice(get_args(Page)))
            self.wait(20)
        elif self.rng.random() < 0.1:
            self._open_a_decision()
        elif self.rng.random() < 0.15:
            self._go_to_school()
        elif self.rng.random() < 0.3:
            self._follow_a_way()

    def _follow_a_way(self) -> None:
        settings.AS_MANUAL.set(self.app.store, False)
        self.app.router.menu()
        for spot in self.rng.choice(CARD_PRO_WAYS):
            self._use_if_offered(spot)

    def _open_a_decision(self) -> None:
        """Cribbage's review must think for a while before it offers one."""
        self._join_a_game("cribbage")
        for spot in ("go-on", "go-on", "go-on", "discards", "yes", "round-1", "decision-1"):
            self.wait(50)
            self._use_if_offered(spot)

    def _go_to_school(self) -> None:
        settings.AS_MANUAL.set(self.app.store, False)
        settings.PENCIL_MARKS.set(self.app.store, False)
        self.app.router.deal("calculation", None)
        self.wait(60)
        for spot in self.rng.choice(SCHOOL_WAYS):
            self.key(spot) if spot.isdecimal() else self._use_if_offered(spot)
        for _ in range(LONGEST_WAIT):
            if self.app.screen.pointer == "busy":
                self.frame()

    def _wander_in_calc(self) -> None:
        """Some boxes lie behind a long way of buttons, or a search that any key would cancel."""
        settings.CALC_AS_MANUAL.set(self.app.store, False)
        settings.WINNABLE_ONLY.set(self.app.store, self.rng.random() < 0.3)
        self.app.repaint()
        self._join_a_game()
        for spot in self.rng.choice(CALC_WAYS):
            self._use_if_offered(spot)
        for _ in range(LONGEST_WAIT):
            if isinstance(self.app.screen, Reviewing):
                self.frame()

    def _join_a_game(self, game: str = "") -> None:
        """Near its end, which random moves seldom reach well."""
        is_calc = isinstance(self.app, Calc)
        game = "calculation" if is_calc else game or self.rng.choice(list(TITLES))
        path = next(DATA.glob(f"records/*{game}.txt"), DATA / "calculation-win.txt")
        match = Match.from_record(path.read_text(encoding="utf-8"))
        kept = len(match.history) - self.rng.randint(1, 12)
        match = Match.replayed(match.as_record()._replace(moves=match.history[: max(0, kept)]))
        if not match.settled:
            self.app.close()
            session = self.app.games.start(CALC if is_calc else game, match)
            self.app.play(session) if is_calc else self.app.router.resume(session)
            self.wait(20)

    def _take_a_challenge(self) -> None:
        """As a link does in an open tab. Some codes are cut short."""
        game = "calculation" if isinstance(self.app, Calc) else self.rng.choice(list(TITLES))
        match = Match(game, self.rng.randint(1, 30))
        if match.turn is not None:
            match.play("resign")
        code = challenges.code_for(match.as_record(), "Ann")
        self.app.open_challenge(code[: self.rng.choice((9, None, None))])
        self._use_if_offered("play")
        session = self.app.session
        if session and session.match.turn == PLAYER and self.rng.random() < 0.5:
            session.play("resign")
            self.app.open_challenge(code)
            self._use_if_offered("watch")

    def _use_if_offered(self, spot: str) -> None:
        self.wait(50)
        if spot in self.app.spots():
            self.click(*self.find(spot))
        elif spot.isupper():  # It is a key.
            self.key(spot)

    def _anywhere(self) -> tuple[int, int]:
        machine = self.app.machine
        return self.rng.randint(-40, machine.width + 40), self.rng.randint(-40, machine.height + 40)

    def _use_a_spot(self, calm: bool) -> None:
        spots = self.app.spots()
        names = [name for name in spots if not (calm and name in INTERRUPTING)] or list(spots)
        if not names:
            self.wait(self.rng.randrange(20))
            self.move(*self._anywhere())
        elif not calm and self.rng.random() < 0.6:  # Seldom used spots lead to other screens.
            self.rng.shuffle(names)
            kinds = {name: (type(self.app.screen), name.rstrip("0123456789")) for name in names}
            name = min(names, key=lambda name: self._uses[kinds[name]])
            self._uses[kinds[name]] += 1
            self.click(*spots[name].centre)
        elif self.rng.random() < 0.2:
            self.drag(*(spots[self.rng.choice(names)].centre for _ in "12"))
        else:
            self.click(*spots[self.rng.choice(names)].centre)

    def _do_anything(self) -> None:
        rng, spots = self.rng, list(self.app.spots().values())
        place = rng.choice(spots).centre if spots and rng.random() < 0.6 else self._anywhere()
        match rng.randrange(14):
            case 0:
                self.key(rng.choice(("ESCAPE", "H", "F1")))
            case 1 | 2 | 3:
                self.key(rng.choice(STEERING))
            case 4 | 5:
                self.key(rng.choice(KEYS))
            case 6:  # several in one frame, some of them left held
                self.frame(*(Key(rng.choice(KEYS + STEERING), rng.random() < 0.8) for _ in "123"))
            case 7 | 8:
                self.frame(Move(*place), Button(*place, rng.random() < 0.6, rng.random() < 0.25))
            case 9:
                self.drag(place, self._anywhere())
            case 10 if rng.random() < 0.05:
                self.frame(Drop(str(rng.choice((DATA, self.folder / "no.png", __file__)))))
            case 11:
                gap, touch = rng.randint(1, 19), rng.random() < 0.3
                self._at_most_one_move(lambda: self.double_click(*place, gap, touch), place)
            case 12 if rng.random() < 0.3:
                name = rng.choice([*"12345678PQ", "RETURN", "SPACE", "UP", "PAD_A", "PAD_X"])
                self._at_most_one_move(lambda: self.hold(name, rng.randint(20, 60)))
            case _:
                self.move(*place)
                self.wait(rng.randrange(8))

    def _at_most_one_move(self, slip: Callable[[], None], place: Point | None = None) -> None:
        """Not counting the demo's moves, or those of Finish, Undo and Redo, which make several."""
        self.key("F13")  # ends the demo, and any other key's repeat
        session = self.app.session
        repeats = self.app.target_at(*place).repeats if place else False
        before, spots = player_moves(session.match) if session else 0, list(self.app.spots())
        is_calculation = session and session.match.game == "calculation"
        finishing = "finish" in spots or (is_calculation and not spots)  # on offer, or under way
        slip()
        if session and not (repeats or session.assisted or finishing):
            assert player_moves(session.match) <= before + 1, (
                f"a slip moved twice, from {spots}: {session.match.record()}"
            )

    def _find_the_way_out(self) -> None:
        """Input must come back by itself, and Esc must lead to a main screen."""
        self.frame(Button(-1, -1, down=False), Button(-1, -1, down=False, right=True))
        self.key("F13")  # ends any key's repeat, and the demo
        for waited in range(LONGEST_WAIT):
            if self.app.spots():
                break
            # A fade drops keys, and a record that starts behind one can outlast the wait.
            self.key("F13") if waited == LONGEST_WAIT - 1000 else self.frame()
        assert self.app.spots(), f"{self.app.screen} refuses input for ever"
        if self.rng.random() < 0.5:
            return
        for _ in range(12):
            if isinstance(self.app.screen, Menu | Title | CalcTable):
                return
            self.key("ESCAPE")
            self.wait(20)
            # In the scoring box Esc deals, and another would only cancel the search for that deal.
            for _ in range(LONGEST_WAIT):
                if not isinstance(self.app.screen, FindingDeal):
                    break
                self.frame()
        raise AssertionError(f"Esc does not lead out of {self.app.screen}")


def player_moves(match: Match) -> int:
    made = zip(match.states, match.history, strict=False)
    rules = match.rules  # a card that is the only choice may play itself
    states = [state for state, move in made if move != "timeout" and rules.turn(state) == PLAYER]
    if match.game == "cribbage":
        return sum(len(rules.moves(rules.view(state, PLAYER))) > 1 for state in states)
    return len(states)


def stored(home: Path, pattern: str) -> list[record.Record]:
    return [record.read(path.read_text(encoding="utf-8")) for path in home.glob(pattern)]


def check_line_is_kept(session: Session | None, home: Path) -> None:
    if not (session and session.match.player_moves and session.match.turn is not None):
        return
    history, folder = tuple(session.match.history), f"games/{session.category}"
    lines = [game.moves for game in stored(home, f"{folder}/saved/*.txt")]
    if history not in lines:  # as the offer to resume can, with no table
        lines = [game.moves[:-1] for game in stored(home, f"{folder}/finished/*.txt")]
    assert history in lines, f"a line of play is lost: {session.match.record()}"


def check_painting_is_kept(monkey: Monkey, home: Path) -> None:
    if isinstance(paint := monkey.app.screens[0], Paint):
        paint.document.sync()  # as it does every second
        drafts = Store(Files(home)).pictures.drafts().values()
        assert paint.document.draft in (None, *drafts), "a painting is lost"


def take_turns(monkeys: list[Monkey], events: int, home: Path) -> None:
    """Each copy is left in the middle of whatever it was doing, and its work must survive."""
    rng, end = monkeys[0].rng, sum(monkey.events for monkey in monkeys) + events
    while sum(monkey.events for monkey in monkeys) < end:
        first, second = monkeys = monkeys[::-1]
        first.opened = {first.app.session.notes.id} if first.app.session else set()
        first.moved_last, waiting = None, second.app.session
        first.send_events(rng.randrange(20, 400), way_out=False)
        if waiting and waiting.notes.id in first.opened:  # the other copy has gone on with it
            second.moved_last = None
        for monkey in monkeys:
            if monkey.moved_last is monkey.app.session:
                check_line_is_kept(monkey.moved_last, home)
            check_painting_is_kept(monkey, home)


def check_results(monkeys: list[Monkey], home: Path) -> int:
    """Every ending is counted, and once. Returns the number of stored games, which all replay."""
    store, counted = Store(Files(home)), []
    for folder in home.glob("games/*"):
        games = stored(folder, "finished/[0-9]*.txt")
        results = Games(store).results(folder.name)
        history, events = results.history, results.files.log.events
        cleared = max((event.number for event in events if event.kind == "cleared"), default=0)
        assert history.played() == len(games) - cleared
        assert all(
            Match.replayed(game).player_moves
            or game.notes.keys() & {"assisted", "standing", "daily", "challenge"}
            or game.game == "find-the-lady"  # Watching the shuffle is its first move.
            for game in games
        )
        counted += [(folder.name, game.notes["id"]) for game in games]
    twice = [game for game, times in Counter(counted).items() if times > 1]
    assert not twice, f"games are counted twice: {twice}"
    assert all(monkey.ended <= set(counted) for monkey in monkeys), "a result is lost"
    assert not list(home.glob("**/*damaged*")), "the store has set a file aside"
    return len([Match.replayed(game) for game in stored(home, "games/*/[sf]*/*.txt")])


def screens_of(program: Calc | CardPro) -> set[type]:
    """Every kind of screen in its source, but for those that only serve as a base."""
    base = CalcScreen if isinstance(program, Calc) else CardProScreen
    for module in pkgutil.walk_packages(
        getattr(retro, program.name).__path__, f"retro.{program.name}."
    ):
        importlib.import_module(module.name)
    found, todo = set(), [base]
    while todo:
        todo += (kind := todo.pop()).__subclasses__()
        if kind.__module__.startswith("retro.") and not inspect.isabstract(kind):
            found.add(kind)
    return found


def unreached(monkeys: list[Monkey]) -> set[str]:
    visited = set().union(*(monkey.visited for monkey in monkeys))
    return {kind.__name__ for kind in screens_of(monkeys[0].app) - visited}
