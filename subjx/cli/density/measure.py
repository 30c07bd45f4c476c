"""`subjx density PATH...`, and the way to its subcommands."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import click
import numpy as np

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import FILE, corpus_options, keep_option, text_option
from subjx.cli.english.records import Batch, batches, each_text, kept_fields
from subjx.cli.options.output import output_options
from subjx.english.density.formality import (
    MEASURES,
    formality_counts,
    measure_counts,
    measure_documents,
)
from subjx.english.density.scale import FANG_CAO, Scale
from subjx.english.document import Document
from subjx.english.tags import TAG_INDEX
from subjx.english.word_classes import WORD_CLASSES, design_effects, word_counts
from subjx.errors import InputError
from subjx.formats.linguistic.documents import Entry
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.formats.rows.fields import Field, headings, members
from subjx.formats.writing import choose_format, open_writer

_FIGURES = (*WORD_CLASSES, "f_score", "formality", "rank")
_READING_COLUMNS = ("words", *_FIGURES, "95% interval", "category")


@click.command("density")
@text_option
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Pool the texts by a column, by folder or by file. Repeatable.",
)
@keep_option
@click.option(
    "--scale",
    "scale_file",
    type=FILE,
    metavar="FILE",
    help="Rank on a scale from `density rank --save-scale`. [default: Fang & Cao's]",
)
@output_options
@corpus_options
def command(
    corpus: Corpus,
    by: tuple[str, ...],
    keep: tuple[str, ...],
    scale_file: Path | None,
    output_format: str | None,
    output: Path | None,
) -> None:
    """Measure the word classes and the formality of English text.

    PATHS are text files, tables, folders, CoNLL-U, word/tag text or databases from
    `subjx style annotate`; - or no path reads stdin.
    Each file or row gets its word classes per 100 words, its F-score, and its formality from
    1 (conversation) to 8 (academic prose). Fang & Cao's rank, from adjectives alone, comes with
    a 95% interval, and with a category only where the other evidence agrees.

    \b
    For a labelled corpus, each with its own --help:
      subjx density rank       Rank the classes by density, and fit a scale.
      subjx density classify   Score Naive Bayes or an SVM on word classes.
      subjx density fractions  Compare and plot the five POS fractions.

    \b
    Examples:
      subjx density -t "The quick brown fox jumps over the lazy dog."
      subjx density examples/genres.csv --by label
    """
    if by and keep:
        raise InputError("A group has no one value to keep: drop --keep or --by.")
    scale = Scale.load(scale_file) if scale_file else FANG_CAO
    chosen = choose_format(output, output_format)
    for_reading = chosen == "table" if chosen or output else sys.stdout.isatty()
    measures = _READING_COLUMNS if for_reading else MEASURES
    if by:
        # One column's value is the id. Several also stand under their own names.
        named = headings(by, ("id", "texts", *MEASURES)) if len(by) > 1 else []
        columns = ["id", *named, "texts", *measures]
        results = _each_group(corpus.entries(), [Field(name, "--by") for name in by], named, scale)
    else:
        kept = kept_fields(keep, MEASURES, corpus.ids_can_repeat())
        columns = ["id", *measures, *kept]
        results = each_text(corpus.entries(), kept, partial(_measure, scale))
    inputs = [*corpus.inputs, *filter(None, [scale_file])]
    with open_writer(output, output_format, columns, inputs=inputs) as writer:
        for batch in results:
            writer.write(_rounded(batch) if for_reading else batch)


def _rounded(batch: Batch) -> Batch:
    """The batch with one decimal and one interval, so that a row fits on a screen."""
    figures = {
        name: [None if value is None else f"{value:{len(name)}.1f}" for value in batch[name]]
        for name in _FIGURES
    }
    ends = zip(batch["rank_low"], batch["rank_high"], strict=True)
    intervals = [None if low is None else f"{low:4.1f} to {high:4.1f}" for low, high in ends]
    return batch | figures | {"95% interval": intervals}


def _measure(scale: Scale, posts: Sequence[Post], documents: Sequence[Document | None]) -> Batch:
    return measure_documents(documents, [post.text for post in posts], scale)


def _each_group(
    read: Iterable[Entry], by: Sequence[Field], named: Sequence[str], scale: Scale
) -> Iterator[Batch]:
    """Values that differ only in letter case are one group, and a list counts in each member's."""
    numbers: dict[tuple[str, ...], int] = {}
    values: list[tuple[str, ...]] = []
    memberships, parts = [], []
    for posts, documents in batches(read):
        rows = []
        for row, post in enumerate(posts):
            choices = ([cell_text(each).strip() for each in members(f.value(post))] for f in by)
            for value in product(*choices):
                number = numbers.setdefault(tuple(map(str.casefold, value)), len(numbers))
                if number == len(values):
                    values.append(value)
                memberships.append(number)
                rows.append(row)
        parts.append(formality_counts(documents)[rows])
    for field in by:
        field.require()
    groups, counts = np.array(memberships), np.vstack(parts)
    words = word_counts(counts[:, :-1])
    totals = np.zeros((len(values), counts.shape[1]), np.int64)
    np.add.at(totals, groups, counts)
    effects = design_effects(counts[:, TAG_INDEX["ADJ"]], words, groups)
    yield measure_counts(totals, scale, effects) | {
        "id": [" / ".join(value) or None for value in values],
        **{name: [value[place] or None for value in values] for place, name in enumerate(named)},
        "texts": np.bincount(groups[words > 0], minlength=len(values)).tolist(),
    }
