"""Cross-validation of a style classifier."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from subjx.english.style.examples import Examples
from subjx.english.style.learning import fit
from subjx.english.style.settings import Learning
from subjx.english.style.table import Indices
from subjx.errors import InputError
from subjx.learning import assign_folds, class_scores, confusion_matrix


@dataclass(frozen=True)
class Validation:
    examples: Examples
    folds: Indices
    predicted: Indices
    """The class of each example, by the classifier that did not see its fold."""

    @property
    def accuracy(self) -> float:
        return float((self.predicted == self.examples.classes).mean())

    def summary(self) -> dict[str, Any]:
        labels, classes = self.examples.labels, self.examples.classes
        confusion = confusion_matrix(classes, self.predicted, len(labels))
        sizes = confusion.sum(axis=1)
        recalls = class_scores(confusion)["recall"]
        by_fold = np.bincount(self.folds, self.predicted == classes) / np.bincount(self.folds)
        return {
            "features": self.examples.sets.spec,
            "n": len(classes),
            "folds": len(by_fold),
            "accuracy": self.accuracy,
            "standard_error": float(by_fold.std(ddof=1) / np.sqrt(len(by_fold))),
            "balanced_accuracy": float(recalls.mean()),
            "majority": float(sizes.max() / len(classes)),
            "fold_accuracies": by_fold.tolist(),
            "classes": {
                label: {
                    "n": int(size),
                    "accuracy": float(recall),
                    "predicted": dict(zip(labels, row.tolist(), strict=True)),
                }
                for label, size, recall, row in zip(labels, sizes, recalls, confusion, strict=True)
            },
        }


def cross_validate(
    examples: Examples,
    learning: Learning = Learning(),  # noqa: B008 - frozen
    folds: int = 10,
    watch: Callable[[range], Iterable[int]] = iter,
) -> Validation:
    """Stratified folds that keep each group whole. `watch` can wrap them in a progress bar."""
    if folds < 2:
        raise InputError(f"Cross-validation cannot have {folds} folds: give 2 or more.")
    lone = examples.lone_classes()
    if len(examples.labels) - len(lone) < 2:
        raise InputError(
            f"The class {lone[0]!r} has only one text or group, so it cannot be both learned and "
            "tested: add texts, or give another --label or --group."
        )
    assigned = assign_folds(examples.groups, folds, classes=examples.classes, seed=learning.seed)
    predicted = np.empty_like(examples.classes)
    for fold in watch(range(assigned.max() + 1)):
        held = assigned == fold
        training = examples.subset(~held)
        if len(np.unique(training.classes)) < 2:
            raise InputError(
                "With one fold held out, only one class is left: give a finer --group."
            )
        predicted[held] = fit(training, learning).predict(examples.matrix[held])
    return Validation(examples, assigned, predicted)
