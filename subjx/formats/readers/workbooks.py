"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain, islice
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.formats.limits import SHEET_CELLS, WORKBOOK_BYTES
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.readers.tables import HEADER_ROWS, Cells, grid_table, labels, text_header
from subjx.formats.rows.columns import find_column, listed
from subjx.formats.rows.free_text import filled_cells, free_text_columns
from subjx.formats.rows.table import Table

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_FAR_COLUMN = re.compile(rb"r=[\"']([A-Za-z]{2,3})\d")
_FAR_ROW = re.compile(rb"r=[\"'][A-Za-z]{1,3}(\d{4,9})")
_ODS_ROW = re.compile(rb"<table:table-row[\s>]")
_ROWS_REPEATED = re.compile(rb"rows-repeated=[\"'](\d{1,18})")
_COLUMNS_REPEATED = re.compile(rb"columns-repeated=[\"'](\d{1,18})[^>]*?(/?)>")


class Sheet(NamedTuple):
    name: str
    hidden: bool
    cells: Any

    def grid(self) -> Iterator[Cells]:
        """The rows under the numbers that the spreadsheet shows."""
        for number, row in enumerate(self.cells.iter_rows() if self.cells.height else (), 1):
            yield number, [cell if type(cell) is str else _plain(cell) for cell in row]


def peek_workbook(blocks: Iterator[bytes]) -> tuple[bool, Iterator[bytes]]:
    """Whether a file starts as a workbook does, and its blocks from the start again."""
    first = next(blocks, b"")
    return first.startswith((_ZIP, _OLE)), chain([first], blocks)


def workbook_tables(
    blocks: Iterable[bytes], source: str, options: ReadOptions, notify: Notify
) -> Iterator[Table]:
    """A table for each sheet that holds posts. Every sheet that is passed over is named."""
    sheets = read_sheets(blocks, source)
    filled = [sheet for sheet in sheets if sheet.cells.height]
    if options.sheet is not None:
        chosen = [_named_sheet(sheets, options.sheet, source)]
    else:
        visible = [sheet for sheet in filled if not sheet.hidden] or filled
        chosen = [sheet for sheet in visible if _holds_text(sheet, options)] or visible
        if others := [sheet.name for sheet in filled if sheet not in chosen]:
            notify(
                f"{source}: passed over the sheets that are hidden or have no column of text "
                f"({listed(others)}); --sheet reads one."
            )
    for sheet in chosen:
        name = f"{source}, sheet {sheet.name!r}" if len(filled) > 1 else source
        table = grid_table(sheet.grid(), name, options.columns, notify)
        if len(chosen) > 1:
            notify(f"{name}: read as one of {len(chosen)} sheets.")
            extra = {"sheet": sheet.name}
            table = table._replace(rows=((row, extra | cells) for row, cells in table.rows))
        yield table


def read_sheets(blocks: Iterable[bytes], source: str) -> list[Sheet]:
    """Load every worksheet, once the workbook is known to be within the limits."""
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    try:
        with CalamineWorkbook.from_filelike(_checked_workbook(blocks, source)) as book:
            return [
                Sheet(
                    sheet.name,
                    sheet.visible != SheetVisibleEnum.Visible,
                    book.get_sheet_by_name(sheet.name, load_merged_cells=False),
                )
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except InputError:
        raise
    except PasswordError as error:
        raise InputError(f"{source} needs a password: save a copy without one.") from error
    except (CalamineError, *_ZIP_ERRORS) as error:
        raise InputError(
            f"{source} is damaged or is not a workbook: save it again as .xlsx or .csv, "
            "or unpack it if it is an archive."
        ) from error


def _named_sheet(sheets: list[Sheet], wanted: str, source: str) -> Sheet:
    by_name = {str(n): sheet for n, sheet in enumerate(sheets, 1)} | {s.name: s for s in sheets}
    if (name := find_column(by_name, wanted)) is None:
        names = listed([sheet.name for sheet in sheets])
        raise InputError(f"{source} has no sheet {wanted!r}: give --sheet one of {names}.")
    return by_name[name]


def _holds_text(sheet: Sheet, options: ReadOptions) -> bool:
    """Whether a sheet names a column of text, or has one beside others, as no note does."""
    rows = filter(any, (labels(cells) for _, cells in sheet.grid()))
    if text_header(list(islice(rows, HEADER_ROWS)), options.columns) is not None:
        return True
    if options.columns or options.one_column:
        return False
    table = grid_table(sheet.grid(), sheet.name, (), ignore)
    records = [record for _, record in islice(table.rows, HEADER_ROWS)]
    names = [name for name in next(iter(records), ()) if not name.isdigit()]
    return len(names) > 1 and bool(free_text_columns(filled_cells(records, names)))


def _plain(cell: Any) -> Any:
    """A sheet stores 7 as 7.0."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return str(cell) if type(cell) is timedelta else cell


def _checked_workbook(blocks: Iterable[bytes], source: str) -> io.BytesIO:
    """The workbook in memory, if it is within the limits.

    The reader allocates a sheet's whole rectangle and every repeated cell, and ends the process
    when it cannot, so a file of a few kilobytes has to be measured first.
    """
    file = io.BytesIO()
    for block in blocks:
        file.write(block)
        _check(source, size=file.tell())
    file.seek(0)
    if file.read(2) == b"PK":
        with zipfile.ZipFile(file) as archive:
            _check(source, size=sum(member.file_size for member in archive.infolist()))
            for member in archive.infolist():
                # Reading no more than the stated size exposes a false one by its checksum.
                with archive.open(member) as stream:
                    content = stream.read(member.file_size)
                if member.filename == "content.xml":
                    _check_ods(content, source)
                elif "sheet" in member.filename.lower():
                    _check(source, cells=_xlsx_cells(content))
    file.seek(0)
    return file


def _check(source: str, size: int = 0, cells: int = 0) -> None:
    if cells > SHEET_CELLS:
        raise InputError(
            f"{source} has a sheet that spans more than the limit of {SHEET_CELLS:,} cells: "
            "delete the stray cells far from the table, or save it as CSV."
        )
    if size > WORKBOOK_BYTES:
        raise InputError(
            f"{source} unpacks to more than {WORKBOOK_BYTES >> 20} MiB, the limit for a workbook: "
            "save it as CSV."
        )


def _xlsx_cells(sheet: bytes) -> int:
    """The area of a sheet; 0 for one that ends by column Z, which is always within the limit."""
    if not _FAR_COLUMN.search(sheet):
        return 0
    # Cells that only carry a style are not loaded, and a formatted sheet may have them anywhere.
    sheet = re.sub(rb"<c [^<>]*/>", b"", sheet)
    columns = set(_FAR_COLUMN.findall(sheet))
    width = max((_column_number(letters.upper()) for letters in columns), default=0)
    return width * max(map(int, _FAR_ROW.findall(sheet)), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _check_ods(content: bytes, source: str) -> None:
    size = 0
    for table in content.split(b"<table:table "):
        height = width = 0
        for row in _ODS_ROW.split(table)[1:]:
            repeated = _ROWS_REPEATED.search(row)
            times = int(repeated[1]) if repeated else 1
            height += times
            # Empty cells after the last value pad the row and are not loaded.
            if (last_value := row.rfind(b"value-type")) < 0:
                continue
            repeats = _COLUMNS_REPEATED.findall(row, 0, row.find(b">", last_value) + 1)
            width = max(width, row.count(b"<table:") + sum(int(count) for count, _ in repeats))
            size += times * len(row) * max((int(n) for n, empty in repeats if not empty), default=1)
            _check(source, size, height * width)
