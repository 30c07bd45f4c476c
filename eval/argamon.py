"""Reproduce the five experiments of Argamon et al. (2007) beside the paper's figures.

python -m eval.argamon DATA [--only NAME] [--seeds N] [--charts FOLDER]

Every figure is what `subjx style cv` gives with its default settings.
"""

import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import mean, median

from eval.corpora import Row, column, read_rows
from eval.tables import show
from subjx.english import Document, analyse
from subjx.english.labelled import Labelled
from subjx.english.style.analysis import Opposition, TopFeature, oppositions, top_features
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.model import StyleModel
from subjx.english.style.settings import Learning
from subjx.english.style.validation import cross_validate
from subjx.report.figures import drawing
from subjx.report.style_plots import chart_height, draw_accuracies

Published = Mapping[str, float | None]
"""Feature sets, each with the paper's accuracy if its text states one."""


@dataclass(frozen=True)
class Run:
    folder: Path
    seeds: int
    charts: Path | None

    def corpus(self, name: str) -> list[Row]:
        rows = read_rows(self.folder, name)
        documents = analyse(column(rows, "text"))
        return [row | {"document": document} for row, document in zip(rows, documents, strict=True)]

    def compare(self, title: str, texts: Sequence[Labelled], published: Published) -> None:
        rows, summaries = [], []
        for features, paper in published.items():
            examples = Examples.of(texts, FeatureSets(features))
            runs = [cross_validate(examples, Learning(seed=seed)) for seed in range(self.seeds)]
            scores = [run.accuracy for run in runs]
            summaries.append(runs[0].summary())
            rows.append((features, paper, scores[0], mean(scores), min(scores), max(scores)))
        show(
            f"{title}: {len(texts):,} texts, largest class {summaries[0]['majority']:.3f}",
            ["features", "paper", "seed 0", f"mean of {self.seeds}", "least", "most"],
            rows,
        )
        if self.charts:
            path = self.charts / f"{'-'.join(title.lower().replace(',', '').split())}.png"
            with drawing(path, 8, chart_height(len(summaries))) as figure:
                draw_accuracies(figure, summaries, title)


def texts_of(rows: Sequence[Row], label: str = "label", group: str = "") -> list[Labelled]:
    return [Labelled(row["document"], row[label], row.get(group)) for row in rows]


def trained(texts: Sequence[Labelled], features: str) -> StyleModel:
    return StyleModel.train(Examples.of(texts, FeatureSets(features)))


def show_oppositions(texts: Sequence[Labelled], features: str, count: int) -> None:
    found = oppositions(trained(texts, features), count)
    show(f"Oppositions among the top {count} of {features}", Opposition._fields, found)


def authorship(run: Run) -> None:
    rows = run.corpus("novels")
    everything = "fw+con+mod+com"
    sets = ("fw", "con+mod+com", "fw+con", "fw+mod", "fw+com", "fw+mod+com", everything)
    for label in ("author", "book", "nationality"):
        texts = texts_of(rows, label)
        run.compare(label.title(), texts, dict.fromkeys(sets))
        show("Top ten by rank sum", TopFeature._fields, top_features(trained(texts, everything)))
    for label in ("author", "nationality"):
        texts = texts_of(rows, label, "book")
        title = f"{label.title()}, whole books held out"
        run.compare(title, texts, dict.fromkeys(("fw", "con+mod+com", everything)))


def gender(run: Run) -> None:
    texts = texts_of([row for row in run.corpus("shakespeare") if row["paper_subset"]])
    published = {
        "fw": 0.685,
        "con": 0.747,
        "con+mod+com": 0.758,
        "con+mod+com+app": 0.758,
        "fw+con+mod+com+app": None,
    }
    run.compare("Sex of characters", texts, published)
    show_oppositions(texts, "con+mod+com", 20)
    run.compare(
        "Sex of characters, length matched", length_matched(texts), dict.fromkeys(published)
    )


def length_matched(texts: Sequence[Labelled]) -> list[Labelled]:
    """Pairs the texts of two classes by rank of length, and cuts each pair to its shorter one."""

    def length(document: Document) -> int:
        return len(document.words)

    ranked = sorted(texts, key=lambda text: length(text.document))
    labels = sorted({text.label for text in texts})
    sides = [[text for text in ranked if text.label == label] for label in labels]
    return [
        Labelled(text.document.part(0, min(length(each.document) for each in pair)), text.label)
        for pair in zip(*sides, strict=False)
        for text in pair
    ]


def personality(run: Run) -> None:
    texts = texts_of(run.corpus("essays"))
    published = {"fw": None, "con+mod+com": None, "app": 0.582, "bow+app": None}
    run.compare("Neuroticism", texts, published)
    show_oppositions(texts, "app", 15)


def sentiment(run: Run) -> None:
    rows = run.corpus("movie-polarity")
    published = {"att": None, "app": 0.782, "bow": 0.871, "bow+att": None, "bow+app": 0.906}
    run.compare("Movie reviews", texts_of(rows), published)
    own_folds = texts_of(rows, group="fold")
    run.compare("Movie reviews, Pang and Lee's folds", own_folds, {"app": None, "bow+app": None})


def science(run: Run) -> None:
    texts = texts_of(run.corpus("science"))
    published = {"fw": 0.839, "mod+com": None, "fw+mod+com": 0.866, "fw+con+mod+com": None}
    run.compare("Ten scientific fields", texts, dict.fromkeys(published))
    rows = []
    for features, paper in published.items():
        scores = [
            cross_validate(
                Examples.of([text for text in texts if text.label in pair], FeatureSets(features))
            ).accuracy
            for pair in combinations(sorted({text.label for text in texts}), 2)
        ]
        rows.append((features, paper, mean(scores), median(scores), min(scores), max(scores)))
    show(
        f"Each of the {len(scores)} pairs of fields, seed 0 (a small corpus: {len(texts)} in all)",
        ["features", "paper", "mean", "median", "least", "most"],
        rows,
    )


EXPERIMENTS: dict[str, Callable[[Run], None]] = {
    experiment.__name__: experiment
    for experiment in (authorship, gender, personality, sentiment, science)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder, which holds en/")
    parser.add_argument("--only", choices=EXPERIMENTS, action="append", help="repeatable")
    parser.add_argument("--seeds", type=int, default=1, help="how many times to deal the folds")
    parser.add_argument("--charts", type=Path, help="a folder to draw the paper's figures into")
    arguments = parser.parse_args()
    if arguments.charts:
        arguments.charts.mkdir(parents=True, exist_ok=True)
    run = Run(arguments.data / "en", arguments.seeds, arguments.charts)
    for name in arguments.only or EXPERIMENTS:
        EXPERIMENTS[name](run)


if __name__ == "__main__":
    main()
