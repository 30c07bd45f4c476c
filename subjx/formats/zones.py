"""Time zones by name."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from subjx.errors import InputError

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)
# Most who use subjx are in China, where CST is not Chicago's time.
_ABBREVIATIONS = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CST": 8, "HKT": 8, "SGT": 8, "JST": 9}
_ABBREVIATIONS |= {"CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "CDT": -5, "PST": -8, "PDT": -7}


def fixed_zone(name: str) -> tzinfo | None:
    """The zone of an offset such as +08:00, GMT+8 or UTC."""
    if (hours := _ABBREVIATIONS.get(name.upper())) is not None:
        return timezone(timedelta(hours=hours))
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset)
    return None


def find_zone(name: str | None) -> tzinfo:
    """The zone that a user names, or with None this computer's."""
    return _local_zone() if name is None else fixed_zone(name.strip()) or _named_zone(name.strip())


@cache
def _local_zone() -> tzinfo:
    import tzlocal

    try:
        return _named_zone(tzlocal.get_localzone_name() or "")
    except (LookupError, ValueError):
        # Such as TZ=CST-8, which gives an offset and no name.
        return timezone(datetime.now(UTC).astimezone().utcoffset() or timedelta())


def _named_zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return UTC if name in ("UTC", "Etc/UTC") else ZoneInfo(name)
    except (LookupError, ValueError, OSError) as error:
        raise InputError(
            f"{name!r} is not a time zone: give --timezone a name such as Asia/Shanghai, "
            "or an offset such as +08:00."
        ) from error
