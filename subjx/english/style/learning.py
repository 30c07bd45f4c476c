"""Fitting a classifier. Everything that is learned or chosen sees only the examples given."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from subjx.english.style.classifier import Classifier, directions, linear_scores
from subjx.english.style.examples import Examples
from subjx.english.style.learners import NaiveBayes, RbfSvm
from subjx.english.style.scaling import Scaling
from subjx.english.style.settings import Learning
from subjx.english.style.table import Indices
from subjx.english.word_classes import Floats
from subjx.errors import InputError
from subjx.learning import assign_folds

# In order of preference, where they score alike.
_COSTS = (1.0, 0.1, 10.0, 0.01)
_SCALED_RBF_COSTS = (1.0, 3.0, 10.0, 30.0, 100.0)
_INNER_FOLDS = 5
# More held-out texts than these do not change which cost wins.
_ENOUGH_TO_CHOOSE = 3000
# The other classifiers hold every feature of every text in memory.
_DENSE_FEATURES = 1000
# Directions hold up better on texts from new sources, which a corpus without groups cannot show.
# So they decide unless they get this share of the held-out texts fewer right.
_DIRECTION_ALLOWANCE = 0.01


def fit(examples: Examples, learning: Learning, like: Classifier | None = None) -> Classifier:
    """With `like`, take the settings that were chosen for it, and choose none."""
    frequent = examples.families.frequent(examples.matrix, learning.limit)
    examples = examples.with_columns(frequent)
    scaling = _scaling(examples, learning)
    scaled, classes = scaling.apply(examples.matrix), examples.classes
    seen, mean = np.unique(classes), _mean(scaled)
    cost, by_direction = (like.cost, like.by_direction) if like else (learning.cost, False)
    if learning.classifier == "svm":
        if like is None or cost is None:
            cost, by_direction = _best_settings(examples, learning)
        arrays = _linear_svm(scaled, classes, cost)
        arrays = directions(arrays, mean) if by_direction else arrays
    elif learning.is_delta:
        arrays = {"profiles": np.array([_mean(scaled[classes == each]) for each in seen])}
    else:
        learner = NaiveBayes() if learning.classifier == "bayes" else _rbf_svm(learning, cost)
        arrays = learner.fit(scaled, classes, examples.groups.tolist()).arrays_
        cost = getattr(learner, "C_", None)
    arrays = arrays | {"mean": mean}
    return Classifier(
        learning.classifier, scaling.within(frequent), seen, arrays, cost, by_direction
    )


def inner_folds(groups: Indices, classes: Indices | None, learning: Learning) -> Indices:
    return assign_folds(groups, _INNER_FOLDS, classes=classes, seed=learning.seed)


def inner_splits(examples: Examples, folds: Indices) -> Iterator[tuple[Examples, Examples]]:
    """The rest and the fold, for each fold that leaves two classes, until enough were held out."""
    for fold in range(folds.max() + 1):
        training = examples.subset(folds != fold)
        if len(np.unique(training.classes)) > 1:
            yield training, examples.subset(folds == fold)
            if (folds <= fold).sum() >= _ENOUGH_TO_CHOOSE:
                return


def _scaling(examples: Examples, learning: Learning) -> Scaling:
    matrix, classes = examples.matrix, examples.classes
    if learning.is_delta:
        return Scaling.z_scores(matrix, classes, learning.select)
    select = learning.select or (None if learning.classifier == "svm" else _DENSE_FEATURES)
    return Scaling.fit(matrix, classes, examples.families.numbers, learning.scale, select)


def _mean(matrix: Any) -> Floats:
    return np.asarray(matrix.sum(axis=0)).ravel() / matrix.shape[0]


def _rbf_svm(learning: Learning, cost: float | None) -> RbfSvm:
    learner = RbfSvm(random_state=learning.seed)
    if cost or learning.scale:
        learner.costs = [cost] if cost else _SCALED_RBF_COSTS
    return learner


def _linear_svm(scaled: Any, classes: Indices, cost: float) -> dict[str, NDArray[Any]]:
    """One machine for each class against all the others."""
    # Dividing by this makes one cost mean the same for ten features and for ten thousand.
    size = np.sqrt(scaled.shape[1])
    svm = LinearSVC(C=cost, class_weight="balanced", tol=0.01, max_iter=200, random_state=0)
    svm.dual = scaled.shape[0] < 3 * scaled.shape[1]
    with warnings.catch_warnings():
        # Only a cost too high for the data runs out of steps, and it then loses the choice.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        svm.fit(scaled / size, classes)
    weights, intercepts = svm.coef_ / size, svm.intercept_
    if len(weights) == 1:
        weights, intercepts = np.vstack([-weights, weights]), np.hstack([-intercepts, intercepts])
    return {"weights": weights, "intercepts": intercepts}


def _best_settings(examples: Examples, learning: Learning) -> tuple[float, bool]:
    """The cost, and whether to decide by direction, from a further cross-validation."""
    costs = [learning.cost] if learning.cost else _COSTS
    # Two classes share one machine, whose intercept favours neither.
    has_rivals = len(np.unique(examples.classes)) > 2
    if learning.cost and not has_rivals:
        return learning.cost, False
    # A row for deciding by margin and one for deciding by direction, and a column for each cost.
    hits, soft_hits = np.zeros((2, 2, len(costs)))
    tested = 0
    folds = inner_folds(examples.groups, examples.classes, learning)
    for training, held in inner_splits(examples, folds):
        seen = np.unique(training.classes)
        held = held.subset(np.isin(held.classes, seen))
        if not len(held.classes):
            continue
        try:
            scaling = _scaling(training, learning)
        except InputError:  # Nothing varies in this part of a tiny corpus.
            continue
        scaled, held_scaled = scaling.apply(training.matrix), scaling.apply(held.matrix)
        mean, truth = _mean(scaled), seen.searchsorted(held.classes)
        tested += len(truth)
        for column, cost in enumerate(costs):
            machines = _linear_svm(scaled, training.classes, cost)
            for row, arrays in enumerate([machines, directions(machines, mean)]):
                leads = _leads(linear_scores(held_scaled, arrays), truth)
                hits[row, column] += (leads > 0).sum()
                # Close calls count little, so that chance decides less.
                soft_hits[row, column] += np.tanh(4 * leads / (np.abs(leads).mean() + 1e-12)).sum()
    best = soft_hits.argmax(axis=1)
    loss = hits[0, best[0]] - hits[1, best[1]]
    by_direction = has_rivals and bool(loss <= _DIRECTION_ALLOWANCE * tested)
    return costs[best[int(by_direction)]], by_direction


def _leads(scores: Floats, truth: Indices) -> Floats:
    """How far the score of each text's own class is above the best of the others."""
    rows = np.arange(len(truth))
    own = scores[rows, truth]
    scores[rows, truth] = -np.inf
    return own - scores.max(axis=1)
