"""Corrections last, and travel between the browser, files, copies of the page and the commands."""

import hashlib
import json
import shlex
from base64 import b64encode
from pathlib import Path

import pytest

from subjx.formats.corrections import read_corrections
from subjx.tagger import Tagger

PRIVATE = "我是张小虚，电话13800000000，这门课给分太低了。"
POSTS = [
    {"id": "a", "author": "李小构", "text": "考试在周五。作业太多了😭"},
    {"id": "b", "author": "张小虚", "text": PRIVATE},
]
BLOCKED_STORE = (
    "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
)


def card(page, text):
    return page.locator(".review", has=page.locator(".sentence", has_text=text))


def correct_both(page):
    card(page, "作业").locator("select").last.select_option("assignments")
    card(page, "给分").locator(".remove").click()
    return page


def load(page, path):
    page.set_input_files("#file", path)
    return page.inner_text(f"#loaded:has-text('{path.name}')")


def checked(page):
    return page.inner_text("#checked")


def test_they_outlive_a_reload_and_any_rebuild(visit, build, export):
    page = correct_both(visit(build(POSTS), "review"))
    page.reload()
    assert checked(page) == "2 checked, 2 changed"
    grown = export([{"id": "c", "text": "谢谢。"}, *POSTS], "renamed.jsonl")
    for options in (["--title", "第二周"], ["--no-mask"]):
        assert checked(visit(build(grown, *options), "review")) == "2 checked, 2 changed"
    assert checked(visit(build(["别的课程。"]), "review")) == "0 checked, 0 changed"


def test_tabs_share_them(visit, build):
    report = build(POSTS)
    first = visit(report, "review")
    second = visit(report, "review", beside=first)
    card(first, "作业").locator(".confirm").click()
    second.wait_for_selector("text=1 checked")
    card(second, "周五").locator(".confirm").click()
    first.wait_for_selector("text=2 checked")


def test_a_browser_that_cannot_store_says_so(visit, build, downloaded_rows):
    page = correct_both(visit(build(POSTS), "review", before=BLOCKED_STORE))
    assert "cannot store" in page.inner_text("#unsaved:visible")
    assert len(downloaded_rows(page)) == 2


def test_a_masked_download_corrects_the_unmasked_export(visit, build, export, download, subjx):
    path = download(correct_both(visit(build(POSTS), "review")))
    assert "13800000000" not in path.read_text("utf-8")
    records = subjx("tag", export(POSTS), "--corrections", path).records
    themes = [[remark["theme"] for remark in record["remarks"]] for record in records]
    assert themes == [[], ["assignments"], []]


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8", ";"), ("gbk", ","), ("utf-16", "\t")]
)
@pytest.mark.parametrize("options", [[], ["--no-mask"]])
def test_a_file_that_a_spreadsheet_saved_loads(
    visit, build, tmp_path, encoding, separator, options
):
    rows = [
        ("Text", "Remarks", "Label"),
        ("作业太多了😭", "作业与实验 批评: 太多", ""),
        (f'"{PRIVATE}"' if not options else "我是[姓名]，电话[电话]，这门课给分太低了。", "无", ""),
        ("", "", ""),
        ("上周的句子。", "", "OBJECTIVE"),
    ]
    path = tmp_path / "saved.csv"
    path.write_text("\n".join(map(separator.join, rows)), encoding=encoding, errors="replace")
    page = visit(build(POSTS, *options), "review")
    assert "2 for this page, 1 for sentences not in it" in load(page, path)
    page.reload()
    assert checked(page).startswith("2 checked, 2 changed; 1 more")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "text,label\n考试在周五。,objective\n好,maybe\n".encode(),
            "Row 3: “maybe” is not a label",
        ),
        (b"id,message\n1,x\n", "a column named text"),
        (b"PK\x03\x04\x00\x00", "Save it as CSV"),
    ],
)
def test_a_bad_file_changes_nothing(visit, build, tmp_path, content, message):
    page = correct_both(visit(build(POSTS), "review"))
    (tmp_path / "bad.csv").write_bytes(content)
    assert message in load(page, tmp_path / "bad.csv")
    assert checked(page) == "2 checked, 2 changed"


def test_those_given_to_the_command_are_the_users(visit, build, tmp_path, downloaded_rows):
    path = tmp_path / "corrections.csv"
    path.write_text(
        "id,sentence,text,label,polarity,messageformat\n"
        f"b,1,{PRIVATE},objective,,2\n2023010101,1,请打13900000000。,subjective,negative,2\n",
        encoding="utf-8",
    )
    report = build(POSTS, "--corrections", path)
    page = report.read_text("utf-8")
    assert not [one for one in ("张小虚", "138000", "139000", "2023010101") if one in page]
    page = visit(report, "review")
    assert "Corrected by you" in card(page, "给分").inner_text()
    card(page, "周五").locator(".confirm").click()
    assert [row["text"][:3] for row in downloaded_rows(page)] == ["考试在", "我是[", "请打["]
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#forget")
    page.reload()
    assert checked(page) == "0 checked, 0 changed"
    # Undoing them in one page does not hide them in the next.
    assert checked(visit(build(POSTS, "--corrections", path, "--title", "新"), "review"))[0] == "1"


def test_a_saved_copy_shows_them_to_a_colleague(visit, build, download, subjx, export, tmp_path):
    report = build(POSTS)
    page = correct_both(visit(report, "review"))
    (tmp_path / "other.csv").write_text("text,label\n请打13900000000。,objective", encoding="utf-8")
    load(page, tmp_path / "other.csv")
    copy = download(page, "#save")
    assert "13900000000" not in copy.read_text("utf-8")
    colleague = visit(copy, "review", locale="en")
    assert checked(colleague) == "2 checked, 2 changed"
    card(colleague, "周五").locator(".confirm").click()
    load(page, download(colleague, "#save"))
    assert checked(page).startswith("3 checked")
    assert "would be lost" in subjx("report", export(POSTS), "-o", copy).stderr


def test_the_download_is_inert_in_a_spreadsheet_and_reads_back(visit, build, download):
    texts = [
        *(
            "=SUM(1,2)这题太难了",
            "+1，我也觉得难",
            "-_-作业太多了",
            "@老师 讲得真好",
            "＝这样写真难看",
        ),
        *(
            "'=这是引号开头的一句",
            '他说"太难了",我也觉得 真难\t啊',
            "𠮷😭太难了",
            "标签<b>真难用&lt",
        ),
    ]
    rows = [{"id": f"={n}", "text": text} for n, text in enumerate(texts)]
    report = build(rows, "--markup", "plain")
    page = visit(report, "review")
    for at in range(len(texts)):
        page.dispatch_event(f"#card-{at}-negative", "click")
    path = download(page)
    lines = path.read_text("utf-8-sig").splitlines()
    assert not [line for line in lines if line[0] in "=+-@" or ",=S" in line or ",+" in line]
    assert [row.text for row in read_corrections(path)] == texts
    assert f"{len(texts)} for this page" in load(visit(report, "review", locale="en"), path)


def test_the_printed_command_keeps_every_round(
    visit, build, download, subjx, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    models = []
    for text in ("周五", "作业"):
        page = visit(
            build(POSTS, *(["--model", models[-1]] if models else [])), "review", locale="en"
        )
        card(page, text).locator(".toggle.positive").click()
        download(page)
        _, *command = shlex.split(page.inner_text("code:has-text('subjx train')"))
        assert subjx(*command).exit_code == 0
        models.append(command[-1])
    assert len(set(models)) == 2 and all(Path(model).exists() for model in models)
    verdicts = Tagger(models[-1]).tag(POSTS[0]["text"])
    assert [verdict.polarity for verdict in verdicts] == ["positive", "positive"]


def old_report(title, texts):
    """What matters of a page of version 0.1 on POSTS, and a script that leaves labels for it."""
    content = [title, ["forum.jsonl"], ["a", "b"], texts]
    digest = hashlib.sha256(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode())
    key = b64encode(digest.digest()).decode()
    posts = {"id": ["a", "b"], "first": [0, len(texts) - 1]}
    data = {"key": key, "posts": posts, "sentences": {"text": texts, "number": [1] * len(texts)}}
    labels = json.dumps([{"sentence": len(texts) - 1, "choice": "objective"}])
    return (
        f'<!doctype html><script id="data" type="application/json">{json.dumps(data)}</script>',
        f"localStorage.setItem('subjx:corrections:{key}', '{labels}')",
    )


def test_the_labels_of_the_first_release_are_taken_over_once(visit, build):
    _, script = old_report(None, ["考试在周五。", "作业太多了😭", PRIVATE])
    page = visit(build(POSTS, "--title", "新标题"), "review")
    page.evaluate(script)
    page.reload()
    assert checked(page) == "1 checked, 1 changed"
    card(page, "给分").locator(".undo").click()
    page.reload()
    assert checked(page) == "0 checked, 0 changed"
    assert not page.is_visible("#old-labels")


def test_an_old_page_leads_to_its_labels_when_the_posts_have_changed(visit, build, tmp_path):
    html, script = old_report("旧标题", ["已经删掉的句子。", PRIVATE])
    old = tmp_path / "old.html"
    old.write_text(html)
    page = visit(build(POSTS), "review")
    page.evaluate(script)
    page.reload()
    assert page.is_visible("#old-labels")
    assert "1 for this page" in load(page, old)
    assert not page.is_visible("#old-labels")
    page.evaluate(f"localStorage.clear(); {script}")
    page = visit(build(POSTS, output=old), "review")
    assert "Corrected by you" in card(page, "给分").inner_text()
