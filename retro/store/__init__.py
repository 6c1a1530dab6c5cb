"""Settings, pictures, saved games and results, in files or in a browser's storage."""

from retro.store.backends.files import home
from retro.store.cycle import UnfinishedGames
from retro.store.session import Session, Uncounted
from retro.store.statistics import Result, Statistics, Tally
from retro.store.store import Store, open_store

__all__ = [
    "Result",
    "Session",
    "Statistics",
    "Store",
    "Tally",
    "Uncounted",
    "UnfinishedGames",
    "home",
    "open_store",
]
