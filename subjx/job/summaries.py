"""Verdicts summed by post, by thread or by any column."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import add
from typing import Any, NamedTuple

from subjx.formats.writers.base import as_cell
from subjx.results import Verdicts

TOTALS = (
    *("posts", "sentences", "opinion", "opinion_share", "praise", "praise_share"),
    *("complaint", "complaint_share", "skipped", "skipped_share"),
)
_ROWS_A_BATCH = 2_000
_DIFFERS = object()
# What a sentence adds to, by label and polarity; the positions in a post's tally.
_SENTENCES, _OPINION, _PRAISE, _COMPLAINT, _SKIPPED, _NO_POLARITY = range(6)
_BY_POLARITY = {"positive": _PRAISE, "negative": _COMPLAINT, None: _NO_POLARITY}


class TalliedPost(NamedTuple):
    values: tuple[Any, ...]
    """Its value in each column that comes before the totals."""
    continues: bool
    """It is a further sentence of the post before it."""
    tally: list[int]


def tallies(verdicts: Verdicts, post_count: int) -> list[list[int]]:
    """The counts for each post of a batch."""
    counts = [[0] * 6 for _ in range(post_count)]
    for post, label, polarity in zip(verdicts.post, verdicts.label, verdicts.polarity, strict=True):
        tally = counts[post]
        tally[_SENTENCES] += 1
        if label == "skipped":
            tally[_SKIPPED] += 1
        elif label == "subjective":
            tally[_OPINION] += 1
            if polarity != "neutral":
                tally[_BY_POLARITY[polarity]] += 1
    return counts


@dataclass(slots=True)
class _Group:
    values: list[Any]
    posts: int
    tally: list[int]


@dataclass(frozen=True)
class Summary:
    columns: Sequence[str]
    """The columns that come before the totals."""
    keys: int | None
    """How many of them name a group. With None, each post is its own group."""
    first_wins: int
    """How many of them take the first post's value. The rest need all its posts to agree."""
    has_polarity: bool

    def batches(self, posts: Iterable[TalliedPost]) -> Iterator[dict[str, Sequence[Any]]]:
        """A record for each group, in order of first appearance."""
        groups = self._by_post(posts) if self.keys is None else self._by_key(posts)
        while rows := list(map(self._row, islice(groups, _ROWS_A_BATCH))):
            yield dict(zip([*self.columns, *TOTALS], zip(*rows, strict=True), strict=True))

    def _by_post(self, posts: Iterable[TalliedPost]) -> Iterator[_Group]:
        group = None
        for post in posts:
            if group and post.continues:
                self._merge(group, post)
                continue
            if group:
                yield group
            group = _Group(list(post.values), 1, post.tally)
        if group:
            yield group

    def _by_key(self, posts: Iterable[TalliedPost]) -> Iterator[_Group]:
        groups: dict[Hashable, _Group] = {}
        for post in posts:
            # As text, so that 3 in a workbook and "3" in a CSV file are one group.
            key = tuple([as_cell(value).strip() for value in post.values[: self.keys]])
            if key in groups:
                self._merge(groups[key], post)
            else:
                groups[key] = _Group(list(post.values), 1, post.tally)
        yield from groups.values()

    def _merge(self, group: _Group, post: TalliedPost) -> None:
        group.posts += not post.continues
        group.tally = list(map(add, group.tally, post.tally))
        for index, value in enumerate(post.values):
            if group.values[index] in (None, ""):
                group.values[index] = value
            elif index >= self.first_wins and value not in (None, "", group.values[index]):
                group.values[index] = _DIFFERS

    def _row(self, group: _Group) -> list[Any]:
        sentences, opinion, praise, complaint, skipped, no_polarity = group.tally
        judged = sentences - skipped
        polar = self.has_polarity and not no_polarity
        return [
            *(None if value is _DIFFERS else value for value in group.values),
            *(group.posts, sentences, *_with_share(opinion, judged)),
            *(_with_share(praise, judged) if polar else (None, None)),
            *(_with_share(complaint, judged) if polar else (None, None)),
            *_with_share(skipped, sentences),
        ]


def _with_share(count: int, whole: int) -> tuple[int, float | None]:
    return count, round(count / whole, 4) if whole else None
