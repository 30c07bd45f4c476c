"""Precision, recall and F, for opinions and for their polarity.

A score with nothing to divide by, such as the precision of a system that finds nothing, is NaN.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.evaluation.gold import Target
from subjx.evaluation.gold.standards import Answer
from subjx.learning import count_scores, defined_mean, numbered, retrieval_scores
from subjx.learning.metrics import Counts, Floats
from subjx.results import POLARITIES, Label, Need, Polarity, Remark

UNLABELLED = -1
"""The outcome of a sentence that has remarks or the like, and no label."""


class Prediction(NamedTuple):
    label: Label
    probability: float | None = None
    polarity: Polarity | None = None
    needs: Sequence[Need] = ()
    remarks: Sequence[Remark] = ()
    targets: Sequence[Target] = ()
    urgency: float | None = None

    @property
    def subjective(self) -> bool:
        """A skipped sentence is scored as not subjective."""
        return self.label == "subjective"


def outcomes(answers: Sequence[Answer | None], predictions: Sequence[Prediction]) -> Counts:
    """For each sentence: 0 true negative, 1 false positive, 2 false negative, 3 true positive."""
    pairs = zip(answers, predictions, strict=True)
    cells = (
        2 * gold.subjective + found.subjective if gold else UNLABELLED for gold, found in pairs
    )
    return np.fromiter(cells, np.int64)


def outcome_counts(cells: Counts) -> Counts:
    """A row for each sentence, with a 1 under its outcome: what `count_scores` sums."""
    return cells[:, None] == np.arange(4)


def plain(scores: dict[str, Floats]) -> dict[str, float]:
    return {name: float(value) for name, value in scores.items()}


def opinion_scores(cells: Counts) -> dict[str, float]:
    """`n`, P, R and F of the subjective class, the mean F of both classes, and accuracy."""
    counts = outcome_counts(cells).sum(axis=0)
    return {"n": int(counts.sum())} | plain(count_scores(counts))


def all_subjective_scores(cells: Counts) -> dict[str, float]:
    """What calling every sentence subjective scores against the same answers."""
    return opinion_scores(cells | 1)


def group_scores(cells: Counts, groups: Sequence[str]) -> dict[str, dict[str, float]]:
    names = dict.fromkeys(groups)
    places = (4 * numbered(groups) + cells)[cells != UNLABELLED]
    counts = np.bincount(places, minlength=4 * len(names)).reshape(-1, 4)
    columns = {"n": counts.sum(axis=1).tolist()}
    columns |= {name: values.tolist() for name, values in count_scores(counts).items()}
    return {
        group: {name: columns[name][row] for name in columns} for row, group in enumerate(names)
    }


def macro_average(groups: Sequence[dict[str, float]]) -> dict[str, float]:
    """The mean of each score over the groups.

    P, R and F leave out a group in which neither side sees an opinion. Elsewhere an undefined P
    or R counts as 0, or a system could raise its mean by finding nothing.
    """
    columns = {name: np.array([each[name] for each in groups]) for name in groups[0]}
    for name in ("precision", "recall"):
        columns[name] = np.where(columns["f1"] == 0, 0, columns[name])
    means = plain({name: defined_mean(values) for name, values in columns.items()})
    return means | {"n": int(columns["n"].sum())}


def polarity_scores(
    answers: Sequence[Answer | None], predictions: Sequence[Prediction]
) -> dict[str, dict[str, float]] | None:
    """P, R and F for each polarity and for `all` together; None unless both sides give polarity.

    As in NTCIR, a hit has the right opinion label and the right polarity. Precision is over all
    the opinions proposed, and recall over all the gold opinions, whose number is `n`.
    """
    if not any(each and each.polarity for each in answers):
        return None
    if not any(each.polarity for each in predictions):
        return None
    pairs = Counter(
        (answer.polarity, (found.polarity or "unknown") if found.subjective else None)
        for answer, found in zip(answers, predictions, strict=True)
        if answer and answer.polarity_scored
    )

    def scores(*sides: str) -> dict[str, float]:
        relevant = sum(count for (gold, _), count in pairs.items() if gold in sides)
        proposed = sum(count for (_, found), count in pairs.items() if found in sides)
        hits = sum(count for (gold, found), count in pairs.items() if gold == found in sides)
        return {"n": relevant} | plain(retrieval_scores(hits, proposed, relevant))

    return {"all": scores(*POLARITIES, "unknown")} | {side: scores(side) for side in POLARITIES}


def probabilities(
    answers: Sequence[Answer | None], predictions: Sequence[Prediction]
) -> tuple[Floats, Floats]:
    """The gold labels and the probabilities, of the sentences that have one."""
    truth = np.fromiter((each.subjective if each else np.nan for each in answers), float)
    probability = np.array([each.probability for each in predictions], float)
    known = ~np.isnan(truth + probability)
    return truth[known], probability[known]
