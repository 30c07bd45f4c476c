"""`subjx style cv`"""

from typing import Any

import click

from subjx.cli.english.options import (
    format_option,
)
from subjx.cli.english.records import echo_json
from subjx.cli.style.options import features_option
from subjx.cli.style.task import Task, folds_option, note_limits, task_options
from subjx.formats.writers.grid import render_table


@click.command("cv")
@features_option
@folds_option
@format_option
@task_options
def command(task: Task, features: str, folds: int, output_format: str) -> None:
    """Score a feature set by cross-validation.

    Scaling, selection and the choice of C see only the training part of each fold.

    \b
    Examples:
      subjx style cv examples/reviews.csv --features app
      subjx style cv examples/reviews.csv --features bow+app --group subject --format json
    """
    examples = task.examples(task.sets(features))
    summary = task.validate(examples, folds)
    note_limits(examples, folds)
    if output_format == "json":
        echo_json(summary)
    else:
        click.echo(_report(summary, "excerpts" if task.excerpt_words else "texts"))


def _report(summary: dict[str, Any], unit: str) -> str:
    rows = []
    for label, scores in summary["classes"].items():
        mistakes = {other: n for other, n in scores["predicted"].items() if n and other != label}
        worst = max(mistakes, key=mistakes.__getitem__, default=None)
        mistake = f"{worst} ({mistakes[worst]:,})" if worst else ""
        rows.append((label, scores["n"], scores["accuracy"], mistake))
    return (
        f"{render_table(['class', unit, 'accuracy', 'most mistaken for'], rows)}\n\n"
        f"Accuracy {summary['accuracy']:.3f} ± {summary['standard_error']:.3f} with "
        f"{summary['features']}, over {summary['n']:,} {unit} in {summary['folds']} folds.\n"
        f"Always choosing the largest class scores {summary['majority']:.3f}."
    )
