"""On made-up authors, each of whom has their own rates of the function words."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from subjx import InputError
from subjx.english import Document, labelled
from subjx.english.style import (
    Examples,
    FeatureSets,
    Learning,
    StyleClassifier,
    StyleModel,
    StyleSpace,
    cross_validate,
)
from subjx.english.systemic import bundled_lexicon

WORDS = [word for word in bundled_lexicon().function_words if word.isalpha()][:150]


def rates(seed, spread=0.5):
    return np.exp(np.random.default_rng(seed).normal(0, spread, len(WORDS)))


def chapters(own, count, seed, words=600):
    drawn = np.random.default_rng(seed).choice(WORDS, (count, words), p=own / own.sum())
    return [Document.from_tagged([[(word, "X") for word in row]]) for row in drawn.tolist()]


def corpus(authors, count, seed, spread=0.5):
    texts = [chapters(rates(author, spread), count, [seed, author]) for author in range(authors)]
    return [text for own in texts for text in own], np.repeat(np.arange(authors), count)


def trained(texts, labels, classifier="svm"):
    examples = Examples.of(labelled(texts, labels), FeatureSets("bow"))
    return StyleModel.train(examples, Learning(classifier))


@pytest.mark.parametrize("classifier", ["svm", "rbf", "bayes", "delta", "cosine"])
def test_a_stranger_is_unlike_any_and_known_authors_are_not(classifier, tmp_path):
    trained(*corpus(4, 15, 0), classifier).save(tmp_path / "m")
    model = StyleModel.load(tmp_path / "m")
    texts, labels = corpus(4, 15, 1)
    known = model.judge(texts)
    assert [each.label for each in known] == list(map(str, labels))
    assert np.mean([each.unlike_any for each in known]) < 0.15
    assert 0.9 < np.mean([each.probability for each in known]) < 1
    strangers = [text for author in range(10, 15) for text in chapters(rates(author), 6, author)]
    assert np.mean([each.unlike_any for each in model.judge(strangers)]) > 0.5


def test_a_text_far_beyond_one_of_two_classes_is_unlike_any():
    model = trained(*corpus(2, 15, 0))
    (found,) = model.judge(chapters(rates(0) ** 6, 1, 0))
    assert (found.label, found.unlike_any) == ("0", True)


def test_probabilities_match_the_accuracy_where_authors_are_close():
    model = trained(*corpus(3, 50, 0, spread=0.06))
    texts, labels = corpus(3, 100, 1, spread=0.06)
    found = model.judge(texts)
    accuracy = np.mean(
        [each.label == str(label) for each, label in zip(found, labels, strict=True)]
    )
    assert 0.4 < accuracy < 0.8
    assert np.mean([each.probability for each in found]) == pytest.approx(accuracy, abs=0.1)


def test_the_excerpts_of_a_text_share_out_its_doubt():
    examples = Examples.of(labelled(*corpus(2, 15, 0)), FeatureSets("bow"), excerpt_words=600)
    first, second = chapters(rates(0), 2, 1), chapters(rates(1), 1, 1)
    far = chapters(rates(0) ** 6, 2, 0)
    texts = [Document.join(first + second), "", Document.join(far + second)]
    mixed, empty, strange = StyleModel.train(examples).judge(texts)
    assert mixed[:3] == ("0", pytest.approx(2 / 3, abs=0.05), False)
    assert (empty.label, strange.unlike_any) == (None, True)


def test_too_few_texts_give_a_label_and_no_doubt():
    texts, labels = corpus(2, 2, 0)
    assert trained(texts, labels).judge(texts[:1]) == [("0", None, None, None)]
    with pytest.raises(InputError, match="too few texts"):
        StyleClassifier("bow").fit(texts, labels).predict_proba(texts)


def test_a_new_book_of_a_small_class_is_not_lost_to_the_large_ones():
    def book(author, number, count):
        return chapters(rates(author, 0.3) * rates([author, number], 0.4), count, [author, number])

    sizes = {0: 40, 1: 40, 2: 3}
    rows = [(text, a) for a, size in sizes.items() for n in (1, 2) for text in book(a, n, size)]
    new = [text for number in range(3, 13) for text in book(2, number, 2)]
    assert trained(*zip(*rows, strict=True)).predict(new).count("2") >= 17


@pytest.mark.parametrize("labels", [[10, 9, 8], ["b", "a", "c"], [2.0, 1.0, 3.0]])
def test_the_estimator_clones_and_keeps_its_labels_type(labels):
    texts, classes = corpus(3, 5, 0)
    wanted = np.array(labels)[classes]
    estimator = clone(StyleClassifier(classifier="cosine", most_frequent=100))
    with pytest.raises(NotFittedError):
        estimator.predict(texts)
    estimator = pickle.loads(pickle.dumps(estimator.fit(texts, wanted)))
    found, shares = estimator.predict([*texts, ""]), estimator.predict_proba([*texts, ""])
    assert (found.dtype, found[:-1].tolist()) == (wanted.dtype, wanted.tolist())
    assert (estimator.classes_[shares.argmax(axis=1)] == found).all()
    assert shares.sum(axis=1) == pytest.approx(1)
    assert estimator.unlike_any([texts[0], ""]).tolist() == [False, True]


def test_the_default_estimator_survives_pickling(reviews):
    texts, labels, _ = zip(*reviews, strict=True)
    estimator = StyleClassifier(cost=1).fit(texts, labels)
    assert (pickle.loads(pickle.dumps(estimator)).predict(texts) == estimator.predict(texts)).all()


def test_the_estimator_gives_what_cross_validation_gives():
    texts, labels = corpus(3, 8, 0, spread=0.1)
    groups = np.arange(24) // 2
    own = cross_validate(Examples.of(labelled(texts, labels, groups), FeatureSets("fw")), folds=2)
    split = PredefinedSplit(own.folds)
    found = cross_val_predict(
        StyleClassifier("fw"), texts, labels, cv=split, params={"groups": groups}
    )
    assert found.tolist() == own.predicted.tolist()
    assert own.accuracy < 1


def test_delta_follows_its_definition():
    texts, _ = corpus(2, 3, 0)
    shares = np.array([[text.words.count(word) / 600 for word in WORDS] for text in texts])
    space = StyleSpace.of(texts, distance="delta", most_frequent=5)
    columns = [WORDS.index(name.removeprefix("bow:")) for name in space.names]
    assert shares.sum(axis=0)[columns].min() >= np.sort(shares.sum(axis=0))[-5] - 1e-12
    first, second, *_ = ((shares - shares.mean(axis=0)) / (shares.std(axis=0) + 1e-15))[:, columns]
    assert space.distances[0, 1] == pytest.approx(np.abs(first - second).mean())
    cosine = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    assert replace(space, distance="cosine").distances[0, 1] == pytest.approx(1 - cosine)


def test_the_tree_and_the_components_keep_authors_together():
    texts, labels = corpus(3, 4, 0)
    space = StyleSpace.of(texts)
    assert (labels[space.nearest()] == labels).all()
    assert np.count_nonzero(np.diff(labels[space.leaves()])) == 2
    points = space.components.coordinates.reshape(3, 4, 2)
    assert points.std(axis=1).max() < points.mean(axis=1).std(axis=0).min() / 2
