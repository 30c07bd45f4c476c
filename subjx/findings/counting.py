"""Counts a tally's posts by group, theme, kind and phrase."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.findings.figures import KINDS, PhraseCount
from subjx.findings.mentions import Mentions
from subjx.findings.posts import FINGERPRINT_BITS
from subjx.findings.tally import JUDGED, Tally

PHRASES = 5
"""How many are listed for a finding."""
Array = NDArray[Any]


class Counts:
    """The figures of the `chosen` entries of a tally, each as an array with a row for each group.

    With `pooled`, all are one group, in which a post that had several groups counts once.
    """

    def __init__(self, tally: Tally, chosen: Array, pooled: bool = False) -> None:
        entries = {name: np.asarray(column) for name, column in tally.entries.items()}
        author, rating = entries["author"], entries["rating"]
        self._post = entries["post"]
        self._group = np.zeros_like(self._post) if pooled else entries["group"]
        self._groups = 1 if pooled else len(tally.groups)

        judged = chosen & (entries["state"] == JUDGED)
        self.copies = _copies(judged & (author != 0), self._group, author, entries["copy"])
        self.counted = judged & ~self.copies

        self.total = self._in_each_group(self.counted, self._post)
        self.respondents = self._in_each_group(self.counted, np.where(author, author, self._post))
        rated = np.flatnonzero(chosen & ~self.copies & ~np.isnan(rating))
        rated = rated[_firsts(self._group[rated], self._post[rated])]
        self.ratings = np.bincount(self._group[rated], minlength=self._groups)
        self.rating_sum = np.bincount(self._group[rated], rating[rated], minlength=self._groups)

        self.posts = np.zeros((self._groups, len(tally.topics)), np.int64)
        """By group and topic."""
        has_kind = np.zeros((len(KINDS), len(chosen)), bool)
        for topic, ((_, kind), mentions) in enumerate(tally.topics.items()):
            own = np.asarray(mentions.entries)
            own = own[self.counted[own]]
            self.posts[:, topic] = self._in_each_group(own, self._post)
            has_kind[KINDS.index(kind), own] = True
        self.kinds = np.column_stack([self._in_each_group(has, self._post) for has in has_kind])
        self.with_remarks = self._in_each_group(np.logical_or.reduce(has_kind), self._post)

    def _in_each_group(self, entries: Array, values: Array) -> Array:
        """How many different values these entries have. No value is larger than a fingerprint."""
        pairs = self._group[entries].astype(np.uint64)
        pairs <<= FINGERPRINT_BITS
        pairs |= values[entries].astype(np.uint64)
        pairs.sort()
        is_first = np.ones(len(pairs), bool)
        is_first[1:] = pairs[1:] != pairs[:-1]
        pairs >>= FINGERPRINT_BITS
        return np.bincount(pairs[is_first].view(np.int64), minlength=self._groups)

    def phrases(self, mentions: Mentions) -> "PhraseLists":
        """One topic's commonest phrases in each group."""
        wordings = mentions.wordings()
        texts = sorted(set(wordings))
        number_of = dict(zip(texts, range(len(texts)), strict=True))
        wording = np.fromiter(map(number_of.__getitem__, wordings), np.int32)
        length = np.fromiter(map(len, wordings), np.int32)
        entry, phrase = np.asarray(mentions.entries), np.asarray(mentions.phrases)
        group = self._group[entry]
        rows = np.flatnonzero(self.counted[entry] & (phrase != 0))
        rows = rows[_firsts(group[rows], phrase[rows], self._post[entry[rows]])]

        # One row for each wording, the most used first; then one for each phrase.
        firsts, uses = _runs(group[rows], phrase[rows], wording[rows])
        rows = rows[firsts]
        order = np.lexsort((wording[rows], length[rows], -uses))
        rows, uses = rows[order], uses[order]
        firsts, posts = _runs(group[rows], phrase[rows], weights=uses)
        rows = rows[firsts]

        order = np.lexsort((wording[rows], -posts, group[rows]))
        rows, posts = rows[order], posts[order]
        listed = np.arange(len(rows)) - np.searchsorted(group[rows], group[rows]) < PHRASES
        rows = rows[listed]
        return PhraseLists(
            np.searchsorted(group[rows], np.arange(self._groups + 1)).astype(np.int32),
            phrase[rows],
            posts[listed].astype(np.int32),
            list(map(texts.__getitem__, wording[rows].tolist())),
        )


class PhraseLists(NamedTuple):
    """The groups' lists end to end, each with its commonest phrase first."""

    starts: Array
    numbers: Array
    posts: Array
    wordings: list[str]

    def of(self, group: int) -> list[PhraseCount]:
        own = slice(self.starts.item(group), self.starts.item(group + 1))
        return list(map(PhraseCount, self.wordings[own], self.posts[own].tolist()))

    def repeated(self, group: int) -> Iterator[int]:
        """The numbers of those that more than one post used."""
        for at in range(self.starts.item(group), self.starts.item(group + 1)):
            if self.posts.item(at) > 1:
                yield self.numbers.item(at)


def _copies(signed: Array, group: Array, author: Array, text: Array) -> Array:
    """Which of the `signed` entries repeat an earlier one."""
    # Most texts occur once, and setting those aside first saves most of the time and memory.
    texts = np.sort(text[signed])
    repeated = np.unique(texts[1:][texts[1:] == texts[:-1]])
    places = np.searchsorted(repeated, text).clip(max=len(repeated) - 1)
    copies = signed & (repeated[places] == text) if len(repeated) else np.zeros_like(signed)
    rows = np.flatnonzero(copies)
    copies[rows[_firsts(group[rows], author[rows], text[rows])]] = False
    return copies


def _firsts(*columns: Array) -> Array:
    """The position of the first row with each combination of values."""
    return _runs(*columns)[0]


def _runs(*columns: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """For each combination of values: its first row, and its number of rows or their weight."""
    order = np.lexsort(columns[::-1])
    is_first = np.zeros(len(order), bool)
    is_first[:1] = True
    for column in columns:
        values = column[order]
        is_first[1:] |= values[1:] != values[:-1]
    starts = np.flatnonzero(is_first)
    if weights is None or not len(order):
        return order[starts], np.diff(starts, append=len(order))
    return order[starts], np.add.reduceat(weights[order], starts)
