"""What the readers hand over: rows of named cells."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Record = dict[str, Any]
Row = tuple[int, Record]
"""A record and the row or line at which it starts."""


class Table(NamedTuple):
    """Rows that share their columns: a file, or one sheet of a workbook."""

    source: str
    rows: Iterable[Row]
    roles: Mapping[str, str] | None = None
    """The column of `text` and of each other role, where the format fixes them."""
    spreadsheet: bool = False
    """Whether the cells may have been through a spreadsheet, which adds quotes and drops types."""
    markup: str | None = None
    """How the text is written, where the format fixes that."""
