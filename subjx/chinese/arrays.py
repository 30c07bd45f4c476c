"""The array types that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# NumPy converts a Python number at every use, which doubles the cost of an operation on one
# sentence. So the tagging path keeps its constants as arrays of no dimension.
constant = np.array

_HALF = constant(0.5)


def logistic(scores: Floats) -> Floats:
    """Log-odds as probabilities. SciPy has this too, but is too slow to import for tagging."""
    return _HALF + _HALF * np.tanh(scores * _HALF)
