"""Counts a tally's posts by group, theme, kind and phrase."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subjx.findings.figures import KINDS, PhraseCount
from subjx.findings.tally import JUDGED, Tally

PHRASES = 5
"""How many are listed for a finding."""
Array = NDArray[Any]


class Counts:
    """The figures of some of a tally's entries, each as an array with a row for each group.

    With `pooled`, all are one group, in which a post that had several groups counts once.
    """

    def __init__(self, tally: Tally, chosen: Array, pooled: bool = False) -> None:
        self._tally = tally
        entries = {name: np.asarray(column) for name, column in tally.entries.items()}
        post, author, rating = entries["post"], entries["author"], entries["rating"]
        group = np.zeros_like(post) if pooled else entries["group"]
        groups, topics = 1 if pooled else len(tally.groups), len(tally.topics)

        judged = chosen & (entries["state"] == JUDGED)
        signed = np.flatnonzero(judged & (author != 0))
        self.copies = np.zeros_like(chosen)
        self.copies[signed] = True
        firsts = distinct(group[signed], author[signed], entries["copy"][signed])
        self.copies[signed[firsts]] = False
        self.counted = counted = judged & ~self.copies

        def posts_in_each(cells: Array, posts: Array, size: int) -> Array:
            return np.bincount(cells[distinct(cells, posts)], minlength=size)

        self.total = posts_in_each(group[counted], post[counted], groups)
        writer = np.where(author != 0, author, -post)
        self.respondents = posts_in_each(group[counted], writer[counted], groups)
        rated = np.flatnonzero(chosen & ~self.copies & ~np.isnan(rating))
        rated = rated[distinct(group[rated], post[rated])]
        self.ratings = np.bincount(group[rated], minlength=groups)
        self.rating_sum = np.bincount(group[rated], rating[rated], minlength=groups)

        self._remarks = np.flatnonzero(counted[np.asarray(tally.remarks["entry"])])
        entry, topic = self._column("entry"), self._column("topic")
        self._post, group = post[entry], group[entry]
        self._cell = group * topics + topic
        self.posts = posts_in_each(self._cell, self._post, groups * topics).reshape(groups, topics)
        """By group and topic."""
        kind = np.array([KINDS.index(kind) for _, kind in tally.topics], np.int32)[topic]
        kinds = posts_in_each(group * len(KINDS) + kind, self._post, groups * len(KINDS))
        self.kinds = kinds.reshape(groups, len(KINDS))
        self.with_remarks = posts_in_each(group, self._post, groups)

    def _column(self, name: str) -> Array:
        return np.asarray(self._tally.remarks[name])[self._remarks]

    def phrases(self) -> dict[tuple[int, int], dict[int, PhraseCount]]:
        """For each group and topic, its commonest phrases by key, commonest first."""
        texts = list(self._tally.wordings)
        lengths = np.fromiter(map(len, texts), np.int32)
        alphabetical = np.argsort(sorted(range(len(texts)), key=texts.__getitem__))
        cell, phrase, wording = self._cell, self._column("phrase"), self._column("wording")
        rows = np.flatnonzero(phrase)
        rows = rows[distinct(cell[rows], phrase[rows], self._post[rows])]

        # One row for each wording, the most used first; then one for each phrase.
        firsts, uses = _runs(cell[rows], phrase[rows], wording[rows])
        rows = rows[firsts]
        order = np.lexsort((alphabetical[wording[rows]], lengths[wording[rows]], -uses))
        rows, uses = rows[order], uses[order]
        firsts, posts = _runs(cell[rows], phrase[rows], weights=uses)
        rows = rows[firsts]

        order = np.lexsort((alphabetical[wording[rows]], -posts, cell[rows]))
        rows, posts = rows[order], posts[order]
        listed = np.arange(len(rows)) - np.searchsorted(cell[rows], cell[rows]) < PHRASES
        columns = (cell[rows], phrase[rows], wording[rows], posts)
        result = defaultdict[tuple[int, int], dict[int, PhraseCount]](dict)
        for at, key, text, count in zip(*(one[listed].tolist() for one in columns), strict=True):
            result[divmod(at, len(self._tally.topics))][key] = PhraseCount(texts[text], count)
        return result


def distinct(*columns: Array) -> Array:
    """The position of the first row with each combination of values."""
    return _runs(*columns)[0]


def _runs(*columns: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """For each combination of values: its first row, and its number of rows or their weight."""
    order = np.lexsort(columns[::-1])
    is_first = np.zeros(len(order), bool)
    is_first[:1] = True
    for column in columns:
        is_first[1:] |= np.diff(column[order]) != 0
    starts = np.flatnonzero(is_first)
    if weights is None or not len(order):
        return order[starts], np.diff(starts, append=len(order))
    return order[starts], np.add.reduceat(weights[order], starts)
