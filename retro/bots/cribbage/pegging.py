"""Which card to play: a search to the end of the play, over the other seat's likely hands.

The search only ever splits a set of hands by what the other seat does, so it never acts on a
card that it could not know. Its positions are bare arguments, which halves its time.
"""

from collections.abc import Iterable

from retro.bots.cribbage.belief import BITS, BY_THE_BOOK, EVERY_HAND, WARY, Belief, believe
from retro.bots.cribbage.board import Outlook
from retro.bots.cribbage.ranks import VALUES, Ranks, extend, habits, ranks_of
from retro.bots.cribbage.tables import CERTAIN, KEEPS, Tables
from retro.bots.thinking import Thinking
from retro.cards import Card
from retro.games.cribbage import GAME, View, playable
from retro.games.cribbage_scoring import LIMIT, show_items, total

CHANCE_WEIGHT = 4  # The lead in points is added, and settles games that are all but decided.
_WON = CHANCE_WEIGHT * CERTAIN + 2 * GAME
_MOST_FOR_A_CARD = 15
_WORK_A_SLICE = 750
_US, _THEM, _NOBODY = range(3)


class _Search:
    """Each value is our chance of winning out of _WON, summed over a set of their hands.

    `hand` is ours, and they have `left` cards. `last` is who played last to this pile.
    """

    def __init__(self, view: View, tables: Tables, starter: Card, belief: Belief) -> None:
        self._pegging, self._book = view.pegging, tables.book
        self._holds, self._keeps, self._sums = belief.holds, belief.keeps, belief.sums
        self._used = [0] * 14  # by rank, what they have played on the way to this position
        self._spent = 0  # the sum of those ranks
        self._held = [masks[0] for masks in belief.holds]  # by rank, the hands that still have it
        self._outlook = Outlook(tables, view.seat == view.dealer, belief.shows)
        played = tuple(play.card for play in view.played if play.seat == view.seat)
        self._show = total(show_items(view.hand + played, starter))
        self._values: dict[tuple[int, int], int] = {}
        self._endings: dict[tuple[Ranks, int, Ranks, int], dict[int, tuple[int, int]]] = {}
        self._work = 0

    def _value(self, mine: int, theirs: int) -> int:
        value = self._values.get((mine, theirs))
        if value is None:
            value = self._values[mine, theirs] = self._worth(mine, theirs)
            self._work += 40
        return value

    def _worth(self, mine: int, theirs: int) -> int:
        if mine >= GAME or theirs >= GAME:
            return _WON if mine >= GAME else 0
        chance = self._outlook.chance(mine + self._show, theirs)
        return CHANCE_WEIGHT * chance + GAME + mine - theirs

    def our_turn(
        self,
        options: Iterable[int],
        hand: Ranks,
        left: int,
        count: int,
        tail: Ranks,
        last: int,
        mine: int,
        theirs: int,
        hands: int,
    ) -> Thinking[int]:
        """The value of the best of the options, which are ranks in our hand."""
        self._work += 2
        if self._work >= _WORK_A_SLICE:
            self._work = 0
            yield
        if theirs >= GAME or not (hand or left or count):
            return self._value(mine, theirs) * hands.bit_count()
        best = previous = None
        for rank in options:
            after = count + VALUES[rank]
            if after > LIMIT or rank == previous:
                continue
            points, longer = extend(tail, rank, self._pegging)
            score = mine + points + 2 * (after in (15, LIMIT))
            place, previous, player = hand.index(rank), rank, _US
            rest = hand[:place] + hand[place + 1 :]
            if after == LIMIT:
                after, longer, player = 0, (), _NOBODY
            if left == 1 and len(rest) < 2 and score < GAME - _MOST_FOR_A_CARD:
                value = self._ending(rest, after, longer, player, score, theirs, hands)
            else:
                turn = self._their_turn(rest, left, after, longer, player, score, theirs, hands)
                value = yield from turn
            if best is None or value > best:
                best = value
        if best is not None:
            return best
        if last == _US:
            count, tail, last, mine = 0, (), _NOBODY, mine + 1
        return (yield from self._their_turn(hand, left, count, tail, last, mine, theirs, hands))

    def _their_turn(
        self,
        hand: Ranks,
        left: int,
        count: int,
        tail: Ranks,
        last: int,
        mine: int,
        theirs: int,
        hands: int,
    ) -> Thinking[int]:
        if mine >= GAME:
            return self._value(mine, theirs) * hands.bit_count()
        value, used, held = 0, self._used, self._held
        for rank, group in self._replies(left, count, tail, hands).items() if left else ():
            hands ^= group
            points, longer = extend(tail, rank, self._pegging)
            after, player = count + VALUES[rank], _THEM
            score = theirs + points + 2 * (after in (15, LIMIT))
            if after == LIMIT:
                after, longer, player = 0, (), _NOBODY
            used[rank] += 1
            self._spent += rank
            before, held[rank] = held[rank], self._holds[rank][used[rank]]
            turn = self.our_turn(hand, hand, left - 1, after, longer, player, mine, score, group)
            value += yield from turn
            used[rank] -= 1
            self._spent -= rank
            held[rank] = before
        if hands:  # The hands that are left cannot play.
            if last == _THEM:
                count, tail, last, theirs = 0, (), _NOBODY, theirs + 1
            turn = self.our_turn(hand, hand, left, count, tail, last, mine, theirs, hands)
            value += yield from turn
        return value

    def _replies(self, left: int, count: int, tail: Ranks, hands: int) -> dict[int, int]:
        """By rank, the hands that would play it."""
        self._work += 4
        groups: dict[int, int] = {}
        if left == 4:
            for kept, mask in self._keeps.items():
                rank = self._book[KEEPS * tail[0] + kept]
                groups[rank] = groups.get(rank, 0) | mask & BY_THE_BOOK
            hands &= ~BY_THE_BOOK
            groups = {rank: group for rank, group in groups.items() if group}
            self._work += 100
        wary, plain = habits(count, tail, self._pegging)
        held, wary_hands = self._held, hands & WARY
        for order, undecided in ((wary, wary_hands), (plain, hands ^ wary_hands)):
            for rank in order:
                if not undecided:
                    break
                if group := undecided & held[rank]:
                    groups[rank] = groups.get(rank, 0) | group
                    undecided ^= group
        return groups

    def _ending(
        self, hand: Ranks, count: int, tail: Ranks, last: int, mine: int, theirs: int, hands: int
    ) -> int:
        """A short cut for their turn, when neither seat has a choice left and we cannot peg out."""
        known = self._endings.setdefault((hand, count, tail, last), {})
        value = 0
        while hands:
            rank = self._sums[hands.bit_length() - 1] - self._spent  # one hand's last card
            group = hands & self._held[rank]
            hands ^= group
            if rank not in known:
                known[rank] = _last_cards([sum(hand), rank], count, tail, last, self._pegging)
                self._work += 2
            ours, others = known[rank]
            value += self._value(mine + ours, theirs + others) * group.bit_count()
            self._work += 1
        return value


def _last_cards(
    cards: list[int], count: int, tail: Ranks, last: int, pegging: str
) -> tuple[int, int]:
    """What each seat pegs when it has this one rank, or 0 for none, and it is their turn."""
    points, seat = [0, 0], _THEM
    while count or cards[_US] or cards[_THEM]:
        rank = cards[seat]
        if rank and count + VALUES[rank] <= LIMIT:
            scored, tail = extend(tail, rank, pegging)
            count, last, cards[seat] = count + VALUES[rank], seat, 0
            points[seat] += scored + 2 * (count in (15, LIMIT))
        elif last == seat:
            points[seat] += 1
            count = LIMIT
        if count == LIMIT:
            count, tail, last = 0, (), _NOBODY
        seat = 1 - seat
    return points[_US], points[_THEM]


class _PointSearch(_Search):
    """Each value is our lead in points, in place of our chance."""

    def _worth(self, mine: int, theirs: int) -> int:
        return mine - theirs


def card_chances(view: View, tables: Tables, starter: Card) -> Thinking[dict[Card, float]]:
    """The chance of winning the game after each card that fits, from the highest card down."""
    values = yield from _values(_Search, view, tables, starter)
    cards = sorted(playable(view.hand, view.count), key=lambda card: (-card.rank, card.suit))
    return {card: values[card.rank] / (BITS * _WON) for card in cards}


def expected_points(view: View, tables: Tables, starter: Card) -> Thinking[dict[Card, int]]:
    """What each card gains over the other seat by the end of the play, in hundredths."""
    values = yield from _values(_PointSearch, view._replace(scores=(0, 0)), tables, starter)
    return {card: 100 * values[card.rank] // BITS for card in playable(view.hand, view.count)}


def _values(
    kind: type[_Search], view: View, tables: Tables, starter: Card
) -> Thinking[dict[int, int]]:
    """The search's value for each rank that we can play."""
    search = kind(view, tables, starter, (yield from believe(view, tables, starter)))
    yield
    tail: Ranks = ()
    for card in view.pile:
        tail = extend(tail, card.rank, view.pegging)[1]
    seat, other = view.seat, 1 - view.seat
    scores = view.scores[seat], view.scores[other]
    at = ranks_of(view.hand), view.sizes[other], view.count, tail, _NOBODY
    values = {}
    for rank in dict.fromkeys(ranks_of(playable(view.hand, view.count))):
        values[rank] = yield from search.our_turn([rank], *at, *scores, EVERY_HAND)
    return values
