"""What the school writes on the table: pencil marks, steps and the guide's notes."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from retro.calc import art
from retro.calc.page import Page, length
from retro.cards import RANKS, Card, Cards
from retro.games.calculation import View
from retro.machines.cga import COLUMNS
from retro.play.school.marks import open_foundations, step_of

if TYPE_CHECKING:
    from retro.bots.calculation.position import Place
    from retro.play.school.guide import Guide, PileGuide

Marks = Mapping[Card, str]

_GUIDE_LEFT = 44  # The notes stand in one column, unless a pile is in the way.


def tab(page: Page, x: int, y: int, foundation: str, lit: bool, width: int = 2) -> None:
    """The arrow keeps the foundation's number from being read as a rank."""
    page.write(x, y, "↑ "[-width:], "lit" if lit else "card")
    page.write(x + width - 1, y, foundation, f"mark.{foundation}")


def pile_marks(
    page: Page, y: int, cells: list[tuple[Card, int, int]], marks: Marks, lit: Cards
) -> None:
    """A foundation on each card's top edge, and its step on the rack. `cells` has x and width."""
    if any(card in marks for card, _, _ in cells):
        page.write(2, y + 2, " step ", "step.label")
    for depth, (card, x, width) in enumerate(cells):
        if not (foundation := marks.get(card)):
            continue
        tab(page, x + (width > 2), y, foundation, card in lit, min(width, 2))
        if width > 1:  # Squeezed steps touch, so every other one has another shade.
            style = "step.other" if width == 2 and depth % 2 else "step"
            page.write(x, y + 2, f"{step_of(card, foundation):{min(width, 3)}}", style)


def holder(view: View, marks: Marks, card: Card, foundation: str) -> Card | None:
    """Another card of the table that is marked for this card's place on the foundation."""
    waste = (other for pile in view.wastepiles for other in pile if other != card)
    return next((c for c in waste if c.rank == card.rank and marks.get(c) == foundation), None)


def step_beside(page: Page, x: int, y: int, view: View, marks: Marks, card: Card, at: str) -> None:
    """The card's step in a foundation that has yet to get one of its rank."""
    if at not in open_foundations(view, card):
        return
    if holder(view, marks, card, at):
        page.write(x, y, "kept", "baize")
        return
    step = step_of(card, at)
    page.write(x, y, "step", "baize")
    if marks.get(card) == at:
        page.write(x, y + 1, f"►{step:2} ", "step.chosen")
    else:
        page.write(x, y + 1, f" {step:2} ", "baize.bright")


def _ranks(places: Iterable["Place"]) -> str:
    return " ".join(RANKS[place.rank - 1] for place in places)


def _places(places: Iterable["Place"]) -> str:
    """Such as '↑1 Q K, ↑4 K'."""
    groups = groupby(places, key=lambda place: place.foundation)
    return ", ".join(f"↑{foundation} *{_ranks(group)}*" for foundation, group in groups)


def _notes(pile: "PileGuide") -> tuple[list[str], list[str]]:
    """Two lines, each in its wordings from the fullest to the shortest."""
    choice = pile.choice
    mark, shut, lost = f"↑{choice.place.foundation}", choice.shuts_out, choice.leaves_homeless
    if pile.blocked:
        card = art.name_of(pile.blocked)
        return [f"for {mark}", "[blocks]"], [f"[blocks {card}]", f"[{card}]"]
    gap = f"gap *{choice.gap}*"
    first = [f"for {mark}, {gap}", f"{mark} {gap}", gap]
    second = [f"shuts out {_places(shut) or 'nothing'}", f"shuts out *{len(shut)}*"]
    if lost:
        homes = [f"{mark} {gap}, [no home for] {_places(lost)}", f"{mark} {gap}, [no home]"]
        first = [*homes, "[no home]", "[‼ home]"]
    return first, [*second, f"out *{len(shut)}*"]


def pile_guide(page: Page, free_from: int, y: int, pile: "PileGuide") -> None:
    x = max(_GUIDE_LEFT, free_from)
    lines = _notes(pile)
    if pile.blocked and length(lines[1][0]) > COLUMNS - x:
        lines = lines[0][1:], lines[1]
    for down, wordings in enumerate(lines):
        page.say(x, y + down, next(w for w in wordings if length(w) <= COLUMNS - x), "guide")


def homeless_note(guide: "Guide | None", foundation: str, width: int) -> str:
    ranks = _ranks(p for p in guide.homeless if p.foundation == foundation) if guide else ""
    wordings = f" no home for {ranks} ", f" no home {ranks} ", f"no home {ranks.replace(' ', '')}"
    return ranks and next((each for each in wordings if len(each) <= width), wordings[-1][:width])
