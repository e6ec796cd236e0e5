"""The dates that posts give, and the clock that they are set against."""

import os
from datetime import UTC, datetime, timezone

lazy from dateutil import parser

from forecast.errors import HindsightError
from forecast.records.forecast import EASTERN

_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


def now() -> datetime:
    """In US Eastern time. SOURCE_DATE_EPOCH stands in for the clock, so that a build can be repeated."""
    if not (epoch := os.environ.get("SOURCE_DATE_EPOCH")):
        return datetime.now(EASTERN)
    try:
        return datetime.fromtimestamp(int(epoch), UTC).astimezone(EASTERN)
    except ValueError, OverflowError, OSError:
        raise HindsightError(f"SOURCE_DATE_EPOCH is '{epoch}'. Set it to whole seconds since 1970.") from None


def moment(text: object) -> datetime:
    """The day stays as it was written, wherever the site is built. A time with no zone is US Eastern."""
    try:
        readings = {
            parser.parse(
                str(text),
                default=datetime(2000 + n, n, n),
                dayfirst=n == 3 and not str(text)[:4].isdigit(),
                tzinfos=_offset,
            )
            for n in (1, 3)
        }
    except ValueError, OverflowError:
        readings = set()
    if len(readings) != 1:
        fix = "Write it like 2028-11-07, or 2028-11-07T21:00:00-05:00."
        raise HindsightError(f"'{str(text)[:60]}' is not a whole, unambiguous date. {fix}")
    reading = readings.pop()
    offset = reading.utcoffset()
    return reading.replace(tzinfo=EASTERN if offset is None else timezone(offset))


def _offset(zone: str | None, seconds: int | None) -> int | None:
    """None for US Eastern."""
    if seconds is not None or zone in (None, "ET"):
        return seconds
    if zone not in _ZONE_HOURS:
        raise ValueError(zone)
    return 3600 * _ZONE_HOURS[zone]
