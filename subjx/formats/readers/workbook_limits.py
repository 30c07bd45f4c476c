"""Refusing a workbook that would not fit in memory, before its reader tries.

The reader allocates a sheet's whole rectangle and every repeated cell, and ends the process when
it cannot, so a file of a few kilobytes has to be measured first.
"""

import io
import re
import zipfile
from collections.abc import Iterable

from subjx.errors import InputError
from subjx.formats.limits import SHEET_CELLS, WORKBOOK_BYTES

_FAR_COLUMN = re.compile(rb"r=[\"']([A-Za-z]{2,3})\d")
_FAR_ROW = re.compile(rb"r=[\"'][A-Za-z]{1,3}(\d{4,9})")
_ODS_ROW = re.compile(rb"<table:table-row[\s>]")
_ROWS_REPEATED = re.compile(rb"rows-repeated=[\"'](\d{1,18})")
_COLUMNS_REPEATED = re.compile(rb"columns-repeated=[\"'](\d{1,18})[^>]*?(/?)>")


def checked_workbook(blocks: Iterable[bytes], source: str) -> io.BytesIO:
    """The workbook in memory, if it is within the limits."""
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
