"""The few lines that Share gives. They name no card and no move, so they spoil nothing."""

import re
from datetime import date
from typing import NamedTuple

from retro.bots.players import NAMES
from retro.games import TITLES, rules_of
from retro.games.levels import NO_CLOCK
from retro.play import challenges, invitations, margins, notes, progress
from retro.play.categories import CALC, game_of, scale_of, score_of
from retro.play.games import Games
from retro.play.session import Session
from retro.play.today import Attempt, Today
from retro.store.log import SCORED, WON, Details, Event
from retro.support.words import capitalised, plural

INVITATION = "Play the same cards:"
_FORFEITS = {"resign": "resigned", "timeout": "out of time"}
_PLACES = {1: "first", 2: "second", 3: "third"}


class Message(NamedTuple):
    lines: list[str]
    invitation: str  # a link or a command

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, INVITATION, self.invitation])


def of_game(session: Session, name: str, address: str) -> Message:
    """Of a game that has ended."""
    category, day = session.category, session.notes.daily
    title = "CALC" if category == CALC else f"Card Pro 2: {TITLES[category]}"
    deal = f"daily deal of {_date(day)}" if day else f"deal {session.match.deal}"
    lines = [f"{title}, {deal}", _by(name, _whole_result(session))]
    if challenge := challenges.received(session):
        lines.append(_answer(challenge, challenges.Play.of(session)))
    try:
        code = challenges.code_for(session.as_record(), name)
    except ValueError:  # The game is too long for a code, but its cards can still be played.
        return Message(lines, invitations.to_deal(category, session.match.deal, address))
    return Message(lines, invitations.to_challenge(category, code, address))


def past_game(games: Games, category: str, result: Event) -> Session | None:
    """A finished game to share, as the log has it. None if its record has gone."""
    if (session := games.finished(category, result)) and result.details.assisted:
        session.notes = session.notes._replace(assisted=True)
    return session


def of_day(today: Today, name: str, address: str) -> Message:
    """Everyone has these deals already, so the challenge is the way to Today."""
    finished, days = today.finished, today.streak.days or 0
    count = f"finished {len(finished)} of {len(TITLES)}"
    streak = f", {plural(days, 'day')} in a row" if days > 1 else ""
    lines = [f"Card Pro 2, daily deals of {_date(today.day)}", _by(name, count + streak)]
    lines += [f"{TITLES[game]}: {attempt_words(attempt)}" for game, attempt in finished.items()]
    return Message(lines, invitations.to_today(address))


def result_words(category: str, how: Details) -> str:
    """Such as "won 121 to 95" or "lost, 31 cards". It is short enough for a button."""
    game, scale = game_of(category), scale_of(category)
    rules, word = rules_of(game), _FORFEITS.get(how.ended, how.outcome)
    if how.score is None:
        return word
    if not how.ended and (margin := margins.margin_of(game, how)):
        return f"{word} {how.score} to {margin.theirs}"
    if rules.scores_are_places:
        return f"came {_PLACES[how.score]}" if how.score in _PLACES else word
    unit = re.sub("(?<=ss)es$|s$", "", scale.unit) if how.score == 1 else scale.unit
    score = f"{how.score} {unit}"
    if rules.low_score_is_best:
        return f"won in {score}" if how.outcome == WON else word
    if word == SCORED:
        return score
    return f"{word}, {score}" if scale.measures_skill else word


def attempt_words(attempt: Attempt) -> str:
    how = attempt.details
    parts = [result_words(attempt.category, how) if attempt.is_finished else "not finished"]
    if attempt.category == CALC:
        parts[0] += " in CALC"
    if NO_CLOCK in how.level:
        parts.append("no clock")
    return ", ".join([*parts, "assisted"] if how.assisted else parts)


def _whole_result(session: Session) -> str:
    """This ending's, which is not the one in the log if the game was taken back."""
    category, match, kept = session.category, session.match, session.notes
    ended = match.forfeit or ""
    score = notes.logged_score(match.game, score_of(category, match), ended)
    how = margins.with_their_score(Details(notes.outcome_of(match), score, ended), match)
    parts = [result_words(category, how)]
    if kept.opponent in NAMES:
        parts[0] += f" against the {NAMES[kept.opponent]}"
    elif level := notes.level_for(match.game, match.options):
        parts.append(progress.level_name(category, level).lower())
    if kept.replays:
        parts.append("on a replay")
    return ", ".join([*parts, "assisted" if kept.assisted else "unaided"])


def _answer(challenge: challenges.Challenge, own: challenges.Play) -> str:
    verb = {1: "beats", 0: "ties with", -1: "falls short of"}[challenge.compared_with(own)]
    return f"That {verb} {challenge.name or 'the challenge'}"


def _by(name: str, words: str) -> str:
    return f"{name}: {words}" if name else capitalised(words)


def _date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
