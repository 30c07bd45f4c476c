import numpy as np
import pytest

from subjx import InputError, Tagger
from subjx.chinese.training.corpus import Corpus
from subjx.chinese.training.example import Example
from subjx.chinese.training.fitting import choose_threshold
from subjx.chinese.training.train import train


@pytest.fixture(scope="module")
def model(written_examples):
    return train(written_examples[::2])


def test_learns_labels_and_polarity_for_unseen_sentences(model, written_examples):
    unseen = written_examples[1::2]
    verdicts = Tagger(model).tag_batch([example.text for example in unseen], split=False)
    labels = [
        (label == "subjective") == item.subjective
        for label, item in zip(verdicts.label, unseen, strict=True)
    ]
    sides = [side == item.polarity for side, item in zip(verdicts.polarity, unseen, strict=True)]
    assert np.mean(labels) > 0.82
    assert np.mean(sides) > 0.62


def test_the_same_data_and_seed_give_the_same_file(model, written_examples, tmp_path):
    model.save(tmp_path / "first")
    train(written_examples[::2]).save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_labels_alone_are_enough():
    opinions, facts = ["太难了", "非常精彩", "我很失望"], ["周五截止", "第三章", "请提交报告"]
    model = train([Example(text, text in opinions) for text in opinions + facts])
    verdicts = Tagger(model).tag_batch(opinions + facts)
    assert verdicts.label == ["subjective"] * 3 + ["objective"] * 3
    assert verdicts.polarity == [None] * 6


def test_min_groups_keeps_one_topics_words_out(written_examples):
    private = [Example("饕餮讲得好", True, group="one course")] * 5
    assert "饕餮" in train(written_examples[::9] + private).knowledge.words
    assert "饕餮" not in train(written_examples[::9] + private, min_groups=2).knowledge.words


@pytest.mark.parametrize("labels", [[], [True] * 9, [True] * 9 + [False] * 2])
def test_too_few_examples_of_a_class(labels):
    with pytest.raises(InputError, match="at least 3 examples of each class"):
        train([Example("很好", label) for label in labels])


def test_folds_keep_groups_together():
    corpus = Corpus.of([Example("好", True, group=f"topic {n % 7}") for n in range(70)])
    folds = corpus.folds(3, seed=0)
    assert set(folds) == {0, 1, 2}
    assert all(len(set(folds[corpus.groups == group])) == 1 for group in range(7))


def test_the_threshold_moves_only_on_enough_evidence():
    probabilities = np.linspace(0, 1, 1000)
    assert choose_threshold(probabilities, probabilities > 0.3) == pytest.approx(0.3, abs=0.02)
    assert choose_threshold(probabilities[::10], probabilities[::10] > 0.3) == 0.5
