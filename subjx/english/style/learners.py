"""The classifiers of the two density studies, as scikit-learn estimators.

Each predicts from the plain arrays in `arrays_`, so a model file needs no pickle:
`type(learner).from_arrays(learner.classes_, learner.arrays_)` gives it back.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from subjx.learning import held_out

Floats = NDArray[np.float64]
_ROWS_AT_ONCE = 512
# Where classes overlap, a tenfold C takes the solver ten times the steps, to fit only noise.
# The search for C ends with the first fit that takes this many.
_STEPS_PER_ROW, _FEW_STEPS = 5, 20_000


class _Learner(ClassifierMixin, BaseEstimator):
    classes_: NDArray[Any]
    arrays_: dict[str, NDArray[Any]]

    @classmethod
    def from_arrays(cls, classes: ArrayLike, arrays: Mapping[str, NDArray[Any]]) -> Self:
        learner = cls()
        learner.classes_, learner.arrays_ = np.asarray(classes), dict(arrays)
        return learner

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def class_scores(self, X: Any) -> Floats:
        """A score for each class; the highest wins."""
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, accept_sparse="csr", dtype=np.float64)
        batches = gen_batches(X.shape[0], _ROWS_AT_ONCE)
        return np.vstack([self._scores(_dense(X[rows])) for rows in batches])

    def _training_data(self, X: Any, y: ArrayLike) -> tuple[Floats, NDArray[Any]]:
        X, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        return _dense(X), labels

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError


class NaiveBayes(_Learner):
    """A normal distribution for each class and feature, as in Fang & Cao (2009)."""

    def fit(self, X: Any, y: ArrayLike, groups: Sequence[Hashable] | None = None) -> Self:
        """`groups` is unused; it lets the learners be fitted alike."""
        fitted = GaussianNB().fit(*self._training_data(X, y))
        self.classes_ = fitted.classes_
        self.arrays_ = {
            "means": fitted.theta_,
            "variances": np.maximum(fitted.var_, 1e-12),  # zero when no feature varies at all
            "priors": fitted.class_prior_,
        }
        return self

    def _scores(self, X: Floats) -> Floats:
        means, variances = self.arrays_["means"], self.arrays_["variances"]
        distances = [
            ((X - mean) ** 2 / spread).sum(axis=1)
            for mean, spread in zip(means, variances, strict=True)
        ]
        spreads = np.log(variances).sum(axis=1)
        return np.log(self.arrays_["priors"]) - (np.transpose(distances) + spreads) / 2


class RbfSvm(_Learner):
    """A class-weighted SVM with a Gaussian kernel whose gamma is 1 / the number of features.

    `fit` holds a stratified quarter of its rows back to choose `C_` among `costs`, and then
    fits on all of them. After an 80/20 split, that makes 60/20/20.
    """

    def __init__(
        self, *, costs: Sequence[float] = (1, 10, 100, 1e3, 1e4, 1e5), random_state: int = 0
    ) -> None:
        self.costs = costs
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, groups: Sequence[Hashable] | None = None) -> Self:
        """Rows of one group stay on one side while C is chosen."""
        X, y = self._training_data(X, y)
        held = held_out(
            range(len(y)) if groups is None else groups, 4, classes=y, seed=self.random_state
        )
        accuracies = {}
        for cost in self.costs if held.any() and len(self.costs) > 1 else ():
            trial = _svm(cost).fit(X[~held], y[~held])
            accuracies[cost] = trial.score(X[held], y[held])
            if trial.n_iter_.max() > max(_STEPS_PER_ROW * len(X), _FEW_STEPS):
                break
        self.C_ = max(accuracies, key=accuracies.__getitem__, default=self.costs[0])
        fitted = _svm(self.C_).fit(X, y)
        self.classes_ = fitted.classes_
        # scikit-learn turns the signs round when there are two classes.
        sign = -1 if len(self.classes_) == 2 else 1
        self.arrays_ = {
            "vectors": fitted.support_vectors_,
            "vectors_per_class": fitted.n_support_,
            "coefficients": sign * fitted.dual_coef_,
            "intercepts": sign * fitted.intercept_,
        }
        return self

    def _scores(self, X: Floats) -> Floats:
        """Each class's worst margin against another. The class with most wins comes first."""
        arrays = self.arrays_
        cuts = arrays["vectors_per_class"].cumsum()[:-1]
        kernels = np.split(rbf_kernel(X, arrays["vectors"]), cuts, axis=1)
        weights = np.split(arrays["coefficients"], cuts, axis=1)
        pairs = combinations(range(len(self.classes_)), 2)
        votes = np.zeros((len(X), len(self.classes_)))
        worst = np.full_like(votes, np.inf)
        for (a, b), intercept in zip(pairs, arrays["intercepts"], strict=True):
            margins = kernels[a] @ weights[a][b - 1] + kernels[b] @ weights[b][a] + intercept
            votes[:, a] += margins > 0
            votes[:, b] += margins <= 0
            worst[:, a] = np.minimum(worst[:, a], margins)
            worst[:, b] = np.minimum(worst[:, b], -margins)
        worst[np.arange(len(X)), votes.argmax(axis=1)] = worst.max(axis=1) + 1e-9
        return worst


LEARNERS: dict[str, type[NaiveBayes | RbfSvm]] = {"bayes": NaiveBayes, "rbf": RbfSvm}


def _svm(cost: float) -> SVC:
    return SVC(C=cost, gamma="auto", class_weight="balanced")


def _dense(X: Any) -> Floats:
    return X.toarray() if issparse(X) else X
