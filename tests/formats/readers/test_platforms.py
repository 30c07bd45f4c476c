import json
from datetime import datetime

import pytest

from subjx.errors import InputError
from subjx.formats.reading import read_posts

TIME = datetime(2026, 9, 22, 14, 13, 20)
STAMP = "2026-09-22T14:13:20Z"


@pytest.fixture
def read(tmp_path):
    def read(*values):
        path = tmp_path / "export"
        path.write_text("\n".join(map(json.dumps, values)))
        read.said = []
        return [
            (p.id, p.text, p.thread, p.title, p.parent, p.time, p.author, p.staff)
            for p in read_posts([path], notify=read.said.append)
        ]

    return read


def test_open_edx(read):
    comment = {"_type": "Comment", "comment_thread_id": {"$oid": "t"}, "author_username": "u2"}
    assert read(
        comment | {"_id": {"$oid": "c"}, "body": "> 难\n\n**同意**", "parent_id": {"$oid": "b"}},
        comment | {"_id": {"$oid": "b"}, "body": "好", "created_at": {"$date": STAMP}},
        comment | {"_id": {"$oid": "x"}, "body": "删", "visible": False},
        {"_type": "CommentThread", "_id": {"$oid": "t"}, "title": "作业", "body": "难"}
        | {"created_at": {"$date": 1790086400000}},
    ) == [
        ("c", "同意", "t", "作业", "b", None, "u2", False),
        ("b", "好", "t", "作业", "t", TIME, "u2", False),
        ("t", "难", "t", "作业", None, TIME, None, False),
    ]
    assert read.said == ["Left out 1 post: 1 deleted."]


def test_canvas(read):
    export = {
        "participants": [{"id": 101, "display_name": "User 1"}],
        "view": [
            {"id": 1, "user_id": 101, "message": "<p>难</p>", "created_at": STAMP}
            | {"replies": [{"id": 2, "deleted": True, "replies": [{"id": 3, "message": "旧"}]}]}
        ],
        "new_entries": [
            {"id": 3, "parent_id": 2, "message": "新"},
            {"id": 4, "parent_id": 3, "message": "好"},
        ],
    }
    assert read(export) == [
        (1, "难", "1", None, None, TIME, "User 1", False),
        (3, "新", "1", None, "2", None, None, False),
        (4, "好", "1", None, "3", None, None, False),
    ]
    assert read.said == ["Left out 1 post: 1 deleted."]


def test_discourse(read):
    posts = [
        {"id": 11, "post_number": 1, "cooked": "<p>通知</p>", "username": "u1", "moderator": True},
        {
            "id": 12,
            "post_number": 2,
            "cooked": "好",
            "reply_to_post_number": 1,
            "created_at": STAMP,
        },
        {"id": 13, "post_number": 3, "cooked": "密", "post_type": 4},
        {"id": 14, "post_number": 4, "cooked": "删", "user_deleted": True},
        {"id": 15, "post_number": 5, "cooked": "", "post_type": 3},
    ]
    topic = {"id": 7, "title": "作业", "post_stream": {"posts": posts, "stream": [*range(11, 20)]}}
    assert read(topic) == [
        (11, "通知", "7", "作业", None, None, "u1", True),
        (12, "好", "7", "作业", "11", TIME, None, False),
    ]
    assert "only 5 of the topic's 9 posts" in read.said[0]
    assert read.said[1] == "Left out 2 posts: 1 private, 1 deleted."


def test_piazza(read):
    edits = [
        {"subject": "作业", "content": "<p>新</p>", "uid": "editor"},
        {"subject": "旧", "content": "旧", "uid": "u1", "created": STAMP},
    ]
    answer = {"id": "a", "type": "i_answer", "history": [{"content": "<md>**好**</md>"}]}
    followup = {"subject": "难", "uid": "u2", "children": [{"subject": "同意"}]}
    public = {"nr": 7, "history": edits, "children": [answer, followup]}
    private = {"nr": 8, "status": "private", "history": edits, "children": [followup]}
    expected = [
        ("7-1", "新", "7", "作业", None, TIME, "u1", False),
        ("a", "好", "7", "作业", "7-1", None, None, True),
        ("7-3", "难", "7", "作业", "7-1", None, "u2", False),
        ("7-4", "同意", "7", "作业", "7-3", None, None, False),
    ]
    assert read([public, private]) == expected
    assert read({"result": public}, {"result": None}, {"result": private}) == expected
    assert read.said == ["Left out 3 posts: 3 private."]


def test_a_broken_export_is_refused(read):
    with pytest.raises(InputError, match="starts like an export from Discourse"):
        read({"post_stream": {"posts": [7]}})
