"""The paint program, for designing a card back."""

from retro.cardpro.paint.screen import Paint

__all__ = ["Paint"]
