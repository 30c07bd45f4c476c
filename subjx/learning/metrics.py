"""Precision, recall, F, AUC and calibration, from plain arrays.

A score with nothing to divide by, such as the precision of a system that finds nothing, is NaN.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

CALIBRATION_BINS = 10


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.true_divide(part, whole)


def defined_mean(values: ArrayLike) -> Floats:
    """The mean along the first axis, of the values that are not NaN."""
    return ratio(np.nansum(values, axis=0), np.sum(~np.isnan(values), axis=0))


def retrieval_scores(
    hits: ArrayLike, proposed: ArrayLike, relevant: ArrayLike
) -> dict[str, Floats]:
    """`precision`, `recall` and `f1`, from counts or from arrays of them."""
    return {
        "precision": ratio(hits, proposed),
        "recall": ratio(hits, relevant),
        "f1": 2 * ratio(hits, np.add(proposed, relevant)),
    }


def count_scores(counts: Counts) -> dict[str, Floats]:
    """P, R and F of the positive class, `macro_f1` and `accuracy`.

    The last axis of `counts` holds true negatives, false positives, false negatives and true
    positives, so that many tables are scored at once.
    """
    rejected, false_alarms, missed, hits = np.moveaxis(counts, -1, 0)
    positive = retrieval_scores(hits, hits + false_alarms, hits + missed)
    negative = retrieval_scores(rejected, rejected + missed, rejected + false_alarms)
    return positive | {
        "macro_f1": defined_mean([positive["f1"], negative["f1"]]),
        "accuracy": ratio(hits + rejected, counts.sum(axis=-1)),
    }


def binary_scores(gold: ArrayLike, predicted: ArrayLike) -> dict[str, Floats]:
    """`count_scores` of booleans. `predicted` may hold a row for each of several systems."""
    cells = 2 * np.asarray(gold, np.int8) + np.asarray(predicted, np.int8)
    return count_scores(np.stack([(cells == cell).sum(axis=-1) for cell in range(4)], axis=-1))


def confusion_matrix(gold: ArrayLike, predicted: ArrayLike, classes: int) -> Counts:
    """A row for each gold class and a column for each predicted one. Classes count from 0."""
    cells = classes * np.asarray(gold, np.int64) + np.asarray(predicted, np.int64)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def class_scores(confusion: Counts) -> dict[str, Floats]:
    """P, R and F for each class, and `accuracy`, `macro_f1` and `weighted_f1` over them all."""
    sizes = confusion.sum(axis=1)
    each = retrieval_scores(confusion.diagonal(), confusion.sum(axis=0), sizes)
    return each | {
        "accuracy": ratio(confusion.trace(), sizes.sum()),
        "macro_f1": defined_mean(each["f1"]),
        "weighted_f1": ratio(np.nansum(each["f1"] * sizes), sizes.sum()),
    }


def auc(gold: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive row scores above a negative one. A tie counts as half."""
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(gold, scores)) if len(np.unique(gold)) == 2 else np.nan


def calibration_error(gold: Floats, probability: Floats) -> float:
    """The mean gap between probability and share of positives, over ten bins of equal width."""
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(ratio(np.abs(np.bincount(bins, probability - gold)).sum(), len(gold)))
