"""The part of `subjx tag` that only --scheduler loads."""

import logging
from collections.abc import Sequence
from pathlib import Path

from subjx.cli.progress import progress
from subjx.cli.read_options import notify
from subjx.errors import InputError
from subjx.formats.readers.sources import STDIN
from subjx.job.cluster import FileJob, tag_files
from subjx.job.tagging import Counts


def result_folder(output: Path | None, paths: Sequence[Path]) -> Path:
    if not paths or STDIN in paths:
        raise InputError("A cluster reads files, not stdin or -t: give files or folders.")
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
    # Dask logs a traceback for each failure that `tag_files` puts in one sentence.
    logging.getLogger("distributed.client").disabled = True
    counts = Counts()
    reused = 0
    for result in progress(tag_files(address, files, job, notify), "files", len(files)):
        counts.add(result.counts)
        reused += result.reused
        for message in result.messages:
            notify(message)
    if reused:
        notify(f"Skipped {reused:,} of {len(files):,} files, which were already finished.")
    if job.pipeline.corrections:
        notify(job.pipeline.corrections.summary(counts.used))
    return counts
