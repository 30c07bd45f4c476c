"""`subjx inbox`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import click

from subjx.cli.inbox_listing import listing
from subjx.cli.options.findings import (
    counted,
    hide_method_options,
    language_option,
    shown_format,
    url_option,
    write_lines,
)
from subjx.cli.options.output import output_options
from subjx.cli.options.pipeline import pipeline_options
from subjx.cli.options.reading import notify, read_options
from subjx.errors import InputError
from subjx.findings import Entry, Inbox, link
from subjx.findings.api import require_joint
from subjx.findings.records import inbox_records
from subjx.findings.unanswered import find_inbox
from subjx.formats.reading import ReadOptions, input_files, read_posts
from subjx.formats.writing import open_writer, refuse_overwrite
from subjx.job import Pipeline
from subjx.report.memo_wording import Wording

_SHOWN_ON_A_TERMINAL = 30


@click.command("inbox")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@url_option
@language_option
@output_options
@read_options
@pipeline_options
def command(
    paths: tuple[Path, ...],
    url: str | None,
    lang: str | None,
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
        most = _SHOWN_ON_A_TERMINAL if not (output or output_format) else None
        write_lines(listing(entries, Wording(lang or "en", {}), url, now, most), output)
    else:
        records = inbox_records(entries, url, now, len(files) > 1)
        with open_writer(output, format, list(records)) as writer:
            writer.write(records)
    for line in _closing_lines(inbox, entries, url, reading, lang or "en"):
        notify(line)
    if output:
        notify(f"Wrote {output}.")


hide_method_options(command)


def _closing_lines(
    inbox: Inbox, entries: Sequence[Entry], url: str | None, reading: ReadOptions, language: str
) -> Iterator[str]:
    yield from inbox.assumptions(language)
    if repliers := ", ".join(f"{name} ({count:,})" for name, count in inbox.likely_staff()):
        yield f"Most replies are by {repliers}."
    if reading.exclude or reading.only or reading.exclude_authors:
        yield "A reply that --exclude, --exclude-author or --only leaves out answers nothing."
    if (reading.since or reading.until) and (undated := len(inbox.entries(lambda time: not time))):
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
