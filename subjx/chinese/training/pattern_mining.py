"""Mines POS patterns from subjective sentences, and reduces them with rough sets.

The decision table has a row for each window of five words in the training sentences. Its ten
attributes are each word's tag and whether an adverb precedes it; its decision is the label of
the sentence. A pattern is a description in that table.
"""

from collections.abc import Iterator

import numpy as np

from subjx.chinese.arrays import Bools, Ints
from subjx.chinese.training.roughsets import DecisionTable, Description
from subjx.chinese.vocabulary.patterns import COARSE_TAGS, EDGE, WIDTH, Pattern, windows

BETA = 0.85
_SUPPORT_SHARE = 0.003
"""A pattern occurs at least this often for each subjective sentence, and at least twice."""


def mine_patterns(
    coarse_tags: Ints, subjective: Bools, *, beta: float = BETA, reduce: bool = True
) -> tuple[list[Pattern], int]:
    """The patterns, most precise first, and how many there were before reduction.

    Both arrays have an item for each word, and every sentence ends with the EDGE tag.
    """
    positions, slots = windows(coarse_tags)
    table = DecisionTable(
        np.vstack([slots // 2, slots % 2]).T.astype(np.uint8), subjective[positions], beta
    )
    least = max(2, round(_SUPPORT_SHARE * np.count_nonzero(subjective[coarse_tags == EDGE])))
    mined = [found for found in _frequent(table, least) if table.implies_yes(found)]
    kept = _merge([table.value_reduct(found, _removable) for found in mined]) if reduce else mined
    patterns = []
    for description in kept:
        fitting, support = table.support(description)
        patterns.append(Pattern(_spell(description), support, support / fitting))
    return sorted(patterns, key=lambda pattern: (-pattern.precision, pattern.tags)), len(mined)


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
    distinct = sorted(
        {frozenset(_moved(found, -min(found)).items()) for found in descriptions}, key=sorted
    )
    covers = [
        (general, frozenset(_moved(dict(general), step).items()))
        for general in distinct
        for step in range(WIDTH - max(key % WIDTH for key, _ in general))
    ]
    return [
        dict(found)
        for found in distinct
        if not any(general != found and moved <= found for general, moved in covers)
    ]


def _moved(description: Description, steps: int) -> dict[int, int]:
    return {key + steps: value for key, value in description.items()}


def _spell(description: Description) -> str:
    steps = sorted((key for key in description if key < WIDTH), reverse=True)
    return " ".join(
        "d " * (step + WIDTH in description) + COARSE_TAGS[description[step]] for step in steps
    )
