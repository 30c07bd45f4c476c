"""`subjx style annotate`"""

from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    FILE,
    corpus_options,
)
from subjx.cli.options.reading import notify
from subjx.cli.style.options import lexicon_options
from subjx.english.style.annotation import STANDARD_INPUT, annotate
from subjx.english.style.database import AnnotatedText
from subjx.formats.post import Post
from subjx.formats.readers.sources import STDIN, source_name


@click.command("annotate")
@click.option(
    "-o", "--output", type=FILE, required=True, metavar="DATABASE", help="Make or add to this file."
)
@click.option(
    "--replace",
    is_flag=True,
    help="Drop stored texts that these files no longer hold as they were.",
)
@lexicon_options
@corpus_options
def command(corpus: Corpus, output: Path, replace: bool) -> None:
    """Store texts with their metadata, tokens and units in SQLite.

    The other style commands take the database in place of the files, and do not tag again.
    Texts that it already holds are passed over, so running this again finishes an interrupted
    import.

    \b
    Example:
      subjx style annotate examples/reviews.csv -o reviews.db
    """
    corpus.protect(output)
    texts = (
        AnnotatedText(_source(post), post.row, post.id, post.text, post.fields, document)
        for post, document in corpus.entries()
    )
    outcome = annotate(texts, output, corpus.own_lexicon, replace, lambda: corpus.all_was_read)
    removed = f", {outcome.removed:,} removed" if replace else ""
    notify(f"{output}: {outcome.added:,} texts added, {outcome.present:,} already there{removed}.")
    if replace and not corpus.all_was_read:
        notify("Nothing was removed, since part of the input could not be read.")
    if outcome.relabelled:
        notify("The lexicon is new, so the units of the earlier texts were found again with it.")


def _source(post: Post) -> str:
    if post.source in (source_name(STDIN), STANDARD_INPUT):
        return STANDARD_INPUT
    return str(Path(post.source).absolute())
