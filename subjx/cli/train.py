"""`subjx train`"""

from contextlib import suppress
from pathlib import Path

import click

from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.cli.gold_options import gold_options
from subjx.cli.learning import BUNDLED, learner, load_model, working
from subjx.cli.read_options import notify
from subjx.evaluation.gold import Gold
from subjx.evaluation.systems import predict
from subjx.files.atomic import atomic_write
from subjx.formats.writing import refuse_overwrite
from subjx.results import SEGMENTERS
from subjx.tagger import Tagger


@click.command("train")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="MODEL",
    help="The model file to write.",
)
@click.option(
    "--from",
    "start",
    metavar="MODEL|default",
    help="Adapt this model, or the bundled one, in place of training afresh.",
)
@click.option("--segmenter", type=click.Choice(SEGMENTERS), help=f"[default: {SEGMENTERS[0]}]")
@gold_options
def command(
    gold: Gold, files: list[Path], seed: int, output: Path, start: str | None, segmenter: str | None
) -> None:
    """Train a Chinese model on labelled sentences, or adapt one to them.

    GOLD is any table, JSON Lines or NLPCC XML with one sentence and its label in each row.

    \b
    Examples:
      subjx train corrections.csv --from default -o ours.subjx
      subjx train labelled.xlsx --label opinion -o ours.subjx
    """
    refuse_overwrite(
        output, [*files, BUNDLED_MODEL, *([start] if start not in (None, BUNDLED) else [])]
    )
    _check_writable(output)
    base = load_model(start) if start else None
    learn = learner(base, segmenter, seed)
    opinions = sum(answer.subjective for answer in gold.answers)
    with working(
        f"{'Adapting to' if base else 'Training on'} {len(gold.scored):,} sentences "
        f"({opinions:,} subjective, {len(gold.scored) - opinions:,} objective)"
    ):
        model = learn(gold.examples())
    model.save(output)
    notify(
        f"Wrote {output}: model {model.fingerprint}, threshold {model.threshold:.2f}, "
        f"{'with' if model.weights.has_polarity else 'without'} polarity."
    )
    before = f" (before adapting, {_agreeing(base, gold):,})" if base else ""
    notify(
        f"It agrees with {_agreeing(model, gold):,} of {len(gold.scored):,} training labels"
        f"{before}; subjx eval scores it on unseen text."
    )


class _WritableError(Exception):
    """Abandons a trial write."""


def _check_writable(output: Path) -> None:
    with suppress(_WritableError), atomic_write(output):
        raise _WritableError


def _agreeing(model: Model, gold: Gold) -> int:
    pairs = zip(predict(Tagger(model), gold.texts), gold.answers, strict=True)
    return sum(found.subjective == answer.subjective for found, answer in pairs)
