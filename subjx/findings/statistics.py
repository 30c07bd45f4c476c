"""The interval of a share, and the test of whether two shares differ."""

from math import lgamma, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

LEVEL = 0.05
"""The chance of marking any difference at all, among those tested together, when none is real."""
_Z = 1.96


def wilson(posts: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of `posts / total`."""
    if not total:
        return 0.0, 1.0
    middle = posts + _Z**2 / 2
    margin = _Z * sqrt(posts * (total - posts) / total + _Z**2 / 4)
    scale = total + _Z**2
    return max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale)


def differences(
    posts: ArrayLike, total: ArrayLike, other_posts: ArrayLike, other_total: ArrayLike
) -> NDArray[np.int8]:
    """For each pair of shares: 1 if the first is significantly higher, -1 if lower, else 0.

    Fisher's exact test, with Holm's correction for the number of pairs.
    """
    a, n, b, m = np.broadcast_arrays(*map(np.asarray, (posts, total, other_posts, other_total)))
    p = fisher(a, n, b, m)
    order = np.argsort(p, kind="stable")
    passed = np.logical_and.accumulate(p[order] * np.arange(len(p), 0, -1) <= LEVEL)
    signs = np.zeros(len(p), np.int8)
    real = order[passed]
    signs[real] = np.sign(a[real] * m[real] - b[real] * n[real])
    return signs


def fisher(
    a: NDArray[np.int64], n: NDArray[np.int64], b: NDArray[np.int64], m: NDArray[np.int64]
) -> NDArray[np.float64]:
    """Twice the smaller tail of Fisher's exact test of a/n against b/m.

    SciPy has it, but takes longer to import than a small survey takes to judge.
    """
    # With the lower share first, the smaller tail runs from `a` down.
    swap = a * m > b * n
    a, n, b, m = (np.where(swap, *pair) for pair in ((b, a), (m, n), (a, b), (n, m)))
    term = np.exp(_log_choose(n, a) + _log_choose(m, b) - _log_choose(n + m, a + b))
    tail = term.copy()
    at: NDArray[np.int64] = np.arange(len(a))
    while len(at):
        term = term * a * (m - b) / ((n - a + 1) * (b + 1))
        tail[at] += term
        matters = term > tail[at] * 1e-12
        at, term = at[matters], term[matters]
        a, n, b, m = (values[matters] for values in (a - 1, n, b + 1, m))
    return np.minimum(1.0, 2 * tail)


def _log_choose(n: NDArray[np.int64], k: NDArray[np.int64]) -> NDArray[np.float64]:
    return _log_factorial(n) - _log_factorial(k) - _log_factorial(n - k)


def _log_factorial(numbers: NDArray[np.int64]) -> NDArray[np.float64]:
    distinct, positions = np.unique(numbers, return_inverse=True)
    return np.array([lgamma(number + 1) for number in distinct.tolist()])[positions]
