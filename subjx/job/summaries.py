"""Verdicts summed by post, by thread or by any columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice, product, repeat
from operator import add, attrgetter, sub
from typing import Any

from subjx.formats.rows.fields import members
from subjx.formats.writers.base import as_cell
from subjx.job.batches import JudgedBatch
from subjx.results import NEEDS, Need

_OF_JUDGED = ("opinion", "praise", "complaint", "request")
TOTALS = (
    *("posts", "sentences", "opinion", "opinion_share", "praise", "praise_share"),
    *("complaint", "complaint_share", "skipped", "skipped_share", "request", "request_share"),
    "no_answer",
)
POST_TOTALS = ("needs", "urgency")
FACTS = ("id", "no_answer", "rating", "source", "row")
"""The attributes of `Post` that `tally` reads."""

_ROWS_A_BATCH = 2_000
_DIFFERS = object()
_COUNTED = ("posts", "sentences", "skipped", "no_answer", *_OF_JUDGED, *NEEDS, "rated", "rating")
_kind_of = attrgetter("kind")
_AT = {name: position for position, name in enumerate(_COUNTED)}


@dataclass(slots=True)
class Tally:
    """A post, or several merged."""

    values: list[Any]
    """Its value in each column that comes before the totals."""
    counts: list[float]
    """In the order of `_COUNTED`."""
    urgency: float | None
    row: tuple[str, int]
    """The file and row of its last post."""
    number: int
    """Of its last post. The cells of one respondent have the same."""


def tally(with_id: bool, judged: JudgedBatch) -> list[tuple[Any, ...]]:
    """For each post its `Tally` without `number`: tuples cross between processes faster."""
    posts, verdicts = judged.posts, judged.verdicts
    facts, no_answer = posts.facts, posts.facts["no_answer"]
    blank: list[float] = [0] * (len(_COUNTED) - 1)
    counts = [[int(not continues), *blank] for continues in posts.continues]
    sentences, skipped, opinion = _AT["sentences"], _AT["skipped"], _AT["opinion"]
    columns = verdicts.post, verdicts.text, verdicts.label, verdicts.needs, verdicts.remarks
    for post, text, label, needs, remarks in zip(*columns, strict=True):
        count = counts[post]
        if label == "skipped":
            if no_answer[post] or not text:
                continue
            count[skipped] += 1
        elif label == "subjective":
            count[opinion] += 1
        count[sentences] += 1
        if needs or remarks:
            for name in {*needs, *map(_kind_of, remarks)}:
                count[_AT[name]] += 1
    for count, rating in zip(counts, facts["rating"], strict=True):
        if not count[sentences]:
            count[_AT["no_answer"]] = count[_AT["posts"]]
        if rating is not None:
            count[_AT["rated"] :] = 1, rating
    values = zip(*([facts["id"]] if with_id else []), *posts.carried, strict=True)
    rows = zip(facts["source"], facts["row"], strict=True)
    return list(zip(map(list, values), counts, judged.urgency, rows, strict=True))


@dataclass(frozen=True)
class Summary:
    columns: Sequence[str]
    """The columns that come before the totals."""
    totals: Sequence[str]
    keys: int | None
    """How many of the columns name a group. With None, each post is its own group."""
    first_wins: int
    """How many of them take the first post's value. The rest need all its posts to agree."""
    has_remarks: bool

    def batches(self, posts: Iterable[Tally]) -> Iterator[dict[str, Sequence[Any]]]:
        """A record for each group, in order of first appearance."""
        groups = self._by_post(posts) if self.keys is None else self._by_key(posts, self.keys)
        while batch := list(islice(groups, _ROWS_A_BATCH)):
            yield self._records(batch)

    def _by_post(self, posts: Iterable[Tally]) -> Iterator[Tally]:
        group = None
        for post in posts:
            if group and not post.counts[_AT["posts"]]:  # A further sentence of the same post.
                self._merge(group, post)
                continue
            if group:
                yield group
            group = post
        if group:
            yield group

    def _by_key(self, posts: Iterable[Tally], keys: int) -> Iterator[Tally]:
        groups: dict[tuple[str, ...], Tally] = {}
        for post in posts:
            own = post.values[:keys]
            # Most posts are in one group, which is known already under their very words.
            if all(map(isinstance, own, repeat(str))) and (group := groups.get(tuple(own))):
                self._merge(group, post)
                continue
            for named in product(*map(members, own)):
                # As text, so that 3 in a workbook and "3" in a CSV file are one group.
                key = tuple([as_cell(value).strip() for value in named])
                if key in groups:
                    self._merge(groups[key], post)
                else:
                    values = [*named, *post.values[keys:]]
                    groups[key] = Tally(values, post.counts, None, post.row, post.number)
        yield from groups.values()

    def _merge(self, group: Tally, post: Tally) -> None:
        counts = post.counts
        if post.row == group.row:  # The cells of one row share one rating.
            counts = [*counts[: _AT["rated"]], 0, 0]
        if post.number == group.number:
            counts = [0, *counts[1:]]
        group.counts = list(map(add, group.counts, counts))
        group.row, group.number = post.row, post.number
        if self.keys is None and post.urgency is not None:
            group.urgency = max(group.urgency or 0.0, post.urgency)
        for index in range(self.keys or 0, len(post.values)):
            value = post.values[index]
            if group.values[index] in (None, ""):
                group.values[index] = value
            elif index >= self.first_wins and value not in (None, "", group.values[index]):
                group.values[index] = _DIFFERS

    def _records(self, groups: Sequence[Tally]) -> dict[str, Sequence[Any]]:
        counts = zip(*(group.counts for group in groups), strict=True)
        totals: dict[str, Sequence[Any]] = dict(zip(_COUNTED, counts, strict=True))
        judged = list(map(sub, totals["sentences"], totals["skipped"]))
        for name in _OF_JUDGED:
            if name == "opinion" or self.has_remarks:
                totals[f"{name}_share"] = _ratios(totals[name], judged)
            else:
                totals[name] = totals[f"{name}_share"] = [None] * len(groups)
        totals["skipped_share"] = _ratios(totals["skipped"], totals["sentences"])
        totals["mean_rating"] = _ratios(totals["rating"], totals["rated"])
        totals["urgency"] = [group.urgency for group in groups]
        totals["needs"] = list(map(_needs, zip(*(totals[need] for need in NEEDS), strict=True)))
        values = zip(*(group.values for group in groups), strict=True)
        return {name: totals[name] for name in self.totals} | {
            name: [None if value is _DIFFERS else value for value in column]
            for name, column in zip(self.columns, values, strict=True)
        }


def _needs(counts: Sequence[int]) -> list[Need]:
    return list(compress(NEEDS, counts))


def _ratios(parts: Sequence[float], wholes: Sequence[float]) -> list[float | None]:
    pairs = zip(parts, wholes, strict=True)
    return [round(part / whole, 4) if whole else None for part, whole in pairs]
