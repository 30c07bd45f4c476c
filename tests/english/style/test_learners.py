import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.datasets import make_blobs, make_circles
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from subjx.english import NaiveBayes, RbfSvm


@pytest.mark.parametrize("sizes", [[60, 20], [50, 20, 30, 15]])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (NaiveBayes(), GaussianNB()),
        (RbfSvm(costs=[10]), SVC(C=10, gamma="auto", class_weight="balanced")),
    ],
)
def test_stored_arrays_predict_as_scikit_learn_does(ours, theirs, sizes):
    X, y = make_blobs(sizes, cluster_std=4, random_state=0)
    unseen = np.random.default_rng(0).uniform(-12, 12, (700, 2))
    ours.fit(X, y)
    restored = type(ours).from_arrays(ours.classes_, ours.arrays_)
    expected = theirs.fit(X, y).predict(unseen).tolist()
    assert restored.predict(unseen).tolist() == ours.predict(csr_array(unseen)).tolist() == expected


def test_c_rises_as_far_as_the_held_back_rows_reward():
    X, y = make_circles(120, noise=0.05, factor=0.4, random_state=0)
    assert RbfSvm().fit(X * 2, y).C_ == 1
    fine = RbfSvm().fit(X / 8, y)
    assert fine.C_ >= 1000
    assert fine.score(X / 8, y) > 0.95


@pytest.mark.filterwarnings("error")
def test_naive_bayes_falls_back_on_the_commonest_class():
    assert NaiveBayes().fit(np.zeros((3, 1)), ["a", "b", "b"]).predict([[0]]).tolist() == ["b"]
