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
    Template("noun and judgement", column.REMARK_WORD, column.REMARK_WORD),
    # These two take the place of another: of `context` in a sentence with a question mark, and of
    # `noun and judgement` where what is judged is the writer, or a noun that is not the course's.
    Template("context in a question", column.ROLE_IN_MOOD),
    Template("other subject and role", column.ROLE_IN_MOOD, column.TAG),
)
WORD, PHRASE, CONTEXT, CLASS, GAPPED, JUDGED, ASKED_CONTEXT, OTHER_JUDGED = range(len(TEMPLATES))
KEYS_A_WORD = ASKED_CONTEXT
LONGEST_CLAUSE = 40
"""In words. A longer one is cut."""
THEME_TEMPLATES = 2
"""Only the first two have weights for themes."""

OTHER, NOUN, JUDGING, CONTRAST, MARK, PARTICLE, MODIFIER, SELF = map(constant, range(8))
_PART_OF_KIND = {
    **dict.fromkeys(COURSE_KINDS, NOUN),
    **dict.fromkeys((*OPINION_KINDS, *SCALAR_KINDS, "property", "event"), JUDGING),
    **dict.fromkeys(MARKS, MARK),
    **dict.fromkeys(MODIFIER_KINDS, MODIFIER),
    **{"self": SELF, "emoji": OTHER, "contrast": CONTRAST, "particle": PARTICLE},
}
_CONJUNCTION, _PUNCTUATION = constant(TAGS.index("c")), constant(TAGS.index("w"))
_IS_NOUN_TAG = np.array([tag.startswith("n") or tag == "eng" for tag in TAGS])
_OWN = np.array([template.own for template in TEMPLATES[:KEYS_A_WORD]])
_NUMBERS = np.arange(len(_OWN))[:, None] << TEMPLATE_SHIFT
_TO_ASKED = constant(ASKED_CONTEXT - CONTEXT << TEMPLATE_SHIFT)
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
        analysis.columns[column.SALIENCE].astype(bool) | (parts == NOUN),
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


def partners(analysis: Analysis, clauses: Clauses) -> tuple[Ints, Ints]:
    """For each word, the word two back in its clause, and the subject that it judges; else -1."""
    parts, positions = clauses.parts, np.arange(len(clauses.parts))
    gapped = positions - 2
    gapped[gapped < clauses.starts.repeat(clauses.sizes)] = -1
    is_subject = _IS_NOUN_TAG.take(analysis.columns[column.TAG]) & (parts == OTHER)
    is_subject |= (parts == NOUN) | (parts == SELF)
    subjects = np.maximum.accumulate(np.where(is_subject, positions, -1))
    subjects[(parts != JUDGING) | (subjects < analysis.starts.repeat(analysis.sizes))] = -1
    return gapped, subjects


def feature_keys(analysis: Analysis, clauses: Clauses) -> Ints:
    """KEYS_A_WORD rows, each with a key for each word."""
    # The extra item is what -1 finds.
    words = np.append(analysis.columns[column.REMARK_WORD], 0) << _BEFORE_SHIFT
    gapped, subjects = partners(analysis, clauses)
    keys = analysis.columns[_OWN]
    keys += _NUMBERS
    keys[PHRASE] += analysis.previous[column.REMARK_WORD] << _BEFORE_SHIFT
    marks = analysis.columns[column.BARE_READING] == _QUESTION_MARK
    asks = np.logical_or.reduceat(marks, analysis.starts)
    keys[CONTEXT] += (asks * _TO_ASKED).repeat(analysis.sizes)
    keys[GAPPED] += words.take(gapped)
    judging = (subjects >= 0).nonzero()[0]
    subjects = subjects.take(judging)
    other = analysis.columns[column.TAG].take(subjects) << _BEFORE_SHIFT
    other += analysis.columns[column.ROLE_IN_MOOD].take(judging) + (OTHER_JUDGED << TEMPLATE_SHIFT)
    # Every other word gets the one key that has no entry, which is quick to look up.
    named = keys[JUDGED].take(judging) + words.take(subjects)
    keys[JUDGED] = JUDGED << TEMPLATE_SHIFT
    keys[JUDGED, judging] = np.where(clauses.parts.take(subjects) == NOUN, named, other)
    return keys
