"""Posts gathered into batches of plain columns, which are cheap to send to another process."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from subjx.formats.post import Post
from subjx.formats.rows.fields import Field
from subjx.parallel.batching import BATCH_SIZE, ITEM_OVERHEAD
from subjx.results import Frame, Verdicts

if TYPE_CHECKING:
    from subjx.formats.corrections import Correction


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
    authors: str = ""
    """The authors so far, in one text, if corrections with masked names need them."""


class JudgedBatch(NamedTuple):
    posts: PostBatch
    verdicts: Verdicts
    """`verdicts.post` gives the position of each sentence's post in `posts` and `urgency`."""
    urgency: list[float | None]
    matched: dict[int, "Correction"]
    """The user's correction of each row of `verdicts` that has one."""
    corrected: dict[int, list[str]]
    """For each row that a correction was applied to, the fields that the user set."""


def post_batches(
    posts: Iterable[Post], facts: Sequence[str], carried: Sequence[Field]
) -> Iterator[tuple[list[Post], PostBatch]]:
    """Each batch, both as it was read and as columns."""
    last = None
    for group in _groups(posts):
        presplit = group[0].sentence is not None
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


def _groups(posts: Iterable[Post]) -> Iterator[list[Post]]:
    """The cells of one row stay together, and whole posts apart from numbered sentences."""
    group: list[Post] = []
    size, whole = 0, True
    for post in posts:
        if (post.sentence is None) is not whole or (
            size >= BATCH_SIZE and not (post.text_columns > 1 and post.row == group[-1].row)
        ):
            if group:
                yield group
            group, size, whole = [], 0, post.sentence is None
        group.append(post)
        size += len(post.text) + ITEM_OVERHEAD
    if group:
        yield group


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
