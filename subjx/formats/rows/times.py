"""Reading the time of a post, in the spellings that exports and spreadsheets use."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any

from subjx.formats.options import DateOrder

_UNIX_EPOCH = datetime(1970, 1, 1)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_CLOCK = re.compile(r"(\d{1,2})[:：时時点點](\d{1,2})(?:[:：分](\d{1,2}))?")
_AFTERNOON = re.compile(r"(?<![a-z])p\.?m\b|下午|晚上|中午", re.IGNORECASE)
_MORNING = re.compile(r"(?<![a-z])a\.?m\b|上午|凌晨", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})")
_YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})(?!\d)")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH_NAME = re.compile(_MONTHS)
_DAY = re.compile(r"(?<!\d)\d{1,2}(?!\d)")
_YEAR = re.compile(r"(?<![\d+])(?:19|20)\d\d(?!\d)")


def parse_time(value: Any, order: DateOrder | None, zone: tzinfo | None = None) -> datetime | None:
    time = _parse_time(value, order)
    return time and time.replace(tzinfo=zone)


def _parse_time(value: Any, order: DateOrder | None) -> datetime | None:
    """The time that a cell gives. None if it gives none, or needs `order` and has none."""
    try:
        if isinstance(value, str):
            return _from_text(value.strip(), order) if len(value) < 80 else None
        if isinstance(value, int | float):
            return _from_number(value)
    except (ValueError, OverflowError):
        return None
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    return None


def date_order(values: Iterable[Any]) -> DateOrder | None:
    """The order that dates such as 13/02/2026 prove, if they agree on one."""
    orders: set[DateOrder] = set()
    for value in values:
        if isinstance(value, str) and (match := _YEAR_LAST.search(value[:80])):
            # Dates with dots are day-first wherever they are written.
            if int(match[1]) > 12 or match[2] == ".":
                orders.add("day-first")
            if int(match[3]) > 12:
                orders.add("month-first")
    return orders.pop() if len(orders) == 1 else None


def _from_number(number: float) -> datetime | None:
    """Each unit is known by its size, for dates from about 1980 to 2100."""
    if 3e8 < number < 4e9:
        return _UNIX_EPOCH + timedelta(0, number)
    if 3e11 < number < 4e12:
        return _UNIX_EPOCH + timedelta(0, number / 1000)
    if 29_000 < number < 73_000:
        return _EXCEL_EPOCH + timedelta(0, round(number * 86_400))
    if 19_800_000 < number < 21_000_000:
        return datetime.fromisoformat(str(int(number)))
    return None


def _from_text(text: str, order: DateOrder | None) -> datetime | None:
    if text.replace(".", "", 1).isdigit():
        return _from_number(float(text))
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=None) if time.tzinfo else time
    except ValueError:
        clock = _CLOCK.search(text)
    if clock is None:
        return _day(text, order)
    rest = f"{text[: clock.start()]} {text[clock.end() :]}"
    day = _day(rest, order)
    hour = int(clock[1])
    if _AFTERNOON.search(rest) and hour < 12:
        hour += 12
    elif hour == 12 and _MORNING.search(rest):
        hour = 0
    return day and datetime(day.year, day.month, day.day, hour, int(clock[2]), int(clock[3] or 0))


@lru_cache(maxsize=4096)
def _day(text: str, order: DateOrder | None) -> datetime | None:
    if match := _YEAR_FIRST.search(text):
        return datetime(int(match[1]), int(match[2]), int(match[3]))
    if match := _YEAR_LAST.search(text):
        if order is None:
            return None
        day, month = (match[1], match[3]) if order == "day-first" else (match[3], match[1])
        return datetime(int(match[4].rjust(4, "_").replace("__", "20")), int(month), int(day))
    name, number, year = _MONTH_NAME.search(text.lower()), _DAY.search(text), _YEAR.search(text)
    if name and number and year:
        return datetime(int(year[0]), _MONTHS.split("|").index(name[0]) + 1, int(number[0]))
    return None
