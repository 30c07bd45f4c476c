import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx import Frame
from subjx.results import no_verdicts

PIECES = (
    *("老师", "作业", "视频", "给分", "字幕", "不", "很", "太", "清楚", "多", "好", "难", "打不开"),
    *(
        "希望",
        "请问",
        "但是",
        "不足：",
        "优点:",
        "【缺点】",
        "吗",
        "啊",
        "的",
        "了",
        "，",
        "。",
        "？",
    ),
    *("！", " ", "\n", "（", "、", "😭", "ok", "課件", "3"),
)
POSTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
QUESTIONS = st.sampled_from(["", "建议", "最不满意的地方", "对考试的看法"])


def test_each_remark_has_its_theme_kind_target_and_words(tagger):
    [sentence] = tagger.tag("课件很清楚，就是语速太快，希望能加上字幕。")
    assert [(each.theme, each.kind, each.target) for each in sentence.remarks] == [
        ("materials", "praise", "课件"),
        ("pace", "complaint", "语速"),
        ("subtitles", "request", "字幕"),
    ]
    assert [each.words for each in sentence.remarks] == ["很清楚", "太快", "加上字幕"]


def test_a_clause_without_commas_holds_several_remarks(tagger):
    [remarks] = tagger.remarks(["事情多给分好"])
    assert [(each.theme, each.kind) for each in remarks] == [
        ("workload", "complaint"),
        ("grading", "praise"),
    ]


def test_a_request_says_what_is_asked_for(tagger):
    [[remark]] = tagger.remarks(["建议把最后两题改成选做吧"])
    assert remark.words.endswith("改成选做")


def test_words_keep_their_negation(tagger):
    [[remark]] = tagger.remarks(["上课一点也不枯燥"])
    assert (remark.kind, remark.words) == ("praise", "一点也不枯燥")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("这门课难道不值得推荐吗？", {"praise"}),
        ("这么用心的课件谁不爱啊", {"praise"}),
        ("对这门课没什么可抱怨的", {"praise"}),
        ("我从没听得这么明白过", {"praise"}),
        ("真是精品课！", {"praise"}),
        ("不算最差的课，但肯定是最无聊的", {"complaint"}),
        ("课件里存在较多错别字", {"complaint"}),
        ("提交系统登不上去", {"complaint"}),
        ("麻烦老师别再念课件了", {"request"}),
        *((text, set()) for text in ("非常抱歉", "老师助教好", "占坑", "建议大家提前复习线性代数")),
        *((text, set()) for text in ("希望自己能坚持下去", "本章共有三节", "The video is bad", "")),
    ],
)
def test_kinds(tagger, text, kinds):
    assert {remark.kind for remark in tagger.remarks([text])[0]} == kinds


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("请问第二题怎么做？", ["question"]),
        ("这个概念我一直不太理解", ["confusion"]),
        ("第三讲的视频打不开", ["trouble"]),
        ("作业提交不了，请问怎么办？", ["question", "trouble"]),
        ("老师讲得真好", []),
    ],
)
def test_needs(tagger, text, needs):
    assert tagger.tag(text)[0].needs == needs


def test_urgency_ranks_a_fault_above_chat(tagger):
    fault, thanks, english = tagger.urgency(["网站登不上，作业交不了，怎么办？", "谢谢分享", "Hi"])
    assert fault > 0.8 and thanks < 0.2 and english is None
    [titled] = tagger.judge(["如题"], frames=[Frame("网站登不上，作业交不了")]).urgency
    assert titled > 0.5 > tagger.urgency(["如题"])[0]


@given(POSTS, st.booleans(), QUESTIONS)
def test_a_remark_points_at_its_words_and_is_made_once(tagger, post, split, question):
    for sentence in tagger.tag(post, split, question=question):
        assert len({(each.theme, each.kind) for each in sentence.remarks}) == len(sentence.remarks)
        for remark in sentence.remarks:
            assert sentence.label != "skipped"
            assert sentence.start <= remark.start < remark.end <= sentence.end
            assert post[remark.start : remark.end] == remark.words
            assert remark.words.strip("啊吗的了，。？！（、 ")
            assert remark.target is None or (remark.target and remark.target in sentence.text)
            assert remark.target not in ("的", "了", "（")


@given(st.lists(st.tuples(POSTS, QUESTIONS), max_size=4))
def test_the_posts_beside_it_change_nothing(tagger, answers):
    posts, frames = [post for post, _ in answers], [Frame(question=each) for _, each in answers]
    together = tagger.judge(posts, True, frames)
    alone = [tagger.judge([post], True, [frame]) for post, frame in zip(posts, frames, strict=True)]
    assert together.urgency == [each.urgency[0] for each in alone]
    assert together.verdicts.remarks == [row for each in alone for row in each.verdicts.remarks]
    assert together.verdicts.needs == [row for each in alone for row in each.verdicts.needs]


@given(POSTS, QUESTIONS)
def test_the_reasons_give_the_probabilities_of_the_record(tagger, post, question):
    explanations = tagger.explain(post, question=question)
    assert [each.verdict for each in explanations] == tagger.tag(post, question=question)
    for explanation in explanations:
        verdict, reasons = explanation.verdict, explanation.reasons
        for reason in [*reasons, *filter(None, [explanation.urgency])]:
            assert sum(each.weight for each in reason.evidence) == pytest.approx(reason.score)
            if not reason.clause:
                assert reason.probability == pytest.approx(logistic(reason.score), abs=1e-4)
        assert [each.subject for each in reasons if not each.clause] == verdict.needs
        for remark in verdict.remarks:
            assert {remark.theme, remark.kind} <= {each.subject for each in reasons}
    if explanations and explanations[0].urgency:
        [urgency] = tagger.judge([post], frames=[Frame(question=question)]).urgency
        assert explanations[0].urgency.probability == pytest.approx(urgency, abs=1e-4)


@given(POSTS, QUESTIONS)
def test_the_evidence_is_all_that_made_the_scores(tagger, post, question):
    """A reason's score is summed from its entries, apart from the scores that tagging used."""
    engine = tagger.engine
    [part] = engine._fill_in(no_verdicts(), [post], False, [Frame(question=question)])
    scores = [*part.found.scores.kinds.ravel(), *part.found.scores.themes.ravel()]
    for reason in tagger.explain(post, False, question=question)[0].reasons:
        if reason.clause:
            assert min(abs(reason.score - score) for score in scores) < 1e-5


def logistic(score):
    return 1 / (1 + math.exp(-score))
