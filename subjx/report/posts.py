"""What the page holds of each post apart from its text, as columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from subjx.errors import InputError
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
from subjx.formats.reading import ReadOptions
from subjx.formats.rows.fields import Field

# A browser has to hold the whole page, which takes about 200 MB for a million sentences.
MAX_CHARACTERS = 100_000_000
MAX_SENTENCES = 2_000_000


class Held(Enum):
    """How much of a post goes into the page."""

    WHOLE = 1
    COUNTS = 2
    """Only its themes and kinds, for the comparison with the period before."""
    NOTHING = 3


@dataclass(frozen=True)
class Selection:
    """The posts that the user asked for. The inbox needs the others too, for their replies."""

    reading: ReadOptions
    earliest: datetime | None = None
    """The start of the period before."""

    @property
    def takes_all(self) -> bool:
        return not (self.reading.since or self.reading.until or self.reading.exclude_staff)

    def of(self, time: datetime | None, staff: bool | None) -> Held:
        since = self.reading.since
        if staff and self.reading.exclude_staff:
            return Held.NOTHING
        if self.reading.in_period(time):
            return Held.WHOLE
        is_before = time and since and self.earliest and self.earliest <= time < since
        return Held.COUNTS if is_before else Held.NOTHING


class Export:
    """Every post that was read, less the input columns that the page has no use for.

    All of it is read first, because a name must be masked even before its owner has posted.
    """

    def __init__(
        self, posts: Iterable[Post], by: Sequence[str], keep: Sequence[str], url: str | None
    ) -> None:
        self.by, self.keep = list(by), list(keep)
        self.cells: list[Post] = []
        """A post of several columns, or one that is already split, has several."""
        self.starts: list[int] = []
        """Each post's first cell. The lists below also have an entry for each post."""
        self.groups: list[tuple[int, ...]] = []
        self.kept: list[list[str]] = [[] for _ in keep]
        self.links: dict[int, str] = {}
        self.names: set[str] = set()
        self.grouping = Grouping()
        self._read(_within_limit(posts), url)

    def _read(self, posts: Iterable[Post], url: str | None) -> None:
        by = [Field(name, "--by") for name in self.by]
        keep = [Field(name, "--keep") for name in self.keep]
        shared: dict[Any, Any] = {}
        courses: dict[Any, dict[str, Any]] = {}
        last = None
        for post in posts:
            column = course_column(tuple(post.fields))
            course = post.fields[column] if column else None
            if column and not self.by:
                self.by = [column]
            if not same_post(last, post):
                values = [field.value(post) for field in by] or [course]
                groups = tuple(self.grouping.of(post, values))
                self.groups.append(shared.setdefault(groups, groups))
                self.names.update(student_names(post))
                for kept, field in zip(self.kept, keep, strict=True):
                    kept.append(field.text(post))
                if url and (address := link(url, post)):
                    self.links[len(self.starts)] = address
                self.starts.append(len(self.cells))
            # The inbox tells faults apart by course.
            post.fields = courses.setdefault(str(course), {"course": course})
            self.cells.append(last := post)
        for field in (*by, *keep):
            field.require()

    def cells_of_posts(self) -> Iterator[list[Post]]:
        return (self.cells[start:end] for start, end in pairwise([*self.starts, len(self.cells)]))


class PostTable:
    """The posts that the page holds, in the export's order."""

    def __init__(self, export: Export, selection: Selection, masker: Masker | None) -> None:
        self._export, self._masker = export, masker
        self._all = [export.cells[start] for start in export.starts]
        held = [Held.WHOLE] * len(self._all)
        if not selection.takes_all:
            held = [selection.of(post.time, post.staff) for post in self._all]
        self.numbers = [number for number, how in enumerate(held) if how is not Held.NOTHING]
        """Their positions among all the posts of the export."""
        self._is_whole = [held[number] is Held.WHOLE for number in self.numbers]
        self.left_out = len(held) - sum(self._is_whole)
        self.withheld_links = 0

    def columns(self, questions: Sequence[str]) -> dict[str, Any]:
        export = self._export
        posts = [self._all[number] for number in self.numbers]
        group_sets: dict[tuple[int, ...], int] = {}
        groups = [group_sets.setdefault(export.groups[n], len(group_sets)) for n in self.numbers]
        used = {group: None for members in group_sets for group in members}
        renumbered = {group: at for at, group in enumerate(used)}
        values = list(export.grouping.numbers)
        threads, thread_of = self._threads()
        mask_id = self._masker.mask_id if self._masker else str
        return {
            "by": export.by,
            "keep": export.keep,
            "groups": [list(map(self._value, export.by, values[group])) for group in used],
            "groupSets": [[renumbered[group] for group in members] for members in group_sets],
            "threads": threads,
            "links": self._links(),
            **self._copies(questions),
            "posts": {
                "id": [
                    mask_id(post.id) if is_whole else ""
                    for post, is_whole in zip(posts, self._is_whole, strict=True)
                ],
                "thread": thread_of,
                "parent": self._parents(),
                "groups": groups,
                "time": [clock_seconds(post.time) for post in posts],
                "staff": [int(bool(post.staff)) for post in posts],
                "rating": [post.rating for post in posts],
                "kept": list(map(self._kept, export.keep, export.kept)),
            },
        }

    def _whole(self) -> Iterator[tuple[int, int]]:
        """The position in the page, and in the export, of each post that is shown."""
        return ((at, number) for at, number in enumerate(self.numbers) if self._is_whole[at])

    def _value(self, column: str, value: str) -> str:
        return self._masker.mask_group(column, value) if self._masker else value

    def _kept(self, column: str, values: Sequence[str]) -> list[str]:
        kept = [""] * len(self.numbers)
        for at, number in self._whole():
            kept[at] = self._value(column, values[number])
        return kept

    def _links(self) -> dict[int, str]:
        """An address that holds a personal detail is left out, since masked it leads nowhere."""
        links, masker = self._export.links, self._masker
        own = {at: links[number] for at, number in self._whole() if number in links}
        safe = {at: url for at, url in own.items() if not (masker and masker.spans(unquote(url)))}
        self.withheld_links = len(own) - len(safe)
        return safe

    def _threads(self) -> tuple[dict[str, list[Any]], list[int | None]]:
        keys = _thread_keys(self._all)
        sizes = Counter(keys)
        titles = {
            key: post.title
            for key, post in zip(reversed(keys), reversed(self._all), strict=True)
            if post.title
        }
        numbers: dict[Any, int] = {}
        thread_of: list[int | None] = [None] * len(self.numbers)
        for at, number in self._whole():
            if keys[number] is not None:
                thread_of[at] = numbers.setdefault(keys[number], len(numbers))
        mask = self._masker.mask if self._masker else str
        threads: dict[str, list[Any]] = {
            "title": [mask(titles.get(key, "")) for key in numbers],
            "size": [sizes[key] for key in numbers],
        }
        return threads, thread_of

    def _parents(self) -> list[int | None]:
        parents: list[int | None] = [None] * len(self.numbers)
        wanted = {post.parent for post in self._all} - {None}
        found = {}
        for at, number in self._whole() if wanted else ():
            post = self._all[number]
            if str(post.id) in wanted:
                found[post.source, post.thread, str(post.id)] = at
        for at, number in self._whole() if found else ():
            post = self._all[number]
            parents[at] = found.get((post.source, post.thread, post.parent or ""))
        return parents

    def _copies(self, questions: Sequence[str]) -> dict[str, Any]:
        """For each post that its author repeated, the first of them; and likewise each answer.

        The page is told no more than that about who wrote what.
        """
        authors = [author_of(self._all[number]) for number in self.numbers]
        posts_by = Counter(authors)
        starts = [*self._export.starts, len(self._export.cells)]
        firsts: dict[int, int] = {}
        copies: dict[str | None, dict[int, int]] = {name: {} for name in (None, *questions)}
        for at, (number, author) in enumerate(zip(self.numbers, authors, strict=True)):
            if author is None or posts_by[author] == 1:
                continue
            keys = Counter[str | None]()
            for cell in self._export.cells[starts[number] : starts[number + 1]]:
                if not cell.no_answer:
                    key = copy_key([cell.text], cell.title)
                    keys[None] += key
                    if questions:
                        keys[cell.column] += key
            for question, key in keys.items():
                if (first := firsts.setdefault(hash((author, question, key)), at)) != at:
                    copies[question][first] = copies[question][at] = first
        return {"copies": copies.pop(None), "copiesOfAnswers": list(copies.values())}


def _thread_keys(posts: Sequence[Post]) -> list[tuple[str, str] | None]:
    """Without a column of threads, a reply shares the thread of the post that it answers."""
    answered = {(post.source, post.parent) for post in posts if post.parent and not post.thread}
    roots: dict[tuple[str, str], tuple[str, str]] = {}
    shared: dict[Any, Any] = {}
    keys = []
    for post in posts:
        key = None if post.thread is None else (post.source, post.thread)
        if key is None and answered:
            own, parent = (post.source, str(post.id)), (post.source, post.parent or str(post.id))
            key = roots[own] = roots.get(parent, parent)
        keys.append(shared.setdefault(key, key))
    return keys


def clock_seconds(time: datetime | None) -> int | None:
    """Seconds since 1970 on the clock of its zone, which is what the page shows and filters by."""
    if time is None:
        return None
    days = time.toordinal() - _EPOCH
    return ((days * 24 + time.hour) * 60 + time.minute) * 60 + time.second


_EPOCH = datetime(1970, 1, 1).toordinal()


def _within_limit(posts: Iterable[Post]) -> Iterator[Post]:
    characters = 0
    for count, post in enumerate(posts, 1):
        characters += len(post.text)
        if characters > MAX_CHARACTERS:
            raise too_large(post, f"{MAX_CHARACTERS:,} characters")
        if count > MAX_SENTENCES:
            raise too_large(post, f"{MAX_SENTENCES:,} sentences")
        yield post


def too_large(post: Post, limit: str) -> InputError:
    return InputError(
        f"{post.source}, row {post.row}: a report holds at most {limit}; "
        "make one report for each part of the export, or use `subjx findings`."
    )
