"""`subjx style train`"""

from pathlib import Path

import click

from subjx.cli.english.options import (
    FILE,
    corpus_options,
)
from subjx.cli.options.reading import notify
from subjx.cli.style.task import Task, one_features_option, task_options
from subjx.english.style.model import StyleModel


@click.command("train")
@one_features_option
@click.option("-o", "--output", type=FILE, required=True, metavar="MODEL", help="The file to make.")
@corpus_options
@task_options
def command(task: Task, features: str | None, output: Path) -> None:
    """Learn the classes of a corpus, and save the model.

    \b
    Example:
      subjx style train examples/reviews.csv --features app -o reviews.model
    """
    task.corpus.protect(output)
    examples = task.examples(task.sets(features))
    model = StyleModel.train(examples, task.learning)
    model.save(output)
    notify(
        f"Wrote {output}: {len(model.labels):,} classes and {len(model.names):,} features, from "
        f"{len(examples.classes):,} {'excerpts' if task.excerpt_words else 'texts'}."
    )
    if not model.doubt:
        notify(
            "Too few texts could be held out to measure doubt, so `predict` will give no "
            "probability: give each class two texts or groups or more, and six texts in all."
        )
