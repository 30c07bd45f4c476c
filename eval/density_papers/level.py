"""The formality level and the categories, on corpora that the level was not fitted to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from eval.corpora import column, read_rows
from eval.density_papers.fang_cao import CATEGORIES
from eval.tables import show
from subjx.english import Document, analyse, excerpts, measure, spearman
from subjx.english.density.level import JUDGES_ORDER
from subjx.english.density.scale import FANG_CAO

MEASURES = ("adjective", "f_score", "formality")
LENGTHS = (20, 100, 500)


def report(folder: Path) -> None:
    orders, categories, everything = [], [], []
    for corpus, mapping in (("gum-genres",) * 2, ("masc",) * 2, ("brown", "brown+switchboard")):
        of = {genre: name for name, own in CATEGORIES[mapping].items() for genre in own.split()}
        rows = [row for row in read_rows(folder, corpus) if row["label"] in of]
        documents, genres = analyse(column(rows, "text")), column(rows, "label")
        everything += documents
        names = [of[genre] for genre in genres]
        for unit, keys in ("category", names), ("genre", genres), ("text", range(len(rows))):
            found = [each for each in _pooled(documents, keys, names) if each[0]["formality"]]
            judged = [JUDGES_ORDER.index(name) for _, name in found]
            scores = [spearman([one[name] for one, _ in found], judged).r_s for name in MEASURES]
            orders.append((corpus, unit, len(found), *scores))
            if unit != "category":
                categories.append((corpus, unit, *_category_scores(found)))
    show("r_s with the judges' order", ["corpus", "by", "n", *MEASURES], orders)
    header = ["nearest: right", "3 or more off", "category: given", "right", "3 or more off"]
    show("The nearest category, and the one that is given", ["corpus", "by", *header], categories)
    show("How far an excerpt's level is from its text's", ["words", "mean"], _noise(everything))


def _pooled(
    documents: Sequence[Document], keys: Sequence[Any], names: Sequence[str]
) -> list[tuple[dict[str, Any], str]]:
    """The measures and the true category of each key's texts, joined."""
    true = dict(zip(keys, names, strict=True))
    pools = [[d for d, own in zip(documents, keys, strict=True) if own == key] for key in true]
    return list(zip(measure(list(map(Document.join, pools))), true.values(), strict=True))


def _category_scores(found: Sequence[tuple[dict[str, Any], str]]) -> list[float]:
    """Distances are in the judges' order."""
    place = JUDGES_ORDER.index
    gaps = np.abs([place(FANG_CAO.category(one["rank"])) - place(name) for one, name in found])
    given = gaps[[one["category"] is not None for one, _ in found]]
    before = [(gaps == 0).mean(), (gaps >= 3).mean()]
    return [*before, len(given) / len(gaps), (given == 0).mean(), (given >= 3).mean()]


def _noise(documents: Sequence[Document]) -> list[tuple[int, float]]:
    measured = zip(documents, measure(documents), strict=True)
    long = [
        (document, one["formality"]) for document, one in measured if (one["words"] or 0) >= 2000
    ]
    texts, levels = zip(*long, strict=True)
    rows = []
    for length in LENGTHS:
        cut = excerpts(texts, levels, length)
        pairs = zip(cut, measure([each.document for each in cut]), strict=True)
        gaps = [one["formality"] - each.label for each, one in pairs if one["formality"]]
        rows.append((length, float(np.abs(gaps).mean())))
    return rows
