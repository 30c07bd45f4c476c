"""Rebuilds the bundled Chinese model: python -m eval.train_chinese DATA"""

import csv
import gzip
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from eval.corpora import read_rows
from eval.personal_names import possible_names, without_names
from subjx.chinese.methods.joint import Weights
from subjx.chinese.model import BUNDLED_MODEL
from subjx.chinese.training.example import Example, Hint
from subjx.chinese.training.train import train
from subjx.chinese.vocabulary.lexicon import bundled_lexicon

WRITTEN = Path(__file__).with_name("sentences")
CLASSES = ("objective", "positive", "negative", "neutral")
FORUM_WEIGHT, TEACHER_WEIGHT, TEACHER_POLARITY_WEIGHT = 1.6, 0.5, 1.2
FEWEST_TOPICS = 3
LEAST_WEIGHT, COMMON = 0.02, 3


def examples_in(data: Path) -> list[Example]:
    return [
        Example(
            row["text"],
            row["label"] == "subjective",
            row["polarity"],
            row["topic"],
            FORUM_WEIGHT if row["domain"].startswith("forum") else 1.0,
        )
        for row in read_rows(data / "zh", "train")
    ]


def hints_in(data: Path) -> Iterator[Hint]:
    for row in read_rows(data / "zh", "unlabelled"):
        if teacher := row.get("teacher"):
            yield Hint(
                row["text"],
                tuple(teacher[name] for name in CLASSES),
                TEACHER_WEIGHT,
                row["topic"],
                TEACHER_POLARITY_WEIGHT,
            )
    for path in sorted(WRITTEN.glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines()[2:]:
            label, text = line.split("\t")
            yield Hint(text, tuple(float(label == letter) for letter in "OPNM"))


def word_scores_in(data: Path) -> dict[str, list[float]]:
    with gzip.open(data / "zh" / "word-scores.tsv.gz", "rt", encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {row["word"]: [float(row[name]) for name in CLASSES] for row in rows}


def pruned(weights: Weights) -> Weights:
    """Without the lightest entries, which would only lengthen the explanations.

    A common one stays with no weight, or adaptation would take it for new and move it freely.
    """
    matters = np.abs(weights.rows).max(axis=1) >= LEAST_WEIGHT
    lighter = weights._replace(rows=np.where(matters[:, None], weights.rows, 0))
    return lighter.only(matters | (weights.certainty >= COMMON))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    examples, hints = examples_in(data), list(hints_in(data))
    names = possible_names(
        [example.text for example in examples] + [hint.text for hint in hints], bundled_lexicon()
    )
    model = train(
        examples,
        hints=hints,
        word_scores=word_scores_in(data),
        min_groups=FEWEST_TOPICS,
        withheld=names,
    )
    model = without_names(replace(model, weights=pruned(model.weights)), names)
    model.save(BUNDLED_MODEL)
    click.echo(f"{len(model.weights.keys):,} entries, {BUNDLED_MODEL.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
