import pytest

from subjx import InputError, Tagger
from subjx.chinese.model import Model

INDICATOR, SENTIMENT, NEITHER = "我觉得", "枯燥", "第三章"


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("rule1", [True, False, False]),
        ("rule2", [False, True, False]),
        ("rule3", [True, True, False]),
        ("baseline", [True, True, False]),
    ],
)
def test_each_rule_counts_its_own_kind_of_word(method, expected):
    verdicts = Tagger(method=method).tag_batch([INDICATOR, SENTIMENT, NEITHER])
    assert [label == "subjective" for label in verdicts.label] == expected
    assert verdicts.probability == verdicts.polarity == verdicts.intensity == [None] * 3


def test_the_user_sets_the_count():
    verdicts = Tagger(method="rule2", mu=2).tag_batch(["枯燥", "枯燥又无聊"])
    assert verdicts.label == ["objective", "subjective"]
    assert sorted(verdicts.cues[1]) == ["无聊", "枯燥"]


def test_the_user_sets_the_intensity():
    grades = Model.default().grading["sentiment"].grades
    low = next(
        word for word, grade in grades.items() if grade == 0 and len(word) == 2 and word > "\u4e00"
    )
    assert Tagger(method="rule2", min_intensity="low").tag(low)[0].label == "subjective"
    assert Tagger(method="rule2", min_intensity="medium").tag(low)[0].label == "objective"


def test_the_pattern_method_shows_the_matched_words():
    verdicts = Tagger(method="patterns").tag_batch(["这本书非常枯燥", "第三章"])
    assert (verdicts.label, verdicts.cues) == (["subjective", "objective"], [["非常枯燥"], []])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "rule9"}, "no method"),
        ({"delta": 2}, "does not use delta"),
        ({"method": "rule1", "mu": 2}, "does not use mu"),
        ({"method": "rule3", "mu": 0}, "whole number"),
        ({"threshold": 1.0}, "probability"),
        ({"threshold": float("nan")}, "probability"),
        ({"method": "rule1", "min_intensity": "huge"}, "no intensity"),
        ({"segmenter": "other"}, "no segmenter"),
    ],
)
def test_a_bad_setting_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        Tagger(**options)


def test_rule_3_may_need_both_kinds_of_word():
    texts = [INDICATOR, SENTIMENT, INDICATOR + SENTIMENT]
    assert Tagger(method="rule3-both").tag_batch(texts).label == [*["objective"] * 2, "subjective"]
    assert Tagger(method="rule3-both", mu=2).tag(texts[2])[0].label == "objective"


@pytest.mark.parametrize("method", ["rule3", "rule3-both"])
def test_an_explanation_lists_every_cue_and_adds_up(method):
    [found] = Tagger(method=method).explain("我觉得枯燥又无聊")
    assert {"觉得", "枯燥"} <= set(found.verdict.cues) <= {each.text for each in found.evidence}
    assert sum(each.weight for each in found.evidence) == found.score
