"""`subjx findings`"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import click

from subjx.cli.findings_listing import listing
from subjx.cli.options.findings import (
    hide_method_options,
    language_option,
    mask_option,
    shown_format,
    write_lines,
)
from subjx.cli.options.output import output_options
from subjx.cli.options.pipeline import pipeline_options
from subjx.cli.options.reading import notify, read_options
from subjx.errors import InputError
from subjx.files.atomic import atomic_write
from subjx.findings import Findings, masking_note
from subjx.findings.api import tally_files
from subjx.findings.records import record_batches
from subjx.findings.summary import summarise
from subjx.findings.tally import Scope
from subjx.formats.reading import ReadOptions, input_files
from subjx.formats.writing import FORMATS, open_writer, refuse_overwrite
from subjx.job import Pipeline
from subjx.report.memo_wording import Wording

_SHOWN_ON_A_TERMINAL = 8


@click.command("findings")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Group by this column, or by thread, file or column (the question). Repeatable.",
)
@click.option("--include-staff", is_flag=True, help="Count staff's posts too.")
@mask_option
@language_option
@click.option("--title", help="The memo's heading.")
@partial(output_options, formats=(*FORMATS, "docx"))
@read_options
@pipeline_options
@click.option("--scheduler", metavar="ADDRESS", help="Count each file on this Dask cluster.")
def command(
    paths: tuple[Path, ...],
    by: tuple[str, ...],
    include_staff: bool,
    no_mask: bool,
    lang: str | None,
    title: str | None,
    output_format: str | None,
    output: Path | None,
    reading: ReadOptions,
    pipeline: Pipeline,
    scheduler: str | None,
) -> None:
    """Count the posts that praise, criticise or ask, by theme, or write a memo of them.

    PATHS are surveys, forum exports or folders; - reads stdin. With --since, the period is
    compared with the one before it.

    \b
    Examples:
      subjx findings forum.csv --since 7d
      subjx findings survey.csv --by 课程 --by 教师 -o memo.docx
    """
    files = input_files(paths, notify)
    refuse_overwrite(output, [*files, *pipeline.files])
    format = _format(output, output_format)
    if include_staff and reading.exclude_staff:
        raise InputError("Give either --include-staff or --exclude-staff, not both.")
    by = tuple(dict.fromkeys(by))
    scope = Scope(by=by, since=reading.since, until=reading.until, include_staff=include_staff)
    if scheduler:
        from subjx.cli.findings_cluster import tally_on_cluster

        tally = tally_on_cluster(scheduler, files, reading, pipeline, scope)
    else:
        tally = tally_files(files, reading, pipeline, scope, notify)
    if (reading.since or reading.until) and tally.last_time is None:
        raise InputError("No post has a time that can be read: drop --since and --until.")
    findings = summarise(tally, mask=not no_mask)
    del tally  # The memo needs the room.
    _require_posts(findings, paths)

    themes = pipeline.tagger.themes
    if format == "docx" and output:
        from subjx.report.memo import Memo

        memo = Memo(findings, Wording(lang or "zh", themes), title)
        with atomic_write(output) as file:
            memo.save(file)
    elif format == "table":
        most = _SHOWN_ON_A_TERMINAL if not (output or output_format) else None
        write_lines(listing(findings, Wording(lang or "en", themes), most), output)
    else:
        batches = record_batches(findings, flat=format not in ("json", "jsonl"))
        first = next(batches)
        with open_writer(output, format, list(first)) as writer:
            for batch in chain([first], batches):
                writer.write(batch)
    if pipeline.corrections and (findings.left_out["staff"] or findings.left_out["outside"]):
        notify("A correction to a post that is left out matches nothing.")
    for line in _closing_lines(findings, Wording("en", themes)):
        notify(line)
    notify(masking_note(findings.masker.counts, "en") if findings.masker else "Nothing is masked.")
    if output:
        notify(f"Wrote {output}.")


hide_method_options(command)


def _format(output: Path | None, format: str | None) -> str:
    if format == "docx" and not output:
        raise InputError("A memo is a file: add -o memo.docx.")
    if not format and output and output.suffix.lower() == ".docx":
        return "docx"
    if not format and output and output.suffix.lower() in (".doc", ".pdf", ".odt"):
        raise InputError(f"A memo cannot be written as {output.suffix}: end the name with .docx.")
    return shown_format(output, format)


def _require_posts(findings: Findings, paths: Sequence[Path]) -> None:
    """A quiet week is a result; a file with nothing to judge is a mistake."""
    if not findings.groups and not findings.left_out["outside"]:
        reasons = Wording("en", {}).left_out(findings.left_out) or "No post was read."
        raise InputError(
            f"{', '.join(map(str, paths))} has no student's post in Chinese to count. {reasons}"
        )


def _closing_lines(findings: Findings, wording: Wording) -> Iterator[str]:
    yield " ".join(
        filter(None, [wording.size(findings.whole), wording.left_out(findings.left_out)])
    )
    if period := wording.period(findings):
        yield period
