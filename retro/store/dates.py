"""Times in records and in the log: UTC to the microsecond, so that they sort as text."""

import time
from datetime import UTC, date, datetime, timedelta

EARLIEST = "1992-01-01T00:00:00.000000Z"  # It stands in for a time that is not known.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_latest = 0


def now() -> str:
    """Never the same twice, though a browser's or Windows' clock is coarse."""
    global _latest
    moment = time.time_ns() // 1000
    _latest = _latest + 1 if 0 <= _latest - moment < 10**6 else moment
    return _text(_EPOCH + timedelta(microseconds=_latest))


def after(earlier: str, wanted: str) -> str:
    """The wanted time, unless that is no time or not later than the earlier one."""
    least = datetime.fromisoformat(earlier) + timedelta(microseconds=1)
    moment = parse(wanted)
    return _text(max(least, moment) if moment else least)


def parse(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return moment if 1970 < moment.year < 9999 else None


def today() -> date:
    """On the player's own calendar."""
    return date.fromtimestamp(time.time_ns() // 10**9)


def zone_now() -> int:
    """The local time zone, in hours ahead of UTC."""
    return time.localtime().tm_gmtoff // 3600


def _text(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")
