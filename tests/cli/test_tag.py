import csv
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from subjx import Tagger
from subjx.cli.main import main

FIELDS = "id sentence text start end label probability polarity intensity cues needs remarks"
FORUM = """id,thread,title,author,Label,week,message
p1,t1,第一次作业,学生甲,a,1,这次作业太难了！截止时间是周五。
p2,t1,Re: 第一次作业,学生乙,b,1,老师讲得非常好。
p3,t2,第二章课件,学生甲,c,2,Where can I find the slides for this week?
p4,t2,第二章课件,学生丙,d,3,
"""
SURVEY = """序号,课程,总体评分,你最满意的地方,你的建议
1,甲,5,老师讲得非常清楚。,无
2,甲,3,案例很有意思，我很喜欢。,希望作业能少一点，实在太多了。
3,乙,1,助教非常耐心。,(空)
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
    expected = [
        {"id": 1, **sentence._asdict(), "remarks": list(map(asdict, sentence.remarks))}
        for sentence in Tagger().tag(text)
    ]
    assert records("-t", text) == records(input=text) == records("-", input=text) == expected
    assert list(expected[0]) == FIELDS.split()


def test_a_forum_gives_sentences_a_count_and_no_names():
    result = tag("forum.csv")
    assert picked(map(json.loads, result.stdout.splitlines()), "id sentence label") == [
        ("p1", 0, "objective"),
        ("p1", 1, "subjective"),
        ("p1", 2, "objective"),
        ("p2", 1, "subjective"),
        ("p3", 0, "objective"),
        ("p3", 1, "skipped"),
    ]
    assert "6 sentences: 2 subjective, 3 objective, 1 skipped" in result.stderr.splitlines()[-1]
    assert "no text in 1 row" in result.stderr
    assert "学生" not in result.output + tag("forum.csv", "--by", "thread").output


def test_no_split_gives_one_record_a_row():
    assert picked(records("forum.csv", "--no-split"), "id label")[1:] == [
        ("p2", "subjective"),
        ("p3", "skipped"),
        ("p4", "skipped"),
    ]


def test_kept_columns_never_replace_a_result():
    first = records("forum.csv", "--keep", "label", "--keep", "AUTHOR")[1]
    assert picked([first], "label input_label AUTHOR") == [("subjective", "a", "学生甲")]


def test_a_field_that_appears_late_is_kept():
    rows = [{"text": "好" * 2000}] * 60 + [{"text": "好", "week": 9}]
    Path("late.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert picked(records("late.jsonl", "--keep", "week"), "week") == [(None,)] * 60 + [(9,)]


def test_several_files_are_named_and_their_threads_kept_apart():
    Path("other.csv").write_text(FORUM, encoding="utf-8")
    files = ["forum.csv", "other.csv"]
    assert [record["file"] for record in records(*files)] == sorted(files * 6)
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
        **{"thread": "t1", "title": "第一次作业", "week": "1", "posts": 2, "sentences": 4},
        **{"opinion": 2, "opinion_share": 0.5, "praise": 2, "praise_share": 0.5},
        **{"complaint": 1, "complaint_share": 0.25, "skipped": 0, "skipped_share": 0.0},
        **{"request": 1, "request_share": 0.25, "no_answer": 0},
    }
    assert picked([second], "week opinion_share skipped_share no_answer") == [(None, 0, 0.5, 1)]


def test_by_post_lists_every_post():
    found = records("forum.csv", "--by", "post")
    assert picked(found, "id sentences opinion_share") == [
        ("p1", 3, 0.3333),
        ("p2", 1, 1.0),
        ("p3", 2, 0.0),
        ("p4", 0, None),
    ]
    assert found[1]["urgency"] == Tagger().judge(["老师讲得非常好。"]).urgency[0]


def test_summaries_agree_with_the_records():
    example = str(Path(__file__).parents[2] / "examples" / "forum.csv")
    sentences = records(example, "--keep", "thread")
    for summary in records(example, "--by", "thread"):
        own = [each for each in sentences if each["thread"] == summary["thread"]]
        kinds = Counter(kind for each in own for kind in {r["kind"] for r in each["remarks"]})
        assert picked([summary], "sentences praise complaint request") == [
            (len(own), kinds["praise"], kinds["complaint"], kinds["request"])
        ]


def test_a_survey_names_its_columns_and_counts_non_answers_apart():
    Path("survey.csv").write_text(SURVEY, encoding="utf-8")
    result = tag("survey.csv")
    found = list(map(json.loads, result.stdout.splitlines()))
    assert picked(found[:2], "id column rating label") == [
        (1, "你最满意的地方", 5, "subjective"),
        (1, "你的建议", 5, "skipped"),
    ]
    assert "2 non-answer(s), such as 无" in result.stderr
    by_column = records("survey.csv", "--by", "column")
    assert picked(by_column, "posts no_answer sentences skipped opinion_share") == [
        (3, 0, 3, 0, 1.0),
        (3, 2, 1, 0, 1.0),
    ]
    assert picked(records("survey.csv", "--by", "课程"), "课程 mean_rating") == [
        ("甲", 4),
        ("乙", 1),
    ]
    assert "column" not in records("survey.csv", "--column", "你的建议")[0]


def test_a_later_file_with_several_columns_gets_them_named():
    Path("survey.csv").write_text(SURVEY, encoding="utf-8")
    assert records("forum.csv", "survey.csv")[-1]["column"] == "你的建议"


def test_by_repeats_and_counts_each_member_of_a_list():
    rows = [(["hw1", "exam", "hw1"], 1), (["hw1"], 1), (["hw1"], 2), ([], 2)]
    lines = [json.dumps({"text": "太难了", "tags": tags, "week": week}) for tags, week in rows]
    Path("a.jsonl").write_text("\n".join(lines))
    assert picked(records("a.jsonl", "--by", "tags", "--by", "week"), "tags week posts") == [
        ("hw1", 1, 2),
        ("exam", 1, 1),
        ("hw1", 2, 1),
        (None, 2, 1),
    ]
    assert picked(records("forum.csv", "--by", "thread", "--by", "week"), "thread week") == [
        ("t1", "1"),
        ("t2", "2"),
        ("t2", "3"),
    ]


def test_times_name_their_zone():
    Path("a.csv").write_text("time,text\n2026-03-01T23:30:00Z,太难了\n", encoding="utf-8")
    result = tag("a.csv", "--keep", "time", "--timezone", "Asia/Shanghai")
    assert json.loads(result.stdout)["time"] == "2026-03-02T07:30:00+08:00"
    assert "Asia/Shanghai" in result.stderr


@pytest.mark.parametrize("options", [[], ["--by", "post"]])
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.txt", "out.json", "out.jsonl.gz"])
def test_a_run_does_not_read_its_own_output(name, options):
    first, second = (tag(".", "-o", name, *options) for _ in range(2))
    assert (second.exit_code, second.stderr.splitlines()[-1]) == (0, first.stderr.splitlines()[-1])


def test_a_bad_file_is_named_last_and_the_rest_is_written():
    Path("bad.jsonl").write_text('{"text": ')
    result = tag("bad.jsonl", "forum.csv", "-o", "out.jsonl")
    assert result.exit_code == 1 and "bad.jsonl" in result.stderr.splitlines()[-2]
    assert len(Path("out.jsonl").read_bytes().splitlines()) == 6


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


@pytest.mark.parametrize("width", ["40", "80"])
def test_remarks_and_needs_are_plain_words_in_cells_and_tables(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", width)
    remarks = "pace complaint: 语速|太快; subtitles request: 加字幕"
    Path("mine.csv").write_text(f"text,needs,remarks\n语速太快，加字幕,trouble,{remarks}", "utf-8")
    options = ["-t", "语速太快，加字幕", "--corrections", "mine.csv"]
    assert f",trouble,{remarks}," in tag(*options, "--format", "csv").stdout
    tag(*options, "-o", "out.xlsx")
    assert remarks in list(openpyxl.load_workbook("out.xlsx").active.values)[1]
    lines = [line.strip() for line in tag(*options, "--format", "table").stdout.splitlines()]
    assert {f"> {note}" for note in [*remarks.split("; "), "needs: trouble"]} <= set(lines)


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


def test_a_summary_counts_a_respondent_once_and_each_review():
    assert picked(records("--by", "课程", input=SURVEY), "posts no_answer") == [(2, 1), (1, 1)]
    reviews = "课程,评价,评价\n甲,讲得很好,作业太多了\n乙,太难了,"
    assert picked(records("--by", "课程", input=reviews), "posts") == [(2,), (1,)]


def test_a_late_rating_is_carried_or_named():
    rows = "评分,评论\n" + ",老师讲得非常清楚，收获很大\n" * 3000 + "4,还行"
    assert records(input=rows)[-1]["rating"] == 4
    lines = ['{"评论": "%s"}' % ("好" * 100)] * 1100 + ['{"评论": "还行", "评分": 4}']
    assert "--keep rating" in tag(input="\n".join(lines)).stderr
