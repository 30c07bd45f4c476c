"""`subjx style features`"""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    corpus_options,
    label_option,
    output_option,
    text_option,
)
from subjx.cli.style.options import (
    features_option,
    lexicon_options,
    per_token_option,
)
from subjx.english.document import Document
from subjx.english.style.feature_sets import DEFAULT_FEATURES, FeatureSets
from subjx.errors import InputError
from subjx.files.atomic import atomic_write
from subjx.formats.linguistic.feature_files import RowHead, write_arff, write_csv
from subjx.formats.rows.fields import Labels

_FORMATS = ("csv", "arff")


@click.command("features")
@text_option
@features_option(DEFAULT_FEATURES)
@per_token_option
@label_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Default: by the extension of -o, else csv.",
)
@output_option
@lexicon_options
@corpus_options
def command(
    corpus: Corpus,
    features: str | None,
    per_token: bool,
    label: str | None,
    output_format: str | None,
    output: Path | None,
) -> None:
    """Export each text's features, unscaled, as CSV or as Weka's ARFF.

    \b
    Example:
      subjx style features examples/reviews.csv --features con+mod -o reviews.arff
    """
    output_format = output_format or (output and output.suffix.lower()[1:]) or "csv"
    if output_format not in _FORMATS:
        raise InputError(
            f"Cannot tell the format of {output} from its extension: use .csv or .arff."
        )
    corpus.protect(output)
    sets = FeatureSets(
        DEFAULT_FEATURES if features is None else features, corpus.lexicon(), per_token
    )
    labels, heads = Labels(label), []

    def documents() -> Iterator[Document]:
        for post, document in corpus.entries():
            heads.append(RowHead(post.id, labels.of(post), document is not None))
            if document:
                yield document

    with atomic_write(output) if output else nullcontext(sys.stdout.buffer) as file:
        table = sets.table(documents())
        if label:
            labels.require()
        if output_format == "csv":
            write_csv(file, heads, table)
        else:
            write_arff(file, heads, table, sets.spec, sparse=sets.is_open)
