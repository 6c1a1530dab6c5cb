"""What every screen is made of: spots, the cursor, requesters and help pages."""

from retro.cardpro.ui.requesters import ask
from retro.cardpro.ui.screen import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, in_a_grid, in_a_row
