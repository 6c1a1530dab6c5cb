"""The paint program, for designing a card back."""
