"""Card Pro's 32 colour registers, by name."""

from retro.support import assets

_ROWS = [line.split() for line in assets.content(assets.read_text("cardpro/palette.txt"))]
LETTERS = "".join(letter for letter, _, _ in _ROWS)
NAMES = tuple(name for _, _, name in _ROWS)
COLOURS = tuple(int(rgb, 16) for _, rgb, _ in _ROWS)

BACKDROP, BLACK, WHITE, SILVER, GREY, SLATE, CHARCOAL, RED = range(8)
MAROON, PINK, ORANGE, GOLD, CREAM, BRONZE, BROWN, SKIN = range(8, 16)
UMBER, CORAL, INK, IVORY, FOREST, BAIZE, GREEN, LIME = range(16, 24)
NAVY, INDIGO, BLUE, SKY, CYAN, PURPLE, LILAC, SHINE = range(24, 32)

# The registers that the copper leaves alone, so that a picture looks the same anywhere.
PAINTS = range(BLACK, SHINE)
