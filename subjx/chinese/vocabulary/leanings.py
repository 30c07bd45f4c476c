"""A teacher model's view of each word alone, coarsened into a few classes."""

from bisect import bisect
from collections.abc import Sequence

from subjx.results import POLARITIES

# The order is part of the model format.
_LEVELS = ("rarely", "sometimes", "often", "mostly", "always")
_LEVEL_STARTS = (0.03, 0.15, 0.5, 0.85, 0.97)


def leaning_code(probabilities: Sequence[float]) -> int:
    """The class for probabilities of objective, positive, negative and neutral; 0 if objective."""
    objective, *sides = probabilities
    level = bisect(_LEVEL_STARTS, 1 - objective)
    return level and (level - 1) * len(POLARITIES) + sides.index(max(sides)) + 1


def leaning_name(code: int) -> str:
    level, side = divmod(code - 1, len(POLARITIES))
    return f"{_LEVELS[level]} {POLARITIES[side]}" if code else "?"
