"""Arguments in, one command out. Each command imports only what it needs, to start quickly."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from retro import __version__, launch, streams, textfile
from retro.cards import parse_deal
from retro.games import SOLVABLE, TITLES
from retro.hosts import reopening
from retro.machines.geometry import MODES
from retro.machines.program import DESKTOP, TERMINAL, Host
from retro.textfile import BadFile
from retro.words import plural, printable

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.machines.program import Program
    from retro.match import Match
    from retro.store import Store


def main(arguments: Sequence[str] | None = None) -> int:
    return streams.guarded(
        partial(_command, list(sys.argv[1:] if arguments is None else arguments))
    )


def _command(words: list[str]) -> int:
    parser = _parser()
    if words[:1] == ["calc"]:
        words = ["--mono" if word.upper() == "/B" else word for word in words]
    given, unknown = parser.parse_known_args(words)
    if unknown:
        given.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    given.bookmark = reopening.take_bookmark()
    status: int = given.run(given) or 0
    return status


def _deal(text: str) -> int:
    try:
        return parse_deal(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="retro", description="Two card programs of the 1990s, on emulated hardware."
    )
    parser.add_argument("--version", action="version", version=f"retro {__version__}")
    parser.set_defaults(run=lambda _: parser.print_help(), parser=parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], int | None], summary: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(run=run, parser=added)
        return added

    calc = command("calc", _calc, "play CALC, Calculation solitaire for DOS")
    calc.add_argument("--mono", action="store_true", help="start in black and white; also /B")
    calc.add_argument("--terminal", action="store_true", help="play in this terminal, not a window")

    cardpro = command("cardpro", _cardpro, "play Card Pro 2, twelve games for the Amiga")
    cardpro.add_argument(
        "game", nargs="?", type=str.lower, choices=TITLES, metavar="GAME", help=", ".join(TITLES)
    )
    cardpro.add_argument(
        "--speed", metavar="PROFILE", help="020, 030, 040, 060, modern, or a profile of your own"
    )

    replay = command("replay", _replay, "check a record and print its outcome")
    replay.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    replay.add_argument("--watch", action="store_true", help="show it on screen")

    review = command("review", _review, "judge every choice in a record of Cribbage")
    review.add_argument("file", type=Path, metavar="FILE", help="- is standard input")

    for program in (calc, cardpro):
        which = program.add_mutually_exclusive_group()
        which.add_argument("--deal", type=_deal, metavar="N", help="play this deal at once")
        which.add_argument("--daily", action="store_true", help="play today's deal at once")
    for program in (calc, cardpro, replay):
        program.add_argument(
            "--script", metavar="FILE", help="obey a script without a window; - is standard input"
        )
        program.add_argument(
            "--monitor",
            type=str.lower,
            choices=MODES,
            help="how the picture is shown, for this run",
        )

    stats = command("stats", _stats, "print your statistics")
    names = ("calc", *TITLES)
    stats.add_argument(
        "game", nargs="?", type=str.lower, choices=names, metavar="GAME", help=", ".join(names)
    )
    stats.add_argument("--csv", action="store_true", help="a row for each finished game")

    solve = command("solve", _solve, "print a deal's verdict and the best play found")
    solve.add_argument(
        "game", type=str.lower, choices=SOLVABLE, metavar="GAME", help=", ".join(SOLVABLE)
    )
    solve.add_argument("--deal", type=_deal, metavar="N", required=True)

    back = command("back", _back, "import, export or restore the painted card back")
    back.add_argument("action", choices=("import", "export", "restore"))
    back.add_argument("file", type=Path, nargs="?", metavar="FILE", help="an IFF, PNG or the like")

    writers = [calc, cardpro, replay, back]
    if not getattr(sys, "frozen", False):  # an executable has no source to pack
        web = command("web", _web, "export both programs as web pages")
        web.add_argument("folder", type=Path, nargs="?", default=Path("web"), metavar="DIR")
        writers.append(web)
    for writer in writers:
        writer.add_argument("--force", action="store_true", help="replace files that are not ours")
    return parser


def _calc(given: argparse.Namespace) -> int:
    def load(host: Host, mono: bool = False) -> "Callable[[], Calc]":
        from retro.base_program import restore
        from retro.calc.program import Calc

        store = _store(given)
        if place := restore(store, given.bookmark):
            return partial(Calc, store, resumed=place.session)
        return partial(Calc, store, given.deal, given.mono or mono, host, given.daily)

    in_terminal = partial(launch.run_in_terminal, partial(load, TERMINAL))
    if given.terminal and given.script:
        given.parser.error("--terminal and --script cannot be used together")
    if given.terminal:
        return in_terminal()
    instead = in_terminal if launch.has_terminal() else None
    return launch.run(partial(load, DESKTOP), given.script, given.force, instead)


def _cardpro(given: argparse.Namespace) -> int:
    from retro.machines import speed

    try:
        profile = None if given.speed is None else speed.find(given.speed, _profiles_folder())
    except speed.UnknownProfile as error:
        given.parser.error(str(error))
    chosen = {"game": given.game, "deal": given.deal, "daily": given.daily}
    load = partial(_load_cardpro, given, profile=profile, **chosen)
    return launch.run(load, given.script, given.force)


def _load_cardpro(given: argparse.Namespace, **arguments: Any) -> "Callable[[], Program]":
    launch.load_engine()
    from retro.base_program import restore
    from retro.cardpro.program import CardPro
    from retro.hosts.images import IMAGES

    store = _store(given)
    if place := restore(store, given.bookmark):
        arguments = {"profile": arguments.get("profile"), "resumed": place.session}
    return partial(CardPro, IMAGES, store, profiles_folder=_profiles_folder(), **arguments)


def _store(given: argparse.Namespace) -> "Store":
    from retro.settings import MONITOR
    from retro.store import open_store

    store = open_store()
    store.settings.override({MONITOR: given.monitor} if given.monitor else {})
    return store


def _profiles_folder() -> Path | None:
    from retro.store import home

    try:
        return home() / "profiles"
    except (OSError, RuntimeError, KeyError):  # the store tells the player
        return None


def _recorded(file: Path) -> "Match":
    from retro.match import BadRecord, Match

    try:
        return Match.from_record(textfile.read(file))
    except BadRecord as error:
        raise BadFile(textfile.display_name(file), error) from None


def _review(given: argparse.Namespace) -> None:
    from retro import review

    match = _recorded(given.file)
    if match.game != "cribbage":
        cause = f"only Cribbage can be reviewed, and this is {TITLES[match.game]}"
        raise BadFile(textfile.display_name(given.file), cause)
    streams.say(*review.lines(match))


def _replay(given: argparse.Namespace) -> int:
    if given.script and not given.watch:
        given.parser.error("--script needs --watch")
    if given.bookmark:  # the record has been watched, and standard input cannot be read again
        return launch.run_in_window(partial(_load_cardpro, given))
    match = _recorded(given.file)
    if given.watch:
        return launch.run(partial(_load_cardpro, given, watch=match), given.script, given.force)
    print(f"game: {match.game}\ndeal: {match.deal}")
    print("scores:", *match.scores)
    print(f"result: {_outcome(match)}")
    return 0


def _outcome(match: "Match") -> str:
    if match.turn is not None:
        return f"unfinished, after {plural(len(match.history), 'move')}"
    ending = {None: "", "resign": " (resigned)", "timeout": " (out of time)"}[match.forfeit]
    if match.winner is not None:
        who = "the player" if match.winner == 0 else f"the computer (seat {match.winner})"
        return f"{who} won{ending}"
    return ("the player lost" if match.rules.contest or ending else "finished, no winner") + ending


def _stats(given: argparse.Namespace) -> None:
    from retro import stats
    from retro.store import open_store

    store, categories = open_store(), [given.game] if given.game else ["calc", *TITLES]
    if given.csv:
        stats.write_csv(store, categories)
    else:
        streams.say(*stats.lines(store, categories))
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")


def _solve(given: argparse.Namespace) -> int:
    from retro import solve

    return solve.run(given.game, given.deal)


def _back(given: argparse.Namespace) -> None:
    from retro.cardpro import preferences
    from retro.cardpro.paint import backs
    from retro.store import open_store

    if (given.file is None) != (given.action == "restore"):
        given.parser.error("use import FILE, export FILE, or restore")
    store = open_store()
    if given.action == "export":
        backs.export_back(store, given.file, given.force)
        streams.say(f"Wrote the painted back to {given.file}.")
    elif given.action == "import":
        replaces_one = store.picture("painted") is not None
        backs.import_back(store, given.file, _progress_reporter(given.file))
        preferences.BACK.set(store, "painted")
        undo = " 'retro back restore' brings back the one before." if replaces_one else ""
        streams.say(f"{given.file} is now your card back.{undo}")
    else:
        backs.restore_back(store)
        print("The painted back and the one before it have changed places.")
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")


def _progress_reporter(path: Path) -> Callable[[float], None]:
    due = time.monotonic() + 0.8

    def report(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 1
            streams.report(f"Reading {path}: {share:.0%}")

    return report


def _web(given: argparse.Namespace) -> None:
    launch.load_engine()
    from retro.export import site

    streams.say(*site.export(given.folder, given.force))
