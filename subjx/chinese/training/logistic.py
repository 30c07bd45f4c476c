"""Logistic regression with soft targets, fixed offsets, and a prior for each weight.

scikit-learn's has neither offsets nor separate priors, and adapting a model needs both.
"""

import numpy as np
from scipy import optimize, sparse, special
from threadpoolctl import threadpool_limits

from subjx.chinese.arrays import Floats


def log_losses(scores: Floats, targets: Floats) -> Floats:
    return _losses_and_probabilities(scores, targets)[0]


def _losses_and_probabilities(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """One column is a log-odds; several compete."""
    if scores.shape[1] == 1:
        totals, probabilities = np.logaddexp(0, scores[:, 0]), special.expit(scores)
    else:
        # Far faster than the libraries' softmax and log-sum-exp, and no score comes near this.
        probabilities = np.exp(scores.clip(-500, 500))
        sums = probabilities @ np.ones(scores.shape[1])
        probabilities /= sums[:, None]
        totals = np.log(sums)
    return totals - np.einsum("ij,ij->i", targets, scores), probabilities


def fit_logistic(
    features: sparse.csr_array,
    targets: Floats,
    row_weights: Floats,
    precisions: Floats,
    offsets: Floats | None = None,
    steps: int = 120,
    start: Floats | None = None,
) -> Floats:
    """The weights, one column for each column of `targets`, under a Gaussian prior at zero."""
    used = row_weights > 0
    features, targets, row_weights = features[used], targets[used], row_weights[used]
    fixed = 0.0 if offsets is None else offsets[used]
    # Rescaling by the expected curvature makes the search converge in a few dozen steps.
    units = 1 / np.sqrt(precisions + 0.1 * (features.power(2).T @ row_weights))[:, None]
    shape = (features.shape[1], targets.shape[1])

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape) * units
        scores = features @ weights.astype(features.dtype) + fixed
        losses, probabilities = _losses_and_probabilities(scores.astype(float), targets)
        errors = (probabilities - targets) * row_weights[:, None]
        pull = precisions[:, None] * weights
        value = losses @ row_weights + np.vdot(pull, weights) / 2
        return value, ((features.T @ errors.astype(features.dtype) + pull) * units).ravel()

    # One thread keeps sums in one order, so the same data gives the same model on any core count.
    with threadpool_limits(1):
        options = {"maxiter": steps, "maxcor": 6, "ftol": 3e-6}
        first = np.zeros(shape) if start is None else start / units
        found = optimize.minimize(loss, first.ravel(), jac=True, method="L-BFGS-B", options=options)
    return found.x.reshape(shape) * units
