"""The part of a command that only --scheduler loads."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from subjx.cli.options.reading import notify
from subjx.cli.progress import progress
from subjx.errors import InputError
from subjx.formats.options import ReadOptions
from subjx.formats.readers.detection import piazza_staff
from subjx.formats.readers.sources import STDIN
from subjx.job.file_jobs import FileJob, tag_files
from subjx.job.tagging import Counts

Result = TypeVar("Result")


def require_files(paths: Sequence[Path]) -> None:
    if not paths or STDIN in paths:
        raise InputError("A cluster reads files, not stdin or -t: give files or folders.")


def reading_for_workers(reading: ReadOptions, files: Sequence[Path]) -> ReadOptions:
    """With what a worker cannot know: this computer's zone, and staff that other files name."""
    staff = tuple(sorted(piazza_staff(files, reading.encoding)))
    return replace(reading, timezone=str(reading.zone), known_staff=staff)


def watch_cluster(results: Iterable[Result], files: Sequence[Path]) -> Iterator[Result]:
    # Dask logs a traceback for each failure that `map_files` puts in one sentence.
    logging.getLogger("distributed.client").disabled = True
    return progress(results, "files", len(files))


def result_folder(output: Path | None, paths: Sequence[Path]) -> Path:
    require_files(paths)
    if output is None or output.is_file():
        raise InputError("A cluster writes one result for each file: give a folder with -o.")
    folder = output.resolve()
    for path in paths:
        if folder.is_relative_to(path.resolve()):
            raise InputError(
                f"The next run would read {output} as part of {path}: write to another folder."
            )
    return folder


def tag_on_cluster(address: str, files: Sequence[Path], job: FileJob) -> Counts:
    counts = Counts()
    reused = 0
    for result in watch_cluster(tag_files(address, files, job, notify), files):
        counts.add(result.counts)
        reused += result.reused
        for message in result.messages:
            notify(message)
    if reused:
        notify(f"Skipped {reused:,} of {len(files):,} files, which were already finished.")
    if job.pipeline.corrections:
        notify(job.pipeline.corrections.summary(counts.used))
    return counts
