"""Dealing rows into folds: each group whole, and each class evenly."""

from collections import Counter
from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def numbered(names: Iterable[Hashable]) -> Indices:
    """For each name, its number in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    listed = names.tolist() if isinstance(names, np.ndarray) else names
    return np.fromiter((numbers.setdefault(name, len(numbers)) for name in listed), np.intp)


def assign_folds(
    groups: Iterable[Hashable],
    count: int,
    *,
    classes: Iterable[Hashable] | None = None,
    seed: int = 0,
) -> Indices:
    """The fold of each row, from 0. With fewer groups than `count`, each group is a fold.

    Rows that belong to no group can pass `range(n)`. The largest groups are dealt first, and the
    seed orders those of one size.
    """
    group_of = numbered(groups)
    class_of = np.zeros_like(group_of) if classes is None else numbered(classes)
    sizes = np.bincount(group_of)
    contents: list[list[tuple[int, int]]] = [[] for _ in sizes]
    pairs = Counter(zip(group_of.tolist(), class_of.tolist(), strict=True))
    for (group, label), rows in pairs.items():
        contents[group].append((label, rows))

    held = [Counter[int]() for _ in range(min(count, len(sizes)))]
    loads = [0] * len(held)
    fold_of = np.zeros(len(sizes), np.intp)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")].tolist():
        # The fold with least of this group's classes, and of those the smallest.
        _, _, fold = min(
            (sum(has[label] * rows for label, rows in contents[group]), loads[fold], fold)
            for fold, has in enumerate(held)
        )
        for label, rows in contents[group]:
            held[fold][label] += rows
            loads[fold] += rows
        fold_of[group] = fold
    return fold_of[group_of]


def held_out(
    groups: Iterable[Hashable], count: int, *, classes: Iterable[Hashable], seed: int = 0
) -> NDArray[np.bool_]:
    """Which rows to hold back: one fold in `count` of each class, but never the whole of a class.

    Each class is dealt by itself, so that one with only two groups is still on both sides. A
    group of several classes is dealt with its rarest.
    """
    group_of, class_of = numbered(groups), numbered(classes)
    random = np.random.default_rng(seed)
    held, dealt = np.zeros((2, len(group_of)), np.bool_)
    rarest_first = np.argsort(np.bincount(class_of), kind="stable")
    for label in rarest_first:
        rows = np.flatnonzero(np.isin(group_of, group_of[class_of == label]) & ~dealt)
        if len(rows):
            folds = assign_folds(group_of[rows], count, classes=class_of[rows], seed=seed)
            held[rows] = folds == random.choice(np.unique(folds[class_of[rows] == label]))
            dealt[rows] = True
    for label in rarest_first:
        if held[class_of == label].all():
            held[group_of == group_of[class_of == label][0]] = False
    return held
