"""What a linear model says about its classes: top features and oppositions (section 5.3)."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from subjx.english.style.model import StyleModel
from subjx.english.word_classes import Floats
from subjx.errors import InputError

THE_REST = "(the rest)"


class TopFeature(NamedTuple):
    feature: str
    rank_sum: int
    indicates: str
    """The class whose machine gives it the highest weight."""
    weight: float


class Opposition(NamedTuple):
    network: str
    condition: str
    label: str
    prefers: tuple[str, ...]
    other: str
    other_prefers: tuple[str, ...]


def top_features(model: StyleModel, count: int = 10) -> list[TopFeature]:
    """Features are ranked by absolute weight in each machine, and their ranks are summed."""
    weights = _weights(model)
    order = np.argsort(-np.abs(_machines(weights)), axis=1, kind="stable")
    sums = (order.argsort(axis=1) + 1).sum(axis=0)
    return [
        TopFeature(
            model.names[column],
            int(sums[column]),
            model.labels[int(weights[:, column].argmax())],
            float(weights[:, column].max()),
        )
        for column in np.argsort(sums, kind="stable")[:count].tolist()
    ]


def oppositions(model: StyleModel, count: int = 20) -> list[Opposition]:
    """Sibling options that, under one condition, point to different classes.

    They come from the `count` systemic features that most indicate each side. With more than two
    classes, each class is set against the rest.
    """
    machines = _machines(_weights(model))
    choices = {name for name, ratio in model.sets.ratios.items() if ratio.is_choice}
    columns = [column for column, name in enumerate(model.names) if name in choices]
    if not columns:
        raise InputError(
            f"The features {model.sets.spec} have no options to oppose: "
            "train with con, mod, com, att or app."
        )
    other = model.labels[1] if len(machines) == 1 else THE_REST
    found = []
    for label, weights in zip(model.labels, machines, strict=False):
        own, others = (_preferences(model, columns, sign * weights, count) for sign in (1, -1))
        found += [
            Opposition(choice.network, choice.condition, label, options, other, others[choice])
            for choice, options in own.items()
            if choice in others and not set(options) & set(others[choice])
        ]
    return found


def _weights(model: StyleModel) -> Floats:
    if model.classifier.kind != "svm":
        raise InputError(
            f"A {model.classifier.kind} model has no weights to rank: train with --classifier svm."
        )
    return model.classifier.arrays["weights"]


def _machines(weights: Floats) -> Floats:
    """Two classes share one machine."""
    return weights[:1] if len(weights) == 2 else weights


class _Choice(NamedTuple):
    network: str
    condition: str
    siblings: tuple[str, ...]


def _preferences(
    model: StyleModel, columns: list[int], weights: Floats, count: int
) -> dict[_Choice, tuple[str, ...]]:
    strongest = sorted(columns, key=lambda column: -weights[column])[:count]
    preferred = defaultdict(list)
    for column in strongest:
        if weights[column] > 0:
            for choice, option in _choices(model, model.names[column]):
                preferred[choice].append(option)
    return {choice: tuple(options) for choice, options in preferred.items()}


def _choices(model: StyleModel, name: str) -> Iterator[tuple[_Choice, str]]:
    """Each option of a feature as a choice, with the feature's other options as its condition."""
    ratio = model.sets.ratios[name]
    network = model.sets.lexicon.network(ratio.network)
    # Such as Type and Value, which say nothing beside a real choice.
    headings = {name for each in network.systems if each.conjunctive for name in each.options}
    for option in ratio.chosen:
        system = next(system for system in network.systems if option in system.options)
        fixed = network.most_delicate((ratio.counted - {option}).union(system.entry))
        condition = " & ".join([name for name in fixed if name not in headings] or fixed)
        yield _Choice(network.name, condition, system.options), option
