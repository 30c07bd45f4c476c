"""Finding the posts in JSON of any shape."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from subjx.formats.limits import COLUMNS
from subjx.formats.options import Notify
from subjx.formats.readers.tables import grid_table
from subjx.formats.rows.columns import names_text, role_columns
from subjx.formats.rows.headings import Asks, asks
from subjx.formats.rows.table import Record, Row, Table

_REPLIES = ("replies", "recent_replies", "comments", "children", "responses", "answers", "posts")
_ENVELOPES = ("data", "result", "results")
_LOOK_INSIDE = 4
"""How many levels down to look for posts in an object that is not one."""


def json_table(
    values: Iterable[tuple[int, Any]], source: str, columns: tuple[str, ...], notify: Notify
) -> Table:
    """The records of a file, given its top-level values and their lines."""
    values = iter(values)
    head = list(islice(values, 2))
    if len(head) != 1:
        return Table(source, _line_rows(chain(head, values), columns))
    # One document: its rows are counted, as its lines mean nothing.
    document = head[0][1]
    if isinstance(document, dict) and "columns" in document and _is_grid(document.get("data")):
        document = [document["columns"], *document["data"]]
    if _is_grid(document):
        return grid_table(enumerate(document, 1), source, columns, notify)
    return Table(source, enumerate(_records(document, columns, 0), 1))


def _line_rows(values: Iterable[tuple[int, Any]], columns: tuple[str, ...]) -> Iterator[Row]:
    flat_keys: set[str] = set()
    count = 0
    for line, value in values:
        if type(value) is dict and flat_keys.issuperset(value):
            count += 1
            yield line, value
            continue
        for record in _records(value, columns, count):
            if record is value and len(flat_keys) < COLUMNS and _is_post(record, columns):
                flat_keys.update(key for key in record if key not in _REPLIES)
            count += 1
            yield line, record


def _records(document: Any, columns: tuple[str, ...], count: int) -> Iterator[Record]:
    """Walk lists, wrappers and nested replies in reading order, after `count` earlier posts."""
    waiting: list[tuple[Any, Record]] = [(document, {})]
    while waiting:
        value, context = waiting.pop()
        if isinstance(value, list):
            waiting += [(item, context) for item in reversed(value)]
            continue
        if isinstance(value, dict) and (inner := _wrapped(value, columns)):
            waiting.append((inner, context | _shared_facts(value)))
            continue
        count += 1
        if not isinstance(value, dict):
            yield {columns[0] if columns else "text": value} | context
        elif replies := [key for key in _REPLIES if _is_objects(value.get(key))]:
            record = context | {key: item for key, item in value.items() if key not in replies}
            own = {role: record[name] for role, name in role_columns(record).items()}
            parent = own.get("id", count)
            thread = record.setdefault("thread", own.get("thread", parent))
            yield record
            below = {"thread": thread, "title": own.get("title"), "parent": parent}
            waiting.append(([value[key] for key in replies], below))
        else:
            yield context | value if context else value


def _shared_facts(wrapper: Record) -> Record:
    """What holds for every post inside, such as the title, the course or the teacher."""
    return {
        key: item
        for key, item in wrapper.items()
        if isinstance(item, str) and (key == "title" or asks(key) is Asks.FACT)
    }


def _wrapped(value: Record, columns: tuple[str, ...]) -> list[Any]:
    """What to read in place of an object that only wraps posts; empty for a post itself."""
    if _is_post(value, columns):
        # In {"message": "ok", "data": [...]} the message is the server's.
        wrappers = () if "id" in value else map(value.get, _ENVELOPES)
        return [inner for inner in wrappers if inner and _holds_posts(inner, columns, _LOOK_INSIDE)]
    if any(names_text(key, columns) and _is_column(cells) for key, cells in value.items()):
        return _transposed(value)
    if holders := [inner for inner in value.values() if _holds_posts(inner, columns, _LOOK_INSIDE)]:
        return holders
    return [] if "id" in value else max(filter(_is_objects, value.values()), key=len, default=[])


def _is_post(value: Record, columns: tuple[str, ...]) -> bool:
    return any(
        names_text(key, columns) and not isinstance(item, dict | list | int)
        for key, item in value.items()
    )


def _holds_posts(value: Any, columns: tuple[str, ...], depth: int) -> bool:
    if isinstance(value, dict) and _is_post(value, columns):
        return True
    if depth == 0 or not isinstance(value, dict | list):
        return False
    inner = islice(value.values() if isinstance(value, dict) else value, 20)
    return any(_holds_posts(item, columns, depth - 1) for item in inner)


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
