"""`subjx density fractions`"""

from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    corpus_options,
    label_option,
    plot_option,
)
from subjx.cli.english.report import Report, report_options
from subjx.english.profiles import FIELDS, profiles
from subjx.formats.writers.grid import render_table


@click.command("fractions")
@label_option
@click.option(
    "--excerpt-words", type=click.IntRange(min=1), default=500, show_default=True, metavar="N"
)
@plot_option
@corpus_options
@report_options
def command(
    corpus: Corpus,
    label: str | None,
    excerpt_words: int,
    plot: Path | None,
) -> Report:
    """Compare the classes of a corpus by their five POS fractions.

    Each fraction is given for all of a class's text, and as a mean and standard deviation over
    its excerpts. The plot also shows the fractions relative to the first class.

    \b
    Example:
      subjx density fractions examples/genres.csv --excerpt-words 50 --plot fractions.png
    """
    corpus.protect(plot)
    documents, labels, _ = zip(*corpus.labelled(label), strict=True)
    found = profiles(documents, labels, excerpt_words)
    if plot:
        from subjx.report.density_plots import plot_fractions

        plot_fractions(found, plot)
    rows = [row for profile in found for row in profile.rows()]
    whole = [dict(zip(FIELDS, row, strict=True)) for row in rows]
    return Report(render_table(FIELDS, rows), whole, FIELDS, rows)
