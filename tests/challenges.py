"""Codes and games for the tests of challenges."""

from pathlib import Path

from retro import record
from retro.bots import choose
from retro.match import Match
from retro.play.challenges import code_for

_FOLDER = Path(__file__).parent / "data" / "challenges"
SAMPLES = sorted(path.stem for path in _FOLDER.iterdir())


def sample(game):
    """A code of version 1, the name in it, and the record that it was made from."""
    text = (_FOLDER / f"{game}.txt").read_text(encoding="utf-8")
    code, _, name = text.partition("\n")[0].removeprefix("# ").partition(" ")
    return code, name, record.read(text)


def code_of(match, name="", **notes):
    return code_for(match.as_record()._replace(notes=notes), name)


def bots_game(game, deal, level="best", **options):
    match = Match(game, deal, **options)
    while match.turn is not None:
        match.play(choose(game, match.view(match.turn), level))
    return match


def resigned(game, deal, **options):
    match = Match(game, deal, **options)
    match.play("resign")
    return match
