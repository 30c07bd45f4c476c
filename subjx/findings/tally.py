"""Keeps a few numbers for each post and remark, from which the findings are counted."""

import re
from array import array
from bisect import insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from math import nan, prod
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.findings.names import student_names
from subjx.findings.phrases import phrase_of
from subjx.findings.posts import author_of, copy_key, fingerprint, same_post
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.fields import Field, members
from subjx.job import JudgedBatch, Pipeline
from subjx.results import RemarkKind

MAX_BY_COLUMNS = 8
MAX_GROUPS = 50_000
MAX_GROUPS_OF_A_POST = 1_000

_QUOTES_KEPT = 5
_GOOD_QUOTE = range(10, 81)
_LONGEST_QUOTE = 200
_CONTEXT = 24
_LATIN = re.compile(r"[0-9A-Za-z０-９]")

Topic = tuple[str, RemarkKind]
"""A theme and a kind."""

# What a post's text came to. A post of several cells has the highest of theirs.
NO_ANSWER, UNJUDGED, JUDGED = range(3)


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Which posts are counted, and how they are grouped."""

    by: Sequence[str] = ()
    since: datetime | None = None
    until: datetime | None = None
    include_staff: bool = False


class Candidate(NamedTuple):
    """A sentence that may be quoted: `context[start:end]`."""

    score: float
    context: str
    """Enough around it to hold the label of a password in it."""
    start: int
    end: int
    phrase: int
    id: str | int

    @property
    def text(self) -> str:
        return self.context[self.start : self.end]


class _Found(NamedTuple):
    """A remark, as a worker sends it back."""

    topic: Topic
    phrase: int
    wording: str
    score: float
    in_title: bool
    start: int
    end: int


class Tally:
    """Tallies of different files merge into the tally of them all."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # Each maps a value to the number by which the columns below refer to it.
        self.groups: dict[tuple[str, ...], int] = {}
        self.topics: dict[Topic, int] = {}
        self.wordings: dict[str, int] = {"": 0}
        self.entries: dict[str, array[Any]] = {
            "post": array("i"),
            "group": array("i"),
            "time": array("d"),
            "author": array("q"),
            "copy": array("q"),
            "rating": array("d"),
            "state": array("b"),
        }
        """One for each post in each of its groups. An unknown author is 0, another unknown NaN."""
        self.remarks = {
            "entry": array("i"),
            "topic": array("i"),
            "phrase": array("q"),
            "wording": array("i"),
        }
        self.quotes: dict[tuple[int, int], list[Candidate]] = {}
        """The best few for each group and topic, worst first."""
        self.names: set[str] = set()
        self.left_out = Counter[str]()
        self.corrections_used = Counter[int]()
        self.posts = 0
        self.last_time: datetime | None = None
        self._last: Post | None = None
        self._entry_in: dict[int, int] = {}

    def select(self, posts: Iterable[Post]) -> Iterator[Post]:
        """Pass on the posts worth judging, and note the others' number and everyone's names."""
        since, until = self.scope.since, self.scope.until
        # The period before is no longer than this, wherever the export turns out to end.
        earliest = since and since.timestamp() * 2 - (until or datetime.now(UTC)).timestamp()
        last = None
        for post in posts:
            self.names.update(student_names(post))
            reason, time = None, post.time
            if time and (self.last_time is None or time > self.last_time):
                self.last_time = time
            if since or until:
                if time is None:
                    reason = "undated"
                elif (until and time >= until) or (earliest and time.timestamp() < earliest):
                    reason = "outside"
            if post.staff and not reason and not self.scope.include_staff:
                reason = "outside" if since and time and time < since else "staff"
            if reason is None:
                yield post
            elif not same_post(last, post):
                self.left_out[reason] += 1
            last = post

    def add(self, post: Post, values: Sequence[object], found: Sequence[_Found] | None) -> None:
        """Add a cell of text with its `by` values. `found` is None if none of it was judged."""
        if not same_post(self._last, post):
            self.posts += 1
            self._entry_in.clear()
        self._last = post
        state = NO_ANSWER if post.no_answer else UNJUDGED if found is None else JUDGED
        author = author_of(post)
        copy = copy_key([post.text], post.title) if author and state == JUDGED else 0
        quotable = not (self.scope.since and post.time and post.time < self.scope.since)
        for group in self._groups_of(post, values):
            entry = self._enter(post, group, author, copy, state)
            for remark in found or ():
                topic = self.topics.setdefault(remark.topic, len(self.topics))
                self._add_remark(entry, topic, remark)
                kept = self.quotes.setdefault((group, topic), [])
                if quotable and (len(kept) < _QUOTES_KEPT or remark.score > kept[0].score):
                    _keep(kept, _candidate(post, remark))

    def _groups_of(self, post: Post, values: Sequence[object]) -> list[int]:
        if not any(isinstance(value, list | tuple) for value in values):
            return [self._group(tuple([cell_text(value).strip() for value in values]))]
        choices = [[cell_text(one).strip() for one in members(value)] for value in values]
        if prod(map(len, choices)) > MAX_GROUPS_OF_A_POST:
            raise InputError(
                f"{post.source}, row {post.row}: --by puts this post in more than "
                f"{MAX_GROUPS_OF_A_POST:,} groups; choose other columns."
            )
        return list(map(self._group, product(*choices)))

    def _group(self, values: tuple[str, ...]) -> int:
        number = self.groups.setdefault(values, len(self.groups))
        if number >= MAX_GROUPS:
            raise InputError(
                f"--by gives more than the limit of {MAX_GROUPS:,} groups: choose a column with "
                "fewer values, or narrow the input with --only."
            )
        return number

    def _enter(self, post: Post, group: int, author: str | None, copy: int, state: int) -> int:
        posts, groups, times, authors, copies, ratings, states = self.entries.values()
        entry = self._entry_in.setdefault(group, len(posts))
        if entry < len(posts):
            copies[entry] = (copies[entry] + copy) % (1 << 62)
            states[entry] = max(states[entry], state)
        else:
            posts.append(self.posts)
            groups.append(group)
            times.append(post.time.timestamp() if post.time else nan)
            authors.append(fingerprint(author) if author else 0)
            copies.append(copy)
            ratings.append(nan if post.rating is None else post.rating)
            states.append(state)
        return entry

    def _add_remark(self, entry: int, topic: int, remark: _Found) -> None:
        entries, topics, phrases, wordings = self.remarks.values()
        entries.append(entry)
        topics.append(topic)
        phrases.append(remark.phrase)
        wordings.append(self.wordings.setdefault(remark.wording, len(self.wordings)))

    def merge(self, other: "Tally") -> None:
        groups = [self._group(values) for values in other.groups]
        topics = [self.topics.setdefault(topic, len(self.topics)) for topic in other.topics]
        wordings = [self.wordings.setdefault(text, len(self.wordings)) for text in other.wordings]
        renumber = {
            "post": self.posts.__add__,
            "entry": len(self.entries["post"]).__add__,
            "group": groups.__getitem__,
            "topic": topics.__getitem__,
            "wording": wordings.__getitem__,
        }
        for ours, theirs in ((self.entries, other.entries), (self.remarks, other.remarks)):
            for name, column in theirs.items():
                ours[name].extend(map(renumber[name], column) if name in renumber else column)
        for (group, topic), candidates in other.quotes.items():
            for candidate in candidates:
                _keep(self.quotes.setdefault((groups[group], topics[topic]), []), candidate)
        self.names |= other.names
        self.left_out += other.left_out
        self.corrections_used += other.corrections_used
        self.posts += other.posts
        self.last_time = max(filter(None, (self.last_time, other.last_time)), default=None)


def tally_posts(posts: Iterable[Post], pipeline: Pipeline, scope: Scope) -> Tally:
    if len(scope.by) > MAX_BY_COLUMNS:
        raise InputError(f"--by takes at most {MAX_BY_COLUMNS} columns: drop some.")
    tally = Tally(scope)
    fields = [Field(name, "--by") for name in scope.by]
    with closing(pipeline.run(tally.select(posts), _find, carried=fields)) as batches:
        for done in batches:
            tally.corrections_used.update(done.used)
            for post, found, *values in zip(
                done.posts, done.result, *done.batch.carried, strict=True
            ):
                tally.add(post, values, found)
    return tally


def _find(judged: JudgedBatch) -> list[list[_Found] | None]:
    """Each post's remarks, or None if it has no sentence that was judged."""
    batch, verdicts = judged.posts, judged.verdicts
    found: list[list[_Found] | None] = [None] * len(batch.texts)
    for row, post in enumerate(verdicts.post):
        if verdicts.label[row] == "skipped":
            continue
        if (own := found[post]) is None:
            own = found[post] = []
        for remark in verdicts.remarks[row]:
            in_title = verdicts.sentence[row] == 0 and bool(batch.frames[post].title)
            phrase = phrase_of(remark, batch.frames[post].title if in_title else batch.texts[post])
            start, end = verdicts.start[row], verdicts.end[row]
            # A very short sentence adds nothing to its phrase, and a long one buries it.
            score = remark.probability * (1 if end - start in _GOOD_QUOTE else 0.75)
            if end - start > _LONGEST_QUOTE:
                start = max(start, remark.start - _LONGEST_QUOTE // 2)
                end = min(end, start + _LONGEST_QUOTE)
                score /= 2
            key, wording = (fingerprint(phrase.key), phrase.wording) if phrase else (0, "")
            own.append(
                _Found((remark.theme, remark.kind), key, wording, score, in_title, start, end)
            )
    return found


def _candidate(post: Post, remark: _Found) -> Candidate:
    text = (post.title or "") if remark.in_title else post.text
    start, end = remark.start, remark.end
    margin = _CONTEXT if _LATIN.search(text, max(0, start - 1), end + 1) else 0
    first = max(0, start - margin)
    context = text[first : end + margin]
    return Candidate(remark.score, context, start - first, end - first, remark.phrase, post.id)


def _keep(kept: list[Candidate], candidate: Candidate) -> None:
    text = candidate.text
    if not any(text in other.context for other in kept):
        insort(kept, candidate, key=lambda quote: quote.score)
        del kept[:-_QUOTES_KEPT]
