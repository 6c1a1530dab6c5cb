"""Cribbage: the table, its peg board, the itemised show, and the review of discards."""
