"""Adapts a model's `joint` weights to new labels, without the text that first trained it.

Corrections move only what the model was unsure of. A fair sample may redefine opinion: the old
score becomes one more feature, and held-out folds choose how far the weights may move. Either
way, the model keeps each label for its own sentence.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from subjx.chinese.analysis import Analyser, Analysis
from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.methods.joint import JointMethod, Weights
from subjx.chinese.model import Model
from subjx.chinese.privacy import sentence_digests, without_names
from subjx.chinese.training.corpus import Corpus, check_chinese, labelled
from subjx.chinese.training.corrections import label_of
from subjx.chinese.training.design import FEWEST_USES, Design, entry_keys, widespread_words
from subjx.chinese.training.example import Example
from subjx.chinese.training.fitting import calibrate, certainty, held_out_scores, precisions
from subjx.chinese.training.logistic import fit_logistic, log_losses
from subjx.chinese.training.scrubbing import scrubbed
from subjx.errors import InputError

SMALLEST_SAMPLE = 200
_SURE = 0.97
"""The probability from which the model is sure of a verdict."""
_LEAST_SURE, _LEAST_OVERTURNED, _LEAST_AGREEMENT = 0.15, 0.08, 0.1
_FEWEST_TO_REDEFINE = 10
_VARIANCES = (0.003, 0.01, 0.03, 0.1)
_CORRECTION_VARIANCE = 0.03
_CAUTION = 0.03
"""How much the first training's evidence for an entry counts against that of corrections."""


class Choice(NamedTuple):
    redefine: bool
    reason: str


def choose_adaptation(model: Model, examples: Sequence[Example]) -> Choice:
    """Whether the labels are a fair sample that defines opinion another way, and why."""
    examples = labelled(examples)
    if len(examples) < SMALLEST_SAMPLE:
        return Choice(False, f"a sample needs {SMALLEST_SAMPLE} sentences")
    gold = np.array([example.subjective for example in examples])
    analysis = Analyser(model.knowledge).analyse([example.text for example in examples])
    margins = _scores(model, analysis)[:, 0] - special.logit(model.threshold)
    sure = np.abs(margins) > special.logit(_SURE)
    if sure.mean() < _LEAST_SURE:
        return Choice(False, f"the model was in doubt about {1 - sure.mean():.0%} of the sentences")
    if min(gold.sum(), (~gold).sum()) < _FEWEST_TO_REDEFINE or not margins.std():
        return Choice(False, "the sentences or their labels are nearly all alike")
    overturned = np.mean(gold[sure] != (margins[sure] > 0))
    share = f"{overturned:.0%} of the verdicts that the model was sure of"
    if overturned < _LEAST_OVERTURNED:
        return Choice(False, f"the labels overturn only {share}")
    if np.corrcoef(gold, margins)[0, 1] < _LEAST_AGREEMENT:
        return Choice(False, "the sentences seem to have been picked for being judged wrongly")
    return Choice(True, f"the labels overturn {share}")


def adapt(
    model: Model, examples: Sequence[Example], *, seed: int = 0, redefine: bool | None = None
) -> Model:
    """A new model. The paper's methods, and the lexicons, stay as they are in `model`.

    Without `redefine`, `choose_adaptation` decides.
    """
    if not any(example.text.strip() for example in examples):
        raise InputError("Adapting needs at least one labelled sentence, but there is none.")
    examples = labelled(examples)
    if not examples:
        return model
    if redefine is None:
        redefine = choose_adaptation(model, examples).redefine
    corpus, analyser = Corpus.of(examples), Analyser(model.knowledge)
    analysis = analyser.analyse(corpus.texts)
    check_chinese(analysis)
    places = sentence_digests(analysis)
    labels = dict(zip(places.tolist(), map(label_of, examples), strict=True))

    model = scrubbed(model, analyser.table)
    met = widespread_words(analyser.table, analysis, places, FEWEST_USES)
    # New words go at the end, which leaves every old key as it is.
    words = [*model.knowledge.words, *sorted(set(met) - set(model.knowledge.words))]
    model = replace(model, knowledge=replace(model.knowledge, words=words))
    analysis = Analyser(model.knowledge).analyse(corpus.texts)
    weights = _refit(model, corpus, analysis, places, redefine, seed)
    corrections = {**model.weights.corrections, **labels}
    return replace(model, weights=weights._replace(corrections=corrections))


def _refit(
    model: Model, corpus: Corpus, analysis: Analysis, places: Ints, redefine: bool, seed: int
) -> Weights:
    old, scores = model.weights, _scores(model, analysis)
    keys = np.union1d(old.keys, entry_keys(analysis, places, FEWEST_USES))
    rows, firmness = np.zeros((len(keys) + 1, 4)), np.zeros(len(keys))
    kept = keys.searchsorted(old.keys)
    rows[0], rows[kept + 1], firmness[kept] = old.bias, old.rows, old.certainty
    # A few corrections would show a name by the weights that its characters had moved.
    design = Design(analysis if redefine else without_names(analysis), keys)
    features, polarity_features = design.subjectivity(rows), design.polarity()
    if redefine:
        rows[:, :1], threshold = _redefine(corpus, design, rows[:, :1], keys, seed)
        prior = precisions(
            polarity_features, corpus.polarity, corpus.polarity_weights, keys, _VARIANCES[2]
        )
    else:
        threshold = old.threshold
        prior = np.append(1e9, _CAUTION * firmness**2 + 1 / _CORRECTION_VARIANCE)
        rows[:, :1] += fit_logistic(
            features, corpus.subjectivity, corpus.weights, prior, scores[:, :1]
        )
    has_polarity = old.has_polarity or (redefine and bool(corpus.polarity_weights.any()))
    if has_polarity and corpus.polarity_weights.any():
        rows[:, 1:] += fit_logistic(
            polarity_features, corpus.polarity, corpus.polarity_weights, prior, scores[:, 1:]
        )
    firmness = np.hypot(firmness, certainty(features, corpus.weights))
    return Weights.of(keys, rows, firmness, threshold, has_polarity)


def _scores(model: Model, analysis: Analysis) -> Floats:
    return JointMethod(model.knowledge, model.weights, model.threshold).scores(analysis)[0]


def _redefine(
    corpus: Corpus, design: Design, old: Floats, keys: Ints, seed: int
) -> tuple[Floats, float]:
    """New weights as a multiple of the old ones plus a change, and a new threshold."""
    opinions = int(corpus.subjectivity.sum())
    if min(opinions, corpus.examples - opinions) < _FEWEST_TO_REDEFINE:
        raise InputError(
            f"Redefining opinion needs at least {_FEWEST_TO_REDEFINE} sentences of each class: "
            "add more, or take them --as corrections."
        )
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
