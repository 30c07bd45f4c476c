"""What labelling in Review does to a model: python -m eval.adaptation DATA

`remarks-dev` stands for a forum that the model has not seen. Its sentences are labelled in
Review's order, the most doubtful labels or remarks first, and the model is scored on the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from eval.corpora import read_rows
from eval.tables import markdown
from subjx import Tagger
from subjx.chinese.model import Model
from subjx.chinese.training.adaptation import adapt, choose_adaptation
from subjx.chinese.training.example import Example
from subjx.evaluation.gold import read_gold
from subjx.learning import assign_folds, binary_scores

COUNTS = (30, 200, 1000)
NLPCC_FOLDS = 5


def judged(model: Model, examples: Sequence[Example]) -> list[Example]:
    """The examples with the model's own verdicts."""
    found = Tagger(model).tag_batch([example.text for example in examples], split=False)
    return [
        example._replace(subjective=label == "subjective", polarity=side)
        for example, label, side in zip(examples, found.label, found.polarity, strict=True)
    ]


def scores(gold: Sequence[Example], found: Sequence[Example]) -> dict[str, float]:
    truth, verdicts = ([bool(each.subjective) for each in side] for side in (gold, found))
    return {name: float(value) for name, value in binary_scores(truth, verdicts).items()}


def in_review_order(
    model: Model, forum: Sequence[Example], by_remarks: bool = False
) -> list[Example]:
    """Nearest the threshold first. `by_remarks` puts doubtful remarks before those."""
    distinct = list({example.text: example for example in forum}.values())
    found = Tagger(model).tag_batch([example.text for example in distinct], split=False)
    ranked = [
        (
            min((remark.probability for remark in remarks if by_remarks), default=1),
            abs(probability - model.threshold),
            row,
        )
        for row, (probability, remarks) in enumerate(
            zip(found.probability, found.remarks, strict=True)
        )
        if probability is not None
    ]
    return [distinct[row] for *_, row in sorted(ranked)]


def review_rows(
    model: Model, forum: Sequence[Example], confirm: bool, by_remarks: bool
) -> Iterator[list[str]]:
    """With `confirm`, the user agrees with every card."""

    def first_cards(sentences: Sequence[Example], count: int) -> list[Example]:
        cards = in_review_order(model, sentences, by_remarks)[:count]
        return judged(model, cards) if confirm else cards

    def change(gold: Sequence[Example], found: Sequence[Example]) -> str:
        before, after = (scores(gold, each)["macro_f1"] for each in (judged(model, gold), found))
        return f"{before:.3f} → {after:.3f}"

    even, odd = forum[::2], forum[1::2]
    for count in COUNTS:
        labels, rest = first_cards(forum, count), in_review_order(model, forum, by_remarks)[count:]
        adapted = adapt(model, labels)
        kept = np.mean([a == b for a, b in zip(labels, judged(adapted, labels), strict=True)])
        # The rest hold no doubtful sentence for the labels to help with. Another half does.
        crossed = [
            verdict
            for seen, unseen in ((even, odd), (odd, even))
            for verdict in judged(adapt(model, first_cards(seen, count)), unseen)
        ]
        yield [
            "remark" if by_remarks else "label",
            f"{count:,} {'confirmed' if confirm else 'labelled'}",
            f"{kept:.1%}",
            change(rest, judged(adapted, rest)),
            change([*odd, *even], crossed),
        ]


def sample_row(name: str, splits: list[tuple[list[Example], list[Example]]]) -> list[str]:
    """Scored by the weights alone, since a few test sentences recur among the labels."""
    gold, found, model = [], [], Model.default()
    for training, test in splits:
        adapted = adapt(model, training)
        gold += test
        found += judged(replace(adapted, weights=adapted.weights._replace(corrections={})), test)
    figures = scores(gold, found)
    reason = choose_adaptation(model, splits[0][0]).reason
    return [name, f"{figures['f1']:.3f}", f"{figures['macro_f1']:.3f}", reason]


def sample_rows(zh: Path) -> Iterator[list[str]]:
    nlpcc = read_gold([zh / "nlpcc2012" / "test"]).examples()
    folds = assign_folds([example.group for example in nlpcc], NLPCC_FOLDS)
    pairs = list(zip(nlpcc, folds, strict=True))
    yield sample_row(
        "NLPCC",
        [
            ([each for each, n in pairs if n != fold], [each for each, n in pairs if n == fold])
            for fold in range(NLPCC_FOLDS)
        ],
    )
    training, test = (
        read_gold([zh / f"ecob-{part}.jsonl.gz"]).examples() for part in ("train", "test")
    )
    yield sample_row("ECOB", [(training, test)])


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--model", type=click.Path(exists=True), help="Only label in Review, from this model."
)
def main(data: Path, model: str | None) -> None:
    start = Model.load(model) if model else Model.default()
    forum = [
        Example(row["text"], row["label"] == "subjective", row["polarity"])
        for row in read_rows(data / "zh", "remarks-dev")
    ]
    header = [
        "Doubt",
        "Cards",
        "Kept",
        "Macro-F1 on the rest",
        "Labelled in one half, on the other",
    ]
    ways = [(False, False)] if model else [(False, False), (True, False), (False, True)]
    rows = [row for way in ways for row in review_rows(start, forum, *way)]
    click.echo(markdown(header, rows) + "\n")
    if not model:
        click.echo(markdown(["Sample", "F", "Macro-F1", "Why"], sample_rows(data / "zh")))


if __name__ == "__main__":
    main()
