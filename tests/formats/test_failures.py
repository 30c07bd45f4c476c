import gzip
import json

import pytest

from subjx.errors import InputError
from subjx.formats import Failure

EDX = {"_type": "CommentThread", "body": "好"}
LONG = "a" * 1000


def failures(read):
    return [message for message in read.said if isinstance(message, Failure)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,好\n2,难,真的\n3,好", "row 3: there are 3 cells"),
        ("a.csv", 'id,text\n1,好\n2,"难\n3,好', "row 3: a quoted cell never ends"),
        (
            "a.csv",
            'id,text\n1,好\n2,"' + f"{LONG}\n" * 10_100 + '"\n3,好',
            "row 3: the text is longer",
        ),
        ("a.txt", f"好\n{LONG * 10_001}\n好", "row 2: the text is longer"),
        ("a.jsonl", '{"text": "好"}\n{"text": \n{"text": "好"}', "line 2: this is not valid"),
        ("a.jsonl", '{"text": \n{"text": "好"}\n{"text": "好"}', "line 1: this is not valid"),
        ("a.jsonl", '{"text": "好"}\n{"text": []}\n{"text": "好"}', "row 2: 'text' holds a list"),
        (
            "a.mongo",
            "\n".join(map(json.dumps, [EDX, EDX | {"body": "[" * 60_000}, EDX])),
            "Markdown",
        ),
        ("a.mongo", "\n".join(map(json.dumps, [EDX, 7, EDX])), "item 2 differs"),
    ],
    ids=range(9),
)
def test_one_bad_post_is_named_and_the_rest_are_read(read, name, content, cause):
    assert [post.text for post in read(name, content, keep_going=True)] == ["好", "好"]
    [failure] = failures(read)
    assert name in failure
    assert cause in failure
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_a_file_that_breaks_off_says_how_far_it_was_read(read):
    content = gzip.compress("".join(f"第{n}个帖子\n" for n in range(50_000)).encode())[:-5000]
    posts = read("a.txt.gz", content, keep_going=True)
    assert f"Nothing after row {len(posts):,} was read" in failures(read)[0]


def test_many_bad_rows_are_counted(read):
    read("a.jsonl", '{"text": "好"}\n' + "{\n" * 120, keep_going=True)
    assert failures(read)[20:] == ["100 more rows of the files above."]


def test_input_of_which_nothing_can_be_read_is_refused(read):
    with pytest.raises(InputError, match="row 2"):
        read("a.csv", "id,text\n1,难,真的", keep_going=True)
