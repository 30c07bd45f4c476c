"""The test of both density studies: learn from 80% of each class, and score on the rest."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subjx.english.document import Text
from subjx.english.labelled import labelled
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.learning import fit
from subjx.english.style.settings import Learning
from subjx.english.word_classes import FEATURES, WORD_CLASSES
from subjx.errors import InputError
from subjx.learning import class_scores, confusion_matrix, held_out

_PARTS = 5  # One of them is tested.


class ClassScores(NamedTuple):
    label: str
    texts: int
    precision: float
    """NaN for a class that was never predicted."""
    recall: float
    """Also called the accuracy within the class."""
    f1: float


@dataclass(frozen=True)
class Scores:
    """Over the test parts of all the splits together."""

    classes: list[ClassScores]
    accuracy: float
    weighted_f1: float
    costs: list[float]
    """The C that each split chose, if the classifier has one."""


def classify(
    texts: Iterable[Text],
    labels: Iterable[Hashable],
    features: str = "adjective",
    *,
    classifier: str | None = None,
    groups: Iterable[Hashable] | None = None,
    splits: int = 10,
    seed: int = 0,
) -> Scores:
    """How well `features` tell the labels apart; see `study`."""
    sets, learning = study(features, classifier, seed)
    return holdout(Examples.of(labelled(texts, labels, groups), sets), learning, splits)


def study(
    features: str, classifier: str | None = None, seed: int = 0
) -> tuple[FeatureSets, Learning]:
    """The studies' settings of `subjx style`.

    `features` is one word class, which Naive Bayes ("bayes") judges by default; or the five
    fractions ("pos") or the shares of all tags ("upos"), which the SVM ("rbf") does.
    """
    if features not in FEATURES:
        raise InputError(f"{features!r} is not a feature: give one of {', '.join(FEATURES)}.")
    is_density = features in WORD_CLASSES
    classifier = classifier or ("bayes" if is_density else "rbf")
    # Each study's own pairing of features and classifier takes the values as they are.
    scale = features != "pos" and not (is_density and classifier == "bayes")
    sets = FeatureSets(f"density:{features}" if is_density else features)
    return sets, Learning(classifier, scale, seed=seed)


def holdout(examples: Examples, learning: Learning, splits: int = 10) -> Scores:
    """Score on repeated stratified splits that keep each group whole."""
    classes = examples.classes
    gold, predicted, costs = [], [], []
    for split in range(splits):
        test = held_out(examples.groups, _PARTS, classes=classes, seed=learning.seed + split)
        if len(untested := np.setdiff1d(classes, classes[test])):
            raise InputError(
                f"The class {examples.labels[untested[0]]!r} cannot be on both sides of a split: "
                "give it texts from at least two documents or groups."
            )
        fitted = fit(examples.subset(~test), learning)
        gold += classes[test].tolist()
        predicted += fitted.predict(examples.matrix[test]).tolist()
        costs += [fitted.cost] if fitted.cost else []

    scores = class_scores(confusion_matrix(gold, predicted, len(examples.labels)))
    columns = [np.bincount(classes), scores["precision"], scores["recall"], scores["f1"]]
    rows = zip(examples.labels, *(column.tolist() for column in columns), strict=True)
    each = list(map(ClassScores._make, rows))
    return Scores(each, float(scores["accuracy"]), float(scores["weighted_f1"]), costs)
