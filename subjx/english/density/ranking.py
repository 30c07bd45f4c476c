"""Ranking the categories of a corpus by density, as Fang & Cao (2009) do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from subjx.english.density.formality import formality_counts
from subjx.english.density.level import levels
from subjx.english.density.scale import Scale
from subjx.english.document import Text, analyse
from subjx.english.language import require_english
from subjx.english.word_classes import (
    class_column,
    class_counts,
    density,
    density_interval,
    design_effects,
    word_counts,
)
from subjx.errors import InputError

HumanRanking = Sequence[str] | Mapping[str, float]
"""Categories from the least formal to the most, or each one's rank or mean rating."""

_MOST_FOR_EXACT_TEST = 8


class Category(NamedTuple):
    label: str
    texts: int
    words: int
    density: float
    low: float
    high: float
    rank: float
    human_rank: float | None


class Correlation(NamedTuple):
    r_s: float
    p: float
    """Two-sided: exact for up to 8 items, and from the t distribution for more."""


@dataclass(frozen=True)
class Ranking:
    categories: list[Category]
    """From the lowest density to the highest."""
    scale: Scale
    """The regression of density on rank."""
    r: float
    agreement: Correlation | None
    """With the human ranking, if one was given."""


def rank(
    texts: Iterable[Text],
    labels: Sequence[str],
    human: HumanRanking | None = None,
    word_class: str = "adjective",
) -> Ranking:
    """Pool the English texts of each label, and rank the labels by density."""
    column = class_column(word_class)
    documents = analyse(texts)
    counts = formality_counts(documents) * np.array(require_english(documents), np.int64)[:, None]
    tags = counts[:, :-1]
    ranking = rank_counts(class_counts(tags)[:, column], word_counts(tags), labels, human)
    named = np.array([str(label) for label in labels])
    found = levels(
        np.array([counts[named == each].sum(axis=0) for each in ranking.scale.categories])
    )
    known = () if np.isnan(found).any() else tuple(found.tolist())
    return replace(ranking, scale=replace(ranking.scale, levels=known))


def rank_counts(
    occurrences: ArrayLike,
    words: ArrayLike,
    labels: Sequence[str],
    human: HumanRanking | None = None,
) -> Ranking:
    """`rank`, from how many words each text has and how many of them are of the class."""
    found, sizes, named = np.asarray(occurrences), np.asarray(words), np.array(labels, object)
    if len(named) != len(sizes):
        raise InputError(f"There are {len(sizes)} texts but {len(named)} labels: give one each.")
    found, named, sizes = found[sizes > 0], named[sizes > 0], sizes[sizes > 0]
    distinct, groups = np.unique([str(label) for label in named], return_inverse=True)
    names = distinct.tolist()
    found_in, words_in = np.bincount(groups, found), np.bincount(groups, sizes)
    values = density(found_in, words_in)
    if len(set(values)) < 2:
        raise InputError(
            f"A ranking needs two categories that differ in density, and the {len(names)} here "
            "give none: add texts with another label."
        )
    low, high = density_interval(found_in, words_in, design_effects(found, sizes, groups))
    ranks = stats.rankdata(values)
    human_ranks = {} if human is None else _human_ranks(human, names)
    columns = (np.bincount(groups), words_in.astype(int), values, low, high, ranks)
    rows = zip(names, *(c.tolist() for c in columns), map(human_ranks.get, names), strict=True)
    categories = sorted(map(Category._make, rows), key=lambda category: category.density)
    line = stats.linregress(ranks, values)
    scale = Scale(float(line.intercept), float(line.slope), tuple(c.label for c in categories))
    judged = [(c.density, c.human_rank) for c in categories if c.human_rank is not None]
    agreement = spearman(*zip(*judged, strict=True)) if judged else None
    return Ranking(categories, scale, float(line.rvalue), agreement)


def spearman(first: ArrayLike, second: ArrayLike) -> Correlation:
    """Spearman's rank correlation. Tied values share the mean of their ranks."""
    a, b = (stats.rankdata(values) - (np.size(values) + 1) / 2 for values in (first, second))
    if len(a) != len(b) or not (a.any() and b.any()):
        raise InputError("Two rankings can be compared only if they are as long, and not all ties.")
    norm = np.sqrt((a @ a) * (b @ b))
    if len(a) > _MOST_FOR_EXACT_TEST:
        p = stats.spearmanr(a, b).pvalue
    else:
        p = np.mean(np.abs(np.array(list(permutations(a))) @ b) >= abs(a @ b))
    return Correlation(float(a @ b / norm), float(p))


def _human_ranks(human: HumanRanking, labels: Sequence[str]) -> dict[str, float]:
    ratings = list(human.values() if isinstance(human, Mapping) else range(len(human)))
    by_folded = {label.casefold(): label for label in labels}
    names = [name if name in labels else by_folded.get(name.casefold(), name) for name in human]
    if unknown := [name for name in names if name not in labels]:
        raise InputError(
            f"The human ranking has {unknown[0]!r}, which no text is labelled: "
            f"use {', '.join(map(repr, labels[:30]))}."
        )
    if len(set(names)) < max(len(names), 2):
        raise InputError("A human ranking names at least two categories, each of them once.")
    return dict(zip(names, stats.rankdata(ratings).tolist(), strict=True))
