"""A fitted classifier as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.english.style.delta import distances
from subjx.english.style.scaling import Scaling
from subjx.english.style.settings import DELTA_WORDS
from subjx.english.style.table import Indices
from subjx.english.word_classes import Floats

Arrays = Mapping[str, NDArray[Any]]


class Scores(NamedTuple):
    """What a classifier makes of some texts, with a row for each."""

    decision: Floats
    """A column for each class. The highest wins."""
    likeness: Floats
    """A column for each class: how much the text has of what marks the class out."""
    distance: Floats
    """The logarithm of its distance from the mean of the training texts."""


@dataclass(frozen=True)
class Classifier:
    kind: str
    scaling: Scaling
    classes: Indices
    """The classes that it saw. An SVM has a row of `weights` for each, and Delta of `profiles`."""
    arrays: Arrays
    """What was learned, and the `mean` of the scaled training texts."""
    cost: float | None = None
    """The C that an SVM was just fitted with."""
    by_direction: bool = False
    """Whether a linear SVM that was just fitted decides by `directions`."""

    def predict(self, matrix: Any) -> Indices:
        return self.classes[self._decision(self.scaling.apply(matrix)).argmax(axis=1)]

    def scores(self, matrix: Any) -> Scores:
        scaled, mean = self.scaling.apply(matrix), self.arrays["mean"]
        decision = self._decision(scaled)
        is_linear = self.kind == "svm"
        likeness = linear_scores(scaled, directions(self.arrays, mean)) if is_linear else decision
        # The texts are sparse, and would not stay so with the mean taken off.
        squares = scaled.power(2) @ np.ones(len(mean)) - 2 * (scaled @ mean) + mean @ mean
        return Scores(decision, likeness, np.log(np.maximum(squares, 1e-12)) / 2)

    def _decision(self, scaled: Any) -> Floats:
        if self.kind == "svm":
            return linear_scores(scaled, self.arrays)
        if self.kind in DELTA_WORDS:
            return -distances(scaled.toarray(), self.arrays["profiles"], self.kind)
        from subjx.english.style.learners import LEARNERS  # Only these need scikit-learn.

        return LEARNERS[self.kind].from_arrays(self.classes, self.arrays).class_scores(scaled)


def linear_scores(scaled: Any, arrays: Arrays) -> Floats:
    return np.asarray(scaled @ arrays["weights"].T + arrays["intercepts"])


def directions(arrays: Arrays, mean: Floats) -> dict[str, Floats]:
    """An SVM's machines, made to measure how far a text lies from `mean` towards each class.

    A text from a new source, such as another book, shows its class more faintly than the training
    texts do. The machines' own intercepts then decide, and they favour the large classes.
    """
    norms = np.linalg.norm(arrays["weights"], axis=1, keepdims=True)
    weights = arrays["weights"] / np.where(norms, norms, 1)
    return {"weights": weights, "intercepts": -weights @ mean}
