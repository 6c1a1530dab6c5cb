import pytest

from retro.match import BadRecord, Match
from retro.support import textfile

RECORD = "format: 4\ngame: tiles\ndeal: 5\nseconds: 180\nshuffle: full\ntiming: timed\n"
RECORD += "clock: 1.50\nmoves:"
PAIR = "format: 4\ngame: poker-patience\ndeal: 3\nmoves: {0}-{1} {1}-{2} done\n"


@pytest.fixture
def record():
    grid = sorted(Match("poker-patience", 3).view(0).grid, key=lambda card: card.rank != 10)
    assert grid[0].rank == 10
    return PAIR.format(*grid)


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("format: 4\n", ""),
        lambda text: text.replace(" T", " 10"),
        lambda text: text.replace(" done", ", done,"),
        lambda text: text.replace(" done", "\n\n\tdone # at last"),
        lambda text: text.replace(": ", "  :\xa0 "),
        lambda text: text.replace("-", " \u2013 "),
        lambda text: text.replace("poker-patience", "Poker Patience"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
        lambda text: "\ufeff# sent by mail\n" + text,
        lambda text: "\n".join(reversed(text.splitlines())),
    ],
)
def test_a_record_reads_the_same_however_it_is_typed(record, retype):
    assert Match.from_record(retype(record)).record() == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_record_reads_the_same_however_it_is_saved(record, encoding, tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(f"# café\n{record}".encode(encoding))
    assert Match.from_record(textfile.read(path)).record() == record


def test_options_and_the_clock_are_lines_of_the_record():
    match = Match.from_record(RECORD)
    assert (match.options["seconds"], match.ticks) == (180, 75)
    assert match.record() == RECORD + "\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'game:' line"),
        ("game: pairs", "no 'deal:' line"),
        ("format: 99\n?!", "newer retro"),
        ("format: x", "must be 1"),
        ("game: pairs\ngame: tiles", "line 2: 'game' is given twice"),
        ("game: pairs\nhello", "line 2: expected 'name: value'"),
        ("game: snap\ndeal: 1", "choose from"),
        ("game: pairs\ndeal: 1\nmvoes: 1", "no option 'mvoes'"),
        ("game: pairs\ndeal: 1\nself: 1", "no option 'self'"),
        ("game: tiles\ndeal: 1\nclock: soon", "number of seconds"),
        ("game: pairs\ndeal: 1\nmoves: 1 2 3 3", r"move 4 \('3'\): that card is already face up"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="huge"),
    ],
)
def test_a_broken_record_is_refused_with_the_cause(text, message):
    with pytest.raises(BadRecord, match=message):
        Match.from_record(text)
