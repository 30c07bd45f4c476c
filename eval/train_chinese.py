"""Rebuilds the bundled Chinese model: python -m eval.train_chinese DATA"""

import csv
import gzip
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from eval.adaptation import judged
from eval.corpora import Row, read_rows
from eval.personal_names import possible_names, without_names
from subjx.chinese.methods.joint import Weights
from subjx.chinese.model import BUNDLED_MODEL, Model
from subjx.chinese.normalising import normalise_each
from subjx.chinese.training.example import Example, Hint
from subjx.chinese.training.train import train
from subjx.chinese.vocabulary.lexicon import bundled_lexicon
from subjx.files.bundled import read_tsv
from subjx.learning import binary_scores

WRITTEN = [Path(__file__).with_name(folder) for folder in ("sentences", "remarks")]
CLASSES = ("objective", "positive", "negative", "neutral")
FORUM_WEIGHT, WRITTEN_WEIGHT, VARIANCE = 1.6, 1.5, 0.12
FEWEST_TOPICS = 3
LEAST_WEIGHT, COMMON = 0.05, 6


def rows_in(data: Path, name: str, left_out: Collection[str] = ()) -> list[Row]:
    """The files call one forum by two names, which would count each of its topics twice."""
    rows = read_rows(data / "zh", name)
    for row in rows:
        for field in ("source", "topic"):
            row[field] = row[field].removeprefix("tsinghua-")
    return [row for row in rows if row["source"] not in left_out]


def example_of(row: Row) -> Example:
    weight = FORUM_WEIGHT if row["domain"].startswith("forum") else 1.0
    return Example(row["text"], row["label"] == "subjective", row["polarity"], row["topic"], weight)


def examples_in(data: Path, left_out: Collection[str] = ()) -> list[Example]:
    """The sentences whose class shares are natural, and which therefore calibrate the model."""
    return list(map(example_of, rows_in(data, "train", left_out)))


def hints_in(data: Path, left_out: Collection[str]) -> Iterator[Hint]:
    """Labels come before a teacher's scores, since only the first copy of a sentence is kept."""
    for each in map(example_of, rows_in(data, "remarks-train", left_out)):
        shares = tuple(float(name == (each.polarity or "objective")) for name in CLASSES)
        yield Hint(each.text, shares, each.weight, each.group)
    for path in sorted(path for folder in WRITTEN for path in folder.glob("*.tsv")):
        for line in filter(lambda line: "label" in line, read_tsv(path)):
            shares = tuple(float(line["label"] == letter) for letter in "OPNM")
            yield Hint(line["text"], shares, WRITTEN_WEIGHT, polarity_weight=WRITTEN_WEIGHT)
    for file in ("remarks-teacher", "unlabelled"):
        for row in rows_in(data, file, left_out):
            if teacher := row.get("teacher"):
                yield Hint(
                    row["text"], tuple(teacher[name] for name in CLASSES), group=row["topic"]
                )


def without_copies(hints: list[Hint], known: list[Example]) -> list[Hint]:
    texts = [each.text for each in known] + [hint.text for hint in hints]
    first: dict[str, int] = {}
    for place, text in enumerate(normalise_each(texts), -len(known)):
        first.setdefault(text.strip(" 。."), place)
    return [hints[place] for place in first.values() if place >= 0]


def word_scores_in(data: Path) -> dict[str, list[float]]:
    with gzip.open(data / "zh" / "word-scores.tsv.gz", "rt", encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {row["word"]: [float(row[name]) for name in CLASSES] for row in rows}


def pruned(weights: Weights) -> Weights:
    """Without the entries that are both light and rare. Light weights add up if they are common."""
    heavy = np.abs(weights.rows).max(axis=1) >= LEAST_WEIGHT
    return weights.only(heavy | (weights.certainty >= COMMON))


def build(data: Path, left_out: Collection[str] = ()) -> Model:
    examples = examples_in(data, left_out)
    hints = without_copies(list(hints_in(data, left_out)), examples)
    names = possible_names(
        [example.text for example in examples] + [hint.text for hint in hints], bundled_lexicon()
    )
    model = train(
        examples,
        variance=VARIANCE,
        hints=hints,
        word_scores=word_scores_in(data),
        min_groups=FEWEST_TOPICS,
        withheld=names,
    )
    return without_names(replace(model, weights=pruned(model.weights)), names)


def score_source(model: Model, data: Path, source: str) -> str:
    gold = [example_of(row) for row in rows_in(data, "remarks-train") if row["source"] == source]
    sides = [
        np.array([each.polarity or "" for each in side]) for side in (gold, judged(model, gold))
    ]
    label = binary_scores(*(side != "" for side in sides))["macro_f1"]
    negative = binary_scores(*(side == "negative" for side in sides))["f1"]
    return f"{source}: macro-F1 {label:.3f}, negative F1 {negative:.3f}"


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--hold-out", multiple=True, help="Score on this source of remarks-train; save nothing."
)
def main(data: Path, hold_out: tuple[str, ...]) -> None:
    model = build(data, hold_out)
    for source in hold_out:
        click.echo(score_source(model, data, source))
    if not hold_out:
        model.save(BUNDLED_MODEL)
        click.echo(f"{len(model.weights.keys):,} entries, {BUNDLED_MODEL.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
