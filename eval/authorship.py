"""Attribute the novels' chapters with whole books held out, and with a whole author held out.

python -m eval.authorship DATA [--plots FOLDER]

Every classifier has its default settings, unless the table names one.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from eval.corpora import column, read_rows
from eval.tables import show
from subjx.english import Document, analyse
from subjx.english.labelled import Labelled
from subjx.english.style import Examples, FeatureSets, Learning, StyleSpace, cross_validate
from subjx.english.style.calibration import calibrate
from subjx.english.style.feature_sets import DEFAULT_FEATURES
from subjx.english.style.learning import fit
from subjx.learning import assign_folds, calibration_error, held_out
from subjx.report.style_plots import plot_components, plot_tree

Mask = NDArray[np.bool_]
SYSTEMS = {
    DEFAULT_FEATURES: [Learning()],
    "fw+con+mod+com": [Learning()],
    "word1": [Learning()],
    "word2": [Learning()],
    "char4": [Learning()],
    "word1+word2+char4": [Learning()],
    "bow": [
        Learning(kind, most_frequent=words)
        for kind in ("delta", "cosine")
        for words in (150, 500, 2000)
    ],
}
WITH_DOUBT = (DEFAULT_FEATURES, "word1")


def attribution(examples: dict[str, Examples]) -> None:
    rows = []
    for features, learnings in SYSTEMS.items():
        for learning in learnings:
            summary = cross_validate(examples[features], learning).summary()
            scores = [summary[name] for name in ("accuracy", "standard_error", "balanced_accuracy")]
            rows.append((features, learning.classifier, learning.most_frequent, *scores))
    header = ["features", "classifier", "most frequent", "accuracy", "standard error", "balanced"]
    show("Author, of 8, with whole books held out in 10 folds", header, rows)


def _judged(examples: Examples, training: Mask) -> tuple[Mask, NDArray[np.float64], Mask]:
    """For every text: whether its label is right, its probability, and whether it is unlike any."""
    seen, classes = np.unique(examples.classes[training], return_inverse=True)
    own = replace(examples.subset(training), classes=classes, labels=list(map(str, seen)))
    fitted = fit(own, Learning())
    doubt, scores = calibrate(own, Learning(), fitted), fitted.scores(examples.matrix)
    assert doubt
    right = seen[scores.decision.argmax(axis=1)] == examples.classes
    return right, doubt.probabilities(scores).max(axis=1), doubt.unlike_any(scores)


def probabilities(examples: dict[str, Examples]) -> None:
    rows = []
    for features in WITH_DOUBT:
        own = examples[features]
        folds = assign_folds(own.groups, 10, classes=own.classes)
        right, stated, unlike = np.hstack(
            [np.array(_judged(own, folds != fold))[:, folds == fold] for fold in range(10)]
        )
        error, sure = calibration_error(right, stated), stated >= 0.9
        figures = right.mean(), stated.mean(), error, sure.mean(), right[sure].mean(), unlike.mean()
        rows.append((features, *figures))
    header = ["accuracy", "mean probability", "ECE", "0.9 or more", "of those, right", "unlike_any"]
    show("Probabilities, on the same folds", ["features", *header], rows)


def strangers(examples: dict[str, Examples]) -> None:
    rows = []
    for features in WITH_DOUBT:
        by_book = examples[features]
        classes, chapters = by_book.classes, np.arange(len(by_book.classes))
        by_chapter = replace(by_book, groups=chapters)
        for tested, grouped in (
            ("chapters", False),
            ("chapters", True),
            ("books", True),
            ("books", False),
        ):
            flagged = []
            for author in range(len(by_book.labels)):
                units = by_book.groups if tested == "books" else chapters
                held, is_stranger = (
                    held_out(units, 5, classes=classes, seed=author),
                    classes == author,
                )
                unlike = _judged(by_book if grouped else by_chapter, ~held & ~is_stranger)[2]
                flagged.append((unlike[is_stranger].mean(), unlike[held & ~is_stranger].mean()))
            found, wrongly = np.transpose(flagged)
            figures = found.mean(), found.min(), found[4:].mean(), wrongly.mean(), wrongly.max()
            rows.append((features, tested, grouped, *figures))
    header = ["stranger flagged", "least", "last four", "others flagged", "most"]
    show(
        "Each author held out in turn, with a fifth of the others' chapters or one book of each",
        ["features", "others' held out", "--group book", *header],
        rows,
    )


def plots(texts: Sequence[Labelled], folder: Path) -> None:
    authors = {str(text.group): text.label for text in texts}
    books = [Document.join([t.document for t in texts if t.group == book]) for book in authors]
    plot_tree(StyleSpace.of(books), folder / "books.png", list(authors), list(authors.values()))
    documents, labels, _ = zip(*texts, strict=True)
    plot_components(StyleSpace.of(documents), folder / "chapters.png", labels, labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder, which holds en/")
    parser.add_argument("--plots", type=Path, help="a folder for the dendrogram and the PCA plot")
    arguments = parser.parse_args()
    rows = read_rows(arguments.data / "en", "novels")
    documents = analyse(column(rows, "text"))
    texts = list(map(Labelled, documents, column(rows, "author"), column(rows, "book")))
    examples = {features: Examples.of(texts, FeatureSets(features)) for features in SYSTEMS}
    attribution(examples)
    probabilities(examples)
    strangers(examples)
    if arguments.plots:
        arguments.plots.mkdir(parents=True, exist_ok=True)
        plots(texts, arguments.plots)


if __name__ == "__main__":
    main()
