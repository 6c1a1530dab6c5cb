"""A way to each of CALC's screens, in each state that has words or spots of its own."""

from datetime import timedelta

from retro.machines.program import Host
from retro.play import settings
from retro.store import Store, dates
from tests.calc.player import WIN, Player
from tests.challenges import code_of, resigned
from tests.store.helpers import lose, play, win

_LAST_OF_THE_HAND = max(at for at, move in enumerate(WIN, 1) if move[0] == "H")


def after(moves, store=None):
    """At the table of a game that was resumed, which is quicker than playing it."""
    store = store or Store.in_memory()
    play(store, moves)
    return Player(None, store).keys("R")


def with_pencil(moves=()):
    player = after(moves) if moves else Player()
    settings.PENCIL_MARKS.set(player.store, True)
    player.program.repaint()
    return player


def in_lesson(number, player=None):
    """At its first move."""
    player = (player or Player()).tap(f"menu school lesson-{number}")
    while "go-on" in player.spots:
        player.tap("go-on")
    return player


def wrong_move():
    """The first card of the second lesson is laid with no mark."""
    return in_lesson(2).keys("5")


def lesson_done(number, player=None):
    player = in_lesson(number, player)
    while "hint" in player.spots:
        player.keys("F5 RETURN")
    return player


def with_games(count):
    store = Store.in_memory()
    win(store)
    for deal in range(1, count):
        lose(store, deal)
    return Player(store=store)


def _two_saved():
    return Player(None, Player(7, Player().keys("5").store).keys("5").store)


def _past_daily():
    player = Player()
    player.program.daily(dates.today() - timedelta(1))
    return player.keys("5")


def _notice():
    player = Player()
    player.program.notify("The disk is full.")
    return player


def _leaving():
    def refuse(*arguments, **keywords):
        raise OSError(28, "No space left on device")

    player = Player()
    player.store.backend.write = refuse
    player.keys("5").program.ask_to_leave()
    return player


def _challenge(code=None):
    player = Player(None)
    player.program.open_challenge(code or code_of(resigned("calculation", 7), "Ann"))
    return player


SCENES = {
    "title": lambda: Player(None),
    "game": lambda: Player(None).keys("X"),
    "play": lambda: Player(None).keys("X X"),
    "rules": lambda: Player().keys("H"),
    "rules in a browser": lambda: Player(host=Host("browser")).keys("H"),
    "resume": _two_saved,
    "resume a daily": lambda: Player(None, _past_daily().store),
    "table": lambda: Player().keys("5 4 6 7 7 5 8 5 5 6 7 F7"),
    "as the manual": lambda: Player().keys("5").tap("menu options as-manual back"),
    "past daily": _past_daily,
    "notice": _notice,
    "hint": lambda: Player().keys("F5").wait_for("Hint:"),
    "demo": lambda: Player().keys("F6").wait_for("Demo:"),
    "finish": lambda: after(WIN[:_LAST_OF_THE_HAND]).wait_for("Finish"),
    "question": lambda: _past_daily().keys("F5"),
    "menu": lambda: Player().keys("F10"),
    "options": lambda: Player().keys("F10 O"),
    "deal": lambda: Player().keys("F9 7"),
    "finding a deal": lambda: Player().tap("menu options winnable-only back").keys("Q X"),
    "quit": lambda: Player().keys("5 4 Q"),
    "won": lambda: after(WIN[:-1]).finish(WIN[-1:]),
    "dead end": lambda: after(["H5"] * 47).finish(["H5"]),
    "more": lambda: Player().keys("5 Q F6"),
    "share": lambda: Player().keys("5 Q F8"),
    "name": lambda: Player().keys("5 Q F8 N A"),
    "reviewing": lambda: Player().keys("Q F5"),
    "review": lambda: after([*WIN[:-3]]).keys("Q F5").wait_for("Play on from here"),
    "school": lambda: with_pencil().keys("F10 L"),
    "five rules": lambda: Player(None).keys("F6 R"),
    "marks": lambda: with_pencil().keys("3 7 4 2"),
    "pencil": lambda: with_pencil(["H5", "H5", "H6"]).keys("P 5 1"),
    "guide": lambda: after(WIN[:30]).tap("menu school guide back"),
    "introduction": lambda: Player(None).keys("F6 2 RETURN"),
    "lesson": lambda: in_lesson(2),
    "wrong move": wrong_move,
    "lesson done": lambda: lesson_done(5),
    "no statistics": lambda: Player().keys("F10 S"),
    "statistics": lambda: with_games(4).keys("F10 S"),
    "no history": lambda: Player().keys("F10 S F5"),
    "history": lambda: with_games(43).keys("F10 S F5 PAGEDOWN"),
    "watching": lambda: Player().keys("5 4 6 Q F10 S F5 W RIGHT"),
    "watched": lambda: with_games(1).keys("F10 S F5 RETURN"),
    "calendar": lambda: _past_daily().keys("Q F10 D"),
    "challenge": _challenge,
    "two results": lambda: _challenge().keys("P 5 Q"),
    "a cut challenge": lambda: _challenge("R1ZZ"),
    "leaving": _leaving,
    "closing": lambda: Player().keys("Q Q"),
}
