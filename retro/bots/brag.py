"""Seven Card Brag players."""

from retro.bots.thinking import Advice, Thinking
from retro.games.brag import FIRST, SECOND, View, move_for, splits, strength


def gentle(view: View) -> Thinking[Advice]:
    """Make the best first hand, then the best second hand from what is left."""
    yield
    split = max(splits(view.hand), key=lambda s: (strength(s[FIRST]), strength(s[SECOND])))
    return Advice(move_for(split))


best = gentle
