"""How much each word's entries count in its sentence's scores."""

import numpy as np
from numpy.typing import NDArray

from subjx.chinese import words as column
from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Floats, constant
from subjx.chinese.context import MOODS, SET_ASIDE

# These constants are part of the model format.
_TYPICAL_LENGTH = constant(12.0)
_CLAUSE_LENGTH = constant(3.0)
"""A quarter of the above, so that the strongest clause adds half of a sentence's weight."""
_MOOD_SCALES = np.repeat([0.35 if mood in SET_ASIDE else 1.0 for mood in MOODS], 64)


def word_scales(analysis: Analysis, word_scores: NDArray[np.floating]) -> tuple[Floats, Floats]:
    """Each word's scale for subjectivity and for polarity, given the sum of its own weights.

    Words count less in a long sentence, where there are more of them. One subjective clause makes
    a sentence subjective, so the strongest clause counts once more. For polarity, the clause after
    a contrast decides.
    """
    by_length = np.sqrt(_TYPICAL_LENGTH / analysis.sizes).take(analysis.sentence_of)
    clause_scales = np.sqrt(_CLAUSE_LENGTH / np.bincount(analysis.clause_of))
    if len(clause_scales) > len(analysis.starts):
        strengths = np.add.reduceat(word_scores, analysis.clause_starts) * clause_scales
        firsts = analysis.clause_of.take(analysis.starts)
        sentences = analysis.sentence_of.take(analysis.clause_starts)
        strongest = strengths == np.maximum.reduceat(strengths, firsts).take(sentences)
        # Clauses that tie share the extra weight.
        clause_scales *= strongest / np.bincount(sentences, strongest).take(sentences)
    return (
        by_length + clause_scales.take(analysis.clause_of),
        by_length * _MOOD_SCALES.take(analysis.columns[column.STANCE]),
    )
