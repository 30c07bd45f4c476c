import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from subjx.findings.statistics import differences, fisher, wilson

SHARES = st.integers(1, 3000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@given(SHARES)
def test_the_interval_is_wilsons(share):
    expected = stats.binomtest(*share).proportion_ci(method="wilson")
    assert wilson(*share) == pytest.approx(tuple(expected), abs=1e-4)


@given(st.lists(st.tuples(SHARES, SHARES), min_size=1, max_size=4))
def test_the_test_is_fishers(pairs):
    rows = [(*first, *second) for first, second in pairs]
    for (a, n, b, m), p in zip(rows, fisher(*np.array(rows).T), strict=True):
        tails = stats.hypergeom(n + m, n, a + b)
        assert p == pytest.approx(min(1, 2 * min(tails.cdf(a), tails.sf(a - 1))), abs=1e-7)


def test_a_difference_that_passes_alone_fails_among_many():
    assert differences([12], 40, [3], 40).tolist() == [1]
    signs = differences([12, 1, *[5] * 10], 40, [3, 25, *[5] * 10], 40)
    assert signs.tolist() == [0, -1, *[0] * 10]


def test_chance_alone_is_seldom_marked():
    random = np.random.default_rng(0)
    runs = [random.binomial(200, 0.1, (2, 50)) for _ in range(200)]
    assert sum(differences(a, 200, b, 200).any() for a, b in runs) <= 10
