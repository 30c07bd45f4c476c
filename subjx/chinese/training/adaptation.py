"""Adapts a model's `joint` weights to new labels, without the text that first trained it.

A sample of a few hundred sentences or more may redefine opinion: the old score becomes one more
feature, and held-out folds choose how far the weights may move. Fewer sentences, or ones that
the model mostly got wrong, are corrections: they move only what the model was unsure of.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from subjx.chinese.analysis import Analyser, Analysis
from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.methods.joint import JointMethod, Weights
from subjx.chinese.model import Model
from subjx.chinese.training.corpus import Corpus
from subjx.chinese.training.design import Design, entry_keys
from subjx.chinese.training.example import Example
from subjx.chinese.training.fitting import calibrate, certainty, held_out_scores, precisions
from subjx.chinese.training.logistic import fit_logistic, log_losses
from subjx.chinese.training.train import widespread_words
from subjx.errors import InputError

SMALLEST_SAMPLE = 200
_LEAST_AGREEMENT = 0.1
"""Labels that correlate less than this with the old scores were picked for being wrong."""
_VARIANCES = (0.003, 0.01, 0.03, 0.1)
_CORRECTION_VARIANCE = 0.1
_MARGIN = 1.0


def adapt(model: Model, examples: Sequence[Example], *, seed: int = 0) -> Model:
    """A new model. The paper's methods, and the lexicons, stay as they are in `model`."""
    examples = [example for example in examples if example.text.strip()]
    if not examples:
        raise InputError("Adapting needs at least one labelled sentence, but there is none.")
    corpus = Corpus.of(examples)
    places, old = np.arange(len(examples)), model.weights
    met = widespread_words(Analyser(model.knowledge), corpus.texts, places, 1)
    # New words go at the end, which leaves every old key as it is.
    words = [*model.knowledge.words, *sorted(set(met) - set(model.knowledge.words))]
    model = replace(model, knowledge=replace(model.knowledge, words=words))
    analysis = Analyser(model.knowledge).analyse(corpus.texts)
    scores = _scores(model, old, analysis)
    is_sample = _is_sample(corpus, scores[:, 0])

    keys = np.union1d(old.keys, entry_keys(analysis, places, 2 if is_sample else 1))
    rows, firmness = np.zeros((len(keys) + 1, 4)), np.zeros(len(keys))
    kept = keys.searchsorted(old.keys)
    rows[0], rows[kept + 1], firmness[kept] = old.bias, old.rows, old.certainty
    design = Design(analysis, keys)
    features, polarity_features = design.subjectivity(rows), design.polarity()
    cautious = np.append(1e9, firmness**2 + 1 / _CORRECTION_VARIANCE)
    if is_sample:
        rows[:, :1], threshold = _redefine(corpus, design, rows[:, :1], keys, seed)
        polarity_prior = precisions(
            polarity_features, corpus.polarity, corpus.polarity_weights, keys, _VARIANCES[2]
        )
    else:
        rows[:, :1] += fit_logistic(
            features, corpus.subjectivity, corpus.weights, cautious, scores[:, :1]
        )
        threshold, polarity_prior = old.threshold, cautious
    has_polarity = old.has_polarity or (is_sample and bool(corpus.polarity_weights.any()))
    if has_polarity and corpus.polarity_weights.any():
        rows[:, 1:] += fit_logistic(
            polarity_features,
            corpus.polarity,
            corpus.polarity_weights,
            polarity_prior,
            scores[:, 1:],
        )
    firmness = np.hypot(firmness, certainty(features, corpus.weights))
    weights = Weights.of(keys, rows, firmness, threshold, has_polarity)
    relabelled = set(analysis.lines())
    corrections = {line: row for line, row in old.corrections.items() if line not in relabelled}
    if not is_sample:
        corrections |= _remaining_errors(
            corpus, analysis, _scores(model, weights, analysis), weights
        )
    return replace(model, weights=weights._replace(corrections=corrections))


def _scores(model: Model, weights: Weights, analysis: Analysis) -> Floats:
    method = JointMethod(model.knowledge, weights._replace(corrections={}), weights.threshold)
    return method.scores(analysis)[0]


def _is_sample(corpus: Corpus, scores: Floats) -> bool:
    gold = corpus.subjectivity[:, 0]
    varied = len(gold) >= SMALLEST_SAMPLE and gold.std() > 0 and scores.std() > 0
    return bool(varied and np.corrcoef(gold, scores)[0, 1] > _LEAST_AGREEMENT)


def _redefine(
    corpus: Corpus, design: Design, old: Floats, keys: Ints, seed: int
) -> tuple[Floats, float]:
    """New weights as a multiple of the old ones plus a change, and a new threshold."""
    features = design.subjectivity(old)
    seen = np.bincount(features.indices, minlength=features.shape[1]).nonzero()[0]
    extended = sparse.hstack([features[:, seen], (features @ old).astype(np.float32)], format="csr")

    def fit(variance: float, weights: Floats) -> Floats:
        prior = precisions(features, corpus.subjectivity, weights, keys, variance)[seen]
        prior[0] = 0.1
        found = fit_logistic(extended, corpus.subjectivity, weights, np.append(prior, 1.0))
        rows = found[-1] * old
        rows[seen] += found[:-1]
        return rows

    held_out = {
        variance: held_out_scores(corpus, design, partial(fit, variance), seed)
        for variance in _VARIANCES
    }
    best = min(
        held_out, key=lambda variance: log_losses(held_out[variance], corpus.subjectivity).sum()
    )
    slope, shift, threshold = calibrate(corpus, held_out[best])
    rows = slope * fit(best, corpus.weights)
    rows[0] += shift
    return rows, threshold


def _remaining_errors(
    corpus: Corpus, analysis: Analysis, scores: Floats, weights: Weights
) -> dict[str, list[float]]:
    """An entry for each sentence that the cautious change did not bring safely to its label."""
    cutoff = np.log(weights.threshold / (1 - weights.threshold))
    signs = corpus.subjectivity * 2 - 1
    shortfall = np.maximum(_MARGIN - signs * (scores[:, :1] - cutoff), 0)
    rivals = np.where(corpus.polarity > 0, -np.inf, scores[:, 1:]).max(axis=1, keepdims=True)
    lifts = corpus.polarity * np.maximum(rivals + _MARGIN - scores[:, 1:], 0)
    rows = np.hstack([signs * shortfall, lifts]).round(3)
    return {
        line: row.tolist() for line, row in zip(analysis.lines(), rows, strict=True) if row.any()
    }
