"""Labelled texts as the numbers that learning works on."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from subjx.english.document import Document
from subjx.english.excerpts import excerpts
from subjx.english.labelled import Labelled
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.scaling import Families
from subjx.english.style.table import Indices
from subjx.errors import InputError

MAX_CLASSES = 1000


@dataclass(frozen=True)
class Examples:
    sets: FeatureSets
    excerpt_words: int | None
    names: Sequence[str]
    labels: Sequence[str]
    """The name of each class, in alphabetical order."""
    matrix: Any
    families: Families
    classes: Indices
    groups: Indices

    @classmethod
    def of(
        cls, texts: Iterable[Labelled], sets: FeatureSets, excerpt_words: int | None = None
    ) -> Self:
        """Each text is one example, or with `excerpt_words` is cut or joined to that length."""
        labels: list[str] = []
        groups: list[int] = []
        numbers: dict[Hashable, int] = {}

        def documents() -> Iterator[Document]:
            for text in _cut(list(texts), excerpt_words) if excerpt_words else texts:
                labels.append(text.label)
                groups.append(numbers.setdefault(_group(text), len(numbers)))
                yield text.document

        table = sets.table(documents())
        names = sorted(set(labels))
        _check_classes(names, len(labels))
        number_of = {name: number for number, name in enumerate(names)}
        classes = np.array([number_of[label] for label in labels])
        return cls(
            sets,
            excerpt_words,
            table.names,
            names,
            table.matrix(),
            Families.of(table.names),
            classes,
            np.array(groups),
        )

    def lone_classes(self) -> list[str]:
        """The classes with one text or group, which cross-validation always gets wrong."""
        pairs = np.unique(np.stack([self.classes, self.groups]), axis=1)
        return [self.labels[lone] for lone in np.flatnonzero(np.bincount(pairs[0]) == 1).tolist()]

    def with_columns(self, columns: Indices) -> Self:
        if len(columns) == self.matrix.shape[1]:
            return self
        return replace(
            self,
            names=[self.names[column] for column in columns.tolist()],
            matrix=self.matrix[:, columns],
            families=self.families._replace(numbers=self.families.numbers[columns]),
        )

    def subset(self, rows: Any) -> Self:
        return replace(
            self, matrix=self.matrix[rows], classes=self.classes[rows], groups=self.groups[rows]
        )


def _group(text: Labelled) -> Hashable:
    return ("text", hash(tuple(text.document.words))) if text.group is None else text.group


def _cut(texts: Sequence[Labelled], words: int) -> list[Labelled]:
    documents, labels = [text.document for text in texts], [text.label for text in texts]
    groups = [text.group for text in texts]
    is_grouped = any(group is not None for group in groups)
    cut = excerpts(documents, labels, words, groups if is_grouped else None)
    if short := set(labels) - {excerpt.label for excerpt in cut}:
        raise InputError(
            f"The class {min(short)!r} has too little text for an excerpt of {words:,} words: "
            "lower --excerpt-words."
        )
    keys = list(map(_group, texts))
    return [Labelled(each.document, str(each.label), keys[each.sources[0]]) for each in cut]


def _check_classes(names: Sequence[str], texts: int) -> None:
    if len(names) < 2:
        found = f"every text is {names[0]!r}" if names else "there is no labelled text"
        raise InputError(
            f"Learning needs two classes or more, but {found}: "
            "name the column of classes with --label, or give a folder for each class."
        )
    if len(names) > MAX_CLASSES or len(names) == texts > 20:
        raise InputError(
            f"The {texts:,} texts have {len(names):,} different labels, too many to learn: "
            "name the column of classes with --label."
        )
