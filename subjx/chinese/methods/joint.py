"""The `joint` method: one log-linear model over words, phrases, classes and rules."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints, constant, logistic
from subjx.chinese.keys import name_entry
from subjx.chinese.lookup import KeyTable
from subjx.chinese.methods.decision import Decision
from subjx.chinese.methods.features import (
    SINGLES,
    TEMPLATES,
    by_template,
    feature_keys,
    word_scales,
)
from subjx.chinese.privacy import sentence_digests
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.knowledge import Knowledge
from subjx.results import POLARITIES, Evidence

_GRID = 1024
_HALF = constant(0.5)
_MARGIN = 1.0
"""How far past the threshold, or past the other polarities, a user's label puts its sentence."""
LABELS = ("objective", *POLARITIES, "subjective")
# What a word's four weights do for a verdict of objective, positive, negative or neutral.
_TOWARDS = np.array([[-1.0, 0, 0, 0], [1, 2, 0, 0], [1, 0, 2, 0], [1, 0, 0, 2]])


class Weights(NamedTuple):
    """Each row of weights is for the subjectivity score, then for the three polarities."""

    keys: Ints
    rows: NDArray[np.float16]
    certainty: NDArray[np.float16]
    """How firmly the training data fixed each entry, which adaptation respects."""
    bias: Sequence[float]
    threshold: float
    has_polarity: bool
    corrections: Mapping[int, str]
    """One of LABELS for each sentence that a user labelled, by its digest."""

    @classmethod
    def of(
        cls, keys: Ints, rows: Floats, certainty: Floats, threshold: float, has_polarity: bool
    ) -> "Weights":
        """From fitted rows, the first being the bias."""
        # On this grid, sums of weights are exact in any order.
        rounded = np.rint(rows * _GRID) / _GRID + 0.0
        return cls(
            keys,
            rounded[1:].astype(np.float16),
            certainty.round().clip(max=6e4).astype(np.float16),
            rounded[0].tolist(),
            threshold,
            has_polarity,
            {},
        )

    def only(self, kept: Bools) -> "Weights":
        return self._replace(
            keys=self.keys[kept], rows=self.rows[kept], certainty=self.certainty[kept]
        )


def _scaled(
    analysis: Analysis, weights: NDArray[np.float32], totals: NDArray[np.float32]
) -> Floats:
    """Weights by score and by word, each times its scale. `totals` are the words' own sums."""
    subjectivity, polarity = word_scales(analysis, totals[:, 0])
    scaled = weights.astype(np.float64, order="C")
    scaled[0] *= subjectivity
    scaled[1:] *= polarity
    return scaled


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


class JointMethod:
    def __init__(self, knowledge: Knowledge, weights: Weights, threshold: float) -> None:
        self._words = knowledge.words
        self._weights = weights
        weights = weights.only(np.count_nonzero(weights.rows, axis=1) > 0)
        # The commonest entries come first, and so stay in the CPU's cache together.
        order = np.argsort(
            -weights.certainty.astype(np.int32).clip(max=127).astype(np.int8), kind="stable"
        )
        self._table = KeyTable(weights.keys.take(order))
        self._rows = np.concatenate(
            [np.zeros((1, 4), np.float32), weights.rows.take(order, axis=0)]
        )
        self._bias = np.array([weights.bias])
        self.cutoff = _log_odds(threshold)

    def scores(self, analysis: Analysis) -> tuple[Floats, Floats]:
        """Each sentence's four scores before any correction, and a row of word shares for each."""
        word_keys, outline_keys = by_template(analysis, feature_keys(analysis))
        pairs = self._summed(word_keys[SINGLES:])
        each_word = self._summed(word_keys[:SINGLES]) + pairs
        scaled = _scaled(analysis, each_word.T, each_word)
        scores = np.add.reduceat(scaled, analysis.starts, axis=1).T
        scores += self._summed(outline_keys) + self._bias
        # An entry for two words is credited half to each.
        halves = pairs.T.astype(np.float64, order="C") * _HALF
        scaled -= halves
        scaled[:, :-1] += halves[:, 1:]
        return scores, scaled

    def decide(self, analysis: Analysis) -> Decision:
        scores, shares = self.scores(analysis)
        if self._weights.corrections:
            scores += self._corrections(analysis, scores)
        subjectivity = scores[:, 0]
        subjective = subjectivity >= self.cutoff
        polarities = scores[:, 1:].argmax(axis=1)
        directions = _TOWARDS.take((polarities + 1) * subjective, axis=0)
        shares *= directions.T.repeat(analysis.sizes, axis=1)
        credit = np.add.reduce(shares)
        return Decision(
            subjectivity,
            subjective,
            credit * analysis.columns[column.SALIENCE],
            analysis.joins_next,
            logistic(subjectivity),
            polarities if self._weights.has_polarity else None,
        )

    def evidence(self, analysis: Analysis) -> list[Evidence]:
        keys = feature_keys(analysis)
        word_keys, outline_keys = by_template(analysis, keys)
        words, outlines = by_template(analysis, self._matched(keys))
        scaled = np.moveaxis(_scaled(analysis, np.moveaxis(words, 2, 0), words.sum(axis=0)), 0, 2)
        found = [("bias", "every sentence", "", self._bias[0])]
        for word, template in np.argwhere(scaled.any(axis=2).T).tolist():
            text = analysis.cue_at(word) if template < SINGLES else analysis.span(word - 1, word)
            name = name_entry(word_keys[template, word], TEMPLATES, self._words)
            found.append((*name, text, scaled[template, word]))
        for key, row in zip(outline_keys[:, 0], outlines[:, 0], strict=True):
            if row.any():
                found.append((*name_entry(key, TEMPLATES, self._words), "", row))
        if (row := self._corrections(analysis, self.scores(analysis)[0])[0]).any():
            found.append(("correction", "this sentence", "", row))
        shown = 4 if self._weights.has_polarity else 1
        return [
            Evidence(kind, entry, text, float(row[0]), tuple(row[1:shown].tolist()))
            for kind, entry, text, row in found
        ]

    def _corrections(self, analysis: Analysis, scores: Floats) -> Floats:
        """What each labelled sentence lacks to be safely on the side of its label."""
        lacking = np.zeros_like(scores)
        cutoff = _log_odds(self._weights.threshold)
        for sentence, digest in enumerate(sentence_digests(analysis).tolist()):
            if label := self._weights.corrections.get(digest):
                own, sign = scores[sentence], -1 if label == "objective" else 1
                lacking[sentence, 0] = sign * max(_MARGIN - sign * (own[0] - cutoff), 0)
                if label in POLARITIES:
                    side = LABELS.index(label)
                    rival = np.delete(own, [0, side]).max()
                    lacking[sentence, side] = max(rival + _MARGIN - own[side], 0)
        return lacking

    def _summed(self, keys: Ints) -> NDArray[np.float32]:
        """The sum of the rows for each column of keys."""
        total = np.zeros((keys.shape[1], 4), np.float32)
        for places in self._table.find_rows(keys):
            total += self._rows.take(places, axis=0)
        return total

    def _matched(self, keys: Ints) -> NDArray[np.float32]:
        return self._rows.take(self._table.find(keys), axis=0)
