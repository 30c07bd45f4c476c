"""The options of every command that judges Chinese posts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from subjx.cli.options.engine import engine_options, jobs_option
from subjx.cli.options.reading import notify
from subjx.cli.progress import progress
from subjx.job import Done, Pipeline
from subjx.tagger import Tagger

Command = Callable[..., Any]


_corrections_option = click.option(
    "--corrections",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Use your own verdicts from this file, such as a report's corrections.csv.",
)


def pipeline_options(command: Command) -> Command:
    """Add --corrections, the engine's options and --jobs; the command receives `pipeline`."""

    @wraps(command)
    def gathered(
        corrections: Path | None, engine: dict[str, Any], jobs: int | None, **arguments: Any
    ) -> Any:
        tagger = Tagger(**engine)
        files = tuple(
            filter(None, [engine["model"], *engine["lexicons"], engine["themes"], corrections])
        )
        pipeline = Pipeline(tagger, jobs=jobs, files=files, watch=_with_progress, notify=notify)
        if corrections:
            from subjx.job.correcting import Corrections

            loaded = Corrections(corrections, tagger.themes, notify, tagger.own_themes)
            pipeline = replace(pipeline, corrections=loaded)
        return command(pipeline=pipeline, **arguments)

    return _corrections_option(engine_options(jobs_option(gathered)))


def _with_progress(batches: Iterable[Done]) -> Iterable[Done]:
    return progress(batches, "sentences", size_of=lambda done: done.labels.total())
