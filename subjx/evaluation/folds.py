"""Cross-validation that keeps each topic, or else each document, and its copies in one fold."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.errors import InputError
from subjx.evaluation.gold import Gold
from subjx.learning import assign_folds


class Fold(NamedTuple):
    """A model, and the positions in `Gold.scored` of the sentences that it is to judge."""

    model: Model
    positions: Sequence[int]


def split_folds(gold: Gold, count: int, seed: int = 0) -> list[list[int]]:
    """Each fold's positions. The folds are near equal in size."""
    groups = gold.groups(gold.group_kind)
    available = groups.max() + 1
    if available < count:
        fixes = [f"use --cv {available}"] if available > 1 else ["add sentences"]
        fixes += ["name a finer column with --group"]
        raise InputError(
            f"{count} folds need {count} {gold.group_kind}s, and the gold files have {available}: "
            f"{' or '.join(fixes)}."
        )
    # Topics differ in their share of opinions, and evening that out would flatter the model.
    labels = (answer and answer.subjective for answer in gold.answers)
    classes = None if gold.group_kind == "topic" else labels
    folds = assign_folds(groups, count, classes=classes, seed=seed)
    return [np.flatnonzero(folds == fold).tolist() for fold in range(count)]


def unseen(gold: Gold, held: Sequence[int]) -> list[int]:
    """The positions that a fold may learn from: no held sentence, and no copy of one."""
    return np.flatnonzero(~np.isin(gold.originals, gold.originals[list(held)])).tolist()


def cross_validate(
    gold: Gold, count: int, learn: Callable[[Sequence[Example]], Model], seed: int = 0
) -> Iterator[Fold]:
    """For each fold, a model learned from the other folds alone."""
    examples = gold.examples()
    for number, positions in enumerate(split_folds(gold, count, seed), 1):
        try:
            model = learn([examples[position] for position in unseen(gold, positions)])
        except InputError as error:
            raise InputError(f"With fold {number} of {count} held out: {error}") from error
        yield Fold(model, positions)
