"""The club figures' charts of the chance of winning that the player gives away in a game."""

from collections.abc import Iterator
from typing import NamedTuple

from retro.bots.cribbage.decisions import Loss
from retro.bots.cribbage.figures import PARTS, GameFigures, mean
from retro.bots.cribbage.review import whole
from retro.bots.cribbage.verdicts import percent, points
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, charts, palette as c
from retro.play.progress import FEWEST_TO_CHART
from retro.support.words import listed

_MOST_BARS = 30
_RECENT = 10  # games


class Trend(NamedTuple):
    part: str
    mean: Loss
    bars: list[float]  # Each is the mean of some games, from the earliest on.
    recent: int  # The latest so many games are compared with as many before them.
    latest: Loss
    change: int  # in percent


def trends(games: list[GameFigures]) -> list[Trend]:
    """The games are in order, and have all been reviewed."""
    return [_trend(part, [game.loss(part) for game in games]) for part in PARTS if games]


def _trend(part: str, losses: list[Loss]) -> Trend:
    if len(losses) < FEWEST_TO_CHART:
        return Trend(part, mean(losses), [], 0, Loss(), 0)
    size, recent = -(-len(losses) // _MOST_BARS), min(_RECENT, len(losses) // 2)
    bars = [mean(losses[start : start + size]).chance for start in range(0, len(losses), size)]
    latest, earlier = mean(losses[-recent:]), mean(losses[-2 * recent : -recent])
    change = whole(latest.chance) - whole(earlier.chance)
    return Trend(part, mean(losses), bars, recent, latest, change)


def _both(loss: Loss) -> str:
    return f"{points(loss.points)} points, {percent(loss.chance)}"


def _way(trend: Trend) -> str:
    return (
        f"{'up' if trend.change > 0 else 'down'} {abs(trend.change)}%" if trend.change else "level"
    )


def tell(trend: Trend) -> Iterator[str]:
    yield f"You give away {_both(trend.mean)} a game in {trend.part}."
    if trend.bars:
        games = f"{trend.recent} games" if trend.recent > 1 else "game"
        yield (
            f"In your last {games}, your {trend.part} gave away {_both(trend.latest)}, "
            f"which is {_way(trend)}."
        )
        bars = listed(map(percent, trend.bars))
        yield f"From your earliest games on, your {trend.part} gave away {bars}."


def draw(pen: Pen, found: list[Trend]) -> None:
    """Both charts have one scale, so that they can be compared."""
    top = 10 * (1 + int(10 * max((bar for trend in found for bar in trend.bars), default=0)))
    for place, trend in enumerate(found):
        x = 12 + 150 * place
        pen.text(f"{trend.part.capitalize()}: {_both(trend.mean)}", x, 168, c.WHITE, SMALL)
        if not trend.bars:
            continue
        box = Rect(x + 22, 178, 122, 39)
        heights = [round(100 * bar * (box.h - charts.MARGIN) / top) for bar in trend.bars]
        bars = [(height, charts.BLUE) for height in heights[:-1]] + [(heights[-1], charts.GOLD)]
        charts.bar_chart(pen, box, bars, max(10, len(bars)))
        pen.text(f"{top}%", box.x - 2, box.y + 1, c.SILVER, SMALL, RIGHT)
        pen.text("0", box.x - 2, box.bottom - 8, c.SILVER, SMALL, RIGHT)
        ink = c.PINK if trend.change > 0 else c.LIME if trend.change else c.SILVER
        pen.text(f"Last {trend.recent}: {_both(trend.latest)}, {_way(trend)}", x, 220, ink, SMALL)
