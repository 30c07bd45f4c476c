"""`subjx style passages`"""

from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    corpus_options,
    text_option,
)
from subjx.cli.english.records import write_rows
from subjx.cli.options.output import output_options
from subjx.cli.style.options import lexicon_options
from subjx.english.style.passages import Passage, PassageFinder


@click.command("passages")
@click.option(
    "--feature",
    required=True,
    metavar="NAME",
    help="A feature as `style top` names it, or a network with any of its options.",
)
@text_option
@output_options
@lexicon_options
@corpus_options
def command(corpus: Corpus, feature: str, output_format: str | None, output: Path | None) -> None:
    """List the passages behind a feature, with their offsets and context.

    \b
    Examples:
      subjx style passages examples/reviews.csv --feature "Appraisal:Negative|Affect"
      subjx style passages examples/reviews.csv --feature Comment
    """
    finder = PassageFinder(feature, corpus.lexicon())
    rows = (
        (post.id, *passage)
        for post, document in corpus.entries()
        if document
        for passage in finder.passages(document)
    )
    write_rows(rows, ("id", *Passage._fields), output, output_format, corpus.inputs)
