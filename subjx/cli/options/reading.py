"""The options that every command which reads posts shares."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo
from functools import wraps
from typing import Any, get_args

import click

from subjx.errors import InputError
from subjx.formats.options import DateOrder, Failure, Markup, ReadOptions
from subjx.formats.terminal import safe
from subjx.formats.zones import find_zone

_SPAN = re.compile(r"(\d{1,4}) ?(h|hours?|小时|d|days?|天|w|weeks?|周)", re.IGNORECASE)
_HOURS = {"h": 1, "小": 1, "d": 24, "天": 24, "w": 168, "周": 168}
_failures: list[str] = []


def notify(message: str) -> None:
    """Print a message to stderr, without any terminal control that the input put in it.

    A `Failure` waits for the end of the command, where it will be seen.
    """
    if isinstance(message, Failure):
        _failures.append(message)
    else:
        click.echo(safe(message), err=True)


def _pairs(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    parts = [value.partition("=") for value in values]
    if not all(column and sign for column, sign, _ in parts):
        raise click.BadParameter("write it as COLUMN=VALUE, such as role=teacher.")
    return tuple((column, value) for column, _, value in parts)


def _option(flag: str, name: str = "", **settings: Any) -> tuple[str, Callable[..., Any]]:
    """An option, and the field of `ReadOptions` that it sets."""
    name = name or flag.removeprefix("--").replace("-", "_")
    return name, click.option(flag, name, **settings)


_OPTIONS = dict(
    [
        _option(
            "--column",
            "columns",
            metavar="NAME",
            multiple=True,
            help="A column of text. Repeatable. [default: found]",
        ),
        _option(
            "--markup",
            type=click.Choice(get_args(Markup), case_sensitive=False),
            help="How the text is written. [default: by platform or column]",
        ),
        _option(
            "--encoding",
            metavar="E",
            help="Such as utf-8, utf-16, gbk or big5. [default: detected]",
        ),
        _option("--sheet", metavar="NAME", help="One sheet, by name or number. [default: all]"),
        _option(
            "--date-order",
            type=click.Choice(get_args(DateOrder)),
            help="How to read a date like 01/02/26.",
        ),
        _option(
            "--timezone",
            metavar="ZONE",
            help="Such as Asia/Shanghai or +08:00. [default: this computer's]",
        ),
        _option("--since", metavar="T", help="Posts from this date, or of the last 7d, 2w or 12h."),
        _option("--until", metavar="T", help="Posts up to the end of this date, or until 7d ago."),
        _option("--staff", metavar="NAME", multiple=True, help="This author is staff. Repeatable."),
        _option("--exclude-staff", is_flag=True, help="Leave out staff's posts."),
        _option(
            "--exclude-author",
            "exclude_authors",
            metavar="NAME",
            multiple=True,
            help="Leave out this author's posts. Repeatable.",
        ),
        _option(
            "--exclude",
            metavar="COLUMN=VALUE",
            multiple=True,
            callback=_pairs,
            help="Leave out rows with this value. Repeatable.",
        ),
        _option(
            "--only",
            metavar="COLUMN=VALUE",
            multiple=True,
            callback=_pairs,
            help="Read only rows with this value. Repeatable.",
        ),
        _option("--include-private", is_flag=True, help="Read private posts too."),
    ]
)


def read_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the reading options to a command, which receives them as `reading: ReadOptions`.

    If `notify` hears of a `Failure`, it is named when the command ends, with exit status 1.
    """

    @wraps(command)
    def with_reading(*args: Any, **kwargs: Any) -> Any:
        chosen = {name: kwargs.pop(name) for name in _OPTIONS}
        if any(chosen[name] is not None for name in ("since", "until", "timezone")):
            chosen |= _period(chosen["since"], chosen["until"], find_zone(chosen["timezone"]))
        reading = ReadOptions(**chosen, keep_unjudged=True, keep_going=True)
        _failures.clear()
        try:
            result = command(*args, reading=reading, **kwargs)
        finally:
            for failure in _failures:
                notify(f"Not read: {failure}")
        if _failures:
            raise InputError("Part of the input could not be read; the results are of the rest.")
        return result

    for option in reversed(_OPTIONS.values()):
        with_reading = option(with_reading)
    return with_reading


def _period(since: str | None, until: str | None, zone: tzinfo) -> dict[str, datetime | None]:
    now = datetime.now(UTC).replace(microsecond=0)
    end = _instant(until, "--until", now, zone)
    ends_on_date = end is not None and not _SPAN.fullmatch(until or "")
    if end and ends_on_date and not re.search(r"\d[:：时時点點T]", until or ""):
        end += timedelta(days=1)
    start = _instant(since, "--since", end if end and ends_on_date else now, zone)
    if start and end and start >= end:
        raise InputError(f"--since {since} is not before --until {until}: swap them.")
    return {"since": start, "until": end}


def _instant(text: str | None, option: str, origin: datetime, zone: tzinfo) -> datetime | None:
    """The time that an option gives; a span counts back from `origin`."""
    if text is None:
        return None
    if span := _SPAN.fullmatch(text):
        hours = int(span[1]) * _HOURS[span[2][0].lower()]
        return (origin - timedelta(hours=hours)).astimezone(zone)
    from subjx.formats.rows.times import parse_time

    if time := parse_time(text, None, zone):
        return time
    raise InputError(
        f"{option} cannot read {text!r}: give a date such as 2026-03-01 or 2026-03-01T08:00, "
        "or a span such as 7d, 2w or 12h."
    )
