"""`subjx patterns`"""

from pathlib import Path

import click

from subjx.cli.options.engine import model_option
from subjx.cli.options.output import output_options
from subjx.cli.options.reading import notify
from subjx.formats.writing import open_writer
from subjx.tagger import Tagger


@click.command("patterns")
@model_option
@output_options
def command(model: Path | None, output_format: str | None, output: Path | None) -> None:
    """List a model's POS patterns, with their support and precision.

    Tags are Jieba's first letters: r pronoun, d adverb, v verb, a adjective, n noun, i idiom,
    u particle, w punctuation. A pattern also matches with adverbs between its words.

    \b
    Example:
      subjx patterns --format table
    """
    loaded = Tagger(model).model
    patterns, mined = loaded.knowledge.patterns, loaded.patterns_mined
    columns: dict[str, list[str | float]] = {
        "pattern": [pattern.tags for pattern in patterns],
        "support": [pattern.support for pattern in patterns],
        "precision": [round(pattern.precision, 4) for pattern in patterns],
    }
    with open_writer(
        output, output_format, list(columns), inputs=[model] if model else []
    ) as writer:
        writer.write(columns)
    notify(
        f"{mined:,} patterns mined; rough-set reduction removed {mined - len(patterns):,} "
        f"and kept {len(patterns):,}."
    )
