"""Keeps a few numbers for each post and remark, from which the findings are counted."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import product
from math import nan, prod
from typing import Any

from subjx.errors import InputError
from subjx.findings.names import student_names
from subjx.findings.phrases import phrase_of
from subjx.findings.posts import author_of, copy_key, fingerprint, same_post
from subjx.findings.quotes import KEPT, Candidate, Place, excerpt, fitness, keep
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.fields import Field, members
from subjx.job import JudgedBatch, Pipeline
from subjx.results import RemarkKind

MAX_BY_COLUMNS = 8
MAX_GROUPS = 50_000
MAX_GROUPS_OF_A_POST = 1_000
_LISTS = {list, tuple}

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


# A remark as a worker sends it back: its topic, its phrase's key and wording, and as a quote its
# score, its words and its place. A plain tuple is several times quicker to make and to pickle.
_Found = tuple[Topic, int, str, float, str, Place]


class Grouping:
    """Numbers the groups that posts are in, within the limits."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, ...], int] = {}

    def of(self, post: Post, values: Sequence[object]) -> list[int]:
        if _LISTS.isdisjoint(map(type, values)):
            return [self.number(tuple([cell_text(value).strip() for value in values]))]
        choices = [[cell_text(one).strip() for one in members(value)] for value in values]
        if prod(map(len, choices)) > MAX_GROUPS_OF_A_POST:
            raise InputError(
                f"{post.source}, row {post.row}: --by puts this post in more than "
                f"{MAX_GROUPS_OF_A_POST:,} groups; choose other columns."
            )
        return list(map(self.number, product(*choices)))

    def number(self, values: tuple[str, ...]) -> int:
        number = self.numbers.setdefault(values, len(self.numbers))
        if number >= MAX_GROUPS:
            raise InputError(
                f"--by gives more than the limit of {MAX_GROUPS:,} groups: choose a column with "
                "fewer values, or narrow the input with --only."
            )
        return number


class Tally:
    """Tallies of different files merge into the tally of them all."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # Each maps a value to the number by which the columns below refer to it.
        self._grouping = Grouping()
        self.groups = self._grouping.numbers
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
        self.quotes = defaultdict[tuple[int, int], list[Candidate]](list)
        """The best few for each group and topic."""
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
        for group in self._grouping.of(post, values):
            entry = self._enter(post, group, author, copy, state)
            for topic, phrase, wording, score, words, place in found or ():
                number = self.topics.setdefault(topic, len(self.topics))
                self._add_remark(entry, number, phrase, wording)
                kept = self.quotes[group, number]
                if quotable and (len(kept) < KEPT or score > kept[-1].score):
                    keep(
                        kept,
                        Candidate(score, *excerpt(post, place), words, phrase, self.posts, post.id),
                    )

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

    def _add_remark(self, entry: int, topic: int, phrase: int, wording: str) -> None:
        entries, topics, phrases, wordings = self.remarks.values()
        entries.append(entry)
        topics.append(topic)
        phrases.append(phrase)
        wordings.append(self.wordings.setdefault(wording, len(self.wordings)))

    def merge(self, other: "Tally") -> None:
        groups = [self._grouping.number(values) for values in other.groups]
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
                renumbered = candidate._replace(post=candidate.post + self.posts)
                keep(self.quotes[groups[group], topics[topic]], renumbered)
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


_phrase_number = lru_cache(maxsize=1 << 12)(fingerprint)


def _find(judged: JudgedBatch) -> list[list[_Found] | None]:
    """Each post's remarks, or None if it has no sentence that was judged."""
    batch, verdicts = judged.posts, judged.verdicts
    found: list[list[_Found] | None] = [None] * len(batch.texts)
    for row, post in enumerate(verdicts.post):
        if verdicts.label[row] == "skipped":
            continue
        if (own := found[post]) is None:
            own = found[post] = []
        if remarks := verdicts.remarks[row]:
            title = batch.frames[post].title if verdicts.sentence[row] == 0 else ""
            text = title or batch.texts[post]
            fit = fitness(verdicts.text[row], remarks)
            for remark in remarks:
                phrase = phrase_of(remark, text)
                key, wording = (_phrase_number(phrase.key), phrase.wording) if phrase else (0, "")
                place = bool(title), verdicts.start[row], verdicts.end[row], remark.start
                topic, score = (remark.theme, remark.kind), remark.probability * fit
                own.append((topic, key, wording, score, remark.words, place))
    return found
