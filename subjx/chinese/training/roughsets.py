"""Rough sets with variable precision (Pawlak 1982; Ziarko 1993) over a decision table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

Description = Mapping[int, int]
"""Values for some of the attributes, by column."""


class DecisionTable:
    """Objects in rows, condition attributes in columns, and a yes-or-no decision for each row.

    `beta` is the share of a class of indiscernible objects that must agree on the decision for
    the class to be in the positive region. 1 gives classical rough sets.
    """

    def __init__(self, conditions: ArrayLike, decisions: ArrayLike, beta: float = 1.0) -> None:
        self.conditions = np.asfortranarray(conditions)
        self.decisions = np.asarray(decisions, bool)
        self.beta = beta
        self.attributes = tuple(range(self.conditions.shape[1]))
        self._yes = self._as_set(self.decisions)
        self._everything = self._as_set(np.ones_like(self.decisions))
        self._having: dict[tuple[int, int], NDArray[np.uint64]] = {}

    def indiscernibility(self, attributes: Iterable[int]) -> NDArray[np.intp]:
        """A class number for each object; objects share one when the attributes agree."""
        classes = np.zeros(len(self.decisions), np.intp)
        for attribute in attributes:
            values = self.conditions[:, attribute]
            classes = np.unique(classes * (int(values.max()) + 1) + values, return_inverse=True)[1]
        return classes

    def positive_region(self, attributes: Iterable[int]) -> NDArray[np.bool_]:
        """The objects whose decision these attributes settle."""
        classes = self.indiscernibility(attributes)
        share = np.bincount(classes, self.decisions) / np.bincount(classes)
        return (np.maximum(share, 1 - share) >= self.beta)[classes]

    def reducts(self) -> list[tuple[int, ...]]:
        """Every minimal set of attributes that keeps the positive region of all of them."""
        region = self.positive_region(self.attributes)
        found: list[tuple[int, ...]] = []
        for size in range(len(self.attributes) + 1):
            for subset in combinations(self.attributes, size):
                minimal = not any(set(reduct) <= set(subset) for reduct in found)
                if minimal and self.positive_region(subset)[region].all():
                    found.append(subset)
        return found

    def support(self, description: Description) -> tuple[int, int]:
        """How many objects fit the description, and how many of those have the decision yes."""
        fitting = reduce(np.bitwise_and, map(self._with, description.items()), self._everything)
        return int(np.bitwise_count(fitting).sum()), int(
            np.bitwise_count(fitting & self._yes).sum()
        )

    def implies_yes(self, description: Description) -> bool:
        """Whether the description's class lies in the lower approximation of yes."""
        fitting, yes = self.support(description)
        return fitting > 0 and yes / fitting >= self.beta

    def value_reduct(
        self,
        description: Description,
        removable: Callable[[Description], Sequence[int]],
        tidy: Callable[[Description], Description] = dict,
    ) -> dict[int, int]:
        """Drop attributes from one rule for as long as its class stays in the positive region.

        `removable` lists the attributes that may go next, the most expendable first. `tidy`
        gives the form in which a shorter rule is tested and kept.
        """
        for attribute in removable(description):
            shorter = tidy({key: value for key, value in description.items() if key != attribute})
            if self.implies_yes(shorter):
                return self.value_reduct(shorter, removable, tidy)
        return dict(description)

    def _with(self, condition: tuple[int, int]) -> NDArray[np.uint64]:
        if condition not in self._having:
            attribute, value = condition
            self._having[condition] = self._as_set(self.conditions[:, attribute] == value)
        return self._having[condition]

    @staticmethod
    def _as_set(members: NDArray[np.bool_]) -> NDArray[np.uint64]:
        return np.packbits(np.pad(members, (0, -len(members) % 64))).view(np.uint64)
