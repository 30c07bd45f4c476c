"""The entries that the `joint` method weighs, and how much each word counts.

Training and tagging share them.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints, constant
from subjx.chinese.constants import OUTLINES
from subjx.chinese.keys import BEFORE_SHIFT, TEMPLATE_SHIFT, Template
from subjx.chinese.vocabulary import column

Item = TypeVar("Item", bound=np.generic)

_WORD_TEMPLATES = (
    Template("word", column.WORD),
    Template("first character", column.FIRST),
    Template("last character", column.LAST),
    Template("leaning", column.LEANING),
    Template("class", column.READING),
    Template("context", column.ROLE_IN_MOOD),
    Template("phrase", column.WORD, column.WORD),
    Template("characters", column.FIRST, column.LAST),
    Template("role and word", column.WORD, column.ROLE_IN_MOOD),
    Template("word and tag", column.TAG, column.WORD),
)
TEMPLATES = (*_WORD_TEMPLATES, *(Template(name, column.OUTLINE) for name in OUTLINES))
SINGLES = sum(template.before == column.NOTHING for template in _WORD_TEMPLATES)
"""The templates of one word come before those of two."""

_BEFORE_SHIFT = constant(BEFORE_SHIFT)
_OWN = np.array([template.own for template in _WORD_TEMPLATES])
_BEFORE = np.array([template.before for template in _WORD_TEMPLATES[SINGLES:]])
_WORD_NUMBERS, _OUTLINE_NUMBERS = np.split(
    np.arange(len(TEMPLATES))[:, None] << TEMPLATE_SHIFT, [len(_WORD_TEMPLATES)]
)


def feature_keys(analysis: Analysis) -> Ints:
    """Each template's key for every word in turn, then each outline's key for every sentence."""
    keys = np.empty(len(_WORD_TEMPLATES) * len(analysis.ends) + analysis.outlines.size, np.int64)
    words, outlines = by_template(analysis, keys)
    np.add(analysis.columns[_OWN], _WORD_NUMBERS, out=words)
    words[SINGLES:] += analysis.previous[_BEFORE] << _BEFORE_SHIFT
    np.add(analysis.outlines, _OUTLINE_NUMBERS, out=outlines)
    return keys


def by_template(analysis: Analysis, items: NDArray[Item]) -> tuple[NDArray[Item], NDArray[Item]]:
    """Split what lies parallel to `feature_keys`: templates × words, and outlines × sentences."""
    boundary = len(_WORD_TEMPLATES) * len(analysis.ends)
    return (
        items[:boundary].reshape(len(_WORD_TEMPLATES), -1, *items.shape[1:]),
        items[boundary:].reshape(len(OUTLINES), -1, *items.shape[1:]),
    )


def is_blank(keys: Ints) -> Bools:
    """Whether a template's key says nothing: an unknown word, say."""
    return keys % (1 << BEFORE_SHIFT) == 0


def is_general(keys: Ints) -> Bools:
    """Whether a key is about classes and rules, and not about particular words."""
    general = (column.READING, column.ROLE_IN_MOOD, column.OUTLINE)
    return np.array([each.own in general for each in TEMPLATES]).take(keys >> TEMPLATE_SHIFT)


def word_scales(analysis: Analysis, word_scores: NDArray[np.floating]) -> tuple[Floats, Floats]:
    """Each word's scale for subjectivity and for polarity, given the sum of its own weights.

    Words count less in a long sentence, where there are more of them. One subjective clause makes
    a sentence subjective, so the strongest clause counts once more. For polarity, the clause after
    a contrast decides.
    """
    constants = analysis.rules.constants
    by_length = np.sqrt(constants.typical_length / analysis.sizes).take(analysis.sentence_of)
    clause_scales = np.sqrt(constants.clause_length / np.bincount(analysis.clause_of))
    if len(clause_scales) > len(analysis.starts):
        strengths = np.add.reduceat(word_scores, analysis.clause_starts) * clause_scales
        firsts = analysis.clause_of.take(analysis.starts)
        sentences = analysis.sentence_of.take(analysis.clause_starts)
        strongest = strengths == np.maximum.reduceat(strengths, firsts).take(sentences)
        # Clauses that tie share the extra weight.
        clause_scales *= strongest / np.bincount(sentences, strongest).take(sentences)
    return (
        by_length + clause_scales.take(analysis.clause_of),
        by_length * analysis.rules.polarity_scales.take(analysis.columns[column.ROLE_IN_MOOD]),
    )
