"""The manual's links lead somewhere, and its examples run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from retro.machines import speed
from retro.match import Match
from tests.commands import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [text for kind, text in found if kind == language]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:`|^)make ([a-z-]+)", text, re.M)) <= set(targets)


def test_python_examples_run(capsys):
    for example in (block for page in PAGES for block in blocks(page, "python")):
        exec(example, {})
    assert "121" in capsys.readouterr().out


def test_records_and_profiles_load(tmp_path):
    records = [text for page in PAGES for text in blocks(page, "") if "\ngame: " in text]
    assert all(Match.from_record(record).history for record in records) and records
    (profile,) = blocks(ROOT / "docs" / "hardware.md", "toml")
    (tmp_path / "own.toml").write_text(profile)
    assert speed.load(tmp_path / "own.toml").speed == 0.5


@pytest.mark.slow
@every_page
def test_retro_commands_run(page, tmp_path):
    """Those that would open a window get an empty script."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line in "".join(blocks(page, "sh") + blocks(page, "")).splitlines():
        command = line.partition("#")[0].strip()
        if re.search(r"(^|\| )retro ", command) and not re.search(
            r"\[|FILE|GAME|DIR|restore|--terminal", command
        ):
            if re.match(r"retro (calc|cardpro|.*--watch)", command):
                command += " --script /dev/null"
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True)
            assert done.returncode == 0, (command, done.stderr)
