"""Manifests, icons and a service worker, so that a browser can install and keep the pages."""

import base64
import hashlib
import io
import json
import re
from pathlib import Path

from PIL import Image

from retro.support import assets

PROGRAMS = ("calc", "cardpro")
WORKER = "service-worker.js"
_ICON_SIDES = (192, 512)
_MANIFESTS = ("manifest.webmanifest", *(f"{name}.webmanifest" for name in PROGRAMS))
FILES = (*(f"{name}-{side}.png" for name in PROGRAMS for side in _ICON_SIDES), *_MANIFESTS, WORKER)

# What Pyxel's loader fetches, beside its wheel: from its own folder, and from Pyodide's.
_ENGINE_PARTS = (
    *("pyxel.css", "import_hook.py", "images/pyxel_icon_64x64.ico", "images/pyxel_logo_76x32.png"),
    *("images/click_to_start_114x14.png", "images/touch_to_start_114x14.png"),
)
_PYTHON_PARTS = (
    *("pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)


def files(pages: dict[str, bytes], icons: dict[str, Image.Image], loader: str) -> dict[str, bytes]:
    made = {
        f"{name}-{side}.png": _icon(icon, side)
        for name, icon in icons.items()
        for side in _ICON_SIDES
    }
    made["manifest.webmanifest"] = _manifest("Card Room", "index.html", "cardpro")
    made["calc.webmanifest"] = _manifest("CALC", "calc.html", "calc")
    made["cardpro.webmanifest"] = _manifest("Card Pro 2", "cardpro.html", "cardpro")
    kept = pages | made
    facts = {
        "version": _version(list(kept.values())),
        "files": list(kept),
        "loader": loader,
        "parts": _ENGINE_PARTS,
        "pythonParts": _PYTHON_PARTS,
    }
    worker = f"const EXPORT = {json.dumps(facts, indent=2)};\n" + assets.read_text(f"web/{WORKER}")
    return made | {WORKER: worker.encode()}


def unchanged_files(folder: Path) -> list[bytes]:
    """The files of an export that has no seals, if they still match its worker's version."""
    try:
        worker = (folder / WORKER).read_bytes()
        facts, _ = json.JSONDecoder().raw_decode(worker.decode().removeprefix("const EXPORT = "))
        kept = [(folder / name).read_bytes() for name in facts["files"]]
        if _version(kept) != facts["version"]:
            return []
        archives = re.findall(rb'base64: "(.*?)"', b"".join(kept))
        return [worker, *kept, *map(base64.b64decode, archives)]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _version(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _manifest(name: str, page: str, program: str) -> bytes:
    icons = [
        {"src": f"{program}-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    looks = {"display": "standalone", "background_color": "#000000", "theme_color": "#000000"}
    manifest = {"name": name, "start_url": page, "scope": "./", "icons": icons} | looks
    return json.dumps(manifest, indent=2).encode()


def _icon(small: Image.Image, side: int) -> bytes:
    """With a margin, as a phone may cut the corners off."""
    size = small.width * (side * 2 // 3 // small.width)
    icon, file = Image.new("RGB", (side, side), small.getpixel((0, 0))), io.BytesIO()
    icon.paste(small.resize((size, size), Image.Resampling.NEAREST), ((side - size) // 2,) * 2)
    icon.save(file, "PNG", optimize=True)
    return file.getvalue()
