"""`subjx style cv`"""

from typing import Any

import click

from subjx.cli.english.options import corpus_options
from subjx.cli.english.report import Report, report_options
from subjx.cli.style.task import Task, folds_option, note_limits, one_features_option, task_options
from subjx.formats.writers.grid import render_table


@click.command("cv")
@one_features_option
@folds_option
@corpus_options
@report_options
@task_options
def command(task: Task, features: str | None, folds: int) -> Report:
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
    return _report(summary, "excerpts" if task.excerpt_words else "texts")


def _report(summary: dict[str, Any], unit: str) -> Report:
    rows = []
    for label, scores in summary["classes"].items():
        mistakes = {other: n for other, n in scores["predicted"].items() if n and other != label}
        worst = max(mistakes, key=mistakes.__getitem__, default=None)
        mistake = f"{worst} ({mistakes[worst]:,})" if worst else ""
        rows.append((label, scores["n"], scores["accuracy"], mistake))
    text = (
        f"{render_table(['class', unit, 'accuracy', 'most mistaken for'], rows)}\n\n"
        f"Accuracy {summary['accuracy']:.3f} ± {summary['standard_error']:.3f} with "
        f"{summary['features']}, over {summary['n']:,} {unit} in {summary['folds']} folds.\n"
        f"Always choosing the largest class scores {summary['majority']:.3f}."
    )
    return Report(text, summary, ["class", unit, "accuracy", "most_mistaken_for"], rows)
