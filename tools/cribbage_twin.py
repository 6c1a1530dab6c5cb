"""The Cribbage King in C, for the training and for counts too large for Python. It needs `cc`.

Change cribbage_twin.c whenever the King changes. A slow test checks that they make the same moves.
"""

import ctypes
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from ctypes import Structure, byref, c_int, c_int64
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from retro.bots.cribbage import belief, discard, pegging as search, tables as learned
from retro.bots.cribbage.chance import Stage
from retro.bots.cribbage.ranks import RANKS, VALUES, Ranks, all_ranks, show_points
from retro.bots.cribbage.tables import Row, Tables
from retro.cards import PACK, Cards, shuffled
from retro.games import cribbage
from retro.games.cribbage import GAME
from retro.games.cribbage_scoring import OF_A_KIND

PONE, DEALER = ROLES = 0, 1
SOURCE = Path(__file__).with_suffix(".c")
POINTS_SHIFT = 1 << 20  # A value in points is the lead times this, plus our own points.
CONSTANTS = {
    "GAME": GAME,
    "POINTS_SHIFT": POINTS_SHIFT,
    "CRIB_FLUSH": discard.CRIB_FLUSH,
    "CHANCE_WEIGHT": search.CHANCE_WEIGHT,
    **{name: getattr(belief, name) for name in ("BITS", "BOOK_ODDS")},
    **{name: getattr(learned, name) for name in ("CERTAIN", "KEEPS", "PEGGED", "STEPS")},
}
PLACES = {card: place for place, card in enumerate(PACK)}
STAGES = list(Stage)


class _View(Structure):
    _fields_ = (
        *((name, c_int) for name in ("dealing", "mine", "theirs", "show", "starter", "lowest")),
        ("count", c_int),
        ("hand", c_int * 4),
        ("copies", c_int * 14),
        ("size", c_int),
        ("played", c_int * 3 * 8),
    )


class _Round(Structure):
    _fields_ = (
        ("scores", c_int * 2),
        ("moves", c_int),
        ("steps", c_int),
        ("move", c_int * 10),
        ("step", c_int * 3 * 24),
    )


class Step(NamedTuple):
    """A chance to score: the starter, a card, a go, or a show."""

    stage: Stage
    role: int
    points: int


class Round(NamedTuple):
    scores: tuple[int, int]  # by role, at its start
    discards: list[Cards]  # by role
    played: list[int]  # ranks
    steps: list[Step]

    def scored(self, role: int, stage: Stage | None = None) -> int:
        return sum(s.points for s in self.steps if s.role == role and stage in (None, s.stage))


class Twin:
    """One kind of pegging, in a copy of the compiled code that is its own."""

    def __init__(self, pegging: str) -> None:
        if not shutil.which("cc"):
            sys.exit("this needs a C compiler, as cc")
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder, "twin.so")
            defined = [f"-D{name}={value}" for name, value in CONSTANTS.items()]
            command = ["cc", "-O2", "-shared", "-fPIC", *defined, SOURCE, "-o", built]
            subprocess.run(command, check=True)
            self._code = ctypes.CDLL(str(built))
        shows = [show_points(kept, starter) for kept in all_ranks(4) for starter in RANKS]
        self._rules = [*OF_A_KIND[pegging], *chain(*all_ranks(4)), *shows]

    def use(self, tables: Tables) -> None:
        """Play by these tables from now on."""

        def padded(chances: Row) -> Row:
            return chances + (0,) * (30 - len(chances))

        roles = [role._replace(hand=padded(role.hand)) for role in tables.roles]
        rows = (*roles[PONE], *roles[DEALER], padded(tables.crib), *tables[2:], self._rules)
        numbers = list(chain(*rows))
        (c_int * len(numbers)).in_dll(self._code, "tables")[:] = numbers

    def first_cards(self, kept: Ranks, lead: int) -> list[tuple[float, float]]:
        """What four ranks peg and give away with each played first, after a lead or 0 to lead."""
        view, values = _View(dealing=bool(lead), starter=1, count=VALUES[lead]), (c_int64 * 14)()
        view.hand[:], view.size, view.played[0][1] = kept, bool(lead), lead
        view.copies[:] = [min(4, (*kept, lead).count(rank)) for rank in range(14)]
        self._code.card(byref(view), True, values)
        sums = [divmod(values[rank], POINTS_SHIFT) for rank in kept]
        return [(ours / belief.BITS, (ours - ahead) / belief.BITS) for ahead, ours in sums]

    def play_round(self, pack: Cards, dealers_seat: int, scores: tuple[int, int]) -> Round:
        """Deal from the pack as the real game does, and play from these scores by role."""
        pone, dealer = pack[1 - dealers_seat : 12 : 2], pack[dealers_seat:12:2]
        found = _Round(scores)
        cards = (c_int * 13)(*[PLACES[card] for card in (*pone, *dealer, pack[12])])
        self._code.play_round(cards, byref(found))
        moves = found.move[: found.moves]
        thrown = zip((pone, dealer), moves, strict=False)
        steps = [Step(STAGES[stage], *rest) for stage, *rest in found.step[: found.steps]]
        return Round(scores, [(six[at // 6], six[at % 6]) for six, at in thrown], moves[2:], steps)

    def play_game(self, deal: int) -> Iterator[Round]:
        """The rounds of a numbered deal, with the cards that the real game has."""
        dealer, scores, number = cribbage.deal(deal).dealer, (0, 0), 0
        while max(scores) < GAME:
            one = self.play_round(shuffled(deal, 2 * number), dealer, scores)
            yield one
            scores = scores[DEALER] + one.scored(DEALER), scores[PONE] + one.scored(PONE)
            dealer, number = 1 - dealer, number + 1
