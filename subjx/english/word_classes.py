"""How often each word class occurs in a text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subjx.english.document import Document
from subjx.english.tags import IS_WORD, UPOS
from subjx.errors import InputError

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

WORD_CLASSES = {
    "adjective": ("ADJ",),
    "noun": ("NOUN", "PROPN"),
    "verb": ("VERB", "AUX"),
    "adverb": ("ADV",),
    "pronoun": ("PRON",),
}
FEATURES = (*WORD_CLASSES, "pos", "upos")
"""What a corpus can be classified by: one density, the five fractions, or every tag's share."""
_Z = 1.959964
_MEMBERSHIP = np.array([[tag in tags for tags in WORD_CLASSES.values()] for tag in UPOS])


def tag_counts(documents: Sequence[Document]) -> Counts:
    """A row for each document, and a column for each tag of `UPOS`."""
    rows = [np.bincount(document.tags, minlength=len(UPOS)) for document in documents]
    return np.array(rows, np.int64).reshape(-1, len(UPOS))


def word_counts(counts: Counts) -> Counts:
    return counts @ IS_WORD


def class_counts(counts: Counts) -> Counts:
    """`tag_counts` merged into a column for each of `WORD_CLASSES`."""
    return counts @ _MEMBERSHIP


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, or NaN where there is no whole."""
    return np.divide(part, np.where(whole, whole, np.nan))


def density(occurrences: ArrayLike, words: ArrayLike) -> Floats:
    """Occurrences per 100 words (Fang & Cao 2009, equation 2)."""
    return 100 * share(occurrences, words)


def densities(counts: Counts) -> Floats:
    """The density of each of `WORD_CLASSES`, from `tag_counts`."""
    return density(class_counts(counts), word_counts(counts)[:, None])


def tag_shares(counts: Counts) -> Floats:
    return share(counts, counts.sum(axis=1, keepdims=True))


def fractions(counts: Counts) -> Floats:
    """Each of `WORD_CLASSES` as a fraction of the five together, from `tag_counts`."""
    classes = class_counts(counts)
    return share(classes, classes.sum(axis=1, keepdims=True))


def class_column(word_class: str) -> int:
    """Where one of `WORD_CLASSES` is in `class_counts`."""
    if word_class not in WORD_CLASSES:
        raise InputError(f"{word_class!r} is not a word class: give {', '.join(WORD_CLASSES)}.")
    return list(WORD_CLASSES).index(word_class)


def density_interval(
    occurrences: ArrayLike, words: ArrayLike, design_effect: ArrayLike = 1
) -> tuple[Floats, Floats]:
    """Wilson's 95% interval, as if there were only `words / design_effect` words."""
    rate = share(occurrences, words)
    spread = _Z**2 * share(design_effect, words)
    centre = rate + spread / 2
    reach = np.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    low, high = 100 * (np.array([centre - reach, centre + reach]) / (1 + spread)).clip(0, 1)
    return low, high


def design_effects(occurrences: ArrayLike, words: ArrayLike, groups: NDArray[np.intp]) -> Floats:
    """How many times a group's density varies more than independent words would make it.

    Texts differ from each other, so ten texts say less than their words alone suggest. This is
    the variance of a ratio over clusters (Kish's design effect), and never less than 1.
    """
    found, sizes = np.asarray(occurrences), np.asarray(words)
    total, texts = np.bincount(groups, sizes), np.bincount(groups, sizes > 0)
    rate = share(np.bincount(groups, found), total)
    squares = np.bincount(groups, (found - rate[groups] * sizes) ** 2)
    return np.fmax(share(squares * texts, (texts - 1) * total * rate * (1 - rate)), 1)
