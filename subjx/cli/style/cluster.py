"""`subjx style cluster`"""

from pathlib import Path
from typing import Any

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.records import write_rows
from subjx.cli.style.space import read_points, space_options
from subjx.english.style.settings import DELTA_WORDS

_COLUMNS = ("id", "label", "nearest", "nearest_label", "distance")


@click.command("cluster")
@click.option(
    "--distance",
    type=click.Choice(list(DELTA_WORDS), case_sensitive=False),
    default="cosine",
    show_default=True,
    help="Burrows' Delta, or cosine Delta.",
)
@space_options
def command(
    corpus: Corpus,
    plot: Path | None,
    output_format: str | None,
    output: Path | None,
    **choices: Any,
) -> None:
    """Group texts by Delta, and draw the dendrogram.

    It lists the texts in the order of the tree, each with its nearest neighbour. Labels only
    colour the plot.

    \b
    Example:
      subjx style cluster examples/genres.csv --plot tree.png
    """
    corpus.protect(plot, output)
    ids, labels, space = read_points(corpus, **choices)
    if plot:
        from subjx.report.style_plots import plot_tree

        plot_tree(space, plot, ids, labels)
    rows = [
        (
            ids[text],
            labels[text] or None,
            ids[other],
            labels[other] or None,
            round(float(row[other]), 4),
        )
        for text, (other, row) in enumerate(zip(space.nearest(), space.distances, strict=True))
    ]
    write_rows([rows[text] for text in space.leaves()], _COLUMNS, output, output_format, ())
