"""Finding the posts in JSON of any shape."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import COLUMNS
from subjx.formats.options import Notify
from subjx.formats.readers.platforms import Platform, find_platform
from subjx.formats.readers.tables import grid_table
from subjx.formats.rows.columns import names_text
from subjx.formats.rows.records import Record, Row, Table

_REPLIES = ("replies", "recent_replies", "comments", "children", "responses", "answers", "posts")
_ENVELOPES = ("data", "result", "results")
_LOOK_INSIDE = 4
"""How many levels down to look for posts in an object that is not one."""


def json_table(
    values: Iterable[tuple[int, Any]], source: str, column: str | None, notify: Notify
) -> Table:
    """The records of a file, given its top-level values and their lines."""
    values = iter(values)
    head = list(islice(values, 2))
    if len(head) == 1:
        # One document: its rows are counted, as its lines mean nothing.
        document = head[0][1]
        if isinstance(document, dict) and "columns" in document and _is_grid(document.get("data")):
            document = [document["columns"], *document["data"]]
        if _is_grid(document):
            return grid_table(enumerate(document, 1), source, column, notify)
        items: Iterable[Any] = document if isinstance(document, list) else [document]
        rows: Iterable[Row] = enumerate(_records(document, column), 1)
    else:
        values = chain(head, values)
        items = (value for _, value in values)
        rows = _line_rows(values, column)
    first = head[0][1] if head else None
    if platform := find_platform(first[0] if isinstance(first, list) and first else first):
        return Table(source, _platform_rows(platform, items, source, notify), platform.roles)
    return Table(source, rows)


def _platform_rows(
    platform: Platform, items: Iterable[Any], source: str, notify: Notify
) -> Iterator[Row]:
    number = 0
    try:
        records = platform.records(items, lambda message: notify(f"{source}: {message}"))
        for number, record in enumerate(records, 1):
            yield number, record
    except (AttributeError, LookupError, TypeError) as error:
        raise InputError(
            f"{source} starts like an export from {platform.name}, but its layout differs after "
            f"{number:,} posts: export it again."
        ) from error


def _line_rows(values: Iterable[tuple[int, Any]], column: str | None) -> Iterator[Row]:
    flat_keys: set[str] = set()
    for line, value in values:
        if type(value) is dict and flat_keys.issuperset(value):
            yield line, value
            continue
        for record in _records(value, column):
            if record is value and len(flat_keys) < COLUMNS and _is_post(record, column):
                flat_keys.update(key for key in record if key not in _REPLIES)
            yield line, record


def _records(document: Any, column: str | None) -> Iterator[Record]:
    """Walk lists, wrappers and nested replies in reading order."""
    waiting: list[tuple[Any, Record]] = [(document, {})]
    while waiting:
        value, context = waiting.pop()
        if isinstance(value, list):
            waiting += [(item, context) for item in reversed(value)]
        elif not isinstance(value, dict):
            yield {column or "text": value} | context
        elif inner := _wrapped(value, column):
            named = {"title": value["title"]} if isinstance(value.get("title"), str) else {}
            waiting.append((inner, context | named))
        elif replies := [key for key in _REPLIES if _is_objects(value.get(key))]:
            record = context | {key: item for key, item in value.items() if key not in replies}
            thread = record.setdefault("thread", record.get("thread_id", record.get("id")))
            yield record
            below = {"thread": thread, "title": record.get("title"), "parent": record.get("id")}
            waiting.append(([value[key] for key in replies], below))
        else:
            yield context | value if context else value


def _wrapped(value: Record, column: str | None) -> list[Any]:
    """What to read in place of an object that only wraps posts; empty for a post itself."""
    if _is_post(value, column):
        # In {"message": "ok", "data": [...]} the message is the server's.
        wrappers = () if "id" in value else map(value.get, _ENVELOPES)
        return [inner for inner in wrappers if inner and _holds_posts(inner, column, _LOOK_INSIDE)]
    if any(names_text(key, column) and _is_column(cells) for key, cells in value.items()):
        return _transposed(value)
    if holders := [inner for inner in value.values() if _holds_posts(inner, column, _LOOK_INSIDE)]:
        return holders
    return [] if "id" in value else max(filter(_is_objects, value.values()), key=len, default=[])


def _is_post(value: Record, column: str | None) -> bool:
    return any(
        names_text(key, column) and not isinstance(item, dict | list | int)
        for key, item in value.items()
    )


def _holds_posts(value: Any, column: str | None, depth: int) -> bool:
    if isinstance(value, dict) and _is_post(value, column):
        return True
    if depth == 0 or not isinstance(value, dict | list):
        return False
    inner = islice(value.values() if isinstance(value, dict) else value, 20)
    return any(_holds_posts(item, column, depth - 1) for item in inner)


def _is_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_grid(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) > 1
        and all(isinstance(row, list) and not _is_objects(row) for row in value)
    )


def _is_column(value: Any) -> bool:
    """A list of cells, or pandas' {"0": cell, "1": cell}."""
    if isinstance(value, dict):
        return bool(value) and all(map(str.isdigit, value))
    return isinstance(value, list) and bool(value) and not _is_objects(value)


def _transposed(columns: Record) -> list[Record]:
    rows: dict[str, Record] = {}
    for name, cells in columns.items():
        if _is_column(cells):
            for key, cell in cells.items() if isinstance(cells, dict) else enumerate(cells):
                rows.setdefault(str(key), {})[name] = cell
    return list(rows.values())
