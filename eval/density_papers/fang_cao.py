"""Fang & Cao (2009): the paper's own arithmetic, then its experiments on other corpora."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from eval.corpora import Row, column, read_rows
from eval.density_papers import published
from eval.tables import show
from subjx.english import Document, analyse, classify, measure, rank, spearman
from subjx.english.density.holdout import Scores, holdout, study
from subjx.english.density.level import JUDGES_ORDER
from subjx.english.density.ranking import Ranking, rank_counts
from subjx.english.style.examples import Examples
from subjx.english.style.scaling import Families
from subjx.english.word_classes import density
from subjx.report.density_plots import plot_ranking

SPLITS = 100
# Each corpus's genres under the nearest of the paper's categories; the rest are left out.
CATEGORIES = {
    "bnc-baby-counts": {
        "conversation": "conversation",
        "fiction": "fiction",
        "newspapers": "news",
        "academic prose": "academic",
    },
    "brown+switchboard": {
        "conversation": "conversation",
        "fiction": "fiction adventure romance mystery science_fiction",
        "newspapers": "news editorial reviews",
        "non-academic prose": "belles_lettres lore religion",
        "other published writing": "government hobbies",
        "academic prose": "learned",
    },
    "masc": {
        "conversation": "face-to-face telephone",
        "other spoken": "court-transcript debate-transcript",
        "fiction": "fiction ficlets",
        "newspapers": "newspaper",
        "unpublished writing": "email letters",
        "non-academic prose": "non-fiction essays journal",
        "other published writing": "govt-docs travel-guides",
        "academic prose": "technical",
    },
    "gum-genres": {
        "conversation": "conversation",
        "other spoken": "court podcast speech vlog",
        "fiction": "fiction",
        "newspapers": "news",
        "unpublished writing": "letter",
        "non-academic prose": "bio essay textbook",
        "other published writing": "voyage whow",
        "academic prose": "academic",
    },
}
FIVE = ("conversation", "academic prose", "fiction", "newspapers", "non-academic prose")


def report(folder: Path, plots: Path | None) -> None:
    _arithmetic()
    rankings = {"paper": published.printed_ranking()}
    weighted_f: dict[str, Sequence[float]] = {"paper": list(published.WEIGHTED_F.values())}
    distances = []
    for corpus in CATEGORIES:
        rows = [row for name in corpus.split("+") for row in read_rows(folder, name)]
        if "text" not in rows[0]:
            rankings[corpus], weighted_f[corpus] = _gold_experiments(rows, corpus)
            continue
        documents = analyse(column(rows, "text"))
        rankings[corpus], weighted_f[corpus] = _tagged_experiments(rows, documents, corpus)
        if "gold_adj" in rows[0]:
            distances.append((corpus.split("+")[0], *_distance_from_gold(rows, documents)))

    densities = [{c.label: c.density for c in one.categories} for one in rankings.values()]
    table = [(name, *(one.get(name) for one in densities)) for name in published.TRAINING]
    table += [
        ("r_s with the judges", *(r.agreement and r.agreement.r_s for r in rankings.values())),
        ("intercept", *(ranking.scale.intercept for ranking in rankings.values())),
        ("slope", *(ranking.scale.slope for ranking in rankings.values())),
        ("r", *(ranking.r for ranking in rankings.values())),
    ]
    show("Tables 3 and 4: adjective density", ["category", *rankings], table)
    show(
        f"Table 8: weighted F of Naive Bayes on 5 categories (BNC Baby has 4), {SPLITS} splits",
        ["word class", *weighted_f],
        zip(published.WEIGHTED_F, *weighted_f.values(), strict=True),
    )
    show(
        "Our adjective density minus the gold one, per 100 words",
        ["corpus", "texts", "mean", "mean absolute", "r", "genres: mean absolute", "genres: r_s"],
        distances,
    )
    if plots:
        for name, ranking in rankings.items():
            plot_ranking(ranking, plots / f"ranking-{name}.png")


def _arithmetic() -> None:
    ranking, expected = published.training_ranking(), published.expected_ranks()
    show(
        "Fang & Cao, from the paper's own counts",
        ["category", "Table 3", "ours", "Table 6", "ours"],
        [
            (name, published.TRAINING[name][2], value, published.TEST[name][2], expected[name])
            for name, _, _, value, *_ in ranking.categories
        ],
    )
    rounded = {name: round(value) for name, value in expected.items()}
    line = published.printed_ranking().scale
    against = [
        ("the judges", 0.869, JUDGES_ORDER),
        ("the training set", 0.976, tuple(published.TRAINING)),
        ("the test set", 0.976, tuple(published.TEST)),
    ]
    statistics = [
        ("r_s of density with the judges", 0.833, ranking.agreement and ranking.agreement.r_s),
        ("intercept, from the printed densities", 2.998, line.intercept),
        ("slope, from the printed densities", 0.841, line.slope),
        ("intercept, from the counts", None, ranking.scale.intercept),
        ("slope, from the counts", None, ranking.scale.slope),
        ("r", 0.988, ranking.r),
        *(
            (f"r_s of Table 6 with {name}", printed, published.equation_3(rounded, order))
            for name, printed, order in against
        ),
    ]
    show("Its statistics", ["statistic", "paper", "ours"], statistics)


def _categories(rows: Sequence[Row], corpus: str) -> tuple[list[str | None], list[str]]:
    """Each row's category, and the judges' order of those that the corpus has."""
    of = {genre: name for name, genres in CATEGORIES[corpus].items() for genre in genres.split()}
    order = [name for name in JUDGES_ORDER if name in CATEGORIES[corpus]]
    return [of.get(row["label"]) for row in rows], order


def _gold_experiments(rows: Sequence[Row], corpus: str) -> tuple[Ranking, list[float]]:
    categories, order = _categories(rows, corpus)
    words, genres = column(rows, "gold_words"), column(rows, "label")
    scores = [
        _score_counts(column(rows, f"gold_{name}"), words, genres)
        for name in ("adj", "noun", "verb", "adv")
    ]
    show(
        "Table 8: F of Naive Bayes on adjective density",
        ["category", "paper", corpus],
        [(one.label, published.CATEGORY_F[one.label], one.f1) for one in scores[0].classes],
    )
    ranking = rank_counts(column(rows, "gold_adj"), words, list(map(str, categories)), order)
    return ranking, [one.weighted_f1 for one in scores]


def _score_counts(counts: Sequence[int], words: Sequence[int], genres: Sequence[str]) -> Scores:
    """Naive Bayes on one density, for a corpus that has counts and no text."""
    sets, learning = study("adjective")
    labels, classes = np.unique(genres, return_inverse=True)
    matrix = csr_matrix(density(counts, words)[:, None])
    families, groups = Families.of(["density"]), np.arange(len(words))
    examples = Examples(sets, None, ["density"], labels.tolist(), matrix, families, classes, groups)
    return holdout(examples, learning, SPLITS)


def _tagged_experiments(
    rows: Sequence[Row], documents: Sequence[Document], corpus: str
) -> tuple[Ranking, list[float]]:
    categories, order = _categories(rows, corpus)

    def of(wanted: Sequence[str]) -> tuple[list[Document], list[str]]:
        kept = [place for place, name in enumerate(categories) if name in wanted]
        return [documents[place] for place in kept], [str(categories[place]) for place in kept]

    scores = [classify(*of(FIVE), name, splits=SPLITS) for name in published.WEIGHTED_F]
    return rank(*of(order), order), [one.weighted_f1 for one in scores]


def _distance_from_gold(rows: Sequence[Row], documents: Sequence[Document]) -> tuple[float, ...]:
    by_genre = defaultdict(list)
    for row, ours in zip(rows, measure(documents), strict=True):
        if "gold_adj" in row:
            gold = density(row["gold_adj"], row["gold_words"])
            by_genre[row["label"]].append((ours["adjective"], gold))
    texts = np.vstack(list(by_genre.values())).T
    genres = np.array([np.mean(pairs, axis=0) for pairs in by_genre.values()]).T
    gaps = texts[0] - texts[1]
    return (
        len(gaps),
        gaps.mean(),
        np.abs(gaps).mean(),
        np.corrcoef(texts)[0, 1],
        np.abs(genres[0] - genres[1]).mean(),
        spearman(*genres).r_s,
    )
