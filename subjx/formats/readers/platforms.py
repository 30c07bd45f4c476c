"""The exports of Open edX, Canvas, Discourse and Piazza, flattened into one record a post.

Moodle needs nothing here: its export is a table whose columns have usual names.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from subjx.formats.options import Notify
from subjx.formats.rows.cells import unwrapped
from subjx.formats.rows.records import MARKDOWN, Record

_TITLE_WINDOW = 2000
_REMEMBERED_TITLES = 200_000
_DISCOURSE_ACTION, _DISCOURSE_WHISPER = 3, 4
_COLUMNS = ("id", "thread", "title", "parent", "time", "author", "staff", "deleted", "private")


class Platform(NamedTuple):
    name: str
    text: str
    """The key under which a record holds its text."""
    records: Callable[[Iterable[Any], Notify], Iterator[Record]]
    """Takes the objects of a file: its lines, its top-level list, or its one object."""

    @property
    def roles(self) -> dict[str, str]:
        return {name: name for name in _COLUMNS} | {"text": self.text, "markup": "messageformat"}


def find_platform(item: Any) -> Platform | None:
    """The platform whose export starts with this object."""
    if not isinstance(item, dict):
        return None
    if item.get("_type") in ("CommentThread", "Comment"):
        return Platform("Open edX", "body", _edx)
    if isinstance(item.get("view"), list):
        return Platform("Canvas", "message", _canvas)
    if "post_stream" in item:
        return Platform("Discourse", "cooked", _discourse)
    thread = item.get("result", item)
    if isinstance(thread, dict) and "history" in thread and "children" in thread:
        return Platform("Piazza", "content", _piazza)
    return None


def _record(item: Record, **columns: Any) -> Record:
    """The item's own keys, overlaid by the columns that every platform's records have."""
    return item | dict.fromkeys(_COLUMNS) | columns


def _without(item: Record, *keys: str) -> Record:
    return {key: value for key, value in item.items() if key not in keys}


def _edx(items: Iterable[Any], notify: Notify) -> Iterator[Record]:
    items = iter(items)
    titles: dict[str, str] = {}
    # A dump lists the newest first, so a comment's thread is looked for a little way ahead too.
    while window := list(islice(items, _TITLE_WINDOW)):
        if len(titles) > _REMEMBERED_TITLES:
            titles.clear()
        titles |= {
            unwrapped(item.get("_id")): item["title"] for item in window if item.get("title")
        }
        for item in window:
            own, thread = unwrapped(item.get("_id")), unwrapped(item.get("comment_thread_id"))
            yield _record(
                item,
                id=own,
                thread=thread or own,
                title=titles.get(thread or own),
                parent=unwrapped(item.get("parent_id")) or thread,
                time=item.get("created_at"),
                author=item.get("author_username") or item.get("author_id"),
                deleted=item.get("is_deleted") or item.get("visible") is False,
                messageformat=MARKDOWN,
            )


def _canvas(items: Iterable[Any], notify: Notify) -> Iterator[Record]:
    for topic in items:
        names = {user["id"]: user.get("display_name") for user in topic.get("participants") or ()}
        records: dict[Any, Record] = {}
        # An entry in `new_entries` is either new or the newer state of one in `view`.
        waiting = [(entry, None) for entry in (*topic["view"], *(topic.get("new_entries") or ()))]
        waiting.reverse()
        while waiting:
            entry, parent = waiting.pop()
            own, parent = entry["id"], entry.get("parent_id") or parent
            records[own] = _record(
                _without(entry, "replies"),
                id=own,
                thread=records[parent]["thread"] if parent in records else parent or own,
                title=topic.get("title"),
                parent=parent,
                time=entry.get("created_at"),
                author=names.get(entry.get("user_id")) or entry.get("user_id"),
                deleted=entry.get("deleted") or "message" not in entry,
            )
            waiting += [(reply, own) for reply in reversed(entry.get("replies") or ())]
        yield from records.values()


def _discourse(items: Iterable[Any], notify: Notify) -> Iterator[Record]:
    for topic in items:
        posts, stream = topic["post_stream"]["posts"], topic["post_stream"].get("stream") or ()
        if len(stream) > len(posts):
            notify(
                f"the file holds only {len(posts):,} of the topic's {len(stream):,} posts; "
                "download it with ?print=true, or add its other pages."
            )
        ids = {post.get("post_number"): post["id"] for post in posts if "post_number" in post}
        for post in posts:
            if post.get("post_type") == _DISCOURSE_ACTION and not post.get("cooked"):
                continue  # A line such as "closed this topic", which nobody wrote.
            yield _record(
                post,
                id=post["id"],
                thread=post.get("topic_id") or topic.get("id"),
                title=topic.get("title"),
                parent=ids.get(post.get("reply_to_post_number")),
                time=post.get("created_at"),
                author=post.get("username"),
                staff=any(map(post.get, ("staff", "admin", "moderator"))),
                deleted=any(map(post.get, ("deleted_at", "user_deleted", "hidden"))),
                private=post.get("post_type") == _DISCOURSE_WHISPER
                or topic.get("archetype") == "private_message",
            )


def _piazza(items: Iterable[Any], notify: Notify) -> Iterator[Record]:
    for position, item in enumerate(items, 1):
        root = item.get("result", item)
        if root is None:
            continue  # Piazza's answer for a post number that is not in use.
        thread = root.get("nr") or root.get("id") or position
        waiting: list[tuple[Record, Record]] = [(root, {})]
        count = 0
        while waiting:
            node, above = waiting.pop()
            count += 1
            # The history runs from the newest edit to the first. Follow-ups have none.
            history = node.get("history") or [node | {"content": node.get("subject")}]
            content = history[0].get("content") or ""
            record = _record(
                _without(node, "history", "children", "subject", "change_log"),
                id=node.get("id") or f"{thread}-{count}",
                thread=thread,
                title=above["title"] if above else history[0].get("subject"),
                parent=above.get("id"),
                time=node.get("created") or history[-1].get("created"),
                author=history[-1].get("uid"),
                staff=node.get("type") == "i_answer"
                or "instructor-note" in (node.get("tags") or ()),
                deleted=node.get("status") == "deleted" or above.get("deleted"),
                private=node.get("status") == "private" or above.get("private"),
                content=content.removeprefix("<md>").removesuffix("</md>"),
                messageformat=MARKDOWN if content.startswith("<md>") else None,
            )
            yield record
            waiting += [(child, record) for child in reversed(node.get("children") or ())]
