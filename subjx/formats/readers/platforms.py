"""The exports of Open edX, Canvas, Discourse and Piazza, flattened into one record a post.

Moodle needs nothing here: its export is a table whose columns have usual names.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from subjx.formats.options import Failure, Notify
from subjx.formats.readers import piazza
from subjx.formats.rows.cells import unwrapped
from subjx.formats.rows.table import Record, Row, Table

_TITLE_WINDOW = 2000
_REMEMBERED_TITLES = 200_000
_DISCOURSE_NOTICE, _DISCOURSE_WHISPER, _DISCOURSE_SYSTEM_USER = 3, 4, -1
_COLUMNS = ("id", "thread", "title", "parent", "time", "author", "deleted", "opens")


@dataclass
class _Export:
    """What the reader of one item may need of the others."""

    notify: Notify
    staff: set[str] = field(default_factory=set)
    titles: dict[Any, str] = field(default_factory=dict)
    position: int = 0
    cut_short: int = 0
    """How many entries have replies that the file lacks."""


class Platform(NamedTuple):
    name: str
    text: str
    """The key under which a record holds its text."""
    markup: str
    marks: tuple[str, ...]
    """The columns that its records have, besides those that all do."""
    records: Callable[[Any, _Export], Iterable[Record]]
    """Takes one item: a line of the file, a member of its top-level list, or its one object."""


def find_platform(items: Iterable[Any]) -> Platform | None:
    """The platform whose export starts with these items."""
    item = next((item for item in items if not piazza.is_gap(item)), None)
    if not isinstance(item, dict):
        return None
    if item.get("_type") in ("CommentThread", "Comment"):
        return Platform("Open edX", "body", "markdown", ("anonymous", "accepted"), _edx)
    if isinstance(item.get("view"), list):
        return Platform("Canvas", "message", "html", (), _canvas)
    if item.keys() >= {"id", "user_id", "user_name", "message", "created_at"}:
        return Platform("Canvas", "message", "html", (), _canvas_entry)
    if "post_stream" in item:
        return Platform("Discourse", "cooked", "html", ("staff", "private", "accepted"), _discourse)
    if piazza.is_piazza(item):
        marks = ("staff", "private", "anonymous", "accepted")
        return Platform("Piazza", "content", "html", marks, _piazza)
    return None


def platform_table(
    platform: Platform, items: Iterable[Any], source: str, notify: Notify, staff: set[str]
) -> Table:
    """`staff` is the user ids that the whole of a Piazza export shows to be staff's."""
    roles = {name: name for name in (*_COLUMNS, *platform.marks)}
    roles["text"] = platform.text
    if platform.name == "Piazza":
        roles["markup"] = "messageformat"
    export = _Export(lambda message: notify(f"{source}: {message}"), staff)
    return Table(
        source, _rows(platform, items, export, source, notify), roles, False, platform.markup
    )


def _rows(
    platform: Platform, items: Iterable[Any], export: _Export, source: str, notify: Notify
) -> Iterator[Row]:
    number = 0
    for item in _noting_titles(items, export.titles) if platform.records is _edx else items:
        export.position += 1
        try:
            records = list(platform.records(item, export))
        except (AttributeError, LookupError, TypeError):
            notify(
                Failure(
                    f"{source} starts like an export from {platform.name}, but the layout of its "
                    f"item {export.position:,} differs: export it again."
                )
            )
            continue
        for record in records:
            number += 1
            yield number, record
    if export.cut_short:
        export.notify(
            f"replies to {export.cut_short:,} of its entries are missing (has_more_replies); "
            "download the topic's /view, which holds them all."
        )


def _without(item: Record, *keys: str) -> Record:
    return {key: value for key, value in item.items() if key not in keys}


def _piazza(item: Any, export: _Export) -> Iterable[Record]:
    return piazza.records(item, export.position, export.staff, export.titles)


def _noting_titles(items: Iterable[Any], titles: dict[Any, str]) -> Iterator[Any]:
    """A dump lists the newest first, so a comment's thread is looked for a little way ahead too."""
    items = iter(items)
    while window := list(islice(items, _TITLE_WINDOW)):
        if len(titles) > _REMEMBERED_TITLES:
            titles.clear()
        for item in window:
            if isinstance(item, dict) and item.get("title"):
                titles[unwrapped(item.get("_id"))] = item["title"]
        yield from window


def _edx(item: Any, export: _Export) -> Iterator[Record]:
    own, thread = unwrapped(item.get("_id")), unwrapped(item.get("comment_thread_id"))
    yield item | {
        "id": own,
        "thread": thread or own,
        "title": export.titles.get(thread or own),
        "parent": unwrapped(item.get("parent_id")) or thread,
        "time": item.get("created_at"),
        "author": item.get("author_username") or item.get("author_id"),
        "deleted": item.get("is_deleted") or item.get("visible") is False,
        "anonymous": bool(item.get("anonymous") or item.get("anonymous_to_peers")),
        "accepted": bool(item.get("endorsed")),
        "opens": not thread,
    }


def _canvas(topic: Any, export: _Export) -> Iterable[Record]:
    names = {user["id"]: user.get("display_name") for user in topic.get("participants") or ()}
    records: dict[Any, Record] = {}
    # An entry in `new_entries` is either new or the newer state of one in `view`.
    waiting = [(entry, None) for entry in (*topic["view"], *(topic.get("new_entries") or ()))]
    waiting.reverse()
    while waiting:
        entry, parent = waiting.pop()
        own, parent = entry["id"], entry.get("parent_id") or parent
        user = entry.get("user_id")
        export.cut_short += bool(entry.get("has_more_replies"))
        records[own] = _without(entry, "replies", "recent_replies") | {
            "thread": records[parent]["thread"] if parent in records else parent or own,
            "title": topic.get("title"),
            "parent": parent,
            "time": entry.get("created_at"),
            "author": names.get(user) or entry.get("user_name") or user,
            "deleted": entry.get("deleted") or "message" not in entry,
            "opens": not parent,
        }
        waiting += [(reply, own) for reply in reversed(entry.get("replies") or ())]
        # These come newest first.
        waiting += [(reply, own) for reply in entry.get("recent_replies") or ()]
    return records.values()


def _canvas_entry(entry: Any, export: _Export) -> Iterable[Record]:
    return _canvas({"view": [entry]}, export)


def _discourse(topic: Any, export: _Export) -> Iterator[Record]:
    posts, stream = topic["post_stream"]["posts"], topic["post_stream"].get("stream") or ()
    if len(stream) > len(posts):
        export.notify(
            f"the file holds only {len(posts):,} of the topic's {len(stream):,} posts; "
            "download it with ?print=true, or add its other pages."
        )
    ids = {post.get("post_number"): post["id"] for post in posts if "post_number" in post}
    notices = 0
    for post in posts:
        is_notice = post.get("post_type") == _DISCOURSE_NOTICE or post.get("action_code")
        if is_notice or post.get("user_id") == _DISCOURSE_SYSTEM_USER:
            notices += 1
            continue
        is_first = post.get("post_number", 1 if post is posts[0] else None) == 1
        yield post | {
            "id": post["id"],
            "thread": post.get("topic_id") or topic.get("id"),
            "title": topic.get("title"),
            "parent": None if is_first else ids.get(post.get("reply_to_post_number") or 1),
            "time": post.get("created_at"),
            "author": post.get("username"),
            "staff": any(map(post.get, ("staff", "admin", "moderator"))),
            "deleted": any(map(post.get, ("deleted_at", "user_deleted", "hidden"))),
            "private": post.get("post_type") == _DISCOURSE_WHISPER
            or topic.get("archetype") == "private_message",
            "accepted": bool(post.get("accepted_answer")),
            "opens": is_first,
        }
    if notices:
        export.notify(f"passed over {notices:,} automatic notice{'s' * (notices > 1)}.")
