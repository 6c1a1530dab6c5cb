"""Calculation's hints. `player` chooses the move."""
