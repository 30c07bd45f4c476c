import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from subjx.learning import assign_folds, held_out

ROWS = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 6)), min_size=1)


@given(ROWS, st.integers(2, 9), st.integers(0, 9))
def test_groups_stay_whole_and_no_fold_is_empty(rows, count, seed):
    classes, groups = np.array(rows).T
    folds = assign_folds(groups, count, classes=classes, seed=seed)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(folds) == set(range(min(count, len(set(groups)))))


def test_each_class_is_dealt_evenly():
    folds = assign_folds(range(60), 5, classes="a" * 50 + "b" * 10)
    assert np.bincount(folds[:50]).tolist() == [10] * 5
    assert np.bincount(folds[50:]).tolist() == [2] * 5


def test_each_class_gives_its_share_and_seeds_differ():
    classes = "a" * 100 + "b" * 20
    held = held_out(range(120), 5, classes=classes)
    assert (held[:100].sum(), held[100:].sum()) == (20, 4)
    assert (held != held_out(range(120), 5, classes=classes, seed=1)).any()


@given(ROWS, st.integers(0, 9))
def test_every_class_is_left_to_learn_from(rows, seed):
    classes, groups = np.array(rows).T
    held = held_out(groups, 5, classes=classes, seed=seed)
    assert not set(groups[held]) & set(groups[~held])
    assert set(classes[~held]) == set(classes)


@given(st.integers(0, 99))
def test_a_class_of_two_groups_is_on_both_sides(seed):
    held = held_out("pqrstuvw", 5, classes="aabbbbbb", seed=seed)
    assert held[:2].sum() == 1
