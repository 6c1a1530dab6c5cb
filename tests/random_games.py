"""Seeded games of random legal moves, which reach positions that no sensible player would."""

import random

from retro.cards import random_below
from retro.match import Match


def random_game(game, deal, **options):
    match, rng = Match(game, deal, **options), random.Random(deal)
    while match.turn is not None:
        moves = match.moves()
        match.play(moves[random_below(rng, len(moves))])
    return match


def events_of(match, seat=0):
    return [event for state in match.states for event in match.rules.view(state, seat).events]


def kinds(events):
    return [type(event).__name__ for event in events]
