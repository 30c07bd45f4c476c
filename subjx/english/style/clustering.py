"""How texts lie beside each other, with no labels learned: a tree, and principal components."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from subjx.english.document import Document, Text, analyse
from subjx.english.language import is_english
from subjx.english.style.delta import distances
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.scaling import Families, Scaling
from subjx.english.style.settings import DELTA_WORDS, Learning
from subjx.english.systemic.lexicon import Lexicon
from subjx.english.word_classes import Floats
from subjx.errors import InputError

MAX_TEXTS = 5000


class Components(NamedTuple):
    coordinates: Floats
    """A row for each text, on the first two principal components."""
    explained: Floats
    """The share of the variance that each of the two holds."""


@dataclass(frozen=True)
class StyleSpace:
    """Texts as the z-scores of their most frequent features."""

    names: list[str]
    z_scores: Floats
    distance: str
    """"delta" for Burrows' Delta, or "cosine" for cosine Delta."""

    @classmethod
    def of(
        cls,
        texts: Iterable[Text],
        features: str = "bow",
        *,
        distance: str = "cosine",
        most_frequent: int | None = None,
        lexicon: Lexicon | None = None,
    ) -> Self:
        if distance not in DELTA_WORDS:
            raise InputError(f"There is no distance {distance!r}: use delta or cosine.")
        documents = analyse(texts)
        _check(documents)
        table = FeatureSets(features, lexicon).table(documents)
        matrix, learning = table.matrix(), Learning(distance, most_frequent=most_frequent)
        frequent = Families.of(table.names).frequent(matrix, learning.limit)
        scaling = Scaling.z_scores(matrix[:, frequent]).within(frequent)
        names = [table.names[column] for column in scaling.columns]
        return cls(names, scaling.apply(matrix).toarray(), distance)

    @cached_property
    def distances(self) -> Floats:
        """From each text to each."""
        found = distances(self.z_scores, self.z_scores, self.distance)
        np.fill_diagonal(found, 0)
        return found

    def nearest(self) -> list[int]:
        """The position of each text's nearest neighbour."""
        return (self.distances + np.diag([np.inf] * len(self.distances))).argmin(axis=1).tolist()

    @cached_property
    def tree(self) -> Floats:
        """Ward's linkage of `distances`, as SciPy lays it out."""
        return hierarchy.linkage(squareform(self.distances, checks=False), "ward")

    def leaves(self) -> list[int]:
        """The positions of the texts, in the order of the tree."""
        return hierarchy.leaves_list(self.tree).tolist()

    @cached_property
    def components(self) -> Components:
        from sklearn.decomposition import PCA

        if len(self.names) < 2:
            raise InputError("Two components need two features that vary: give other --features.")
        analysis = PCA(2, random_state=0)
        coordinates = analysis.fit_transform(self.z_scores)
        return Components(coordinates, analysis.explained_variance_ratio_)


def _check(documents: list[Document]) -> None:
    if not 3 <= len(documents) <= MAX_TEXTS:
        raise InputError(
            f"Comparing takes 3 to {MAX_TEXTS:,} texts, and there are {len(documents):,}: "
            + ("add texts." if len(documents) < 3 else "pool them with --by.")
        )
    for number, document in enumerate(documents, 1):
        if not is_english(document):
            raise InputError(f"Text {number} is empty or not English: leave it out.")
