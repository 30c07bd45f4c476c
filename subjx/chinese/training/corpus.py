"""Training sentences as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.training.example import Example, Hint
from subjx.results import POLARITIES


class Corpus(NamedTuple):
    """The examples, then the hints."""

    texts: list[str]
    subjectivity: Floats
    """One column: the probability that each sentence is subjective."""
    polarity: Floats
    """Three columns that add up to one, or zeros where the polarity is not known."""
    weights: Floats
    polarity_weights: Floats
    groups: Ints
    examples: int

    @classmethod
    def of(cls, examples: Sequence[Example], hints: Sequence[Hint] = ()) -> "Corpus":
        subjectivity = [float(example.subjective) for example in examples]
        subjectivity += [1 - hint.probabilities[0] for hint in hints]
        polarity = np.array(
            [
                [item.subjective and item.polarity == side for side in POLARITIES]
                for item in examples
            ]
            + [hint.probabilities[1:] for hint in hints],
            float,
        )
        opinion = np.array(subjectivity)
        polarity_weights = [example.weight for example in examples]
        polarity_weights += [hint.polarity_weight for hint in hints]
        items: list[Example | Hint] = [*examples, *hints]
        numbers: dict[str | int, int] = {}
        groups = [
            numbers.setdefault(item.group or row, len(numbers)) for row, item in enumerate(items)
        ]
        return cls(
            [item.text for item in items],
            opinion[:, None],
            polarity / np.maximum(polarity.sum(axis=1, keepdims=True), 1e-9),
            np.array([item.weight for item in items]),
            np.array(polarity_weights) * opinion * (opinion > 0.3) * polarity.any(axis=1),
            np.array(groups),
            len(examples),
        )

    def folds(self, count: int, seed: int) -> Ints:
        """A fold for each example, and -1 for each hint. Groups stay whole if there are enough."""
        groups = np.unique(self.groups[: self.examples], return_inverse=True)[1]
        sizes = np.bincount(groups)
        if sizes.max() > self.examples / count:
            groups, sizes = np.arange(self.examples), np.ones(self.examples, int)
        fold_of, loads = np.zeros(len(sizes), int), [0] * count
        shuffled = np.random.default_rng(seed).permutation(len(sizes))
        for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
            fold_of[group] = lightest = loads.index(min(loads))
            loads[lightest] += sizes[group]
        return np.pad(fold_of[groups], (0, len(self.texts) - self.examples), constant_values=-1)
