"""Word-class features as scikit-learn transformers. They take raw text or `Document`s."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from subjx.english.document import Document, Text, analyse
from subjx.english.language import require_english
from subjx.english.tags import UPOS
from subjx.english.word_classes import (
    WORD_CLASSES,
    Floats,
    class_column,
    densities,
    fractions,
    tag_counts,
    tag_shares,
)
from subjx.errors import InputError


class _TagFeatures(TransformerMixin, BaseEstimator):
    """Learns nothing. A text that is empty or not English gets a row of `undefined`."""

    undefined: float

    def fit(self, X: Iterable[Text], y: Any = None) -> Self:
        self._names()  # refuses bad parameters
        return self

    def transform(self, X: Iterable[Text]) -> Floats:
        self._names()
        documents = analyse(X)
        values = self._values(documents)
        values[np.logical_not(require_english(documents))] = np.nan
        return np.nan_to_num(values, nan=self.undefined)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array(self._names(), object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _names(self) -> list[str]:
        raise NotImplementedError

    def _values(self, documents: Sequence[Document]) -> Floats:
        raise NotImplementedError


class Densities(_TagFeatures):
    """Each of `word_classes` per 100 words (Fang & Cao 2009)."""

    def __init__(
        self, *, word_classes: Sequence[str] = tuple(WORD_CLASSES), undefined: float = np.nan
    ) -> None:
        self.word_classes = word_classes
        self.undefined = undefined

    def _names(self) -> list[str]:
        return [f"density:{list(WORD_CLASSES)[column]}" for column in self._columns()]

    def _values(self, documents: Sequence[Document]) -> Floats:
        return densities(tag_counts(documents))[:, self._columns()]

    def _columns(self) -> list[int]:
        names = [self.word_classes] if isinstance(self.word_classes, str) else self.word_classes
        return list(map(class_column, names))


class PosFractions(_TagFeatures):
    """The five word classes as fractions of their sum, or every UPOS tag's share of the tokens."""

    def __init__(self, *, tags: Literal["five", "all"] = "five", undefined: float = np.nan) -> None:
        self.tags = tags
        self.undefined = undefined

    def _names(self) -> list[str]:
        if self.tags not in ("five", "all"):
            raise InputError(f"tags is {self.tags!r}: give 'five' or 'all'.")
        return [f"pos:{name}" for name in (WORD_CLASSES if self.tags == "five" else UPOS)]

    def _values(self, documents: Sequence[Document]) -> Floats:
        counts = tag_counts(documents)
        return fractions(counts) if self.tags == "five" else tag_shares(counts)
