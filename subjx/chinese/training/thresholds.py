"""Choosing where a probability becomes a verdict."""

import numpy as np

from subjx.chinese.arrays import Bools, Floats

_FEWEST_TO_TUNE = 200
_WORTHWHILE_GAIN = 0.003


def f1(predicted: Bools, gold: Bools) -> float:
    return float(2 * np.sum(predicted & gold) / max(predicted.sum() + gold.sum(), 1))


def macro_f1(predicted: Bools, gold: Bools) -> float:
    return (f1(predicted, gold) + f1(~predicted, ~gold)) / 2


def choose_threshold(probabilities: Floats, gold: Bools) -> float:
    """The threshold with the best mean of F and macro-F1 on held-out probabilities.

    It stays at 0.5 unless there is enough data to show that another is better.
    """
    if len(gold) < _FEWEST_TO_TUNE:
        return 0.5
    candidates = np.arange(5, 96) / 100
    verdicts = probabilities >= candidates[:, None]
    quality = [(f1(verdict, gold) + macro_f1(verdict, gold)) / 2 for verdict in verdicts]
    smooth = np.convolve(quality, np.ones(7) / 7, "same")
    gain = smooth.max() - smooth[candidates == 0.5][0]
    return float(candidates[smooth.argmax()]) if gain > _WORTHWHILE_GAIN else 0.5
