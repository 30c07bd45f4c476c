"""The one way in: posts from any file, folder or stream that subjx reads."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from subjx.errors import InputError
from subjx.formats.limits import DOCUMENT_CHARACTERS, POST_CHARACTERS
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.post import Post
from subjx.formats.readers.decoding import decode
from subjx.formats.readers.delimited import (
    certain_separator,
    delimited_cells,
    has_even_tabs,
    likely_separator,
)
from subjx.formats.readers.json_records import json_table
from subjx.formats.readers.json_values import json_values
from subjx.formats.readers.lines import join_text, split_lines
from subjx.formats.readers.nlpcc import nlpcc_table
from subjx.formats.readers.sources import (
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    PathLike,
    input_files,
    read_blocks,
    source_name,
    suffix,
)
from subjx.formats.readers.tables import grid_table
from subjx.formats.readers.workbooks import peek_workbook, workbook_tables
from subjx.formats.rows.records import PostMaker, Table

__all__ = ["ReadOptions", "ignore", "input_files", "read_posts", "read_text"]

# Stricter than "starts with a bracket", which a post such as [捂脸] does too.
_JSON_START = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+("[^\n]*"\s*[,\]]|\]\s*$)')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_CHINESE = re.compile("[\u4e00-\u9fff]")
_XML_START = re.compile(r"\s*<(\?xml[^>]*>\s*<|Result>)")
_WEB_PAGE_START = re.compile(r"\s*<(!doctype html|html|table)\b", re.IGNORECASE)


def read_posts(
    paths: PathLike | Iterable[PathLike],
    options: ReadOptions = ReadOptions(),  # noqa: B008 - frozen
    notify: Notify = ignore,
) -> Iterator[Post]:
    """Yield the posts of files, folders and `-` in order; `notify` hears what was decided."""
    maker = PostMaker(options, notify)
    for path in input_files(paths, notify):
        yield from maker.posts(_tables(path, options, notify))
    maker.report()


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """The whole text of one file, which may be gzipped or `-`."""
    source = source_name(Path(path))
    return join_text(decode(read_blocks(Path(path)), source, encoding), source)


def _tables(path: Path, options: ReadOptions, notify: Notify) -> Iterable[Table]:
    """The content decides the format where it can, for names are often wrong or missing."""
    source = source_name(path)
    is_workbook, blocks = peek_workbook(read_blocks(path))
    if is_workbook:
        return workbook_tables(blocks, source, options, notify)
    return [_text_table(decode(blocks, source, options.encoding), path, options, notify)]


def _text_table(pieces: Iterator[str], path: Path, options: ReadOptions, notify: Notify) -> Table:
    source, kind = source_name(path), suffix(path)
    start = next(pieces, "")
    pieces = chain([start], pieces)
    is_table = kind in TABLE_SUFFIXES + WORKBOOK_SUFFIXES
    if kind in JSON_SUFFIXES or _opens_as_json(start[:5000]):
        values = json_values(split_lines(pieces, source, DOCUMENT_CHARACTERS), source)
        return json_table(values, source, options.column, notify)
    if kind == ".xml" or _XML_START.match(start):
        topic = Path(source.removesuffix(".gz")).stem
        return nlpcc_table(pieces, source, topic)
    is_page = _WEB_PAGE_START.match(start)
    if is_page and (is_table or kind in (".html", ".htm")) and "<table" in start.lower():
        raise InputError(
            f"{source} is a table in a web page: open it in a spreadsheet and save it as .xlsx."
        )
    separator = certain_separator(start, options.column)
    if kind in WORKBOOK_SUFFIXES and not separator:
        raise InputError(f"{source} is damaged or is not a workbook: save it again as .xlsx.")
    if separator or is_table or (not options.whole_files and has_even_tabs(start)):
        separator = separator or likely_separator(start, options.column)
        cells = delimited_cells(split_lines(pieces, source, POST_CHARACTERS), separator, source)
        return grid_table(cells, source, options.column, notify)
    if options.whole_files or kind in (".html", ".htm"):
        text = join_text(pieces, source, POST_CHARACTERS)
        name, folder = source_name(Path(path.name)), source_name(Path(path.absolute().parent.name))
        record = {"id": source, "text": text, "file": name, "folder": folder}
        return Table(source, [(1, record)], {"text": "text", "id": "id"})
    lines = split_lines(pieces, source, POST_CHARACTERS)
    records = ({"text": line.rstrip("\r\n")} for line in lines)
    return Table(source, enumerate(records, 1), {"text": "text"})


def _opens_as_json(start: str) -> bool:
    """Not so a question that opens with JSON, for its Chinese stands outside the quotes."""
    first_lines = _JSON_STRING.sub("", start).lstrip().splitlines()[:2]
    return bool(_JSON_START.match(start)) and not any(map(_CHINESE.search, first_lines))
