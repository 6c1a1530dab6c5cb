"""The options with which the strength benchmarks choose their deals."""

import argparse


def parse(parser: argparse.ArgumentParser, first_deal: int) -> argparse.Namespace:
    parser.add_argument("--deals", type=int, help="for a smaller or larger run")
    parser.add_argument("--first-deal", type=int, default=first_deal)
    arguments = parser.parse_args()
    if arguments.deals is not None and arguments.deals < 2:
        parser.error("--deals must be at least 2")
    return arguments


def deals(arguments: argparse.Namespace, usual: int) -> range:
    return range(arguments.first_deal, arguments.first_deal + (arguments.deals or usual))
