"""The Chinese engine as a scikit-learn classifier."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, column_or_1d

from subjx.chinese.arrays import Bools, Floats
from subjx.chinese.model import Model
from subjx.chinese.training.adaptation import adapt
from subjx.chinese.training.example import Example
from subjx.chinese.training.train import train
from subjx.errors import InputError
from subjx.parallel.batching import batched_by_size
from subjx.results import POLARITIES
from subjx.tagger import FilePath, Tagger
from subjx.texts import as_texts

# The labels for the subjective class that sort before their opposites, unlike 1, Y and True.
_SUBJECTIVE_FIRST = ("主观", "主觀", "观点句", "觀點句", "opinion", "opinionated")


class SubjectivityClassifier(ClassifierMixin, BaseEstimator):
    """Classifies raw sentences as subjective or objective.

    `y` holds two labels, such as subjective/objective, 1/0, True/False, Y/N or 主观/客观. Text
    that the engine skips is predicted objective. `start_from` is "default" or a model file to
    adapt; without it, `fit` trains afresh, and `C` is the prior variance of the weights (by
    default it follows the size of the data). The other parameters are those of `Tagger`.

    Attributes:
        classes_: The two labels, sorted.
        model_: The trained model; `model_.save(path)` writes a file for `subjx tag --model`.
        tagger_: A `Tagger` over it, for polarity, cues and explanations.
    """

    def __init__(
        self,
        *,
        method: str = "joint",
        C: float | None = None,
        threshold: float | None = None,
        delta: int | None = None,
        mu: int | None = None,
        min_intensity: str | None = None,
        segmenter: str | None = None,
        start_from: FilePath | None = None,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.C = C
        self.threshold = threshold
        self.delta = delta
        self.mu = mu
        self.min_intensity = min_intensity
        self.segmenter = segmenter
        self.start_from = start_from
        self.random_state = random_state

    def fit(
        self,
        X: Iterable[Any],
        y: Any,
        polarity: Iterable[Any] | None = None,
        groups: Iterable[Any] | None = None,
    ) -> Self:
        """`polarity` may give positive, negative, neutral or a missing value for each text.

        `groups` may name each text's topic or document. The folds that calibrate the probability
        and choose the threshold then keep each group whole.
        """
        texts, labels = list(as_texts(X)), column_or_1d(y)
        sides = [""] * len(texts) if polarity is None else list(as_texts(polarity))
        topics = [""] * len(texts) if groups is None else list(as_texts(groups))
        if not len(texts) == len(labels) == len(sides) == len(topics):
            raise InputError("X, y, polarity and groups must have one item for each text.")
        if len(distinct := set(labels.tolist())) != 2:
            raise InputError(f"y must hold two different labels, but it holds {len(distinct)}.")
        if unknown := set(sides) - {"", *POLARITIES}:
            raise InputError(f"The polarity {min(unknown)!r} is not positive, negative or neutral.")
        self.classes_ = np.unique(labels)
        self._subjective = int(str(self.classes_[0]).lower() not in _SUBJECTIVE_FIRST)
        subjective = (labels == self.classes_[self._subjective]).tolist()
        known = {str(side): side for side in POLARITIES}
        examples = map(Example, texts, subjective, map(known.get, sides), topics)
        self.model_ = self._learn(list(examples))
        self.tagger_ = Tagger(
            self.model_,
            method=self.method,
            segmenter=self.segmenter,
            threshold=self.threshold,
            delta=self.delta,
            mu=self.mu,
            min_intensity=self.min_intensity,
        )
        return self

    def predict(self, X: Iterable[Any]) -> NDArray[Any]:
        subjective, _ = self._decide(X)
        return self.classes_[np.where(subjective, self._subjective, 1 - self._subjective)]

    @available_if(lambda self: self.method == "joint")
    def predict_proba(self, X: Iterable[Any]) -> Floats:
        _, subjective = self._decide(X)
        return np.column_stack([1 - subjective, subjective][:: 1 if self._subjective else -1])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_class = False
        return tags

    def _learn(self, examples: list[Example]) -> Model:
        seed = self.random_state or 0
        if self.start_from is None:
            return train(examples, segmenter=self.segmenter or "rjieba", seed=seed, variance=self.C)
        start = Model.default() if self.start_from == "default" else Model.load(self.start_from)
        return adapt(start, examples, seed=seed)

    def _decide(self, X: Iterable[Any]) -> tuple[Bools, Floats]:
        check_is_fitted(self)
        batches = [
            self.tagger_.tag_batch(texts, False) for texts in batched_by_size(as_texts(X), len)
        ]
        labels = chain.from_iterable(verdicts.label for verdicts in batches)
        probabilities = chain.from_iterable(verdicts.probability for verdicts in batches)
        return (
            np.array([label == "subjective" for label in labels], bool),
            np.array([probability or 0.0 for probability in probabilities]),
        )
