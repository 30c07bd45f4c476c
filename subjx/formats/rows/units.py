"""Which cells count as one post, wherever posts are counted."""

import re
from functools import lru_cache

from subjx.formats.post import Post
from subjx.formats.rows.columns import family_key

_REVIEW = re.compile("评价|评论|评语|短评|留言|review|comment")


def same_post(before: Post | None, post: Post) -> bool:
    """Whether `post` is another cell of the row before it, or another sentence of that post."""
    if before is None or before.id != post.id or before.source != post.source:
        return False
    if post.sentence is not None:
        return True
    if before.row != post.row or before.column == post.column:
        return False
    return post.author is not None or not _hold_different_reviews(before.column, post.column)


@lru_cache(maxsize=1024)
def _hold_different_reviews(heading: str, next_heading: str) -> bool:
    """A course's row may have a column headed 评价 for each student who reviewed it."""
    family = family_key(heading)
    return family == family_key(next_heading) and bool(_REVIEW.search(family))
