import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subjx.findings import Masker, masking_note, student_names
from subjx.formats.post import Post

MASKED = {
    "我是张小虚，学号2023010101，电话13800000000，邮箱zxx@example.com，王某某老师打分不公！": (
        "我是[姓名]，学号[学号]，电话[电话]，邮箱[邮箱]，王某某老师打分不公！"
    ),
    "李小构13900000000周五交作业。": "[姓名][电话]周五交作业。",
    "学号：20230112，没有成绩": "学号：[学号]，没有成绩",
    "3190100123的成绩不见了": "[学号]的成绩不见了",
    "PB21000317 和 B07901234 没分": "[学号] 和 [学号] 没分",
    "交的是2023010188_lab1.zip": "交的是[学号]_lab1.zip",
    "我的学号是２０２３０１０１８８": "我的学号是[学号]",
    "打 138-0013-8000 或 +86 139 0013 9000": "打 [电话] 或 [电话]",
    "办公室010-62785001，或0912-345-678": "办公室[电话]，或[电话]",
    "call +1 650 253 0000": "call [电话]",
    "发到a.b+c@mails.example.edu.cn。": "发到[邮箱]。",
    "邮箱是123456789@qq.com": "邮箱是[邮箱]",
    "zxx(at)example.com": "[邮箱]",
    "加我QQ：87654，群号 55667788": "加我QQ：[QQ号]，群号 [QQ号]",
    "微信号是 little_fox，vx: abc12345": "微信号是 [微信号]，vx: [微信号]",
    "加微信zxx_2023聊": "加微信[微信号]聊",
    "微信 littlefox，密码是Abc(123)x": "微信 [微信号]，密码是[密码]",
    "密码是我的生日19990101": "密码是我的生日[密码]",
    "21S003001 和 SA20011001 没分": "[学号] 和 [学号] 没分",
    "wxid_a1b2c3d4e5": "[微信号]",
    "账号stu042，密码Abc@123!，登不上": "账号[账号]，密码[密码]，登不上",
    "密码：\nhunter": "密码：\n[密码]",
    "初始密码我改成了qwerty还是不行": "初始密码我改成了[密码]还是不行",
    "账号和密码分别是 fox 和 s3cret": "账号和密码分别是 [密码]",
    'password = "s3cret"': 'password = "[密码]"',
    "my password is s3cret.": "my password is [密码].",
    "身份证11010120000101123X": "身份证[身份证号]",
    "姓名：赵小拟 班级：三班": "姓名：[姓名] 班级：三班",
    "感谢陈晓岚同学的解答": "感谢[姓名]同学的解答",
    "周子涵 2021012345": "[姓名] [学号]",
}
INTACT = [
    "截止到2026-03-02 22:00，也就是20260302，或2026.03.02",
    "成绩是 85 90 92 88，平均88.75，绩点3.9/4.0",
    "eip:0xc0100112 args:0x20150112 c0306004 00100000",
    "int big = 2147483647; MOD = 1000000007; x = 31415926;",
    "结果是39916801，应该输出 479001601",
    "0.20230101234 和 3.14159265358",
    "文件有73400321字节",
    "git clone git@example.com:os/lab.git",
    "ssh root@192.168.100.200",
    "password = input('密码：')",
    "密码错误，password authentication failed",
    "密码用MD5加密，ISBN 9787111213826，循环15000000000次",
    "密码学RSA那一章很难",
    "微信Windows版打不开，wx.request 报错，见WechatIMG3.jpeg",
    "https://example.com/questions/78047241/how",
    "commit eaba26973555aebba1d58067bd8114c66809258d",
    "满分了555555555",
    "高年级同学和任何同学都能来，方便同学们复习",
    "我是文科生，我是高中生",
]


@pytest.mark.parametrize("text", MASKED)
def test_details_are_masked(text):
    assert Masker(["张小虚", "李小构"]).mask(text) == MASKED[text]


@pytest.mark.parametrize("text", INTACT)
def test_code_marks_and_dates_stay(text):
    assert Masker().mask(text) == text


@pytest.mark.parametrize(
    ("author", "text", "masked"),
    [
        ("小虚 张", "问问张小虚吧", "问问[姓名]吧"),
        ("20230112-张小虚", "张小虚是20230112", "[姓名]是[学号]"),
        ("Ann Lee", "ann lee 和 Lee Ann", "[姓名] 和 [姓名]"),
        ("ann", "@Ann cannot", "@[姓名] cannot"),
        ("张文", "张文说这张文档打不开", "[姓名]说这张文档打不开"),
        ("作业", "作业太多", "作业太多"),
        ("匿名用户", "匿名用户也能发帖", "匿名用户也能发帖"),
        ("42", "得了42分", "得了42分"),
    ],
)
def test_authors_are_masked_where_they_are_named(author, text, masked):
    assert Masker([author]).mask(text) == masked


def test_only_students_give_names():
    fields = {"1、您的姓名": "张小虚", "学号": 230101, "教师姓名": "王某某"}
    assert student_names(Post(1, "好", fields=fields, author="fox")) == ["fox", "张小虚", "230101"]
    assert student_names(Post(1, "好", author="王某某", staff=True)) == []


def test_a_slice_is_masked_in_the_light_of_the_whole_post():
    text = "密码是\nhunter2 也登不上"
    assert Masker().mask(text, 4) == "[密码] 也登不上"
    assert Masker().mask(text, 6, 8) == "[密码]"


def test_personal_ids_stay_distinct():
    masker = Masker(["张小虚"])
    ids = [2023010101, "2023010102", "2023010101", "张小虚", 17, "post-9"]
    assert list(map(masker.mask_id, ids)) == ["#1", "#2", "#1", "#3", "17", "post-9"]


def test_the_note_counts_each_detail_once():
    masker = Masker()
    for text in ("电话13800000000", "还是13800000000", "a@example.com b@example.com"):
        masker.mask(text)
    note = masking_note(masker.counts, "en")
    assert note.startswith("Masked 1 phone number, 2 e-mail addresses. Names of staff")
    assert masking_note(masker.counts, "zh").startswith("已隐去1个电话号码、2个邮箱。")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*MASKED, *INTACT]) | st.text(max_size=8), max_size=4))
def test_spans_are_ordered_and_nothing_else_changes(pieces):
    text = "。".join(pieces)
    masker = Masker(["张小虚", "İpek"])
    edges = [0, *(edge for span in masker.spans(text) for edge in span[:2]), len(text)]
    assert edges == sorted(edges)
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        assert masker.mask(text, start, end) == text[start:end]
