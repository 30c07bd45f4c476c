"""Reading the time of a post, in the spellings that exports and spreadsheets use.

A time is either right or unread: nothing here guesses.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any, get_args

from subjx.formats.options import DateOrder
from subjx.formats.zones import fixed_zone

_EXCEL_EPOCH = datetime(1899, 12, 30)
_CLOCK = re.compile(
    r"(?<!\d)(\d{1,2})(?:[:：](?=\d)|[时時点點])(?:(\d{1,2}|半)(?:[:：分](\d{1,2})(?:\.\d+)?)?)?"
)
_ZONE = re.compile(
    r"(?:GMT|UTC)? ?[+-]\d\d?:?(?:\d\d)?(?![-/.\d])|(?<![A-Za-z])(?:[A-Z]{1,4}T|UTC|Z)\b"
)
_DAY_PART = re.compile(
    r"(?<![a-z])([ap])\.? ?m\b|(上午|早上|凌晨|清晨|午夜|中午|下午|傍晚|晚上|夜里|深夜)"
)
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}|1[0-4]\d) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})(?!\d)")
_TAIWAN_EPOCH = 1911
_NUMBERS = re.compile(r"(?<!\d)(\d{1,2})([-/.年])(\d{1,2})[-/.月](\d{4}|\d{1,2})(?!\d)")
_WORD = re.compile(r"[a-zà-ÿ]+|[一二三四五六七八九十]+月|\d+月")
_DAY = re.compile(r"(?<!\d)\d{1,2}(?![\d月])")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MONTHS = {
    name: number
    for number, names in enumerate(
        [
            "jan january januar janvier enero 一月",
            "feb february februar février febrero 二月",
            "mar march märz mars marzo 三月",
            "apr april avril abril 四月",
            "may mai mayo 五月",
            "jun june juni juin junio 六月",
            "jul july juli juillet julio 七月",
            "aug august août agosto 八月",
            "sep sept september septembre septiembre 九月",
            "oct october oktober octobre octubre 十月",
            "nov november novembre noviembre 十一月",
            "dec december dezember décembre diciembre 十二月",
        ],
        1,
    )
    for name in [*names.split(), f"{number}月", f"{number:02}月"]
}
# What may stand beside a month's name. Any other word may be the month in another language.
_FILLER = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|st|nd|rd|th|at|of|de|à|um|uhr"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|lunes|martes|miércoles|jueves|viernes|sábado|domingo"
)
_YEAR_OF_DAYS = 366


def parse_time(value: Any, order: DateOrder | None, zone: tzinfo) -> datetime | None:
    """The time that a cell gives, in `zone`, which is also the zone of a time that names none.

    None if it gives no time, or needs `order` and has none.
    """
    try:
        if isinstance(value, str):
            time = _from_text(value.strip(), order, zone) if len(value) < 80 else None
        elif isinstance(value, int | float):
            time = _from_number(value, zone)
        elif isinstance(value, date):
            time = value if isinstance(value, datetime) else datetime(*value.timetuple()[:3])
        else:
            return None
        if time is None:
            return None
        if time.tzinfo:
            return time.astimezone(zone)
        return datetime.combine(time, time.time(), zone)
    except (ValueError, OverflowError):
        return None


def date_order(values: Iterable[Any]) -> DateOrder | None:
    """The order that dates such as 13/02/2026 prove, if they leave only one."""
    texts = (value[:80] for value in values if isinstance(value, str))
    matches = (_NUMBERS.search(text) for text in texts if not _YEAR_FIRST.search(text))
    spellings = {match[0]: match for match in matches if match}.values()
    readings = {
        order: [_ordered_day(match, order) for match in spellings] for order in get_args(DateOrder)
    }
    # A slip such as 31/31/2026 fits no order, and says nothing.
    readable = sum(map(any, zip(*readings.values(), strict=True)))
    days = {order: list(filter(None, found)) for order, found in readings.items()}
    spans = {
        order: (max(found) - min(found)).days
        for order, found in days.items()
        if found and len(found) == readable
    }
    # 26/03/02, 26/03/09 and 26/04/15 are days of one term, not the 26th in three far-off years.
    if readable > 2 and spans and min(spans.values()) < _YEAR_OF_DAYS:
        spans = {order: span for order, span in spans.items() if span < 5 * _YEAR_OF_DAYS}
    return next(iter(spans)) if len(spans) == 1 else None


def _from_number(number: float, zone: tzinfo) -> datetime | None:
    """Each unit is known by its size, for dates from about 1980 to 2100."""
    if 3e8 < number < 4e9:
        return datetime.fromtimestamp(number, zone)
    digits = str(int(number))
    if 1.98e13 < number < 2.1e13 or 19_800_000 < number < 21_000_000:
        return datetime.fromisoformat(f"{digits[:8]}T{digits[8:] or '00'}")
    if 3e11 < number < 4e12:
        return datetime.fromtimestamp(number / 1000, zone)
    if 29_000 < number < 73_000:
        return _EXCEL_EPOCH + timedelta(0, round(number * 86_400))
    return None


def _from_text(text: str, order: DateOrder | None, zone: tzinfo) -> datetime | None:
    if text.replace(".", "", 1).isdigit():
        return _from_number(float(text), zone)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        clock = _CLOCK.search(text)
    if clock is None:
        return _day(text, order)
    day, part = _around_clock(text[: clock.start()], text[clock.end() :], order)
    hour, minute = _hour(int(clock[1]), part), 30 if clock[2] == "半" else int(clock[2] or 0)
    if day is None or int(clock[1]) > 24 or minute > 59:
        return None
    return day + timedelta(0, 3600 * hour + 60 * minute + int(clock[3] or 0))


@lru_cache(maxsize=4096)
def _around_clock(before: str, after: str, order: DateOrder | None) -> tuple[datetime | None, str]:
    """The day, in the zone that is named, and the part of the day such as `p` or 下午."""
    named = _ZONE.search(after)
    stated = fixed_zone(named[0].strip()) if named else None
    if named and stated is None:
        return None, ""
    rest = f"{before} {_ZONE.sub('', after)}".lower()
    part = _DAY_PART.search(rest)
    day = _day(_DAY_PART.sub("", rest), order)
    return day and day.replace(tzinfo=stated), (part[1] or part[2]) if part else ""


def _hour(hour: int, part: str) -> int:
    """Hours since the start of the day, which may be over by 晚上12:10."""
    if not part or hour > 12:
        return hour
    if part in ("晚上", "夜里", "深夜"):
        return hour + 12 if hour > 4 else hour % 12 + 24
    if part == "中午":
        return hour if hour > 9 else hour + 12
    return hour % 12 + (12 if part in ("p", "下午", "傍晚") else 0)


@lru_cache(maxsize=4096)
def _day(text: str, order: DateOrder | None) -> datetime | None:
    if match := _YEAR_FIRST.search(text):
        year = int(match[1]) + (_TAIWAN_EPOCH if len(match[1]) == 3 else 0)
        return datetime(year, int(match[2]), int(match[3]))
    if match := _NUMBERS.search(text):
        return _ordered_day(match, order) if order else None
    words = [word for word in _WORD.findall(text.lower()) if not _FILLER.fullmatch(word)]
    days, years = _DAY.findall(text), _YEAR.findall(text)
    if len(words) == len(days) == len(years) == 1 and words[0] in _MONTHS:
        return datetime(int(years[0]), _MONTHS[words[0]], int(days[0]))
    return None


def _ordered_day(match: re.Match[str], order: DateOrder) -> datetime | None:
    first, separator, second, third = match.groups()
    year, month, day = {
        "year-first": (first, second, third),
        "day-first": (third, second, first),
        "month-first": (third, first, second),
    }[order]
    # Nobody writes the month first with dots, or anything but the year before 年.
    is_unheard_of = (separator, order) == (".", "month-first") or (
        separator == "年" and order != "year-first"
    )
    if len(year) > 1 and not is_unheard_of:
        with suppress(ValueError):
            return datetime(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    return None
