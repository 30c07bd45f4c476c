import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from subjx.cli.main import main
from subjx.findings import Masker
from subjx.formats import corrections as file_format
from subjx.formats.corrections import CorrectedRemark, Correction, parse_remarks, read_corrections
from subjx.formats.writers.base import as_cell
from subjx.job.correcting import corrected
from subjx.job.matching import Matcher
from subjx.results import Remark, Sentence

MIXED = "内容不错，但是老师语速太快了😭"
FORUM = f"""id,thread,author,role,text
1,a,张小虚,student,截止时间是周五。{MIXED}
2,b,李小构,student,请问第二题怎么做？有人能帮帮我吗？
3,c,王小拟,student,第三章在这里。
"""
HEADER = "id,sentence,text,label,polarity,needs,remarks,column\n"
MINE = f"""{HEADER}1,2,{MIXED},,negative,confusion,pace complaint: 语速|太快; subtitles request,
9,1,'=上周的一句话,objective,,,none,
"""


@pytest.fixture(autouse=True)
def forum(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("forum.csv").write_text(FORUM, "utf-8")


def run(corrections, *arguments, command="tag", source="forum.csv"):
    Path("mine.csv").write_text(corrections, "utf-8-sig")
    return CliRunner().invoke(main, [command, source, "--corrections", "mine.csv", *arguments])


def records(*arguments, **options):
    result = run(*arguments, **options)
    assert result.exit_code == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def test_a_correction_is_applied_shown_and_counted():
    untouched, mine, *_ = records(MINE)
    assert (untouched["corrected"], mine["corrected"]) == ([], list(file_format.VERDICT_FIELDS))
    assert (mine["polarity"], mine["needs"]) == ("negative", ["confusion"])
    pace, subtitles = mine["remarks"]
    assert (pace["target"], pace["words"], pace["start"], pace["end"]) == ("语速", "太快", 19, 21)
    assert (subtitles["kind"], subtitles["words"]) == ("request", MIXED)
    assert "1 correction(s) to 1 sentence(s); 1 matched nothing (row 3)" in run(MINE).stderr


def test_the_first_releases_file_loads():
    old = "id,sentence,text,label,polarity,messageformat\r\n"
    old += "7,1,用<b>加粗&lt;,subjective,positive,2\r\n"
    Path("a.txt").write_text("用<b>加粗&lt;", "utf-8")
    [record] = records(old, source="a.txt")
    assert (record["polarity"], record["corrected"]) == ("positive", ["label", "polarity"])


@pytest.mark.parametrize(
    ("encoding", "separator", "quoting"),
    [("gbk", ",", csv.QUOTE_MINIMAL), ("utf-8", ";", csv.QUOTE_ALL), ("utf-16", "\t", 0)],
)
def test_a_file_saved_again_gives_the_same_results(encoding, separator, quoting):
    header, *rows = csv.reader(io.StringIO(MINE))
    with Path("saved.csv").open("w", encoding=encoding, errors="replace", newline="") as file:
        table = [[name.title() for name in header], [""] * 8, *rows]
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(row[::-1] for row in table)
    again = CliRunner().invoke(main, ["tag", "forum.csv", "--corrections", "saved.csv"])
    assert again.stdout == run(MINE).stdout != ""


def test_a_workbook_is_read_like_the_csv():
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(MINE)):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save("mine.xlsx")
    Path("mine.csv").write_text(MINE, "utf-8")
    assert read_corrections("mine.xlsx") == read_corrections("mine.csv")


def test_the_output_of_tag_is_a_corrections_file():
    assert run(MINE, "-o", "out.csv").exit_code == 0
    again = records(Path("out.csv").read_text("utf-8-sig"))[1]
    assert again | {"cues": []} == records(MINE)[1] | {"cues": []}


def test_a_masked_correction_finds_its_sentence_in_another_export():
    text = "我是张小虚，电话13800000000。"
    masked = Masker(["张小虚"]).mask(text)
    assert "张" not in masked and "138" not in masked
    Path("next.csv").write_text(f"id,author,text\n5,张小虚,{text}\n6,甲,非常不好\n", "utf-8")
    mine = f"{HEADER}#1,1,{masked},,,trouble,,\n#2,1,[姓名]不好,,positive,,,\n"
    assert [each["corrected"] for each in records(mine, source="next.csv")] == [["needs"], []]


@given(
    st.lists(
        st.sampled_from(["张小虚", "，13800000000，", " a@b.cn ", "很好", "吗?", "😭", "(\xa0)"])
    )
)
def test_any_masking_or_loss_to_gbk_still_matches_in_its_own_post(pieces):
    text = "".join(["好", *pieces]).strip()
    masked = Masker(["张小虚"]).mask(text)
    for written in (masked, masked.encode("gbk", "replace").decode("gbk")):
        matcher = Matcher([Correction(written, "objective", id="7")])
        assert matcher.find(text, "", 7, "")
        assert not matcher.find(f"不{text}", "", 7, "")


def test_a_long_list_of_masked_numbers_fails_to_match_at_once():
    matcher = Matcher([Correction("名单" + "[学号]," * 40 + "完", "objective", id="1")])
    assert not matcher.find("名单" + "2023010101," * 80 + "完了", "", 1, "")


def test_a_correction_under_one_question_leaves_the_others():
    Path("a.csv").write_text("最满意的地方,最不满意的地方\n作业的数量,作业的数量\n", "utf-8")
    mine = f"{HEADER},,作业的数量,,,,workload complaint,最不满意的地方\n"
    columns = ["--column", "最满意的地方", "--column", "最不满意的地方"]
    assert [each["corrected"] for each in records(mine, *columns, source="a.csv")] == [
        [],
        ["remarks"],
    ]


def test_corrections_outlive_a_merging_of_themes():
    Path("themes.tsv").write_text("theme\tincludes\n讲课\tpace\n讲课\tsubtitles\n", "utf-8")
    remarks = records(MINE, "--themes", "themes.tsv")[1]["remarks"]
    assert [(each["theme"], each["kind"]) for each in remarks] == [
        ("讲课", "complaint"),
        ("讲课", "request"),
    ]


def test_rows_merge_and_conflicts_are_named():
    mine = "text,label,polarity,needs\n第三章在这里。,,正面,\n第三章在这里。,,,故障\n"
    mine += "第三章在这里。,客观,,\n"
    assert "1 pair(s) of rows disagree" in run(mine).stderr
    last = records(mine)[-1]
    assert (last["label"], last["polarity"], last["needs"]) == ("objective", None, ["trouble"])


def test_urgency_and_the_inbox_follow_corrected_needs():
    mine = "text,needs\n请问第二题怎么做？,none\n有人能帮帮我吗？,none\n第三章在这里。,trouble\n"
    _, cleared, raised = records(mine, "--by", "post")
    assert cleared["needs"] == [] and cleared["urgency"] <= 0.1
    assert raised["needs"] == ["trouble"] and raised["urgency"] >= 0.9
    waiting = [entry["id"] for entry in records(mine, command="inbox")]
    assert 3 in waiting and 2 not in waiting


@pytest.mark.parametrize(
    ("kinds", "label", "polarity", "expected"),
    [
        ("praise complaint", "subjective", "negative", "praise complaint"),
        ("praise complaint", "subjective", "neutral", "praise complaint"),
        ("praise request", "subjective", "negative", "complaint request"),
        ("praise request", "subjective", "neutral", "request"),
        ("", "subjective", "negative", "complaint"),
        ("", "subjective", "positive", ""),
        ("praise complaint", "objective", None, ""),
    ],
)
def test_unchecked_remarks_follow_a_changed_polarity(kinds, label, polarity, expected):
    remarks = [Remark("content", kind, None, "好", 0, 1, 0.5) for kind in kinds.split()]
    model = Sentence(1, "好", 0, 1, "subjective", 0.9, "positive", "low", [], [], remarks)
    verdict = corrected(model, Correction("好", label, polarity))
    assert [remark.kind for remark in verdict.remarks] == expected.split()


@given(st.text("好: |;\n", min_size=1), st.none() | st.text("课:|", min_size=1))
def test_a_cell_of_remarks_reads_back(words, target):
    remark = Remark("own theme", "praise", target, words, 0, 1, 0.5)
    first, second = parse_remarks(as_cell([remark, replace(remark, kind="request")]))
    assert (first[:2], second[:2]) == (("own theme", "praise"), ("own theme", "request"))
    assert first in (
        CorrectedRemark("own theme", "praise"),
        CorrectedRemark("own theme", "praise", target, words.strip() or None),
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\n好,maybe\n", "row 2: 'maybe' is not a label"),
        ("text,needs\n好,help\n", "question, confusion, trouble"),
        ("text,remarks\n好,praise\n", "a theme and a kind"),
        ("text,remarks\n好,weather praise\n", "no theme 'weather'"),
        ("id,text\n1,好\n", "not a corrections file"),
        ("id,句子,label\n1,好,objective\n", "not a corrections file"),
        ("text,label\n" + "好,objective\n" * 4, "more than 3 rows"),
    ],
)
def test_a_bad_file_is_refused(content, message, monkeypatch):
    monkeypatch.setattr(file_format, "MAX_CORRECTIONS", 3)
    result = run(content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_the_file_is_never_overwritten():
    assert "both an input and the output" in run(MINE, "-o", "mine.csv").stderr
