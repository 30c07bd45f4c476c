import csv
import io
import json
import random

import pytest

from subjx.errors import InputError
from subjx.formats.rows.answers import is_no_answer, rating

REMARKS = ["老师讲得很清楚", "作业太多了，写不完", "案例多", "实验指导书", "语速快", "少点名", "无"]


def table(columns, rows=40):
    """A survey whose cells are drawn from lists, or made by functions of a seeded generator."""
    chance = random.Random(0)
    file = io.StringIO()
    csv.writer(file).writerows(
        [
            [heading for heading, _ in columns],
            *(
                [make(chance) if callable(make) else chance.choice(make) for _, make in columns]
                for _ in range(rows)
            ),
        ]
    )
    return file.getvalue()


def typed(chance):
    return (
        " ".join(chance.sample(REMARKS[:-1], chance.randint(1, 3)))
        if chance.random() < 0.8
        else "无"
    )


def ticked(separator):
    options = ["教学内容", "作业太多", "考核方式", "互动不够"]
    return lambda chance: separator.join(o for o in options if chance.random() < 0.5) or options[0]


def name(chance):
    return chance.choice("赵钱孙李") + "".join(chance.sample("甲乙丙丁戊己庚辛", 2))


NOT_TEXT = [
    ("序号", lambda chance: chance.randrange(10**6)),
    ("提交答卷时间", ["2026/6/16 8:00:00"]),
    ("所用时间", ["35秒", "120秒"]),
    ("来源", ["微信", "手机提交"]),
    ("来源详情", ["N/A", "直接访问"]),
    ("来自IP", ["192.0.2.1(江苏-南京)"]),
    ("总分", [17, 20]),
    ("1、您的姓名：", name),
    ("2、您所在的学院是？", ["计算机学院", "马克思主义学院"]),
    ("3、您评价的课程", ["毛泽东思想和中国特色社会主义理论体系概论", "我们的宇宙"]),
    ("你最喜欢的老师", name),
    ("4、老师讲得清楚，重点突出", ["非常同意", "同意", "不同意"]),
    ("5、您认为课程的难度如何？", ["太难了，跟不上", "比较难", "刚好", "很简单"]),
    ("6、哪些方面需要改进？", ticked("┋")),
    ("你喜欢哪些环节", ticked(", ")),
    ("7、你对作业的意见", ["A.太多了", "B.正好", "C.太少了"]),
    ("8、是否愿意推荐", ["是", "否"]),
    ("教师回复", ["谢谢你的建议，我们会改进。"]),
    ("课程简介", ["本课程讲授操作系统，很适合初学者。"]),
]
TEXT = ["9、您最满意的地方是？", "10、请写下您的建议，谢谢！", "第11题", "How was the course?"]


@pytest.mark.parametrize("rows", [25, 60, 1200])
def test_a_survey_gives_every_open_answer_and_nothing_else(read, rows):
    scale = ("您对本课程的总体满意度", ["非常满意", "一般"])
    posts = read("a.csv", table([*NOT_TEXT, scale, *((heading, typed) for heading in TEXT)], rows))
    assert [post.column for post in posts] == TEXT * rows
    assert {(post.text_columns, post.rating) for post in posts} == {(4, 5), (4, 3)}
    assert all(
        post.no_answer == (post.text == "无") and post.time and post.author for post in posts
    )
    assert len({post.id for post in posts[:4]}) == 1
    assert "'教师回复', '课程简介'" in read.said[1]


def test_choices_are_a_rating_and_not_the_text(read):
    posts = read("a.csv", "评价,具体说说你的看法\n好评,作业太多了\n差评,听不懂")
    assert [(post.text, post.rating) for post in posts] == [("作业太多了", 5), ("听不懂", 1)]


REVIEWS = (
    "课程,教师,评价,评价,评价,\n体育,甲,给分好,很好,,\n高数,乙,,,,\n线代,丙,太难了,,不错,点名太多了"
)


def test_columns_with_one_heading_are_all_read(read):
    cells = [(1, "给分好"), (1, "很好"), (2, ""), (3, "太难了"), (3, "不错"), (3, "点名太多了")]
    assert [(post.id, post.text) for post in read("a.csv", REVIEWS)] == cells
    assert [(post.id, post.text) for post in read("a.csv", REVIEWS, columns=("评价",))] == cells[
        :-1
    ]
    chosen = read("a.csv", REVIEWS, columns=("评价 (2)", "6"))
    assert [post.text for post in chosen if post.text] == ["很好", "点名太多了"]
    assert [post.text for post in read("a.csv", REVIEWS, columns=("评价",), one_column=True)] == [
        "给分好",
        "",
        "太难了",
    ]
    with pytest.raises(InputError, match="reads one column"):
        read("a.csv", REVIEWS, columns=("评价", "6"), one_column=True)


@pytest.mark.parametrize("late", ["评价_7", "其他"])
def test_a_column_that_is_first_filled_late_is_read(read, late):
    rows = [{"评价_0": "讲得好"}] * 2500 + [{"评价_0": "还行", late: "作业太多了！"}]
    assert read("a.json", json.dumps(rows))[-1].text == "作业太多了！"
    content = f"评价_0,{late}\n" + "讲得好,\n" * 2500 + "还行,作业太多了！"
    assert read("a.csv", content)[-1].text == "作业太多了！"


def test_a_second_spelling_of_the_same_post_is_not_read_again(read):
    row = {"content": "作业太多了！", "content_html": "<p>作业太多了！</p>", "excerpt": "作业太多"}
    assert [post.column for post in read("a.json", json.dumps([row]))] == ["content"]


def test_a_row_for_each_answer_has_its_question_as_the_heading(read):
    posts = read("a.csv", "问题,回答\n你最满意什么？,案例\n你有什么建议？,少点名")
    assert [(p.column, p.text) for p in posts] == [
        ("你最满意什么？", "案例"),
        ("你有什么建议？", "少点名"),
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "学员甲,老师讲得太差了\n学员乙,作业太多了",
            [("2", "老师讲得太差了"), ("2", "作业太多了")],
        ),
        (
            '高数,某校,"一行\n很好",甲\n线代,某校,太难,乙,丙\n体育,某校,很累,丁,戊,己',
            [("3", "一行\n很好"), ("3", "太难"), ("3", "很累")],
        ),
        (
            "你喜欢什么，为什么？,你想改什么？\n案例,作业",
            [("你喜欢什么，为什么？", "案例"), ("你想改什么？", "作业")],
        ),
        ("学号,作答,\n,优点,缺点\n1,案例,作业", [("作答 优点", "案例"), ("作答 缺点", "作业")]),
        (
            'ResponseId,Q1\nResponse ID,有何建议\n"{""ImportId"":1}",x\nR_1,少点名',
            [("有何建议", "少点名")],
        ),
    ],
)
def test_the_header_is_told_from_the_answers(read, content, expected):
    assert [(post.column, post.text) for post in read("a.csv", content)] == expected


def test_what_is_no_answer():
    nothing = "无 無 暂无 (空) （跳过） / 没有。 暂无建议 没什么意见 N/A -2 无，谢谢 。。。"
    something = "无聊 没有用 没懂 空洞 略难 好 ？ -_- 没有字幕 666"
    assert all(map(is_no_answer, nothing.split()))
    assert not any(map(is_no_answer, something.split()))


def test_in_a_forum_no_is_an_answer(read):
    assert not read("a.csv", "thread,text\n1,没有")[0].no_answer


def test_ratings_in_many_spellings():
    for value in 4, 4.0, "4", "4分", "4/5", "★★★★☆", "4（满意）", "B.比较满意", "Agree":
        assert rating(value) == 4
    assert [rating(value) for value in ("", "(空)", -3, None, True)] == [None] * 5


def test_a_heading_that_names_a_subject_may_ask_for_a_view_of_it(read):
    posts = read("a.csv", "课程,老师\n高数,讲得很好\n线代,太严了\n体育,有点凶")
    assert {post.column for post in posts} == {"老师"}


def test_a_mark_is_no_rating(read):
    assert read("a.csv", "得分,第1题\n5,太难了！")[0].rating is None
    assert read("a.csv", "How would you rate it?,第1题\n5,太难了！")[0].rating == 5


def is_read(read, heading, cells):
    rows = [f"{number},{cell},多讲例题。" for number, cell in enumerate(cells.split(), 1)]
    posts = read("a.csv", "\n".join([f"序号,{heading},你有什么建议？", *rows]))
    return any(post.column == heading for post in posts)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("你觉得作业量怎么样", "有点多 刚刚好 太多了 比较少"),
        ("这门课对您的帮助", "非常有帮助 有一定帮助 帮助不大 完全没有帮助"),
        ("你对本节课的掌握程度", "完全听懂了 基本听懂了 有一些没听懂 完全听不懂"),
        ("请评价以下方面 [课件]", "很清晰 较清晰 不太清晰 很不清晰"),
        ("老师能及时回复学生的意见", "总是 经常 有时 从不"),
        ("你对考核方式的看法", "非常合理 比较合理 不太合理 很不合理 " * 10),
        ("哪些方面需要改进", "内容、考核 考核 内容、方法、考核 方法、内容"),
        ("你遇到的问题(网络卡顿)", "网络卡顿 (空) 网络卡顿 (空)"),
        ("你更喜欢线上还是线下", "更喜欢线上 更喜欢线下 都可以 更喜欢线下"),
        ("以下哪项最符合", "跟得上，作业也会做 听得懂，作业不会做 听不懂 听得懂，作业不会做"),
        ("有没有参加过答疑", "参加过 没有 参加过 没有"),
        ("请评价以下方面 [板书]", "很好 好 一般 差 " * 5),
        ("UA", "Mozilla/5.0"),
    ],
)
def test_a_closed_question_is_not_text_even_in_a_small_class(read, heading, cells):
    assert not is_read(read, heading, cells)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("用一个词形容这门课", "有趣 硬核 难 充实"),
        ("学生评语", "好 很好 好 非常好 好 好 很好 好"),
        ("你的建议", "很好 满意 " * 30 + "作业太多了"),
        ("上课体验", "照本宣科 生动有趣 催眠 干货满满"),
        ("你希望增加哪些课程", "机器学习 多一些实践课 心理学 日语"),
        ("学习方式【多选题】其他（请注明）", "问同学 自己刷题"),
        ("对老师说的一句话", "老师辛苦了 谢谢老师 " * 4),
        ("你会推荐这门课吗？", "会，老师很好 不会，作业太多 会 看情况吧"),
        ("还有问题吗", "指针 递归 链表 排序"),
        ("你觉得这门课怎么样", "很有趣 非常有趣 有趣 太难了"),
    ],
)
def test_short_answers_to_an_open_question_are_text(read, heading, cells):
    assert is_read(read, heading, cells)


def test_a_question_that_is_taken_for_a_fact_is_named(read):
    assert not is_read(read, "最喜欢的一节课", "实验课 最后一节 讲递归那次 第一节")
    assert "passed over '最喜欢的一节课'" in read.said[-1]


@pytest.mark.parametrize(
    "header",
    [
        "id,Q1,Q2\n编号,你满意吗？,你的建议",
        "学号,满意度,你的建议\nStudent ID,Satisfaction,Suggestions",
        "Respondent ID,满意度,你的建议\n,Response,Open-Ended Response",
    ],
)
def test_a_second_header_row_is_no_answer(read, header):
    posts = read("a.csv", f"{header}\n1,满意,少点名\n2,不满意,作业太多了")
    assert [(post.column, post.text) for post in posts] == [
        ("你的建议", "少点名"),
        ("你的建议", "作业太多了"),
    ]


@pytest.mark.parametrize("first", ["teacher,N/A,周五交", "助教,未填写,课程", ",,讲义有错"])
def test_an_odd_first_row_is_no_header(read, first):
    assert len(read("a.csv", f"role,学号,text\n{first}\nstudent,1,太难\nstudent,2,很好")) == 3


def test_a_rating_that_is_first_given_late_is_read(read):
    posts = read("a.csv", "评分,评论\n" + ",讲得好\n" * 1500 + "4,还行")
    assert posts[0].is_rated and posts[-1].rating == 4
    rows = [{"评论": "讲得好"}] * 1500 + [{"评论": "还行", "评分": 4}]
    assert read("a.json", json.dumps(rows))[-1].rating == 4


@pytest.mark.parametrize("before", [1, 1500])
def test_a_review_that_is_only_a_number_is_no_rating(read, before):
    rows = [{"评价_0": "讲得好"}] * before + [{"评价_0": "还行", "评价_1": 6}]
    last = read("a.json", json.dumps(rows))[-1]
    assert (last.text, last.rating) == ("6", None)
