"""The one-player games in plain words: they tell all that can be seen, and nothing else."""

import random
import re
from datetime import date
from itertools import combinations, pairwise

import pytest

from retro.bots import choose
from retro.cards import PACK, Card, rank_word
from retro.games import tiles
from retro.match import TICKS_A_SECOND
from retro.play import game_options, settings
from retro.store import dates
from tests.cardpro.test_tables import hurried
from tests.games.test_contract import HELD, UNSEEN
from tools.player import Player

BY_WORDS = {card.words: card for card in PACK}
RANKS = {rank_word(rank): rank for rank in range(1, 14)}
CARD = "|".join(BY_WORDS)
# Each table, and the moves that lead to a position with something in every part of it.
MOVES = {"calculation": 14, "fanned": 14, "monte-carlo": 3, "poker-patience": 1, "hi-lo": 10}
MOVES |= {"pairs": 13, "tiles": 2, "find-the-lady": 0, "twenty-ones": 9}


def opened(name, deal=7):
    store = hurried()
    settings.FANNED.set(store, name == "fanned")
    player = Player("calculation" if name == "fanned" else name, deal, store)
    player.ready()
    return player


def told(player):
    reading = player.app.reading()
    return reading.sentences(), [control.label for control in reading.controls]


def named(*texts):
    return {BY_WORDS[words] for words in re.findall(CARD, " ".join(texts))}


def in_sight(player):
    """The card that lies uppermost at each point of the table."""
    return [*filter(None, {place[2:4]: place.card for place in player.table.places()}.values())]


def exchanged(thing, one, other):
    """The state with two cards in each other's places."""
    if isinstance(thing, Card):
        return {one: other, other: one}.get(thing, thing)
    if not isinstance(thing, tuple):
        return thing
    parts = [exchanged(part, one, other) for part in thing]
    return thing._make(parts) if hasattr(thing, "_make") else tuple(parts)


class Position:
    """A game after some moves, whose state can be replaced before its table is opened again."""

    def __init__(self, name):
        self.player = player = opened(name)
        self.match = match = player.match
        for _ in range(MOVES[name]):
            move = match.moves()[-1 if match.game == "calculation" else 0]
            match.play(choose(match.game, match.view()) if name == "pairs" else move)
        self.state = match.state
        self.words = self.told_of(self.state)
        self.seen = in_sight(player)

    def told_of(self, state):
        self.match.states[-1] = state
        self.player.app.router.resume(self.player.table.session)
        return told(self.player)

    def with_exchange(self, one, other):
        return self.told_of(exchanged(self.state, one, other))


@pytest.mark.parametrize("name", MOVES)
def test_every_card_in_sight_changes_the_words_and_no_hidden_card_does(name):
    position = Position(name)
    game, seen = position.match.game, position.seen
    unseen = list(UNSEEN[game](position.state, 0))
    hidden = [card for card in HELD[game](position.state) if card not in seen]
    assert len(seen) >= 3 and not set(seen) & set(unseen)
    for one, other in [*pairwise(seen), *zip(seen, hidden, strict=False)]:
        assert position.with_exchange(one, other) != position.words, (one, other)
    # A card that was seen and is now covered or face down is no more told than an unseen one.
    for one, other in list(pairwise(hidden or unseen))[::3]:
        assert position.with_exchange(one, other) == position.words, (one, other)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("calculation", lambda s: s._replace(hand=s.hand[:-1])),
        ("calculation", lambda s: s._replace(wastepiles=tuple(p[1:] for p in s.wastepiles))),
        ("monte-carlo", lambda s: s._replace(cards=s.cards[:-2])),
        ("monte-carlo", lambda s: s._replace(removed=s.removed[2:])),
        ("hi-lo", lambda s: s._replace(outcomes=(*s.outcomes[:-1], "equal"))),
        ("pairs", lambda s: s._replace(turned=s.turned[:2] + s.turned)),
        ("tiles", lambda s: s._replace(moves_taken=9)),
        ("twenty-ones", lambda s: s._replace(passes=s.passes + 1)),
        ("twenty-ones", lambda s: s._replace(pack=s.pack[:-1])),
    ],
)
def test_every_count_changes_the_words(name, change):
    position = Position(name)
    assert position.told_of(change(position.state)) != position.words


def test_a_pile_too_long_to_fan_is_told_by_rank_and_colour_as_it_is_shown():
    player = opened("fanned")
    for _ in range(18):
        player.do("key 5")
    (pile,) = (each for each in player.look()["table"] if each.startswith("Pile 5"))
    assert len(named(pile)) == 1 and pile.endswith("red three, black ten and black queen.")


@pytest.mark.slow
@pytest.mark.parametrize("name", MOVES)
def test_no_frame_of_a_game_names_a_card_that_is_not_on_show(name):
    player, rng, shown = opened(name), random.Random(1), set()
    match, heard = player.match, []

    def check():
        nonlocal shown
        sentences, labels = told(player)
        now, view = set(in_sight(player)), match.view()
        last_turn = {view.revealed[place] for place in view.missed} if name == "pairs" else set()
        assert named(*sentences, *labels) <= now | last_turn
        # The news may name a card as it is covered or taken away.
        assert named(*player.listen()) <= now | shown
        assert not named(*sentences, *labels) & set(UNSEEN[match.game](match.state, 0))
        shown = now
        return bool(player.spots) and not player.table.flows.running

    player.until(check)
    while match.turn is not None and len(match.history) < 50:
        heard.append(repr(told(player)))
        player.make(rng.choice(match.moves()))
        player.until(check)
    assert len(set(heard)) == len(heard) or name == "poker-patience"


# Players who have only `labels` and `table`. Each yields patterns for the labels to choose.


class Blind:
    def __init__(self, player):
        self._player = player

    def read(self):
        self._player.until(lambda: set(self._player.spots) - {"menu"})
        look = self._player.look()
        self.labels, self.text = look["labels"], "\n".join(look["table"])

    def find(self, pattern):
        return re.findall(pattern, self.text)

    def play(self, strategy):
        self.read()
        for pattern in strategy(self):
            (spot,) = (name for name, label in self.labels.items() if re.search(pattern, label))
            self._player.use(spot)
            self.read()
            if "Same deal" in self.labels.values():
                return self.text.partition("\n")[0]
        raise AssertionError("the game has not ended")


def calculation(blind):
    for _ in range(100):
        if fits := blind.find(r"(?:It|(pile \d)) fits foundations? (\d)"):
            yield from (f"^{fits[0][0] or 'hand'}", f"^foundation {fits[0][1]}")
        else:
            (left,) = blind.find(r"The pack has (\w+)")
            yield from ("^hand", f"^pile {5 + len(left) % 4}")


def monte_carlo(blind):
    for _ in range(26):
        pairs = (
            pair
            for line in blind.find(r"(?m)^\w+s: .*")
            for pair in combinations(re.findall(r"row (\d), column (\d)", line), 2)
            if all(abs(int(a) - int(b)) <= 1 for a, b in zip(*pair, strict=True))
        )
        yield from (f"row {row}, column {column}" for row, column in next(pairs))


def poker_patience(blind):
    """Puts the cards in order of rank."""
    for place, card in enumerate(sorted(named(blind.text))):
        where = f"row {place // 5 + 1}, column {place % 5 + 1}"
        if f"{card.words}, {where}" not in blind.labels.values():
            yield from (card.words, where)
    yield "^Done"


def hi_lo(blind):
    for _ in range(42):
        (rank,) = blind.find(r"Higher or lower than the (\w+)")
        yield "Higher" if 1 < RANKS[rank] < 8 else "Lower"


def pairs(blind):
    ranks = {}

    def turn(number):
        yield f"^card {number},"
        ranks.update(blind.find(r"Card (\d+) (?:is|was) the (\w+)"))

    for number in map(str, range(1, 25)):
        yield from turn(number)
    for first, second in combinations(list(ranks), 2):
        is_left = not any(re.match(f"card {first},.*matched", it) for it in blind.labels.values())
        if is_left and ranks[first] == ranks[second]:
            yield from turn(first)
            yield from turn(second)


def slide_tiles(blind):
    for _ in range(300):
        cells = ", ".join(blind.find(r"Row \d: (.*)\.")).split(", ")
        move = choose("tiles", tiles.State(tuple(map(BY_WORDS.get, cells))))
        (card,) = (card for card in PACK if str(card) == move)
        yield f"{card.words}.*slides"


def find_the_lady(blind):
    yield "^Start"
    (place,) = blind.find(r"The queen starts in place (\d)")
    for one, other in blind.find(r"swap: (\d) and (\d)"):
        place = {one: other, other: one}.get(place, place)
    yield f"^place {place}"


def twenty_ones(blind):
    for _ in range(52):
        (rank,) = blind.find(r"Where does the (\w+)")
        totals = dict.fromkeys("12345", "0") | dict(blind.find(r"Column (\d) makes (\d+)"))
        after = {column: int(total) + min(RANKS[rank], 10) for column, total in totals.items()}
        best = max(after, key=lambda it: (after[it] == 21, after[it] == 11, -after[it]))
        yield f"^column {best}" if after[best] <= 21 else "^pass"


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "strategy", "ending"),
    [
        slow("monte-carlo", monte_carlo, "Blocked|You win"),
        slow("find-the-lady", find_the_lady, "You win"),
        slow("calculation", calculation, "No more moves. You placed [1-9]"),
        slow("fanned", calculation, "No more moves. You placed [1-9]"),
        slow("poker-patience", poker_patience, "Finished"),
        slow("hi-lo", hi_lo, r"[6-9]\d% right"),
        slow("pairs", pairs, "You win"),
        slow("tiles", slide_tiles, "You win"),
        slow("twenty-ones", twenty_ones, "You win|No room"),
    ],
)
def test_a_whole_game_is_played_from_the_words_alone(name, strategy, ending):
    assert re.match(ending, Blind(opened(name)).play(strategy))


# What is announced


def heard(player, *spots):
    player.listen()
    player.use(*spots)
    player.ready()
    return " ".join(player.listen())


def test_a_choice_a_refusal_a_move_and_the_coach_are_announced():
    player = opened("calculation")
    assert player.listen()[:2] == ["Calculation.", "This is deal 7."]
    assert heard(player, "H") == "You chose the queen of clubs. Now choose where it goes."
    assert heard(player, "H").startswith("No card is chosen now.")
    assert heard(player, "H", "1").startswith("Foundation 1 needs a 2.")
    assert heard(player, "H", "5") == "Queen of clubs to pile 5. Your hand has the ten of clubs."
    assert player.look()["labels"]["5"] == "pile 5, one card, queen of clubs on top"
    undone = heard(player, "undo")
    assert undone.startswith("Undone: queen of clubs from the hand to pile 5. This game counts as")
    assert heard(player, "redo").startswith("Redone. Queen of clubs to pile 5.")
    assert heard(player, "hint").startswith("Hint. Ten of clubs from the hand to pile")
    again = Player("calculation", store=player.store)
    assert "assisted. The game goes on where you left it." in heard(again, "resume")


def test_the_demo_tells_each_move_once():
    player = opened("hi-lo")
    player.use("demo", "yes")
    player.until(lambda: player.match.history)
    player.do("key X")
    news = player.listen()
    assert news[-2:] == ["Right! It is the ten of clubs. Your score is 1.", "The demo has stopped."]
    assert "The demo is playing. Any key stops it." in news and "Lower" not in " ".join(news)


def test_the_daily_deal_is_dated(monkeypatch):
    monkeypatch.setattr(dates, "today", lambda: date(2027, 3, 14))
    player = Player("tiles", daily=True)
    assert "This is the daily deal of 14 March 2027." in player.look()["table"]
    assert "choose No clock" in " ".join(player.listen())


def test_the_clock_warns_three_times_and_its_words_seldom_change():
    game_options.remember(store := hurried(), "twenty-ones", {"seconds": 70})
    player, news, tables = Player("twenty-ones", 7, store), [], set()
    assert "You have 1 minute 10 seconds." in player.listen()
    for second in range(70):
        player.match.ticks = (second + 1) * TICKS_A_SECOND - 1
        player.frame()
        news += player.listen()
        tables.add(repr(told(player)))
    assert news == ["1 minute left.", "30 seconds left.", "10 seconds left."] and len(tables) == 8


def test_every_swap_is_announced_in_order_and_none_gives_the_queen_away():
    player = opened("find-the-lady")
    player.use("start")
    player.until(lambda: "1" in player.spots)
    news = [each for each in player.listen() if "swap:" in each]
    assert [tuple(int(n) - 1 for n in re.findall(r"\d", each)) for each in news] == [
        tuple(sorted(swap)) for swap in player.match.view().swaps
    ]
    sentences, labels = told(player)
    assert sentences[2:22] == news and not named(*sentences, *labels)
    assert "swap" not in heard(player, "1") + " ".join(told(player)[0])


def test_pairs_tells_the_last_turn_and_no_earlier_one():
    player = opened("pairs")
    assert heard(player, "1", "2").endswith("Card 2 is the eight of diamonds. No match.")
    assert len(named(*told(player)[1])) == 2
    player.until(lambda: "1" in player.spots)
    sentences, labels = told(player)
    assert "Card 1 was the king of clubs." in sentences and not named(*labels)
    player.use("3")
    assert named(*told(player)[0]) == {BY_WORDS["ten of clubs"]}
