"""Keeps a few numbers for each post and remark, from which the findings are counted."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from math import nan, prod
from typing import Any

from subjx.errors import InputError
from subjx.findings.mentions import Mention, Mentions, Topic, find_mentions
from subjx.findings.names import student_names
from subjx.findings.posts import author_of, copy_key, fingerprint
from subjx.findings.quotes import Candidate, excerpt
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.fields import Field, members
from subjx.formats.rows.units import same_post
from subjx.job import Pipeline

MAX_BY_COLUMNS = 8
MAX_GROUPS = 50_000  # A group's number and a fingerprint must fit in 64 bits together.
MAX_GROUPS_OF_A_POST = 1_000
_LISTS = {list, tuple}

# What a post's text came to. A post of several cells has the highest of theirs.
NO_ANSWER, UNJUDGED, JUDGED = range(3)


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Which posts are counted, and how they are grouped."""

    by: Sequence[str] = ()
    since: datetime | None = None
    until: datetime | None = None
    include_staff: bool = False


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
        self._grouping = Grouping()
        self.groups = self._grouping.numbers
        self.topics = defaultdict[Topic, Mentions](Mentions)
        self.entries: dict[str, array[Any]] = {
            "post": array("i"),
            "group": array("i"),
            "time": array("d"),
            "author": array("q"),
            "copy": array("q"),
            "rating": array("f"),
            "state": array("b"),
        }
        """One for each post in each of its groups. No author is 0, and no rating NaN.

        Times are kept only with `since`, when every post that is tallied has one.
        """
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

    def add(self, post: Post, values: Sequence[object], found: Sequence[Mention] | None) -> None:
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
            for topic, phrase, wording, score, place in found or ():
                mentions = self.topics[topic]
                mentions.entries.append(entry)
                mentions.phrases.append(phrase)
                mentions.encoded_wordings += wording
                if quotable and (shortlist := mentions.quotes[group]).wants(score):
                    sentence = excerpt(post, place)
                    shortlist.add(Candidate(score, self.posts, phrase, *sentence, str(post.id)))

    def _enter(self, post: Post, group: int, author: str | None, copy: int, state: int) -> int:
        posts, groups, times, authors, copies, ratings, states = self.entries.values()
        entry = self._entry_in.setdefault(group, len(posts))
        if entry < len(posts):
            copies[entry] = (copies[entry] + copy) % (1 << 62)
            states[entry] = max(states[entry], state)
        else:
            posts.append(self.posts)
            groups.append(group)
            if self.scope.since and post.time:
                times.append(post.time.timestamp())
            authors.append(fingerprint(author) if author else 0)
            copies.append(copy)
            ratings.append(nan if post.rating is None else post.rating)
            states.append(state)
        return entry

    def merge(self, other: "Tally") -> None:
        groups = [self._grouping.number(values) for values in other.groups]
        for topic, mentions in other.topics.items():
            self.topics[topic].merge(mentions, len(self.entries["post"]), self.posts, groups)
        renumbered: dict[str, Iterable[int]] = {
            "post": (self.posts + post for post in other.entries["post"]),
            "group": (groups[group] for group in other.entries["group"]),
        }
        for name, column in other.entries.items():
            self.entries[name].extend(renumbered.get(name, column))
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
    with closing(pipeline.run(tally.select(posts), find_mentions, carried=fields)) as batches:
        for done in batches:
            tally.corrections_used.update(done.used)
            for post, found, *values in zip(
                done.posts, done.result, *done.batch.carried, strict=True
            ):
                tally.add(post, values, found)
    return tally
