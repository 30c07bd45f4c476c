"""Measuring a classifier's `Doubt`, by fitting it again without some texts or some classes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.optimize import minimize_scalar

from subjx.english.style.classifier import Classifier, Scores
from subjx.english.style.doubt import Doubt, log_softmax
from subjx.english.style.examples import Examples
from subjx.english.style.learning import fit, inner_folds, inner_splits
from subjx.english.style.settings import Learning
from subjx.english.style.table import Indices
from subjx.english.word_classes import Floats
from subjx.errors import InputError

_FEWEST_HELD_OUT = 6
# The shares of a class's own texts that may fall outside its range.
_TOO_FAINT, _TOO_FAR = 0.05, 0.005
# A class's mean and variance count for as much as the whole corpus's when it has this many texts.
_PRIOR_TEXTS = 3
# The share of strangers that a range must shut out. Another book of a known author is itself half
# a stranger, so a corpus with groups asks for less.
_STRANGERS_OUT, _STRANGERS_OUT_WITH_GROUPS = 0.85, 0.65


class _Trial(NamedTuple):
    """The scores of held-out texts, and the column of each one's own class."""

    scores: Scores
    columns: Indices
    classes: Indices


def calibrate(examples: Examples, learning: Learning, fitted: Classifier) -> Doubt | None:
    """None if too few texts can be held out while their class is still learned."""
    trials = _held_out(examples, learning, fitted)
    if sum(len(trial.classes) for trial in trials) < _FEWEST_HELD_OUT:
        return None
    count = len(examples.labels)
    classes = np.concatenate([trial.classes for trial in trials])
    distances = np.concatenate([trial.scores.distance for trial in trials])
    least = _least_likeness(trials, count)
    if len(strangers := _strangers(examples, learning, fitted)):
        if len(np.unique(examples.groups)) > len(examples.groups) / 2:
            least = np.minimum(least, np.quantile(strangers, _STRANGERS_OUT))
        else:
            # A few groups say little about a range. Single texts say how narrow it may be.
            singly = replace(examples, groups=np.arange(len(examples.groups)))
            narrowest = _least_likeness(_held_out(singly, learning, fitted) or trials, count)
            least = np.minimum(narrowest, np.quantile(strangers, _STRANGERS_OUT_WITH_GROUPS))
    return Doubt(_sharpness(trials), least, _bound(distances, classes, count, 1 - _TOO_FAR))


def _held_out(examples: Examples, learning: Learning, fitted: Classifier) -> list[_Trial]:
    trials = []
    folds = inner_folds(examples.groups, examples.classes, learning)
    for refitted, held in _refits(examples, folds, learning, fitted):
        known = held.subset(np.isin(held.classes, refitted.classes))
        if len(known.classes):
            columns = refitted.classes.searchsorted(known.classes)
            trials.append(_Trial(refitted.scores(known.matrix), columns, known.classes))
    return trials


def _strangers(examples: Examples, learning: Learning, fitted: Classifier) -> Floats:
    """Each text's greatest likeness to the classes of a classifier that lacks its own."""
    folds = inner_folds(examples.classes, None, learning)
    found = [
        refitted.scores(held.matrix).likeness.max(axis=1)
        for refitted, held in _refits(examples, folds, learning, fitted)
    ]
    return np.concatenate([[], *found])


def _refits(
    examples: Examples, folds: Indices, learning: Learning, fitted: Classifier
) -> Iterator[tuple[Classifier, Examples]]:
    for training, held in inner_splits(examples, folds):
        try:
            yield fit(training, learning, like=fitted), held
        except InputError:  # Nothing varies in this part of a tiny corpus.
            continue


def _sharpness(trials: Sequence[_Trial]) -> float:
    """Temperature scaling. One imagined miss keeps a run of hits from giving certainty."""
    miss = 1 / (sum(len(trial.classes) for trial in trials) + 2)
    gaps = np.concatenate([np.ptp(trial.scores.decision, axis=1) for trial in trials])
    unit = float(np.median(gaps)) or 1.0

    def loss(exponent: float) -> float:
        total = 0.0
        for scores, columns, _ in trials:
            logs = log_softmax(np.exp(exponent) / unit * scores.decision)
            own = logs[np.arange(len(columns)), columns]
            others = (logs.sum(axis=1) - own) / (logs.shape[1] - 1)
            total -= ((1 - miss) * own + miss * others).sum()
        return total

    return float(np.exp(minimize_scalar(loss, bounds=(-10, 10), method="bounded").x) / unit)


def _least_likeness(trials: Sequence[_Trial], count: int) -> Floats:
    own = [scores.likeness[np.arange(len(columns)), columns] for scores, columns, _ in trials]
    classes = np.concatenate([trial.classes for trial in trials])
    return _bound(np.concatenate(own), classes, count, _TOO_FAINT)


def _bound(values: Floats, classes: Indices, count: int, share: float) -> Floats:
    """For each class, the value that this share of its new texts should fall below."""
    sizes = np.bincount(classes, minlength=count) + _PRIOR_TEXTS
    means = (np.bincount(classes, values, count) + _PRIOR_TEXTS * values.mean()) / sizes
    squares = (values - means[classes]) ** 2
    variances = (np.bincount(classes, squares, count) + _PRIOR_TEXTS * squares.mean()) / (sizes - 1)
    return means + stats.t.ppf(share, sizes - 1) * np.sqrt(variances * (1 + 1 / sizes) + 1e-12)
