"""The bursts that greet a win."""

from functools import partial
from math import cos, sin, tau

from retro.cardpro.graphics import Pen, palette as c
from retro.cards import random_below, rng_for

_BURSTS, _SPARKS, _LIFE, _INTERVAL = 9, 16, 44, 18
_SPARK_COLOURS = (
    (c.WHITE, c.GOLD, c.ORANGE, c.RED),
    (c.WHITE, c.CYAN, c.SKY, c.BLUE),
    (c.WHITE, c.PINK, c.LILAC, c.PURPLE),
)
_DIRECTIONS = [(cos(tau * n / _SPARKS), sin(tau * n / _SPARKS)) for n in range(_SPARKS)]


class Fireworks:
    def __init__(self, seed: int) -> None:
        below = partial(random_below, rng_for(seed, 0))
        self._centres = [(40 + below(240), 44 + below(90)) for _ in range(_BURSTS)]

    def draw(self, pen: Pen, age: int) -> None:
        for number, (x, y) in enumerate(self._centres):
            life = (age - number * _INTERVAL) / _LIFE
            if 0 <= life < 1:
                colour = _SPARK_COLOURS[number % len(_SPARK_COLOURS)][int(life * 4)]
                reach, fall = 46 * (1 - (1 - life) ** 2), 24 * life * life
                for spark, (dx, dy) in enumerate(_DIRECTIONS):
                    out = reach if spark % 2 else reach * 0.6
                    at = round(x + dx * out), round(y + dy * out + fall)
                    pen.dot(at[0] + 1, at[1] + 1, c.BLACK, 3)
                    pen.dot(*at, colour, 3)
