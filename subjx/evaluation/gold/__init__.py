"""Gold files: labelled sentences to score against or to learn from."""

from subjx.evaluation.gold.reading import GoldOptions, read_gold
from subjx.evaluation.gold.rows import Gold, GoldRow, Marks, Target

__all__ = ["Gold", "GoldOptions", "GoldRow", "Marks", "Target", "read_gold"]
