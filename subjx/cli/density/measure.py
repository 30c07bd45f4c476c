"""`subjx density PATH...`, and the way to its subcommands."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import numpy as np

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import FILE, keep_option, paths_argument
from subjx.cli.english.records import Batch, batches, each_text, kept_fields
from subjx.cli.output_options import output_options
from subjx.cli.read_options import notify, read_options
from subjx.english.density.formality import (
    FANG_CAO,
    MEASURES,
    Scale,
    formality_counts,
    measure_counts,
    measure_documents,
)
from subjx.english.document import Document
from subjx.english.tags import TAG_INDEX
from subjx.english.word_classes import WORD_CLASSES, design_effects, word_counts
from subjx.errors import InputError
from subjx.formats.linguistic.documents import Entry, tag_entries
from subjx.formats.options import ReadOptions
from subjx.formats.post import Post
from subjx.formats.rows.fields import Labels
from subjx.formats.writing import choose_format, open_writer

SUBCOMMANDS = ("rank", "classify", "fractions")
_FIGURES = (*WORD_CLASSES, "f_score", "rank")
_READING_COLUMNS = ("words", *_FIGURES, "95% interval", "category")


class _WithSubcommands(click.Command):
    """A group cannot take paths of its own, so this command hands over by its first argument."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: Any = None, **extra: Any
    ) -> click.Context:
        if args and args[0] in SUBCOMMANDS:
            subcommand = import_module(f"{__package__}.{args[0]}").command
            return subcommand.make_context(f"{info_name} {args[0]}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("density", cls=_WithSubcommands)
@paths_argument
@click.option("-t", "--text", "texts", multiple=True, help="Measure this text. Repeatable.")
@click.option("--by", metavar="COLUMN", help="Pool the texts by a column, by folder or by file.")
@keep_option
@click.option(
    "--scale",
    "scale_file",
    type=FILE,
    metavar="FILE",
    help="Rank on a scale from `density rank --save-scale`. [default: Fang & Cao's]",
)
@output_options
@read_options
def command(
    paths: tuple[Path, ...],
    texts: tuple[str, ...],
    by: str | None,
    keep: tuple[str, ...],
    scale_file: Path | None,
    output_format: str | None,
    output: Path | None,
    reading: ReadOptions,
) -> None:
    """Measure the word classes and the formality of English text.

    PATHS are text files, tables, folders, CoNLL-U, word/tag text or databases from
    `subjx style annotate`; - or no path reads stdin.
    Each file or row gets its word classes per 100 words, its F-score, and its expected rank
    from 1 (conversation) to 8 (academic prose) with a 95% interval.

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
    if texts and paths:
        raise InputError("Give either files or -t, not both.")
    if by is not None and keep:
        raise InputError("A group has no one value to keep: drop --keep or --by.")
    scale = Scale.load(scale_file) if scale_file else FANG_CAO
    corpus = None if texts else Corpus(paths, reading)
    typed = ((Post(number, text, "-t", number), None) for number, text in enumerate(texts, 1))
    read = corpus.entries() if corpus else tag_entries(typed, "-t", notify)

    chosen = choose_format(output, output_format)
    for_reading = chosen == "table" if chosen or output else sys.stdout.isatty()
    measures = _READING_COLUMNS if for_reading else MEASURES
    if by is None:
        kept = kept_fields(keep, MEASURES, bool(corpus and corpus.ids_can_repeat()))
        columns, results = ["id", *measures, *kept], each_text(read, kept, partial(_measure, scale))
    else:
        columns, results = ["id", "texts", *measures], _each_group(read, Labels(by, "--by"), scale)
    inputs = [*(corpus.inputs if corpus else ()), *filter(None, [scale_file])]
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


def _each_group(read: Iterable[Entry], by: Labels, scale: Scale) -> Iterator[Batch]:
    numbers: dict[str, int] = {}
    memberships, parts = [], []
    for posts, documents in batches(read):
        memberships += [numbers.setdefault(by.of(post), len(numbers)) for post in posts]
        parts.append(formality_counts(documents))
    by.require()
    groups, counts = np.array(memberships), np.vstack(parts)
    words = word_counts(counts[:, :-1])
    totals = np.zeros((len(numbers), counts.shape[1]), np.int64)
    np.add.at(totals, groups, counts)
    effects = design_effects(counts[:, TAG_INDEX["ADJ"]], words, groups)
    yield measure_counts(totals, scale, effects) | {
        "id": [name or None for name in numbers],
        "texts": np.bincount(groups[words > 0], minlength=len(numbers)).tolist(),
    }
