import re

import pytest

from subjx.findings import phrase_of
from subjx.results import Remark


def phrase(theme, marked, kind="complaint"):
    """`<target>` and `[words]` mark the remark; they may nest."""
    target = re.search("<(.*)>", marked)
    text = re.sub("[<>]", "", marked)
    start, end = text.index("["), text.index("]") - 1
    text = re.sub(r"[\[\]]", "", text)
    remark = Remark(theme, kind, target and target[1], text[start:end], start, end, 0.9)
    return phrase_of(remark, text)


@pytest.mark.parametrize(
    ("theme", "variants"),
    [
        ("pace", "<语速>[太快]了 <語速>[好快] 讲得[有点快] <老师的语速>实在[太快了] <节奏>[偏快]"),
        ("workload", "<作业>[太多] <作业量>[有点大] <作业>[不少]"),
        ("clarity", "[念PPT] <上课>[照本宣科] [读ppt]"),
        ("clarity", "[不够详细] <讲解>[不是很细致]"),
        ("teacher", "<老师>[人很好] <人>[超级好] <老师>[不错]"),
        ("subtitles", "[没有<字幕>] [没<字幕>] [无<字幕>]"),
        ("examples", "[多举一些<例子>] [增加<案例>] <例题>[再多一点]"),
        ("attendance", "[不<点名>] [从不点名] [不签到]"),
    ],
)
def test_variants_share_a_key(theme, variants):
    assert len({phrase(theme, marked).key for marked in variants.split()}) == 1


@pytest.mark.parametrize(
    ("theme", "different"),
    [
        ("pace", "<语速>[太快] <语速>[太慢] <语速>[不太快]"),
        ("assignments", "<作业>[太难] <实验>[太难] <作业>[太少]"),
        ("grading", "<给分>[好] <给分>[不太好] <给分>[还好] <给分>[一般]"),
        ("exams", "[划重点] [不划重点]"),
    ],
)
def test_different_things_do_not(theme, different):
    keys = [phrase(theme, marked).key for marked in different.split()]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    ("marked", "wording"),
    [
        ("<老师>讲得[很清楚]啊", "老师讲得很清楚"),
        ("<语速>嘛，我觉得[太快]", "语速太快"),
        ("就是讲得[太快]", "讲得太快"),
        ("希望[加上]中文<字幕>", "加上中文字幕"),
    ],
)
def test_the_wording_is_the_writers(marked, wording):
    assert phrase("pace", marked).wording == wording


@pytest.mark.parametrize(
    ("marked", "wording"),
    [
        ("很好，希望老师能[给一份示例]报告吧。", "给一份示例报告"),
        ("要是<课件>能[下载]就更好了", "课件能下载"),
        ("能[不能不要]拖堂", "不要拖堂"),
    ],
)
def test_a_request_is_given_whole(marked, wording):
    assert phrase("materials", marked, "request").wording == wording


@pytest.mark.parametrize(
    "marked", ["[很好]", "[希望改进]", "密码是<fox123>[登不上]", f"[{'很长' * 10}]"]
)
def test_vague_long_and_personal_words_are_no_phrase(marked):
    assert phrase("platform", marked) is None
