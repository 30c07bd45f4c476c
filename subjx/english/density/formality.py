"""Formality from word classes: the rank of Fang & Cao (2009), the F-score and the level."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from subjx.english.density.level import levels
from subjx.english.density.scale import FANG_CAO, Scale
from subjx.english.document import Document, Text, analyse
from subjx.english.language import require_english
from subjx.english.tags import TAG_INDEX, UPOS
from subjx.english.word_classes import (
    WORD_CLASSES,
    Counts,
    densities,
    density,
    density_interval,
    tag_counts,
    word_counts,
)

MEASURES = (
    "words", *WORD_CLASSES, "f_score", "rank", "category",
    "rank_low", "rank_high", "adjective_low", "adjective_high", "formality",
)  # fmt: skip
_ARTICLES = frozenset({"a", "an", "the"})
# Heylighen & Dewaele's two sides, without the articles, which have no tag of their own.
_FORMAL = ("NOUN", "PROPN", "ADJ", "ADP")
_CONTEXTUAL = ("PRON", "VERB", "AUX", "ADV", "INTJ")
_F_SIGNS = np.array([(tag in _FORMAL) - (tag in _CONTEXTUAL) for tag in UPOS] + [1])


def measure(texts: Iterable[Text], scale: Scale = FANG_CAO) -> list[dict[str, Any]]:
    """The `MEASURES` of each text. A value that is undefined, or not of English, is None."""
    documents = analyse(texts)
    checked = zip(documents, require_english(documents), strict=True)
    english = [document if is_english else None for document, is_english in checked]
    columns = measure_documents(english, [document.text for document in documents], scale)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def measure_documents(
    documents: Sequence[Document | None], texts: Sequence[str], scale: Scale
) -> dict[str, list[Any]]:
    """`measure_counts` of each document. None stands for a text that is not English."""
    columns = measure_counts(formality_counts(documents), scale)
    for row, (document, text) in enumerate(zip(documents, texts, strict=True)):
        if document is None and any(map(str.isalnum, text)):
            columns["words"][row] = None  # it has words, but not ones that we can count
    return columns


def formality_counts(english: Sequence[Document | None]) -> Counts:
    """`tag_counts`, with one more column for the articles. None counts nothing."""
    nothing = Document.from_tagged([])
    documents = [document or nothing for document in english]
    articles = np.fromiter(map(_articles, documents), np.int64)
    return np.column_stack([tag_counts(documents), articles])


def measure_counts(
    counts: Counts, scale: Scale, design_effect: ArrayLike = 1
) -> dict[str, list[Any]]:
    """A column for each of `MEASURES`, from `formality_counts` or sums of them.

    The F-score is (nouns + adjectives + prepositions + articles - pronouns - verbs - adverbs
    - interjections + 100) / 2, each per 100 words (Heylighen & Dewaele 1999).
    """
    tags = counts[:, :-1]
    words = word_counts(tags)
    values = dict(zip(WORD_CLASSES, densities(tags).T, strict=True))
    low, high = density_interval(tags[:, TAG_INDEX["ADJ"]], words, design_effect)
    rank = scale.rank(values["adjective"])
    values |= {
        "f_score": (density(counts @ _F_SIGNS, words) + 100) / 2,
        "rank": rank,
        "rank_low": scale.rank(low),
        "rank_high": scale.rank(high),
        "adjective_low": low,
        "adjective_high": high,
        "formality": levels(counts),
    }
    columns: dict[str, list[Any]] = {
        name: np.where(np.isnan(column), np.array(None), column.round(4).astype(object)).tolist()
        for name, column in values.items()
    }
    evidence = [values[name].tolist() for name in ("rank", "rank_low", "rank_high", "formality")]
    columns |= {"words": words.tolist(), "category": list(map(scale.supported_category, *evidence))}
    return {name: columns[name] for name in MEASURES}


def _articles(document: Document) -> int:
    determiners = (document.tags == TAG_INDEX["DET"]).nonzero()[0].tolist()
    return sum([document.words[place].lower() in _ARTICLES for place in determiners])
