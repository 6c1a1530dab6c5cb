import ast
import base64
import errno
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from retro.commands.export import installable, shrink, site as web
from retro.support import assets, outfile
from retro.support.textfile import BadFile
from tests.store.helpers import contents
from tests.web.visitor import double_as_zip

PROGRAMS = ("calc", "cardpro")
FILES = {"calc.html", "cardpro.html", "calc.pyxapp", "cardpro.pyxapp", "index.html"}
FILES |= {f"{name}.webmanifest" for name in ("manifest", *PROGRAMS)} | {"service-worker.js"}
FILES |= {f"{name}-{side}.png" for name in PROGRAMS for side in (192, 512)}
EARLIER = outfile.sealed(b"an earlier export <!-- ", b" -->")
PACKAGE = Path(assets.__file__).parents[1]

# Runs an unpacked archive on the double, as the host does in a browser.
ON_THE_DOUBLE = """
import sys
sys.path[:0] = ["engine", sys.argv[1]]
import pyxel
from retro.commands.export import start
from retro.hosts.window import Window
from retro.store import Store
class Tab(Window):
    set_fullscreen = is_fullscreen = lambda *_: None
    size = lambda _: (1000, 800)
if sys.argv.pop() == "old":
    del pyxel.Sound.pcm, pyxel.channels, pyxel.resize, pyxel.Image.data_ptr
program = getattr(start, sys.argv[1])(Store.in_memory(), "?game=calculation&deal=7")
tab = Tab(program, (900, 700))
pyxel.rig_connect(lambda: tab.size())
pyxel.rig_update, pyxel.rig_draw = tab.update, tab.draw
pyxel.rig_frames(100)
for key in sys.argv[2:]:
    for down in (True, False):
        pyxel.rig_change(key, down)
        pyxel.rig_frames(20)
assert ("RIFF" in pyxel.rig_played) == hasattr(pyxel, "resize") and any(pyxel.rig_played)
assert (pyxel.screen.width == 1000) == hasattr(pyxel, "resize") and any(pyxel.screen.rig_pixels)
print(*program.text())
"""

# `pyxel play` on the real engine, which here has no window and runs ten frames.
WITHOUT_A_WINDOW = """
import sys, pyxel, pyxel.cli
init = pyxel.init
pyxel.init = lambda *size, **options: init(*size, **options | {"headless": True})

def run(update, draw):
    for _ in range(10):
        update(), draw()
    print(sys.modules["retro"].__file__, *update.__wrapped__.__self__.program.text())

class System:
    NoWindow = OSError
    room = lambda: None
    from os import getcwd as working_folder
    from contextlib import nullcontext as engine_silenced

pyxel.run, sys.modules["retro.hosts.system"] = run, System
sys.modules["platformdirs"] = sys.modules["PIL"] = None
sys.modules["retro.hosts.sdl"] = System
System.is_fullscreen = System.window_size = lambda: None
System.filter_events = lambda **_: __import__("threading").Event()
System.is_reachable = lambda: True
pyxel.cli.play_pyxel_app(sys.argv[1])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "my cards é" / ".site"
    (folder / "calc").mkdir(parents=True)
    (folder / "calc" / "notes.txt").write_text("mine")
    (folder / "calc.html").write_bytes(EARLIER)
    assert set(web.export(folder)) == {folder / name for name in FILES}
    return folder


def packed(site, program):
    with zipfile.ZipFile(site / f"{program}.pyxapp") as archive:
        pack = zipfile.ZipFile(archive.open(f"{program}/retro.pack"))
        return {name.removeprefix("retro/") for name in pack.namelist()}


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


@pytest.mark.slow
def test_its_files_are_written_and_nothing_else_is_touched(site):
    assert {path.name for path in site.iterdir()} == FILES | {"calc"}
    assert [path.read_text() for path in (site / "calc").iterdir()] == ["mine"]
    usual_mode = (site / "calc" / "notes.txt").stat().st_mode
    assert {(site / name).stat().st_mode for name in FILES} == {usual_mode}


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_page_holds_its_archive_and_is_under_a_megabyte(site, program):
    page = (site / f"{program}.html").read_text(encoding="utf-8")
    embedded = base64.b64decode(re.search(r'base64: "(.*?)"', page)[1])
    assert embedded == (site / f"{program}.pyxapp").read_bytes()
    assert len(page.encode()) < 1_000_000
    assert "retroPage.launch({" in page
    assert f'href="{program}.html"' in (site / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_each_archive_leaves_out_what_it_does_not_need(site):
    calc, cardpro = (packed(site, program) for program in PROGRAMS)
    assert not [name for name in calc if re.search("cardpro/|amiga|^pictures/", name)]
    assert not [name for name in cardpro if re.search("calc/|cga", name)]


@pytest.mark.slow
def test_everything_but_the_command_line_is_in_some_archive(site):
    modules = {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")}
    resources = {
        f"resources/{path.relative_to(assets.ROOT).as_posix()}"
        for path in assets.ROOT.rglob("[!.]*.*")
        if path.parent.name != "web" and path.suffix != ".md"
    }
    left_out = (modules | resources) - packed(site, "calc") - packed(site, "cardpro")
    desktop_only = re.compile(r"__main__|commands/\w+\.py|hosts/(terminal|script)")
    others = {name for name in left_out if not desktop_only.match(name)}
    assert others == {f"commands/export/{name}.py" for name in ("installable", "shrink", "site")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "keys", "shown"),
    [("calc", ["KEY_5", "KEY_F8", "KEY_F5"], "Deal 7"), ("cardpro", ["KEY_5", "KEY_I"], "Deal 7")],
)
@pytest.mark.parametrize("engine", ["new", "old"])
def test_an_archive_runs_on_the_double_and_the_standard_library_alone(
    site, tmp_path, program, keys, shown, engine
):
    (tmp_path / "engine.zip").write_bytes(double_as_zip())
    shutil.unpack_archive(tmp_path / "engine.zip", tmp_path / "engine")
    shutil.unpack_archive(site / f"{program}.pyxapp", tmp_path, "zip")
    shutil.unpack_archive(tmp_path / program / "retro.pack", tmp_path / program, "zip")
    done = python("-I", "-S", "-Xutf8", "-c", ON_THE_DOUBLE, program, *keys, engine, cwd=tmp_path)
    assert shown in done.stdout, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("program", "shown"), [("calc", "Press any key"), ("cardpro", "Start")])
def test_pyxel_play_needs_nothing_but_pyxel(site, tmp_path, program, shown):
    environment = os.environ | {
        "RETRO_HOME": "",
        "TMPDIR": str(tmp_path),
        "SDL_AUDIODRIVER": "dummy",
    }
    archive = site / f"{program}.pyxapp"
    done = python("-Xutf8", "-c", WITHOUT_A_WINDOW, archive, cwd=tmp_path, env=environment)
    assert shown in done.stdout, done.stderr
    assert str(Path(program, "retro", "__init__.py")) in done.stdout
    assert "install platformdirs" in done.stdout


@pytest.mark.slow
def test_an_export_is_renewed_unasked_until_one_of_its_files_is_edited(site, tmp_path, monkeypatch):
    built = dict.fromkeys(FILES, b"another version" * 9)
    built |= {path.name: path.read_bytes() for path in site.glob("*.pyxapp")}
    monkeypatch.setattr(web, "build", lambda *_: built)
    folder = shutil.copytree(site, tmp_path / "site")
    web.export(folder)
    assert b"another version" in (folder / "index.html").read_bytes()

    page = (site / "index.html").read_bytes()
    for mine in (b"<h1>My holiday</h1>", page.replace(b"Card Room", b"My cards"), page + b"<p>Hi"):
        (folder / "index.html").write_bytes(mine)
        before = contents(folder)
        with pytest.raises(BadFile, match=r"index\.html: .* use --force"):
            web.export(folder)
        assert contents(folder) == before
    web.export(folder, force=True)
    assert b"another version" in (folder / "index.html").read_bytes()


@pytest.mark.slow
def test_sealed_files_are_still_of_their_formats(site):
    for path in filter(Path.is_file, site.iterdir()):
        assert outfile.is_sealed(path.read_bytes()), path.name
    assert json.loads((site / "calc.webmanifest").read_text())["start_url"] == "calc.html"
    Image.open(site / "calc-192.png").verify()
    assert zipfile.ZipFile(site / "calc.pyxapp").testzip() is None


def test_an_export_from_before_the_seals_is_known_by_its_workers_version(tmp_path):
    icons = dict.fromkeys(PROGRAMS, Image.new("RGB", (16, 16)))
    pages = {"index.html": b"front", "calc.html": b'base64: "QUJD"'}
    for name, data in (pages | installable.files(pages, icons, "loader")).items():
        (tmp_path / name).write_bytes(data)
    assert {b"front", b"ABC"} <= set(installable.unchanged_files(tmp_path))
    (tmp_path / "index.html").write_text("my front")
    assert installable.unchanged_files(tmp_path) == []


@pytest.mark.parametrize("below", ["", "deeper"])
def test_a_file_in_the_folders_place_is_reported(tmp_path, below):
    (tmp_path / "web").write_text("mine")
    with pytest.raises(BadFile, match="a file is where the folder should be"):
        web.export(tmp_path / "web" / below)
    assert (tmp_path / "web").read_text() == "mine"


def test_a_folder_in_a_files_place_is_reported(tmp_path):
    (tmp_path / "index.html").mkdir()
    with pytest.raises(BadFile, match=r"index\.html: a folder is in the way"):
        web.export(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def fill_the_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def fail(command, **_):
    return subprocess.CompletedProcess(command, 1, "", "Traceback\nImportError: no SDL2\n")


@pytest.mark.parametrize(
    ("target", "fault", "cause"),
    [
        ("zipfile.ZipFile.writestr", fill_the_disk, "No space left on device"),
        ("subprocess.run", fail, "pyxel package failed: ImportError: no SDL2"),
    ],
)
@pytest.mark.slow
def test_a_failed_export_leaves_the_last_one_whole(tmp_path, monkeypatch, target, fault, cause):
    (tmp_path / "calc.html").write_bytes(EARLIER)
    monkeypatch.setattr(target, fault)
    with pytest.raises(BadFile) as caught:
        web.export(tmp_path)
    assert str(caught.value) == f"{tmp_path}: {cause}"
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [EARLIER]


@pytest.mark.slow
def test_an_installed_package_exports_the_same_files(site, tmp_path):
    """A wheel has the resources inside the package."""
    shutil.copytree(PACKAGE, tmp_path / "retro")
    shutil.copytree(assets.ROOT, tmp_path / "retro" / "resources", dirs_exist_ok=True)
    done = python("-m", "retro", "web", cwd=tmp_path)
    assert set(done.stdout.split()) == {str(Path("web", name)) for name in FILES}, done.stderr
    for program in PROGRAMS:
        assert packed(tmp_path / "web", program) == packed(site, program)


@pytest.mark.slow
def test_shrinking_changes_nothing_of_the_code_or_its_line_numbers():
    def statements(source):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        return ast.dump(tree), [node.lineno for node in ast.walk(tree) if hasattr(node, "lineno")]

    tricky = 'def f():\n    """Only\n    this."""\nx = """\n    # kept\n""" # gone\n'
    assert shrink.python(tricky) == 'def f():\n ""\n\nx = """\n    # kept\n"""\n'
    for source in (path.read_text(encoding="utf-8") for path in PACKAGE.glob("[gp]*/*.py")):
        assert statements(shrink.python(source)) == statements(source)
