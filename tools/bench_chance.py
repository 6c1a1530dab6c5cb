"""Check Cribbage's chance of winning against games between Kings: python -m tools.bench_chance

At each stage of each round, the first dealer's chance is noted. The chances in each tenth of the
range are then compared with how often the first dealer went on to win.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean

from retro.bots.cribbage.chance import Stage, chance
from retro.bots.cribbage.tables import load
from retro.games.cribbage import GAME, PEGGING
from tools import deal_options
from tools.cribbage_twin import DEALER, Round, Twin

FIRST_DEAL = 520_000_001  # The training shuffles its own packs.
DEALS = 20_000
Position = tuple[Stage, int, int, bool]  # the first dealer's score, the other's, and if it deals
Tally = dict[tuple[Stage | None, int], list[tuple[float, bool]]]  # by stage or all, then tenth


def positions(rounds: Iterable[Round]) -> Iterator[Position]:
    """The start of each stage that a game reached."""
    for number, one in enumerate(rounds):
        ours, scores, previous = (DEALER + number) % 2, list(one.scores), None
        for stage, role, points in one.steps:
            if stage is not previous:
                yield stage, scores[ours], scores[1 - ours], ours == DEALER
            scores[role] += points
            previous = stage


def tally(pegging: str, deals: range) -> Tally:
    @cache
    def chance_at(stage: Stage, mine: int, theirs: int, dealing: bool) -> float:
        if dealing:
            return chance(pegging, stage, mine, theirs, dealing=True)
        return 1 - chance_at(stage, theirs, mine, True)

    twin = Twin(pegging)
    twin.use(load(pegging))
    found: Tally = defaultdict(list)
    for deal in deals:
        rounds = list(twin.play_game(deal))
        ours = (DEALER + len(rounds) - 1) % 2
        won = rounds[-1].scores[ours] + rounds[-1].scored(ours) >= GAME
        for position in positions(rounds):
            said = chance_at(*position)
            for stage in (None, position[0]):
                found[stage, min(9, int(10 * said))].append((said, won))
    return found


def error(noted: list[tuple[float, bool]]) -> float:
    """The share won less the mean chance, in percentage points."""
    return 100 * fmean(won - said for said, won in noted)


def table(pegging: str, found: Tally) -> str:
    stages = [stage.name.capitalize().replace("s_h", "'s h") for stage in Stage]
    rows = [[f"Chance, {pegging} pegging", "Positions", "Mean chance", "Won", "Error", *stages]]
    rows.append(["---"] * len(rows[0]))
    for tenth in range(10):
        if noted := found[None, tenth]:
            means = [f"{fmean(column):.1%}" for column in zip(*noted, strict=True)]
            by_stage = [found[stage, tenth] for stage in (None, *Stage)]
            errors = [f"{error(some):+z.1f}" if some else "" for some in by_stage]
            rows.append([f"{10 * tenth}-{10 * tenth + 10}%", f"{len(noted):,}", *means, *errors])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pegging", choices=PEGGING.allowed, action="append", help="both if none")
    arguments = deal_options.parse(parser, FIRST_DEAL)
    for pegging in map(str, arguments.pegging or PEGGING.allowed):
        print(table(pegging, tally(pegging, deal_options.deals(arguments, DEALS))), end="\n\n")


if __name__ == "__main__":
    main()
