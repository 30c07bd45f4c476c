"""Cross-validation that keeps each topic, or else each document, in one fold."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from subjx.chinese.model import Model
from subjx.chinese.training.example import Example
from subjx.errors import InputError
from subjx.evaluation.gold import Gold


class Fold(NamedTuple):
    """A model, and the positions in `Gold.scored` of the sentences that it is to judge."""

    model: Model
    positions: Sequence[int]


def split_folds(gold: Gold, count: int) -> list[list[int]]:
    """Each fold's positions. The folds are near equal in size, and involve no chance."""
    from sklearn.model_selection import GroupKFold

    groups = [example.group for example in gold.examples()]
    available = len(set(groups))
    if available < count:
        fixes = [f"use --cv {available}"] if available > 1 else ["add sentences"]
        fixes += ["name a finer column with --topic"]
        raise InputError(
            f"{count} folds need {count} {gold.group_kind}s, and the gold files have {available}: "
            f"{' or '.join(fixes)}."
        )
    return [held.tolist() for _, held in GroupKFold(count).split(groups, groups=groups)]


def cross_validate(
    gold: Gold, count: int, learn: Callable[[Sequence[Example]], Model]
) -> Iterator[Fold]:
    """For each fold, a model learned from the other folds alone."""
    examples = gold.examples()
    for number, positions in enumerate(split_folds(gold, count), 1):
        held = set(positions)
        try:
            model = learn([each for position, each in enumerate(examples) if position not in held])
        except InputError as error:
            raise InputError(f"With fold {number} of {count} held out: {error}") from error
        yield Fold(model, positions)
