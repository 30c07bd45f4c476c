from datetime import UTC, datetime

import pytest

from subjx.errors import InputError

STAFF = ["Teacher", "Non-editing teacher", "TA", "student, TA", "研究生助教", "TeacherEnrollment"]
OTHERS = ["non-staff", "非教师", "Business Administration student", "teacher education student", ""]


def ids(posts):
    return [post.id for post in posts]


def test_staff_are_known_by_whole_roles(read):
    content = "role,text\n" + "".join(f'"{role}",好\n' for role in STAFF + OTHERS)
    assert [post.staff for post in read("a.csv", content)] == [True] * 6 + [False] * 5


def test_codes_say_nothing_of_who_is_staff(read):
    content = "用户类型,内容\n1,好\n2,好"
    assert [post.staff for post in read("a.csv", content)] == [None, None]
    with pytest.raises(InputError, match="--exclude 用户类型=CODE"):
        read("a.csv", content, exclude_staff=True)
    assert ids(read("a.csv", "is_staff,内容\n1,好\n0,好", exclude_staff=True)) == [2]


def test_staff_can_be_named_and_each_misspelt_name_is_reported(read):
    content = "author,text\n王老师,好\n李助教,好\n甲,好"
    assert [post.staff for post in read("a.csv", content, staff=("王老师",))] == [
        True,
        False,
        False,
    ]
    assert ids(read("a.csv", content, exclude_authors=("王老师", "李助敎"))) == [2, 3]
    assert "'李助敎':" in read.said[-1]
    assert "王老师" not in read.said[-1]


def test_hidden_and_private_rows(read):
    content = "status,是否公开,text\nhidden,是,好\nvisible,是,好\n已屏蔽,否,好\n,否,好\n,,好"
    assert ids(read("a.csv", content)) == [2, 5]
    assert "2 hidden, 1 private" in read.said[-1]
    assert ids(read("a.csv", content, include_private=True)) == [2, 4, 5]


def test_only_takes_any_value_of_a_column_and_every_column(read):
    content = "课程,学期,text\n甲,春,好\n乙,春,好\n丙,春,好\n甲,秋,好"
    only = (("课程", "甲"), ("课程", "乙"), ("学期", "春"), ("课程", "丁"))
    assert ids(read("a.csv", content, only=only)) == [1, 2]
    assert "--only '课程=丁'" in read.said[-1]


def test_posts_outside_the_period_and_undated_ones_are_counted(read):
    content = "time,text\n2026-03-01,好\n2026-03-02,好\n2026-03-03,好\n昨天,好"
    since, until = datetime(2026, 3, 2, tzinfo=UTC), datetime(2026, 3, 3, tzinfo=UTC)
    assert ids(read("a.csv", content, since=since, until=until)) == [2]
    assert "2 outside the period, 1 without a time" in read.said[1]
