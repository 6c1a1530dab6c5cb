"""What the player has chosen for a game: its options, the opponent and the length of a match."""

from collections.abc import Mapping
from itertools import islice

from retro.bots.players import BEST, GENTLE, LEVELS
from retro.games import rules_of
from retro.games.rules import Option, Options
from retro.play.series import LENGTHS
from retro.play.session import Session
from retro.play.settings import AS_MANUAL, Preference
from retro.store import Store
from retro.store.game_files import is_numbered

MATCH = Option("match", 1, range(LENGTHS[0], LENGTHS[-1] + 1), is_addition=True)
_OPPONENT = Option("opponent", BEST, LEVELS)
_GENTLE = Preference("cardpro.gentle", False)  # The first release stored the opponent this way.
_GAMES_TO_LEARN = 3


def chosen(store: Store, game: str, option: Option) -> int | str:
    """What the player chose last time. "As the manual" sets our additions aside."""
    stored = store.settings.checked(f"cardpro.{game}.{option.name}", option.checked)
    if stored is None or (option.is_addition and AS_MANUAL.get(store)):
        return option.default
    return stored


def for_game(store: Store, game: str) -> Options:
    return {option.name: chosen(store, game, option) for option in rules_of(game).options}


def allowed(store: Store, game: str, options: Options) -> Options:
    """Those of an earlier game's options that a new deal may have."""
    additions = {option.name for option in rules_of(game).options if option.is_addition}
    set_aside = additions if AS_MANUAL.get(store) else set()
    return {name: value for name, value in options.items() if name not in set_aside}


def has_additions(session: Session) -> bool:
    """Whether a game was dealt with a choice that the manual lacks."""
    match, notes = session.match, session.notes
    additions = [option for option in match.rules.options if option.is_addition]
    is_changed = any(match.options[option.name] != option.default for option in additions)
    return is_changed or notes.series is not None or notes.opponent not in ("", BEST)


def remember(store: Store, game: str, options: Mapping[str, int | str]) -> None:
    store.settings.update({f"cardpro.{game}.{name}": str(v) for name, v in options.items()})


def opponent(store: Store) -> str:
    if AS_MANUAL.get(store):
        return BEST
    level = store.settings.checked("cardpro.opponent", _OPPONENT.checked)
    return str(level or (GENTLE if _GENTLE.get(store) else BEST))


def set_opponent(store: Store, level: str) -> None:
    store.settings.set("cardpro.opponent", level)


def offers_instructions(store: Store, game: str) -> bool:
    """Only while a game is new to the player. Counting the records' names needs no log."""
    if AS_MANUAL.get(store):
        return True
    finished = filter(is_numbered, store.files_of(game).record_names())
    return len(list(islice(finished, _GAMES_TO_LEARN))) < _GAMES_TO_LEARN
