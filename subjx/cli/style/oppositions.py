"""`subjx style oppositions`"""

from pathlib import Path

import click

from subjx.cli.english.records import write_rows
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.cli.style.options import model_option
from subjx.english.style.analysis import Opposition, oppositions
from subjx.english.style.model import StyleModel


@click.command("oppositions")
@model_option
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many of each side's top systemic features to pair.",
)
@output_options
def command(model_file: Path, count: int, output_format: str | None, output: Path | None) -> None:
    """List the choices that a model's classes make differently.

    Each row gives a condition, and the sibling options that each side prefers under it.

    \b
    Example:
      subjx style oppositions --model reviews.model
    """
    rows = oppositions(StyleModel.load(model_file), count)
    write_rows(rows, Opposition._fields, output, output_format, [model_file])
    if not rows:
        notify(f"No two of the top {count} features of each side are siblings: raise --count.")
