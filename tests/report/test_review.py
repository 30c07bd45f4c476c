"""Correcting verdicts in the page, and the order in which Review offers them."""

import pytest

MIXED = "内容不错，但是老师语速太快了。"
TOP = "(node) => Math.round(node.getBoundingClientRect().top)"


def findings(page):
    page.click("nav [data-view=summary]")
    return page.locator(".kind .rows > li").evaluate_all("(rows) => rows.map((row) => row.id)")


def test_doubtful_sentences_that_count_come_first(visit, build):
    texts = ["考试在周五。", "作业太多。", "这门课太差了。", "讲得很清楚。", "讲得有点快。"]
    rows = [{"text": text, "role": "student"} for text in texts]
    page = visit(build([{"text": "我讲得有点快。", "role": "staff"}, *rows]), "review")
    shown = page.locator(".review .sentence").all_text_contents()
    assert shown[:3] == ["讲得有点快。", "讲得很清楚。", "这门课太差了。"]
    assert set(shown[-2:]) == {"我讲得有点快。", "考试在周五。"}


def test_remarks_are_changed_added_and_removed(visit, build, downloaded_rows):
    page = visit(build([MIXED, MIXED]), "review")
    assert "Occurs 2 times" in page.inner_text(".review")
    page.select_option("#card-0-theme-0", "speech")
    page.click("#card-0-remove-1")
    page.locator(".sentence").evaluate(
        "(node) => getSelection().setBaseAndExtent(node.firstChild, 0, node.firstChild, 2)"
    )
    page.click("#card-0-add-request")
    assert page.evaluate("document.activeElement.id") == "card-0-theme-1"
    page.select_option("#card-0-theme-1", "examples")
    page.click("#card-0-question")
    [row] = downloaded_rows(page)
    assert row["remarks"] == "speech complaint: 语速|太快; examples request: 内容"
    assert (row["needs"], row["label"]) == ("question", "")
    assert findings(page) == ["complaint-speech", "request-examples"]
    assert page.inner_text("#request .figure .note") == "2 of 2 responses"


def test_calling_a_mixed_sentence_negative_keeps_its_praise(visit, build):
    page = visit(build([MIXED]), "review")
    page.click("#card-0-positive")
    page.click("#card-0-negative")
    assert findings(page) == ["complaint-pace", "praise-content"]


def test_confirming_checks_every_field_and_can_be_undone(visit, build, downloaded_rows):
    page = visit(build(["考试在周五。"]), "review?show=open")
    assert page.is_disabled("#download")
    page.click(".confirm")
    assert page.inner_text("#checked") == "1 checked, 0 changed"
    [row] = downloaded_rows(page)
    assert list(row.values()) == ["1", "1", "考试在周五。", "objective", "", "none", "none", ""]
    page.click(".undo")
    page.reload()
    assert page.inner_text("#checked") == "0 checked, 0 changed"


def test_the_list_and_its_count_change_together_and_the_place_is_kept(visit, build):
    page = visit(build([f"第{n}次作业太多。" for n in range(40)]), "posts?show=complaint")
    page.focus("#sentence-20")
    page.keyboard.press("Enter")
    top = page.locator("#post-20").evaluate(TOP)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#found") == "39 responses"
    assert "39 of 40" in page.inner_text("#finding")
    assert "no longer counts" in page.inner_text("#post-20")
    assert page.locator("#post-20").evaluate(TOP) == pytest.approx(top, abs=1)
    top = page.locator("#post-19").evaluate(TOP)
    page.keyboard.press("Escape")
    assert page.locator("#post-20").count() == 0
    assert page.locator("#post-19").evaluate(TOP) == pytest.approx(top, abs=1)
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('.post').id") == "post-21"


def test_a_need_takes_a_post_into_the_inbox_and_out_of_it(visit, build):
    rows = [{"thread": n, "text": text} for n, text in enumerate(["请问几点考试？", "交不上去。"])]
    page = visit(build(rows), "posts")
    page.click("#sentence-1")
    page.click("#card-1-trouble")
    page.click("nav [data-view=inbox]")
    assert page.locator("#view .id").all_inner_texts() == ["#2", "#1"]
    page.click("#sentence-0")
    page.click("#card-0-question")
    page.click("#card-0-close")
    assert page.locator("#view .id").all_inner_texts() == ["#2"]
    assert page.inner_text("[data-view=inbox] .count") == "1"


def test_an_answer_is_corrected_under_its_own_question(visit, build, downloaded_rows, tmp_path):
    survey = tmp_path / "survey.csv"
    survey.write_text("最满意的地方,最不满意的地方\n作业量,作业量\n", encoding="utf-8")
    page = visit(build(survey, "--column", "最满意的地方", "--column", "最不满意的地方"), "review")
    page.click("#card-1-add-complaint")
    assert page.locator(".remark").count() == 1
    assert [row["column"] for row in downloaded_rows(page)] == ["最不满意的地方"]
