"""Posts gathered into batches of plain columns, which are cheap to send to another process."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from subjx.formats.post import Post
from subjx.formats.rows.fields import Field
from subjx.parallel.batching import batched_by_size
from subjx.results import Frame, Verdicts


class PostBatch(NamedTuple):
    """Each list has one entry for each post."""

    texts: list[str]
    frames: list[Frame]
    numbers: list[int | None] | None
    """The sentence numbers, if the input is already split into sentences."""
    continues: list[bool]
    """Whether it is a further sentence of the post before it, in input that is already split."""
    facts: dict[str, list[Any]]
    """The attributes of `Post` that were asked for, by name."""
    carried: list[list[Any]]
    """The values of each field that was asked for."""


class JudgedBatch(NamedTuple):
    posts: PostBatch
    verdicts: Verdicts
    """`verdicts.post` gives the position of each sentence's post in `posts` and `urgency`."""
    urgency: list[float | None]
    corrected: dict[int, list[str]]
    """For each row of `verdicts` that the user corrected, the fields that they set."""


def post_batches(
    posts: Iterable[Post], facts: Sequence[str], carried: Sequence[Field]
) -> Iterator[tuple[list[Post], PostBatch]]:
    """Each batch, both as it was read and as columns."""
    last = None
    for presplit, run in groupby(posts, lambda post: post.sentence is not None):
        for group in batched_by_size(run, lambda post: len(post.text)):
            batch = PostBatch(
                [post.text for post in group],
                _frames(group),
                [post.sentence for post in group] if presplit else None,
                list(map(_continues, [last, *group], group)) if presplit else [False] * len(group),
                {name: list(map(attrgetter(name), group)) for name in facts},
                [field.values(group) for field in carried],
            )
            last = group[-1]
            yield group, batch


def _frames(posts: Sequence[Post]) -> list[Frame]:
    return [
        _own_frame(post)
        if post.opens_thread or post.unjudged or post.no_answer
        else _shared_frame(post.column)
        for post in posts
    ]


def _own_frame(post: Post) -> Frame:
    title = post.title if post.opens_thread else None
    unjudged = [(0, len(post.text))] if post.no_answer else post.unjudged
    return Frame(title or "", post.column, unjudged)


@lru_cache(maxsize=1024)
def _shared_frame(question: str) -> Frame:
    return Frame(question=question)


def _continues(before: Post | None, post: Post) -> bool:
    return before is not None and (before.source, before.id) == (post.source, post.id)
