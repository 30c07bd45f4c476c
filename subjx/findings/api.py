"""From an export's files to its findings or its inbox, in one call."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from subjx.errors import InputError
from subjx.findings.figures import Findings
from subjx.findings.summary import summarise
from subjx.findings.tally import Scope, Tally, tally_posts
from subjx.findings.unanswered import Entry, find_inbox
from subjx.formats.options import Notify, ReadOptions, ignore
from subjx.formats.reading import read_posts
from subjx.job import Pipeline
from subjx.tagger import FilePath, Tagger

Paths = FilePath | Iterable[FilePath]


def read_findings(
    paths: Paths,
    by: str | Sequence[str] = (),
    *,
    options: ReadOptions | None = None,
    tagger: Tagger | None = None,
    include_staff: bool = False,
    mask: bool = True,
    jobs: int | None = 1,
) -> Findings:
    """What `subjx findings` prints. `options.since` and `options.until` set the period."""
    reading = replace(options or ReadOptions(), keep_unjudged=True)
    by = [by] if isinstance(by, str) else by
    scope = Scope(by=by, since=reading.since, until=reading.until, include_staff=include_staff)
    pipeline = Pipeline(tagger or Tagger(), jobs=jobs)
    return summarise(tally_files(paths, reading, pipeline, scope), mask)


def read_inbox(
    paths: Paths,
    *,
    options: ReadOptions | None = None,
    tagger: Tagger | None = None,
    jobs: int | None = 1,
) -> list[Entry]:
    """What `subjx inbox` prints."""
    reading = replace(options or ReadOptions(), keep_unjudged=True)
    pipeline = Pipeline(tagger or Tagger(), jobs=jobs)
    require_joint(pipeline)
    return find_inbox(read_posts(paths, reading.with_context()), pipeline).entries(
        reading.in_period
    )


def tally_files(
    paths: Paths, reading: ReadOptions, pipeline: Pipeline, scope: Scope, notify: Notify = ignore
) -> Tally:
    require_joint(pipeline)
    return tally_posts(read_posts(paths, reading.with_context(), notify), pipeline, scope)


def tally_one_file(
    file: Path, reading: ReadOptions, pipeline: Pipeline, scope: Scope
) -> tuple[Tally, list[str]]:
    """The work of a cluster's worker, whose messages go back with its result."""
    messages: list[str] = []
    return tally_files(file, reading, pipeline, scope, messages.append), messages


def require_joint(pipeline: Pipeline) -> None:
    if pipeline.tagger.settings["method"] != "joint":
        raise InputError("Only the joint method finds remarks and needs: drop --method.")
