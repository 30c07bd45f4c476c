"""`subjx report`"""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from subjx.cli.options.findings import hide_method_options, mask_option, url_option
from subjx.cli.options.pipeline import pipeline_options
from subjx.cli.options.reading import notify, read_options
from subjx.errors import InputError
from subjx.files.atomic import atomic_write
from subjx.findings.api import require_joint
from subjx.formats.reading import ReadOptions, input_files, read_posts
from subjx.formats.writing import refuse_overwrite
from subjx.job import Pipeline
from subjx.report.forum import LANGUAGES, Forum, ReportOptions
from subjx.report.page import render_page, replaced_page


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
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Compare the posts by this. Repeatable. Default: their course.",
)
@click.option(
    "--keep",
    multiple=True,
    metavar="COLUMN",
    help="Show an input column, or the author, above each post. Repeatable.",
)
@url_option
@mask_option
@read_options
@pipeline_options
def command(
    paths: tuple[Path, ...],
    output: Path,
    title: str | None,
    lang: str | None,
    by: tuple[str, ...],
    keep: tuple[str, ...],
    url: str | None,
    no_mask: bool,
    reading: ReadOptions,
    pipeline: Pipeline,
) -> None:
    """Write one web page of what needs an answer, and what is praised, criticised or asked for.

    PATHS are forum exports, surveys, text files or folders; - reads stdin. The page works
    offline, masks personal details, and lets its reader correct the verdicts.

    \b
    Examples:
      subjx report forum.csv -o report.html
      subjx report survey.csv --by 课程 --by 教师 --lang zh -o report.html
    """
    files = input_files(paths, notify)
    refuse_overwrite(output, [*files, *pipeline.files])
    if output.suffix.lower() not in (".html", ".htm") and not output.is_char_device():
        raise InputError(f"{output} would not open as a web page: end the name with .html.")
    require_joint(pipeline)
    model = click.get_current_context().params.get("model")
    options = ReportOptions(
        title=title,
        language=lang,
        # The page can always show one question at a time.
        by=[name for name in dict.fromkeys(by) if name != "column"],
        keep=keep,
        url=url,
        mask=not no_mask,
        model_file=Path(model).name if model else None,
    )
    forum = Forum(pipeline, options, reading, replaced_page(output))
    with closing(forum), atomic_write(output) as file:
        forum.judge(read_posts(files, reading.with_context(), notify))
        _require_posts(forum, paths, reading)
        file.writelines(render_page(forum))
    for line in forum.notes():
        notify(line)
    notify(f"Wrote {output}.")


hide_method_options(command)


def _require_posts(forum: Forum, paths: Sequence[Path], reading: ReadOptions) -> None:
    if (reading.since or reading.until) and not forum.last_time:
        raise InputError("No post has a time that can be read: drop --since and --until.")
    if forum.labels.total() == forum.labels["skipped"]:
        cause = "no sentence is in Chinese" if forum.labels else "no post has any text"
        raise InputError(
            f"{', '.join(map(str, paths))}: {cause}, so there is nothing to report; "
            "check the file, --column and the posts left out."
        )
