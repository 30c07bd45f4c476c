import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from subjx.evaluation import scores
from subjx.evaluation.gold.standards import Answer
from subjx.evaluation.scores import Prediction
from subjx.learning import calibration_error


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_scores_match_scikit_learn(pairs):
    truth, found = zip(*pairs, strict=True)
    predictions = [Prediction("subjective" if each else "objective") for each in found]
    ours = scores.opinion_scores(scores.outcomes(list(map(Answer, truth)), predictions))
    expected = {
        "n": len(pairs),
        "precision": metrics.precision_score(truth, found, zero_division=np.nan),
        "recall": metrics.recall_score(truth, found, zero_division=np.nan),
        "f1": metrics.f1_score(truth, found, zero_division=np.nan),
        "macro_f1": metrics.f1_score(truth, found, average="macro"),
        "accuracy": metrics.accuracy_score(truth, found),
    }
    assert ours == pytest.approx(expected, nan_ok=True)


def test_a_skipped_sentence_is_not_subjective():
    cells = scores.outcomes([Answer(True), Answer(False)], [Prediction("skipped")] * 2)
    assert cells.tolist() == [2, 0]


def test_all_subjective_baseline():
    baseline = scores.all_subjective_scores(np.array([0, 2, 3, 3]))
    assert (baseline["precision"], baseline["recall"], baseline["f1"]) == (0.75, 1, 6 / 7)


def test_the_macro_average_weighs_topics_equally():
    topics = scores.group_scores(np.array([3, 3, 3, 3, 1, 2, 0]), "aaabbcd")
    macro = scores.macro_average(list(topics.values()))
    assert math.isnan(topics["c"]["precision"])
    assert (macro["n"], macro["precision"]) == (7, 0.5)
    assert macro["f1"] == pytest.approx((1 + 2 / 3 + 0) / 3)


def test_a_polarity_hit_needs_the_right_label_and_polarity():
    negative, positive = Answer(True, "negative"), Answer(True, "positive")
    says_negative = Prediction("subjective", None, "negative")
    pairs = [
        (negative, says_negative),
        (negative, Prediction("objective")),
        (positive, says_negative),
        (Answer(False), says_negative),
        (Answer(False), Prediction("subjective")),
        (Answer(True, polarity_scored=False), says_negative),
    ]
    found = scores.polarity_scores(*zip(*pairs, strict=True))
    assert found["all"] == {"n": 3, "precision": 1 / 4, "recall": 1 / 3, "f1": 2 / 7}
    assert found["negative"] == {"n": 2, "precision": 1 / 3, "recall": 1 / 2, "f1": 2 / 5}
    assert found["positive"]["f1"] == 0


def test_polarity_needs_both_sides():
    assert scores.polarity_scores([Answer(True, "negative")], [Prediction("subjective")]) is None


def test_calibration_error():
    truth, probability = np.array([1, 0, 1, 0.0]), np.array([1, 0.9, 0.25, 0.25])
    assert calibration_error(truth, probability) == pytest.approx((0.45 + 0.25) / 2)
