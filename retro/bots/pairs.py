"""Pairs: remember every card that has been turned."""

from retro.bots.thinking import Advice, Thinking
from retro.cards import rank_name
from retro.games.pairs import View


def best(view: View) -> Thinking[Advice]:
    yield
    known = {
        place: card.rank
        for place, card in enumerate(view.revealed)
        if card and place not in view.matched
    }
    for place, rank in known.items():
        if view.first is None and list(known.values()).count(rank) == 2:
            return Advice(str(place + 1), f"you have seen both {rank_name(rank)}s")
        if view.first is not None and place != view.first and rank == known[view.first]:
            return Advice(str(place + 1), f"you saw the other {rank_name(rank)} there")
    return Advice(str(view.revealed.index(None) + 1), "not turned yet")
