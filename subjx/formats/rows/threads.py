"""Finding the post that opens each thread, without holding the whole export."""

import re
from collections.abc import Mapping, Sequence

from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text

REPLY_PREFIX = re.compile(r"^\s*(?:(?:re|回复|回覆|回應|答复)\s*[:：]\s*)+", re.IGNORECASE)
_FIRST_FLOOR = re.compile(r"#?[01][#楼樓F]?|楼主|樓主|主[楼帖]|")
_REMEMBERED_THREADS = 100_000


class Openings:
    """Marks one post of each thread of a table, given its posts a batch at a time."""

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._opened_long_ago: set[str] = set()
        self._has_replies_first = False
        """Whether any thread's opening post has come after a reply."""
        self._has_replies_after = False
        self.unopened: set[str] = set()
        """Titled threads of which only replies have come."""

    def mark(self, posts: Sequence[Post], roles: Mapping[str, str], is_last: bool) -> None:
        """Of the posts that are not shown to be replies, the one with the title opens the thread,
        else the earliest, else the first. A reply does only if no other is still to come: the
        table ends, or has so far put opening posts before their replies.
        """
        if len(self._opened) > _REMEMBERED_THREADS:
            self._opened, self._opened_long_ago = set(), self._opened
        best: dict[str, tuple[Post, bool]] = {}
        opened = self._opened
        posts = [post for post in posts if post.thread not in opened and post.thread]
        for post, is_reply in zip(posts, _are_replies(posts, roles), strict=True):
            thread = post.thread or ""
            if thread in self._opened_long_ago:
                opened.add(thread)
            elif thread not in best:
                best[thread] = post, is_reply
                self._has_replies_first |= not is_reply and thread in self.unopened
            else:
                other, other_is_reply = best[thread]
                self._has_replies_first |= other_is_reply and not is_reply
                self._has_replies_after |= is_reply and not other_is_reply
                if _comes_before(post, is_reply, other, other_is_reply):
                    best[thread] = post, is_reply
        may_come = not is_last and (self._has_replies_first or not self._has_replies_after)
        for thread, (post, is_reply) in best.items():
            if not (is_reply and may_come):
                post.opens_thread = True
                opened.add(thread)
                self.unopened.discard(thread)
            elif post.title and len(self.unopened) < _REMEMBERED_THREADS:
                self.unopened.add(thread)


def _are_replies(posts: Sequence[Post], roles: Mapping[str, str]) -> list[bool]:
    title, floor = roles.get("title", ""), roles.get("floor", "")
    return [
        post.parent is not None
        or bool(post.title and post.title != (subject := post.fields[title]) and _is_re(subject))
        or bool(floor and not _FIRST_FLOOR.fullmatch(cell_text(post.fields.get(floor))))
        for post in posts
    ]


def _is_re(subject: object) -> bool:
    return REPLY_PREFIX.match(cell_text(subject)) is not None


def _comes_before(post: Post, is_reply: bool, other: Post, other_is_reply: bool) -> bool:
    if is_reply != other_is_reply:
        return other_is_reply
    if (post.title is None) != (other.title is None):
        return other.title is None
    return bool(post.time and other.time and post.time < other.time)
