"""How long things take: the count of frames, the speed profile, and the animation settings."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from retro.machines import speed
from retro.play import settings
from retro.store import Store


class Pace:
    def __init__(self, store: Store, folder: Path | None, notify: Callable[[str], None]) -> None:
        self.frame = 0
        self.profiles_folder = folder
        self._store, self._notify = store, notify

    @cached_property
    def profile(self) -> speed.Profile:
        """Read when first needed, as the TOML parser is slow to import."""
        try:
            return speed.named(settings.SPEED.get(self._store), self.profiles_folder)
        except ValueError as fault:
            cause = str(fault).replace(f"{self.profiles_folder}", "profiles")
            self._notify(f"Using the {speed.DEFAULT}: {cause}")
            return speed.named(speed.DEFAULT, None)

    def frames(self, usual: int) -> int:
        """An animation's length, which the 'quicker animation' setting shortens."""
        return (usual + 2) // 3 if settings.QUICK.get(self._store) else usual

    def blink(self, period: int = 16) -> bool:
        """True and False in turn, or always True for those who want no flashing."""
        return settings.NO_FLASHING.get(self._store) or self.frame // period % 2 == 0
