"""Play choose() against the cribbage of Debian's bsdgames: python -m tools.bsd_cribbage

The real program runs on a pseudo-terminal, and we know only what its screen shows. It reseeds
from the clock at every deal, so faketime gives it a clock that we set. Each series of times is
played twice, with opposite first dealers, which makes it swap all the hands.
"""

import argparse
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from itertools import count
from math import comb
from pathlib import Path
from typing import NamedTuple

import pyte

from retro.cards import BY_NAME, PACK, Card, Cards, Suit
from retro.games import cribbage
from retro.games.cribbage_scoring import show_items, total
from retro.games.rules import without
from tools.bench_opponents import HEADER, Player, TimedPlayer, opponent, table_row

US, PROGRAM = 0, 1
PROMPTS = re.compile(
    r"(--More--|L or S\?|Discard -->|Your play:"
    r"|Your (?:hand|crib) scores|Another game\?) ?$"
)
DISPUTES = ("really only", "should have")
RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
OUR_COLUMNS, PILE_COLUMNS = slice(0, 12), slice(12, 26)
STARTER = slice(0, 38), range(19, 20)  # on the crib, which lies on the dealer's side
# Its seed is the clock's low 16 bits less bit 8: these times give all 32,768 of its shuffles.
TIMES = [2**30 + second for second in range(2**16) if not second & 256]
DEALS_A_GAME = 16  # more than any game lasts
MAX_GAMES = 2 * len(TIMES) // DEALS_A_GAME


class Confused(Exception):
    """The program's screen does not fit our idea of the game, so no result can be trusted."""


@cache
def faketime_library() -> str:
    command = ["faketime", "-f", "+0", "printenv", "LD_PRELOAD"]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.strip()


class Terminal:
    """The program, and what its screen shows."""

    def __init__(self, program: Path, clock: int) -> None:
        self._clock_file = program.with_name("clock")
        self.set_clock(clock)
        self._master, slave = pty.openpty()
        environment = {"TERM": "vt100", "LINES": "24", "COLUMNS": "80", "TZ": "UTC"}
        environment |= {"LD_PRELOAD": faketime_library(), "FAKETIME_NO_CACHE": "1"}
        environment |= {"FAKETIME_TIMESTAMP_FILE": str(self._clock_file)}
        self._process = subprocess.Popen(
            [program, "-q", "-r"], stdin=slave, stdout=slave, stderr=slave, env=environment
        )
        os.close(slave)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._answered_at = (0, 0)

    def close(self) -> None:
        self._process.send_signal(signal.SIGINT)  # it exits in good order, and faketime tidies up
        self._process.wait()
        os.close(self._master)

    def set_clock(self, seconds: int) -> None:
        self._clock_file.write_text(time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(seconds)))

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def text(self, row: int, columns: slice) -> str:
        cells = self._screen.buffer[row]
        return "".join([cells[x].data for x in range(*columns.indices(80))])

    def prompt(self) -> str:
        """Read until the program waits for an answer."""
        while select.select([self._master], [], [], 30)[0]:
            self._stream.feed(os.read(self._master, 65536))
            cursor = self._screen.cursor
            asked = PROMPTS.search(self.text(cursor.y, slice(39, cursor.x)))
            if asked and (cursor.y, asked.start()) != self._answered_at:
                self._answered_at = cursor.y, asked.start()
                return asked[1]
        raise Confused("it asks nothing that we know:\n" + "\n".join(self._screen.display))

    def message(self, lines_back: int) -> str:
        """Messages fill rows 10 to 23 and then start again at the top."""
        return self.text((self._screen.cursor.y - 10 - lines_back) % 14 + 10, slice(39, 80)).strip()

    def cards(self, columns: slice, rows: range = range(1, 16, 2)) -> Cards:
        names = [re.search(r"\|(\w\w) ", self.text(row, columns)) for row in rows]
        return tuple(BY_NAME[name[1]] for name in names if name)

    def scores(self) -> tuple[int, ...]:
        return tuple(int(self.text(row, slice(47, 52))) for row in (1, 7))


def card_named(message: str) -> Card:
    rank, _, suit = message.removesuffix("--More--").split()[-3:]
    return Card(RANK_WORDS.split().index(rank) + 1, Suit(suit[0]))


class Round:
    """What we have seen of one deal."""

    def __init__(self, number: int, dealer: int, scores: tuple[int, ...], hand: Cards) -> None:
        self.number, self.dealer, self.scores, self.hand = number, dealer, scores, hand
        self.starter: Card | None = None
        self.our_moves: list[str] = []
        self.their_cards: list[Card] = []

    def saw_played(self, *cards: Card) -> None:
        self.their_cards += without(cards, *self.hand, *self.their_cards)

    def view(self) -> cribbage.View:
        """Our view, from replaying the round under our own rules.

        Tens and court cards stand in for the program's unseen cards: they say go whenever the
        real ones do, and a view never shows them.
        """
        spare = without(PACK, *self.hand, *self.their_cards, *filter(None, [self.starter]))
        stand_ins = sorted(spare, reverse=True)[: 6 - len(self.their_cards)]
        hands = (self.hand, (*stand_ins, *self.their_cards))
        state = cribbage.State(
            1, "standard", self.number, self.dealer, self.scores, self.scores, events=()
        )._replace(turn=1 - self.dealer, dealt=hands, hands=hands, top_card=self.starter)
        theirs = [f"{stand_ins[0]}-{stand_ins[1]}", *map(str, self.their_cards)]
        waiting = (list(self.our_moves), theirs)
        while waiting[state.turn]:
            state = cribbage.play(state, waiting[state.turn].pop(0))
        if state.turn != US:
            raise Confused(f"our rules give it the turn: {vars(self)}")
        return cribbage.view(state, US)


class Game(NamedTuple):
    won: bool
    rounds: list[Round]


def play_game(terminal: Terminal, times: list[int], player: Player) -> Game:
    """The clock moves to the next of the times at each deal."""
    rounds: list[Round] = []
    while (prompt := terminal.prompt()) != "Another game?":
        if prompt == "L or S?":
            terminal.set_clock(times[0])
            terminal.send("L")
            continue
        if prompt == "Discard -->":
            if len(hand := terminal.cards(OUR_COLUMNS)) == 6:
                dealer = US if "CRIB" in terminal.text(17, OUR_COLUMNS) else PROGRAM
                rounds.append(Round(len(rounds), dealer, terminal.scores(), hand))
                rounds[-1].our_moves.append(player(rounds[-1].view()))
                terminal.set_clock(times[len(rounds)])
            terminal.send(rounds[-1].our_moves[0].split("-")[6 - len(hand)] + "\n")
        elif rounds:
            answer(terminal, prompt, rounds[-1], player)
        else:
            terminal.send(" ")
    ours, theirs = terminal.scores()
    verdict = terminal.message(1)
    if verdict.startswith("YOU") != (ours > theirs) or not verdict.endswith("!"):
        raise Confused(f"at {ours} to {theirs} it says {verdict!r}")
    terminal.send("Y")
    return Game(ours > theirs, rounds)


def answer(terminal: Terminal, prompt: str, now: Round, player: Player) -> None:
    """Answer a prompt of the play or the show."""
    if any(word in terminal.message(back) for word in DISPUTES for back in (0, 1)):
        raise Confused(f"it disputes our count: {vars(now)}")
    (now.starter,) = terminal.cards(*STARTER) or (now.starter,)
    now.saw_played(*terminal.cards(PILE_COLUMNS))
    if prompt == "--More--":
        # A card that makes 31 is named, but never drawn on the pile.
        if " playing " in (said := terminal.message(int(terminal.message(0) == prompt))):
            now.saw_played(card_named(said))
        terminal.send(" ")
    elif prompt == "Your play:":
        view = now.view()
        if view.scores != terminal.scores():
            raise Confused(f"it scores {terminal.scores()}, we {view.scores}: {vars(now)}")
        now.our_moves.append(player(view))
        terminal.send(now.our_moves[-1] + "\n")
    else:
        assert now.starter
        items = show_items(terminal.cards(OUR_COLUMNS), now.starter, "crib" in prompt)
        terminal.send(f"{total(items)}\n")


def play_pairs(terminal: Terminal, pairs: int, player: Player) -> list[list[Game]]:
    """By first dealer, a game on each series of times.

    The loser of a game deals first in the next, so the games are taken in the order that results
    allow. The gentle player fills in, uncounted, when none is left for the dealer who is due.
    """
    games: list[list[Game]] = [[], []]
    fillers, due = count(), None
    while (played := sum(map(len, games))) < 2 * pairs:
        if due is None or len(games[due]) == pairs:
            times = series(next(fillers) % (MAX_GAMES // 2))
            game = play_game(terminal, times, opponent("cribbage", "gentle"))
        else:
            game = play_game(terminal, series(len(games[due])), player)
            if game.rounds[0].dealer != due:
                raise Confused("the loser did not deal first")
            games[due].append(game)
            if played % 100 == 99:
                print(f"{played + 1:,} games played", file=sys.stderr)
        due = PROGRAM if game.won else US
    return games


def series(number: int) -> list[int]:
    return TIMES[number * DEALS_A_GAME : (number + 1) * DEALS_A_GAME]


def about_the_deals(games: list[list[Game]]) -> str:
    hands = [frozenset(seen.hand) for game in games[0] + games[1] for seen in game.rounds]
    chance_repeats = len(hands) ** 2 / 2 / comb(52, 6)
    twins = [
        set(first.their_cards) <= set(second.hand)
        for one, other in zip(*games, strict=True)
        for first, second in zip(one.rounds, other.rounds, strict=False)
    ]
    return (
        f"We were dealt {len(hands):,} hands, {len(set(hands)):,} of them different; "
        f"chance alone would repeat about {chance_repeats:.0f}. "
        f"The hands were swapped in {sum(twins):,} of {len(twins):,} paired deals."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for a smaller or larger run")
    parser.add_argument("--program", type=Path, default=Path("/usr/games/cribbage"))
    arguments = parser.parse_args()
    if not 4 <= arguments.games <= MAX_GAMES:
        parser.error(f"--games must be from 4 to {MAX_GAMES}, or the shuffles would repeat")
    if not (arguments.program.is_file() and shutil.which("faketime")):
        sys.exit("this benchmark needs the Debian packages bsdgames and faketime")

    player = TimedPlayer("cribbage")
    with tempfile.TemporaryDirectory() as folder:
        # The installed program is setgid, so the loader would not preload faketime into it.
        program = Path(shutil.copyfile(arguments.program, Path(folder, "cribbage")))
        program.chmod(0o700)
        with closing(Terminal(program, TIMES[0])) as terminal:
            games = play_pairs(terminal, arguments.games // 2, player)
    shares = [(one.won + other.won) / 2 for one, other in zip(*games, strict=True)]
    print(HEADER)
    print(table_row(player, "bsdgames, standard pegging", shares))
    print(f"\n{about_the_deals(games)}")


if __name__ == "__main__":
    main()
