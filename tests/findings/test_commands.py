import csv
import zipfile
from pathlib import Path

import docx
import pytest
from distributed import LocalCluster

from subjx.findings import read_findings, read_inbox

EXAMPLES = Path(__file__).parents[2] / "examples"
PERSONAL = "张小虚的给分太低，请打13800000000。"
FORUM = [
    (1, "a", "2026-03-02 09:00", "student", "请问第二题怎么做？"),
    (2, "a", "2026-03-12 09:00", "staff", "今天是星期三。"),
    (3, "b", "2026-03-03 09:00", "student", "平台登录不上。"),
    (4, "c", "2026-03-10 08:00", "student", "我一直无法登陆。电话13800000000"),
    (5, "c", "2026-03-10 09:00", "student", "今天是星期三。"),
]


@pytest.fixture
def forum(table):
    return table("id thread time role message", FORUM)


@pytest.fixture
def survey(table):
    texts = ["语速太快。", "讲得有点快。", PERSONAL, "希望加上字幕。", "=1+1<b>给分太低\u202e&。"]
    rows = [("甲课", f"学生{n}", 3, text) for n, text in enumerate(texts)]
    rows += [
        ("乙课", name, 5, "教室的空调太冷。") for name in ("张小虚", "李小构", "王小拟", "赵小设")
    ]
    return table("课程 姓名 评分 评价", [(course, *rest) for course, *rest in rows])


def memo_text(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).element.iter("{*}p"))


def test_the_inbox(subjx, forum):
    records = subjx("inbox", forum, "--url", "https://example.edu/{thread}").records
    by_id = {record["id"]: record for record in records}
    assert list(records[0])[:6] == ["id", "thread", "time", "urgency", "needs", "text"]
    assert {id: one["status"] for id, one in by_id.items()} == {3: "no reply", 4: "classmates only"}
    assert (by_id[4]["text"], by_id[4]["reason"]) == (FORUM[3][4], "我一直无法登陆。")
    assert by_id[3]["hours_waited"] - by_id[4]["hours_waited"] == pytest.approx(167, abs=1.2)
    assert by_id[3]["url"] == "https://example.edu/b"
    assert subjx("inbox", forum, "--format", "table").stdout.startswith(
        "1. 2 students cannot log in\n"
    )


def test_a_reply_outside_the_dates_or_left_out_still_answers(subjx, forum):
    result = subjx("inbox", forum, "--until", "2026-03-05", "--exclude-staff")
    assert [record["id"] for record in result.records] == [3]


def test_findings_as_records(subjx, survey):
    result = subjx("findings", survey, "--by", "课程")
    first = result.records[0]
    assert list(first)[:7] == ["课程", "theme", "kind", "posts", "share", "phrases", "quotes"]
    assert (first["课程"], first["posts"], first["share"], first["mean_rating"]) == (
        "乙课",
        4,
        1,
        5,
    )
    assert first["phrases"] == [{"phrase": "空调太冷", "posts": 4}]
    assert "Masked 1 phone number, 1 name." in result.stderr
    assert PERSONAL in subjx("findings", survey, "--no-mask").stdout


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.txt", "out.xlsx", "out.docx"])
def test_no_format_holds_personal_details(subjx, survey, name):
    assert subjx("findings", survey, "-o", name).exit_code == 0
    if zipfile.is_zipfile(name):
        with zipfile.ZipFile(name) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    else:
        content = Path(name).read_bytes()
    assert "语速太快".encode() in content
    assert "张小虚".encode() not in content and b"13800000000" not in content


def test_a_spreadsheet_gets_readable_cells(subjx, survey):
    subjx("findings", survey, "-o", "out.csv")
    rows = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert {row["theme"]: row["phrases"] for row in rows}["pace"] == "语速太快 ×2"


@pytest.mark.parametrize(("lang", "few"), [("zh", "不足5人"), ("en", "Fewer than 5 respondents")])
def test_the_memo_quotes_no_small_group(subjx, survey, lang, few):
    subjx("findings", survey, "--by", "课程", "--lang", lang, "-o", "memo.docx")
    text = memo_text("memo.docx")
    assert few in text and "乙课" in text and "100% (51–100%)" in text
    assert "空调" not in text
    assert "“[姓名]的给分太低，请打[电话]。”" in text
    assert "=1+1<b>给分太低&。" in text


def test_the_overview_names_a_real_change(subjx, table):
    rows = [("2026-03-02", "今天是星期三。")] * 20 + [("2026-03-15", "语速太快。")] * 20
    subjx("findings", table("time message", rows), "--since", "2026-03-09", "-o", "memo.docx")
    assert "批评 · 语速与节奏  100%  ▲ 高于上一时段的0%" in memo_text("memo.docx")


def test_a_quiet_week_is_no_error(subjx, forum):
    for options in ([], ["-o", "memo.docx"], ["--by", "thread", "--format", "table"]):
        result = subjx("findings", forum, "--since", "7d", *options)
        assert (result.exit_code, result.stdout) == (0, "")
        assert "5 outside the dates" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("findings --by grade", "no column 'grade'"),
        ("findings --format docx", "add -o memo.docx"),
        ("findings -o memo.pdf", "end the name with .docx"),
        ("findings -o posts.csv", "both an input and the output"),
        ("findings --since 7d", "No post has a time"),
        ("findings --method rule1", "joint"),
        ("inbox --since 7d", "No post has a time"),
        ("inbox --url example.edu", "--url cannot use"),
    ],
)
def test_refusals(subjx, survey, arguments, message):
    result = subjx(*arguments.split(), survey)
    assert result.exit_code == 1 and message in result.stderr


def test_a_cluster_gives_the_same_findings(subjx, table, tmp_path):
    rows = [
        ("甲课", "小虚", "语速太快。"),
        ("乙课", "小构", "作业太多。"),
        ("甲课", "张小虚", "讲得有点快。"),
    ]
    more = [("乙课", "小拟", PERSONAL), *rows[:2]]
    files = [table("课程 姓名 评价", part, f"{n}.csv") for n, part in enumerate([rows, more])]
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        result = subjx("findings", *files, "--by", "课程", "--scheduler", cluster.scheduler_address)
    assert result.records == subjx("findings", *files, "--by", "课程").records
    assert "2 pasted again" in result.stderr and "张小虚" not in result.stdout


def test_the_examples_show_what_the_docs_say(tagger):
    entries = read_inbox(EXAMPLES / "forum.csv", tagger=tagger)
    assert "5 students cannot log in" in {str(entry.fault) for entry in entries}
    first = read_findings(EXAMPLES / "survey.csv", "课程", tagger=tagger).ranked()[0]
    assert (first.group, first.theme, first.against_rest) == (("数据结构",), "pace", "higher")


def test_without_roles_the_likely_staff_are_suggested(subjx, table):
    rows = [(n // 2, "助教甲" if n % 2 else f"学生{n}", "请问第二题怎么做？") for n in range(6)]
    forum = table("thread author message", rows)
    assert "Most replies are by 助教甲 (3)." in subjx("inbox", forum).stderr
    assert subjx("inbox", forum, "--staff", "助教甲").stdout == ""
