"""`subjx tag`"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import click

from subjx.cli.options.output import output_options
from subjx.cli.options.pipeline import pipeline_options
from subjx.cli.options.reading import notify, read_options
from subjx.errors import InputError
from subjx.formats.options import ReadOptions
from subjx.formats.post import Post
from subjx.formats.readers.sources import STDIN, input_files
from subjx.formats.rows.columns import name_key
from subjx.formats.writing import FORMATS, choose_format, refuse_overwrite
from subjx.job import Pipeline
from subjx.job.layout import Layout
from subjx.job.tagging import tag_posts


@click.command("tag")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("-t", "--text", "texts", multiple=True, help="Tag this text, not files. Repeatable.")
@click.option("--no-split", is_flag=True, help="Judge each post whole: one record each.")
@click.option(
    "--by",
    multiple=True,
    metavar="post|thread|COLUMN",
    help="Sum the results over these. Repeatable.",
)
@click.option(
    "--keep",
    multiple=True,
    metavar="COLUMN",
    help="Copy an input column, or thread, title, parent, time, author, staff or file. Repeatable.",
)
@partial(output_options, formats=(*FORMATS, "run"))
@read_options
@pipeline_options
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on this Dask cluster, and write one result for each file into the folder -o.",
)
def command(
    paths: tuple[Path, ...],
    texts: tuple[str, ...],
    no_split: bool,
    by: tuple[str, ...],
    keep: tuple[str, ...],
    output_format: str | None,
    output: Path | None,
    reading: ReadOptions,
    pipeline: Pipeline,
    scheduler: str | None,
) -> None:
    """Give each Chinese sentence its label, its remarks and its writer's needs.

    PATHS are forum exports, tables, text files or folders; - or no path reads stdin.

    \b
    Examples:
      subjx tag -t "这次作业太难了！"
      subjx tag forum.csv --keep thread -o sentences.xlsx
      subjx tag forum.csv --by thread
    """
    if texts and paths:
        raise InputError("Give either files or -t, not both.")
    if not texts and not paths and sys.stdin.isatty():
        raise InputError("Nothing to tag: give a file, a folder or -t TEXT.")
    files = [] if texts else input_files(paths or [STDIN], notify)
    name_files = len(files) > 1 or bool(scheduler)
    layout = Layout(by, keep, name_files, corrected=pipeline.corrections is not None)
    if (by or keep) and choose_format(None if scheduler else output, output_format) == "run":
        raise InputError("A run file has fixed columns: drop --by and --keep, or change --format.")
    pipeline = replace(pipeline, split=not no_split)
    if scheduler:
        from subjx.cli.tag_cluster import reading_for_workers, result_folder, tag_on_cluster
        from subjx.job.file_jobs import FileJob

        folder = result_folder(output, paths)
        needs_staff = reading.exclude_staff or "staff" in map(name_key, (*by, *keep))
        reading = reading_for_workers(reading, files if needs_staff else [])
        job = FileJob(pipeline, reading, layout, folder, output_format or "jsonl")
        counts = tag_on_cluster(scheduler, files, job)
    else:
        refuse_overwrite(output, [*files, *pipeline.files])
        posts = _typed_posts(texts) if texts else _read_posts(files, reading)
        layout, posts = layout.fitted(posts, files)
        # Records that scroll past on the terminal are their own sign of progress.
        if sys.stdout.isatty() and not output and not by:
            pipeline = replace(pipeline, watch=iter)
        counts = tag_posts(posts, pipeline, layout, output, output_format)
        if counts.has_ratings and not layout.rated and "rating" not in keep:
            notify(
                "The first ratings came after the headings were written; --keep rating adds them."
            )
    if "time" in map(name_key, (*by, *keep)):
        notify(f"Times are in {reading.zone}.")
    if counts.non_answers:
        [(commonest, _)] = counts.non_answers.most_common(1)
        notify(
            f"{counts.non_answers.total():,} non-answer(s), such as {commonest[:20]}, "
            "are skipped and in no share."
        )
    notify(_closing_line(counts.labels, output))


def _typed_posts(texts: Sequence[str]) -> Iterator[Post]:
    if not all(text.strip() for text in texts):
        raise InputError("The text after -t is empty: put a sentence between the quotes.")
    return (Post(number, text, "-t", number) for number, text in enumerate(texts, 1))


def _read_posts(files: Sequence[Path], reading: ReadOptions) -> Iterator[Post]:
    from subjx.formats.reading import read_posts  # `-t` starts sooner without the readers.

    posts = read_posts(files, reading, notify)
    for first in posts:
        return chain([first], posts)
    raise InputError("There is nothing to tag: give input that holds at least one post.")


def _closing_line(labels: Counter[str], output: Path | None) -> str:
    total = labels.total()
    return (
        f"{total:,} sentence{'' if total == 1 else 's'}: {labels['subjective']:,} subjective, "
        f"{labels['objective']:,} objective, {labels['skipped']:,} skipped"
        + (" (no answer, code, quoted or not Chinese)." if labels["skipped"] else ".")
        + (f" Wrote {output}." if output else "")
    )
