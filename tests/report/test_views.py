"""Finding one's way: the drill-down, threads, search, the reader's place, print and phones."""

from itertools import pairwise
from pathlib import Path

import pytest

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
HOSTILE = [
    "</script><script>document.title='坏'</script>登录不上",
    "<!--<script>语速太快",
    "<img src=x onerror=\"document.title='坏'\">语速太快",
    "\"'><svg onload=document.title='坏'>语速太快 &lt;b&gt; $data ${title} \\u003c",
    "__proto__",
]
TOP = "(node) => Math.round(node.getBoundingClientRect().top)"


@pytest.fixture(scope="module")
def forum(build):
    """Thread 1 has 32 posts, and is not in time order. Thread 2 is a fault."""
    long = "考试在周五。" * 100 + "全文到此结束。"
    rows = [
        {"id": n, "thread": 1, "title": "期中安排", "time": f"2026-03-02 10:{59 - n:02}"}
        | {"parent": {32: None, 1: 5}.get(n, 32), "role": "staff" if n == 32 else "student"}
        | {"text": long if n == 2 else f"第{n}次作业太多。"}
        for n in range(1, 33)
    ]
    texts = ["平台登录不上。", "我也登录不上。", "内容不错，但是老师语速太快了。 see you soon"]
    rows += [
        {"id": n, "thread": n, "time": "2026-03-20 09:00", "role": "student", "text": text}
        for n, text in enumerate(texts, 40)
    ]
    return build(rows, "--url", "https://example.edu/t/{thread}#{id}")


def ids(page):
    return [int(text[1:]) for text in page.locator("#view .id").all_text_contents()]


def test_it_opens_on_the_inbox_with_faults_grouped(visit, forum):
    page = visit(forum)
    assert page.locator("#view .panel").first.get_attribute("id") == "inbox"
    assert "2 students cannot log in" in page.inner_text("#inbox li")
    assert "No reply" in page.inner_text("#inbox li")
    page.click("#inbox li a")
    assert ids(page) == [40, 41]
    assert page.get_attribute("[target=_blank]", "href") == "https://example.edu/t/40#40"


def test_from_theme_to_phrase_to_sentence_to_its_card(visit, forum):
    page = visit(forum)
    assert page.inner_text("#complaint-pace .name") == "Pace 语速与节奏"
    page.click("#complaint-pace .name")
    page.click("#finding .chip")
    assert (page.inner_text("#finding .chip[aria-current=true]"), ids(page)) == ("语速太快×1", [42])
    assert page.locator(".words.complaint").all_inner_texts() == ["太快"]
    page.click(".sentence")
    remark = page.locator(".remark.complaint")
    assert remark.locator("option:checked").all_inner_texts() == ["▼ Criticises", "Pace"]
    assert remark.locator("bdi").all_inner_texts() == ["语速", "太快"]
    assert "an opinion rather than a fact" in page.inner_text(".evidence")


def test_a_thread_is_whole_in_time_order_and_prints_whole(visit, forum):
    page = visit(forum, "posts?show=complaint&from=2026-03-01")
    page.click("a.thread")
    assert ids(page) == list(range(32, 0, -1))
    assert page.locator(".post.reply").count() == 31
    assert "In reply to #5" in page.inner_text(".post.nested .parent")
    assert "全文到此结束" in page.inner_text("#view")

    page = visit(forum, "posts?search=期中安排")
    assert len(ids(page)) == 30 and "全文到此结束" not in page.inner_text("#view")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert len(ids(page)) == 32 and "全文到此结束" in page.inner_text("#view")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert len(ids(page)) == 30


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("期中安排", 32),
        ("作業", 31),
        ("第３次", 1),
        ("“语速太快”", 1),
        ('"SEE YOU soon"', 1),
        ('"you see"', 0),
        ("you see", 1),
        ("考试在周五。全文到此", 1),
        ("#41", 1),
        ("[(\\", 0),
    ],
)
def test_search(visit, forum, query, count):
    page = visit(forum, "posts")
    page.fill("#search", query)
    assert page.inner_text("#found").split()[0] == str(count)


def test_filters_and_place_survive_the_staff_box_the_language_a_reload_and_back(visit, forum):
    page = visit(forum)
    page.click("#complaint-workload .name")
    page.fill("#search", "作业")
    page.check("#staff")
    assert page.inner_text("#found") == "31 posts"
    page.click(".pager .more")
    post = page.locator("#post-20")
    page.evaluate("document.activeElement.blur()")
    post.evaluate("(node) => node.scrollIntoView()")
    top = post.evaluate(TOP)
    page.click("#language")
    assert post.evaluate(TOP) == pytest.approx(top, abs=1)
    page.reload()
    assert post.evaluate(TOP) == pytest.approx(top, abs=1)
    post.locator("a.thread").click()
    page.go_back()
    assert post.evaluate(TOP) == pytest.approx(top, abs=1)
    assert (page.inner_text("#found"), len(ids(page))) == ("31 条帖子", 31)
    assert page.input_value("#search") == "作业"
    page.go_back()
    assert page.is_visible("#inbox") and page.is_checked("#staff")


def test_a_link_works_twice_and_tab_leads_into_what_was_added(visit, forum):
    page = visit(forum, viewport={"width": 800, "height": 400})
    for _ in range(2):
        page.evaluate("scrollTo(0, 300)")
        page.click("nav [data-view=summary]")
        assert page.evaluate("scrollY") == 0
    page.click("nav [data-view=posts]")
    page.press(".pager .more", "Enter")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('.post').id") == "post-30"


def test_one_of_many_courses_is_found_by_typing(visit, build):
    rows = [{"course": f"课程{n}", "text": "作业太多。"} for n in range(1300)]
    page = visit(build([*rows, {"course": "线性代数", "text": "讲得很清楚。"}]))
    page.click("#group")
    assert page.locator("[role=option] bdi").all_inner_texts()[:3] == ["All", "课程0", "课程1"]
    page.fill("#group", "代數")
    page.press("#group", "Enter")
    assert page.inner_text("#praise .figure strong") == "100%"
    page.fill("#group", "课程129")
    page.click("[role=option] >> text=课程1299")
    assert page.inner_text("#complaint .figure .note") == "1 of 1 response"


@pytest.mark.parametrize("months", [11, 23, 32])
def test_the_charts_labels_never_overlap(visit, build, months):
    times = [f"{2024 + month // 12}-{month % 12 + 1:02}-15" for month in range(months)]
    rows = [{"thread": 1, "time": time, "text": "作业太多。"} for time in times] * 12
    page = visit(build(rows), viewport={"width": 1280, "height": 800})
    assert page.locator(".period").count() == months
    for media, width in [*(("screen", w) for w in (320, 667, 900, 1280)), ("print", 690)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        for _ in range(2):
            page.dispatch_event("#language", "click")
            boxes = page.locator(".chart time:visible").evaluate_all(
                "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
            )
            assert len(boxes) >= 5
            assert all(one["right"] + 2 < other["left"] for one, other in pairwise(boxes))


def test_a_post_reads_exactly_as_written(visit, build):
    text = "😀𠮷👨‍👩‍👧语速太快😀！ 考试在𝟛号。\n😭谢谢"
    page = visit(build([text]), "posts")
    page.evaluate("document.querySelector('.tags').remove()")
    assert (page.text_content(".text"), page.text_content(".words")) == (text, "太快")


def test_nothing_from_the_input_becomes_markup(visit, build):
    fields = ("id", "title", "course", "note", "text")
    rows = [dict.fromkeys(fields, text) | {"thread": 1} for text in HOSTILE]
    options = ["--title", f"</title>{HOSTILE[0]}", "--keep", "note", "--column", "text"]
    # With the policy lifted, the escaping alone has to hold.
    page = visit(build(rows, *options, "--markup", "plain"), bypass_csp=True)
    for view in ("summary", "inbox", "review", "posts"):
        page.click(f"nav [data-view={view}]")
        assert page.locator("script").count() == 3
        assert page.locator("img, svg").count() == 0
    assert "".join(page.locator(".text > .sentence").all_text_contents()) == "".join(HOSTILE)
    assert page.title() == f"</title>{HOSTILE[0]}"


@pytest.mark.parametrize(
    "address",
    [
        "constructor",
        "thread?post=999",
        "posts?show=__proto__&group=length&phrase=-1&from=x&theme=y",
    ],
)
def test_an_address_from_another_report_does_no_harm(visit, forum, address):
    assert visit(forum, address).inner_text("#view")


def test_the_policy_stops_a_script_that_did_get_in(browser, forum, tmp_path):
    report = tmp_path / "tampered.html"
    report.write_bytes(forum.read_bytes().replace(b"<nav>", b"<script>ran = 1</script><nav>"))
    with browser.new_page() as page:
        page.goto(report.as_uri())
        assert page.locator(".kind").count() == 3
        assert page.evaluate("window.ran") is None


def test_huge_posts_are_shown_in_parts(visit, build):
    posts = ["好" + "😀" * 50_000, "考试在周五。" * 5000 + "希望加上字幕！"]
    page = visit(build(posts + ["谢谢。"] * 500), "posts")
    assert page.locator("body *").count() < 1000
    assert page.text_content(".sentence") == "好" + "😀" * 199 + "…"
    page.click(".post .more")
    assert page.text_content(".sentence") == "好" + "😀" * 5199 + "…"
    page.fill("#search", "字幕")
    assert page.locator(".sentence").all_text_contents() == ["希望加上字幕！"]


@pytest.mark.parametrize("locale", ["en", "zh-CN"])
def test_nothing_is_wider_than_a_phone(visit, build, locale):
    long = "x" * 500 + "语速太快，登录不上"
    rows = [
        dict.fromkeys(("id", "thread", "title", "course", "text"), long + end) for end in "！。"
    ]
    page = visit(build(rows, "--title", long, "--column", "text"), locale=locale, **PHONE)
    for step in ("[data-view=inbox]", ".sentence", ".thread", "[data-view=review]", "nav a"):
        page.tap(step)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_language_is_the_readers_unless_set(visit, build):
    assert visit(build(["很好。"]), locale="zh-TW").title() == "学生意见报告"
    assert visit(build(["很好。"], "--lang", "zh")).get_attribute("html", "lang") == "zh"


def test_both_languages_have_every_phrase(visit, forum):
    folder = Path(__file__).parents[2] / "subjx" / "report" / "assets" / "wording"
    source = "".join(path.read_text("utf-8") for path in folder.iterdir())
    keys = "Object.entries(all).map(([k, v]) => [k, typeof v == 'string' || Object.keys(v)])"
    english, chinese = visit(forum).evaluate(
        f"() => {{ const WORDING = {{}}, isForum = true; {source};"
        f" return [WORDING.en, WORDING.zh].map((all) => {keys}) }}"
    )
    assert len(english) > 40
    assert english == chinese
