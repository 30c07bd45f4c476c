"""`subjx report`, without a browser."""

import json
import re
from collections import namedtuple
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subjx.formats.post import Post
from subjx.formats.reading import ReadOptions
from subjx.job import Pipeline
from subjx.report import forum as limits
from subjx.report.forum import Forum, ReportOptions
from subjx.report.page import render_page
from subjx.results import Remark
from subjx.tagger import Tagger

TAGGER = Tagger()
ROWS = [
    {"text": "这次作业太多了！", "author": "张小虚", "email": "jia@example.org", "role": "student"},
    {"text": "作业周五截止。", "author": "教师乙", "email": "yi@example.org", "role": "teacher"},
]


def data_of(page):
    text = page if isinstance(page, str) else page.read_text(encoding="utf-8")
    return json.loads(re.search(r'id="data" type="application/json">([^<]*)</script>', text)[1])


def column(data, name, table="sentences"):
    return [value for batch in data["batches"] for value in batch[table][name]]


def page_of(posts, tagger=TAGGER):
    with closing(Forum(Pipeline(tagger), ReportOptions(), ReadOptions())) as forum:
        forum.judge(posts)
        return b"".join(render_page(forum)).decode()


class Altered(Tagger):
    def __init__(self, alter):
        super().__init__()
        self.alter = alter

    def judge(self, *arguments):
        judged = TAGGER.judge(*arguments)
        return judged._replace(verdicts=self.alter(judged.verdicts))


@given(
    st.lists(
        st.text('作业太难好。！ \n<>/&"\\$😀\ud800\0\u2028a', max_size=30), min_size=1, max_size=6
    )
)
def test_the_page_holds_every_post_whole(texts):
    data = data_of(page_of([Post(number, text) for number, text in enumerate(texts)]))
    pieces = list(map(str.__add__, column(data, "gap"), column(data, "text")))
    starts = [*data["posts"]["first"], len(pieces)]
    rebuilt = ["".join(pieces[starts[at] : starts[at + 1]]) for at in range(len(texts))]
    assert rebuilt == [text.strip() for text in texts]


@settings(max_examples=150)
@given(st.data())
def test_no_remark_or_cue_carries_a_piece_of_a_masked_detail(data):
    text = "张小虚的给分太低，密码是qzx97531，请打13866666666吧"
    start, end, first, last = (data.draw(st.integers(0, len(text) - 1)) for _ in range(4))

    def alter(verdicts):
        target, words = text[first : last + 1] or None, text[start : max(start, end) + 1]
        remark = Remark("grading", "complaint", target, words, start, start + len(words), 0.9)
        return verdicts._replace(remarks=[[remark]], cues=[[words]])

    held = data_of(page_of([Post(1, text, author="张小虚")], Altered(alter)))
    [sentence] = column(held, "text")
    assert sentence == "[姓名]的给分太低，密码是[密码]，请打[电话]吧"
    shown = [
        column(held, "cues"),
        column(held, "target", "remarks"),
        *(column(held, name, "remarks") for name in ("phrase", "wording")),
    ]
    assert not set(str(shown)) & set("张小虚qzx975316")
    assert (
        0
        <= column(held, "start", "remarks")[0]
        < column(held, "end", "remarks")[0]
        <= len(sentence)
    )


def test_a_new_field_of_the_record_reaches_the_card(visit, tmp_path):
    def alter(verdicts):
        wider = namedtuple("Wider", [*verdicts._fields, "irony"])
        return wider(*verdicts, [["mild", 2]] * len(verdicts.post))

    report = tmp_path / "report.html"
    report.write_text(page_of([Post(1, "真是太好了。")], Altered(alter)), encoding="utf-8")
    assert "irony: mild, 2" in visit(report, "review").inner_text(".card")


def test_each_sentence_is_judged_once():
    judged = []
    page_of([Post(1, "太难了。真的。")], Altered(lambda one: judged.extend(one.text) or one))
    assert judged == ["太难了。", "真的。"]


def test_personal_details_are_masked_everywhere_unless_asked(build, export):
    row = {"id": "2023010101", "thread": "2023010102", "author": "张小虚", "title": "李小构的问题"}
    rows = [row | {"text": "请打13800000000。", "note": "zxx@example.com"}]
    rows.append({"id": "x", "thread": "y", "author": "李小构", "text": "张小虚说得对。"})
    source = export(rows, "张小虚.jsonl")
    options = ["--keep", "note", "--by", "author", "--url", "https://example.edu/{id}?{thread}"]
    options += ["--column", "text"]
    details = ["2023010101", "张小虚", "李小构", "13800000000", "zxx@"]
    masked = build(source, *options)
    assert [one for one in details if one in masked.read_text("utf-8")] == []
    assert "1 phone number" in data_of(masked)["masking"]["en"]
    plain = build(source, *options, "--no-mask").read_text("utf-8")
    assert [one for one in details if one in plain] == details


def test_authors_and_folders_stay_out_unless_asked_for(build):
    report = build(ROWS, "--no-mask")
    page = report.read_text(encoding="utf-8")
    assert not [word for word in ("张小虚", "example.org", report.parent.name) if word in page]
    kept = data_of(build(ROWS, "--keep", "author", "--no-mask"))["posts"]["kept"]
    assert kept == [["张小虚", "教师乙"]]


def test_staff_posts_and_other_dates_are_left_out_of_the_file(build):
    assert "周五截止" not in build(ROWS, "--exclude-staff").read_text("utf-8")
    days = {"01": "第一周作业太多。", "12": "第二周作业太多。", "16": "第三周作业太多。"}
    rows = [{"time": f"2026-03-{day}", "title": text, "text": text} for day, text in days.items()]
    page = build(rows, "--since", "2026-03-15", "--until", "2026-03-21").read_text("utf-8")
    assert [text for text in days.values() if text[:3] in page] == ["第三周作业太多。"]


def test_posts_are_grouped_by_several_columns_and_by_each_member_of_a_list(build):
    rows = [row | {"tags": tags} for row, tags in zip(ROWS, [["a", "b"], ["b"]], strict=True)]
    data = data_of(build(rows, "--by", "ROLE", "--by", "tags"))
    assert data["groups"] == [["student", "a"], ["student", "b"], ["teacher", "b"]]


def test_the_files_of_a_folder_keep_their_threads_apart_and_are_not_named(build, tmp_path):
    for name in ("学生甲.csv", "学生丙.csv"):
        (tmp_path / name).write_text("thread,text\n1,太难了！\n", encoding="utf-8")
    report = build(tmp_path)
    assert data_of(report)["posts"]["thread"] == [0, 1]
    assert "学生甲" not in report.read_text(encoding="utf-8")


def test_replies_make_threads_without_a_column_of_them():
    parents = {1: None, 2: None, 3: "1", 4: "3"}
    data = data_of(page_of([Post(id, "好。", parent=parent) for id, parent in parents.items()]))
    assert (data["posts"]["thread"], data["posts"]["parent"]) == (
        [0, None, 0, 0],
        [None, None, 0, 2],
    )


def test_rows_that_are_sentences_join_into_their_post():
    first = Post(7, "太难了！真的。", sentence=4)
    data = data_of(page_of([first, replace(first, text="周五交。", sentence=5)]))
    assert (data["posts"]["id"], column(data, "number")) == (["7"], [4, 5])


def test_workers_give_the_same_page(build):
    posts = [f"请打138000{number:05}，作业太多！" + "考试在周五。" * 500 for number in range(200)]
    two, one = (build(posts, "--jobs", jobs, real=True) for jobs in "21")
    assert two.read_bytes() == one.read_bytes()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text\n\n", [], "no post has any text"),
        ("text\nThis course is really wonderful.\n", [], "no sentence is in Chinese"),
        ("text\n太难了\n", ["--by", "week"], "no column 'week'"),
        ("text\n太难了\n", ["--since", "7d"], "time"),
        ("text\n太难了\n", ["--method", "rule1"], "--method"),
        ("text\n" + "太难了！" * 11, [], "at most 10 sentences"),
        ("text\n" + "难" * 101, [], "at most 100 characters"),
    ],
)
def test_a_failure_keeps_the_earlier_page(subjx, tmp_path, monkeypatch, content, options, message):
    monkeypatch.setattr(limits, "MAX_SENTENCES", 10)
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 100)
    source, output = tmp_path / "forum.csv", tmp_path / "report.html"
    source.write_text(content, encoding="utf-8")
    output.write_text("earlier")
    result = subjx("report", source, "-o", output, *options)
    assert result.exit_code != 0
    assert message in result.stderr
    assert output.read_text() == "earlier"
    assert sorted(tmp_path.iterdir()) == [source, output]


def test_the_output_is_a_web_page_and_never_an_input(subjx, tmp_path):
    source = tmp_path / "forum.txt"
    source.write_text("太难了", encoding="utf-8")
    (tmp_path / "link.html").symlink_to(source)
    assert "both an input" in subjx("report", source, "-o", tmp_path / "link.html").stderr
    assert "end the name with .html" in subjx("report", source, "-o", tmp_path / "a.pdf").stderr
    assert source.read_text(encoding="utf-8") == "太难了"
