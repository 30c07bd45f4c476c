from pathlib import Path

import numpy as np
import pytest

from subjx.evaluation.gold import read_gold
from subjx.evaluation.scores import outcomes
from subjx.evaluation.sweep import QUOTAS, sweep_rules
from subjx.evaluation.systems import predict
from subjx.results import INTENSITIES
from subjx.tagger import Tagger


@pytest.mark.parametrize(
    ("method", "cut", "counts"),
    [
        ("rule1", "medium", {"delta": 1}),
        ("rule2", "low", {"mu": 2}),
        ("rule3", "high", {"delta": 2, "mu": 1}),
    ],
)
def test_a_cell_of_the_sweep_is_the_rule_at_that_setting(method, cut, counts):
    gold = read_gold([Path(__file__).parents[2] / "examples" / "labelled.csv"])
    tables = sweep_rules(Tagger(), gold.texts, [answer.subjective for answer in gold.answers])
    delta, mu = (QUOTAS.index(counts.get(name, np.inf)) for name in ("delta", "mu"))
    found = predict(Tagger(method=method, min_intensity=cut, **counts), gold.texts)
    expected = np.bincount(outcomes(gold.answers, found), minlength=4)
    assert tables[INTENSITIES.index(cut), delta, mu].tolist() == expected.tolist()
