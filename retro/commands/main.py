"""Arguments in, one command out. Only that command's module is imported, to start quickly."""

import argparse
import sys
from collections.abc import Collection, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from retro import __version__
from retro.cards import parse_deal
from retro.games import SOLVABLE, TITLES
from retro.hosts import reopening
from retro.machines.geometry import MODES
from retro.support import streams
from retro.support.words import printable


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    return streams.guarded(partial(_command, words))


def _command(words: list[str]) -> int:
    parser = _parser()
    if words[:1] == ["calc"]:
        words = ["--mono" if word.upper() == "/B" else word for word in words]
    given, unknown = parser.parse_known_args(words)
    if unknown:
        given.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if given.command is None:
        parser.print_help()
        return 0
    given.bookmark = reopening.take_bookmark()
    status: int = import_module(f"retro.commands.{given.command}").run(given) or 0
    return status


def _deal(text: str) -> int:
    try:
        return parse_deal(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _add_game(parser: argparse.ArgumentParser, names: Collection[str], **more: Any) -> None:
    listed = ", ".join(names)
    parser.add_argument("game", type=str.lower, choices=names, metavar="GAME", help=listed, **more)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser("retro", description="Two card programs of the 1990s, on emulated hardware.")
    parser.add_argument("--version", action="version", version=f"retro {__version__}")
    parser.set_defaults(command=None, parser=parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(command=name, parser=added)
        return added

    calc = command("calc", "play CALC, Calculation solitaire for DOS")
    calc.add_argument("--mono", action="store_true", help="start in black and white; also /B")
    calc.add_argument("--terminal", action="store_true", help="play in this terminal, not a window")

    cardpro = command("cardpro", "play Card Pro 2, twelve games for the Amiga")
    _add_game(cardpro, TITLES, nargs="?")
    profiles = "020, 030, 040, 060, modern, or a profile of your own"
    cardpro.add_argument("--speed", metavar="PROFILE", help=profiles)

    replay = command("replay", "check a record and print its outcome")
    replay.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    replay.add_argument("--watch", action="store_true", help="show it on screen")

    review = command("review", "explain a lost patience, or judge a game of Cribbage")
    review.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    review.add_argument("--csv", action="store_true", help="a row for each decision in Cribbage")

    challenge = command("challenge", "print the code with which a friend plays a record's cards")
    challenge.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    challenge.add_argument("--name", help="tell your friend who it is from")

    for program in (calc, cardpro):
        which = program.add_mutually_exclusive_group()
        which.add_argument("--deal", type=_deal, metavar="N", help="play this deal at once")
        which.add_argument("--daily", action="store_true", help="play today's deal at once")
        which.add_argument("--challenge", nargs="+", metavar="CODE", help="take up a challenge")
    scripts = "obey a script without a window; - is standard input"
    monitors = "how the picture is shown, for this run"
    for program in (calc, cardpro, replay):
        program.add_argument("--script", metavar="FILE", help=scripts)
        program.add_argument("--monitor", type=str.lower, choices=MODES, help=monitors)

    stats = command("stats", "print your statistics")
    _add_game(stats, ("calc", *TITLES), nargs="?")
    stats.add_argument("--csv", action="store_true", help="a row for each finished game")

    solve = command("solve", "print a deal's verdict and the best play found")
    _add_game(solve, SOLVABLE)
    solve.add_argument("--deal", type=_deal, metavar="N", required=True)
    solve.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    solve.add_argument("--method", action="store_true", help="play Calculation as the lessons do")

    back = command("back", "import, export or restore the painted card back")
    back.add_argument("action", choices=("import", "export", "restore"))
    back.add_argument("file", type=Path, nargs="?", metavar="FILE", help="an IFF, PNG or the like")

    backup = command("backup", "write all your games and settings to one file")
    restore = command("restore", "add what a backup has to your games and settings")
    for either in (backup, restore):
        either.add_argument("file", type=Path, metavar="FILE", help="a zip file")

    address = command("address", "show or set where the web pages are, for the links you share")
    address.add_argument("url", nargs="?", metavar="URL", help="the pages' folder, or none")

    writers = [calc, cardpro, replay, back, backup]
    if not getattr(sys, "frozen", False):  # an executable has no source to pack
        web = command("web", "export both programs as web pages")
        web.add_argument("folder", type=Path, nargs="?", default=Path("web"), metavar="DIR")
        web.add_argument(
            "--address", metavar="URL", help="where the pages will be, for their links"
        )
        writers.append(web)
    for writer in writers:
        writer.add_argument("--force", action="store_true", help="replace files that are not ours")
    return parser
