"""Burrows' Delta and cosine Delta: distances between the z-scores of frequent words."""

import numpy as np

from subjx.english.word_classes import Floats


def distances(first: Floats, second: Floats, kind: str) -> Floats:
    """From each row of z-scores in `first` to each in `second`.

    "delta" is the mean absolute difference, and "cosine" is 1 less the cosine of the angle.
    """
    if kind == "cosine":
        return np.maximum(1 - _unit_rows(first) @ _unit_rows(second).T, 0)
    from scipy.spatial.distance import cdist

    return cdist(first, second, "cityblock") / first.shape[1]


def _unit_rows(rows: Floats) -> Floats:
    norms = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(norms, norms, 1)
