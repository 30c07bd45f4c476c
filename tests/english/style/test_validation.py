from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from subjx.english.labelled import labelled
from subjx.english.style.examples import Examples
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.scaling import Families
from subjx.english.style.settings import Learning
from subjx.english.style.validation import cross_validate
from subjx.errors import InputError


@pytest.mark.parametrize("classifier", ["svm", "rbf", "bayes"])
def test_appraisal_tells_the_reviews_apart(reviews, classifier):
    examples = Examples.of(reviews, FeatureSets("app"))
    summary = cross_validate(examples, Learning(classifier, select=30), folds=4).summary()
    assert summary["accuracy"] > 0.85
    assert (summary["n"], summary["majority"], summary["classes"]["positive"]["n"]) == (40, 0.5, 20)


def with_matrix(examples, values):
    return replace(
        examples, matrix=csr_matrix(values), families=Families.of(["x"] * values.shape[1])
    )


def test_noise_stays_at_chance_since_selection_sees_no_test_text(reviews):
    noise = np.random.default_rng(0).random((40, 3000))
    examples = with_matrix(Examples.of(reviews, FeatureSets("com")), noise)
    assert cross_validate(examples, Learning(select=20), folds=4).accuracy < 0.7


def test_scaling_finds_a_rare_feature_beside_common_ones(reviews):
    examples = Examples.of(reviews, FeatureSets("com"))
    values = np.random.default_rng(0).random((40, 3)) / 100
    values[:, 0] = (values[:, 0] + examples.classes) / 1000
    examples = with_matrix(examples, values)
    assert cross_validate(examples, folds=4).accuracy > 0.9
    assert cross_validate(examples, Learning(scale=False, cost=1), folds=4).accuracy < 0.8


def test_copies_and_excerpts_of_one_text_share_a_group(reviews):
    groups = Examples.of(reviews + reviews, FeatureSets("com")).groups
    assert list(groups[:40]) == list(groups[40:]) == list(range(40))
    cut = Examples.of(reviews, FeatureSets("pos"), excerpt_words=5)
    assert len(cut.classes) > 120
    assert cut.groups.max() == 39


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["a", "a", "a"], "every text is 'a'"), (["a", "a", "b"], "'b' has only one text")],
)
def test_too_few_classes_or_texts_are_refused(labels, message):
    texts = labelled(["It was good.", "It was bad.", "We went home."], labels)
    with pytest.raises(InputError, match=message):
        cross_validate(Examples.of(texts, FeatureSets("fw")))
