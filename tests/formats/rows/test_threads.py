import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.formats import read_posts


@pytest.mark.parametrize(
    "content",
    [
        "id,thread,parent,text\n1,7,2,好\n2,7,0,好",
        "id,subject,text\n1,Re: 作业,好\n2,作业,好",
        "id,thread,title,text\n1,7,,好\n2,7,作业,好",
        "id,title,time,text\n1,作业,2026-03-02,好\n2,作业,2026-03-01,好",
        "id,title,楼层,text\n1,作业,2,好\n2,作业,1,好",
        "id,thread,parent,text\n2,7,9,好\n1,7,9,好",
        "id,thread,parent,text\n" + "1,7,2,好\n" * 1500 + "2,7,,好",
    ],
    ids=range(7),
)
def test_the_opening_post_is_found(read, content):
    assert [post.id for post in read("a.csv", content) if post.opens_thread] == [2]


def test_a_title_is_not_handed_on_when_its_post_is_left_out(read):
    content = "title,role,text\n作业,teacher,好\n作业,student,好"
    assert [post.opens_thread for post in read("a.csv", content, exclude_staff=True)] == [False]


@given(st.lists(st.tuples(st.integers(1, 5), st.booleans()), min_size=1))
def test_exactly_one_post_opens_each_thread(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "threads.csv"
    lines = (f"{thread},{'x' * is_reply},太难了,很有趣\n" for thread, is_reply in rows)
    path.write_text("thread,parent,评论,建议\n" + "".join(lines), "utf-8")
    opened = [post.thread for post in read_posts(path) if post.opens_thread]
    assert sorted(opened) == sorted({str(thread) for thread, _ in rows})


def test_reviews_with_one_title_each_keep_it(read):
    posts = read("a.csv", "评分,标题,评论\n5,强烈推荐,讲得清楚\n4,强烈推荐,无")
    assert [(post.opens_thread, post.no_answer) for post in posts] == [(True, False), (True, True)]


def test_a_long_table_judges_the_title_of_a_thread_that_lacks_its_opening(read):
    rows = "thread,title,parent,text\n1,作业,,好\n1,作业,x,好\n2,又崩了,x,好\n"
    posts = read("a.csv", rows + "1,作业,x,好\n" * 1500)
    assert [post.id for post in posts if post.opens_thread] == [1, 3]


def test_titles_that_wait_in_vain_for_their_opening_are_counted(read):
    read("a.csv", "thread,title,parent,text\n2,又崩了,x,好\n" + "1,作业,x,好\n" * 1500)
    assert "lacks the opening post of 1 thread" in read.said[-1]
