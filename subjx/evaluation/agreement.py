"""How far the annotators agree on which sentences are subjective."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from subjx.evaluation.gold.labels import Vote
from subjx.learning import ratio


def agreement(rows: Sequence[Mapping[str, Vote]]) -> dict[str, Any] | None:
    """Fleiss' κ, the share of unanimous rows and Cohen's κ for each pair of columns.

    Only rows with two or more labels count, and the result is None when there are none.
    """
    rows = [row for row in rows if len(row) > 1]
    if not rows:
        return None
    votes = np.array([len(row) for row in rows])
    yes = np.array([sum(vote.subjective for vote in row.values()) for row in rows])
    disagreement = np.mean(2 * yes * (votes - yes) / (votes * (votes - 1)))
    share = yes.sum() / votes.sum()
    pairs: defaultdict[tuple[str, str], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for row in rows:
        for first, second in combinations(sorted(row), 2):
            pairs[first, second][row[first].subjective, row[second].subjective] += 1
    return {
        "n": len(rows),
        "unanimous": float(np.mean((yes == 0) | (yes == votes))),
        "fleiss_kappa": _kappa(float(disagreement), share, share),
        "pairs": [
            {"columns": list(names), "n": table.total(), "cohen_kappa": _cohen_kappa(table)}
            for names, table in sorted(pairs.items())
        ],
    }


def _cohen_kappa(table: Counter[tuple[bool, bool]]) -> float:
    both, first_only, second_only = table[True, True], table[True, False], table[False, True]
    n = table.total()
    return _kappa((first_only + second_only) / n, (both + first_only) / n, (both + second_only) / n)


def _kappa(disagreement: float, first_share: float, second_share: float) -> float:
    """One minus the disagreement seen over that of two who vote at random at these rates."""
    by_chance = first_share * (1 - second_share) + second_share * (1 - first_share)
    return float(1 - ratio(disagreement, by_chance))
