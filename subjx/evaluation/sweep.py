"""Wang & Li's rules at every setting of δ, μ and the intensity cut."""

from collections.abc import Sequence

import numpy as np

from subjx.chinese.engine import skipped_sentences
from subjx.chinese.methods.rules import Quota, RuleMethod
from subjx.chinese.vocabulary.knowledge import WORD_KINDS
from subjx.evaluation.scores import Counts
from subjx.results import INTENSITIES
from subjx.tagger import Tagger

QUOTAS = (1, 2, 3, 4, 5, 6, np.inf)
"""The values of δ and μ. An infinite μ turns rule 3 into rule 1, and an infinite δ into rule 2."""


def sweep_rules(tagger: Tagger, texts: Sequence[str], truth: Sequence[bool]) -> Counts:
    """Confusion tables, indexed by intensity cut, δ, μ and outcome, from one analysis."""
    analysis = tagger.engine.analyser.analyse(list(texts))
    skipped = skipped_sentences(analysis)
    gold_cells = 2 * np.array(truth, int)
    tables = np.zeros((len(INTENSITIES), len(QUOTAS), len(QUOTAS), 4), np.int64)
    for level, cut in enumerate(INTENSITIES):
        # With a quota of one word, a rule's score is its count of words.
        counts = np.array(
            [RuleMethod({kind: Quota(1, cut)}).decide(analysis).scores for kind in WORD_KINDS]
        )
        counts[:, skipped] = 0
        for delta, mu in np.ndindex(len(QUOTAS), len(QUOTAS)):
            found = (counts[0] >= QUOTAS[delta]) | (counts[1] >= QUOTAS[mu])
            tables[level, delta, mu] = np.bincount(gold_cells + found, minlength=4)
    return tables
