"""`subjx density classify`"""

from typing import TYPE_CHECKING, Any

import click

from subjx.cli.english.corpus import Corpus
from subjx.cli.english.options import corpus_options, group_option, label_option
from subjx.cli.english.report import Report, report_options
from subjx.english.word_classes import FEATURES
from subjx.formats.writers.grid import render_table

if TYPE_CHECKING:
    from subjx.english.density.holdout import Scores


@click.command("classify")
@label_option
@click.option(
    "--features",
    type=click.Choice(FEATURES),
    default="adjective",
    show_default=True,
    help="One word class's density, the five POS fractions (pos), or all 17 tags' shares (upos).",
)
@click.option(
    "--classifier",
    type=click.Choice(["bayes", "rbf"]),
    help="Naive Bayes or the SVM. [default: bayes for one word class, else rbf]",
)
@click.option(
    "--excerpt-words",
    "lengths",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="N",
    help="Classify excerpts of N words, not whole texts. Repeatable.",
)
@group_option
@click.option(
    "--cv",
    "--splits",
    "splits",
    metavar="N",
    type=click.IntRange(1, 1000),
    default=10,
    show_default=True,
    help="Cross-validate on N random 80/20 splits.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@corpus_options
@report_options
def command(
    corpus: Corpus,
    label: str | None,
    features: str,
    classifier: str | None,
    lengths: tuple[int, ...],
    group: str | None,
    splits: int,
    seed: int,
) -> Report:
    """Score how well word classes tell the classes of a corpus apart.

    It learns from 80% of each class and is tested on the rest; recall is the accuracy within a
    class. To keep a model and label new texts, use `subjx style train`.

    \b
    Examples:
      subjx density classify examples/genres.csv --features noun
      subjx density classify examples/genres.csv --features pos --excerpt-words 50
    """
    from subjx.english.density.holdout import holdout, study
    from subjx.english.style.examples import Examples

    sets, learning = study(features, classifier, seed)
    texts = list(corpus.labelled(label, group))
    results = [
        (length, holdout(Examples.of(texts, sets, length), learning, splits))
        for length in lengths or [None]
    ]
    records = [_record(length, scores) for length, scores in results]
    return Report(
        "\n\n".join(_table(length, scores) for length, scores in results),
        records if len(lengths) > 1 else records[0],
        ["excerpt_words", "label", "texts", "precision", "recall", "f1"],
        [(length, *each) for length, scores in results for each in scores.classes],
    )


def _record(length: int | None, scores: "Scores") -> dict[str, Any]:
    classes = [one._asdict() for one in scores.classes]
    return {"excerpt_words": length, **vars(scores), "classes": classes}


def _table(length: int | None, scores: "Scores") -> str:
    unit = "excerpts" if length else "texts"
    lines = [f"Excerpts of {length:,} words"] if length else []
    lines.append(render_table(["label", unit, "precision", "recall", "f1"], scores.classes))
    total = f"Accuracy {scores.accuracy:.3f}, weighted F {scores.weighted_f1:.3f}"
    if scores.costs:
        total += f", commonest C {max(scores.costs, key=scores.costs.count):g}"
    return "\n".join([*lines, total])
