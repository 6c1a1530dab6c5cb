"""The parts of a game's screen. The games' own tables are in `retro.cardpro.games`."""

from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.table.offers import Offers
from retro.cardpro.table.parts import Parts
from retro.cardpro.table.stage import Place
from retro.cardpro.table.table import Table, spots_on
from retro.cardpro.table.versus import COMPUTER, Versus
