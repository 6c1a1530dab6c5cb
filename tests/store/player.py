"""A program for tests to kill or to run twice: `player HOME resume|fresh FIRST_DEAL GAMES`.

It plays short games, and prints 'DEAL MOVES' after each move.
"""

import os
import sys
from pathlib import Path

from retro.match import Match
from retro.store import Store
from retro.store.backends.files import Files
from tests.store.helpers import begin, unfinished

LENGTH = 3  # so that much of the time goes on counting


def play_out(session):
    match = session.match
    while match.turn is not None:
        session.play("H5" if len(match.history) < LENGTH - 1 else "resign")
        os.write(1, f"{match.deal} {len(match.history)}\n".encode())


def main(home, resume, first_deal, games):
    store = Store(Files(Path(home)))
    if resume == "resume" and (session := unfinished(store, "calc")):
        play_out(session)
    for deal in range(int(first_deal), int(first_deal) + int(games)):
        play_out(begin(store, "calc", Match("calculation", deal)))
        store.settings.set(f"player.{first_deal}", deal)
        store.pictures.replace_painted(bytes([1 + deal % 30]) * (32 * 44))
    store.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
