"""Dates in records: UTC to the microsecond, so that they sort as text."""

import time

_latest = 0


def now() -> str:
    """Never the same twice, though a browser's or Windows' clock is coarse."""
    global _latest
    _latest = max(time.time_ns() // 1000, _latest + 1)
    seconds, microseconds = divmod(_latest, 10**6)
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{microseconds:06}Z"


def local_day(date: str) -> str:
    """The day on the player's calendar, such as 1992-03-14, or '?'."""
    from datetime import datetime

    try:
        return datetime.fromisoformat(date).astimezone().date().isoformat()
    except (ValueError, OverflowError, OSError):
        return "?"
