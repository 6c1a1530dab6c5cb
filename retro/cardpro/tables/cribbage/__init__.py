"""Cribbage: the table, its peg board, the itemised show, and the review of discards."""

from retro.cardpro.tables.cribbage.table import Cribbage

TABLE = Cribbage
