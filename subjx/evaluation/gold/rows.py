"""The rows of gold files, once read."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subjx.chinese.normalising import normalise_each
from subjx.chinese.training.example import Example, GoldRemark
from subjx.evaluation.gold.labels import Meanings, Vote
from subjx.evaluation.gold.standards import Answer
from subjx.parallel.batching import batched_by_size
from subjx.results import Need, Polarity, RemarkKind

Indices = NDArray[np.intp]

_NOT_WORDS = re.compile(r"\W+")


class Target(NamedTuple):
    """What an opinion is about. The offsets point into the whole post."""

    start: int
    end: int
    polarity: Polarity | None = None


class Marks(NamedTuple):
    """What a row is labelled with besides subjectivity. None is "not labelled"."""

    needs: tuple[Need, ...] | None = None
    remarks: tuple[GoldRemark, ...] | None = None
    kinds: tuple[RemarkKind, ...] | None = None
    needs_reply: bool | None = None
    targets: tuple[Target, ...] | None = None


UNMARKED = Marks()


@dataclass(slots=True)
class GoldRow:
    """Only what scoring needs of an input row, since a million of them may be held."""

    text: str
    id: str | int
    source: str
    row: int
    votes: Mapping[str, Vote]
    """By annotator; empty for a row without a label."""
    answer: Answer | None = None
    """None without a label, and where the standard does not score the row."""
    topic: str | None = None
    doc: str = ""
    sentence: int | None = None
    """Its number in its post or document."""
    offset: int = 0
    """Where it starts in its post."""
    marks: Marks = UNMARKED
    question: str = ""
    title: str = ""
    by: tuple[Sequence[str], ...] = ()
    """For each column of `GoldOptions.by`, the groups that the row is in."""
    repeats: tuple[str | int, ...] = ()
    """The ids of further rows, other annotators', that were merged into this one."""

    @property
    def document(self) -> str:
        return self.doc or str(self.id)

    @property
    def is_scored(self) -> bool:
        return self.answer is not None if self.votes else self.marks != UNMARKED


class Gold:
    """Every row of some gold files, and in `scored` those that have something to score."""

    def __init__(
        self,
        rows: Sequence[GoldRow],
        standard: str,
        by: Sequence[str] = (),
        meanings: Meanings | None = None,
        has_ids: bool = True,
    ) -> None:
        self.rows = rows
        self.standard = standard
        self.by = by
        self.has_ids = has_ids
        """Whether the files gave the ids, which are otherwise row numbers."""
        self.meanings = meanings or {}
        """The files' own labels, as the user or the layout explains them. A run may use them."""
        self.scored = [row for row in rows if row.is_scored]
        self.answers = [row.answer for row in self.scored]
        """None for a row that has marks and no label."""
        self.texts = [row.text for row in self.scored]
        self.topics = list(dict.fromkeys(row.topic for row in self.scored if row.topic))
        self.disputed = sum(bool(row.votes) and row.answer is None for row in rows)
        self.unlabelled = len(rows) - len(self.scored) - self.disputed
        marks = {row.marks for row in self.scored}
        self.marked = {
            name for name in Marks._fields if any(getattr(m, name) is not None for m in marks)
        }
        """The fields of `Marks` that some row has."""

    @property
    def group_kind(self) -> str:
        """What held-out folds keep together: a single topic cannot be held out."""
        return "topic" if len(self.topics) > 1 else "document"

    @cached_property
    def originals(self) -> Indices:
        """For each scored row, the first with its text, script, case and punctuation aside."""
        return _first_places(
            _NOT_WORDS.sub("", text) or text
            for batch in batched_by_size(self.texts, len)
            for text in normalise_each(batch)
        )

    def groups(self, kind: str) -> Indices:
        """A number for each scored row's `topic`, `document` or `sentence`.

        A group that is mostly a copy of an earlier one joins it. One stock phrase in common joins
        no topics, or all of them would end up as one.
        """
        if kind == "sentence":
            return _renumbered(self.originals)
        groups = _renumbered(_first_places(_group_name(row, kind) for row in self.scored))
        sources, sizes = groups[self.originals], np.bincount(groups)
        copied = sources < groups
        shared = Counter(zip(groups[copied].tolist(), sources[copied].tolist(), strict=True))
        joined = np.arange(len(sizes))
        for (group, source), count in sorted(shared.items()):
            if 2 * count > sizes[group]:
                joined[group] = joined[source]
        return _renumbered(joined)[groups]

    def examples(self) -> list[Example]:
        """One example for each scored row, in order."""
        names: dict[int, str] = {}
        return [
            Example(
                row.text,
                row.answer.subjective if row.answer else None,
                row.answer.polarity if row.answer else None,
                names.setdefault(group, _group_name(row, self.group_kind)),
                needs=row.marks.needs,
                remarks=row.marks.remarks,
                question=row.question,
            )
            for row, group in zip(self.scored, self.groups(self.group_kind).tolist(), strict=True)
        ]


def _first_places(names: Iterable[str]) -> Indices:
    """Where each name first occurs. Their hashes take a tenth of the memory that they would."""
    hashes = np.fromiter(map(hash, names), np.int64)
    order = hashes.argsort(kind="stable")
    return order[hashes.searchsorted(hashes, sorter=order)]


def _renumbered(numbers: Indices) -> Indices:
    """The same order, with no number left unused."""
    return (np.cumsum(np.bincount(numbers) > 0) - 1)[numbers]


def _group_name(row: GoldRow, kind: str) -> str:
    return row.topic if kind == "topic" and row.topic else row.document
