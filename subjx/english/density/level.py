"""A formality level from eight word classes, on the scale of Fang & Cao's judges."""

from functools import cache

import numpy as np

from subjx.english.tags import UPOS
from subjx.english.word_classes import Counts, Floats, density, word_counts
from subjx.files.bundled import LEXICONS, read_tsv

JUDGES_ORDER = (
    "conversation", "other spoken", "unpublished writing", "fiction",
    "non-academic prose", "newspapers", "other published writing", "academic prose",
)  # fmt: skip
"""From level 1 to level 8 (the paper's Table 2)."""
WEIGHTS = LEXICONS / "en" / "formality.tsv"
FEWEST_WORDS = 20
ARTICLE = "article"
MEASURES = ("ADJ", "NOUN", "ADP", ARTICLE, "PRON", "VERB AUX", "ADV", "INTJ")
"""The tags that each measure counts. Names are left out: they follow the topic."""
_MEMBERSHIP = np.array([[tag in each.split() for each in MEASURES] for tag in (*UPOS, ARTICLE)])


def level_measures(counts: Counts) -> Floats:
    """Each of `MEASURES` per 100 words, from `formality_counts`."""
    return density(counts @ _MEMBERSHIP, word_counts(counts[:, :-1])[:, None])


def levels(counts: Counts) -> Floats:
    """From 1 to 8, or NaN for a text of too few words."""
    intercept, weights = _line()
    found = (intercept + level_measures(counts) @ weights).clip(1, len(JUDGES_ORDER))
    return np.where(word_counts(counts[:, :-1]) >= FEWEST_WORDS, found, np.nan)


@cache
def _line() -> tuple[float, Floats]:
    weights = {row["measure"]: float(row["weight"]) for row in read_tsv(WEIGHTS)}
    return weights["intercept"], np.array([weights[name] for name in MEASURES])
