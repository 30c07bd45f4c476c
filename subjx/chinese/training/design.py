"""Which entries the training sentences hold, as the matrices that `joint` is fitted on."""

import numpy as np
from scipy import sparse

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Bools, Floats, Ints
from subjx.chinese.lookup import KeyTable
from subjx.chinese.methods.features import SINGLES, by_template, feature_keys, is_blank, word_scales
from subjx.chinese.privacy import in_names, without_names
from subjx.chinese.words import WordTable
from subjx.learning import numbered

FEWEST_USES = 2
"""A new entry needs this many different sentences, so that the entries spell out none of them."""


def widespread(values: Ints, places: Ints, least: int) -> Ints:
    """The distinct values that occur in at least `least` different places, in rising order."""
    distinct, numbers = np.unique(values, return_inverse=True)
    pairs = np.sort(numbers << 32 | places)
    return distinct[np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32) >= least]


def widespread_words(table: WordTable, analysis: Analysis, places: Ints, least: int) -> list[str]:
    """The words that occur outside names in at least `least` places, and that are safe to store."""
    words, usable = analysis.words(), ~in_names(analysis)
    distinct = list(dict.fromkeys(words))
    kept = widespread(
        numbered(words)[usable], numbered(places)[analysis.sentence_of][usable], least
    )
    spellings = {table.spelling(distinct[number]) for number in kept.tolist()}
    return sorted(filter(table.may_be_stored, spellings))


def entry_keys(analysis: Analysis, places: Ints, least: int) -> Ints:
    """The keys worth an entry, given the place (a topic, say) of each sentence.

    A pair always needs two places, or the pairs would spell out each sentence.
    """
    places = numbered(places)
    words, outlines = by_template(analysis, feature_keys(without_names(analysis)))
    found = [
        widespread(keys, places[analysis.sentence_of], least if number < SINGLES else max(least, 2))
        for number, keys in enumerate(words)
    ]
    found = [keys[~is_blank(keys)] for keys in found]
    return np.concatenate(found + [widespread(keys, places, least) for keys in outlines])


class Design:
    """Its matrices are sentences by entries, and their column 0 is the bias."""

    def __init__(self, analysis: Analysis, keys: Ints) -> None:
        self._analysis = analysis
        words, outlines = by_template(analysis, KeyTable(keys).find(feature_keys(analysis)))
        bias = np.zeros_like(outlines[:1])
        self._words = incidence(words, words > 0, len(keys) + 1)
        self._whole = incidence(
            np.vstack([outlines, bias]), np.vstack([outlines > 0, bias == 0]), len(keys) + 1
        )

    def subjectivity(self, weights: Floats | None = None) -> sparse.csr_array:
        """The strongest clauses are those under `weights`; without weights, all clauses tie."""
        scores = np.zeros(self._words.shape[0]) if weights is None else self._words @ weights[:, 0]
        return self._summed(word_scales(self._analysis, scores)[0])

    def polarity(self) -> sparse.csr_array:
        return self._summed(word_scales(self._analysis, np.zeros(self._words.shape[0]))[1])

    def _summed(self, scales: Floats) -> sparse.csr_array:
        pointers = np.append(self._analysis.starts, len(scales)).astype(np.int32)
        words = np.arange(len(scales), dtype=np.int32)
        return (
            sparse.csr_array((scales.astype(np.float32), words, pointers)) @ self._words
            + self._whole
        )


def incidence(entries: Ints, present: Bools, width: int) -> sparse.csr_array:
    """A row for each column of `entries`, with a one for each entry that is present."""
    pointers = np.append(0, present.sum(axis=0).cumsum()).astype(np.int32)
    parts = (np.ones(pointers[-1], np.float32), entries.T[present.T].astype(np.int32), pointers)
    return sparse.csr_array(parts, (entries.shape[1], width))
