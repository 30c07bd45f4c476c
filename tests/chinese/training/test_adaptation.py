import numpy as np
import pytest

from eval.adaptation import in_review_order, judged
from subjx import InputError, Tagger
from subjx.chinese.model import Model
from subjx.chinese.training.adaptation import adapt, choose_adaptation
from subjx.chinese.training.corrections import conflicts
from subjx.chinese.training.example import Example


def verdicts_on(model, examples):
    return Tagger(model).tag_batch([example.text for example in examples], split=False)


def accuracy(model, examples):
    labels = np.array(verdicts_on(model, examples).label) == "subjective"
    return np.mean(labels == [example.subjective for example in examples])


def reversed_labels(examples):
    return [
        Example(item.text, not item.subjective, None if item.subjective else "negative")
        for item in examples
    ]


@pytest.mark.parametrize("count", [1, 30, 250])
def test_corrections_are_learned_and_the_rest_is_kept(written_examples, count, tmp_path):
    corrections = reversed_labels(written_examples[::3][:count])
    adapt(Model.default(), corrections).save(tmp_path / "model")
    adapted = Model.load(tmp_path / "model")
    assert verdicts_on(adapted, corrections).polarity == [item.polarity for item in corrections]
    rest = written_examples[1::3]
    assert accuracy(adapted, rest) > accuracy(Model.default(), rest) - 0.005 - count / 5000


def test_a_second_round_keeps_or_replaces_earlier_corrections():
    first = adapt(Model.default(), [Example("很好", False), Example("太棒了", False)])
    second = adapt(first, [Example("很好", True, "positive")])
    assert Tagger(second).tag_batch(["很好", "太棒了"]).label == ["subjective", "objective"]
    [explanation] = Tagger(second).explain("太棒了")
    assert sum(found.weight for found in explanation.evidence) == pytest.approx(explanation.score)


def test_a_sample_teaches_another_definition(written_examples):
    complaints = [Example(item.text, item.polarity == "negative") for item in written_examples]
    adapted = adapt(Model.default(), complaints[::2])
    assert accuracy(adapted, complaints[1::2]) > accuracy(Model.default(), complaints[1::2]) + 0.15


@pytest.mark.parametrize("count", [30, 199, 200, 600])
def test_labels_in_review_order_are_kept_and_change_little_else(written_examples, count):
    cards = in_review_order(Model.default(), written_examples)
    labels, rest = cards[:count], cards[count:]
    assert not choose_adaptation(Model.default(), labels).redefine
    adapted = adapt(Model.default(), labels)
    assert judged(adapted, labels) == labels
    assert accuracy(adapted, rest) > accuracy(Model.default(), rest) - 0.005


def test_a_label_that_the_model_agreed_with_survives_later_rounds(written_examples):
    first = adapt(Model.default(), [Example("讲得真好", True, "positive")])
    complaints = [Example(item.text, item.polarity == "negative") for item in written_examples]
    assert Tagger(adapt(Model.default(), complaints)).tag("讲得真好")[0].label == "objective"
    assert Tagger(adapt(first, complaints)).tag("讲得真好")[0].label == "subjective"


def test_either_way_can_be_chosen(written_examples):
    complaints = [Example(item.text, item.polarity == "negative") for item in written_examples]
    gentle, bold = (adapt(Model.default(), complaints[::8], redefine=way) for way in (False, True))
    assert accuracy(bold, complaints[1::8]) > accuracy(gentle, complaints[1::8]) + 0.1
    with pytest.raises(InputError, match="each class"):
        adapt(Model.default(), complaints[:5], redefine=True)


def test_of_conflicting_labels_the_last_is_kept():
    labels = [Example("很好", True, "positive"), Example("很好。", True), Example("很好", False)]
    assert conflicts(Model.default(), labels) == [(each, labels[2]) for each in labels[:2]]
    assert conflicts(Model.default(), labels[:2]) == []
    assert Tagger(adapt(Model.default(), labels)).tag("很好")[0].label == "objective"


def test_nothing_to_learn_from():
    with pytest.raises(InputError, match="at least one"):
        adapt(Model.default(), [Example(" ", True)])
