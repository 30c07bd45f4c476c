"""The entries that the `joint` method weighs, as integer keys. Training and tagging share them."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from subjx.chinese import words as column
from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Ints, constant
from subjx.chinese.context import bits_of

Item = TypeVar("Item", bound=np.generic)


class Template(NamedTuple):
    """A kind of entry: one column of a word, alone or after a column of the word before."""

    kind: str
    own: int
    before: int = column.NOTHING


# Every order in this module is part of the model format.
TEMPLATES = (
    Template("word", column.WORD),
    Template("first character", column.FIRST),
    Template("last character", column.LAST),
    Template("leaning", column.LEANING),
    Template("class", column.READING),
    Template("context", column.STANCE),
    Template("phrase", column.WORD, column.WORD),
    Template("characters", column.FIRST, column.LAST),
    Template("role and word", column.WORD, column.STANCE),
    Template("word and tag", column.TAG, column.WORD),
)
SINGLES = sum(template.before == column.NOTHING for template in TEMPLATES)
# Each view of a sentence's outline is one more entry: which of these roles it holds together.
VIEWS = {
    "balance": "praise, complaint, mild praise, mild complaint, set-aside praise, "
    "set-aside complaint, wish",
    "opinion": "praise, complaint, attitude, happy emoji, unhappy emoji, own view, belief, hedge, "
    "wish, request, rhetorical, warm thanks",
    "subject": "mild praise, mild complaint, technical, course, self, amount, degree",
    "asking": "question, question mark, enquiry, asked view, rhetorical, request, surprise, "
    "guess particle, hedge",
    "register": "praise, complaint, technical, notice, courtesy, thanks, question mark, "
    "exclamation",
    "modality": "possibility, obligation, modal, guess particle, self, technical, notice, "
    "question mark",
}

KIND_SHIFT = 56
BEFORE_SHIFT = 24

_BEFORE_SHIFT = constant(BEFORE_SHIFT)
_OWN = np.array([template.own for template in TEMPLATES])
_BEFORE = np.array([template.before for template in TEMPLATES])
_TEMPLATE_KINDS, _VIEW_KINDS = np.split(
    np.arange(len(TEMPLATES) + len(VIEWS))[:, None] << KIND_SHIFT, [len(TEMPLATES)]
)
_VIEW_BITS = np.array([[bits_of(*roles.split(", "))] for roles in VIEWS.values()])


def feature_keys(analysis: Analysis) -> Ints:
    """Each template's key for every word in turn, then each view's key for every sentence."""
    keys = analysis.previous[_BEFORE]
    keys <<= _BEFORE_SHIFT
    keys += analysis.columns[_OWN]
    keys += _TEMPLATE_KINDS
    return np.concatenate([keys, (analysis.outlines & _VIEW_BITS) + _VIEW_KINDS], axis=None)


def by_template(analysis: Analysis, items: NDArray[Item]) -> tuple[NDArray[Item], NDArray[Item]]:
    """Split what lies parallel to `feature_keys` into templates × words and views × sentences."""
    boundary = len(TEMPLATES) * len(analysis.ends)
    return (
        items[:boundary].reshape(len(TEMPLATES), -1, *items.shape[1:]),
        items[boundary:].reshape(len(VIEWS), -1, *items.shape[1:]),
    )


def is_blank(keys: Ints) -> Bools:
    """Whether a template's key says nothing: an unknown word, say."""
    return keys % (1 << BEFORE_SHIFT) == 0


def is_general(keys: Ints) -> Bools:
    """Whether a key is about classes and rules, and not about particular words."""
    general = [template.own in (column.READING, column.STANCE) for template in TEMPLATES]
    return np.array(general + [True] * len(VIEWS)).take(keys >> KIND_SHIFT)
