"""How far to trust a label: its probability, and whether the text is like any class at all."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from subjx.english.style.classifier import Scores
from subjx.english.word_classes import Floats


@dataclass(frozen=True)
class Doubt:
    """Measured by `calibration.calibrate`, on texts that were held out of training."""

    sharpness: float
    """What the decision scores are multiplied by before they become probabilities."""
    least_likeness: Floats
    greatest_distance: Floats
    """These two bound each class's range."""

    def probabilities(self, scores: Scores) -> Floats:
        """Of each class, given that the text is of one of them."""
        return np.exp(log_softmax(self.sharpness * scores.decision))

    def unlike_any(self, scores: Scores) -> NDArray[np.bool_]:
        is_like = scores.likeness >= self.least_likeness
        is_near = scores.distance[:, None] <= self.greatest_distance
        return np.logical_not((is_like & is_near).any(axis=1))


def log_softmax(scores: Floats) -> Floats:
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
