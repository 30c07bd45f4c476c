"""The five POS fractions of each class of a corpus, overall and over its excerpts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from subjx.english.document import Document, Text, analyse
from subjx.english.excerpts import excerpts
from subjx.english.language import require_english
from subjx.english.word_classes import WORD_CLASSES, Floats, fractions, tag_counts, word_counts

FIELDS = ("label", "words", "excerpts", "word_class", "fraction", "mean", "sd")


class Profile(NamedTuple):
    label: str
    words: int
    overall: Floats
    """The fraction of each of `WORD_CLASSES` in all the class's text together."""
    excerpts: Floats
    """A row of fractions for each excerpt."""
    excerpt_words: int

    def rows(self) -> list[tuple[Any, ...]]:
        """The `FIELDS` of each word class. What too few excerpts leave undefined is None."""
        count = len(self.excerpts)
        return [
            (
                *(self.label, self.words, count, name, float(overall)),
                float(values.mean()) if count else None,
                float(values.std(ddof=1)) if count > 1 else None,
            )
            for name, overall, values in zip(
                WORD_CLASSES, self.overall, self.excerpts.T, strict=True
            )
        ]


def profiles(texts: Iterable[Text], labels: Sequence[Hashable], words: int = 500) -> list[Profile]:
    """A profile for each label with English text, in the order of their first texts."""
    documents = analyse(texts)
    classes: dict[Hashable, list[Document]] = {}
    for document, label, english in zip(documents, labels, require_english(documents), strict=True):
        if english:
            classes.setdefault(label, []).append(document)
    return [_profile(str(label), members, words) for label, members in classes.items()]


def _profile(label: str, texts: Sequence[Document], words: int) -> Profile:
    total = tag_counts(texts).sum(axis=0, keepdims=True)
    parts = [excerpt.document for excerpt in excerpts(texts, [label] * len(texts), words)]
    each = fractions(tag_counts(parts))
    defined = each[~np.isnan(each[:, 0])]  # an excerpt may hold none of the five classes
    return Profile(label, int(word_counts(total)[0]), fractions(total)[0], defined, words)
