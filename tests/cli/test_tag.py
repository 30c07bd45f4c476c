import csv
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from subjx import Tagger
from subjx.cli.main import main

FIELDS = "id sentence text start end label probability polarity intensity cues needs remarks"
FORUM = """id,thread,title,author,Label,week,message
p1,t1,作业,学生甲,a,1,这次作业太难了！截止时间是周五。
p2,t1,Re: 作业,学生乙,b,1,老师讲得非常好。
p3,t2,字幕,学生甲,c,2,Where can I find the slides for this week?
p4,t2,字幕,学生丙,d,3,
"""


@pytest.fixture(autouse=True)
def forum(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("forum.csv").write_text(FORUM, encoding="utf-8")


def tag(*arguments, input=None):
    return CliRunner().invoke(main, ["tag", *arguments], input=input, catch_exceptions=False)


def records(*arguments, input=None):
    result = tag(*arguments, input=input)
    assert result.exit_code == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def picked(records, names):
    return [tuple(record[name] for name in names.split()) for record in records]


def test_records_are_those_of_the_python_api():
    text = "这次作业太难了！截止时间是周五。"
    expected = [{"id": 1, **sentence._asdict()} for sentence in Tagger().tag(text)]
    assert records("-t", text) == records(input=text) == records("-", input=text) == expected
    assert list(expected[0]) == FIELDS.split()


def test_a_forum_gives_sentences_a_count_and_no_names():
    result = tag("forum.csv")
    assert picked(map(json.loads, result.stdout.splitlines()), "id sentence label") == [
        ("p1", 1, "subjective"),
        ("p1", 2, "objective"),
        ("p2", 1, "subjective"),
        ("p3", 1, "skipped"),
    ]
    assert "4 sentences: 2 subjective, 1 objective, 1 skipped" in result.stderr.splitlines()[-1]
    assert "学生" not in result.output + tag("forum.csv", "--by", "thread").output


def test_no_split_gives_one_record_a_row():
    assert picked(records("forum.csv", "--no-split"), "id label")[1:] == [
        ("p2", "subjective"),
        ("p3", "skipped"),
        ("p4", "skipped"),
    ]


def test_kept_columns_never_replace_a_result():
    first = records("forum.csv", "--keep", "label", "--keep", "AUTHOR")[0]
    assert picked([first], "label input_label AUTHOR") == [("subjective", "a", "学生甲")]


def test_a_field_that_appears_late_is_kept():
    rows = [{"text": "好" * 2000}] * 60 + [{"text": "好", "week": 9}]
    Path("late.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert picked(records("late.jsonl", "--keep", "week"), "week") == [(None,)] * 60 + [(9,)]


def test_several_files_are_named_and_their_threads_kept_apart():
    Path("other.csv").write_text(FORUM, encoding="utf-8")
    files = ["forum.csv", "other.csv"]
    assert [record["file"] for record in records(*files)] == sorted(files * 4)
    assert picked(records(*files, "--by", "thread"), "file thread") == [
        (file, thread) for file in files for thread in ("t1", "t2")
    ]
    assert picked(records(*files, "--by", "week"), "week posts") == [("1", 4), ("2", 2), ("3", 2)]


def test_by_thread():
    Path("mine.csv").write_text(
        "text,remarks\n这次作业太难了！,assignments complaint; teacher praise; exams complaint\n"
        "截止时间是周五。,schedule request\n老师讲得非常好。,clarity praise\n",
        encoding="utf-8",
    )
    options = ["--keep", "week", "--corrections", "mine.csv"]
    first, second = records("forum.csv", "--by", "thread", *options)
    assert first == {
        **{"thread": "t1", "title": "作业", "week": "1", "posts": 2, "sentences": 3},
        **{"opinion": 2, "opinion_share": 0.6667, "praise": 2, "praise_share": 0.6667},
        **{"complaint": 1, "complaint_share": 0.3333, "skipped": 0, "skipped_share": 0.0},
        **{"request": 1, "request_share": 0.3333, "no_answer": 0},
    }
    assert picked([second], "week opinion opinion_share skipped_share no_answer") == [
        (None, 0, None, 1.0, 1)
    ]


def test_by_post_lists_every_post():
    assert picked(records("forum.csv", "--by", "post"), "id sentences opinion_share") == [
        ("p1", 2, 0.5),
        ("p2", 1, 1.0),
        ("p3", 1, None),
        ("p4", 0, None),
    ]


def test_blank_rows_are_not_posts():
    Path("gaps.csv").write_text(FORUM.replace("p2", ",,,,,,\n\np2"), encoding="utf-8")
    assert records("gaps.csv", "--by", "thread") == records("forum.csv", "--by", "thread")


def test_a_method_without_polarity_counts_no_praise():
    summary = records("forum.csv", "--by", "post", "--method", "rule3")
    assert set(picked(summary, "praise complaint_share")) == {(None, None)}


def test_numbered_sentences_are_not_split_again():
    Path("task.xml").write_text(
        '<Result><weibo id="7"><sentence id="1">太难了！真的太难了！</sentence>'
        '<sentence id="3">截止时间是周五。</sentence></weibo></Result>',
        encoding="utf-8",
    )
    run = tag("task.xml", "--format", "run").stdout
    assert run == "1\tsubjx\t7\t1\tY\tNEG\n2\tsubjx\t7\t3\tN\t\n"
    assert picked(records("task.xml", "--by", "post"), "posts sentences") == [(1, 2)]


def test_spreadsheets_hold_the_same_sentences():
    texts = [record["text"] for record in records("forum.csv")]
    for name in ("out.csv", "out.xlsx"):
        assert tag("forum.csv", "-o", name).stdout == ""
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)] == texts
    assert [cell.value for cell in openpyxl.load_workbook("out.xlsx").active["C"][1:]] == texts


@pytest.mark.parametrize(
    "options", ["--format jsonl", "--format xlsx", "--format table", "--by post"]
)
def test_workers_give_identical_output(options, monkeypatch):
    monkeypatch.setattr("subjx.job.batches.BATCH_SIZE", 100)
    Path("long.txt").write_text(
        "".join(f"第{number}次作业太难了！周五交。\n" for number in range(100)), encoding="utf-8"
    )
    one, two = (tag("long.txt", *options.split(), "--jobs", jobs) for jobs in "12")
    assert one.exit_code == 0
    assert (one.stdout_bytes, one.stderr) == (two.stdout_bytes, two.stderr)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-t", " "], "-t is empty"),
        (["absent.csv"], "absent.csv"),
        (["forum.csv", "-t", "好"], "not both"),
        (["forum.csv", "--keep", "grade"], "'week'"),
        (["forum.csv", "--by", "grade"], "no column 'grade'"),
        (["forum.csv", "--by", ""], "no column ''"),
        (["-t", "好", "--by", "thread"], "no column 'thread'"),
        (["forum.csv", "--by", "post", "--format", "run"], "fixed columns"),
        (["forum.csv", "-o", "./forum.csv"], "both an input and the output"),
        ([".", "-o", "forum.csv"], "both an input and the output"),
        (["forum.csv", "-o", "absent/out.csv"], "create its folder"),
        (["forum.csv", "--scheduler", "tcp://127.0.0.1:1"], "give a folder with -o"),
        ([".", "--scheduler", "tcp://127.0.0.1:1", "-o", "out"], "another folder"),
    ],
)
def test_bad_input_gets_one_sentence(arguments, message):
    result = tag(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr.splitlines()[-1]
    assert [path.name for path in Path().iterdir()] == ["forum.csv"]
    assert Path("forum.csv").read_text(encoding="utf-8") == FORUM


@pytest.mark.parametrize("content", ["", "id,text\n", "[]"])
def test_input_without_posts_is_an_error_and_writes_nothing(content):
    Path("empty.csv").write_text(content)
    result = tag("empty.csv", "-o", "out.csv")
    assert result.exit_code == 1
    assert "nothing to tag" in result.stderr
    assert not Path("out.csv").exists()
