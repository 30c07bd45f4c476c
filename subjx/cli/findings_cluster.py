"""The part of `subjx findings` that only --scheduler loads."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from subjx.cli.options.reading import notify
from subjx.cli.tag_cluster import reading_for_workers, require_files, watch_cluster
from subjx.findings.api import require_joint, tally_one_file
from subjx.findings.tally import Scope, Tally
from subjx.formats.options import ReadOptions, ignore
from subjx.job import Pipeline
from subjx.job.cluster import map_files


def tally_on_cluster(
    address: str, files: Sequence[Path], reading: ReadOptions, pipeline: Pipeline, scope: Scope
) -> Tally:
    require_files(files)
    require_joint(pipeline)
    reading = reading_for_workers(reading, files)
    quiet = replace(pipeline, jobs=1, watch=iter, notify=ignore)
    work = partial(tally_one_file, reading=reading, pipeline=quiet, scope=scope)
    results = dict(watch_cluster(map_files(address, files, work, notify), files))
    total = Tally(scope)
    # In the files' order, so that the same copy is kept and the same quotes are chosen.
    for file in files:
        if file in results:
            tally, messages = results.pop(file)
            total.merge(tally)
            for message in messages:
                notify(message)
    if pipeline.corrections:
        notify(pipeline.corrections.summary(total.corrections_used))
    return total
