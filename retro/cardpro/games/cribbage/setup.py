"""What can be chosen before a game of Cribbage."""

from retro.cardpro.table.offers import Choice, Preset, Row, SetupChoices
from retro.games.cribbage import COUNTING, PEGGING, SKUNK
from retro.games.rules import Option

PACE = Option("pace", "cardpro", ("cardpro", "club"), is_addition=True)
VERDICT = Option("verdict", "off", ("off", "on"), is_addition=True)

_CARD_PRO = {"pegging": "cardpro", "counting": "computer", "pace": "cardpro", "skunk": "single"}
_CLUB = {"pegging": "standard", "counting": "own", "pace": "club", "skunk": "double"}

_PRESETS = (
    Preset("Card Pro", {**_CARD_PRO, "verdict": "off", "match": 1}, "The game in the manual."),
    Preset(
        "Club",
        {**_CLUB, "verdict": "on"},
        "Standard pegging, your own count, and a verdict on each hand.",
    ),
)
_PEGGING = (
    Choice("Card Pro", "cardpro", "cardpro-pegging", "Three of a kind 3, four 4."),
    Choice("Standard", "standard", "standard", "Three of a kind 6, four 12."),
)
_COUNTING = (
    Choice("For you", "computer", "computer", "Your hands are counted for you."),
    Choice("Your own", "own", "own", "A wrong count is put right, and costs nothing."),
    Choice("Muggins", "muggins", "muggins", "Your opponent pegs what you miscount."),
)
_PACE = (
    Choice("Card Pro", "cardpro", "cardpro-pace", "Each hand is shown by itself."),
    Choice("Club", "club", "club-pace", "Forced cards play themselves. One click a show."),
)
_SKUNK = (
    Choice("1 game", "single", "skunk-single", "In a match, a skunk is one game."),
    Choice("2 games", "double", "skunk-double", "In a match, a skunk is two games."),
)
_VERDICT = (
    Choice("Off", "off", "verdict-off", "Your play is judged only in the review."),
    Choice("Each hand", "on", "verdict-on", "One line judges each hand. It is not assistance."),
)
_ROWS = (
    Row(PEGGING, _PEGGING),
    Row(COUNTING, _COUNTING),
    Row(PACE, _PACE),
    Row(VERDICT, _VERDICT),
    Row(SKUNK, _SKUNK),
)

SETUP = SetupChoices("", _PRESETS, rows=_ROWS)
