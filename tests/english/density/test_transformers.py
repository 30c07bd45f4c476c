import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from subjx import InputError
from subjx.english import Densities, NaiveBayes, PosFractions

TEXT = "She sold the old car."


def test_values_and_names():
    densities = Densities(word_classes=["noun", "adverb"]).set_output(transform="pandas")
    assert densities.fit_transform([TEXT]).to_dict("list") == {
        "density:noun": [20],
        "density:adverb": [0],
    }
    assert PosFractions().transform([TEXT]).tolist() == [[0.25, 0.25, 0.25, 0, 0.25]]
    every = PosFractions(tags="all")
    shares = dict(zip(every.get_feature_names_out(), every.transform([TEXT])[0], strict=True))
    assert shares["pos:PUNCT"] == shares["pos:DET"] == pytest.approx(1 / 6)


def test_empty_and_foreign_rows_are_undefined():
    texts = [TEXT, "", "这次作业太难了"]
    assert np.isnan(Densities().transform(texts)).all(axis=1).tolist() == [False, True, True]
    assert not PosFractions(undefined=0).transform(texts)[1:].any()


@pytest.mark.parametrize("transformer", [Densities(word_classes=["nouns"]), PosFractions(tags=5)])
def test_bad_parameters_are_refused(transformer):
    with pytest.raises(InputError):
        transformer.fit([TEXT])


def test_a_pipeline_tells_the_example_genres_apart(pytestconfig):
    table = pd.read_csv(pytestconfig.rootpath / "examples" / "genres.csv")
    pipeline = make_pipeline(PosFractions(), NaiveBayes())
    assert cross_val_score(pipeline, table["text"], table["label"]).mean() > 0.8
