"""CSV and TSV, with any usual separator."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from subjx.formats.limits import POST_CHARACTERS, too_long
from subjx.formats.options import Failure, Notify
from subjx.formats.readers.tables import HEADER_ROWS, Cells, looks_like_data, text_header

_SEPARATORS = ("\t", ",", ";", "|")
_ONE_COLUMN = "\x1f"
"""A separator that text does not hold, so that a line is one cell, commas and all."""
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;]*(\r|\n|$)', re.IGNORECASE)
_TITLE_ROWS = 10
_EVEN_SHARE = 0.8


def certain_separator(start: str, columns: tuple[str, ...]) -> str | None:
    """The separator, if the start of a file is plainly a table, whatever the file is called."""
    if hint := _EXCEL_HINT.match(start):
        return hint[1]
    for separator in _SEPARATORS:
        rows = _sample(start, separator)
        position = text_header(rows, columns)
        if position is not None and position < _TITLE_ROWS:
            header, *below = rows[position:]
            if (
                len(header) > 1
                and not looks_like_data(header)
                and _even_width(below) == len(header)
            ):
                return separator
    return None


def has_even_tabs(start: str) -> bool:
    """Whether tabs cut every line alike, as in Excel's "Unicode text" with unusual names."""
    rows = _sample(start, "\t")
    return len(rows) > 1 and all(len(row) == len(rows[0]) > 1 and row[0] for row in rows)


def likely_separator(start: str, columns: tuple[str, ...]) -> str:
    """For a file that is called a table: the separator of its header, or of most of its rows."""
    samples = {separator: _sample(start, separator) for separator in _SEPARATORS}
    for separator, rows in samples.items():
        position = text_header(rows, columns)
        if position is not None and len(rows[position]) > 1:
            return separator
    if text_header(_sample(start, _ONE_COLUMN)[:1], columns) is None:
        for separator, rows in samples.items():
            if _even_width(rows) > 1 or _even_width(rows[len(rows) // 2 :]) > 1:
                return separator
        # Rows of different lengths are a table too, if a program has plainly cut them into cells.
        for separator, rows in samples.items():
            is_quoted = re.search(rf'[{separator}]"[^"]+"(?:[{separator}\r\n]|$)', start[:20_000])
            if rows and min(map(len, rows)) > (1 if is_quoted else 2):
                return separator
    return _ONE_COLUMN


def _even_width(rows: list[list[str]]) -> int:
    """The number of cells that nearly every row has, or 0."""
    for width, count in Counter(map(len, rows)).most_common(1):
        if count >= _EVEN_SHARE * len(rows):
            return width
    return 0


def _sample(start: str, separator: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in islice(filter(any, rows), HEADER_ROWS)]


def delimited_cells(
    lines: Iterable[str], separator: str, source: str, notify: Notify
) -> Iterator[Cells]:
    """The rows of a file, numbered as a spreadsheet would number them."""
    csv.field_size_limit(max(csv.field_size_limit(), POST_CHARACTERS))
    lines = iter(lines)
    first = next(lines, "")
    lines = lines if _EXCEL_HINT.match(first) else chain([first], lines)
    spaced = f"{separator} " in first and separator != "\t"
    record: list[str] = []
    again: deque[str] = deque()

    def noted() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            record.append(line)
            yield line

    number = 0
    while True:
        try:
            for cells in csv.reader(
                noted(), delimiter=separator, strict=True, skipinitialspace=spaced
            ):
                number += 1
                record.clear()
                yield number, cells
            return
        except csv.Error as error:
            number += 1
            place = f"{source}, row {number}"
            if "field limit" in str(error):
                notify(Failure(too_long(place, POST_CHARACTERS)))
                _skip_cell(record, noted())
                continue
            # Where commas are not separators, nothing needs quoting, and a quote is often text.
            if separator not in ("\t", _ONE_COLUMN) and record[0].count('"') % 2:
                fix = 'close it, and write a quote inside it as ""'
                notify(Failure(f"{place}: a quoted cell never ends; {fix}."))
            else:
                yield number, record[0].rstrip("\r\n").split(separator)
            again.extendleft(reversed(record[1:]))
            record.clear()


def _skip_cell(record: list[str], lines: Iterator[str]) -> None:
    """Pass over the rest of a quoted cell that has begun in `record`."""
    quotes = sum(line.count('"') for line in record) if len(record) > 1 else 0
    while quotes % 2 and (line := next(lines, "")):
        quotes += line.count('"')
        record.clear()
    record.clear()
