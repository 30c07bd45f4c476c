"""`subjx report`, without a browser."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.formats.post import Post
from subjx.job import Pipeline
from subjx.report import forum
from subjx.report.page import render_page
from subjx.tagger import Tagger

TAGGER = Tagger()
ROWS = [
    {"text": "这次作业太难了！", "author": "学生甲", "email": "jia@example.org", "role": "student"},
    {"text": "作业周五截止。", "author": "教师乙", "email": "yi@example.org", "role": "teacher"},
]


def data_of(page):
    text = page.decode() if isinstance(page, bytes) else page.read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">([^<]*)</script>', text)[1])


@given(st.lists(st.text('作业太难好。！ \n<>/&"\\$😀\ud800\0\u2028a', max_size=30), max_size=6))
def test_the_page_holds_every_post_whole(texts):
    posts = [Post(number, text) for number, text in enumerate(texts)]
    data = data_of(render_page(forum.judge_forum(posts, Pipeline(TAGGER)), TAGGER))
    pieces = list(map(str.__add__, data["sentences"]["gap"], data["sentences"]["text"]))
    starts = [*data["posts"]["first"], len(pieces)]
    rebuilt = {
        int(id_): "".join(pieces[starts[at] : starts[at + 1]])
        for at, id_ in enumerate(data["posts"]["id"])
    }
    assert rebuilt == {post.id: post.text.strip() for post in posts if post.text.strip()}


def test_authors_and_folders_stay_out_unless_asked_for(build):
    report = build(ROWS)
    page = report.read_text(encoding="utf-8")
    assert not [word for word in ("学生甲", "example.org", report.parent.name) if word in page]
    assert data_of(build(ROWS, "--keep", "author"))["posts"]["kept"] == [["学生甲"], ["教师乙"]]


def test_staff_posts_are_left_out_of_the_file(build):
    assert data_of(build(ROWS, "--exclude-staff"))["sentences"]["text"] == ["这次作业太难了！"]


def test_posts_are_grouped_by_a_column(build):
    assert data_of(build(ROWS, "--by", "ROLE"))["groups"] == ["student", "teacher"]


def test_the_files_of_a_folder_keep_their_threads_apart_and_are_not_named(build, tmp_path):
    for name in ("学生甲.csv", "学生丙.csv"):
        (tmp_path / name).write_text("thread,text\n1,太难了！\n", encoding="utf-8")
    report = build(tmp_path)
    assert data_of(report)["posts"]["thread"] == [0, 1]
    assert "学生甲" not in report.read_text(encoding="utf-8")


def test_rows_that_are_sentences_join_into_their_post():
    posts = [Post(7, "太难了！真的。", sentence=4), Post(7, "周五交。", sentence=5)]
    judged = forum.judge_forum(posts, Pipeline(TAGGER))
    assert (judged.posts.id, judged.sentences.number) == (["7"], [4, 5])


def test_workers_give_the_same_page(build):
    posts = [f"第{number}次作业太难了！" + "考试在周五。" * 500 for number in range(130)]
    assert build(posts, "--jobs", "2").read_bytes() == build(posts, "--jobs", "1").read_bytes()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text\n\n", [], "no post has any text"),
        ("text\nThis course is really wonderful.\n", [], "no sentence is in Chinese"),
        ("text\n太难了\n", ["--by", "week"], "no column 'week'"),
        ("text\n太难了\n", ["--method", "rule1"], "--method"),
        ("text\n" + "太难了！\n" * 11, [], "at most 10 sentences"),
        ("text\n" + "难" * 101, [], "at most 100 characters"),
    ],
)
def test_a_failure_keeps_the_earlier_page(subjx, tmp_path, monkeypatch, content, options, message):
    monkeypatch.setattr(forum, "MAX_SENTENCES", 10)
    monkeypatch.setattr(forum, "MAX_CHARACTERS", 100)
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
