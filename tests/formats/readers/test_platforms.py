import json
from datetime import UTC, datetime

import pytest

from subjx.errors import InputError
from subjx.formats.reading import ReadOptions, read_posts

TIME = datetime(2026, 9, 22, 14, 13, 20, tzinfo=UTC)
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
        ("c", "同意", "t", "作业", "b", None, "u2", None),
        ("b", "好", "t", "作业", "t", TIME, "u2", None),
        ("t", "难", "t", "作业", None, TIME, None, None),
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
        (1, "难", "1", None, None, TIME, "User 1", None),
        (3, "新", "1", None, "2", None, None, None),
        (4, "好", "1", None, "3", None, None, None),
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
    assert "passed over 1 automatic notice" in read.said[1]
    assert read.said[2].startswith("Left out 2 posts: 1 private, 1 deleted.")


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
    assert read.said[0].startswith("Left out 3 posts: 3 private.")


def test_a_broken_export_is_refused(read):
    with pytest.raises(InputError, match="starts like an export from Discourse"):
        read({"post_stream": {"posts": [7]}})


def thread(number, *children, **more):
    edit = {"subject": "作业", "content": "难", "uid": "s1", "anon": more.pop("anon", "no")}
    return {"id": f"q{number}", "nr": number, "history": [edit], "children": [*children], **more}


def read_all(tmp_path, *values, **options):
    for number, value in enumerate(values):
        (tmp_path / f"{number}.json").write_text(json.dumps(value))
    return list(read_posts(tmp_path, ReadOptions(**options)))


def test_piazza_staff_are_known_across_files(tmp_path):
    followups = [{"id": uid, "uid": uid, "subject": "好"} for uid in ("t1", "t2", "s2")]
    answer = {"id": "a", "type": "i_answer", "history": [{"content": "好", "uid": "t1"}]}
    praised = [{"id": "t2", "admin": True}, {"id": "s2", "admin": False, "role": "student"}]
    files = (
        {"result": thread(1, *followups)},
        {"result": None, "error": "not found"},
        [{"result": None}, {"result": thread(2, answer, tag_good=praised)}],
    )
    assert [post.id for post in read_all(tmp_path, *files, exclude_staff=True)] == [
        "q1",
        "s2",
        "q2",
    ]


def test_piazza_restricted_deleted_anonymous_and_resolved(tmp_path):
    followup = {"id": "f", "type": "followup", "subject": "好", "uid": "s2", "anon": "stud"}
    threads = [
        thread(1, followup | {"no_answer": 0}, anon="stud", folders=["lab1", "exam"]),
        thread(2, followup, config={"feed_groups": "instr_a,s1"}),
        thread(3, status="inactive"),
    ]
    question, reply = read_all(tmp_path, threads, only=(("folders", "exam"),))
    assert (question.opens_thread, reply.opens_thread, reply.accepted) == (True, False, True)
    assert (question.author, reply.author) == (None, None)
    assert "s2" not in str(reply.fields)
    assert len(read_all(tmp_path, threads, include_private=True)) == 4


def test_piazzas_flat_download(read):
    post = {"thread_id": "q", "anonimity": "no", "content": "<p>好</p>", "editors": ["t1"]}
    assert read(
        [
            post | {"id": "q", "type": "question", "subject": "作业", "editors": ["s1"]},
            post | {"id": "f", "type": "followup", "parent_id": "q"},
            post | {"id": "a", "type": "i_answer", "parent_id": "q"},
        ]
    ) == [
        ("q", "好", "q", "作业", None, None, "s1", False),
        ("f", "好", "q", "作业", "q", None, "t1", True),
        ("a", "好", "q", "作业", "q", None, "t1", True),
    ]


@pytest.mark.parametrize("flag", ["anonymous", "anonymous_to_peers"])
def test_an_anonymous_edx_post_has_no_author_in_any_field(tmp_path, flag):
    item = {"_type": "CommentThread", "body": "难", "author_id": "70", "author_username": "ann"}
    [post] = read_all(tmp_path, item | {flag: True})
    assert post.author is None
    assert not {"70", "ann"} & set(map(str, post.fields.values()))


def test_canvas_entries_say_that_replies_are_missing(read):
    entry = {"id": 1, "user_id": 5, "user_name": "甲", "message": "难", "created_at": STAMP}
    replies = [entry | {"id": 3}, entry | {"id": 2}]
    posts = read([entry | {"recent_replies": replies, "has_more_replies": True}])
    assert [(post[0], post[4], post[6]) for post in posts] == [
        (1, None, "甲"),
        (2, "1", "甲"),
        (3, "1", "甲"),
    ]
    assert "has_more_replies" in read.said[0]
