from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.findings import Call, Inbox, link
from subjx.formats.post import Post

START = datetime(2026, 3, 9, tzinfo=UTC)


def inbox(*posts):
    """A text that ends in ? asks, and one that ends in ! reports a fault."""
    box = Inbox()
    for post in posts:
        need = {"?": "question", "!": "trouble"}.get(post.text[-1])
        box.add(post, need and Call(0.9, [need], post.text))
    return box


def post(id, text="怎么做?", thread="t", staff=False, hour=None, **facts):
    time = START + timedelta(hours=id if hour is None else hour)
    return Post(id, text, thread=thread, staff=staff, time=time, **facts)


def waiting(*posts):
    return {entry.id: entry.status for entry in inbox(*posts).entries()}


def test_only_a_later_answer_counts():
    assert waiting(post(1), post(2, "这样", staff=True), post(3)) == {3: "no reply"}
    assert waiting(post(1, hour=5), post(2, "这样", staff=True)) == {1: "no reply"}
    assert waiting(post(2, "这样", staff=True), post(1)) == {}
    assert waiting(post(1), post(2, "这样", accepted=True)) == {}
    assert waiting(post(1, accepted=True), post(2, thread="u", staff=True)) == {}


def test_classmates_are_told_from_silence_and_from_the_writer():
    assert waiting(post(1, author="甲"), post(2, "顶", author="乙")) == {1: "classmates only"}
    assert waiting(post(1, author="甲"), post(2, "顶", author="甲")) == {1: "no reply"}
    assert waiting(post(1, author="甲"), post(2, "已解决，谢谢", author="甲")) == {}
    assert 1 in waiting(post(1, author="甲"), post(2, "登录可以了，但还是交不上", author="甲"))


def test_a_reply_to_one_follow_up_leaves_the_next_waiting():
    thread = [
        post(1),
        post(2, parent="1"),
        post(3, parent="1"),
        post(4, "好", staff=True, parent="2"),
    ]
    assert waiting(*thread) == {3: "no reply"}
    resolved = [post(1), post(2, parent="1", accepted=True), post(3, parent="2")]
    assert waiting(*resolved) == {1: "classmates only"}


def test_parents_make_threads_and_files_part_them():
    assert waiting(post(1, thread=None), post(2, "好", None, True, parent="1")) == {}
    assert waiting(post(1, source="a"), post(2, "好", staff=True, source="b")) == {1: "no reply"}


def test_what_is_unknown_is_said():
    box = inbox(post(1, staff=None), post(2, "这样", staff=None))
    assert [entry.status for entry in box.entries()] == ["replied"]
    assert ["--staff" in note for note in box.assumptions("zh")] == [True]
    assert inbox(post(1)).assumptions("en") == []


def test_a_very_deep_thread():
    chain = [post(n, parent=str(n - 1) if n else None) for n in range(5000)]
    assert len(waiting(*chain)) == 5000


@given(
    st.lists(st.tuples(st.booleans(), st.none() | st.integers(0, 8), st.integers(0, 3)), max_size=8)
)
def test_any_parents_even_in_a_ring(rows):
    thread = [
        post(n, staff=staff, hour=hour, parent=None if parent is None else str(parent))
        for n, (staff, parent, hour) in enumerate(rows)
    ]
    listed = waiting(*thread)
    for one in thread:
        if one.staff:
            assert one.id not in listed
        elif not any(other.staff and other.time >= one.time for other in thread):
            assert one.id in listed


def faults(*texts, hours=1, **facts):
    made = [post(n, f"{text}!", str(n), hour=n * hours, **facts) for n, text in enumerate(texts)]
    return [entry.fault and str(entry.fault) for entry in inbox(*made).entries()]


def test_one_fault_in_many_wordings():
    wordings = "登录不上", "無法登入", "登陆一直失败", "系统登不进去", "为什么不能登录"
    assert faults(*wordings, "视频没声音") == ["5 students cannot log in"] * 5 + [None]
    assert (
        faults("机房的空调漏水了", "老师，机房空调一直漏水")
        == ["2 students report the same fault"] * 2
    )


def test_different_lessons_weeks_and_answers_are_different_faults():
    third = "2 students hear no sound (第三讲)"
    assert faults("第三讲没有声音", "第5讲没声音", "第3讲听不到") == [third, None, third]
    assert faults("登录不上", "登录不上", hours=24 * 30) == [None, None]
    assert faults("答案错了", "答案有误") == [None, None]
    assert faults("登录不上", "无法登录", author="甲") == [None, None]


def test_me_too_joins_the_fault_above_it():
    entries = inbox(post(1, "登录不上!"), post(2, "同问?"), post(3, "第二题怎么做?")).entries()
    assert [entry.fault and entry.fault.students for entry in entries] == [2, 2, None]


@pytest.mark.parametrize(
    ("template", "address"),
    [
        ("https://example.edu/{course}/t/{thread}#{id}", "https://example.edu/a%2Fb%20c/t/t#1"),
        ("{page}", "https://example.edu/p?x=1#2"),
        ("{course}", None),
        ("https://example.edu/{parent}", None),
    ],
)
def test_links(template, address):
    fields = {"course": "a/b c", "page": "https://example.edu/p?x=1#2"}
    assert link(template, post(1, fields=fields)) == address
