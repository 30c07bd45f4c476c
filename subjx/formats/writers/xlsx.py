"""An Excel workbook with a frozen header, filters and fitted columns."""

import math
import shutil
from collections.abc import Sequence
from datetime import datetime, tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from subjx.formats.writers.base import Columns, Encoder, Writer, as_cell, as_cells, native

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
_MAX_DIGITS = 15
_WIDEST, _WIDTH_SAMPLE, _FILTER_BUTTON = 80, 200, 4
_FIRST_TRUE_DATE = datetime(1900, 3, 1)
_DATE_FORMAT = "yyyy-mm-dd hh:mm"


class Rows(NamedTuple):
    cells: list[tuple[Any, ...]]
    widths: list[int]


class XlsxEncoder(Encoder):
    def encode(self, columns: Columns) -> Rows:
        cells = [list(map(_cell, column)) for column in columns]
        for column in cells:  # Fails here, where it can be mended, on a lone surrogate.
            "".join(cell for cell in column if type(cell) is str).encode()
        return Rows(list(zip(*cells, strict=True)), list(map(_width, self.columns, columns)))


class XlsxWriter(Writer):
    """Keeps its rows on disk until the end, and goes on in a new sheet when one is full."""

    encoder_class = XlsxEncoder

    def __init__(self, file: BinaryIO, columns: Sequence[str]) -> None:
        super().__init__(file, columns)
        self._folder = TemporaryDirectory(prefix="subjx-", ignore_cleanup_errors=True)
        self._path = Path(self._folder.name, "workbook.xlsx")
        settings = {"constant_memory": True, "tmpdir": self._folder.name, "use_zip64": True}
        self._book = xlsxwriter.Workbook(self._path, settings)
        # A fixed date, so that the same records give the same bytes.
        self._book.set_properties({"created": datetime(2000, 1, 1)})
        self._heading = self._book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEE"})
        self._date_formats: dict[tzinfo | None, Any] = {}
        self._widths = [_width(name, ()) for name in columns]
        self._sheet: Any = None
        self._row = 0

    def append(self, chunk: Rows) -> None:
        for cells in chunk.cells:
            if self._sheet is None:
                self._widths = chunk.widths
            if self._sheet is None or self._row == MAX_ROWS - 1:
                self._start_sheet()
            self._row += 1
            self._write_row(cells)

    def finish(self) -> None:
        if self._sheet is None:
            self._start_sheet()
        self._end_sheet()
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        with self._path.open("rb") as workbook:
            shutil.copyfileobj(workbook, self.file)

    def release(self) -> None:
        self._folder.cleanup()

    def _start_sheet(self) -> None:
        if self._sheet is not None:
            self._end_sheet()
        self._sheet, self._row = self._book.add_worksheet(), 0
        self._sheet.freeze_panes(1, 0)
        for column, name in enumerate(self.encoder.columns):
            self._sheet.set_column(column, column, self._widths[column])
            self._sheet.write_string(0, column, name, self._heading)

    def _end_sheet(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._widths) - 1)

    def _write_row(self, cells: Sequence[Any]) -> None:
        sheet, row, spare = self._sheet, self._row, len(cells)
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                # Never `write`, which would take some texts for formulas or links.
                first, *rest = _pieces(cell)
                sheet.write_string(row, column, first)
                for piece in rest:
                    sheet.write_string(row, spare, piece)
                    spare += 1
            elif isinstance(cell, datetime):
                sheet.write_datetime(row, column, cell.replace(tzinfo=None), self._showing(cell))
            elif isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif cell is not None:
                sheet.write_number(row, column, cell)

    def _showing(self, time: datetime) -> Any:
        """Excel's dates have no zone, so the cell's format names it."""
        zone = time.tzinfo
        if zone not in self._date_formats:
            shown = f'{_DATE_FORMAT} "{zone}"' if zone else _DATE_FORMAT
            self._date_formats[zone] = self._book.add_format({"num_format": shown})
        return self._date_formats[zone]


def _cell(value: Any) -> Any:
    """The value if Excel holds it exactly as a number, a truth value or a date, else its text."""
    value = native(value)
    if isinstance(value, float):
        is_exact = math.isfinite(value)
    elif isinstance(value, int):
        is_exact = abs(value) < 10**_MAX_DIGITS
    else:  # Excel counts the days before March 1900 wrongly.
        is_exact = isinstance(value, datetime) and value.replace(tzinfo=None) >= _FIRST_TRUE_DATE
    return value if is_exact else as_cell(value) or None


def _width(name: str, values: Sequence[Any]) -> int:
    zone = next((value.tzinfo for value in values[:_WIDTH_SAMPLE] if type(value) is datetime), None)
    if zone:
        values = [f"{_DATE_FORMAT} {zone}"]
    # A Chinese character is three bytes long and two digits wide.
    widths = [
        (len(text) + len(text.encode())) // 2 for text in [name, *as_cells(values[:_WIDTH_SAMPLE])]
    ]
    return min(max(widths[0] + _FILTER_BUTTON, max(widths) + 2), _WIDEST)


def _pieces(text: str) -> list[str]:
    """Text cut to fit cells. Excel counts a character outside the BMP, such as an emoji, as two."""
    units = len(text.encode("utf-16-le")) // 2
    if units <= MAX_CELL_LENGTH:
        return [text]
    size = MAX_CELL_LENGTH if units == len(text) else MAX_CELL_LENGTH // 2
    return [text[start : start + size] for start in range(0, len(text), size)]
