"""What each column of a table holds, judged by its usual English and Chinese names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from subjx.errors import InputError

# Column names are compared in Simplified script; this covers the characters of the names below.
_SIMPLIFIED = str.maketrans(
    "內評論價覆復發貼訊見議饋語號編題標討話級時間佈創戶暱稱學員師刪狀態數樓層帳賬類別錄為對頁體處訴聲誌"
    "記課請問滿歡進麼說想寫穫獲優點難總業專電郵機開隱納決結選單複項來詳簡還個這並與兩義資導練習驗",
    "内评论价复复发贴讯见议馈语号编题标讨话级时间布创户昵称学员师删状态数楼层账账类别录为对页体处诉声志"
    "记课请问满欢进么说想写获获优点难总业专电邮机开隐纳决结选单复项来详简还个这并与两义资导练习验",
)
_SPACING = re.compile(r"[\s_.\-\ufeff\u200b]+")


class MissingColumnError(InputError):
    """A table lacks the column that was asked for."""


def _names(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


_TEXT_NAMES = _names("""
    text message body content contents cooked comment comments review reviews sentence post reply
    feedback response answer tweet document posttext postbody postcontent messagetext messagebody
    commenttext commentbody commentcontent reviewtext reviewbody reviewcontent replycontent fulltext
    内容 正文 文本 内文 评论 评价 评语 留言 回复 回帖 帖子 贴文 发言 句子 反馈 意见 建议 回答 短评
    弹幕 消息 讯息 评论内容 评价内容 留言内容 回复内容 回帖内容 帖子内容 贴文内容 发帖内容 发言内容
    讨论内容 反馈内容 文本内容 消息内容 微博内容 帖子正文 微博正文 评论正文 评论文本
""")
# Each role's names, best first. No name that could hold a person is an id, thread or title.
_ROLE_NAMES = {
    "id": _names("""
        id postid commentid messageid replyid reviewid entryid sentenceid responseid
        评论id 回复id 帖子id 评论编号 回复编号 帖子编号 答卷编号 编号 序号
    """),
    "thread": _names("""
        thread threadid commentthreadid discussion discussionid topicid topic
        主题id 话题id 主帖id 讨论id 主题编号 话题编号 讨论串 主题帖 所属主题 话题
    """),
    "title": _names("""
        title threadtitle topictitle discussiontitle posttitle subject
        标题 帖子标题 主题标题 话题标题 讨论标题 讨论主题 主题 主旨
    """),
    "parent": _names("""
        parent parentid parentpostid parentcommentid replytoid inreplytoid replytopostid
        父帖 父帖id 父帖编号 父id 父级id 父评论id 上级id
    """),
    "time": _names("""
        created createdat createtime createdtime creationdate postedat posted posttime postdate
        publishedat published submittedat submitted recordeddate completiontime enddate
        datetime timestamp date time
        发布时间 发表时间 发帖时间 评论时间 回复时间 留言时间 评价时间 创建时间 提交时间
        提交答卷时间 结束答题时间 完成时间 作答时间 答题时间 填写时间 时间戳记 时间戳
        发布日期 发表日期 发帖日期 评论日期 提交日期 日期 时间
    """),
    "author": _names("""
        author authorname userfullname authorusername username fullname displayname nickname user
        poster student studentname name 作者 姓名 昵称 用户名 用户昵称 用户名称 学生姓名 发帖人
        发布者 发布人 发言人 评论人 评论者 回复人 用户 学生 学员 提交者 提交人 填写人 答题人
        authorid userid uid 用户id 学号
    """),
    "staff": _names("""
        staff isstaff isinstructor isteacher role roles userrole authorrole usertype
        角色 身份 用户角色 用户身份 用户类型 是否教师 是否老师
    """),
    "deleted": _names("deleted isdeleted deletedat 已删除 是否删除 是否已删除"),
    "private": _names("private isprivate privatereplyto 私密 是否私密 私密回复"),
    "hidden": _names("hidden ishidden 已隐藏 是否隐藏 已屏蔽 是否屏蔽"),
    "public": _names("public ispublic visible isvisible 是否公开 是否可见"),
    "status": _names("status state visibility 状态 帖子状态 评论状态 审核状态 可见性"),
    "anonymous": _names("anonymous isanonymous 匿名 是否匿名"),
    "accepted": _names("""
        accepted isaccepted acceptedanswer resolved isresolved solved endorsed
        已采纳 是否采纳 已解决 是否解决 是否已解决 最佳答案
    """),
    "floor": _names("floor postnumber 楼层"),
    "sentence": _names("sentenceno sentencenumber 句号 句子编号 句子序号"),
    "markup": _names("messageformat"),
}
_LABEL_NAMES = _names("""
    label labels class category genre polarity sentiment course source split url link email
    emailaddress 标签 类别 分类 情感 极性 课程 课程名称 来源 链接 邮箱 电子邮箱 电子邮件 班级
    teacher instructor sheet 教师 老师 任课教师 授课教师 课程名 学院 学期 来源详情 来自ip 所用时间
    ua useragent referrer 浏览器 清洗数据结果
""")
_ROLE_OF = {name: role for role, names in _ROLE_NAMES.items() for name in names}
_TEXT_WORD = re.compile(
    "text|message|body|content|comment|review|feedback|内容|正文|文本|评论|评价|留言|反馈|意见|建议"
)
_ABOUT_TEXT = re.compile(
    "(id|time|date|at|count|type|format|url|name|author|by|er|title|label"
    "|时间|日期|数|量|人|者|名|昵称|用户|类型|链接|编号|标题|等级|对象)$"
)
# What a form adds around a question: its number, its type, a polite start, an asterisk.
_AROUND_QUESTION = re.compile(
    r"^\s*(?:q?\d+(?:[.、_:)]\s*|\s+)|第\d+题[.、:\s]*)(?=\D)|[\[【(](?:必填|选填|可选|\w{2,3}题)[\])】]",
    re.IGNORECASE,
)
_POLITE = re.compile(
    r"^(?:请(?:输入|填写|选择|问|留下))?(?:[你您]的?|your)?|(?:是什么|[是为])?[:?*]*$"
)
_REPEAT_NUMBER = re.compile(r" \(\d+\)$")
_LAST_NUMBER = re.compile(r"(?<=[^\d(])(?:\(\d+\)|\d+)$")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A column's name without its case, width, script and spacing."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold()).translate(_SIMPLIFIED)


def find_column(names: Iterable[str], wanted: str) -> str | None:
    """The one of `names` that is `wanted`, ignoring case and spacing."""
    matches = [name for name in names if name_key(name) == name_key(wanted)]
    return wanted if wanted in matches else next(iter(matches), None)


@lru_cache(maxsize=4096)
def heading_key(name: str) -> str:
    """Like `name_key`, and without what a form adds: `1、您的姓名：` is 姓名."""
    bare = _AROUND_QUESTION.sub("", unicodedata.normalize("NFKC", name).translate(_SIMPLIFIED))
    return _POLITE.sub("", name_key(bare))


def family_key(name: str) -> str:
    """What `评价`, `评价 (2)` and `评价_3` have in common."""
    return _LAST_NUMBER.sub("", heading_key(name))


def is_usual_name(name: str) -> bool:
    """Whether a cell reads as the name of a column that subjx knows."""
    return len(name) < 40 and (is_text_name(name) or is_role_name(name))


def is_text_name(name: str) -> bool:
    """Whether `name` is a usual name for a column of text, perhaps with a number."""
    return family_key(name) in _TEXT_NAMES


def is_role_name(name: str) -> bool:
    """Whether `name` is a usual name for an id, a thread, an author or the like."""
    return heading_key(name) in _ROLE_OF


def is_metadata_name(name: str) -> bool:
    """Whether `name` is a usual name for something other than text."""
    return is_role_name(name) or heading_key(name) in _LABEL_NAMES


@lru_cache(maxsize=4096)
def names_text(name: str, columns: tuple[str, ...] = (), exactly: bool = False) -> bool:
    """Whether `name` is among the chosen `columns` or, with none, could name a column of text."""
    if columns:
        return any(named_columns([name], column) for column in columns)
    if is_text_name(name):
        return True
    key = name_key(name)
    return (
        not exactly
        and len(key) < 30
        and bool(_TEXT_WORD.search(key))
        and not _ABOUT_TEXT.search(key)
    )


def named_columns(names: Sequence[str], wanted: str) -> list[str]:
    """The columns that a user means by `wanted`: all those that are headed so."""
    key = name_key(wanted)
    if same := [n for n in names if key in (name_key(n), name_key(_REPEAT_NUMBER.sub("", n)))]:
        return [name for name in same if name.startswith(wanted)] if wanted in same else same
    return [name for name in names if key and key in (heading_key(name), family_key(name))]


def unique_names(header: Sequence[str]) -> list[str]:
    """Name each column once: a repeat becomes `name (2)`, and a blank its position."""
    counts: dict[str, int] = {}
    names = []
    for position, cell in enumerate(header, 1):
        name = cell or str(position)
        counts[name] = counts.get(name, 0) + 1
        names.append(name if counts[name] == 1 else f"{name} ({counts[name]})")
    return names


def role_columns(names: Iterable[str]) -> dict[str, str]:
    """The column that plays each role such as id, thread or author, for the roles that have one."""
    by_key = {heading_key(name): name for name in reversed(list(names))}
    return {
        role: by_key[key]
        for role, keys in _ROLE_NAMES.items()
        for key in reversed(keys)
        if key in by_key
    }


def columns_of_role(names: Iterable[str], role: str) -> list[str]:
    """Every column that could play a role, such as both a name and a user id."""
    return [name for name in names if _ROLE_OF.get(heading_key(name)) == role]


def require_column(names: Sequence[str], wanted: str, source: str, option: str) -> str:
    """Like `find_column`, with a message that lists the columns when there is no such one."""
    if (name := find_column(names, wanted)) is None:
        raise MissingColumnError(
            f"{source} has no column {wanted!r}: give {option} one of {listed(names)}."
        )
    return name


def listed(names: Sequence[str]) -> str:
    """Names as a message lists them."""
    shown = ", ".join(repr(name[:40]) for name in names[:30])
    return shown if len(names) <= 30 else f"{shown} and {len(names) - 30:,} more"
