import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from subjx.chinese.training.example import GoldRemark
from subjx.evaluation.remarks import kind_scores, need_scores, remark_scores, urgency_scores
from subjx.results import NEEDS, Remark

TEXT = "老师讲得很清楚，就是语速太快，希望能加上字幕。"
GOLD = [
    GoldRemark("clarity", "praise", "老师", "很清楚"),
    GoldRemark("pace", "complaint", "语速", "太快"),
    GoldRemark("subtitles", "request", None, "加上字幕"),
]


def found(theme, kind, target, words):
    return Remark(theme, kind, target, words, TEXT.index(words), TEXT.index(words) + len(words), 1)


def test_pairs_words_and_targets():
    given = [
        found("clarity", "praise", "老师讲", "清楚"),
        found("pace", "complaint", None, "就是"),
        found("pace", "complaint", "语速", "太快"),
        found("video", "request", None, "加上字幕"),
        found("audio", "request", None, "加上字幕"),
    ]
    scores = remark_scores([TEXT, TEXT], [GOLD, None], [given, given])
    assert scores["pairs"] == pytest.approx(
        {"n": 3, "precision": 2 / 4, "recall": 2 / 3, "f1": 4 / 7}
    )
    assert (scores["n"], scores["words_overlap"], scores["target_match"]) == (1, 0.5, 0.5)
    assert (scores["themes"]["pace"]["f1"], scores["themes"]["subtitles"]["f1"]) == (1, 0)


def test_gold_without_words_says_nothing_of_words_or_targets():
    given = [found("pace", "complaint", None, "太快")]
    scores = remark_scores([TEXT], [[GoldRemark("pace", "complaint")]], [given])
    assert scores["pairs"]["f1"] == 1
    assert math.isnan(scores["words_overlap"])
    assert math.isnan(scores["target_match"])


def test_the_set_of_kinds_must_be_exact():
    given = [found("pace", "complaint", None, "太快")]
    scores = kind_scores([["complaint"], ["praise", "complaint"], [], []], [given] * 3 + [[]])
    assert (scores["exact"], scores["complaint"]["precision"]) == (0.5, 2 / 3)


@given(st.lists(st.tuples(*[st.sets(st.sampled_from(NEEDS))] * 2), min_size=1))
def test_needs_agree_with_scikit_learn(pairs):
    gold, given = zip(*pairs, strict=True)
    sides = (["trouble" in needs for needs in side] for side in (gold, given))
    expected = f1_score(*sides, zero_division=math.nan)
    assert need_scores(gold, given)["trouble"]["f1"] == pytest.approx(expected, nan_ok=True)


def test_a_post_that_was_not_judged_ranks_last():
    scores = urgency_scores([True, True, False, None], [0.9, None, 0.2, 1.0])
    assert scores == {"n": 3, "needs_reply": 2, "auc": 0.5}
