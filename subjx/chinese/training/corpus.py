"""Training sentences as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Floats, Ints
from subjx.chinese.engine import is_skipped
from subjx.chinese.training.example import Example, Hint
from subjx.errors import InputError
from subjx.learning import assign_folds, numbered
from subjx.results import POLARITIES


def labelled(examples: Sequence[Example]) -> list[Example]:
    """Those that teach the sentence label."""
    return [each for each in examples if each.subjective is not None and each.text.strip()]


def teaching_remarks(examples: Sequence[Example]) -> list[Example]:
    """Those whose remarks or needs are labelled."""
    return [
        example
        for example in examples
        if example.text.strip() and (example.remarks, example.needs) != (None, None)
    ]


def check_chinese(analysis: Analysis) -> None:
    skipped, total = is_skipped(analysis).sum(), len(analysis.starts)
    if 2 * skipped > total:
        raise InputError(
            f"{skipped:,} of the {total:,} sentences are not Chinese, and a Chinese model would "
            "skip them: check --column, or for English use subjx style train."
        )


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
        subjectivity = [float(bool(example.subjective)) for example in examples]
        subjectivity += [1 - hint.probabilities[0] for hint in hints]
        polarity = np.array(
            [
                [bool(item.subjective) and item.polarity == side for side in POLARITIES]
                for item in examples
            ]
            + [hint.probabilities[1:] for hint in hints],
            float,
        )
        opinion = np.array(subjectivity)
        polarity_weights = [example.weight for example in examples]
        polarity_weights += [hint.polarity_weight for hint in hints]
        items: list[Example | Hint] = [*examples, *hints]
        return cls(
            [item.text for item in items],
            opinion[:, None],
            polarity / np.maximum(polarity.sum(axis=1, keepdims=True), 1e-9),
            np.array([item.weight for item in items]),
            np.array(polarity_weights) * opinion * (opinion > 0.3) * polarity.any(axis=1),
            numbered(item.group or row for row, item in enumerate(items)),
            len(examples),
        )

    def folds(self, count: int, seed: int) -> Ints:
        """A fold for each example, and -1 for each hint. Groups stay whole if there are enough."""
        groups = self.groups[: self.examples]
        whole = np.bincount(groups).max() <= self.examples / count
        folds = assign_folds(groups if whole else range(self.examples), count, seed=seed)
        return np.pad(folds, (0, len(self.texts) - self.examples), constant_values=-1)
