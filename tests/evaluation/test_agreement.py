import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from subjx.evaluation.agreement import agreement
from subjx.evaluation.gold.labels import Vote


def rows(*votes):
    return [dict(zip("abc", (Vote(bool(int(v))) for v in row), strict=False)) for row in votes]


def test_fleiss_kappa():
    # Two thirds of the pairs agree, and half would by chance.
    found = agreement(rows("111", "000", "110", "100", "1"))
    assert (found["n"], found["unanimous"]) == (4, 0.5)
    assert found["fleiss_kappa"] == pytest.approx(1 / 3)


@given(st.lists(st.tuples(st.booleans(), st.booleans())))
def test_cohen_kappa_matches_scikit_learn(pairs):
    pairs = [*pairs, (True, False)]
    (pair,) = agreement(rows(*pairs))["pairs"]
    assert pair["cohen_kappa"] == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


def test_kappa_needs_two_columns_and_two_classes():
    assert agreement(rows("1", "0")) is None
    assert math.isnan(agreement(rows("11", "11"))["fleiss_kappa"])
