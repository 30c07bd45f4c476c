"""Piazza's threads, nested as its API gives them or flat as its download does."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from subjx.formats.rows.table import Record

_STAFF_ROLES = ("professor", "instructor", "ta")
_STAFF_TAGS = {"instructor-note", "instructor-question"}
_ENVELOPE = {"result", "error", "error_codes", "aid"}
_ANSWERS = ("i_answer", "s_answer")
# These hold other posts, or say who wrote an anonymous one.
_NOT_FIELDS = ("history", "children", "subject", "change_log", "editors")


def is_piazza(item: Record) -> bool:
    thread = item.get("result", item)
    if not isinstance(thread, dict):
        return False
    is_flat = {"type", "editors"} <= thread.keys() or "anonimity" in thread  # Piazza's spelling.
    return is_flat or {"history", "children"} <= thread.keys()


def is_gap(item: Any) -> bool:
    """Whether this is Piazza's answer for a post number that is not in use."""
    if not isinstance(item, dict):
        return item is None
    return item.get("result", item) is None and item.keys() <= _ENVELOPE


def staff_ids(items: Iterable[Any]) -> set[str]:
    """Who has done what only staff can. A follow-up does not say what its author is."""
    staff: set[Any] = set()
    for item in items:
        # A thread that is damaged is named when it is read.
        with suppress(AttributeError, LookupError, TypeError):
            for node in _nodes(item):
                staff.update(_staff_in(node))
    return staff - {None}


def _nodes(item: Any) -> Iterator[Record]:
    waiting = [] if is_gap(item) else [item.get("result", item)]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.get("children") or ()


def _staff_in(node: Record) -> Iterator[Any]:
    if node.get("type") == "i_answer":
        yield from (edit.get("uid") for edit in node.get("history") or ())
        yield from node.get("editors") or ()
    if _is_staffs(node):
        yield _author(node)
    for change in node.get("change_log") or ():
        if change.get("type") in ("i_answer", "i_answer_update"):
            yield change.get("uid")
    yield from (user.get("id") for user in _endorsing_staff(node))


def _is_staffs(node: Record) -> bool:
    return node.get("type") == "i_answer" or not _STAFF_TAGS.isdisjoint(node.get("tags") or ())


def _endorsing_staff(node: Record) -> list[Record]:
    users = [*(node.get("tag_good") or ()), *(node.get("tag_endorse") or ())]
    users = [user for user in users if isinstance(user, dict)]
    return [user for user in users if user.get("admin") or user.get("role") in _STAFF_ROLES]


def _edits(node: Record) -> list[Record]:
    """From the newest to the first. Follow-ups and the flat download have only their own state."""
    return node.get("history") or [node]


def _author(node: Record) -> Any:
    return _edits(node)[-1].get("uid") or next(iter(node.get("editors") or ()), None)


def records(item: Any, position: int, staff: set[str], threads: dict[Any, Any]) -> Iterator[Record]:
    """The posts of one item. `threads` holds what the flat download says of a thread only once."""
    if is_gap(item):
        return
    root = item.get("result", item)
    if "children" not in root:
        yield _flat_record(root, position, staff, threads)
        return
    thread = root.get("nr") or root.get("id") or position
    waiting: list[tuple[Record, Record]] = [(root, {})]
    count = 0
    while waiting:
        node, above = waiting.pop()
        count += 1
        record = _record(node, above, staff)
        record |= {"id": node.get("id") or f"{thread}-{count}", "thread": thread}
        yield record
        waiting += [(child, record) for child in reversed(node.get("children") or ())]


def _flat_record(node: Record, position: int, staff: set[str], threads: dict[Any, Any]) -> Record:
    own = node.get("id") or position
    thread = node.get("thread_id") or node.get("parent_id") or own
    above = (
        {} if thread == own else threads.get(thread, {}) | {"id": node.get("parent_id") or thread}
    )
    record = _record(node, above, staff) | {"id": own, "thread": thread}
    if not above:
        threads[thread] = {key: record[key] for key in ("title", "folders", "deleted", "private")}
    return record


def _record(node: Record, above: Record, staff: set[str]) -> Record:
    """`above` is the record of the post that this one answers."""
    newest, first = _edits(node)[0], _edits(node)[-1]
    # A follow-up keeps its text where a question has its title.
    content = newest.get("content") or (newest.get("subject") if above else "") or ""
    config = node.get("config") or {}
    audiences = [change["v"] for change in node.get("change_log") or () if change.get("v")]
    is_private = (
        node.get("status") == "private"
        or config.get("feed_groups")
        or config.get("ionly")
        or audiences[-1:] == ["private"]
    )
    is_resolved = node.get("type") == "followup" and node.get("no_answer") == 0
    return {key: value for key, value in node.items() if key not in _NOT_FIELDS} | {
        "title": above.get("title") if above else newest.get("subject"),
        "folders": node.get("folders") or above.get("folders") or [],
        "parent": above.get("id"),
        "time": node.get("created") or first.get("created"),
        "author": _author(node),
        "staff": _is_staffs(node) or _author(node) in staff,
        "deleted": bool(node.get("status") in ("deleted", "inactive") or above.get("deleted")),
        "private": bool(is_private or above.get("private")),
        "anonymous": (first.get("anon") or node.get("anonimity") or "no") != "no",
        "accepted": is_resolved or (node.get("type") in _ANSWERS and bool(_endorsing_staff(node))),
        "opens": not above,
        "content": content.removeprefix("<md>").removesuffix("</md>"),
        "messageformat": "4" if content.startswith("<md>") else "1",
    }
