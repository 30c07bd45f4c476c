"""What a row says besides its text: its id, thread, title, time, author and so on."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

from subjx.formats.markup import title_text
from subjx.formats.options import ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.answers import rating
from subjx.formats.rows.cells import cell_text, identifier, is_set, reference, typed_text, unwrapped
from subjx.formats.rows.columns import columns_of_role
from subjx.formats.rows.layout import Layout
from subjx.formats.rows.threads import REPLY_PREFIX
from subjx.formats.rows.times import parse_time

_NAME_KEYS = ("name", "username", "display_name", "nickname", "screen_name")
_NOBODY = {"匿名", "匿名用户", "匿名用戶", "anonymous", "Anonymous", "(空)", "(跳过)"}
_UNSETTLED = re.compile("^[未不待]|^un|^not?\\b", re.IGNORECASE)


def describe(
    posts: Sequence[Post], layout: Layout, spreadsheet: bool, options: ReadOptions
) -> None:
    """Fill in each post from the columns that play a role."""
    roles = layout.roles
    records: list[Any] = [post.fields for post in posts]

    def cells(column: str | None) -> Iterator[tuple[Post, Any]]:
        return zip(posts, map(dict.get, records, repeat(column)) if column else (), strict=False)

    for post, value in cells(roles.get("id")):
        own = value if type(value) is str and not spreadsheet else identifier(value)
        if own is not None and own != "":
            post.id = own
    is_plain = options.markup == "plain"
    for post, value in cells(roles.get("title")):
        if value:
            subject = value if type(value) is str else cell_text(unwrapped(value))
            post.thread = post.title = _thread_title(subject, is_plain)
    for post, value in cells(roles.get("thread")):
        post.thread = reference(value) or post.title
    for post, value in cells(roles.get("parent")):
        if is_set(value) and (parent := reference(value)) not in ("-1", str(post.id)):
            post.parent = parent
    for post, value in cells(roles.get("author")):
        post.author = reference(value if type(value) is str else unwrapped(value, *_NAME_KEYS))
    if "time" in roles:
        order, zone = layout.date_order, options.zone
        for post, value in cells(roles["time"]):
            post.time = parse_time(unwrapped(value) if type(value) is dict else value, order, zone)
    readers: dict[str, tuple[str | None, Callable[[Any], Any] | None]] = {
        "staff": (roles.get("staff"), layout.is_staff),
        "accepted": (roles.get("accepted"), _is_yes),
        "opens_thread": (roles.get("opens"), bool),
        "sentence": (roles.get("sentence"), _sentence_number),
        "rating": (layout.rating, rating),
    }
    for attribute, (column, read) in readers.items():
        if read:
            for post, value in cells(column):
                setattr(post, attribute, read(value))
    for post in posts if layout.rating else ():
        post.is_rated = True


def unread_times(posts: Sequence[Post], layout: Layout) -> list[Any]:
    """The cells that should have given a time, and did not."""
    if (column := layout.roles.get("time")) is None:
        return []
    return list(filter(is_set, (post.fields.get(column) for post in posts if post.time is None)))


def hide_anonymous(posts: Sequence[Post], layout: Layout) -> None:
    """An anonymous post has no author, in any of its fields."""
    if "author" not in layout.roles:
        return
    flag = layout.roles.get("anonymous", "")
    nameless = dict.fromkeys(columns_of_role(layout.names, "author"))
    for post in posts:
        if post.author in _NOBODY:
            post.author = None
        if flag and (value := post.fields.get(flag)) and _is_yes(value):
            post.author, post.fields = None, {**post.fields, **nameless}


def _is_yes(value: Any) -> bool:
    return bool(value) and is_set(value) and not _UNSETTLED.match(cell_text(value))


def _sentence_number(value: Any) -> int | None:
    text = cell_text(value).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


@lru_cache(maxsize=256)
def _thread_title(subject: str, is_plain: bool) -> str | None:
    title = (typed_text(subject) if "'" in subject or "_" in subject else subject).strip()
    if prefix := REPLY_PREFIX.match(title):
        title = title[prefix.end() :]
    return (title if is_plain or "&" not in title else title_text(title)) or None
