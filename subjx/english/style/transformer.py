"""The style feature sets as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from subjx.english.document import Text, analyse
from subjx.english.language import require_english
from subjx.english.style.feature_sets import DEFAULT_FEATURES, FeatureSets
from subjx.english.style.table import FeatureTable
from subjx.english.systemic.lexicon import Lexicon


class StyleFeatures(TransformerMixin, BaseEstimator):
    """Turns raw texts or `Document`s into the unscaled feature sets named in `features`.

    `fit` learns only which words and n-grams there are. The output is sparse with those sets.
    """

    def __init__(
        self,
        features: str = DEFAULT_FEATURES,
        *,
        per_token: bool = False,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.features = features
        self.per_token = per_token
        self.lexicon = lexicon

    def fit(self, X: Iterable[Text], y: Any = None) -> Self:
        self.sets_ = FeatureSets(self.features, self.lexicon, self.per_token)
        self.names_ = self._table(X if self.sets_.is_open else []).names
        return self

    def fit_transform(self, X: Iterable[Text], y: Any = None) -> Any:
        table = self.fit([])._table(X)
        self.names_ = table.names
        return self._output(table)

    def transform(self, X: Iterable[Text]) -> Any:
        check_is_fitted(self)
        return self._output(self._table(X).with_columns(self.names_))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.names_, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _table(self, texts: Iterable[Text]) -> FeatureTable:
        documents = analyse(texts)
        require_english(documents)
        return self.sets_.table(documents)

    def _output(self, table: FeatureTable) -> Any:
        return table.matrix() if self.sets_.is_open else table.matrix().toarray()
