import pickle
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subjx.errors import InputError
from subjx.findings import tally
from subjx.findings.records import record_batches
from subjx.findings.summary import summarise
from subjx.findings.tally import Scope, Tally, tally_posts
from subjx.formats.post import Post

FAST, MUCH, BAD, CLEAR, PLAIN = (
    "语速太快。",
    "作业太多。",
    "这门课太差了。",
    "讲得很清楚。",
    "今天是星期三。",
)
MONDAY = datetime(2026, 3, 9, tzinfo=UTC)


def posts(*runs):
    """Each run is a count, a text and any attributes; `course` goes into the fields."""
    made = []
    for count, text, *rest in runs:
        facts = dict(*rest)
        fields = {"course": facts.pop("course", "")}
        made += [Post(len(made) + n, text, fields=fields, **facts) for n in range(count)]
    return made


@pytest.fixture(scope="module")
def find(pipeline):
    return lambda made, mask=True, **scope: summarise(
        tally_posts(made, pipeline, Scope(**scope)), mask
    )


def figures(findings):
    return [(*one.group, one.theme, *one.share[:2]) for one in findings.ranked()]


def test_posts_are_counted_and_not_sentences(find):
    findings = find(posts((2, FAST * 3 + "讲得有点快。"), (1, "讲得有点快。"), (1, PLAIN)))
    assert figures(findings) == [("pace", 3, 4)]
    assert list(map(str, findings.ranked()[0].phrases)) == ["语速太快 ×3"]
    assert findings.whole.without_remarks == 1


def test_a_text_pasted_by_one_author_counts_once(find):
    made = posts(
        (5, FAST, {"author": "甲"}),
        (1, f" {FAST}\n", {"author": "甲"}),
        (1, MUCH, {"author": "甲"}),
        (1, FAST, {"author": "乙"}),
        (2, FAST, {"author": "匿名用户"}),
        (2, FAST),
    )
    findings = find(made)
    assert figures(findings) == [("pace", 6, 7), ("workload", 1, 7)]
    assert (findings.whole.respondents, findings.left_out) == (6, {"copy": 5})


def test_staff_and_non_answers_are_in_no_share(find):
    made = posts(
        (1, FAST, {"rating": 2}),
        (2, MUCH, {"staff": True, "rating": 5}),
        (3, "无", {"no_answer": True, "rating": 4}),
        (4, "Where are the slides for this week?"),
    )
    findings = find(made)
    assert figures(findings) == [("pace", 1, 1)]
    assert findings.left_out == {"staff": 2, "no answer": 3, "unjudged": 4}
    assert findings.whole.rating == 3.5
    assert figures(find(made, include_staff=True))[0] == ("workload", 2, 3)


def test_a_respondents_cells_are_one_post(find):
    made = [Post(1, FAST, row=2, column="优点"), Post(1, FAST + MUCH, row=2, column="缺点")]
    assert figures(find(made)) == [("pace", 1, 1), ("workload", 1, 1)]
    apart = find(made, by=["column"])
    assert sorted(figures(apart)) == [
        ("优点", "pace", 1, 1),
        ("缺点", "pace", 1, 1),
        ("缺点", "workload", 1, 1),
    ]
    assert apart.whole.total == 1


def test_a_row_of_reviews_is_a_post_for_each(find):
    def row(*columns):
        return [Post(1, FAST, row=2, column=column) for column in columns]

    assert figures(find(row("评价", "评价 (2)", "评价_3"))) == [("pace", 3, 3)]
    assert figures(find(row("问题1", "问题2"))) == [("pace", 1, 1)]


def test_a_list_puts_a_post_in_each_group(find):
    findings = find(
        posts((1, FAST, {"course": ["a", "b"]}), (1, PLAIN, {"course": "b"})), by=["course"]
    )
    assert figures(findings) == [("a", "pace", 1, 1), ("b", "pace", 1, 2)]
    assert findings.whole.kinds["complaint"][:2] == (1, 2)


def test_groups_rank_by_the_lower_bound_and_overall_comes_last(find):
    made = posts(
        (11, FAST, {"course": "large"}),
        (589, PLAIN, {"course": "large"}),
        (10, FAST, {"course": "small"}),
        (30, PLAIN, {"course": "small"}),
        (1, FAST, {"course": "tiny"}),
        (2, PLAIN, {"course": "tiny"}),
        (20, BAD, {"course": "vague"}),
    )
    findings = find(made, by=["course"])
    assert [one.group[0] for one in findings.ranked()] == ["small", "tiny", "large", "vague"]
    assert [one.against_rest for one in findings.ranked()] == ["higher", None, "lower", "higher"]
    assert [group.values[0] for group in findings.groups] == ["vague", "small", "tiny", "large"]


def test_only_real_changes_are_marked(find):
    day = timedelta(days=1)
    before, now = {"time": MONDAY - 6 * day}, {"time": MONDAY + 6.5 * day}
    made = posts(
        *[(1, FAST, before), (5, MUCH, before), (20, CLEAR, before), (14, PLAIN, before)],
        *[(20, FAST, now), (8, MUCH, now), (12, PLAIN, now)],
        *[(9, FAST, {"time": MONDAY - 8 * day}), (3, FAST)],
    )
    findings = find(made, since=MONDAY)
    assert findings.previous == (MONDAY - 7 * day, MONDAY)
    assert [
        (one.theme, one.share.posts, one.previous[:2], one.against_previous)
        for one in findings.ranked()
    ] == [
        ("pace", 20, (1, 40), "higher"),
        ("workload", 8, (5, 40), None),
        ("clarity", 0, (20, 40), "lower"),
    ]
    assert findings.left_out == {"outside": 49, "undated": 3}
    assert findings.ranked()[2].quotes == []


def test_quotes_differ_and_a_full_sentence_comes_first(find):
    full = "老师的语速实在太快，根本来不及记。"
    [finding] = find(posts((9, FAST), (1, PLAIN + full))).ranked()
    assert finding.quotes == [(full, 9, "太快"), (FAST, 0, "太快")]


def test_a_correction_without_words_gives_no_phrase(find):
    [finding] = find(posts((2, "有待商榷。"))).ranked()
    assert (finding.share.posts, finding.phrases, len(finding.quotes)) == (2, [], 1)


def test_what_is_shown_is_masked(find):
    text = "张小虚的给分太低，请打13800000000。"
    made = [Post(2023010101, text, author="李小构"), Post(7, PLAIN, author="张小虚")]
    [finding] = find(made, by=["author"]).ranked()
    assert finding.quotes == [("[姓名]的给分太低，请打[电话]。", "#3", "太低")]
    assert (finding.group, finding.phrases) == (("[姓名] #1",), [("[姓名]的给分太低", 1)])
    assert find(made, mask=False).ranked()[0].quotes == [(text, 2023010101, "太低")]


def test_too_many_groups_are_refused(find, monkeypatch):
    monkeypatch.setattr(tally, "MAX_GROUPS", 2)
    with pytest.raises(InputError, match="limit of 2 groups"):
        find(posts(*((1, FAST, {"course": name}) for name in "abc")), by=["course"])


ROWS = st.lists(
    st.tuples(
        st.sets(st.sampled_from([FAST, MUCH, CLEAR, PLAIN]), min_size=1).map(sorted).map("".join),
        st.sampled_from([None, "甲", "乙"]),
        st.sampled_from("ab"),
    ),
    max_size=14,
)


@settings(max_examples=40)
@given(ROWS, st.integers(0, 14))
def test_counts_match_a_plain_recount_however_the_files_divide_them(pipeline, rows, cut):
    made = posts(*((1, text, {"author": who, "course": course}) for text, who, course in rows))
    scope = Scope(by=["course"])
    merged = Tally(scope)
    for part in (made[:cut], made[cut:]):
        merged.merge(pickle.loads(pickle.dumps(tally_posts(part, pipeline, scope))))
    findings = summarise(merged)
    at_once = summarise(tally_posts(made, pipeline, scope))
    assert findings == at_once
    assert list(record_batches(findings)) == list(record_batches(at_once))

    kept = {(text, who or at, course) for at, (text, who, course) in enumerate(rows)}
    totals = Counter(course for _, _, course in kept)
    themes = {FAST: "pace", MUCH: "workload", CLEAR: "clarity"}
    counts = Counter((row[2], themes[text]) for row in kept for text in themes if text in row[0])
    assert sorted(figures(findings)) == sorted(
        (*key, n, totals[key[0]]) for key, n in counts.items()
    )
    assert findings.whole.total + findings.left_out.total() == len(rows)
