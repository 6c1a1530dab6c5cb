"""CALC and Card Pro 2: two card programs of the 1990s on emulated hardware."""

__version__ = "1.0.0"
