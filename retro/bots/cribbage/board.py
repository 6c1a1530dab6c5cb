"""Playing the board: from points to the chance of winning the game."""

from collections.abc import Callable, Iterable
from operator import mul

from retro.bots.cribbage.tables import CERTAIN, PEGGED, Row, Tables
from retro.games.cribbage import GAME


class Outlook:
    """One seat's chance of winning once the pegging is over and the show is still to come."""

    def __init__(self, tables: Tables, dealing: bool, their_hand: Row) -> None:
        """their_hand holds the chance of each score for the other seat's hand."""
        self._wins = tables.wins
        self._dealing = dealing
        self._their_hand = [(points, odds) for points, odds in enumerate(their_hand) if odds]
        self._dealer_adds = tables.crib if dealing else _added(their_hand, tables.crib)
        self._chances: dict[tuple[int, int], int] = {}
        self._dealer_chances: dict[tuple[int, int], int] = {}

    def chance(self, mine: int, theirs: int) -> int:
        """The chance out of CERTAIN. `mine` includes our hand, but `theirs` lacks their hand."""
        known = self._chances.get((mine, theirs))
        if known is None:
            if self._dealing:
                known = sum(
                    [odds * self._dealer_chance(mine, theirs + n) for n, odds in self._their_hand]
                )
                known //= CERTAIN
            else:
                known = CERTAIN - self._dealer_chance(theirs, mine)
            self._chances[mine, theirs] = known
        return known

    def _dealer_chance(self, dealer: int, pone: int) -> int:
        """The dealer's chance of winning once the non-dealer has shown."""
        if pone >= GAME:
            return 0
        known = self._dealer_chances.get((dealer, pone))
        if known is None:
            known = dealers_chance(self._wins, self._dealer_adds, dealer, pone)
            self._dealer_chances[dealer, pone] = known
        return known


def dealers_chance(wins: Row, adds: Row, dealer: int, pone: int) -> int:
    """When only the dealer has more to show. `adds` holds the chance of each score for that."""
    next_deal = wins[pone * GAME + dealer : (pone + 1) * GAME]
    return weighted(adds, next_deal) + sum(adds[max(0, GAME - dealer) :])


def after_pegging(
    tables: Tables, dealing: bool, mine: int, theirs: int, at_the_show: Callable[[int, int], int]
) -> list[int]:
    """Our chance of winning after each run of pegging, in the order of `Tables.pegging`."""
    pone, dealer = (theirs, mine) if dealing else (mine, theirs)
    chances = []
    for pones in range(pone, pone + PEGGED):
        for dealers in range(dealer, dealer + PEGGED):
            if pones < GAME and dealers < GAME:
                chance = at_the_show(dealers, pones) if dealing else at_the_show(pones, dealers)
            else:
                first = CERTAIN * (dealers >= GAME)
                if min(pones, dealers) >= GAME:
                    first = tables.races[(GAME - pone) * PEGGED + GAME - dealer]
                chance = first if dealing else CERTAIN - first
            chances.append(chance)
    return chances


def weighted(chances: Row, values: Iterable[int]) -> int:
    """The sum of each value times its chance."""
    total: int = sum(map(mul, chances, values))
    return total // CERTAIN


def as_chances(weights: list[int]) -> Row:
    """Weights scaled to add up to CERTAIN, without the zeros at the end."""
    whole = sum(weights)
    chances = [weight * CERTAIN // whole for weight in weights]
    chances[chances.index(max(chances))] += CERTAIN - sum(chances)
    while not chances[-1]:
        chances.pop()
    return tuple(chances)


def _added(first: Row, second: Row) -> Row:
    """The chances of the sum of two independent scores."""
    weights = [0] * (len(first) + len(second))
    for points, odds in enumerate(first):
        for more, further_odds in enumerate(second):
            weights[points + more] += odds * further_odds
    return as_chances(weights)
