"""Speed profiles: work is stated in frames of a 68030, and a profile turns it into ours."""

from pathlib import Path
from typing import NamedTuple

from retro.support import assets, textfile
from retro.support.textfile import BadFile

BUILT_IN = ("020", "030", "040", "060", "modern")
DEFAULT = "030"
SLOWEST, FASTEST = 0.01, 100

_BUILT_IN_FOLDER = assets.ROOT / "profiles"
_KEYS = ("name", "speed", "pauses")


class UnknownProfile(ValueError):
    """Neither a profile's name nor a file."""


class Profile(NamedTuple):
    key: str  # what --speed calls it
    name: str
    speed: float
    pauses: bool

    def frames(self, on_the_030: int) -> int:
        return max(1, round(on_the_030 / self.speed))


def load(path: Path) -> Profile:
    """Raises BadFile, with the file's name and the key at fault."""
    built_in = path.parent == _BUILT_IN_FOLDER  # A browser lacks what textfile needs.
    text = assets.read_text(f"profiles/{path.name}") if built_in else textfile.read(path)
    try:
        return _checked(path.stem, _values(text))
    except ValueError as error:
        raise BadFile(path, error) from None


def _values(text: str) -> dict[str, object]:
    import tomllib

    lines = []
    for line in text.replace("\u201c", '"').replace("\u201d", '"').split("\n"):
        key, equals, value = line.partition("=")
        keeps_case = value.lstrip().startswith(('"', "'"))
        lines.append(key.lower() + equals + (value if keeps_case else value.lower()))
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise ValueError("this is not a profile") from None
    except tomllib.TOMLDecodeError as error:
        at = str(error).partition("at line ")[2].partition(",")[0]
        culprit = lines[int(at) - 1] if at else lines[-1]
        raise ValueError(f"cannot read {culprit.strip()[:60]!r}: {error}") from None


def _checked(key: str, values: dict[str, object]) -> Profile:
    for found in values:
        if found not in _KEYS:
            raise ValueError(f"unknown key {found[:30]!r}; the keys are {', '.join(_KEYS)}")
    for needed in _KEYS:
        if needed not in values:
            raise ValueError(f"the key {needed!r} is missing")
    name, speed, pauses = (values[needed] for needed in _KEYS)
    if not isinstance(name, str) or not name.strip():
        raise ValueError("'name' must be some text in quotes")
    if isinstance(speed, bool) or not isinstance(speed, int | float):
        raise ValueError(f"'speed' must be a number, not {speed!r:.30}")
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError(f"'speed' must be from {SLOWEST} to {FASTEST}, not {speed!r:.30}")
    if not isinstance(pauses, bool):
        raise ValueError(f"'pauses' must be true or false, not {pauses!r:.30}")
    return Profile(key, " ".join(name.split()), speed, pauses)


def _files(folder: Path | None) -> dict[str, Path]:
    """Every profile by its name in lower case. A user's file replaces a built-in of its name."""
    files = {key: _BUILT_IN_FOLDER / f"{key}.toml" for key in BUILT_IN}
    try:
        found = sorted(folder.iterdir()) if folder else []
    except OSError:
        found = []
    return files | {path.stem.lower(): path for path in found if path.suffix.lower() == ".toml"}


def available(folder: Path | None) -> tuple[list[Profile], list[str]]:
    """The profiles that load, and what is wrong with the others."""
    profiles, faults = [], []
    for key, path in _files(folder).items():
        try:
            profiles.append(load(path))
        except BadFile as fault:
            faults.append(f"{path.name}: {fault.cause}")
            if key in BUILT_IN:
                profiles.append(find(key, None))
    return profiles, faults


def named(name: str, folder: Path | None) -> Profile:
    files = _files(folder)
    path = files.get(name.lower().removesuffix(".toml"))
    if path is None:
        advice = f"choose from {', '.join(files)}, or give a .toml file"
        raise UnknownProfile(f"there is no speed profile {name!r:.40}; {advice}")
    return load(path)


def find(name_or_file: str, folder: Path | None) -> Profile:
    path = Path(name_or_file)
    like_a_file = path.suffix.lower() == ".toml" or len(path.parts) > 1
    if like_a_file and path.exists():
        return load(path)
    try:
        return named(name_or_file, folder)
    except UnknownProfile:
        if like_a_file or path.is_file():
            return load(path)
        raise
