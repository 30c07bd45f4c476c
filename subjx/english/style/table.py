"""Feature values for many texts, kept sparse without the cost of importing SciPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from subjx.english.word_classes import Floats

Indices = NDArray[np.intp]
Cells = tuple[Indices, Indices, Floats]
"""The row, the column and the value of each cell that is not zero."""


class Block(NamedTuple):
    """The cells of some consecutive texts, row by row."""

    bounds: Indices
    """The cell that starts each row, then the number of cells."""
    columns: NDArray[np.int32]
    values: Floats

    @classmethod
    def of_cells(cls, parts: Sequence[Cells], texts: int) -> Self:
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        order = rows.argsort(kind="stable")
        bounds = rows[order].searchsorted(np.arange(texts + 1))
        return cls(bounds, columns[order].astype(np.int32), values[order])


@dataclass(frozen=True)
class FeatureTable:
    """The blocks stay as they were counted, so a large corpus is never held twice."""

    names: Sequence[str]
    counted: Sequence[Block]
    counted_names: Sequence[str]
    """The features that the columns of `counted` stand for."""

    @property
    def texts(self) -> int:
        return sum(len(block.bounds) - 1 for block in self.counted)

    def with_columns(self, names: Sequence[str]) -> Self:
        """The features `names` in that order, with zeros for those that were not counted."""
        return replace(self, names=names)

    def blocks(self) -> Iterator[Block]:
        """The cells of `names`, with the columns of each row in order."""
        numbers = {name: number for number, name in enumerate(self.names)}
        places = np.array([numbers.get(name, -1) for name in self.counted_names], np.int32)
        for bounds, counted_columns, values in self.counted:
            columns = places[counted_columns]
            kept = np.flatnonzero(columns >= 0)
            bounds = kept.searchsorted(bounds)
            rows = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
            kept = kept[np.argsort(rows * len(self.names) + columns[kept], kind="stable")]
            yield Block(bounds, columns[kept], values[kept])

    def matrix(self) -> Any:
        """A SciPy CSR matrix with a row for each text."""
        from scipy.sparse import csr_matrix, vstack

        width = len(self.names)
        parts = [
            csr_matrix((values, columns, bounds), (len(bounds) - 1, width))
            for bounds, columns, values in self.blocks()
        ]
        return vstack(parts, "csr") if parts else csr_matrix((0, width))
