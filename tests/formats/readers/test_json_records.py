import json

import pytest

from subjx.errors import InputError
from subjx.formats.reading import read_posts


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "a.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        read.said = []
        return list(read_posts([path], notify=read.said.append))

    return read


ROWS = [{"text": "好"}, {"text": "坏"}]


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        [ROWS],
        ["好", "坏"],
        json.dumps(ROWS, indent=1),
        '\n{"text": "好"}\r\n\n{"text": "坏"}\n',
        '{\n"text": "好"\n}\n{\n"text": "坏"\n}',
        '{"text": "好", "score": NaN}\n{"text": "坏"}',
        '{"data": [{"text": "好"}]}\n{"data": [{"text": "坏"}]}',
        {"users": [{"name": "甲"}], "posts": ROWS},
        {"code": 0, "message": "ok", "data": {"list": ROWS}},
        {"items": [{"说了什么": "好"}, {"说了什么": "坏"}]},
        {"a": ROWS[0], "b": ROWS[1]},
        {"id": [1, 2], "text": ["好", "坏"]},
        {"text": {"0": "好", "1": "坏"}},
        {"columns": ["id", "text"], "data": [[1, "好"], [2, "坏"]]},
        [["id", "text"], [1, "好"], [2, "坏"]],
        {"text": "好", "replies": [{"text": "坏", "replies": []}]},
    ],
)
def test_posts_are_found_in_any_usual_shape(read, content):
    assert [post.text for post in read(content)] == ["好", "坏"]


def test_nested_replies_know_their_thread_and_parent(read):
    reply = {"id": 2, "text": "b", "comments": [{"id": 3, "text": "c"}]}
    posts = read([{"id": 1, "title": "作业", "text": "a", "replies": [reply]}])
    assert [(post.id, post.thread, post.title, post.parent) for post in posts] == [
        (1, "1", "作业", None),
        (2, "1", "作业", "1"),
        (3, "1", "作业", "2"),
    ]


def test_objects_give_their_id_or_name_and_nothing_else(read):
    user = {"email": "x", "name": "甲"}
    [post] = read(
        [{"_id": {"$oid": "a1"}, "user": user, "topic": {"id": 7, "by": user}, "text": "好"}]
    )
    assert (post.id, post.author, post.thread) == ("a1", "甲", "7")


def test_odd_values_become_text(read):
    lines = ["666", "6.0", "null", "NaN", r'"\ud83d好\ud83d\ude00\\ud83d\u0000"']
    posts = read("".join(f'{{"text": {line}}}\n' for line in lines) + "{}")
    assert [post.text for post in posts] == ["666", "6", "", "", "\ufffd好😀\\ud83d\0", ""]
    assert "no text in 3 rows" in read.said[-1]


def test_a_flag_that_first_appears_late_is_obeyed(read):
    posts = read([{"text": "好"}] * 1500 + [{"text": "密", "private": True}, {"text": "坏"}])
    assert [(post.id, post.text) for post in posts[-2:]] == [(1500, "好"), (1502, "坏")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "好"}\n{"text": \n{"text": "坏"}', "line 2: this is not valid JSON"),
        ('[\n{"text": "好"},\n{text}\n]', "line 3: this is not valid JSON"),
        ('{"text": "好"}\n{"text": ["坏"]}', "row 2: 'text' holds a list"),
        ("[" * 5000 + "]" * 5000, "limit of 1,024 levels"),
        ("[" + "0," * 10_000_000 + "0]", "limit of 10,000,000 values"),
    ],
    ids=range(5),
)
def test_bad_json_is_refused_at_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("ids", [({}, {}), ({"post_id": 1}, {"post_id": 2})])
def test_replies_keep_their_parent_whatever_the_id_is_called(read, ids):
    posts = read([{**ids[0], "text": "a", "replies": [{**ids[1], "text": "b"}]}])
    assert [(p.id, p.thread, p.parent, p.opens_thread) for p in posts] == [
        (1, "1", None, True),
        (2, "1", "1", False),
    ]


@pytest.mark.parametrize(
    "reviews",
    [{"评价": ["讲得好", "太难了"]}, {"reviews": [{"text": "讲得好"}, {"text": "太难了"}]}],
)
def test_reviews_listed_under_a_course_keep_it(tmp_path, reviews):
    path = tmp_path / "a.json"
    path.write_text(json.dumps([{"id": 7, "课程": "高数"} | reviews]))
    assert [(post.id, post.text, post.fields["课程"]) for post in read_posts(path)] == [
        (1, "讲得好", "高数"),
        (2, "太难了", "高数"),
    ]
