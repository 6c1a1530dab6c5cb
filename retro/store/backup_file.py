"""A backup as a file: one zip that holds the data folder's plain files, and a version."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping

from retro.store import dates, fields
from retro.support import outfile, textfile
from retro.support.steps import Steps

FORMAT = 1
MANIFEST = "retro-backup.txt"
MOST_BYTES, MOST_UNPACKED, MOST_FILES = 100_000_000, 150_000_000, 250_000
_FILES_A_STEP = 100
_ENCRYPTED = 1  # This is a bit among a zip entry's flags.
_NAME = r"[^./:*?\"<>|\0-\x1f][^/:*?\"<>|\0-\x1f]{0,120}"
_DATA = re.compile(
    rf"settings\.txt|profiles/{_NAME}\.(?i:toml)|pictures/[\w-]{{1,60}}\.txt"
    rf"|games/[\w-]{{1,40}}/(results|(saved|finished)/{_NAME})\.txt"
)
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError


class BadBackup(ValueError):
    """The message is the cause, in words for the player."""


def is_data(name: str) -> bool:
    return bool(_DATA.fullmatch(name))


def pack(texts: Mapping[str, str]) -> Steps[bytes]:
    _check_size(len(texts) + 1, sum(map(len, texts.values())))
    file, manifest = io.BytesIO(), fields.write({"made": dates.now()}, FORMAT)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for done, (name, text) in enumerate({MANIFEST: manifest, **texts}.items()):
            archive.writestr(name, text.encode(errors="replace"))
            if done % _FILES_A_STEP == 0:
                yield done / (len(texts) + 1)
        archive.comment = bytes(outfile.SEAL_SIZE)
    check_length(file.tell())
    return outfile.sealed(file.getvalue()[: -outfile.SEAL_SIZE])


def check_length(length: int) -> None:
    if length > MOST_BYTES:
        raise BadBackup(f"a backup may not be larger than {MOST_BYTES // 10**6} MB")


def _check_size(files: int, unpacked: int) -> None:
    if files > MOST_FILES:
        raise BadBackup(f"a backup may not hold more than {MOST_FILES:,} files")
    if unpacked > MOST_UNPACKED:
        raise BadBackup(f"a backup may not unpack to more than {MOST_UNPACKED // 10**6} MB")


def unpack(data: bytes) -> Steps[dict[str, str]]:
    """The texts by their names in the data folder. Raises BadBackup."""
    check_length(len(data))
    _check_size(data.count(b"PK\x01\x02"), 0)  # Listing a million entries would take too long.
    if not data.startswith(b"PK"):
        raise BadBackup("this is not a backup, which is a zip file")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members, texts = _members(archive), {}
            _check_directory(archive, data, set(members.values()))
            for done, (name, member) in enumerate(members.items()):
                texts[name] = _text(archive, member)
                if done % _FILES_A_STEP == 0:
                    yield done / len(members)
            return texts
    except BadBackup:
        raise
    except _ZIP_FAULTS:
        raise BadBackup("this zip file is damaged or incomplete") from None


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Someone may have zipped it again, inside a folder and with their system's own files."""
    named = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
    for name, _ in named:
        if re.search(r"^/|^\w:|(^|/)\.\.(/|$)", name):
            raise BadBackup(f"it has a path that leads outside its folder: {name[:60]}")
    manifests = [(n, m) for n, m in named if f"/{n}".endswith(f"/{MANIFEST}")]
    if len(manifests) != 1:
        cause = "it holds several backups" if manifests else f"it has no {MANIFEST}"
        raise BadBackup(f"this zip file is not a backup: {cause}")
    _check_size(len(named), sum(member.file_size for _, member in named))
    _check_version(_text(archive, manifests[0][1]))
    folder, members = manifests[0][0].removesuffix(MANIFEST), {}
    for name, member in named:
        if name.startswith(folder) and is_data(key := name.removeprefix(folder)):
            if key in members:
                raise BadBackup(f"it holds {key} twice")
            members[key] = member
    return members


def _check_directory(archive: zipfile.ZipFile, data: bytes, read: set[zipfile.ZipInfo]) -> None:
    """Damage to a zip's list of files could otherwise hide some of them in silence."""
    end, listed = data.rfind(b"PK\x05\x06"), archive.infolist()
    if int.from_bytes(data[end + 10 : end + 12], "little") != min(len(listed), 0xFFFF):
        raise zipfile.BadZipFile
    for member in listed:
        if member not in read and not member.flag_bits & _ENCRYPTED:
            archive.open(member).close()  # This compares its name with the one beside its data.


def _check_version(manifest: str) -> None:
    try:
        fields.read(f"{manifest}\n", FORMAT)
    except fields.NewerFormat:
        raise BadBackup("this backup is from a newer version; upgrade retro first") from None
    except ValueError:
        raise BadBackup(f"its {MANIFEST} is damaged") from None


def _text(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _ENCRYPTED:
        raise BadBackup("this zip file has a password; zip it again without one")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadBackup("this zip file is compressed in an unusual way; zip it again plainly")
    if member.file_size > textfile.SIZE_LIMIT and not member.filename.endswith("results.txt"):
        raise BadBackup(f"{member.filename[-60:]} in it is larger than 1 MB")
    with archive.open(member) as file:
        data = file.read(member.file_size + 1)  # This stops early if the stated size is a lie.
    return textfile.normalise(data.decode(json.detect_encoding(data), errors="replace"))
