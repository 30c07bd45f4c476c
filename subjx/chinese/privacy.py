"""Keeps names, numbers and addresses out of a model, so that it is safe to pass on.

Nothing here tries to recognise a person. Whatever has the shape of a name is left out, and so is
every number and every Latin word that no lexicon lists. That costs a few harmless entries.
"""

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Ints
from subjx.chinese.vocabulary import column, identity
from subjx.chinese.vocabulary.readings import ReadingTable
from subjx.results import POLARITIES

_POLARITY = ReadingTable(lambda reading: ("", *POLARITIES).index(reading.polarity))
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DIGEST_BITS = 40


def _could_be(analysis: Analysis) -> Ints:
    return analysis.columns[column.IDENTITY] & (1 << identity.CHECKSUM_SHIFT) - 1


def _before(flags: Bools) -> Bools:
    """For each word, the flag of the word before it."""
    return np.concatenate([[False], flags[:-1]])


def _after(flags: Bools) -> Bools:
    return np.concatenate([flags[1:], [False]])


def in_names(analysis: Analysis) -> Bools:
    """The words that may spell a name, which Jieba mostly cuts into single characters."""
    kinds, lengths = _could_be(analysis), analysis.columns[column.LENGTH]
    sure, full = kinds == identity.SURE_SURNAME, kinds == identity.FULL_NAME
    surname, title = sure | (kinds == identity.SURNAME), kinds == identity.TITLE
    given = surname | (kinds == identity.GIVEN_NAME)
    short = (analysis.columns[column.CHINESE] > 0) & (lengths <= 2) & ~title
    single = short & (lengths == 1)
    # The first and the second word of a given name.
    first = (short & _before(sure)) | (given & _before(surname | (kinds == identity.PET_NAME)))
    first |= given & single & _after(title | (given & single & _after(title)))
    second = single & _before(full | (first & single)) & (given | _before(_before(sure)))
    return full | first | second | (surname & _after(first | full | title))


def is_personal(analysis: Analysis) -> Bools:
    return in_names(analysis) | np.isin(_could_be(analysis), (identity.PET_NAME, identity.DETAIL))


def without_names(analysis: Analysis) -> Analysis:
    """The analysis with the words of names unknown, from which to choose a model's entries."""
    padded = np.hstack([analysis.previous[:, :1], analysis.columns])
    padded[column.DENIABLE, 1:] *= ~in_names(analysis)
    return analysis._replace(columns=padded[:, 1:], previous=padded[:, :-1])


def sentence_digests(analysis: Analysis) -> Ints:
    """A hash of each sentence without its personal words, by which a model knows it again.

    A hash of the whole text would let anyone who can guess the rest try out every phone number.
    Here all of them give the same hash. A word in a name leaves only its polarity, so that
    这章难 and 这章棒 stay apart.
    """
    columns = analysis.columns
    polarities = _POLARITY.take(columns[column.READING])
    values = np.where(is_personal(analysis), polarities, columns[column.IDENTITY])
    kept = values.nonzero()[0]
    # Every sentence keeps at least its end mark.
    starts = kept.searchsorted(analysis.starts)
    places = np.arange(len(kept)) - starts.take(analysis.sentence_of.take(kept))
    hashes = (places << 32 | values.take(kept)).view(np.uint64)
    for _ in range(2):
        hashes *= _MIXER
        hashes ^= hashes >> 32
    return (np.add.reduceat(hashes, starts) >> 64 - _DIGEST_BITS).view(np.int64)
