"""Feature values for many texts, kept sparse without the cost of importing SciPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from subjx.english.word_classes import Floats

Indices = NDArray[np.intp]
Cells = tuple[Indices, Indices, Floats]
"""The row, the column and the value of each cell that is not zero."""


@dataclass(frozen=True)
class FeatureTable:
    names: Sequence[str]
    texts: int
    rows: Indices
    columns: Indices
    values: Floats

    def with_columns(self, names: Sequence[str]) -> Self:
        """The features `names` in that order, with zeros for those that this table lacks."""
        places = {name: place for place, name in enumerate(names)}
        columns = np.array([places.get(name, -1) for name in self.names], np.intp)[self.columns]
        kept = columns >= 0
        return type(self)(names, self.texts, self.rows[kept], columns[kept], self.values[kept])

    def matrix(self) -> Any:
        """A SciPy CSR matrix with a row for each text."""
        from scipy.sparse import csr_matrix

        shape = self.texts, len(self.names)
        return csr_matrix((self.values, (self.rows, self.columns)), shape)
