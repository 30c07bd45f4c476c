"""The options of every command that judges Chinese posts."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from subjx.cli.engine_options import engine_options, jobs_option
from subjx.cli.progress import progress
from subjx.job import Done, Pipeline
from subjx.tagger import Tagger

Command = Callable[..., Any]


def pipeline_options(command: Command) -> Command:
    """Add the engine's options and --jobs; the command receives `pipeline`."""

    @wraps(command)
    def gathered(engine: dict[str, Any], jobs: int | None, **arguments: Any) -> Any:
        files = tuple(filter(None, [engine["model"], *engine["lexicons"]]))
        pipeline = Pipeline(Tagger(**engine), jobs=jobs, files=files, watch=_with_progress)
        return command(pipeline=pipeline, **arguments)

    return engine_options(jobs_option(gathered))


def _with_progress(batches: Iterable[Done]) -> Iterable[Done]:
    return progress(batches, "sentences", size_of=lambda done: done.labels.total())
