"""CSV and TSV that a spreadsheet opens as they were written."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from subjx.formats.rows.cells import FORMULA_SIGNS
from subjx.formats.terminal import safe
from subjx.formats.writers.base import Columns, Encoder, Writer, as_cells

# A spreadsheet runs a cell that starts with one of these signs. A negative number is harmless.
_FORMULA = re.compile(rf"\s*[{re.escape(FORMULA_SIGNS)}]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


class CsvEncoder(Encoder):
    dialect = "excel"

    def encode(self, columns: Columns) -> bytes:
        text = io.StringIO()
        csv.writer(text, self.dialect).writerows(zip(*map(self._cells, columns), strict=True))
        return text.getvalue().encode()

    def _cells(self, values: Sequence[Any]) -> Sequence[Any]:
        if set(map(type, values)) <= {int}:
            return values
        cells = as_cells(values)
        if self.terminal:
            cells = list(map(safe, cells))
        formulas = {
            cell
            for cell in filter(_FORMULA.match, set(cells))
            if not _NEGATIVE_NUMBER.fullmatch(cell)
        }
        return [f"'{cell}" if cell in formulas else cell for cell in cells] if formulas else cells


class TsvEncoder(CsvEncoder):
    dialect = "excel-tab"


class CsvWriter(Writer):
    encoder_class = CsvEncoder

    def opening(self) -> bytes:
        # Without the byte order mark, Excel reads UTF-8 in the system's own code page.
        mark = b"" if self.encoder.terminal else codecs.BOM_UTF8
        return mark + self.encoder({name: [name] for name in self.encoder.columns})


class TsvWriter(CsvWriter):
    encoder_class = TsvEncoder
