"""`retro challenge`: prints the code with which a friend plays a record's cards."""

from argparse import Namespace

from retro import record
from retro.play import challenges
from retro.play.challenges import BadChallenge
from retro.record import BadRecord
from retro.support import streams, textfile
from retro.support.textfile import BadFile


def run(given: Namespace) -> int:
    name = challenges.clean_name(given.name or "")
    try:
        code = challenges.code_for(record.read(textfile.read(given.file)), name)
    except (BadRecord, BadChallenge) as error:
        raise BadFile(textfile.display_name(given.file), error) from None
    if name != (given.name or "").strip():
        limit = f"a name has at most {challenges.NAME_LIMIT} printable characters"
        streams.report(f"retro: {limit}, so this one is sent as '{name}'")
    streams.say(code)
    return 0
