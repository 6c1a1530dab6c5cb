"""`retro address`: shows or sets where the pages are, for the links that Share gives."""

from argparse import Namespace

from retro.play import invitations
from retro.store import open_store
from retro.support import streams

_NONE = "No address is set, so Share gives a command to type."


def run(given: Namespace) -> int:
    store = open_store()
    if given.url is not None:
        address = "" if given.url.lower() in ("", "none") else checked(given, given.url)
        store.settings.set(invitations.ADDRESS, address)
        if store.unsaved:
            return streams.fail(f"the address was not saved: {store.unsaved}")
    streams.say(invitations.stored_address(store) or _NONE)
    for notice in store.take_notices():
        streams.report(f"retro: {notice}")
    return 0


def checked(given: Namespace, url: str) -> str:
    """A bad address is a wrong argument."""
    try:
        address = invitations.checked_address(url)
    except ValueError as fault:
        given.parser.error(str(fault))
    return address
