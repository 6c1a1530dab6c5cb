"""How a friend gets to the same cards: by a link to the pages, or else by a command."""

import re
from urllib.parse import urlsplit

from retro.play.categories import CALC
from retro.store import Store

ADDRESS = "address"  # the setting's name
_LONGEST = 200
_PAGE = re.compile(r"/(index|calc|cardpro)\.html$")
_PLAIN = re.compile(r"[\w.~:/%+,;=@\[\]-]+", re.ASCII)  # Chat programs end a link at other signs.


def checked_address(value: object) -> str:
    """The pages' folder, ending in a slash. Raises ValueError."""
    text = str(value).strip()
    if fault := _fault_in(text):
        raise ValueError(f"the address {fault}, as in https://example.org/cards/")
    parts = urlsplit(text)
    return f"{parts.scheme}://{parts.netloc}{_PAGE.sub('', parts.path).rstrip('/')}/"


def _fault_in(text: str) -> str:
    if not text.lower().startswith(("http://", "https://")):
        return "must begin with https:// or http://"
    if len(text) > _LONGEST:
        return f"must have at most {_LONGEST} characters"
    if "?" in text or "#" in text:
        return "must name a folder, with no ? or #"
    if not _PLAIN.fullmatch(text):
        return "must have no spaces, accents or unusual signs"
    try:
        parts = urlsplit(text)
        is_site = (parts.hostname or "").strip(".") and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        is_site = False
    return "" if is_site else "must name a site, with no user or password"


def stored_address(store: Store) -> str:
    """Empty if none is set. The player is told of a bad one."""
    return store.settings.checked(ADDRESS, _checked_if_set) or ""


def _checked_if_set(value: object) -> str:
    return "" if value == "" else checked_address(value)


def to_challenge(category: str, code: str, address: str) -> str:
    """A link, or with no address the command to type. Either one ends with the code."""
    program = "calc" if category == CALC else "cardpro"
    return f"{address}{program}.html#{code}" if address else f"retro {program} --challenge {code}"


def to_deal(category: str, deal: int, address: str) -> str:
    if category == CALC:
        link, command = "calc.html?", "calc"
    else:
        link, command = f"cardpro.html?game={category}&", f"cardpro {category}"
    return f"{address}{link}deal={deal}" if address else f"retro {command} --deal {deal}"


def to_today(address: str) -> str:
    return f"{address}cardpro.html?daily" if address else "retro cardpro --daily"
