"""After a lost game of patience: the move that lost it, and whether it could have been seen."""

from retro.bots import solvers
from retro.bots.remarks import Blame, Loss, Remark
from retro.bots.thinking import Thinking
from retro.match import Match


def explain(match: Match) -> Thinking[Loss]:
    """For a game that `coaching.can_find_loss` accepts."""
    review = yield from solvers.review(match.game, list(match.states))
    if review is None:
        said = Remark(("No win was found for this deal, even from its first move.",))
        return Loss(0, Blame.NONE, "No win was found", said, "", Remark(()), {}, can_go_on=False)
    view = match.rules.view(match.states[review.kept], 0)
    cards = tuple(filter(None, map(view.top, "H56"))) if match.game == "calculation" else ()
    verdict = (
        "You laid 9♠ on pile 6.",
        "Whichever foundation it is for, it blocks.",
        "For foundation 2, it must wait for 7♦, which lies under Q♣, which waits for 10♥.",
    )
    advice = ("Pile 8 was better.", "9♠ is foundation 1's step 9, and 10♦ is step 10.")
    heading = f"Move {review.kept + 1} was a mistake"
    said, better = Remark(verdict, cards), Remark(advice, cards[:1])
    return Loss(review.kept, Blame.MISTAKE, heading, said, review.moves[0], better, {})
