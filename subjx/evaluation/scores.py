"""Precision, recall and F, for opinions and for their polarity.

A score with nothing to divide by, such as the precision of a system that finds nothing, is NaN.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subjx.evaluation.standards import Answer
from subjx.results import POLARITIES, Label, Polarity

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

CALIBRATION_BINS = 10


class Prediction(NamedTuple):
    label: Label
    probability: float | None = None
    polarity: Polarity | None = None

    @property
    def subjective(self) -> bool:
        """A skipped sentence is scored as not subjective."""
        return self.label == "subjective"


def outcomes(answers: Sequence[Answer], predictions: Sequence[Prediction]) -> Counts:
    """For each sentence: 0 true negative, 1 false positive, 2 false negative, 3 true positive."""
    pairs = zip(answers, predictions, strict=True)
    return np.array([2 * answer.subjective + found.subjective for answer, found in pairs], np.int64)


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.true_divide(part, whole)


def _retrieval(hits: ArrayLike, proposed: ArrayLike, relevant: ArrayLike) -> dict[str, Floats]:
    return {
        "precision": ratio(hits, proposed),
        "recall": ratio(hits, relevant),
        "f1": 2 * ratio(hits, np.add(proposed, relevant)),
    }


def _defined_mean(values: ArrayLike) -> Floats:
    return ratio(np.nansum(values, axis=0), np.sum(~np.isnan(values), axis=0))


def count_scores(counts: Counts) -> dict[str, Floats]:
    """The scores of every confusion table in `counts`, whose last axis holds the four outcomes."""
    rejected, false_alarms, missed, hits = np.moveaxis(counts, -1, 0)
    subjective = _retrieval(hits, hits + false_alarms, hits + missed)
    objective = _retrieval(rejected, rejected + missed, rejected + false_alarms)
    return subjective | {
        "macro_f1": _defined_mean([subjective["f1"], objective["f1"]]),
        "accuracy": ratio(hits + rejected, counts.sum(axis=-1)),
    }


def _plain(scores: dict[str, Floats]) -> dict[str, float]:
    return {name: float(value) for name, value in scores.items()}


def opinion_scores(cells: Counts) -> dict[str, float]:
    """`n`, P, R and F of the subjective class, the mean F of both classes, and accuracy."""
    return {"n": len(cells)} | _plain(count_scores(np.bincount(cells, minlength=4)))


def all_subjective_scores(cells: Counts) -> dict[str, float]:
    """What calling every sentence subjective scores against the same answers."""
    return opinion_scores(cells | 1)


def group_scores(cells: Counts, groups: Sequence[str]) -> dict[str, dict[str, float]]:
    numbers: dict[str, int] = {}
    members = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
    counts = np.bincount(4 * members + cells, minlength=4 * len(numbers)).reshape(-1, 4)
    columns = {"n": counts.sum(axis=1).tolist()}
    columns |= {name: values.tolist() for name, values in count_scores(counts).items()}
    return {group: {name: columns[name][row] for name in columns} for group, row in numbers.items()}


def macro_average(groups: Sequence[dict[str, float]]) -> dict[str, float]:
    """The mean of each score over the groups.

    P, R and F leave out a group in which neither side sees an opinion. Elsewhere an undefined P
    or R counts as 0, or a system could raise its mean by finding nothing.
    """
    columns = {name: np.array([each[name] for each in groups]) for name in groups[0]}
    for name in ("precision", "recall"):
        columns[name] = np.where(columns["f1"] == 0, 0, columns[name])
    means = _plain({name: _defined_mean(values) for name, values in columns.items()})
    return means | {"n": int(columns["n"].sum())}


def polarity_scores(
    answers: Sequence[Answer], predictions: Sequence[Prediction]
) -> dict[str, dict[str, float]] | None:
    """P, R and F for each polarity and for `all` together; None unless both sides give polarity.

    As in NTCIR, a hit has the right opinion label and the right polarity. Precision is over all
    the opinions proposed, and recall over all the gold opinions, whose number is `n`.
    """
    pairs = zip(answers, predictions, strict=True)
    scored = [(answer, found) for answer, found in pairs if answer.polarity_scored]
    if not (any(each.polarity for each in answers) and any(each.polarity for each in predictions)):
        return None
    gold = np.array([answer.polarity or "" for answer, _ in scored])
    given = np.array([(found.polarity or "?") if found.subjective else "" for _, found in scored])
    classes = {"all": (gold != "", given != "")}
    classes |= {polarity: (gold == polarity, given == polarity) for polarity in POLARITIES}
    return {
        name: {"n": int(relevant.sum())}
        | _plain(_retrieval((relevant & (gold == given)).sum(), proposed.sum(), relevant.sum()))
        for name, (relevant, proposed) in classes.items()
    }


def probabilities(
    answers: Sequence[Answer], predictions: Sequence[Prediction]
) -> tuple[Floats, Floats]:
    """The gold labels and the probabilities, of the sentences that have one."""
    pairs = zip(answers, predictions, strict=True)
    known = [(a.subjective, p.probability) for a, p in pairs if p.probability is not None]
    truth, probability = np.array(known, float).reshape(-1, 2).T
    return truth, probability


def calibration_error(truth: Floats, probability: Floats) -> float:
    """The mean gap between probability and share of opinions, over ten bins of equal width."""
    bins = np.minimum((probability * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(ratio(np.abs(np.bincount(bins, probability - truth)).sum(), len(truth)))
