"""Measure what each rule of Calculation's method adds: python -m tools.bench_method"""

import argparse

from retro.bots.calculation import method
from retro.match import Match
from retro.play.school import lessons
from tools import deal_options
from tools.bench_coach import FIRST_DEAL, rate


def wins(deal: int, rules: int) -> bool:
    match = Match("calculation", deal)
    for turn in method.play_out(match.state, rules=rules):
        match.play(turn.move)
    return match.winner == 0


def main() -> None:
    arguments = deal_options.parse(argparse.ArgumentParser(description=__doc__), FIRST_DEAL)
    deals = deal_options.deals(arguments, 4000)
    print(f"| The rules as far as | Won, of {len(deals):,} |\n| --- | --- |")
    for rules, (name, _) in reversed(list(enumerate(lessons.rules(), 1))):
        print(f"| {rules}. {name} | {rate([wins(deal, rules) for deal in deals])} |", flush=True)


if __name__ == "__main__":
    main()
