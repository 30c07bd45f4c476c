"""`subjx style compare`"""

from contextlib import ExitStack
from pathlib import Path

import click

from subjx.cli.english.options import (
    FILE,
    corpus_options,
)
from subjx.cli.options.output import output_options
from subjx.cli.style.options import FEATURES_HELP
from subjx.cli.style.task import Task, folds_option, note_limits, task_options
from subjx.english.style.feature_sets import DEFAULT_FEATURES
from subjx.formats.writing import open_writer

_USUAL_SETS = ("fw", "con", "mod", "com", "app", "con+mod+com", DEFAULT_FEATURES, "bow", "bow+app")
_COLUMNS = ("features", "n", "accuracy", "standard_error", "balanced_accuracy", "majority")


@click.command("compare")
@click.option(
    "--features",
    metavar="SETS",
    multiple=True,
    default=_USUAL_SETS,
    help=f"{FEATURES_HELP} Give it once for each bar. [default: nine usual choices]",
)
@click.option(
    "--plot",
    "--chart",
    "plot",
    type=FILE,
    metavar="FILE",
    help="Draw into this .png, .svg or .pdf file.",
)
@folds_option
@output_options
@corpus_options
@task_options
def command(
    task: Task,
    features: tuple[str, ...],
    plot: Path | None,
    folds: int,
    output_format: str | None,
    output: Path | None,
) -> None:
    """Cross-validate several feature sets on the same folds, and chart them.

    \b
    Example:
      subjx style compare examples/reviews.csv --features fw --features app --plot sets.png
    """
    task.corpus.protect(plot, output)
    choices = list(map(task.sets, features))
    with ExitStack() as stack:
        # Both are opened first, so that a bad name is reported before the long part.
        writer = stack.enter_context(open_writer(output, output_format, _COLUMNS))
        if plot:
            from subjx.report.figures import drawing
            from subjx.report.style_plots import chart_height, draw_accuracies

            figure = stack.enter_context(drawing(plot, 8, chart_height(len(choices))))
        texts, summaries = list(task.texts()), []
        for sets in choices:
            examples = task.examples(sets, texts)
            summaries.append(task.validate(examples, folds))
        note_limits(examples, folds)
        writer.write({name: [summary[name] for summary in summaries] for name in _COLUMNS})
        if plot:
            draw_accuracies(figure, summaries)
