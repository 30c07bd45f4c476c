import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from subjx.learning import auc, binary_scores, class_scores, confusion_matrix


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_class_scores_agree_with_scikit_learn(pairs):
    gold, predicted = np.array(pairs).T
    found = class_scores(confusion_matrix(gold, predicted, 3))
    for average in ("macro", "weighted"):
        expected = metrics.f1_score(gold, predicted, average=average, zero_division=np.nan)
        assert found[f"{average}_f1"] == pytest.approx(expected)


def test_several_systems_are_scored_at_once():
    found = binary_scores([1, 1, 0, 0], [[1, 0, 0, 0], [0, 0, 0, 0]])
    assert found["f1"].tolist() == pytest.approx([2 / 3, 0])
    assert found["precision"].tolist() == pytest.approx([1, np.nan], nan_ok=True)


def test_auc_halves_ties_and_needs_both_classes():
    assert auc([True, False, False], [0.5, 0.5, 0.1]) == 0.75
    assert np.isnan(auc([True, True], [0.1, 0.2]))
