"""Fitting a classifier. Everything that is learned or chosen sees only the examples given."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from subjx.english.style.classifier import Classifier, linear_scores
from subjx.english.style.examples import Examples
from subjx.english.style.learners import NaiveBayes, RbfSvm
from subjx.english.style.scaling import Scaling
from subjx.english.style.settings import Learning
from subjx.english.style.table import Indices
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


def fit(examples: Examples, learning: Learning) -> Classifier:
    scaling = _scaling(examples, learning)
    scaled = scaling.apply(examples.matrix)
    cost: float | None
    if learning.classifier == "svm":
        cost = learning.cost or _best_cost(examples, learning)
        arrays = _linear_svm(scaled, examples.classes, cost)
    else:
        learner = NaiveBayes() if learning.classifier == "bayes" else _rbf_svm(learning)
        arrays = learner.fit(scaled, examples.classes, examples.groups.tolist()).arrays_
        cost = getattr(learner, "C_", None)
    return Classifier(learning.classifier, scaling, np.unique(examples.classes), arrays, cost)


def _scaling(examples: Examples, learning: Learning) -> Scaling:
    select = learning.select or (None if learning.classifier == "svm" else _DENSE_FEATURES)
    return Scaling.fit(examples.matrix, examples.classes, examples.families, learning.scale, select)


def _rbf_svm(learning: Learning) -> RbfSvm:
    learner = RbfSvm(random_state=learning.seed)
    if learning.cost or learning.scale:
        learner.costs = [learning.cost] if learning.cost else _SCALED_RBF_COSTS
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


def _best_cost(examples: Examples, learning: Learning) -> float:
    """Chosen by a further cross-validation, with its own scaling in each fold."""
    folds = assign_folds(
        examples.groups, _INNER_FOLDS, classes=examples.classes, seed=learning.seed
    )
    totals = np.zeros(len(_COSTS))
    for fold in range(folds.max() + 1):
        training, held = examples.subset(folds != fold), examples.subset(folds == fold)
        seen = np.unique(training.classes)
        held = held.subset(np.isin(held.classes, seen))
        if len(seen) < 2 or not len(held.classes):
            continue
        try:
            scaling = _scaling(training, learning)
        except InputError:  # Nothing varies in this part of a tiny corpus.
            continue
        scaled, held_scaled = scaling.apply(training.matrix), scaling.apply(held.matrix)
        for place, cost in enumerate(_COSTS):
            scores = linear_scores(held_scaled, _linear_svm(scaled, training.classes, cost))
            totals[place] += _soft_hits(scores, seen.searchsorted(held.classes))
        if (folds <= fold).sum() >= _ENOUGH_TO_CHOOSE:
            break
    return _COSTS[totals.argmax()]


def _soft_hits(scores: NDArray[np.float64], truth: Indices) -> float:
    """Hits less misses, with close calls counting little, so that chance decides less."""
    rows = np.arange(len(truth))
    own = scores[rows, truth]
    scores[rows, truth] = -np.inf
    margins = own - scores.max(axis=1)
    return float(np.tanh(4 * margins / (np.abs(margins).mean() + 1e-12)).sum())
