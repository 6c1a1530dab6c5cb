"""Exports both programs as web pages, through `pyxel package` and `pyxel app2html`."""

import base64
import html
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from modulefinder import ModuleFinder
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from PIL import Image

from retro.commands.export import installable, shrink, start
from retro.commands.export.installable import PROGRAMS
from retro.games import TITLES
from retro.hosts import page
from retro.hosts.script import Driver, coloured
from retro.machines.geometry import TUBE, window_size
from retro.machines.program import Program
from retro.match import Match
from retro.play.categories import CALC
from retro.play.games import Games
from retro.store import Store
from retro.support import assets, outfile
from retro.support.textfile import BadFile

_PACKAGE = Path(__file__).resolve().parents[2]
_DOCTYPE, _LAUNCH = "<!doctype html>\n", "launchPyxel("
_LOADER = re.compile(r'<script src="(https:[^"]+)"')

_LIBRARIES = ("PIL", "chardet", "platformdirs", "pyperclip", "pyxel")
_PAGES = ("calc.html", "cardpro.html", "index.html")
_SCRIPTS = (
    page.SCRIPTS[0],
    "archive",
    *page.SCRIPTS[1:],
    "fit",
    "offline",
    "loading",
    "touch",
    "choices",
    "buttons",
    "launch",
)
# The service worker comes last: when it changes, browsers fetch the rest.
FILES = ("calc.pyxapp", "cardpro.pyxapp", *_PAGES, *installable.FILES)


def export(folder: Path, force: bool = False, address: str = "") -> list[Path]:
    """Write the files once all of them are complete. Without `force`, only ours are replaced."""
    drafts = {name: folder / f".{name}-{os.getpid()}" for name in FILES}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            if (folder / name).is_dir():
                raise BadFile(folder / name, "a folder is in the way")
        if not force:
            unchanged = installable.unchanged_files(folder)
            for name in FILES:
                outfile.check(folder / name, unchanged)
        with TemporaryDirectory(prefix="retro-") as build_folder:
            built = build(Path(build_folder), address)
        # Written in the folder itself, so that each has its permissions, and one step to go.
        try:
            for name, draft in drafts.items():
                draft.write_bytes(_sealed(name, built[name]))
            return [draft.replace(folder / name) for name, draft in drafts.items()]
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise BadFile(folder, "a file is where the folder should be") from None
    except OSError as error:
        raise BadFile(folder, error.strerror or error) from None


def _sealed(name: str, data: bytes) -> bytes:
    """Each format has its own place for a remark."""
    match Path(name).suffix:
        case ".html":
            return outfile.sealed(data + b"<!-- ", b" -->\n")
        case ".js":
            return outfile.sealed(data + b"// ", b"\n")
        case ".webmanifest":
            return outfile.sealed(data.removesuffix(b"\n}") + b',\n  "generator": "', b'"}\n')
        case ".png":
            return outfile.sealed_png(data)
    return data  # an archive is sealed before it goes into its page


def _seal_archive(path: Path) -> bytes:
    """The seal ends the zip's comment."""
    with zipfile.ZipFile(path, "a") as archive:
        archive.comment += b"\n" + bytes(outfile.SEAL_SIZE)
    path.write_bytes(data := outfile.sealed(path.read_bytes()[: -outfile.SEAL_SIZE]))
    return data


def build(build_folder: Path, address: str = "") -> dict[str, bytes]:
    samples = {"calc": _calc_in_play(), "cardpro": _cardpro_title()}
    archives, pages = {}, {"index.html": _index(samples).encode()}
    for name, program in samples.items():
        _stage(name, program.title, build_folder / name)
        _pyxel(build_folder, "package", name, f"{name}/main.py")
        archives[f"{name}.pyxapp"] = _seal_archive(build_folder / f"{name}.pyxapp")
        _pyxel(build_folder, "app2html", f"{name}.pyxapp")
        plain = (build_folder / f"{name}.html").read_text(encoding="utf-8")
        pages[f"{name}.html"] = _with_head(plain, name, program, address).encode()
    icons = {name: coloured(*program.icon()) for name, program in samples.items()}
    return archives | pages | installable.files(pages, icons, _LOADER.findall(plain)[0])


def _stage(name: str, title: str, stage: Path) -> None:
    files = {path.relative_to(_PACKAGE): path for path in _modules(name)}
    unwanted = {"web", *PROGRAMS} - {name}
    for path in filter(Path.is_file, assets.ROOT.rglob("*")):
        if (place := path.relative_to(assets.ROOT)).parts[0] not in unwanted:
            files["resources" / place] = path
    for script in page.SCRIPTS:
        files[Path(f"resources/web/{script}.js")] = assets.ROOT / f"web/{script}.js"
    stage.mkdir()
    # Pyxel compresses each file apart. As one plain zip, the modules take a third less room.
    with zipfile.ZipFile(stage / "retro.pack", "w") as pack:
        for place, source in sorted(files.items(), key=lambda file: (file[0].suffix, file[0])):
            data = source.read_bytes()
            if source.suffix == ".py":
                data = shrink.python(source.read_text(encoding="utf-8")).encode()
            pack.writestr(zipfile.ZipInfo(f"retro/{place.as_posix()}"), data)
    main = _filled("start.py.txt", program=name, title=title)
    (stage / "main.py").write_text(main, encoding="utf-8")


def _modules(name: str) -> Iterator[Path]:
    """Whatever the start script can come to import, less the other program."""
    others = [f"retro.{other}" for other in PROGRAMS if other != name]
    finder = ModuleFinder([str(_PACKAGE.parent)], excludes=[*others, *_LIBRARIES])
    finder.import_hook(start.__name__)
    for dotted, module in finder.modules.items():
        if dotted.partition(".")[0] == "retro":
            yield Path(vars(module)["__file__"])


def _pyxel(build_folder: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "pyxel", *arguments]
    done = subprocess.run(command, cwd=build_folder, capture_output=True, errors="replace")
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip() or "no cause given").splitlines()[-1]
        raise OSError(f"pyxel {arguments[0]} failed: {cause}")


def _with_head(plain: str, name: str, program: Program, address: str = "") -> str:
    """Pyxel's page with our head, whose launch is quicker and has no gamepad over the game."""
    if not plain.startswith(_DOCTYPE) or _LAUNCH not in plain or not _LOADER.search(plain):
        raise OSError("pyxel app2html wrote a page of an unknown form; is Pyxel the right version?")
    preparation = json.dumps(_filled("prepare.py.txt", program=name))
    head = _filled(
        "head.html",
        title=html.escape(program.title),
        icon=_icon(program),
        width=program.machine.width,
        height=program.machine.height,
        program=name,
        address=html.escape(address),
        script=_joined(*_SCRIPTS).replace("PREPARATION", preparation),
    )
    return _DOCTYPE + head + plain.removeprefix(_DOCTYPE).replace(_LAUNCH, "retroPage.launch(")


def _index(samples: dict[str, Program]) -> str:
    games = (
        f'<li><a href="cardpro.html?game={game}">{html.escape(title)}</a></li>'
        for game, title in TITLES.items()
    )
    pictures = {name: _embedded(_through_the_tube(program)) for name, program in samples.items()}
    head = {"icon": _icon(samples["cardpro"]), "script": _joined("features", "offline", "reminder")}
    return _filled("index.html", games="\n".join(games), **head, **pictures)


def _through_the_tube(program: Program) -> Image.Image:
    return Driver(program).photo(*window_size(program.display.signal, (1920, 1080), TUBE))


def _calc_in_play() -> Program:
    store = Store.in_memory()
    session = Games(store).start(CALC, Match.from_record(assets.read_text("web/sample.txt")))
    program = start.calc(store)
    program.play(session)
    return program


def _cardpro_title() -> Program:
    program = start.cardpro(Store.in_memory())
    driver = Driver(program)
    driver.move(-50, -50)
    driver.wait(60)
    return program


def _joined(*scripts: str) -> str:
    return shrink.javascript("".join(assets.read_text(f"web/{script}.js") for script in scripts))


def _filled(template: str, **values: object) -> str:
    return Template(assets.read_text(f"web/{template}")).substitute(values)


def _icon(program: Program) -> str:
    return _embedded(coloured(*program.icon()))


def _embedded(image: Image.Image) -> str:
    file = io.BytesIO()
    image.convert("P", palette=Image.Palette.ADAPTIVE).save(file, "PNG", optimize=True)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
