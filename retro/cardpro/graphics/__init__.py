"""Drawing on the Amiga's screen: the pen, fonts, palette, art and cards."""

from retro.cardpro.graphics.deck import card_rect
from retro.cardpro.graphics.font import LARGE, SMALL, SYSTEM, fitting
from retro.cardpro.graphics.pen import LEFT, RIGHT, Pen
from retro.cardpro.graphics.widgets import caption, counter, number_tag, paper, ring, wooden_frame
from retro.machines.bitmap import Rect
