"""Settings, pictures, saved games and results, in files or in a browser's storage."""

from retro.store.backends.files import home
from retro.store.store import Store, open_store

__all__ = ["Store", "home", "open_store"]
