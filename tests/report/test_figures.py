"""The page counts in JavaScript, and must give the figures of `findings` and `inbox`."""

import random
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = [
    *("语速太快。", "讲得有点快。", "老师语速实在太快了。", "作业太多。", "这门课太差了。"),
    *("希望加上字幕。", "讲得很清楚。", "内容不错，但是语速太快。", "今天是星期三。", "Fine."),
    *("请问第二题怎么做？", "这里不懂。", "平台登录不上。", "给分太低，请打13800000000。"),
]
CORRECTIONS = """text,label,polarity,needs,remarks
讲得有点快。,objective,,,
作业太多。,,,,assignments complaint; workload request
这门课太差了。,subjective,positive,,
今天是星期三。,subjective,negative,,
请问第二题怎么做？,,,none,
这里不懂。,,,confusion,
给分太低，请打[电话]。,,,,none
"""
READ_FINDINGS = """() => [...document.querySelectorAll('.kind .rows > li')].map((row) => [
    ...row.id.split('-'),
    row.querySelector('.track').title,
    [...row.querySelectorAll('.chip')].map((chip) => chip.textContent),
    row.querySelector('.change')?.textContent[0] ?? null,
    row.querySelector('.contrast')?.textContent.split(' ')[0] ?? null,
])"""


@pytest.fixture(scope="module")
def forum(export):
    """Course 甲 has too much work, and the platform fails from 15 March."""
    choose, rows = random.Random(0), []
    for number in range(1, 700):
        time = datetime(2026, 3, 1) + timedelta(minutes=58 * number)
        course, thread = choose.choice(["甲", "乙", "丙", ""]), choose.randrange(200)
        likely = ["作业太多。"] * 9 * (course == "甲") + ["平台登录不上。"] * 9 * (time.day >= 15)
        rows.append(
            {
                "id": number,
                "course": course,
                "thread": thread,
                "time": time.isoformat() if number % 50 else None,
                "author": f"user{choose.randrange(12)}",
                "role": "staff" if number % 9 == 0 else "student",
                "text": "".join(choose.choices(TEXTS + likely, k=choose.choice([1, 1, 2]))),
            }
        )
    return export(rows)


@pytest.fixture(scope="module")
def corrections(tmp_path_factory):
    path = tmp_path_factory.mktemp("corrections") / "corrections.csv"
    path.write_text(CORRECTIONS, encoding="utf-8")
    return path


def assert_same_findings(page, unfold, records, phrases=True):
    unfold(page)
    shown = page.evaluate(READ_FINDINGS)
    records = [record for record in records if record["posts"]]
    assert [row[:2] for row in shown] == [[one["kind"], one["theme"]] for one in records] != []
    for (_, _, title, chips, change, contrast), record in zip(shown, records, strict=True):
        posts, total, share, _, low, high = map(
            float, re.findall(r"[\d.]+", title.replace(",", ""))
        )
        assert (posts, total) == (record["posts"], record["total"])
        expected = [100 * record[name] for name in ("share", "low", "high")]
        assert [share, low, high] == pytest.approx(expected, abs=0.51)
        common = [
            f"{one['phrase']}×{one['posts']:,}" for one in record["phrases"] if one["posts"] > 1
        ]
        assert chips == common[:3] or not phrases, (chips, common)
        assert change == {"higher": "↑", "lower": "↓"}.get(record.get("against_previous"))
        assert contrast == {"higher": "above", "lower": "below"}.get(record.get("against_rest"))


def assert_same_inbox(page, unfold, records):
    page.click("nav [data-view=inbox]")
    unfold(page)
    shown = page.locator("#view .post").evaluate_all(
        """(posts) => posts.map((post) =>
            ['.id', '.status'].map((part) => post.querySelector(part).textContent))"""
    )
    statuses = {"no reply": "No reply", "classmates only": "Only classmates replied"}
    # The posts about one fault stand together, where the most urgent of them would.
    faults = [record.get("fault") or record["id"] for record in records]
    ordered = sorted(records, key=lambda one: faults.index(one.get("fault") or one["id"]))
    assert shown == [[f"#{one['id']}", statuses[one["status"]]] for one in ordered] != []


@pytest.mark.parametrize(
    ("options", "corrected"),
    [
        ([], False),
        (["--since", "2026-03-15", "--exclude-staff"], False),
        (["--since", "2026-03-15", "--until", "2026-03-21", "--timezone", "America/Lima"], True),
    ],
)
def test_a_page_agrees_with_the_commands(
    visit, build, subjx, unfold, forum, corrections, options, corrected
):
    options = [*options, *(["--corrections", corrections] if corrected else [])]
    page = visit(build(forum, *options))
    records = subjx("findings", forum, *options).records
    assert_same_findings(page, unfold, records, phrases=not corrected)
    assert any(one.get("against_previous") for one in records) == ("--since" in options)
    assert_same_inbox(page, unfold, subjx("inbox", forum, *options).records)


def test_the_figures_follow_the_controls(visit, build, subjx, unfold, forum, corrections):
    page = visit(build(forum), timezone_id="America/Los_Angeles")
    page.fill("#from", "2026-03-15")
    dates = ["--since", "2026-03-15"]
    assert_same_findings(page, unfold, subjx("findings", forum, *dates).records)
    page.fill("#to", "2026-03-24")
    page.check("#staff")
    dates += ["--until", "2026-03-24"]
    assert_same_findings(page, unfold, subjx("findings", forum, *dates, "--include-staff").records)

    page.uncheck("#staff")
    page.set_input_files("#file", corrections)
    page.wait_for_selector("text=include your corrections")
    options = [*dates, "--corrections", corrections]
    assert_same_findings(page, unfold, subjx("findings", forum, *options).records, phrases=False)
    page.click("nav [data-view=inbox]")
    unfold(page)
    expected = {f"#{one['id']}" for one in subjx("inbox", forum, *options).records}
    assert set(page.locator("#view .id").all_inner_texts()) == expected


def test_groups_are_ranked_by_rate_and_set_against_the_rest(visit, build, subjx, unfold, forum):
    page = visit(build(forum))
    assert page.inner_text("#groups li .name") == "甲"
    assert page.locator("#groups .tag").all_inner_texts() == ["▼Workload"]
    page.click("#groups li .name")
    for since in ([], ["--since", "2026-03-15"]):
        page.fill("#from", since[1] if since else "")
        records = subjx("findings", forum, "--by", "course", *since).records
        assert_same_findings(page, unfold, [one for one in records if one["course"] == "甲"])


def test_a_survey_is_counted_by_respondent_and_its_questions_apart(visit, build, subjx, unfold):
    survey = EXAMPLES / "survey.csv"
    page = visit(build(survey, "--by", "课程", "--by", "教师"))
    assert not page.is_visible("[data-view=inbox]")
    records = subjx("findings", survey).records
    assert_same_findings(page, unfold, records)
    assert f"Mean rating {records[0]['mean_rating']:.2f}" in page.inner_text("#counting")
    question = "你最不满意的地方是什么？"
    page.click(f"#questions >> text={question}")
    records = subjx("findings", survey, "--by", "column").records
    own = [one | {"against_rest": None} for one in records if one["column"] == question]
    assert_same_findings(page, unfold, own)


def test_every_figure_lists_its_posts(visit, build, forum):
    page = visit(build(forum), "summary?from=2026-03-10")
    figures = page.locator(".figure, .kind .ranked, .kind .chip, .chart a").evaluate_all(
        """(links) => links.map((link) => [link.hash,
            link.querySelector('b, .note').textContent.match(/\\d+/)[0]])"""
    )
    assert len(figures) > 40
    found = page.evaluate(
        """(figures) => figures.map(([href]) => {
            document.body.appendChild(Object.assign(document.createElement('a'), {href})).click();
            return [href, document.querySelector('#found').textContent.match(/\\d+/)[0]] })""",
        figures,
    )
    assert found == figures


def test_the_example_forum_agrees_under_the_models_own_remarks(visit, build, subjx, unfold):
    forum = EXAMPLES / "forum.csv"
    page = visit(build(forum, real=True))
    assert_same_findings(page, unfold, subjx("findings", forum, real=True).records)
    assert_same_inbox(page, unfold, subjx("inbox", forum, real=True).records)
