"""The docs' commands, examples, links and paths agree with the program.

Each parametrised case is one thing that was found on a page, so no case can be empty.
"""

import os
import re
import shlex
import subprocess
import sys
from itertools import product

import pytest

from retro.commands.main import main
from retro.machines import speed
from retro.match import Match
from tests.commands import ROOT, retro

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
INTERFACE = ROOT / "docs" / "interface.md"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
PLACEHOLDERS = {"N": "7", "GAME": "tiles", "MODE": "flat", "PROFILE": "060"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *languages):
    return [text for language, text in FENCE.findall(text_of(page)) if language in languages]


def code(page):
    """Every span of code in the prose, and every line of a shell or plain block."""
    spans = re.findall(r"`([^`]+)`", FENCE.sub("", text_of(page)))
    lines = "".join(blocks(page, "sh", "")).splitlines()
    return [" ".join(text.partition(" #")[0].split()) for text in spans + lines]


def shown(pattern):
    return lambda page: [found for text in code(page) for found in re.findall(pattern, text)]


def links(page):
    return re.findall(r"\]\((?!https:)([^)]+)\)", text_of(page))


def for_each(find):
    cases = [(page, item) for page in PAGES for item in dict.fromkeys(find(page))]
    assert cases, "the docs have nothing of this kind, or the search for it is broken"
    names = [f"{page.relative_to(ROOT)}: {item.splitlines()[0]}" for page, item in cases]
    return pytest.mark.parametrize(("page", "item"), cases, ids=names)


def spellings(synopsis):
    """Every command line that a synopsis such as `calc [--deal N | --daily]` allows."""
    parts = re.split(r"\[(.*?)\]", synopsis)
    choices = [["", *part.split("|")] if n % 2 else [part] for n, part in enumerate(parts)]
    for chosen in product(*choices):
        yield [PLACEHOLDERS.get(word, word) for word in shlex.split(" ".join(chosen))]


def help_of(capsys, *command):
    with pytest.raises(SystemExit) as ending:
        main([*command, "--help"])
    assert ending.value.code == 0
    return capsys.readouterr().out


def commands(capsys):
    return re.findall(r"^    ([a-z]+)\s", help_of(capsys), re.M)


def options(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def options_of_tool(name):
    """They are read from the source, since a tool without options would run on `--help`."""
    source = text_of(ROOT / "tools" / f"{name}.py")
    if "deal_options.parse" in source:
        source += text_of(ROOT / "tools" / "deal_options.py")
    return set(re.findall(r'add_argument\(\s*"(--[a-z-]+)"', source))


@for_each(shown(r"(?:^|\| |python -m )retro ([^>]+)"))
def test_the_parser_accepts_each_retro_command(page, item, monkeypatch, capsys):
    command, *arguments = item.split()
    assert command in commands(capsys)
    monkeypatch.setattr(f"retro.commands.{command}.run", lambda given: 0)
    for words in spellings(item) if arguments else []:  # prose may name a command alone
        assert main(words) == 0


def test_the_interface_shows_every_command(capsys):
    assert set(re.findall(r"^retro (\w+)", text_of(INTERFACE), re.M)) == set(commands(capsys))


@for_each(shown(r"^make (\S+)"))
def test_each_make_target_exists(page, item):
    assert item in re.findall(r"^([a-z-]+):", text_of(ROOT / "Makefile"), re.M)


@for_each(shown(r"python -m tools\.(.+)"))
def test_each_tool_exists_and_has_its_options(page, item):
    assert options(item) <= options_of_tool(item.split()[0])


@for_each(shown(r"^--.+"))
def test_an_option_in_the_prose_belongs_to_retro_or_to_a_tool_on_its_page(page, item, capsys):
    helps = [help_of(capsys), *(help_of(capsys, command) for command in commands(capsys))]
    tools = shown(r"python -m tools\.(\w+)")(page)
    assert options(item) <= options(" ".join(helps)).union(*map(options_of_tool, tools))


@for_each(shown(r"^(?:retro|resources|tests|tools|docs|\.ci)/\S*"))
def test_each_source_path_exists(page, item):
    assert any(ROOT.glob(item.rstrip("/")))


@for_each(links)
def test_each_link_and_picture_resolves(page, item):
    name, _, anchor = item.partition("#")
    target = page.parent / name if name else page
    assert target.is_file()
    if anchor:
        headings = re.findall(r"^#+ (.*)", FENCE.sub("", text_of(target)), re.M)
        assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_the_readme_links_to_every_page_and_every_picture_is_used():
    def targets(page):
        return {(page.parent / link.partition("#")[0]).resolve() for link in links(page)}

    assert {page.resolve() for page in PAGES[1:]} <= targets(PAGES[0])
    pictures = {picture.resolve() for picture in (ROOT / "docs" / "images").iterdir()}
    assert pictures <= set().union(*map(targets, PAGES))


@for_each(lambda page: blocks(page, "python"))
def test_each_python_example_runs(page, item):
    assert re.search(r"^assert ", item, re.M), "an example must check its own result"
    exec(item, {})


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@for_each(lambda page: blocks(page, "sh") if page == INTERFACE else [])
def test_each_shell_example_of_the_interface_runs(page, item, tmp_path):
    script = f'retro() {{ {shlex.quote(sys.executable)} -m retro "$@"; }}\n{item}'
    env = os.environ | {"PYTHONPATH": str(ROOT), "RETRO_HOME": str(tmp_path / "home")}
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == 0 and done.stdout, done.stderr


def test_the_interface_lists_the_csv_columns_in_order():
    table = text_of(INTERFACE).partition("| Column |")[2].partition("\n\n")[0]
    columns = retro("stats", "--csv").stdout.splitlines()[0].split(",")
    assert re.findall(r"^\| `(\w+)`", table, re.M) == columns


@for_each(lambda page: [text for text in blocks(page, "") if "\ngame: " in text])
def test_each_record_loads(page, item):
    assert Match.from_record(item).history


@for_each(lambda page: blocks(page, "toml"))
def test_each_speed_profile_loads(page, item, tmp_path):
    (tmp_path / "own.toml").write_text(item)
    assert f"speed = {speed.load(tmp_path / 'own.toml').speed}" in item
