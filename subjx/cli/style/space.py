"""What `cluster` and `pca` share: a corpus's texts, as points to compare."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import corpus_options, label_option, plot_option, stacked
from subjx.cli.options.output import Command, output_options
from subjx.cli.options.reading import notify
from subjx.cli.style.options import features_option, lexicon_options, most_frequent_option
from subjx.english.document import Document
from subjx.formats.rows.fields import Labels

if TYPE_CHECKING:
    from subjx.english.style import StyleSpace


class Points(NamedTuple):
    ids: list[str]
    labels: list[str]
    """Empty for a text without one, and for a pool of texts that differ in it."""
    space: "StyleSpace"


def read_points(
    corpus: Corpus,
    label: str | None,
    by: str | None,
    features: str | None,
    most_frequent: int | None,
    distance: str = "cosine",
) -> Points:
    from subjx.english.style import StyleSpace

    classes, pools = Labels(label), Labels(by, "--by") if by else None
    with_file = corpus.ids_can_repeat()
    texts: dict[tuple[str, int], list[tuple[Document, str]]] = {}
    unpooled = 0
    for number, (post, document) in enumerate(corpus.entries()):
        own_name = f"{Path(post.source).name}: {post.id}" if with_file else str(post.id)
        key = (pools.of(post), 0) if pools else (own_name, number)
        if document and key[0]:
            texts.setdefault(key, []).append((document, classes.of(post)))
        elif document:
            unpooled += 1
    for column in filter(None, [classes if label else None, pools]):
        column.require()
    if unpooled:
        notify(f"Left out {unpooled:,} of the texts, which have no {by}.")
    documents = [Document.join([each for each, _ in members]) for members in texts.values()]
    found = [{name for _, name in members} for members in texts.values()]
    space = StyleSpace.of(
        documents,
        features or "bow",
        distance=distance,
        most_frequent=most_frequent,
        lexicon=corpus.lexicon(),
    )
    labels = [names.pop() if len(names) == 1 else "" for names in found]
    return Points([name for name, _ in texts], labels, space)


def space_options(command: Command) -> Command:
    by: Callable[[Command], Command] = click.option(
        "--by", metavar="COLUMN", help="Pool the texts by a column, by folder or by file."
    )
    return stacked(
        command,
        features_option("bow"),
        most_frequent_option,
        label_option,
        by,
        plot_option,
        output_options,
        lexicon_options,
        corpus_options,
    )
