"""Calculation's table, its layouts, its drag and drop, and its school."""
