"""What a model knows of words and patterns: all that analysing a sentence needs."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from subjx.chinese.codec import Numbering
from subjx.chinese.constants import Constants
from subjx.chinese.vocabulary.lexicon import Entry
from subjx.chinese.vocabulary.patterns import Pattern
from subjx.results import POLARITIES

Centres = tuple[float, float, float]

WORD_KINDS = ("indicator", "sentiment")
_KIND_OF_TAG = {"v": "indicator", "a": "sentiment", "d": "sentiment"}

_LEVELS = ("rarely", "sometimes", "often", "mostly", "always")
_LEVEL_STARTS = (0.03, 0.15, 0.5, 0.85, 0.97)
# A word that the lexicon lacks has more to gain from its leaning, so it gets other entries.
LEANINGS = Numbering(
    ("", *(f"{level} {side}" for level in _LEVELS for side in POLARITIES)), ("", "in the lexicon")
)


def leaning_of(probabilities: Sequence[float]) -> str:
    """Coarsens a teacher's probabilities of objective, positive, negative and neutral."""
    objective, *sides = probabilities
    level = bisect(_LEVEL_STARTS, 1 - objective)
    return f"{_LEVELS[level - 1]} {POLARITIES[sides.index(max(sides))]}" if level else ""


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
    leanings: Mapping[str, str] = field(default_factory=dict)
    constants: Constants = field(default_factory=Constants)
