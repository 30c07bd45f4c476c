import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline

from subjx import InputError, SubjectivityClassifier, estimator

TEXTS = ["太难了", "非常精彩", "我很失望", "周五截止", "第三章", "请提交报告"]


@pytest.mark.parametrize(
    ("yes", "no"),
    [("subjective", "objective"), (1, 0), (True, False), ("主观", "客观"), ("Y", "N")],
)
def test_labels_come_back_as_given(yes, no):
    labels = [yes] * 3 + [no] * 3
    classifier = SubjectivityClassifier().fit(TEXTS, labels)
    assert classifier.predict([*TEXTS, None, "plain English"]).tolist() == [*labels, no, no]
    assert classifier.classes_[classifier.predict_proba(TEXTS).argmax(axis=1)].tolist() == labels
    assert classifier.tagger_.tag(TEXTS[0])[0].label == "subjective"


def test_pipeline_grid_search_clone_and_pickle(written_examples):
    texts, labels = zip(*[example[:2] for example in written_examples[::3]], strict=True)
    pipeline = Pipeline([("subjx", SubjectivityClassifier())])
    search = GridSearchCV(
        pipeline,
        {"subjx__method": ["patterns", "joint"]},
        cv=KFold(2, shuffle=True, random_state=0),
        error_score="raise",
    )
    search.fit(list(texts), list(labels))
    assert search.best_params_ == {"subjx__method": "joint"}
    copy = pickle.loads(pickle.dumps(search.best_estimator_))
    assert np.array_equal(copy.predict_proba(texts), search.predict_proba(texts))
    with pytest.raises(NotFittedError):
        clone(copy[-1]).predict(texts)


def test_polarity_is_learned_when_given():
    sides = ["negative", "positive", "negative", None, None, None]
    classifier = SubjectivityClassifier().fit(TEXTS, [1, 1, 1, 0, 0, 0], polarity=sides)
    assert classifier.tagger_.tag_batch(TEXTS).polarity == sides


def test_starting_from_the_bundled_model():
    classifier = SubjectivityClassifier(start_from="default").fit(TEXTS[2:4], [0, 1])
    assert classifier.predict(TEXTS).tolist() == [1, 1, 0, 1, 0, 0]


def test_the_papers_methods_offer_no_probability():
    assert not hasattr(SubjectivityClassifier(method="rule3"), "predict_proba")


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (TEXTS, [1] * 6, "two different labels"),
        (TEXTS, [0, 1], "one item for each"),
        ("好坏", [0, 1], "one string"),
    ],
)
def test_bad_input(texts, labels, message):
    with pytest.raises(InputError, match=message):
        SubjectivityClassifier().fit(texts, labels)


def test_groups_reach_the_folds_of_training(monkeypatch):
    seen = []
    monkeypatch.setattr(estimator, "train", lambda examples, **_: seen.extend(examples))
    SubjectivityClassifier().fit(TEXTS, [1, 1, 1, 0, 0, 0], groups=np.array([0, 1, 2] * 2))
    assert [example.group for example in seen] == ["0", "1", "2"] * 2
    with pytest.raises(InputError, match="one item for each"):
        SubjectivityClassifier().fit(TEXTS, [1, 1, 1, 0, 0, 0], groups=["a"])
