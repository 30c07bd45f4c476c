"""What counts as one writer, one text and one course."""

import re
from collections.abc import Iterable
from functools import lru_cache
from zlib import adler32, crc32

from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.columns import find_column

ANONYMOUS = re.compile(
    r"匿名\w{0,3}|佚名|[游遊访訪]客|\W*[无無空]?\W*|anonymous|unknown|guest", re.I
)
FINGERPRINT_BITS = 48
_COURSE_COLUMNS = ("course", "course_name", "course_id", "课程", "课程名", "课程名称")
_SAYS_NOTHING = 4
"""A text this short, such as 如题, is told from another by its title."""


def author_of(post: Post) -> str | None:
    """None also for 匿名用户 and the like, which many people share."""
    return post.author if post.author and not ANONYMOUS.fullmatch(post.author) else None


def copy_key(texts: Iterable[str], title: str | None = None) -> int:
    """The same for the same cells of text, white space aside. `title` is an opening post's."""
    text = "".join("\0".join(texts).split())
    return fingerprint(text + title if title and len(text) <= _SAYS_NOTHING else text)


def fingerprint(text: str) -> int:
    """Unlike `hash`, the same in every process; and small enough for JavaScript."""
    content = text.encode("utf-16-le", "surrogatepass")
    return crc32(content) << (FINGERPRINT_BITS - 32) ^ adler32(content)


def course_of(post: Post) -> str:
    column = course_column(tuple(post.fields))
    return cell_text(post.fields[column]) if column else ""


@lru_cache(maxsize=256)
def course_column(headings: tuple[str, ...]) -> str | None:
    return next(filter(None, (find_column(headings, name) for name in _COURSE_COLUMNS)), None)
