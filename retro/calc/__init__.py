"""CALC: Calculation Solitaire for DOS. Its screens write characters and attributes only."""
