"""Cribbage: the table, its peg board, and the two ways of showing the hands."""
