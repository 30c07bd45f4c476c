"""`subjx style pca`"""

from pathlib import Path
from typing import Any

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.records import write_rows
from subjx.cli.options.reading import notify
from subjx.cli.style.space import read_points, space_options


@click.command("pca")
@space_options
def command(
    corpus: Corpus,
    plot: Path | None,
    output_format: str | None,
    output: Path | None,
    **choices: Any,
) -> None:
    """Place texts on the first two principal components of their frequent words.

    Labels only colour the plot.

    \b
    Example:
      subjx style pca examples/genres.csv --plot components.png
    """
    corpus.protect(plot, output)
    ids, labels, space = read_points(corpus, **choices)
    points, explained = space.components
    if plot:
        from subjx.report.style_plots import plot_components

        plot_components(space, plot, ids, labels)
    rows = zip(ids, [label or None for label in labels], *points.round(4).T.tolist(), strict=True)
    write_rows(rows, ("id", "label", "pc1", "pc2"), output, output_format, ())
    notify(f"The two components hold {explained[0]:.1%} and {explained[1]:.1%} of the variance.")
