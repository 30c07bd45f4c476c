"""Names as integers, and integers as text.

The engine works on integers. A `Numbering` ties them to the names that people and model files
use. They pass through `str` in two places, where Python is fastest on text: to be searched by a
regular expression, and to be joined into one array.
"""

import math
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.arrays import Ints


class UnknownNameError(LookupError):
    """A stored table names something that this version does not have."""


def places(names: Sequence[str], table: Sequence[str]) -> Ints:
    """Where each name is in `table`."""
    if unknown := [name for name in names if name not in table]:
        raise UnknownNameError(unknown[0])
    return np.array([table.index(name) for name in names], np.int64)


class Numbering:
    """Numbers every choice of one name from each table. The last table varies fastest."""

    def __init__(self, *tables: Sequence[str]) -> None:
        self.tables = tables
        self.shape = tuple(map(len, tables))
        self.size = math.prod(self.shape)

    def code(self, *names: str) -> int:
        code = 0
        for table, name in zip(self.tables, names, strict=True):
            code = code * len(table) + table.index(name)
        return code

    def names(self, code: int) -> list[str]:
        names = []
        for table in reversed(self.tables):
            code, place = divmod(code, len(table))
            names.append(table[place])
        return names[::-1]

    def recode(self, codes: Ints, stored: "Numbering") -> Ints:
        """The codes here for the names that `codes` have in `stored`."""
        digits = zip(np.unravel_index(codes, stored.shape), stored.tables, self.tables, strict=True)
        moved = [places(old, new).take(digit) for digit, old, new in digits]
        return np.asarray(np.ravel_multi_index(moved, self.shape))


def to_characters(numbers: NDArray[np.integer]) -> str:
    """One character for each number, from 0 to 0x10FFFF."""
    return numbers.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def from_characters(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def pack_row(row: Sequence[int]) -> str:
    """32-bit integers as a string, which Python joins several times faster than bytes."""
    return struct.pack(f"={len(row)}i", *row).decode("latin-1")


def unpack_rows(rows: list[str], width: int) -> NDArray[np.int32]:
    return np.frombuffer("".join(rows).encode("latin-1"), np.int32).reshape(-1, width)
