"""The inbox as text for people to read."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from subjx.cli.options.findings import wrapped
from subjx.findings import Entry, link
from subjx.findings.posts import course_of
from subjx.report.memo_wording import Wording

_LONGEST_REASON = 160
_IDS_LISTED = 10


def listing(
    entries: Sequence[Entry], wording: Wording, url: str | None, now: datetime, most: int | None
) -> Iterator[str]:
    """The first `most` items. An item is one post, or all the posts about one fault."""
    items: dict[object, list[Entry]] = {}
    for entry in entries:
        items.setdefault(entry.fault or entry.position, []).append(entry)
    for number, posts in enumerate(list(items.values())[:most], 1):
        first, listed = posts[0], posts[:_IDS_LISTED]
        ids = ", ".join(str(entry.id) for entry in listed) + "…" * (len(posts) > len(listed))
        if first.fault:
            heading = [wording.fault(first.fault), course_of(first.post)]
        else:
            heading = [first.post.title or "", course_of(first.post), wording["post"].format(ids)]
        yield from wrapped(f"{number}. " + " · ".join(filter(None, heading)))
        facts = [
            wording["urgency"].format(first.urgency),
            wording["comma"].join(wording[need] for need in first.needs),
            wording["comma"].join(dict.fromkeys(wording[entry.status] for entry in posts)),
            _longest_wait(posts, wording, now),
        ]
        yield from wrapped(" · ".join(filter(None, facts)), 4)
        reason = first.reason
        if reason == first.post.title:
            reason = f"{reason}：{first.post.text}" if first.fault else first.post.text or reason
        reason = reason[:_LONGEST_REASON] + "…" * (len(reason) > _LONGEST_REASON)
        yield from wrapped(f"“{reason}”", 4)
        if first.fault:
            yield from wrapped(wording["posts_listed"].format(ids), 4)
        links = dict.fromkeys(link(url, entry) for entry in listed) if url else {}
        yield from (f"    {address}" for address in links if address)
        yield ""
    if most is not None and len(items) > most:
        yield wording["more"].format(len(items) - most)


def _longest_wait(posts: Sequence[Entry], wording: Wording, now: datetime) -> str:
    waits = [hours for entry in posts if (hours := entry.hours_waited(now)) is not None]
    if not waits:
        return ""
    hours = int(max(waits))
    return wording["hours"].format(hours) if hours < 48 else wording["days"].format(hours // 24)
