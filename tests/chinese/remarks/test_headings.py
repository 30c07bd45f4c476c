from pathlib import Path

import pytest

from subjx.chinese.remarks.headings import Heading, read_question
from subjx.files.bundled import read_tsv


def found(tagger, text, question=""):
    return [
        (remark.theme, remark.kind)
        for sentence in tagger.tag(text, question=question)
        for remark in sentence.remarks
    ]


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("3、你最不满意的地方是？[填空题]", ("complaint", "")),
        ("你最滿意的地方", ("praise", "")),
        ("What did you like least?", ("complaint", "")),
        ("你对作业有什么建议", ("request", "assignments")),
        ("不足与建议", ("improve", "")),
        ("这门课对你有没有帮助", ("opinion", "gain")),
        ("请说说优点和缺点", ("", "")),
        ("给学弟学妹的建议", ("", "")),
        ("对作业和考试的看法", ("", "")),
        *((name, ("", "")) for name in ("message", "内容", "评价", "问题", "评论内容", "data")),
    ],
)
def test_what_a_question_asks(question, heading):
    assert read_question(question) == Heading(*heading)


def test_no_written_heading_is_read_as_its_opposite():
    rows = read_tsv(Path(__file__).with_name("headings.tsv"))
    pairs = {(row["asks"], read_question(row["heading"]).asks) for row in rows}
    assert len(rows) > 400
    assert not pairs & {(asks, "praise") for asks in ("complaint", "request", "improve", "open")}
    assert not pairs & {("praise", "complaint"), ("praise", "improve"), ("open", "complaint")}


@pytest.mark.parametrize(
    ("question", "answer", "remarks"),
    [
        ("最不满意的地方", "作业量", [("workload", "complaint")]),
        ("最满意的地方", "作业量", [("workload", "praise")]),
        ("", "课件", []),
        ("建议", "减少作业", [("workload", "request")]),
        ("最不满意的地方", "都挺好", [("overall", "praise")]),
        ("你有什么建议？", "给分好", [("grading", "praise")]),
        ("最喜欢的地方", "视频太模糊了", [("video", "complaint")]),
        ("你觉得语速如何", "有点快", [("pace", "complaint")]),
    ],
)
def test_an_answer_is_read_in_the_light_of_its_question(tagger, question, answer, remarks):
    assert found(tagger, answer, question) == remarks


def test_a_label_holds_until_the_next_one_and_is_never_a_target(tagger):
    text = "优点：\n课件\n不足之处：作业量 关于给分:很好"
    assert found(tagger, text) == [
        ("materials", "praise"),
        ("workload", "complaint"),
        ("grading", "praise"),
    ]
    assert tagger.tag(text)[-1].remarks[-1].target is None


def test_a_heading_ends_with_its_post(tagger):
    assert tagger.tag_batch(["不足：课件", "课件"]).remarks[1] == []
