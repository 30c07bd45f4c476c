"""`subjx style top`"""

from pathlib import Path

import click

from subjx.cli.english.records import write_rows
from subjx.cli.options.output import output_options
from subjx.cli.style.options import model_option
from subjx.english.style.analysis import TopFeature, top_features
from subjx.english.style.model import StyleModel


@click.command("top")
@model_option
@click.option("-n", "--count", type=click.IntRange(min=1), default=10, show_default=True)
@output_options
def command(model_file: Path, count: int, output_format: str | None, output: Path | None) -> None:
    """List a model's most important features, by the sum of their ranks over its classes.

    \b
    Example:
      subjx style top --model reviews.model
    """
    rows = top_features(StyleModel.load(model_file), count)
    write_rows(rows, TopFeature._fields, output, output_format, [model_file])
