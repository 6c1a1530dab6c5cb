"""How well a finished game went, in a form that compares two plays of one deal."""

from typing import Any, NamedTuple, assert_never

from retro.games import Game, game_named, rules_of
from retro.support.words import plural

_FORFEITS = {"resign": "resigned", "timeout": "ran out of time"}
_PLACES = ("first", "second", "third")


class Merit(NamedTuple):
    rank: tuple[int, ...]  # The greater rank did better.
    outcome: str  # It follows a name: "won", "came second".
    figures: tuple[str, ...] = ()  # "121 to 98", "in 23 moves"

    @property
    def words(self) -> str:
        """Such as "won by 23 points, 121 to 98"."""
        joined = (f", {each}" if each[0].isdecimal() else f" {each}" for each in self.figures)
        return self.outcome + "".join(joined)


def merit_of(name: str, state: Any, forfeit: str | None) -> Merit:
    """Giving up never ranks above playing on from there. The clock plays no part."""
    rules = rules_of(name)
    forfeit = None if rules.settled(state) else forfeit
    won, score = not forfeit and rules.winner(state) == 0, rules.scores(state)[0]
    outcome = _FORFEITS[forfeit] if forfeit else "won" if won else "lost"
    finished = outcome if forfeit else "finished"
    match game := game_named(name):
        case Game.WHIST:
            from retro.games.whist import FIRST_HAND

            rounds = FIRST_HAND + 1 - len(state.dealt[0])
            return Merit(_by_length(rounds, won, forfeit), outcome, (f"in round {rounds}",))
        case Game.BRAG:
            when = f"after {plural(state.draws, 'draw')}" if state.draws else "at the first deal"
            return Merit(_by_length(state.draws, won, forfeit), outcome, (when,))
        case Game.CRIBBAGE:
            scores, spread = f"{score} to {state.scores[1]}", score - state.scores[1]
            if forfeit:  # The opponent is taken to have reached the end.
                return Merit((score - rules.scale.most,), outcome, (f"at {scores}",))
            return Merit((spread,), outcome, (f"by {plural(abs(spread), 'point')}", scores))
        case Game.CALCULATION:
            # Both programs go by CALC's points, so that they agree on who did better.
            placed = f"{plural(rules.view(state, 0).placed, 'card')} placed"
            return Merit((score,), outcome, (plural(score, "point"), placed))
        case Game.MONTE_CARLO:
            return Merit((score,), outcome, (f"{plural(score, 'card')} taken",))
        case Game.TWENTY_ONES:
            return Merit((score,), outcome, (f"{plural(score, 'card')} played",))
        case Game.SEVENS:
            return Merit((-len(_PLACES) - 1,), outcome) if forfeit else _by_place(state)
        case Game.POKER_PATIENCE:
            return Merit((not forfeit, score), finished, (plural(score, "point"),))
        case Game.HI_LO:
            return Merit((score,), finished, (f"{score} right",))
        case Game.PAIRS | Game.TILES if won:
            return Merit((True, -score), finished, (f"in {plural(score, 'move')}",))
        case Game.PAIRS:
            found = len(rules.view(state, 0).matched) // 2
            return Merit((False, found), outcome, (f"{plural(found, 'pair')} found",))
        case Game.TILES:
            from retro.games.tiles import TARGET

            home = sum(
                card == wanted for card, wanted in zip(state.grid[:-1], TARGET, strict=False)
            )
            return Merit((False, home), outcome, (f"{plural(home, 'card')} in place",))
        case Game.FIND_THE_LADY:
            return Merit((won,), outcome if forfeit else "found her" if won else "missed her")
        case _:
            assert_never(game)


def _by_length(length: int, won: bool, forfeit: str | None) -> tuple[int, ...]:
    """A quicker win is better, and so is a later loss."""
    return (True, -length) if won else (False, length, not forfeit)


def _by_place(state: Any) -> Merit:
    """Between equal places, the cards still held when the first seat went out decide."""
    from retro.games import sevens

    place, held = state.places[0] or sevens.SEATS, sevens.held_when_won(sevens.view(state, 0))
    lead = -held[0] or sum(held)
    margin = f"{plural(abs(lead), 'card')} {'ahead' if lead > 0 else 'behind'}"
    return Merit((-place, lead), f"came {_PLACES[place - 1]}", (margin,))
