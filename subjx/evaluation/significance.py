"""Bootstrap intervals and a paired test, over topics, documents or sentences.

Sentences of one topic rise and fall together, so resampling them one by one makes an interval
too narrow. Every score is a function of summed counts, so units with equal counts are drawn
together, and the cost does not grow with the number of sentences.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from subjx.evaluation.gold import Gold
from subjx.learning.folds import Indices
from subjx.learning.metrics import Counts, Floats

Score = Callable[[Counts], dict[str, Floats]]
"""The scores of summed counts, which lie along the last axis."""

RESAMPLES = 10_000
FEWEST_UNITS = 10
_PERCENTILES = (2.5, 97.5)
_DRAWS = [200] * (RESAMPLES // 200)
"""Resamples are drawn a few at a time, which bounds the memory."""


class Units(NamedTuple):
    """What is resampled."""

    kind: str
    of_sentence: Indices

    @property
    def number(self) -> int:
        return int(self.of_sentence.max()) + 1


def choose_units(gold: Gold) -> Units:
    """The largest units of which there are enough. Copies of a sentence count as one."""
    sentences = Units("sentence", gold.groups("sentence"))
    for kind in ("topic", "document") if gold.group_kind == "topic" else ("document",):
        units = Units(kind, gold.groups(kind))
        if FEWEST_UNITS <= units.number < sentences.number + (kind == "topic"):
            return units
    return sentences


def bootstrap_intervals(
    counts: Counts, score: Score, units: Units, seed: int
) -> dict[str, list[float]]:
    """The 95% percentile interval of each score. `counts` has a row for each sentence."""
    resamples = _resample(*_distinct_totals(counts, units), np.random.default_rng(seed))
    return {name: _interval(values) for name, values in score(resamples).items()}


def paired_test(
    first: Counts, second: Counts, score: Score, units: Units, seed: int
) -> dict[str, dict[str, object]]:
    """For each score: first minus second, its paired bootstrap interval, and a two-sided p.

    The p is by approximate randomisation: the share of random swaps of the two systems' answers,
    unit by unit, that leave them at least this far apart.
    """
    random, width = np.random.default_rng(seed), first.shape[1]
    totals, repeats = _distinct_totals(np.hstack([first, second]), units)

    def differences(sums: Counts) -> dict[str, Floats]:
        ours, theirs = score(sums[..., :width]), score(sums[..., width:])
        return {name: ours[name] - theirs[name] for name in ours}

    resampled = differences(_resample(totals, repeats, random))
    change = np.roll(totals, width, axis=1) - totals
    swaps = [random.binomial(repeats, 0.5, (size, len(repeats))) @ change for size in _DRAWS]
    by_chance = differences(repeats @ totals + np.vstack(swaps))
    return {
        name: {
            "difference": float(observed),
            "interval": _interval(resampled[name]),
            "p": _p_value(float(observed), by_chance[name]),
        }
        for name, observed in differences(repeats @ totals).items()
    }


def _distinct_totals(counts: Counts, units: Units) -> tuple[Counts, Counts]:
    """Each different sum of one unit's counts, and how many units have it."""
    sums = [np.bincount(units.of_sentence, column).astype(np.int32) for column in counts.T]
    totals = np.column_stack(sums)[np.any(sums, axis=0)]
    rows = totals.view(f"V{totals.itemsize * counts.shape[1]}")
    _, first, repeats = np.unique(rows, return_index=True, return_counts=True)
    return totals[first].astype(np.int64), repeats


def _resample(totals: Counts, repeats: Counts, random: np.random.Generator) -> Counts:
    if not len(totals):
        return np.zeros((RESAMPLES, totals.shape[1]), np.int64)
    units, chances = repeats.sum(), repeats / repeats.sum()
    return np.vstack([random.multinomial(units, chances, size) @ totals for size in _DRAWS])


def _interval(values: Floats) -> list[float]:
    defined = values[~np.isnan(values)]
    return np.percentile(defined, _PERCENTILES).tolist() if defined.size else [np.nan, np.nan]


def _p_value(observed: float, by_chance: Floats) -> float:
    if np.isnan(observed):
        return np.nan
    # The margin keeps a difference that is equal on paper from being lost to rounding.
    smaller = np.abs(by_chance) < abs(observed) - 1e-12
    return float(RESAMPLES - smaller.sum() + 1) / (RESAMPLES + 1)
