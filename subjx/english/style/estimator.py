"""The learning of `subjx style` as a scikit-learn classifier."""

from collections.abc import Hashable, Iterable
from dataclasses import fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from subjx.english.document import Text
from subjx.english.labelled import labelled
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.model import Prediction, StyleModel
from subjx.english.style.settings import Learning
from subjx.english.systemic.lexicon import Lexicon
from subjx.english.word_classes import Floats
from subjx.errors import InputError


class StyleClassifier(ClassifierMixin, BaseEstimator):
    """Takes raw texts or `Document`s. The parameters are the options of `subjx style train`.

    `model_` is the fitted `StyleModel`. A text that is empty or not English is left out of `fit`;
    later it gets the classes' shares as its probabilities, and is unlike any class.
    """

    __metadata_request__fit = {"groups": True}  # noqa: RUF012 - scikit-learn's own convention

    def __init__(
        self,
        features: str | None = None,
        *,
        classifier: str = "svm",
        most_frequent: int | None = None,
        select: int | None = None,
        scale: bool = True,
        cost: float | None = None,
        excerpt_words: int | None = None,
        per_token: bool = False,
        lexicon: Lexicon | None = None,
        seed: int = 0,
    ) -> None:
        self.features = features
        self.classifier = classifier
        self.most_frequent = most_frequent
        self.select = select
        self.scale = scale
        self.cost = cost
        self.excerpt_words = excerpt_words
        self.per_token = per_token
        self.lexicon = lexicon
        self.seed = seed

    def fit(
        self, X: Iterable[Text], y: ArrayLike, groups: Iterable[Hashable] | None = None
    ) -> Self:
        """Texts of one group, such as a book, stay together wherever some are held out."""
        learning = Learning(**{each.name: getattr(self, each.name) for each in fields(Learning)})
        sets = FeatureSets(self.features or learning.default_features, self.lexicon, self.per_token)
        labels = column_or_1d(y)
        check_classification_targets(labels)
        self.classes_, counts = np.unique(labels, return_counts=True)
        self.class_prior_ = counts / counts.sum()
        examples = Examples.of(labelled(X, labels, groups), sets, self.excerpt_words)
        self.model_ = StyleModel.train(examples, learning)
        return self

    def predict(self, X: Iterable[Text]) -> NDArray[Any]:
        check_is_fitted(self)
        places, commonest = self._places(), self.class_prior_.argmax()
        labels = self.model_.predict(X)
        return self.classes_[[commonest if label is None else places[label] for label in labels]]

    def predict_proba(self, X: Iterable[Text]) -> Floats:
        """A column for each of `classes_`, given that the text is of one of them."""
        predictions = self._judged(X)
        rows = [
            [each.probabilities.get(label, 0) for label in self._places()]
            if each.probabilities
            else self.class_prior_
            for each in predictions
        ]
        return np.reshape(rows, (len(predictions), len(self.classes_)))

    def unlike_any(self, X: Iterable[Text]) -> NDArray[np.bool_]:
        """Whether each text lies outside every class's own range."""
        return np.array([each.unlike_any is not False for each in self._judged(X)], np.bool_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _places(self) -> dict[str, int]:
        """The model knows each class by its text."""
        return {str(label): place for place, label in enumerate(self.classes_)}

    def _judged(self, texts: Iterable[Text]) -> list[Prediction]:
        check_is_fitted(self)
        if self.model_.doubt is None:
            raise InputError(
                "There were too few texts to measure doubt: give each class two texts or groups "
                "or more, and six texts in all."
            )
        return self.model_.judge(texts)
