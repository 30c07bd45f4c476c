"""The three kinds of feature: shares of words, systemic ratios and word classes."""

from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from subjx.english.style.table import Cells, Indices
from subjx.english.systemic.lexicon import Lexicon
from subjx.english.systemic.matching import Options
from subjx.english.systemic.ratios import Ratio
from subjx.english.systemic.stream import Stream, numbering
from subjx.english.systemic.units import spans
from subjx.english.word_classes import Counts, Floats, tag_counts


class Counter(Protocol):
    names: Sequence[str]
    """The features that it has whatever the texts."""

    def measure(self, stream: Stream) -> tuple[Sequence[str], Cells]:
        """The cells of a stream's documents, and the names of their columns."""


class WordShares:
    """Each word's share of the words in `vocabulary`, or without one of all words."""

    def __init__(self, prefix: str, vocabulary: Sequence[str] | None, per_token: bool) -> None:
        self._prefix, self._per_token = prefix, per_token
        self._counts = _is_word if vocabulary is None else frozenset(vocabulary).__contains__
        self.names: Sequence[str] = [f"{prefix}:{word}" for word in vocabulary or ()]

    def measure(self, stream: Stream) -> tuple[Sequence[str], Cells]:
        counted = np.fromiter(map(self._counts, stream.types), np.bool_)
        tokens = np.flatnonzero(counted[stream.order])
        rows, columns, counts = _tallied(
            stream, tokens, (counted.cumsum() - 1)[stream.order[tokens]]
        )
        totals = stream.lengths if self._per_token else np.bincount(rows, counts)
        names = [f"{self._prefix}:{word}" for word in compress(stream.types, counted)]
        return names, (rows, columns, counts / totals[rows])


def _is_word(token: str) -> bool:
    return token.isalnum() or (token.isprintable() and any(map(str.isalnum, token)))


class SystemicRatios:
    """Ratios of one network. A ratio whose condition never occurs in a text is 0 there."""

    def __init__(self, ratios: dict[str, Ratio], lexicon: Lexicon, per_token: bool) -> None:
        self.names: Sequence[str] = list(ratios)
        self._lexicon = lexicon
        self._rows: dict[Options, bytes] = {}
        self._network = next(iter(ratios.values())).network
        # A condition is a set of options that a unit must all have. Many ratios share one.
        conditions = numbering()
        self._counted = np.array([conditions[ratio.counted] for ratio in ratios.values()])
        self._given = np.array([conditions[frozenset(ratio.given)] for ratio in ratios.values()])
        self._is_rate = np.array([per_token or not ratio.given for ratio in ratios.values()])
        self._options = list(frozenset[str]().union(*conditions))
        self._needs = self._incidence(list(conditions)).T

    def measure(self, stream: Stream) -> tuple[Sequence[str], Cells]:
        # Units come in few distinct kinds, so each kind is tested against the conditions once.
        kinds = numbering()
        found = list(spans(stream, self._lexicon, self._network))
        starts = np.fromiter(map(itemgetter(0), found), np.intp)
        units = np.fromiter(map(kinds.__getitem__, map(itemgetter(2), found)), np.intp)
        texts, own_kinds, counts = _tallied(stream, starts, units)
        meets = (1 - self._incidence(list(kinds))) @ self._needs == 0
        texts, firsts = np.unique(texts, return_index=True)
        totals = np.add.reduceat(meets[own_kinds] * counts.astype(np.int32)[:, None], firsts)
        rows, columns = totals[:, self._counted].nonzero()
        wholes = np.where(
            self._is_rate[columns], stream.lengths[texts[rows]], totals[rows, self._given[columns]]
        )
        return self.names, (texts[rows], columns, totals[rows, self._counted[columns]] / wholes)

    def _incidence(self, sets: Sequence[Options]) -> NDArray[np.float32]:
        """A row for each set of options, with a 1 for each that some ratio asks about."""
        rows = b"".join(map(self._incidence_row, sets))
        return np.frombuffer(rows, np.uint8).reshape(-1, len(self._options)).astype(np.float32)

    def _incidence_row(self, options: Options) -> bytes:
        if options not in self._rows:
            self._rows[options] = bytes(map(options.__contains__, self._options))
        return self._rows[options]


class WordClasses:
    """A measure of each text's tag counts."""

    def __init__(self, names: Sequence[str], formula: Callable[[Counts], Floats]) -> None:
        self.names, self._formula = names, formula

    def measure(self, stream: Stream) -> tuple[Sequence[str], Cells]:
        values = np.nan_to_num(self._formula(tag_counts(stream.documents)))
        rows, columns = values.nonzero()
        return self.names, (rows, columns, values[rows, columns])


def _tallied(stream: Stream, tokens: Indices, items: Indices) -> tuple[Indices, Indices, Indices]:
    """From items and the tokens that they are at: each text and item that meet, and how often."""
    texts = np.repeat(np.arange(len(stream.lengths)), stream.lengths)[tokens]
    distinct = items.max(initial=0) + 1
    pairs, counts = np.unique(texts * distinct + items, return_counts=True)
    return pairs // distinct, pairs % distinct, counts
