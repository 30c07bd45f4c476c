"""Telling what format a file is in, and handing it to the reader of that."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from subjx.errors import InputError
from subjx.formats.limits import POST_CHARACTERS
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.readers import piazza
from subjx.formats.readers.coae import COAE_START, coae_table
from subjx.formats.readers.decoding import decode, join_text, split_lines
from subjx.formats.readers.delimited import (
    certain_separator,
    delimited_cells,
    has_even_tabs,
    likely_separator,
)
from subjx.formats.readers.json_records import json_table
from subjx.formats.readers.json_values import json_values
from subjx.formats.readers.nlpcc import XML_START, nlpcc_table
from subjx.formats.readers.platforms import find_platform, platform_table
from subjx.formats.readers.sources import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    read_blocks,
    source_name,
    suffix,
)
from subjx.formats.readers.tables import grid_table
from subjx.formats.readers.workbooks import peek_workbook, workbook_tables
from subjx.formats.rows.table import Table

# Stricter than "starts with a bracket", which a post such as [捂脸] does too.
_JSON_START = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+("[^\n]*"\s*[,\]]|\]\s*$)')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_CHINESE = re.compile("[\u4e00-\u9fff]")
_WEB_PAGE_START = re.compile(r"\s*<(!doctype html|html|table)\b", re.IGNORECASE)


def file_tables(
    path: Path, options: ReadOptions, notify: Notify, staff: Callable[[], set[str]]
) -> Iterable[Table]:
    """The content decides the format where it can, for names are often wrong or missing."""
    source = source_name(path)
    is_workbook, blocks = peek_workbook(read_blocks(path))
    if is_workbook:
        return workbook_tables(blocks, source, options, notify)
    pieces = decode(blocks, source, options.encoding)
    start = next(pieces, "")
    pieces = chain([start], pieces)
    if suffix(path) in JSON_SUFFIXES or _opens_as_json(start[:5000]):
        return [_json_table(split_lines(pieces, source), path, options, notify, staff)]
    return [_text_table(start, pieces, path, options, notify)]


def _json_table(
    lines: Iterator[str],
    path: Path,
    options: ReadOptions,
    notify: Notify,
    staff: Callable[[], set[str]],
) -> Table:
    source = source_name(path)
    values = json_values(lines, source, notify)
    head = []
    for value in values:
        head.append(value)
        if not piazza.is_gap(value[1]):
            break
    if head and all(item and piazza.is_gap(item) for item in _items(head)):
        return Table(source, ())
    values = chain(head, values)
    if (platform := find_platform(_items(head))) is None:
        return json_table(values, source, options.columns, notify)
    items: Iterable[Any] = _items(values)
    known = staff().union(options.known_staff) if platform.name == "Piazza" else set()
    if platform.name == "Piazza" and not path.is_file():
        items = list(items)
        known = known | piazza.staff_ids(items)
    return platform_table(platform, items, source, notify, known)


def _items(values: Iterable[tuple[int, Any]]) -> Iterator[Any]:
    """A file's lines, the members of its list, or its one object."""
    for _, value in values:
        yield from value if isinstance(value, list) else [value]


def _text_table(
    start: str, pieces: Iterator[str], path: Path, options: ReadOptions, notify: Notify
) -> Table:
    source, kind = source_name(path), suffix(path)
    is_table = kind in TABLE_SUFFIXES + WORKBOOK_SUFFIXES
    if COAE_START.match(start):
        return coae_table(split_lines(pieces, source), source)._replace(markup="plain")
    if kind == ".xml" or XML_START.match(start):
        topic = Path(source.removesuffix(".gz")).stem
        return nlpcc_table(pieces, source, topic)._replace(markup="plain")
    is_page = _WEB_PAGE_START.match(start)
    if is_page and (is_table or kind in (".html", ".htm")) and "<table" in start.lower():
        raise InputError(
            f"{source} is a table in a web page: open it in a spreadsheet and save it as .xlsx."
        )
    separator = certain_separator(start, options.columns)
    if kind in WORKBOOK_SUFFIXES and not separator:
        raise InputError(f"{source} is damaged or is not a workbook: save it again as .xlsx.")
    if separator or is_table or (not options.whole_files and has_even_tabs(start)):
        separator = separator or likely_separator(start, options.columns)
        cells = delimited_cells(split_lines(pieces, source), separator, source, notify)
        return grid_table(cells, source, options.columns, notify)
    if options.whole_files or kind in (".html", ".htm"):
        text = join_text(pieces, source, POST_CHARACTERS)
        name, folder = source_name(Path(path.name)), source_name(Path(path.absolute().parent.name))
        record = {"id": source, "text": text, "file": name, "folder": folder}
        return Table(source, [(1, record)], {"text": "text", "id": "id"}, markup="html")
    records = ({"text": line.rstrip("\r\n")} for line in split_lines(pieces, source))
    return Table(source, enumerate(records, 1), {"text": "text"})


def _opens_as_json(start: str) -> bool:
    """Not so a question that opens with JSON, for its Chinese stands outside the quotes."""
    first_lines = _JSON_STRING.sub("", start).lstrip().splitlines()[:2]
    return bool(_JSON_START.match(start)) and not any(map(_CHINESE.search, first_lines))


def piazza_staff(files: Iterable[Path], encoding: str | None = None) -> set[str]:
    """The user ids that any Piazza thread in these files shows to be staff's."""
    staff: set[str] = set()
    for path in files:
        # A pipe cannot be read twice, and a damaged file is named when its turn comes.
        if path.is_file() and suffix(path) not in TABLE_SUFFIXES + WORKBOOK_SUFFIXES:
            with suppress(InputError):
                pieces = decode(read_blocks(path), "", encoding)
                if (start := next(pieces, "")).lstrip().startswith(("{", "[")):
                    lines = split_lines(chain([start], pieces), "")
                    staff |= piazza.staff_ids(_items(json_values(lines, "", ignore)))
    return staff
