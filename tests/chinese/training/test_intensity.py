from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.chinese.training.intensity import (
    SMOOTHING,
    grade_words,
    interaction_weights,
    memberships,
    som_centres,
)

PAPERS_CENTRES = (-1.226, 1.035, 3.890)


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 500)), min_size=2, max_size=12))
def test_weights_are_the_residuals_of_a_least_squares_fit_of_main_effects(counts):
    words = len(counts)
    design = np.hstack([np.repeat(np.eye(words), 2, axis=0), np.tile(np.eye(2), (words, 1))])
    logs = np.log(np.array(counts) + SMOOTHING).ravel()
    residuals = logs - design @ np.linalg.lstsq(design, logs)[0]
    assert interaction_weights(counts).ravel() == pytest.approx(residuals, abs=1e-9)


def test_memberships_follow_the_papers_equations():
    low, medium, high = PAPERS_CENTRES
    weights = [-9, low, (low + medium) / 2, medium, (medium + 3 * high) / 4, 9]
    expected = [[1, 1, 0.5, 0, 0, 0], [0, 0, 0.5, 1, 0.25, 0], [0, 0, 0, 0, 0.75, 1]]
    assert memberships(weights, PAPERS_CENTRES) == pytest.approx(np.array(expected))


@given(st.floats(-10, 10))
def test_memberships_add_up_to_one(weight):
    assert memberships([weight], PAPERS_CENTRES).sum() == pytest.approx(1)


def test_the_map_finds_three_clusters_and_is_seeded():
    weights = np.random.default_rng(0).normal(PAPERS_CENTRES, 0.2, (100, 3)).ravel()
    assert som_centres(weights, seed=1) == pytest.approx(PAPERS_CENTRES, abs=0.15)
    assert som_centres(weights, seed=1) == som_centres(weights, seed=1)


def test_only_words_that_lean_subjective_are_graded():
    subjective = Counter({"强": 900, "中": 60, "弱": 5, "无": 1, "反": 1})
    objective = Counter({"强": 1, "中": 1, "弱": 1, "无": 400, "反": 900})
    assert grade_words(subjective, objective).grades == {"弱": 0, "中": 1, "强": 2}
