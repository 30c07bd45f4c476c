import numpy as np
import pytest

from subjx import InputError
from subjx.english import UPOS, Document, classify


def text(adjectives, number):
    """Twenty words. Its last word sets it apart from other texts of the same density."""
    words = [("good", "ADJ")] * adjectives + [("the", "DET")] * (19 - adjectives)
    return Document.from_tagged([[*words, (str(number), "NUM")]])


def test_groups_and_copies_keep_a_model_from_scoring_on_its_own_documents():
    groups = np.repeat(np.arange(40), 6).tolist()
    tags = np.random.default_rng(0).choice(UPOS, size=(40, 60)).tolist()
    labels = [group % 2 for group in groups]

    def part(group, number):
        words = [("the", tag) for tag in tags[group]]
        return Document.from_tagged([[*words, (str(number), "NUM")]])

    parts = [part(group, number) for number, group in enumerate(groups)]
    copies = [part(group, group) for group in groups]
    assert classify(parts, labels, "upos", splits=3).accuracy > 0.95
    assert classify(parts, labels, "upos", groups=groups, splits=3).accuracy < 0.7
    assert classify(copies, labels, "upos", splits=3).accuracy < 0.7


def test_scores_are_per_class_and_skip_empty_texts():
    texts = [text(1 if number < 25 else 9, number) for number in range(30)]
    scores = classify([*texts, ""], ["big"] * 20 + ["hidden"] * 5 + ["far"] * 6, splits=2)
    assert [(one.label, one.texts, one.recall) for one in scores.classes] == [
        ("big", 20, 1),
        ("far", 5, 1),
        ("hidden", 5, 0),
    ]
    assert scores.accuracy == pytest.approx(5 / 6)
    assert scores.weighted_f1 == pytest.approx((4 * 8 / 9 + 1) / 6)


@pytest.mark.parametrize(("labels", "message"), [("aaaa", "two classes"), ("aaab", "'b' cannot")])
def test_refusals(labels, message):
    with pytest.raises(InputError, match=message):
        classify([text(number, number) for number in range(4)], labels)
