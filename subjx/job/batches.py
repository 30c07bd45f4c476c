"""Posts gathered into batches of plain columns, which are cheap to send to another process."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from subjx.errors import InputError
from subjx.formats.post import Post
from subjx.formats.rows.columns import find_column
from subjx.parallel.batching import batched_by_size

# What the readers know about a post whatever the export calls it, and the attribute that has it.
_COMMON = {
    "file": "source",
    "thread": "thread",
    "title": "title",
    "parent": "parent",
    "time": "time",
    "author": "author",
}
_BATCHES_HELD_BACK = 20
_NAMES_LISTED = 30


class Carried(NamedTuple):
    """A value that goes from each post to its records."""

    name: str
    requested: bool = True
    """Named by the user: it must exist, and an input column of that name is what is meant."""


class PostBatch(NamedTuple):
    ids: list[str | int]
    texts: list[str]
    numbers: list[int | None] | None
    """The sentence numbers, if the input is already split into sentences."""
    continues: list[bool]
    """Whether each text is a further sentence of the post before it."""
    carried: list[list[Any]]


def post_batches(posts: Iterable[Post], carried: Sequence[Carried]) -> Iterator[PostBatch]:
    """Batch the posts, and fail if a requested column is in none of them.

    A JSON field may first appear on any row, so only the end of the input proves it absent.
    Batches are held back for a while, so that a slip of the keyboard rarely prints any results.
    """
    missing = [column.name for column in carried if column.requested]
    available: dict[str, None] = {}
    held: list[PostBatch] = []
    last = None
    for number, (presplit, group) in enumerate(_grouped(posts)):
        if missing:
            available.update(_available(group))
            missing = [name for name in missing if find_column(list(available), name) is None]
        held.append(
            PostBatch(
                [post.id for post in group],
                [post.text for post in group],
                [post.sentence for post in group] if presplit else None,
                list(map(_continues, [last, *group], group)) if presplit else [False] * len(group),
                [_values(group, column) for column in carried],
            )
        )
        last = group[-1]
        if not missing or number >= _BATCHES_HELD_BACK:
            yield from held
            held.clear()
    if missing and available:
        names = ", ".join(map(repr, list(available)[:_NAMES_LISTED]))
        raise InputError(f"The input has no column {missing[0]!r}: choose from {names}.")


def _grouped(posts: Iterable[Post]) -> Iterator[tuple[bool, list[Post]]]:
    for presplit, run in groupby(posts, lambda post: post.sentence is not None):
        for group in batched_by_size(run, lambda post: len(post.text)):
            yield presplit, group


def _continues(before: Post | None, post: Post) -> bool:
    return before is not None and (before.source, before.id) == (post.source, post.id)


def _available(posts: Sequence[Post]) -> dict[str, None]:
    own = [name for post in posts for name in post.fields]
    common = [
        name
        for name, attribute in _COMMON.items()
        if any(getattr(post, attribute) is not None for post in posts)
    ]
    return dict.fromkeys(own + common)


def _values(posts: Sequence[Post], column: Carried) -> list[Any]:
    common = find_column(list(_COMMON), column.name)
    values = list(map(attrgetter(_COMMON[common]), posts)) if common else [None] * len(posts)
    if column.requested:
        spellings: dict[tuple[str, ...], str | None] = {}
        for index, post in enumerate(posts):
            names = tuple(post.fields)
            if names not in spellings:
                exact = column.name in names
                spellings[names] = column.name if exact else find_column(names, column.name)
            if (name := spellings[names]) is not None:
                values[index] = post.fields[name]
    return values
