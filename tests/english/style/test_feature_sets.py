import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from subjx.english import analyse
from subjx.english.density.transformers import Densities, PosFractions
from subjx.english.style.feature_sets import FeatureSets
from subjx.english.style.passages import PassageFinder
from subjx.english.style.transformer import StyleFeatures
from subjx.english.systemic.lexicon import Lexicon
from subjx.errors import InputError

ALL = "fw+con+mod+com+app+bow+density+upos"


def values(text, spec, per_token=False):
    table = FeatureSets(spec, per_token=per_token).table(analyse([text]))
    return dict(zip(table.names, table.matrix().toarray()[0], strict=True))


def test_conjunction_is_relative_to_the_parent_or_per_token():
    text = "Cats and dogs and mice ran, but birds flew because they feared"
    found = values(text, "con")
    assert found["Conjunction:Extension|Conjunction"] == 3 / 4
    assert found["Conjunction:Additive|Extension"] == 2 / 3
    assert found["Conjunction:Apposition|Elaboration"] == 0
    assert values(text, "con", per_token=True)["Conjunction:Additive|token"] == 2 / 13


def test_modality_pairs_are_relative_to_both_parents():
    found = values("Perhaps he left. She always sings, usually. They must go.", "mod")
    assert len(found) == 14 + 68
    assert found["Modality:Modalization&Median|Type&Value"] == 1 / 4
    assert found["Modality:Usuality&High|Modalization&Outer"] == 1 / 2


def test_app_holds_att_and_the_orientation_of_each_attitude():
    text = "We were happy, then sad, then not happy. The hall was lovely."
    attitude, appraisal = values(text, "att"), values(text, "app")
    assert attitude.items() <= appraisal.items()
    assert values(text, "att+app") == appraisal
    assert appraisal["Appraisal:Affect|Attitude"] == 3 / 4
    assert appraisal["Appraisal:Negative|Affect"] == 2 / 3
    assert appraisal["Appraisal:Affect&Negative|token"] == 2 / 16


def test_words_are_shares_of_their_own_kind():
    found = values("The cat sat on the mat.", "fw+bow")
    assert (found["fw:the"], found["bow:the"], found["bow:cat"]) == (2 / 3, 2 / 6, 1 / 6)
    assert "bow:." not in found


@pytest.mark.parametrize(
    ("spec", "transformer"),
    [
        ("density", Densities()),
        ("density:noun", Densities(word_classes=["noun"])),
        ("pos", PosFractions()),
        ("upos", PosFractions(tags="all")),
    ],
)
def test_word_class_sets_agree_with_the_density_transformers(spec, transformer, reviews):
    documents, ours = [review.document for review in reviews], StyleFeatures(spec)
    assert np.allclose(ours.fit_transform(documents), transformer.transform(documents))
    assert list(ours.get_feature_names_out()) == list(transformer.get_feature_names_out())


def test_app_makes_do_with_the_options_that_a_stored_network_has():
    systems = [
        ["Appraisal", "", "all", "Attitude Orientation"],
        ["Appraisal", "Attitude", "one", "Affect Judgement"],
        ["Appraisal", "Orientation", "one", "Positive Negative"],
    ]
    entries = [["glad", "", "Appraisal", "Affect Positive"]]
    lexicon = Lexicon.from_content({"systems": systems, "layers": [entries], "function_words": []})
    table = FeatureSets("app", lexicon).table(analyse(["I am glad."]))
    assert table.with_columns(["Appraisal:Positive|Affect"]).matrix().data.tolist() == [1]


def test_an_unknown_set_is_refused():
    with pytest.raises(InputError, match="no feature set 'sentiment'"):
        FeatureSets("fw+sentiment")


SETS = FeatureSets(ALL)
WORDS = [
    "not",
    "very",
    "terribly",
    "good",
    "bad",
    "or",
    "I",
    ".",
    "in",
    "fact",
    "as",
    "well",
    "the",
    "Or",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1, max_size=4))
def test_a_text_has_the_same_features_whatever_its_neighbours(texts):
    documents = analyse(texts)
    together = SETS.table(documents)
    for row, document in zip(together.matrix().toarray(), documents, strict=True):
        alone = SETS.table([document]).with_columns(together.names)
        assert np.array_equal(alone.matrix().toarray()[0], row)


def test_every_feature_has_as_many_passages_as_it_counts(reviews):
    document = reviews[3].document
    sets = FeatureSets(ALL.replace("+density", ""), per_token=True)
    table = sets.table([document])
    for name, rate in zip(table.names, table.matrix().toarray()[0], strict=True):
        passages = list(PassageFinder(name, sets.lexicon).passages(document))
        assert len(passages) == round(rate * len(document.words)), name


def test_the_transformer_works_in_a_pipeline(reviews):
    texts = [review.document.text for review in reviews]
    pipeline = clone(make_pipeline(StyleFeatures("bow+app"), LinearSVC()))
    pipeline = pickle.loads(pickle.dumps(pipeline.fit(texts, [each.label for each in reviews])))
    assert list(pipeline.predict(["A splendid zebra.", "A dreadful zebra."])) == [
        "positive",
        "negative",
    ]
    assert "bow:zebra" not in pipeline[0].get_feature_names_out()
