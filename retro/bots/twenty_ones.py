"""Twenty 1s: count the cards, and after each move play out imagined packs by a rule of thumb."""

from functools import cache

from retro.bots.memory import per_game
from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import ACE, PACK, Card, Cards, permuted
from retro.games.rules import replaced, without
from retro.games.twenty_ones import FULL_COLUMN, TARGET, View, clears, moves, total, totals

PACKS = 60
WIN = 30
_UNIT = f"further cards played, plus {WIN} for a win and 2 for each pass that it leaves"
_CARDS_A_SLICE = 700

Column = tuple[int, int, bool]  # its total, its number of cards, and whether it has an ace
EMPTY: Column = (0, 0, False)


def best(view: View) -> Thinking[Advice]:
    card = view.card
    assert card, "the game is over"
    on_table = (other for column in view.columns for other in column)
    unseen = sorted(total((other,)) for other in without(PACK, card, *view.gone, *on_table))
    columns = tuple(map(summary, view.columns))
    # A 21 is always taken. Of moves that come to the same thing, the first is kept.
    outcomes: dict[tuple[tuple[Column, ...], int], str] = {}
    for move in [move for move in moves(view) if _makes_21(view, card, move)] or moves(view):
        after = columns
        if move != "pass":
            index = int(move) - 1
            after = replaced(columns, index, summary((*view.columns[index], card)))
        outcomes.setdefault((tuple(sorted(after)), view.passes - (move == "pass")), move)

    rng, merit, work = rng_from(columns, unseen), dict.fromkeys(outcomes.values(), 0), 0
    for _ in range(PACKS if len(outcomes) > 1 else 0):
        pack = permuted(unseen, rng)
        for (after, passes), move in outcomes.items():
            merit[move] += _played_out(list(after), passes, pack)
            work += len(pack) + 5
            if work >= _CARDS_A_SLICE:
                work = 0
                yield
    move = max(merit, key=merit.__getitem__)
    advice = Advice(move, _reason(view, card, move))
    return advice.among({m: merit[m] / PACKS for m in merit}, _UNIT) if len(merit) > 1 else advice


def summary(cards: Cards) -> Column:
    if clears(cards):
        return EMPTY
    return total(cards), len(cards), any(card.rank == ACE for card in cards)


@per_game
@cache
def adding(column: Column, points: int) -> tuple[int, Column]:
    """The rule of thumb: clear a column, or make 11, or keep low. 0 if the card does not fit."""
    so_far, cards, has_ace = column
    new_total, has_ace = so_far + points, has_ace or points == 1
    if new_total > TARGET:
        return 0, column
    if new_total == TARGET or (has_ace and new_total == 11) or cards + 1 == FULL_COLUMN:
        return 100 + so_far, EMPTY
    return 50 if new_total == 11 else 30 - new_total, (new_total, cards + 1, has_ace)


def _played_out(columns: list[Column], passes: int, pack: list[int]) -> int:
    for played, points in enumerate(pack):
        keenest, chosen, becomes = 0, 0, EMPTY
        for index, column in enumerate(columns):
            keenness, after = adding(column, points)
            if keenness > keenest:
                keenest, chosen, becomes = keenness, index, after
        if keenest:
            columns[chosen] = becomes
        elif passes:
            passes -= 1
        else:
            return played
    return len(pack) + WIN + 2 * passes


def _makes_21(view: View, card: Card, move: str) -> bool:
    return move != "pass" and TARGET in totals((*view.columns[int(move) - 1], card))


def _reason(view: View, card: Card, move: str) -> str:
    if move == "pass":
        return (
            "it fits no column" if moves(view) == ["pass"] else f"did best in {PACKS} trial games"
        )
    if _makes_21(view, card, move):
        return "makes 21"
    column = (*view.columns[int(move) - 1], card)
    if clears(column):
        return "five cards clear the column"
    return "makes 11: a ten would clear it" if total(column) == 11 else ""
