"""`subjx density rank`"""

import csv
import re
from pathlib import Path

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import (
    FILE,
    corpus_options,
    label_option,
    plot_option,
)
from subjx.cli.english.report import Report, report_options
from subjx.english.word_classes import WORD_CLASSES
from subjx.errors import InputError
from subjx.formats.writers.grid import render_table


def _human_ranking(
    _context: click.Context, _option: click.Parameter, value: str | None
) -> list[str] | dict[str, float] | None:
    if value is None:
        return None
    items = [item.strip() for item in next(csv.reader(value.splitlines()), [])]
    if not all("=" in item for item in items):
        return items
    pairs = [item.rsplit("=", 1) for item in items]
    if not all(re.fullmatch(r"\s*-?\d+(\.\d+)?", rating) for _, rating in pairs):
        raise click.BadParameter("write ratings as talk=1,fiction=2.5,news=4.")
    return {label.strip(): float(rating) for label, rating in pairs}


@click.command("rank")
@label_option
@click.option(
    "--human",
    metavar="A,B,C",
    callback=_human_ranking,
    help="Compare with this order, least formal first, or with ratings such as A=1,B=2.5.",
)
@click.option(
    "--word-class", type=click.Choice(list(WORD_CLASSES)), default="adjective", show_default=True
)
@plot_option
@click.option(
    "--save-scale",
    type=FILE,
    metavar="FILE",
    help="Save the fitted line, for `subjx density --scale`.",
)
@corpus_options
@report_options
def command(
    corpus: Corpus,
    label: str | None,
    human: list[str] | dict[str, float] | None,
    word_class: str,
    plot: Path | None,
    save_scale: Path | None,
) -> Report:
    """Rank the classes of a corpus by density, and fit density to rank.

    \b
    Example:
      subjx density rank examples/genres.csv --human conversation,fiction,news,academic
    """
    from subjx.english.density.ranking import rank

    if save_scale and word_class != "adjective":
        raise InputError("A formality scale is fitted to adjectives: drop --word-class.")
    corpus.protect(plot, save_scale)
    documents, labels, _ = zip(*corpus.labelled(label), strict=True)
    ranking = rank(documents, labels, human, word_class)
    scale, r, agreement = ranking.scale, ranking.r, ranking.agreement
    if plot:
        from subjx.report.density_plots import plot_ranking

        plot_ranking(ranking, plot, word_class)
    if save_scale:
        scale.save(save_scale)

    whole = {
        "word_class": word_class,
        "categories": [category._asdict() for category in ranking.categories],
        "intercept": scale.intercept,
        "slope": scale.slope,
        "r": r,
        "spearman": agreement and agreement.r_s,
        "spearman_p": agreement and agreement.p,
    }
    header = ["label", "texts", "words", word_class, "low", "high", "rank", "human"]
    rows = [
        (*category[:6], *(rank and f"{rank:g}" for rank in category[6:]))
        for category in ranking.categories
    ]
    width = len(header) - (agreement is None)
    line = f"{word_class} density = {scale.intercept:.3f} + {scale.slope:.3f} × rank"
    text = render_table(header[:width], [row[:width] for row in rows])
    text += f"\n\n{line} (r = {r:.3f}, r² = {r * r:.3f})"
    if agreement:
        text += f"\nSpearman with the human ranking: {agreement.r_s:.3f} (p = {agreement.p:.3g})"
    return Report(text, whole, header, ranking.categories)
