"""Which entries the lessons hold, as matrices that mirror the sums of `remarks.scoring`."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from subjx.chinese.analysis import Analysis
from subjx.chinese.arrays import Ints
from subjx.chinese.keys import split_keys
from subjx.chinese.lookup import KeyTable
from subjx.chinese.remarks import scoring
from subjx.chinese.remarks.clauses import (
    KEYS_A_WORD,
    PHRASE,
    TEMPLATES,
    THEME_TEMPLATES,
    WORD,
    Clauses,
    feature_keys,
)
from subjx.chinese.training.design import incidence, widespread
from subjx.chinese.vocabulary import column
from subjx.files.bundled import LEXICONS, read_tsv

THEME_LEXICON = LEXICONS / "zh" / "remarks" / "phrases.tsv"
Matrix: TypeAlias = sparse.csr_array
ALL_TEMPLATES = tuple(range(KEYS_A_WORD))


def entry_keys(analysis: Analysis, clauses: Clauses, places: Ints, least: int) -> Ints:
    """The keys that occur in `least` places, and whose words are all known."""
    found = []
    for template, keys in zip(TEMPLATES, feature_keys(analysis, clauses), strict=False):
        keys = widespread(keys, places.take(analysis.sentence_of), least)
        _, before, own = split_keys(keys)
        is_single = template.before == column.NOTHING
        found.append(keys[(own % column.DENIED > 0) & (is_single | (before % column.DENIED > 0))])
    return np.concatenate(found)


class Design:
    """Every matrix has a column for each key."""

    def __init__(self, analysis: Analysis, clauses: Clauses, keys: Ints) -> None:
        self._analysis, self._clauses, self._width = analysis, clauses, len(keys)
        table = KeyTable(keys)
        self._places = np.array([table.find(row) for row in feature_keys(analysis, clauses)])
        count = len(clauses.starts)
        self.from_previous = selecting(np.arange(count) - 1, count, clauses.follows)
        """Multiplied by a matrix of clauses, gives each the row of the clause before it."""
        self.from_sentence = selecting(clauses.sentence_of, len(analysis.starts))

    def words(self, templates: Sequence[int] = ALL_TEMPLATES) -> Matrix:
        places = self._places[list(templates)]
        return incidence(places - 1, places > 0, self._width)

    def clauses(self, templates: Sequence[int] = ALL_TEMPLATES) -> Matrix:
        clauses = self._clauses
        return selecting(
            clauses.clause_of, len(clauses.starts), clauses.scales[clauses.clause_of]
        ).T.tocsr() @ self.words(templates)

    def sentences(self, templates: Sequence[int] = ALL_TEMPLATES, scaled: bool = True) -> Matrix:
        sentence_of, scales = self._analysis.sentence_of, self._clauses.sentence_scales
        summing = selecting(
            sentence_of, len(scales), scales[sentence_of] if scaled else 1
        ).T.tocsr()
        return summing @ self.words(templates)

    def themes(self, wanted: Ints) -> Matrix:
        """For the wanted clauses, with the share that they take from the clauses around them."""
        reach = (
            selecting(wanted, len(self._clauses.starts))
            + self.from_previous[wanted] * np.float32(scoring.THEME_FROM_PREVIOUS)
            + self.from_sentence[wanted]
            @ self.from_sentence.T
            * np.float32(scoring.THEME_FROM_SENTENCE)
        )
        return reach @ self.clauses(range(THEME_TEMPLATES))


def selecting(columns: Ints, width: int, values: ArrayLike = 1.0) -> Matrix:
    """A row for each of `columns`, with its value there and nothing elsewhere."""
    data = np.broadcast_to(values, len(columns)).astype(np.float32)
    pointers = np.arange(len(columns) + 1, dtype=np.int32)
    matrix = Matrix((data, (columns % width).astype(np.int32), pointers), (len(columns), width))
    matrix.eliminate_zeros()
    return matrix


def shared_traits(keys: Ints, words: Sequence[str]) -> Matrix:
    """Keys by shared traits: a word's characters, and its place in the theme lexicon.

    A trait's weight is fitted once and added into every entry that has it. So a rare word borrows
    from its like, and tagging still looks up only the word.
    """
    classes = _lexicon_classes()
    numbers: dict[tuple[str, bool], int] = {}
    rows, columns = [], []
    for row, (template, before, own) in enumerate(zip(*map(list, split_keys(keys)), strict=True)):
        if template not in (WORD, PHRASE):
            continue
        word = words[own % column.DENIED - 1]
        if template == PHRASE:
            traits = list(classes.get(words[before % column.DENIED - 1] + word, ()))
        else:
            pieces = [] if word.isascii() else [*word, *map(str.__add__, word, word[1:])]
            traits = [*classes.get(word, ()), *pieces]
        for trait in dict.fromkeys(traits):
            rows.append(row)
            columns.append(numbers.setdefault((trait, own >= column.DENIED), len(numbers)))
    places = np.array([rows, columns], np.int32)
    return Matrix((np.ones(len(rows), np.float32), tuple(places)), (len(keys), len(numbers)))


def _lexicon_classes() -> dict[str, list[str]]:
    """Each phrase of the theme lexicon, with its theme, its role and the two together."""
    classes: dict[str, list[str]] = {}
    for row in read_tsv(THEME_LEXICON):
        names = [f"<{row['theme']}>", f"<{row['role']}>", f"<{row['theme']} {row['role']}>"]
        for phrase in row["phrases"].split():
            classes.setdefault(phrase, []).extend(names)
    return classes
