"""Calculation's table, its two layouts, and its drag and drop."""
