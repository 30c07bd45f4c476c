import csv
import gzip
import io
import json
import tracemalloc
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.errors import InputError
from subjx.formats.limits import POST_CHARACTERS
from subjx.formats.reading import input_files, read_posts, read_text

POSTS = [
    "第三周作业周五截止。请把报告提交到课程网站。",
    "这次作业太难了，完全看不懂！",
    "我觉得可能是版本的问题。请问第二题用哪个公式？",
    "老师讲得非常清楚，收获很大。",
    "希望视频能加上字幕。",
]
A, B = POSTS[1], POSTS[3]


def texts(posts):
    return [post.text for post in posts]


def table(separator):
    rows = [("序号", "昵称", "评论内容"), *((n, f"学员{n}", t) for n, t in enumerate(POSTS, 1))]
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt", "a", "a.xls"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_table_reads_the_same_however_it_is_saved(read, name, separator, encoding):
    posts = read(name, table(separator).encode(encoding))
    assert texts(posts) == POSTS
    assert [(post.id, post.author, post.row) for post in posts[:2]] == [
        (1, "学员1", 2),
        (2, "学员2", 3),
    ]
    assert "'评论内容'" in read.said[0]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "content",
    [
        "\n".join(POSTS),
        table(","),
        json.dumps(POSTS),
        "\n".join(json.dumps({"text": text}) for text in POSTS),
    ],
)
def test_stdin_takes_any_format(monkeypatch, content, pack):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pack(content.encode()))))
    assert texts(read_posts(["-"])) == POSTS


@pytest.mark.parametrize(
    "lines",
    [
        ["[捂脸]太难了", "", "666"],
        ["[1]", "[2]"],
        ['"太难了",他说', "{大括号}"],
        ["评论,我就不写了。", "好"],
        ["Well, answer, he said.", "No, sir, said I."],
        [' "No," he said, "never", and left.'],
        ["内容很好,推荐", "老师不错,推荐"],
        ["内容", "很好"],
        ["a\u2028b\x0cc\x85d"],
    ],
)
def test_text_that_resembles_another_format_stays_text(read, lines):
    posts = read("a.txt", "\n".join(lines))
    assert [(post.id, post.text) for post in posts] == list(enumerate(lines, 1))


def test_whole_files_are_named_by_their_path(read, tmp_path):
    [post] = read("a.txt", "One.\n\nTwo.\n", whole_files=True)
    assert (post.id, post.text) == (str(tmp_path / "a.txt"), "One.\n\nTwo.\n")
    assert (post.fields["file"], post.fields["folder"]) == ("a.txt", tmp_path.name)


def test_a_folder_gives_its_data_files_in_order_and_names_the_rest(tmp_path):
    for name in ["b.txt", "a/z.csv.gz", ".git/x.txt", "~$b.xlsx", "README.txt", "c.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"x")
    said = []
    assert input_files([tmp_path], said.append) == [tmp_path / "a/z.csv.gz", tmp_path / "b.txt"]
    assert "passed over 2" in said[0]


def test_missing_input_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        input_files([tmp_path / "nothing.csv"])
    with pytest.raises(InputError, match="holds no text"):
        input_files([tmp_path])


def test_read_text_unpacks_and_decodes(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(table(",").encode("gbk")))
    assert read_text(tmp_path / "a.gz") == table(",")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"课程导出\n\nid,text\n1,{A}\n\n2,{B}\n,\n,\n", [A, B]),
        (f"评论,,\n课程,操作系统,\nid,text,x\n1,{A},a\n2,{B},b", [A, B]),
        (f"id,text\n1,{A}\nid,text\n2,{B}", [A, B]),
        (f"id,text\n1,{A}\n,\n3,\n4,666", [A, "", "", "666"]),
        (f"text\n{A}\n\n好, 很好\n", [A, "", "好, 很好"]),
        (f'text\n{A}\n""\n\n', [A, ""]),
        (f"内容很好,推荐\n{A}\n{B}", ["内容很好,推荐", A, B]),
        (f"{A}\n{B}", [A, B]),
        (f"id,text,评分\n1,{A},2\n  \n2,{B},5\n合计,,7", [A, B]),
        (f"1,{A}\n2,{B}", [A, B]),
        (f",text\n0,{A}\n1,{B}", [A, B]),
        (f"sep=;\nid;text\n1;{A}", [A]),
        (f'id, Review_Text\n1, "a, b"\n2, {B}', ["a, b", B]),
        (f"序号,您对课程的意见和建议,评论时间\n1,{A},昨天", [A]),
        (f"type,id,foo\n7,1,{A}\n8,2,{B}", [A, B]),
        (f"id,comments,content\n1,3,{A}", [A]),
        (f"text,x,x,x\n{A},1,2,3", [A]),
        ('id,text\n1,"两行\n的""帖子"""', ['两行\n的"帖子"']),
        ('id,text\n1,"水课"一门\n2,好', ['"水课"一门', "好"]),
        ('id\ttext\n1\t"没写完\n2\t好', ['"没写完', "好"]),
        ("id,text\n1,\"'=SUM(1,2)\"\n2,'好'\n3,a_x000D_", ["=SUM(1,2)", "'好'", "a"]),
        ("id,text\n1,a\0b\x1b[2J", ["a\0b\x1b[2J"]),
    ],
)
def test_no_row_of_an_untidy_table_is_lost(read, content, expected):
    assert texts(read("a.csv", content)) == expected


def test_a_value_that_spells_a_column_name_is_not_the_header(read):
    posts = read("a.csv", "kind,foo\ncomment,很好\ncomment,太难\npost,还行", columns=("foo",))
    assert texts(posts) == ["很好", "太难", "还行"]
    assert read("a.csv", "kind,foo\ncomment,很好\ncomment,太难\npost,还行") == posts


def test_columns_without_a_header_are_chosen_by_number(read):
    assert texts(read("a.csv", "甲,很好\n乙,太难", columns=("2",))) == ["很好", "太难"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        (
            "a.csv",
            f"content,comment\n{A},{B}",
            {"one_column": True},
            "'content', 'comment'; choose one with --column",
        ),
        ("a.csv", f"text,text\n{A},{B}", {"one_column": True}, r"'text', 'text \(2\)'"),
        ("a.csv", f"id,text\n1,{A}", {"columns": ("text", "body")}, "no column 'body'"),
        ("a.csv", "id,label\n1,news", {}, "no column with a usual name"),
        ("a.csv", "id,姓名\n1,学员", {}, "--column one of 'id', '姓名'"),
        ("a.csv", f"id,text\n1,{A}", {"columns": ("body",)}, "no column 'body'"),
        ("a.csv", "id,text\n1,好\n2,好,很好", {}, "row 3: there are 3 cells"),
        ("a.csv", 'id,text\n1,"好\n2,坏', {}, "row 2: a quoted cell never ends"),
        ("a.csv", "text" + ",a" * 20_000, {}, "16,384 columns"),
        ("a.csv.gz", gzip.compress(table(",").encode())[:-9], {}, "incomplete gzip"),
        ("a.xls", "<html><table><tr><td>好", {}, "table in a web page"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "is not text"),
    ],
    ids=range(12),
)
def test_bad_input_gets_a_message_that_names_the_cause(read, name, content, options, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(name, content, **options)
    assert name in str(refusal.value)


def test_moodle_columns_give_the_thread_and_the_markup(read):
    posts = read(
        "a.csv",
        "id,discussion,parent,userfullname,created,subject,message,messageformat\n"
        "1,7,0,User 1,1790086400,作业,<p>**好**</p>,1\n"
        "2.0,7.0,1.0,User 2,,回复：作业,**好**,4\n"
        "007,7,1,,,Re: 作业,<b>好</b>,2\n",
    )
    assert [(p.id, p.thread, p.title, p.parent, p.author, p.text) for p in posts] == [
        (1, "7", "作业", None, "User 1", "**好**"),
        (2, "7", "作业", "1", "User 2", "好"),
        ("007", "7", "作业", "1", None, "<b>好</b>"),
    ]
    assert posts[0].time == datetime(2026, 9, 22, 14, 13, 20, tzinfo=UTC)


def test_a_name_is_never_an_id_or_a_thread(read):
    [post] = read("a.csv", f"用户ID,楼主,回复对象,内容\n甲,乙,丙,{A}")
    assert (post.id, post.thread, post.title, post.parent) == (1, None, None, None)


def test_ambiguous_dates_are_settled_by_the_file_or_the_option_and_never_guessed(read):
    content = "text,date\n好,01/02/2026\n"
    assert read("a.csv", content)[0].time is None
    assert "--date-order" in read.said[-1]
    assert read("a.csv", content, date_order="month-first")[0].time == datetime(
        2026, 1, 2, tzinfo=UTC
    )
    assert read("a.csv", content + "坏,13/02/2026")[0].time == datetime(2026, 2, 1, tzinfo=UTC)


FORUM = """id,author,role,deleted,privatereplyto,status,group,text
1,Ann,Teacher,0,0,,a,好
2,Bo,student,No,0,,a,好
3,Cy,助教,0,,,b,好
4,Di,学生,是,0,,b,好
5,Ed,student,0,102,,b,好
6,Flo,student,,,已刪除,b,好
7,Gus,student,false,0.0,open,B,好
"""


@pytest.mark.parametrize(
    ("options", "kept", "message"),
    [
        ({}, [1, 2, 3, 7], "Left out 3 posts: 2 deleted, 1 private."),
        ({"exclude_staff": True}, [2, 7], "2 by staff"),
        ({"exclude_authors": ("bo", "Cy")}, [1, 7], "2 by --exclude-author"),
        ({"exclude": (("Group", "b"),)}, [1, 2], "2 by --exclude,"),
        ({"exclude_authors": ("Zed",)}, [1, 2, 3, 7], "matched by --exclude-author 'Zed'"),
    ],
)
def test_posts_that_are_left_out_are_counted(read, options, kept, message):
    assert [post.id for post in read("a.csv", FORUM, **options)] == kept
    assert message in read.said[-1]


def test_a_long_post_is_read_and_one_past_the_limit_is_refused(read):
    assert texts(read("a.csv", "id,text\n1," + "好" * 1_000_000)) == ["好" * 1_000_000]
    for name, start in ("a.txt", ""), ("a.csv", "id,text\n1,"), ("a.jsonl", '{"text": "'):
        with pytest.raises(InputError, match="limit of 10,000,000 characters"):
            read(name, start + "a" * (POST_CHARACTERS + 1) + '"}')


@pytest.mark.parametrize(
    ("header", "line"), [("", A), ("id,text\n", f"1,{A}"), ("", json.dumps({"text": A}))]
)
def test_memory_does_not_grow_with_the_input(tmp_path, header, line):
    def peak(rows):
        path = tmp_path / "a.gz"
        path.write_bytes(gzip.compress((header + f"{line.replace(A, A * 9)}\n" * rows).encode()))
        tracemalloc.start()
        assert sum(1 for _ in read_posts([path])) == rows
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(16_000) < 1.3 * peak(4_000)


# Markup, and the marks that spreadsheets add, are meant to change; nothing else is.
TYPED = st.text(st.characters(codec="utf-8", exclude_characters="<&'_\ufeff"), min_size=1)


@given(st.lists(TYPED, min_size=1), st.sampled_from(",;\t"))
def test_any_text_survives_a_table(tmp_path_factory, posts, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(posts)])
    assert [(post.id, post.text) for post in read_posts([path])] == list(enumerate(posts))


@given(st.lists(TYPED, min_size=1), st.booleans())
def test_any_text_survives_json_lines(tmp_path_factory, posts, escaped):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    lines = (json.dumps({"text": text}, ensure_ascii=escaped) for text in posts)
    path.write_bytes("\n".join(lines).encode())
    assert texts(read_posts([path])) == posts


SCRAPS = [*'{}[]",:;\t\n\r<>&\0好1', '"text"', "text", "id", "<p>", "<?xml", '"view"', "null"]


@given(
    st.binary() | st.lists(st.sampled_from(SCRAPS)).map(lambda parts: "".join(parts).encode()),
    st.sampled_from(["a", "a.csv", "a.json", "a.xml", "a.xlsx"]),
)
def test_any_bytes_give_posts_or_a_message(tmp_path_factory, content, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content)
    try:
        assert all(isinstance(post.text, str) for post in read_posts([path]))
    except InputError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(
    "first",
    [
        '{"a": 1}是字典吗？',
        '["a", "b"]这个列表怎么排序',
        '{"a": 1}',
        '<?xml version="1.0"?>这一行是什么意思？',
        "<div>怎么居中？",
        "<html>是根元素",
        "作业太难,看不懂",
    ],
)
def test_a_line_that_only_looks_like_another_format_is_text(read, first):
    assert [post.text for post in read("a.txt", f"{first}\n{A}\n")] == [first, A]


def test_the_answer_column_of_an_online_form_is_found(read):
    content = f"Timestamp,Email Address,How was it?\n2026-03-14,a@example.org,{A}\n"
    assert [post.text for post in read("a.csv", content)] == [A]


def test_short_rows_under_a_vast_header_cost_what_they_hold(read):
    header = ",".join(["text", *(f"c{number}" for number in range(16_000))])
    first, *others = read("a.csv", header + f"\n{A}\n,\n{B}" * 100)
    assert [post.text for post in (first, *others)] == [A, "", B] * 100
    assert first.fields["c15999"] == ""
    assert max(len(post.fields) for post in others) < 300
