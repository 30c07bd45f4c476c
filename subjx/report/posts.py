"""What the page holds of each post apart from its text, as columns."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from urllib.parse import unquote

import numpy as np

from subjx.findings import (
    Grouping,
    Masker,
    author_of,
    copy_key,
    course_column,
    link,
    same_post,
    student_names,
)
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.fields import Field
from subjx.report.selection import Held

_EPOCH = datetime(1970, 1, 1).toordinal()


class PostTable:
    """Takes every cell of an export, and keeps the posts that the page holds.

    A post of several columns, or one that is already split, comes as several cells.
    """

    def __init__(self, by: Sequence[str], keep: Sequence[str], url: str | None) -> None:
        self.by, self.keep = list(by), list(keep)
        self.fields = [Field(name, "--by") for name in by] + [
            Field(name, "--keep") for name in keep
        ]
        self.names: set[str] = set()
        self.questions: dict[str, int] = {}
        """Each column of text, where several are read."""
        self.threads = _Threads()
        self.left_out = self.withheld_links = self.sentences = 0
        self._url, self._groups_by_course = url, not by
        self._grouping = Grouping()
        self._group_sets: dict[tuple[int, ...], int] = {}
        self._copies = _Copies()
        self._cells = 0
        self._last: Post | None = None
        # These have an entry for each post that is held.
        self.first_cells = array("i")
        self._ids: list[str | int] = []
        self._kept: list[list[str]] = [[] for _ in keep]
        self._links: dict[int, str] = {}
        self._first, self._groups, self._staff = array("i"), array("i"), array("b")
        self._urgency = array("d")
        self._times: list[int | None] = []
        self._ratings: list[float | None] = []

    def add(
        self, cell: Post, held: Held, values: Sequence[Any], sentences: int, urgency: float
    ) -> None:
        """`values` are those of `fields`, and `sentences` is how many the page holds of it."""
        if not same_post(self._last, cell):
            self.names.update(student_names(cell))
            self.left_out += held is not Held.WHOLE
            self.threads.add(cell, held)
            if held is not Held.NOTHING:
                self._add_post(cell, held is Held.WHOLE, values)
        if held is not Held.NOTHING:
            if urgency > self._urgency[-1]:
                self._urgency[-1] = urgency
            if cell.text_columns > 1:
                self.questions.setdefault(cell.column, len(self.questions))
            self._copies.add(len(self._ids) - 1, cell, self.questions.get(cell.column))
        self.sentences += sentences
        self._cells += 1
        self._last = cell

    def _add_post(self, post: Post, is_shown: bool, values: Sequence[Any]) -> None:
        by = values[: len(values) - len(self.keep)]
        for kept, value in zip(self._kept, values[len(by) :], strict=True):
            kept.append(cell_text(value).strip() if is_shown else "")
        if self._groups_by_course:
            column = course_column(tuple(post.fields))
            by = [post.fields[column] if column else None]
            if column and not self.by:
                self.by = [column]
        self._groups.append(self._group_set(post, by))
        self._first.append(self.sentences)
        self._times.append(clock_seconds(post.time))
        self._staff.append(bool(post.staff))
        self._ratings.append(post.rating if is_shown else None)
        self._urgency.append(0)
        if self._url and is_shown and (address := link(self._url, post)):
            self._links[len(self._ids)] = address
        self._ids.append(post.id if is_shown else "")
        self.first_cells.append(self._cells)

    def _group_set(self, post: Post, values: Sequence[Any]) -> int:
        groups = tuple(self._grouping.of(post, values))
        return self._group_sets.setdefault(groups, len(self._group_sets))

    @property
    def is_forum(self) -> bool:
        return self.threads.exist or any(self._staff)

    def columns(self, masker: Masker | None) -> dict[str, Any]:
        def value(column: str, text: str) -> str:
            return masker.mask_group(column, text) if masker else text

        # An address that holds a personal detail is left out, since masked it leads nowhere.
        links = {
            post: address
            for post, address in self._links.items()
            if not (masker and masker.spans(unquote(address)))
        }
        self.withheld_links = len(self._links) - len(links)
        threads, thread_of, parents = self.threads.columns(self._ids, masker)
        return {
            "by": self.by,
            "keep": self.keep,
            "groups": [list(map(value, self.by, values)) for values in self._grouping.numbers],
            "groupSets": list(self._group_sets),
            "questions": list(self.questions),
            "threads": threads,
            "links": links,
            **self._copies.columns(len(self.questions)),
            "posts": {
                "first": self._first.tolist(),
                "groups": self._groups.tolist(),
                "time": self._times,
                "staff": self._staff.tolist(),
                "rating": self._ratings,
                "urgency": self._urgency.tolist(),
                "id": list(map(masker.mask_id if masker else str, self._ids)),
                "thread": thread_of,
                "parent": parents,
                "kept": [
                    [value(column, text) for text in texts]
                    for column, texts in zip(self.keep, self._kept, strict=True)
                ],
            },
        }


class _Threads:
    def __init__(self) -> None:
        self.exist = False
        self._numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
        """For each file, by the id of a thread or, where it has none, of each of its posts."""
        self._titles: list[str | None] = []
        self._sizes = array("i")
        self._real: set[int] = set()
        """Those that are not just one post outside any thread."""
        self._thread_of: list[int | None] = []
        self._parents: list[str | None] = []

    def add(self, post: Post, held: Held) -> None:
        numbers, count = self._numbers[post.source], len(self._sizes)
        if post.thread is not None:
            thread = numbers.setdefault(post.thread, count)
        else:
            # Without a column of threads, a reply shares the thread of the post that it answers.
            thread = numbers.setdefault(f"\0{post.parent}", count) if post.parent else count
            numbers[f"\0{post.id}"] = thread
        if thread == count:
            self._titles.append(None)
            self._sizes.append(0)
        self._titles[thread] = self._titles[thread] or post.title
        self._sizes[thread] += 1
        if post.thread is not None or post.parent or post.title:
            self._real.add(thread)
            self.exist = self.exist or post.thread is not None or bool(post.parent)
        if held is not Held.NOTHING:
            self._thread_of.append(thread if held is Held.WHOLE else None)
            self._parents.append(post.parent)

    def columns(
        self, ids: Sequence[str | int], masker: Masker | None
    ) -> tuple[dict[str, Any], list[int | None], list[int | None]]:
        """The threads that have a post in the page, and each post's thread and parent."""
        numbers: dict[int, int] = {}
        thread_of: list[int | None] = [None] * len(ids)
        members = defaultdict[int, list[int]](list)
        for post, thread in enumerate(self._thread_of if self.exist else ()):
            if thread is not None and thread in self._real:
                thread_of[post] = numbers.setdefault(thread, len(numbers))
                members[thread].append(post)
        parents: list[int | None] = [None] * len(ids)
        for posts in members.values() if any(self._parents) else ():
            by_id: dict[str | None, int] = {str(ids[post]): post for post in posts}
            for post in posts:
                parents[post] = by_id.get(self._parents[post])
        mask = masker.mask if masker else str
        threads = {
            "title": [mask(self._titles[thread] or "") for thread in numbers],
            "size": [self._sizes[thread] for thread in numbers],
        }
        return threads, thread_of, parents


class _Copies:
    """Finds the posts, and the answers, that an author repeated.

    The page is told no more than that about who wrote what.
    """

    def __init__(self) -> None:
        self._posts = defaultdict[int | None, "array[int]"](lambda: array("i"))
        self._keys = defaultdict[int | None, "array[int]"](lambda: array("q"))

    def add(self, post: int, cell: Post, question: int | None) -> None:
        if cell.no_answer or not (author := author_of(cell)):
            return
        key = hash((author, copy_key([cell.text], cell.title))) >> 16
        for within in (None,) if question is None else (None, question):
            posts, keys = self._posts[within], self._keys[within]
            if posts and posts[-1] == post:
                keys[-1] += key
            else:
                posts.append(post)
                keys.append(key)

    def columns(self, questions: int) -> dict[str, Any]:
        return {
            "copies": self._firsts(None),
            "copiesOfAnswers": list(map(self._firsts, range(questions))),
        }

    def _firsts(self, question: int | None) -> dict[int, int]:
        """From each repeated post to the first of its kind."""
        posts = np.asarray(self._posts[question])
        _, firsts, kind, counts = np.unique(
            self._keys[question], return_index=True, return_inverse=True, return_counts=True
        )
        repeated = counts[kind] > 1
        pairs = posts[repeated].tolist(), posts[firsts[kind[repeated]]].tolist()
        return dict(zip(*pairs, strict=True))


def clock_seconds(time: datetime | None) -> int | None:
    """Seconds since 1970 on the clock of its zone, which is what the page shows and filters by."""
    if time is None:
        return None
    days = time.toordinal() - _EPOCH
    return ((days * 24 + time.hour) * 60 + time.minute) * 60 + time.second
