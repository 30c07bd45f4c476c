"""A fitted classifier as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subjx.english.style.scaling import Scaling
from subjx.english.style.table import Indices
from subjx.english.word_classes import Floats


@dataclass(frozen=True)
class Classifier:
    kind: str
    scaling: Scaling
    classes: Indices
    """The classes that it saw. An SVM has a row of `weights` for each."""
    arrays: Mapping[str, NDArray[Any]]
    cost: float | None = None
    """The C that an SVM was just fitted with."""

    def predict(self, matrix: Any) -> Indices:
        scaled = self.scaling.apply(matrix)
        if self.kind == "svm":
            return self.classes[linear_scores(scaled, self.arrays).argmax(axis=1)]
        from subjx.english.style.learners import LEARNERS  # Only these need scikit-learn.

        return LEARNERS[self.kind].from_arrays(self.classes, self.arrays).predict(scaled)


def linear_scores(scaled: Any, arrays: Mapping[str, NDArray[Any]]) -> Floats:
    return np.asarray(scaled @ arrays["weights"].T + arrays["intercepts"])
