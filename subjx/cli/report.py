"""`subjx report`"""

from collections.abc import Sequence
from pathlib import Path

import click

from subjx.cli.pipeline_options import pipeline_options
from subjx.cli.read_options import notify, read_options
from subjx.errors import InputError
from subjx.files.atomic import atomic_write
from subjx.formats.reading import ReadOptions, input_files, read_posts
from subjx.formats.writing import refuse_overwrite
from subjx.job import Pipeline
from subjx.report.forum import Forum, judge_forum
from subjx.report.page import LANGUAGES, render_page


@click.command("report")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.html",
    help="The page to write.",
)
@click.option("--title", help="The page's heading.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language that the page opens in. Default: the reader's.",
)
@click.option("--by", metavar="COLUMN", help="Compare the posts by this. Default: their course.")
@click.option(
    "--keep",
    multiple=True,
    metavar="COLUMN",
    help="Show an input column, or the author, above each post. Repeatable.",
)
@read_options
@pipeline_options
def command(
    paths: tuple[Path, ...],
    output: Path,
    title: str | None,
    lang: str | None,
    by: str | None,
    keep: tuple[str, ...],
    reading: ReadOptions,
    pipeline: Pipeline,
) -> None:
    """Write one web page of a forum's praise, complaints and requests.

    PATHS are forum exports, tables, text files or folders; - reads stdin. The page works offline.

    \b
    Examples:
      subjx report forum.csv -o report.html
      subjx report forum.csv -o report.html --lang zh --exclude-staff --title "程序设计入门"
    """
    files = input_files(paths, notify)
    refuse_overwrite(output, [*files, *pipeline.files])
    if output.suffix.lower() not in (".html", ".htm") and not output.is_char_device():
        raise InputError(f"{output} would not open as a web page: end the name with .html.")
    tagger = pipeline.tagger
    if tagger.settings["method"] != "joint":
        raise InputError("Only the joint method tells praise from complaint: drop --method.")
    with atomic_write(output) as file:
        posts = read_posts(files, reading, notify)
        forum = judge_forum(posts, pipeline, by=by, keep=keep)
        _require_verdicts(forum, paths)
        file.write(render_page(forum, tagger, title=title, language=lang))
    labels = forum.labels
    notify(
        f"Wrote {output}: {labels['subjective']:,} subjective, {labels['objective']:,} objective "
        f"and {labels['skipped']:,} skipped sentences."
    )


# The page needs polarity, which the paper's methods do not give.
for _option in command.params:
    if isinstance(_option, click.Option):
        _option.hidden = _option.name in ("method", "delta", "mu", "min_intensity")


def _require_verdicts(forum: Forum, paths: Sequence[Path]) -> None:
    if forum.labels.total() == forum.labels["skipped"]:
        cause = "no sentence is in Chinese" if forum.labels else "no post has any text"
        raise InputError(
            f"{', '.join(map(str, paths))}: {cause}, so there is nothing to report; "
            "check the file, --column and the posts left out."
        )
