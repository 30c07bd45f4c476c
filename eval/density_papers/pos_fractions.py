"""Genre from POS fractions: the five of the original study, then all 17 tags."""

from pathlib import Path

from eval.corpora import column, read_rows
from eval.tables import show
from subjx.english import analyse, classify
from subjx.english.excerpts import excerpts
from subjx.english.profiles import profiles
from subjx.english.word_classes import WORD_CLASSES
from subjx.report.density_plots import plot_fractions

CORPORA = ("novels", "science", "yelp", "enron")
LENGTHS = (300, 500, 1000, 1500)
# What the study's text states: its tables are images.
PUBLISHED_NOUNS = {"novels": 0.30, "science": 0.65, "yelp": 0.39, "enron": 0.65}
PUBLISHED_LOWEST = {500: 0.80, 1500: 0.92}


def report(folder: Path, plots: Path | None) -> None:
    rows = [row | {"corpus": name} for name in CORPORA for row in read_rows(folder, name)]
    documents, labels = analyse(column(rows, "text")), column(rows, "corpus")
    found = profiles(documents, labels)
    show(
        "POS fractions",
        ["class", "words", *WORD_CLASSES, "noun, published"],
        [(one.label, one.words, *one.overall, PUBLISHED_NOUNS[one.label]) for one in found],
    )
    if plots:
        plot_fractions(found, plots / "fractions.png")

    results = []
    for length in LENGTHS:
        cut = excerpts(documents, labels, length)
        texts, classes = [one.document for one in cut], [one.label for one in cut]
        # The chapters of a novel are one document.
        sources = [rows[one.sources[0]].get("book", one.group) for one in cut]
        for features, split_by in (
            ("pos", "excerpt"),
            ("pos", "document"),
            ("upos", "document"),
        ):
            groups = sources if split_by == "document" else None
            scores = classify(texts, classes, features, groups=groups)
            recalls = {one.label: one.recall for one in scores.classes}
            published = PUBLISHED_LOWEST.get(length) if split_by == "excerpt" else None
            accuracies = [scores.accuracy, *map(recalls.get, CORPORA), published]
            results.append((features, split_by, length, *accuracies))
    show(
        "Accuracy of the SVM over ten 60/20/20 splits",
        ["features", "split by", "words", "overall", *CORPORA, "published, each class"],
        sorted(results, key=lambda row: (row[0], row[1] != "excerpt")),
    )
