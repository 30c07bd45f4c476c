"""Wang & Li's rules at every setting of δ, μ and the intensity cut."""

from collections.abc import Sequence

import numpy as np

from subjx.chinese.analysis import Analysis
from subjx.chinese.engine import is_skipped
from subjx.chinese.methods.rules import Quota, RuleMethod
from subjx.chinese.vocabulary.knowledge import WORD_KINDS
from subjx.learning.metrics import Counts
from subjx.parallel.batching import batched_by_size
from subjx.results import INTENSITIES
from subjx.tagger import Tagger

QUOTAS = (1, 2, 3, 4, 5, 6, np.inf)
"""The values of δ and μ. An infinite μ turns rule 3 into rule 1, and an infinite δ into rule 2."""


def sweep_rules(tagger: Tagger, texts: Sequence[str], truth: Sequence[bool]) -> Counts:
    """Confusion tables, indexed by intensity cut, δ, μ and outcome, from one analysis."""
    tables = np.zeros((len(INTENSITIES), len(QUOTAS), len(QUOTAS), 4), np.int64)
    for batch in batched_by_size(zip(texts, truth, strict=True), lambda pair: len(pair[0])):
        analysis = tagger.engine.analyser.analyse([text for text, _ in batch])
        _add_outcomes(tables, analysis, 2 * np.array([label for _, label in batch], int))
    return tables


def _add_outcomes(tables: Counts, analysis: Analysis, gold_cells: Counts) -> None:
    skipped = is_skipped(analysis)
    for level, cut in enumerate(INTENSITIES):
        # With a quota of one word, a rule's score is its count of words.
        counts = np.array(
            [RuleMethod({kind: Quota(1, cut)}).decide(analysis).scores for kind in WORD_KINDS]
        )
        counts[:, skipped] = 0
        for delta, mu in np.ndindex(len(QUOTAS), len(QUOTAS)):
            found = (counts[0] >= QUOTAS[delta]) | (counts[1] >= QUOTAS[mu])
            tables[level, delta, mu] += np.bincount(gold_cells + found, minlength=4)
