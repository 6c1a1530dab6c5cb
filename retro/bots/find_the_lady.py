"""Find the Lady: every swap is made in plain sight, so just watch."""

from retro.bots.thinking import Advice, Thinking
from retro.games.find_the_lady import LADY, View


def best(view: View) -> Thinking[Advice]:
    yield
    return Advice(str(view.row_after().index(LADY) + 1), "her last move ended there")
