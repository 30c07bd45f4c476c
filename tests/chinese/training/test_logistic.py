import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from subjx.chinese.training.logistic import fit_logistic


@pytest.mark.parametrize("classes", [2, 3])
def test_agrees_with_scikit_learn(classes):
    random = np.random.default_rng(0)
    features = random.poisson(0.5, (300, 8)).astype(float)
    labels = (features[:, :classes] + random.normal(size=(300, classes))).argmax(axis=1)
    weights = random.uniform(0.5, 2, 300)
    targets = np.eye(classes)[labels][:, -1:] if classes == 2 else np.eye(classes)[labels]
    found = fit_logistic(sparse.csr_array(features), targets, weights, np.full(8, 2.0))
    expected = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(
        features, labels, weights
    )
    assert found == pytest.approx(expected.coef_.T, abs=0.01)
