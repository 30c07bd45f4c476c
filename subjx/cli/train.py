"""`subjx train`"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.chinese.training.corpus import labelled
from subjx.chinese.training.corrections import conflicts, label_of, labels_lost
from subjx.chinese.training.example import Example
from subjx.cli.learning import BUNDLED, learner, load_model, working
from subjx.cli.options.gold import gold_options
from subjx.cli.options.reading import notify
from subjx.cli.paper_options import paper_options, with_paper
from subjx.errors import InputError, ModelError
from subjx.evaluation.gold import Gold
from subjx.files.atomic import atomic_write
from subjx.formats.reading import ReadOptions, read_posts
from subjx.formats.terminal import safe
from subjx.formats.writing import refuse_overwrite
from subjx.results import SEGMENTERS
from subjx.tagger import Tagger

_MOST_SHOWN = 5
_REPORT_COLUMNS = ["id", "sentence", "text", "label", "polarity"]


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
@click.option(
    "--as",
    "purpose",
    type=click.Choice(["corrections", "sample"], case_sensitive=False),
    help="With --from: corrections change little but their own sentences; a fair sample may "
    "redefine opinion. [default: judged from the labels]",
)
@click.option("--segmenter", type=click.Choice(SEGMENTERS), help=f"[default: {SEGMENTERS[0]}]")
@paper_options
@gold_options
def command(
    gold: Gold,
    files: list[Path],
    seed: int,
    output: Path,
    start: str | None,
    purpose: str | None,
    segmenter: str | None,
    paper: dict[str, Any],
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
    examples = gold.examples()
    labels = labelled(examples)
    _refuse_to_lose_labels(output, base, examples)
    if base is None and purpose:
        raise InputError("--as says how to adapt a model: add --from default, or drop --as.")
    redefine = _redefines(base, labels, purpose, files) if base else None
    learn = with_paper(learner(base, segmenter, seed, redefine), paper, seed)
    opinions = sum(bool(example.subjective) for example in labels)
    with working(
        f"{'Adapting to' if base else 'Training on'} {len(examples):,} sentences "
        f"({opinions:,} subjective, {len(labels) - opinions:,} objective)"
    ):
        model = learn(examples)
    model.save(output)
    _report_conflicts(model, labels, kept=base is not None)
    notify(
        f"Wrote {output}: model {model.fingerprint}, threshold {model.threshold:.2f}, "
        f"{'with' if model.weights.has_polarity else 'without'} polarity."
    )
    _report_agreement(model, base, labels)
    _report_remarks(model, base, examples)


def _redefines(
    base: Model, labels: Sequence[Example], purpose: str | None, files: list[Path]
) -> bool:
    """Choose between the two ways to adapt, and say which and why."""
    from subjx.chinese.training.adaptation import choose_adaptation

    if purpose:
        redefine, reason = purpose == "sample", f"you gave --as {purpose}"
    elif all(map(_saved_by_report, files)):
        redefine, reason = False, "they are laid out as the report saves corrections"
    else:
        redefine, reason = choose_adaptation(base, labels)
    notify(
        f"Taking the labels as a fair sample that redefines opinion, because {reason}. Many "
        "other verdicts may change; if you picked the sentences, use --as corrections."
        if redefine
        else f"Taking the labels as corrections, because {reason}. If they are a random sample "
        "and should redefine opinion, use --as sample."
    )
    return redefine


def _saved_by_report(path: Path) -> bool:
    with suppress(InputError, StopIteration):
        if path.is_file():
            first = next(iter(read_posts([path], ReadOptions(columns=("text",)))))
            return list(first.fields)[: len(_REPORT_COLUMNS)] == _REPORT_COLUMNS
    return False


def _refuse_to_lose_labels(output: Path, base: Model | None, examples: Sequence[Example]) -> None:
    with suppress(ModelError):
        if output.is_file() and (lost := labels_lost(Model.load(output), base, examples)):
            raise InputError(
                f"{output} holds {lost:,} label(s) of an earlier round that these files lack. To "
                f"keep them, use --from {output} with another -o, or give the earlier files too; "
                f"to drop them, delete {output}."
            )


def _report_conflicts(model: Model, labels: Sequence[Example], kept: bool) -> None:
    if found := conflicts(model, labels):
        notify(
            f"{len(found):,} label(s) conflict with a later one for the same sentence, names, "
            f"numbers and punctuation aside. {'The last is kept' if kept else 'All of them count'}:"
        )
    for first, last in found[:_MOST_SHOWN]:
        notify(f"  {safe(first.text[:40])}: {label_of(first)}, then {label_of(last)}")


def _report_agreement(model: Model, base: Model | None, labels: Sequence[Example]) -> None:
    def verdicts(judge: Model) -> list[str]:
        return Tagger(judge).tag_batch([example.text for example in labels], False).label

    def agreeing(found: list[str]) -> int:
        pairs = zip(found, labels, strict=True)
        return sum((label == "subjective") == example.subjective for label, example in pairs)

    found = verdicts(model)
    if skipped := found.count("skipped"):
        notify(f"{skipped:,} sentence(s) are not Chinese, and are skipped whatever their label.")
    before = f" (before adapting, {agreeing(verdicts(base)):,})" if base else ""
    notify(
        f"It agrees with {agreeing(found):,} of {len(labels):,} training labels{before}; "
        "subjx eval scores it on unseen text."
    )


def _report_remarks(model: Model, base: Model | None, examples: Sequence[Example]) -> None:
    from subjx.chinese.training.remarks.learning import FEWEST_AFRESH

    counts = {
        "remarks": sum(example.remarks is not None for example in examples),
        "needs": sum(example.needs is not None for example in examples),
    }
    for name, count in counts.items():
        if base is None and count >= FEWEST_AFRESH:
            notify(f"Learned {name} afresh from {count:,} sentences.")
        elif count:
            whose = "the model's" if base else "the bundled"
            notify(f"Adapted {whose} {name} to {count:,} sentence(s).")
    themes = model.remarks.content["themes"] if model.remarks else ()
    if new := [theme for theme in themes if theme not in Tagger(base).themes]:
        notify(f"Added the new theme(s) {', '.join(new)}: check the spelling.")


class _WritableError(Exception):
    """Abandons a trial write."""


def _check_writable(output: Path) -> None:
    with suppress(_WritableError), atomic_write(output):
        raise _WritableError
