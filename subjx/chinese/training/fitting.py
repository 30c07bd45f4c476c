"""Fits the weights of the `joint` method, and calibrates them on held-out folds."""

from collections.abc import Callable

import numpy as np
from scipy import sparse, special

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.methods.features import is_general
from subjx.chinese.methods.joint import Weights
from subjx.chinese.training.corpus import Corpus
from subjx.chinese.training.design import Design
from subjx.chinese.training.logistic import fit_logistic
from subjx.learning import binary_scores

FOLDS = 3
_ROUGH_STEPS = 15
_TIE, _TIE_WITH_HINTS = 0.7, 0.2
"""With a teacher's many sentences, the counts have little left to add to the fit."""
_GENERAL_BOOST = 4.0
"""Classes and rules get a wider prior than single words, so that an unseen word still works."""
_TWICE_COUNTED = 0.75
"""Subjectivity counts a clause twice, so its weights need a narrower prior than polarity's."""
_CALIBRATION_PRIOR = np.array([20.0, 2.0])
_FEWEST_TO_TUNE = 200
_WORTHWHILE_GAIN = 0.003


def precisions(
    features: sparse.csr_array,
    targets: Floats,
    weights: Floats,
    keys: Ints,
    variance: float,
    tie: float = _TIE,
) -> Floats:
    """The prior on each weight: wider, by the share `tie`, where its γ ties it to one class."""
    classes = np.hstack([targets, 1 - targets]) if targets.shape[1] == 1 else targets
    counts = features.sign().T @ (classes * weights[:, None]) + 1
    leaning = np.ptp(np.log(counts / counts.sum(axis=0)), axis=1)
    boost = np.append(100.0, np.where(is_general(keys), _GENERAL_BOOST, 1.0))
    return 1 / (variance * boost * (1 - tie + tie * leaning) ** 2)


def held_out_scores(
    corpus: Corpus, design: Design, fit: Callable[[Floats], Floats], seed: int
) -> Floats:
    """Each example's score from weights that `fit` found without the example's fold."""
    folds = corpus.folds(FOLDS, seed)
    scores = np.zeros((len(folds), 1))
    for fold in range(FOLDS):
        found = fit(corpus.weights * (folds != fold))
        scores[folds == fold] = design.subjectivity(found)[folds == fold] @ found
    return scores[: corpus.examples]


def choose_threshold(probabilities: Floats, gold: Bools) -> float:
    """The threshold with the best mean of F and macro-F1 on held-out probabilities.

    It stays at 0.5 unless there is enough data to show that another is better.
    """
    if len(gold) < _FEWEST_TO_TUNE:
        return 0.5
    candidates = np.arange(5, 96) / 100
    scores = binary_scores(gold, probabilities >= candidates[:, None])
    quality = np.nan_to_num(scores["f1"] + scores["macro_f1"]) / 2
    smooth = np.convolve(quality, np.ones(7) / 7, "same")
    gain = smooth.max() - smooth[candidates == 0.5][0]
    return float(candidates[smooth.argmax()]) if gain > _WORTHWHILE_GAIN else 0.5


def calibrate(corpus: Corpus, scores: Floats) -> tuple[float, float, float]:
    """The slope and shift that make held-out scores true log-odds, and the best threshold."""
    gold = corpus.subjectivity[: corpus.examples]
    features = sparse.csr_array(np.hstack([scores, np.ones_like(scores)]))
    change, shift = fit_logistic(
        features, gold, corpus.weights[: len(gold)], _CALIBRATION_PRIOR, scores
    )[:, 0]
    # A teacher has seen the held-out folds and flatters them, so with hints they may not sharpen.
    steepest = 1.0 if len(corpus.texts) > corpus.examples else np.inf
    slope = float(np.clip(1 + change, 0.1, steepest))
    probabilities = special.expit(slope * scores[:, 0] + shift)
    return slope, float(shift), choose_threshold(probabilities, gold[:, 0] > 0.5)


def certainty(features: sparse.csr_array, weights: Floats) -> Floats:
    """How much the data says about each entry: the root of its summed squares."""
    return np.sqrt(features.power(2).T @ weights)[1:]


def fit_weights(
    corpus: Corpus, analysis: Analysis, keys: Ints, variance: float, seed: int
) -> Weights:
    design = Design(analysis, keys)
    features = design.subjectivity()
    tie = _TIE_WITH_HINTS if len(corpus.texts) > corpus.examples else _TIE

    def fit_subjectivity(weights: Floats) -> Floats:
        """A first, rough fit shows which clause of each sentence is the strongest."""
        targets = corpus.subjectivity
        prior = precisions(features, targets, weights, keys, variance * _TWICE_COUNTED, tie)
        rough = fit_logistic(features, targets, weights, prior, steps=_ROUGH_STEPS)
        return fit_logistic(design.subjectivity(rough), targets, weights, prior, start=rough)

    slope, shift, threshold = calibrate(
        corpus, held_out_scores(corpus, design, fit_subjectivity, seed)
    )
    rows = np.zeros((len(keys) + 1, 4))
    rows[:, :1] = slope * fit_subjectivity(corpus.weights)
    rows[0, 0] += shift
    has_polarity = bool(corpus.polarity_weights.any())
    if has_polarity:
        lesson = design.polarity(), corpus.polarity, corpus.polarity_weights
        rows[:, 1:] = fit_logistic(*lesson, precisions(*lesson, keys, variance, tie))
    return Weights.of(keys, rows, certainty(features, corpus.weights), threshold, has_polarity)
