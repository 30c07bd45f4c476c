import pytest

from subjx.chinese.context import ROLES_IN_MOODS
from subjx.chinese.vocabulary import column
from subjx.chinese.vocabulary.readings import Reading


def read(tagger, text, word):
    analysis = tagger.engine.analyser.analyse([text])
    columns = analysis.columns[:, analysis.words().index(word)]
    return Reading.of(columns[column.READING]), ROLES_IN_MOODS.names(columns[column.ROLE_IN_MOOD])[
        0
    ]


@pytest.mark.parametrize(
    ("text", "word", "rule", "polarity"),
    [
        ("不枯燥", "枯燥", "negation", "positive"),
        ("没有想象中那么枯燥", "枯燥", "negation", "positive"),
        ("不生硬死板", "死板", "negation", "positive"),
        ("不是什么精彩的课", "精彩", "negation", "negative"),
        ("我不觉得这个软件方便", "方便", "negation", "negative"),
        ("没学过有用的", "有用", "distant negation", "negative"),
        ("一点诚意都没有", "诚意", "negation", "negative"),
        ("不是不喜欢", "喜欢", "double negation", "positive"),
        ("不点名，精彩", "精彩", "", "positive"),
        ("不做题很精彩", "精彩", "degree", "positive"),
        ("不错", "不错", "", "positive"),
        ("不但精彩", "精彩", "", "positive"),
        ("是不是精彩", "精彩", "", "positive"),
        ("消除了困惑", "困惑", "removal", "positive"),
        ("太精彩了", "精彩", "excess", "positive"),
        ("过于详细", "详细", "excess", "negative"),
        ("不够详细", "详细", "shortfall", "negative"),
        ("好枯燥", "枯燥", "degree", "negative"),
        ("有点枯燥", "枯燥", "mild degree", "negative"),
        ("枯燥极了", "枯燥", "high degree", "negative"),
        ("作业多", "多", "", "negative"),
        ("收获多", "多", "", "positive"),
        ("作业不多", "多", "negation", "positive"),
        ("语速有点慢", "慢", "mild degree", "negative"),
        ("复杂度较低", "低", "mild degree", ""),
        ("没有干货", "干货", "negation", "negative"),
        ("快速排序", "快速排序", "", ""),
        ("难道这个例子不精彩", "精彩", "double negation", "positive"),
        ("这也叫精彩", "精彩", "negation", "negative"),
        ("从没见过这么枯燥的", "枯燥", "high degree", "negative"),
        ("从未枯燥过", "枯燥", "negation", "positive"),
        ("根本没这么枯燥", "枯燥", "negation", "positive"),
        ("一堆错字", "一堆", "", "negative"),
        ("有很多的收获", "很多", "", "positive"),
        ("没有很多错字", "很多", "negation", "positive"),
    ],
)
def test_phrase_rules(tagger, text, word, rule, polarity):
    reading, _ = read(tagger, text, word)
    assert (reading.rule, reading.polarity) == (rule, polarity)


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("我觉得精彩", "statement"),
        ("你觉得精彩吗", "asked view"),
        ("讲得精彩吗？", "question"),
        ("难道这叫精彩？", "rhetorical question"),
        ("很精彩，请问在哪看？", "statement"),
        ("希望更精彩", "wish"),
        ("很精彩，但是太长", "before contrast"),
        ("很精彩，就是太长", "before contrast"),
        ("太长，但是很精彩", "statement"),
    ],
)
def test_clause_moods(tagger, text, mood):
    assert read(tagger, text, "精彩")[1] == mood


def test_an_adjective_after_a_technical_noun_is_marked(tagger):
    assert read(tagger, "这个算法很稳定", "稳定")[0].target == "technical"


def test_rules_stop_at_the_end_of_a_sentence(tagger):
    analysis = tagger.engine.analyser.analyse(["我不", "精彩", "但是"])
    columns = analysis.columns[:, analysis.words().index("精彩")]
    assert Reading.of(columns[column.READING]).rule == ""
    assert ROLES_IN_MOODS.names(columns[column.ROLE_IN_MOOD])[0] == "statement"
