"""What a model knows of words and patterns: all that analysing a sentence needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from subjx.chinese.methods.patterns import Pattern
from subjx.chinese.vocabulary.entry import Entry

Centres = tuple[float, float, float]

WORD_KINDS = ("indicator", "sentiment")
_KIND_OF_TAG = {"v": "indicator", "a": "sentiment", "d": "sentiment"}


def candidate_kind(coarse_tag: str) -> str | None:
    """Verbs are opinion indicators; adjectives and adverbs are sentiment words."""
    return _KIND_OF_TAG.get(coarse_tag)


class Grading(NamedTuple):
    """The candidates of one kind."""

    weights: Mapping[str, float]
    centres: Centres
    grades: Mapping[str, int]
    """The fuzzy set of each retained word: 0 is low, 1 medium and 2 high."""


@dataclass(frozen=True)
class Knowledge:
    segmenter: str
    lexicon: Mapping[str, Entry]
    compounds: Sequence[str]
    """Words of Jieba's dictionary that are only lexicon entries run together, and so are split."""
    words: Sequence[str] = ()
    """The words that have entries of their own."""
    grading: Mapping[str, Grading] = field(default_factory=dict)
    patterns: Sequence[Pattern] = ()
    leanings: Mapping[str, int] = field(default_factory=dict)
