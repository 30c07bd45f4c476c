"""Gold standards, scores and significance, and Wang & Li's method step by step."""

from typing import TYPE_CHECKING

from subjx.lazy import lazy_names

if TYPE_CHECKING:
    from subjx.evaluation.gold import GoldOptions, read_gold
    from subjx.evaluation.steps import Steps

__all__ = ["GoldOptions", "Steps", "read_gold"]
__getattr__ = lazy_names(__name__, {"GoldOptions": "gold", "Steps": "steps", "read_gold": "gold"})
