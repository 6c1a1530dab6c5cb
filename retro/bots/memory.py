"""Frees one game's tables and weights when another game is played."""

from collections.abc import Callable
from typing import Any, TypeVar

Cache = TypeVar("Cache")
_clearers: list[Callable[[], None]] = []
_game = ""


def per_game(cache: Cache) -> Cache:
    """Takes a function with a `functools` cache, or a list or dictionary that serves as one."""
    kept: Any = cache
    _clearers.append(kept.clear if isinstance(kept, list | dict) else kept.cache_clear)
    return cache


def switch_to(game: str) -> None:
    global _game
    if game != _game:
        _game = game
        forget()


def forget() -> None:
    for clear in _clearers:
        clear()
