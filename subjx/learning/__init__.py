"""What every learner shares, whatever its language: one fold splitter and one set of metrics."""

from subjx.learning.folds import assign_folds, held_out, numbered
from subjx.learning.metrics import (
    auc,
    binary_scores,
    calibration_error,
    class_scores,
    confusion_matrix,
    count_scores,
    defined_mean,
    ratio,
    retrieval_scores,
)

__all__ = [
    "assign_folds",
    "auc",
    "binary_scores",
    "calibration_error",
    "class_scores",
    "confusion_matrix",
    "count_scores",
    "defined_mean",
    "held_out",
    "numbered",
    "ratio",
    "retrieval_scores",
]
