"""The clauses that remarks are found in, and the keys of their entries.

Training and tagging share them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.analysis import Analysis, runs
from subjx.chinese.arrays import Bools, Ints, constant
from subjx.chinese.keys import BEFORE_SHIFT, TEMPLATE_SHIFT, Template
from subjx.chinese.remarks.headings import Section
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.readings import (
    COURSE_KINDS,
    MARKS,
    MODIFIER_KINDS,
    OPINION_KINDS,
    SCALAR_KINDS,
    Reading,
    ReadingTable,
)
from subjx.chinese.words import TAGS

TEMPLATES = (
    Template("word", column.REMARK_WORD),
    Template("phrase", column.REMARK_WORD, column.REMARK_WORD),
    Template("context", column.ROLE_IN_MOOD),
    Template("class", column.READING),
    Template("phrase with a gap", column.REMARK_WORD, column.REMARK_WORD),
    # In a sentence with a question mark, this takes the place of `context`.
    Template("context in a question", column.ROLE_IN_MOOD),
)
WORD, PHRASE, CONTEXT, CLASS, GAPPED, ASKED_CONTEXT = range(len(TEMPLATES))
KEYS_A_WORD = ASKED_CONTEXT
LONGEST_CLAUSE = 40
"""In words. A longer one is cut."""
THEME_TEMPLATES = 2
"""Only the first two have weights for themes."""

OTHER, NOUN, JUDGING, CONTRAST, MARK, PARTICLE, MODIFIER = map(constant, range(7))
_PART_OF_KIND = {
    **dict.fromkeys(COURSE_KINDS, NOUN),
    **dict.fromkeys((*OPINION_KINDS, *SCALAR_KINDS, "property", "event"), JUDGING),
    **dict.fromkeys(MARKS, MARK),
    **dict.fromkeys(MODIFIER_KINDS, MODIFIER),
    **{"emoji": OTHER, "contrast": CONTRAST, "particle": PARTICLE},
}
_CONJUNCTION, _PUNCTUATION = constant(TAGS.index("c")), constant(TAGS.index("w"))
_OWN = np.array([template.own for template in TEMPLATES[:KEYS_A_WORD]])
_NUMBERS = np.arange(len(_OWN))[:, None] << TEMPLATE_SHIFT
_TO_ASKED = constant(ASKED_CONTEXT - CONTEXT << TEMPLATE_SHIFT)
_NO_GAPPED = constant(GAPPED << TEMPLATE_SHIFT)
_AH = constant(ord("啊"))
_QUESTION_MARK = constant(Reading("question-mark").code)
_BEFORE_SHIFT = constant(BEFORE_SHIFT)


def _part_of(reading: Reading) -> int:
    return int(_PART_OF_KIND.get(reading.kind, OTHER))


_PARTS = ReadingTable(_part_of)


class Clauses(NamedTuple):
    """Finer than those of the analysis: 事少给分好 is two."""

    parts: Ints
    """For each word, NOUN, JUDGING or another of those."""
    meaningful: Bools
    """Whether each word means something by itself, which 的, 啊 and a bracket do not."""
    clause_of: Ints
    starts: Ints
    sizes: Ints
    sentence_of: Ints
    firsts: Ints
    """The first clause of each sentence."""
    follows: Bools
    """Whether each clause has one before it in its sentence."""
    scales: NDArray[np.float32]
    """What a word counts in each clause: a little less in a long one."""
    sentence_scales: NDArray[np.float32]
    section_of: Ints
    """For each clause, its place in the list of sections, from 1; 0 before the first."""
    is_label: Bools


def find_clauses(analysis: Analysis, sections: Sequence[Section] = ()) -> Clauses:
    parts = _PARTS.take(analysis.columns[column.BARE_READING])
    opens = _opens_clause(analysis, parts)
    # The lexicon counts 啊啊啊 as a feeling, but it says nothing of what is felt.
    cries = (analysis.columns[column.FIRST] == _AH) & (analysis.columns[column.LAST] == _AH)
    parts[cries] = PARTICLE
    if sections:
        label_starts, label_ends = _section_words(analysis, sections)
        opens[label_starts] = opens[label_ends] = True
    starts, clause_of = runs(opens)
    sizes = np.bincount(clause_of)
    if sizes.max() > LONGEST_CLAUSE:
        starts, clause_of = runs(
            (np.arange(len(parts)) - starts.take(clause_of)) % LONGEST_CLAUSE == 0
        )
        sizes = np.bincount(clause_of)
    firsts = clause_of.take(analysis.starts)
    follows = np.ones(len(starts), bool)
    follows[firsts] = False
    section_of, is_label = np.zeros(len(starts), np.int64), np.zeros(len(starts), bool)
    if sections:
        section_of = label_starts.searchsorted(starts, "right")
        is_label = starts < np.append(0, label_ends).take(section_of)
    return Clauses(
        parts,
        (analysis.columns[column.SALIENCE].astype(bool) & ~cries) | (parts == NOUN),
        clause_of,
        starts,
        sizes,
        analysis.sentence_of.take(starts),
        firsts,
        follows,
        ((6 / (sizes + 2)) ** 0.3).astype(np.float32),
        ((12 / analysis.sizes) ** 0.35).astype(np.float32),
        section_of,
        is_label,
    )


def _opens_clause(analysis: Analysis, parts: Ints) -> Bools:
    """A clause opens after a mark, and at a noun or a joining word between two judgements."""
    judging = parts == JUDGING
    so_far = np.add.accumulate(judging, dtype=np.int64)
    earlier = so_far - judging
    in_clause = np.add.reduceat(judging, analysis.clause_starts, dtype=np.int64)
    before = earlier - earlier.take(analysis.clause_starts).take(analysis.clause_of)
    tags = analysis.columns[column.TAG]
    opens = (parts == NOUN) | (tags == _PUNCTUATION)
    opens[1:] &= judging[:-1]
    opens |= tags == _CONJUNCTION
    opens &= before < in_clause.take(analysis.clause_of)
    opens |= parts == CONTRAST
    opens &= before.astype(bool)
    opens[analysis.clause_starts] = True
    return opens


def _section_words(analysis: Analysis, sections: Sequence[Section]) -> tuple[Ints, Ints]:
    """The first word of each section's label, and the word after its last."""
    rows, starts, ends = np.array([section[:3] for section in sections]).T
    offsets = analysis.offsets().take(rows)
    return (
        analysis.ends.searchsorted(offsets + starts, "right"),
        analysis.ends.searchsorted(offsets + ends, "right"),
    )


def feature_keys(analysis: Analysis, clauses: Clauses) -> Ints:
    """KEYS_A_WORD rows, each with a key for each word."""
    keys = analysis.columns[_OWN]
    keys += _NUMBERS
    before = analysis.previous[column.REMARK_WORD] << _BEFORE_SHIFT
    keys[PHRASE] += before
    keys[GAPPED, 2:] += before[1:-1]
    # A gap never spans two clauses. This key has no entry.
    keys[GAPPED, 2:][clauses.clause_of[2:] != clauses.clause_of[:-2]] = _NO_GAPPED
    keys[GAPPED, :2] = _NO_GAPPED
    marks = analysis.columns[column.BARE_READING] == _QUESTION_MARK
    asks = np.logical_or.reduceat(marks, analysis.starts)
    keys[CONTEXT] += (asks * _TO_ASKED).repeat(analysis.sizes)
    return keys
