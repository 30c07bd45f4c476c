"""Mines POS patterns from subjective sentences, and reduces them with rough sets.

The decision table has a row for each window of five words in the training sentences. Its ten
attributes are each word's tag and whether an adverb precedes it; its decision is the label of
the sentence. A pattern is a description in that table.
"""

import math
from collections.abc import Container, Iterator
from itertools import combinations

import numpy as np

from subjx.chinese.arrays import Bools, Ints
from subjx.chinese.training.roughsets import DecisionTable, Description
from subjx.chinese.vocabulary.patterns import COARSE_TAGS, EDGE, WIDTH, Pattern, windows

Conditions = frozenset[tuple[int, int]]

BETA = 0.85
SUPPORT = 0.003
"""A pattern occurs at least this often for each subjective sentence, and at least twice."""


class PatternMiner:
    """`mined` holds the patterns before reduction and `kept` those after, most precise first.

    Both arrays have an item for each word, and every sentence ends with the EDGE tag. A `support`
    from 1 up is a count.
    """

    def __init__(
        self, coarse_tags: Ints, subjective: Bools, beta: float = BETA, support: float = SUPPORT
    ) -> None:
        table = self._table = _decision_table(coarse_tags, subjective, beta)
        sentences = np.count_nonzero(subjective[coarse_tags == EDGE])
        self._least = math.ceil(support) if support >= 1 else max(2, round(support * sentences))
        self._mined = [found for found in _frequent(table, self._least) if table.implies_yes(found)]
        self._reducts = [table.value_reduct(found, _removable, _anchored) for found in self._mined]
        self._kept = _merge(self._reducts)
        self.mined = sorted(map(self._pattern, self._mined), key=_most_precise)
        self.kept = sorted(map(self._pattern, self._kept), key=_most_precise)

    def reductions(self) -> dict[Pattern, Pattern]:
        """For each mined pattern, the kept one that stands for it."""
        kept = {_whole(each): self._pattern(each) for each in self._kept}
        found = {
            self._pattern(mined): kept[_held(_whole(reduct), kept)[0]]
            for mined, reduct in zip(self._mined, self._reducts, strict=True)
        }
        return {pattern: found[pattern] for pattern in self.mined}

    def runs_in(self, coarse_tags: Ints) -> list[Pattern]:
        """Every run of tags in a sentence, mined or not, the longest first."""
        table = _decision_table(coarse_tags, np.ones(len(coarse_tags), bool))
        return [self._pattern(found) for found in _frequent(table, 1)][::-1]

    def flaw(self, run: Pattern) -> str:
        """Why a run of tags was not mined."""
        if run.support and run.precision < self._table.beta:
            return f"not mined: precision under {self._table.beta:g}"
        return f"not mined: under {self._least:,} of exactly this run"

    def _pattern(self, description: Description) -> Pattern:
        fitting, support = self._table.support(description)
        return Pattern(_spell(description), support, support / max(fitting, 1))


def _decision_table(coarse_tags: Ints, subjective: Bools, beta: float = 1.0) -> DecisionTable:
    positions, slots = windows(coarse_tags)
    conditions = np.vstack([slots // 2, slots % 2]).T.astype(np.uint8)
    return DecisionTable(conditions, subjective[positions], beta)


def _most_precise(pattern: Pattern) -> tuple[float, str]:
    return -pattern.precision, pattern.tags


def _frequent(table: DecisionTable, least: int) -> Iterator[Description]:
    """The tag sequences that lie within one subjective sentence often enough."""
    for length in range(1, WIDTH + 1):
        columns = [*range(length), *range(WIDTH, WIDTH + length)]
        rows = table.conditions[:, columns]
        inside = table.decisions & (rows[:, :length] != EDGE).all(axis=1)
        classes = table.indiscernibility(columns)[inside]
        _, first, counts = np.unique(classes, return_index=True, return_counts=True)
        for row in rows[inside][first[counts >= least]].tolist():
            # An absent adverb is no condition: a pattern matches across modifiers.
            yield {key: value for key, value in zip(columns, row, strict=True) if value}


def _removable(description: Description) -> list[int]:
    """Adverbs first, then the word at either end, so that what is left is still one run."""
    words = sorted(key for key in description if key < WIDTH)
    ends = [key for key in (words[-1], words[0]) if key + WIDTH not in description]
    return [key for key in description if key >= WIDTH] + (ends if len(words) > 1 else [])


def _merge(descriptions: list[dict[int, int]]) -> list[Description]:
    """Drop duplicates, and any pattern that holds a more general one."""
    distinct = set(map(_whole, descriptions))
    kept = [found for found in distinct if _held(found, distinct) == [found]]
    return [dict(found) for found in sorted(kept, key=sorted)]


def _held(pattern: Conditions, among: Container[Conditions]) -> list[Conditions]:
    """The patterns `among` these that are part of one, or the whole of it; the shortest first."""
    conditions = sorted(pattern)
    parts = (
        _whole(dict(part))
        for size in range(1, len(conditions) + 1)
        for part in combinations(conditions, size)
        if all(key < WIDTH or key - WIDTH in dict(part) for key, _ in part)
    )
    return [part for part in parts if part in among]


def _whole(description: Description) -> Conditions:
    return frozenset(_anchored(description).items())


def _anchored(description: Description) -> dict[int, int]:
    """The same pattern, ending at the window's last word, whose sentence gives the decision."""
    steps = min(description)
    return {key - steps: value for key, value in description.items()}


def _spell(description: Description) -> str:
    steps = sorted((key for key in description if key < WIDTH), reverse=True)
    return " ".join(
        "d " * (step + WIDTH in description) + COARSE_TAGS[description[step]] for step in steps
    )
