"""Feature tables as CSV and as Weka's ARFF.

A bag of words has tens of thousands of columns, nearly all zero, so rows are built from their
other cells and not by the general writers.
"""

import codecs
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import BinaryIO, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from subjx.english.style.table import FeatureTable
from subjx.formats.terminal import safe
from subjx.formats.writers.delimited import CsvEncoder


class RowHead(NamedTuple):
    id: str | int
    label: str
    """Empty if it has none."""
    measured: bool
    """Only a text that was measured has a row in the table."""


def write_csv(file: BinaryIO, heads: Sequence[RowHead], table: FeatureTable) -> None:
    """Columns `id`, `label` if any text has one, and the features."""
    leading = ["id", "label"] if any(head.label for head in heads) else ["id"]
    encode = CsvEncoder(leading, file.isatty())
    names = [*leading, *table.names]
    header = CsvEncoder(["name"], file.isatty())({"name": names}).splitlines()
    file.write((b"" if file.isatty() else codecs.BOM_UTF8) + b",".join(header) + b"\r\n")
    rows = _dense_rows(table)
    for head in heads:
        start = encode({"id": [head.id], "label": [head.label]}).removesuffix(b"\r\n")
        file.write(start + (next(rows) if head.measured else b"," * len(table.names)) + b"\r\n")


def write_arff(
    file: BinaryIO, heads: Sequence[RowHead], table: FeatureTable, relation: str, sparse: bool
) -> None:
    """The features, then the class. Ids are comments, since Weka's SMO takes no strings."""
    labels = sorted({head.label for head in heads if head.label and head.measured})
    lines = [f"@relation {_quoted(relation)}", ""]
    lines += [f"@attribute {_quoted(name)} numeric" for name in table.names]
    if labels:
        lines.append(f"@attribute class {{{','.join(map(_quoted, labels))}}}")
    file.write("\n".join([*lines, "", "@data\n"]).encode())
    measured = (head for head in heads if head.measured)
    for head, row in zip(measured, (_sparse_rows if sparse else _dense_rows)(table), strict=True):
        if labels:
            column = f"{len(table.names)} " if sparse else ""
            row += f",{column}{_quoted(head.label) if head.label else '?'}".encode()
        file.write(b"%% %s\n" % safe(str(head.id)).encode())
        file.write(b"{%s}\n" % row[1:] if sparse else row[1:] + b"\n")


def _quoted(name: str) -> str:
    escaped = safe(name).replace("\\", "\\\\").replace("'", "\\'").replace("%", "\\%")
    return f"'{escaped}'"


def _cells(table: FeatureTable) -> Iterator[tuple[NDArray[np.int32], list[bytes]]]:
    """Each row's columns in order, and their values as text."""
    for bounds, columns, values in table.blocks():
        texts = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].split(b",")
        for start, end in pairwise(bounds.tolist()):
            yield columns[start:end], texts[start:end]


def _dense_rows(table: FeatureTable) -> Iterator[bytes]:
    """Each value has a comma before it."""
    zeros = np.frombuffer(b",0" * len(table.names), np.uint8)
    for columns, values in _cells(table):
        # A NUL stands for each value, and is widened into a slot for it.
        row = zeros.copy()
        row[2 * columns + 1] = 0
        yield row.tobytes().replace(b"\0", b"%b") % tuple(values)


def _sparse_rows(table: FeatureTable) -> Iterator[bytes]:
    for columns, values in _cells(table):
        yield b"".join(map(b",%d %b".__mod__, zip(columns.tolist(), values, strict=True)))
