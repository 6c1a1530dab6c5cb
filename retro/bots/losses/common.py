"""What is said of a loss in either game."""

from collections.abc import Mapping
from typing import Final

from retro.bots.remarks import Blame, Loss, Remark
from retro.cards import Card, Cards

MARGIN = 0.10  # A move is clearly worse than the hint's if its chance is lower by so much.
MOST_CHARACTERS = 200
NO_REMARK: Final = Remark(())
HINT_AGREES = "A hint would have done the same."


def remark(*sentences: str, cards: Cards = ()) -> Remark:
    """The most important sentence comes first. One that is empty or has no room is left out."""
    kept: list[str] = []
    for sentence in filter(None, sentences):
        if len(" ".join([*kept, sentence])) <= MOST_CHARACTERS:
            kept.append(sentence)
    return Remark(tuple(kept), tuple(dict.fromkeys(cards)))


def heading(blame: Blame, kept: int) -> str:
    if blame == Blame.NONE:
        return f"No win found after move {kept + 1}"
    return f"Move {kept + 1} was {'a mistake' if blame == Blame.MISTAKE else 'bad luck'}"


def percent(chance: float) -> str:
    """A chance is only an estimate, so it is rounded, and is never given as certain."""
    rounded = 5 * round(20 * chance)
    return {0: "under 5%", 100: "over 95%"}.get(rounded, f"about {rounded}%")


def no_win(*, is_proved: bool) -> Loss:
    if is_proved:
        title = "This deal could not be won"
        said = remark("No way of playing wins this deal, so no move of yours lost it.")
    else:
        title = "No win was found"
        said = remark("No win was found for this deal, even from the start. There may be one.")
    return Loss(0, Blame.NONE, title, said, "", NO_REMARK, {}, can_go_on=False)


def not_lost(kept: int, move: str, advice: Remark, marks: Mapping[Card, str]) -> Loss:
    said = remark("No move lost this game. It was stopped while there was still a way to win.")
    return Loss(kept, Blame.NONE, "The game can still be won", said, move, advice, marks)
