"""Cribbage's players. `player` chooses the move."""
