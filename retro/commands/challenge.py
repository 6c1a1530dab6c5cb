"""`retro challenge`: prints the code with which a friend plays a record's cards."""

from argparse import Namespace

from retro import record
from retro.play import challenges, invitations
from retro.play.challenges import BadChallenge
from retro.record import BadRecord
from retro.store import open_store
from retro.support import streams, textfile
from retro.support.textfile import BadFile


def run(given: Namespace) -> int:
    name = challenges.clean_name(given.name or "")
    try:
        game = record.read(textfile.read(given.file))
        code = challenges.code_for(game, name)
    except (BadRecord, BadChallenge) as error:
        raise BadFile(textfile.display_name(given.file), error) from None
    if name != (given.name or "").strip():
        limit = f"a name has at most {challenges.NAME_LIMIT} printable characters"
        streams.report(f"retro: {limit}, so this one is sent as '{name}'")
    if address := invitations.stored_address(open_store()):
        streams.say(invitations.to_challenge(game.game, code, address))
    streams.say(code)
    return 0
