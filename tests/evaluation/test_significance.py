import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from subjx.evaluation.gold import Gold, GoldRow
from subjx.evaluation.gold.standards import Answer
from subjx.evaluation.scores import outcome_counts
from subjx.evaluation.significance import Units, bootstrap_intervals, choose_units, paired_test
from subjx.learning import count_scores


def units(cells, size):
    return Units("topic", np.arange(len(cells)) // size)


def intervals(cells, size=1, seed=0):
    return bootstrap_intervals(outcome_counts(cells), count_scores, units(cells, size), seed)


def compare(first, second, size=1):
    sides = outcome_counts(first), outcome_counts(second)
    return paired_test(*sides, count_scores, units(first, size), seed=0)


@pytest.mark.parametrize("size", [1, 10])
def test_intervals_match_scipys_over_the_same_units(size):
    cells = np.repeat([0, 1, 2, 3], [125, 30, 50, 195])
    hits, seen = ((cells >= least).reshape(-1, size).sum(axis=1) for least in (3, 1))

    def f1(hits, seen, axis):
        return 2 * hits.sum(axis) / (hits + seen).sum(axis)

    expected = stats.bootstrap((hits, seen), f1, paired=True, method="percentile", random_state=0)
    found = intervals(cells, size)
    assert found["f1"] == pytest.approx(list(expected.confidence_interval), abs=0.005)
    assert found == intervals(cells, size) != intervals(cells, size, seed=1)


@pytest.mark.parametrize("size", [1, 20])
@pytest.mark.parametrize(("wins", "losses"), [(15, 5), (9, 8), (30, 2)])
def test_p_for_accuracy_matches_the_exact_sign_test_over_units(wins, losses, size):
    first = np.repeat([3, 2, 0], np.multiply([wins, losses, 100], size))
    second = np.repeat([2, 3, 0], np.multiply([wins, losses, 100], size))
    found = compare(first, second, size)["accuracy"]
    assert found["difference"] == pytest.approx((wins - losses) * size / len(first))
    assert found["p"] == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, abs=0.01)
    assert found["interval"][0] < found["difference"] < found["interval"][1]


@settings(max_examples=15)
@given(st.lists(st.integers(0, 3), min_size=1))
def test_a_system_does_not_differ_from_itself(cells):
    found = compare(np.array(cells), np.array(cells))["macro_f1"]
    assert found == {"difference": 0, "interval": [0, 0], "p": 1}


@pytest.mark.parametrize(
    ("topics", "docs", "texts", "expected"),
    [
        (10, 20, 60, ("topic", 10)),
        (4, 20, 60, ("document", 20)),
        (1, 3, 60, ("sentence", 60)),
        (1, 60, 30, ("sentence", 30)),
    ],
)
def test_the_largest_units_of_which_there_are_enough(topics, docs, texts, expected):
    rows = [
        GoldRow(
            str(n % texts), n, "", n, {"": None}, Answer(True), f"t{n % topics}", f"d{n % docs}"
        )
        for n in range(60)
    ]
    found = choose_units(Gold(rows, "lenient"))
    assert (found.kind, found.number) == expected
