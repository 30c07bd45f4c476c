"""A scale of categories by adjective density, such as that of Fang & Cao (2009)."""

import os
from dataclasses import asdict, dataclass
from math import isfinite
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from subjx.english.density.level import JUDGES_ORDER
from subjx.english.word_classes import Floats
from subjx.files.archive import Arrays, read_archive, write_archive

_KIND, _VERSION = "formality-scale", 1
_LEVEL_REACH = 1.0


@dataclass(frozen=True)
class Scale:
    """The line `density = intercept + slope * rank`, and the categories ranked 1, 2, 3..."""

    intercept: float
    slope: float
    categories: tuple[str, ...]
    levels: tuple[float, ...] = ()
    """The formality level of each category, if it is known."""

    def rank(self, adjective_density: ArrayLike) -> Floats:
        """The expected rank. It runs past both ends for a text beyond the outer categories."""
        return (np.asarray(adjective_density, float) - self.intercept) / self.slope

    def category(self, rank: float) -> str | None:
        """The category whose rank is nearest."""
        return self.categories[self._nearest(rank) - 1] if isfinite(rank) else None

    def supported_category(self, rank: float, low: float, high: float, level: float) -> str | None:
        """`category`, unless the rank's interval or the text's formality level contradicts it.

        The interval must touch the category, and end within a quarter of the scale from it.
        """
        if not isfinite(rank):
            return None
        nearest, reach = self._nearest(rank), len(self.categories) / 4
        start, end = nearest - 0.5, nearest + 0.5
        interval_agrees = start - reach <= low <= end and start <= high <= end + reach
        agrees = interval_agrees and self._level_agrees(level, nearest)
        return self.categories[nearest - 1] if agrees else None

    def _level_agrees(self, level: float, nearest: int) -> bool:
        if not self.levels:
            return True
        # A level beyond the outermost categories speaks for them, and not against them.
        within = min(max(level, min(self.levels)), max(self.levels))
        return isfinite(level) and abs(within - self.levels[nearest - 1]) <= _LEVEL_REACH

    def _nearest(self, rank: float) -> int:
        return min(max(int(rank + 0.5), 1), len(self.categories))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_archive(path, _KIND, _VERSION, asdict(self), {})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return read_archive(path, _KIND, _VERSION, cls._build)

    @classmethod
    def _build(cls, content: dict[str, Any], _arrays: Arrays) -> Self:
        categories = tuple(map(str, content["categories"]))
        levels = tuple(map(float, content.get("levels", ())))
        scale = cls(float(content["intercept"]), float(content["slope"]), categories, levels)
        if not (scale.slope > 0 and categories) or len(levels) not in (0, len(categories)):
            raise ValueError("the scale does not rise, or lacks some levels")
        return scale


# The regression is on the order by density (the paper's Table 3), not on its judges' order.
_BY_DENSITY = (
    "conversation", "other spoken", "fiction", "newspapers",
    "unpublished writing", "other published writing", "non-academic prose", "academic prose",
)  # fmt: skip
# A fitted level stops short of both ends, so the outer categories are expected half a step in.
_LEVELS = {name: min(max(place, 1.5), 7.5) for place, name in enumerate(JUDGES_ORDER, 1)}
FANG_CAO = Scale(2.998, 0.841, _BY_DENSITY, tuple(_LEVELS[name] for name in _BY_DENSITY))
