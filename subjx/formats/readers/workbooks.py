"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import chain, islice
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.formats.options import Notify, ReadOptions
from subjx.formats.readers.tables import HEADER_ROWS, Cells, grid_table, labels, text_header
from subjx.formats.readers.workbook_limits import checked_workbook
from subjx.formats.rows.columns import find_column, listed
from subjx.formats.rows.records import Table

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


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
        chosen = [sheet for sheet in visible if _names_text(sheet, options.column)] or visible
        if others := [sheet.name for sheet in filled if sheet not in chosen]:
            notify(
                f"{source}: passed over the sheets that are hidden or name no column of text "
                f"({listed(others)}); --sheet reads one."
            )
    for sheet in chosen:
        name = f"{source}, sheet {sheet.name!r}" if len(filled) > 1 else source
        table = grid_table(sheet.grid(), name, options.column, notify)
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
        with CalamineWorkbook.from_filelike(checked_workbook(blocks, source)) as book:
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


def _names_text(sheet: Sheet, column: str | None) -> bool:
    rows = filter(any, (labels(cells) for _, cells in sheet.grid()))
    return text_header(list(islice(rows, HEADER_ROWS)), column) is not None


def _plain(cell: Any) -> Any:
    """A sheet stores 7 as 7.0."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    return str(cell) if type(cell) is timedelta else cell
