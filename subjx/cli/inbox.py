"""`subjx inbox`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from subjx.cli.findings_options import (
    counted,
    hide_method_options,
    shown_format,
    url_option,
    wrapped,
    write_lines,
)
from subjx.cli.output_options import output_options
from subjx.cli.pipeline_options import pipeline_options
from subjx.cli.read_options import notify, read_options
from subjx.errors import InputError
from subjx.findings import Entry, Inbox, link
from subjx.findings.api import require_joint
from subjx.findings.unanswered import find_inbox
from subjx.formats.reading import ReadOptions, input_files, read_posts
from subjx.formats.writing import open_writer, refuse_overwrite
from subjx.job import Pipeline

_SHOWN_ON_A_TERMINAL = 30
_LONGEST_REASON = 160
_IDS_LISTED = 20


@click.command("inbox")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@url_option
@output_options
@read_options
@pipeline_options
def command(
    paths: tuple[Path, ...],
    url: str | None,
    output_format: str | None,
    output: Path | None,
    reading: ReadOptions,
    pipeline: Pipeline,
) -> None:
    """List the students' posts that wait for staff, most urgent first.

    PATHS are forum exports or folders of them; - reads stdin. The text is not masked.

    \b
    Examples:
      subjx inbox forum.csv --since 7d
      subjx inbox forum.csv --staff 王老师 --url "https://example.edu/t/{thread}" -o inbox.xlsx
    """
    files = input_files(paths, notify)
    refuse_overwrite(output, [*files, *pipeline.files])
    require_joint(pipeline)
    format = shown_format(output, output_format)
    inbox = find_inbox(read_posts(files, reading.with_context(), notify), pipeline)
    if not inbox.posts:
        raise InputError("There is nothing to read: give input that holds at least one post.")
    if (reading.since or reading.until) and inbox.last_time is None:
        raise InputError("No post has a time that can be read: drop --since and --until.")
    entries, now = inbox.entries(reading.in_period), datetime.now(UTC)
    if format == "table":
        most = _SHOWN_ON_A_TERMINAL if not (output or output_format) else len(entries)
        write_lines(_listing(entries, url, now, most), output)
    else:
        records = _records(entries, url, now, len(files) > 1)
        with open_writer(output, format, list(records)) as writer:
            writer.write(records)
    for line in _closing_lines(inbox, entries, url, reading):
        notify(line)
    if output:
        notify(f"Wrote {output}.")


hide_method_options(command)


def _records(
    entries: Sequence[Entry], url: str | None, now: datetime, name_files: bool
) -> dict[str, list[Any]]:
    hours = [_hours_waited(entry, now) for entry in entries]
    records: dict[str, list[Any]] = {
        "id": [entry.id for entry in entries],
        "thread": [entry.thread for entry in entries],
        "time": [entry.time for entry in entries],
        "urgency": [entry.urgency for entry in entries],
        "needs": [entry.needs for entry in entries],
        "text": [entry.post.text for entry in entries],
        "title": [entry.post.title for entry in entries],
        "reason": [entry.reason for entry in entries],
        "status": [entry.status for entry in entries],
        "replies": [entry.replies for entry in entries],
        "hours_waited": [None if waited is None else round(waited, 1) for waited in hours],
        "fault": [entry.fault and entry.fault.number for entry in entries],
        "fault_students": [entry.fault and entry.fault.students for entry in entries],
        "fault_summary": [entry.fault and str(entry.fault) for entry in entries],
    }
    if name_files:
        records["file"] = [entry.post.source for entry in entries]
    if url:
        records["url"] = [link(url, entry) for entry in entries]
    return records


def _hours_waited(entry: Entry, now: datetime) -> float | None:
    return max(0.0, (now - entry.time).total_seconds() / 3600) if entry.time else None


def _listing(entries: Sequence[Entry], url: str | None, now: datetime, most: int) -> Iterator[str]:
    """One item for each post, or for all the posts about one fault."""
    items: dict[object, list[Entry]] = {}
    for entry in entries:
        items.setdefault(entry.fault or entry.position, []).append(entry)
    for number, posts in enumerate(list(items.values())[:most], 1):
        first = posts[0]
        where = f"post {first.id}" + (f" in “{first.post.title}”" if first.post.title else "")
        yield from wrapped(f"{number}. {first.fault or where}")
        waits = [hours for entry in posts if (hours := _hours_waited(entry, now)) is not None]
        facts = [
            f"urgency {first.urgency:.0%}",
            ", ".join(first.needs),
            ", ".join(dict.fromkeys(entry.status for entry in posts)),
            f"waited {_duration(max(waits))}" if waits else "",
        ]
        yield from wrapped(" · ".join(filter(None, facts)), 4)
        cut = "…" if len(first.reason) > _LONGEST_REASON else ""
        yield from wrapped(first.reason[:_LONGEST_REASON] + cut, 4)
        if first.fault:
            ids = ", ".join(str(entry.id) for entry in posts[:_IDS_LISTED])
            yield from wrapped(f"posts {ids}{'…' if len(posts) > _IDS_LISTED else ''}", 4)
        links = dict.fromkeys(link(url, entry) for entry in posts[:_IDS_LISTED]) if url else {}
        yield from (f"    {address}" for address in links if address)
        yield ""
    if len(items) > most:
        yield f"…and {len(items) - most:,} more: add --format table or -o inbox.xlsx for all."


def _duration(hours: float) -> str:
    return counted(int(hours), "hour") if hours < 48 else counted(int(hours // 24), "day")


def _closing_lines(
    inbox: Inbox, entries: Sequence[Entry], url: str | None, reading: ReadOptions
) -> Iterator[str]:
    yield from inbox.assumptions("en")
    if reading.exclude or reading.only or reading.exclude_authors:
        yield "A reply that --exclude, --exclude-author or --only leaves out answers nothing."
    if (reading.since or reading.until) and (undated := sum(not e.time for e in inbox.entries())):
        yield f"Not listed: {counted(undated, 'waiting post')} without a time."
    if url and (unlinked := sum(link(url, entry) is None for entry in entries)):
        yield f"No link for {counted(unlinked, 'post')}: check the names in --url."
    statuses = Counter(entry.status for entry in entries)
    split = ", ".join(f"{status}: {count:,}" for status, count in statuses.most_common())
    last = f" The last post is of {inbox.last_time:%Y-%m-%d %H:%M}" if inbox.last_time else ""
    yield (
        f"{len(entries):,} of {counted(inbox.posts, 'post')} wait for staff"
        + (f" ({split})." if split else ".")
        + (f"{last} ({reading.zone})." if last else "")
    )
