"""Builds one executable for this system: python -m tools.build_app [FOLDER]"""

import argparse
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
import pyxel

import retro
from retro.support import assets

PACKAGE = Path(retro.__file__).parent
LEFT_OUT = (
    "retro.commands.export",
    "numpy",
    "numba",
    "tkinter",
    "pygments",
    "setuptools",
    "pyxel.editor",
)


def build(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as work:
        start = Path(work, "start.py")
        start.write_text(
            "import sys\nfrom retro.commands.executable import main\nsys.exit(main())\n"
        )
        options = ["--onefile", "--noconfirm", "--name=retro", "--log-level=WARN"]
        options += [f"--distpath={folder}", f"--workpath={work}", f"--specpath={work}"]
        options += [f"--paths={PACKAGE.parent}", "--collect-binaries=pyxel"]
        commands = (PACKAGE / "commands").glob("[!_]*.py")  # These are imported by name.
        options += [f"--hidden-import=retro.commands.{path.stem}" for path in commands]
        options += [f"--exclude-module={name}" for name in LEFT_OUT]
        options.append(f"--add-data={assets.ROOT}:retro/resources")
        # Pyxel changes to the folder of the module that starts it, so that folder must exist.
        options.append(f"--add-data={PACKAGE / 'hosts' / '__init__.py'}:retro/hosts")
        if (libraries := Path(pyxel.__file__).parent / "libs").is_dir():  # SDL, on Linux
            options.append(f"--add-binary={libraries}:pyxel/libs")
        options += ["--hide-console=hide-early"] * (sys.platform == "win32")
        PyInstaller.__main__.run([*options, str(start)])
    return folder / ("retro.exe" if sys.platform == "win32" else "retro")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("dist"))
    built = build(parser.parse_args().folder.absolute())
    print(f"{built} ({built.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
