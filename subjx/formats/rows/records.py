"""Turning rows of named cells into posts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.formats.limits import COLUMNS, POST_CHARACTERS, too_long
from subjx.formats.options import DateOrder, Notify, ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text, identifier, is_set, reference, typed_text, unwrapped
from subjx.formats.rows.columns import require_column, role_columns, text_column
from subjx.formats.rows.exclusion import Exclusion
from subjx.formats.rows.markdown import markdown_text
from subjx.formats.rows.markup import html_text
from subjx.formats.rows.times import date_order, parse_time

Record = dict[str, Any]
Row = tuple[int, Record]
"""A record and the row or line at which it starts."""

PLAIN, MARKDOWN = "2", "4"
"""Values of Moodle's column `messageformat`, which the other platforms' records take over."""

_SAMPLE_ROWS = 1000
_SAMPLE_CHARACTERS = 1_000_000
_STAFF = re.compile(
    r"^(1|true|yes|y|是)$|teacher|teaching|instructor|staff|tutor|professor|lecturer|moderator"
    r"|admin|manager|\bta\b|^taenrol|[教老讲講][师師]|助教|教授|管理[员員]|版主"
)
_NAME_KEYS = ("name", "username", "display_name", "nickname", "screen_name")
_REPLY_PREFIX = re.compile(r"^(?:(?:re|回复|回覆|回應|答复)\s*[:：]\s*)+", re.IGNORECASE)


class Table(NamedTuple):
    """Rows that share their columns: a file, or one sheet of a workbook."""

    source: str
    rows: Iterable[Row]
    roles: Mapping[str, str] | None = None
    """The column of `text` and of each other role, where the format fixes them."""
    spreadsheet: bool = False
    """Whether the cells may have been through a spreadsheet, which adds quotes and drops types."""


class PostMaker:
    """Makes the posts of one run over any number of files, and reports what it could not use."""

    def __init__(self, options: ReadOptions, notify: Notify) -> None:
        self._options = options
        self._notify = notify
        self._exclusion = Exclusion(options)
        self._announced: set[str] = set()
        self._undated = _Tally()
        self._textless = _Tally()

    def posts(self, tables: Iterable[Table]) -> Iterator[Post]:
        """The posts of one file's tables, in order."""
        number = 0
        for table in tables:
            rows = iter(table.rows)
            if not (head := _first_rows(rows)):
                self._notify(f"{table.source} holds no posts.")
                continue
            sample = [record for _, record in head]
            names = dict.fromkeys(chain.from_iterable(sample))
            column = self._text_column(table, list(names), sample)
            known = set(names)
            make = self._maker(table, list(names), column, sample)
            for row, record in chain(head, rows):
                number += 1
                # A JSON record may bring a key that no earlier one had, such as "deleted".
                if not known.issuperset(record):
                    new = record.keys() - known
                    known.update(new if len(known) < COLUMNS else ())
                    if roles := role_columns(new):
                        names |= dict.fromkeys(roles.values())
                        make = self._maker(table, list(names), column, sample)
                if post := make(number, row, record):
                    yield post

    def report(self) -> None:
        """Say what was left out of the whole run."""
        self._exclusion.report(self._notify)
        if self._textless.count:
            self._notify(f"The column of text is missing in {self._textless.describe('row')}.")
        if self._undated.count:
            self._notify(
                f"Could not be sure of {self._undated.describe('time')}: write dates as "
                "2026-02-01, or give --date-order for dates like 01/02/2026."
            )

    def _text_column(self, table: Table, names: list[str], sample: list[Record]) -> str:
        if self._options.column is not None:
            return require_column(names, self._options.column, table.source, "--column")
        if table.roles is not None:
            return table.roles["text"]
        column = text_column(names, sample, table.source)
        if column not in self._announced:
            self._announced.add(column)
            self._notify(f"{table.source}: reading the text in the column {column!r}.")
        return column

    def _maker(
        self, table: Table, names: list[str], column: str, sample: list[Record]
    ) -> Callable[[int, int, Record], Post | None]:
        """A function from a row to its post, with all that holds for the table settled once."""
        source, spreadsheet = table.source, table.spreadsheet
        roles = table.roles or role_columns(name for name in names if name != column)
        id_, thread, title, parent = map(roles.get, ("id", "thread", "title", "parent"))
        time, author, staff = map(roles.get, ("time", "author", "staff"))
        markup, sentence = roles.get("markup"), roles.get("sentence")
        leaves_out = self._exclusion.test(names, roles, source)
        order = self._options.date_order or date_order(row.get(time) for row in sample if time)

        def make(number: int, row: int, record: Record) -> Post | None:
            get = record.get
            post = Post(number, "", source, row, record, column=column)
            if id_ and (value := get(id_)) is not None:
                own = value if type(value) is str and not spreadsheet else identifier(value)
                post.id = number if own is None or own == "" else own
            if title and (value := get(title)):
                post.thread = post.title = _thread_title(cell_text(unwrapped(value)))
            if thread:
                post.thread = reference(get(thread)) or post.title
            if parent and is_set(value := get(parent)):
                post.parent = reference(value)
            if author:
                post.author = reference(unwrapped(get(author), *_NAME_KEYS))
            if staff and (value := get(staff)):
                post.staff = _STAFF.search(cell_text(value).strip().lower()) is not None
            if leaves_out and leaves_out(post):
                return None
            if time and (value := get(time)):
                post.time = self._time(unwrapped(value), order, source)
            if not self._options.in_period(post.time):
                return None
            if sentence:
                post.sentence = record[sentence]
            if type(text := get(column)) is not str:
                text = self._other_text(post, column)
            if len(text) > POST_CHARACTERS:
                raise too_long(f"{source}, row {row}", POST_CHARACTERS)
            if spreadsheet:
                text = typed_text(text)
            if markup or "<" in text or "&" in text:
                text = _without_markup(text, cell_text(get(markup)) if markup else "", post)
            post.text = text
            return post

        return make

    def _time(self, value: Any, order: DateOrder | None, source: str) -> datetime | None:
        time = parse_time(value, order, self._options.zone)
        if time is None and is_set(value):
            self._undated.add(f"{cell_text(value)[:40]!r} in {source}")
        return time

    def _other_text(self, post: Post, column: str) -> str:
        """The text of a row whose cell is a number, or is missing."""
        place = f"{post.source}, row {post.row}"
        if column not in post.fields:
            self._textless.add(place)
            return ""
        if isinstance(post.fields[column], dict | list):
            raise InputError(
                f"{place}: {column!r} holds a list or an object; give --column a column of text."
            )
        return cell_text(post.fields[column])


class _Tally:
    def __init__(self) -> None:
        self.count = 0
        self._first = ""

    def add(self, example: str) -> None:
        self.count += 1
        self._first = self._first or example

    def describe(self, unit: str) -> str:
        if self.count == 1:
            return f"1 {unit} ({self._first})"
        return f"{self.count:,} {unit}s (the first is {self._first})"


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    head = []
    characters = 0
    for row in rows:
        head.append(row)
        characters += len(row[1]) + sum(len(cell) for cell in row[1].values() if type(cell) is str)
        if len(head) == _SAMPLE_ROWS or characters > _SAMPLE_CHARACTERS:
            break
    return head


@lru_cache(maxsize=256)
def _thread_title(subject: str) -> str | None:
    title = _REPLY_PREFIX.sub("", typed_text(subject).strip())
    return (html_text(title) if "&" in title else title) or None


def _without_markup(text: str, stored_as: str, post: Post) -> str:
    try:
        if stored_as == MARKDOWN:
            return markdown_text(text)
        return text if stored_as == PLAIN else html_text(text)
    except InputError as error:
        raise InputError(f"{post.source}, row {post.row}: {error}") from error
