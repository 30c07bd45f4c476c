"""What a column's heading asks for, in the words that surveys and exports use."""

import re
from enum import Enum, auto
from functools import lru_cache

from subjx.formats.rows.columns import (
    heading_key,
    is_metadata_name,
    is_role_name,
    is_text_name,
    name_key,
)


class Asks(Enum):
    TEXT = auto()
    """A usual name for text, such as 评论."""
    OWN_WORDS = auto()
    """Such as 你有什么建议."""
    VIEW = auto()
    """A question that may be open or have options, such as 哪些方面需要改进."""
    UNKNOWN = auto()
    CHOICE = auto()
    """A question that mostly has options, such as 你是否预习."""
    FACT = auto()
    """About a person or a course, such as 您所在的学院."""
    NOT_TEXT = auto()
    """A role such as the author, a choice, or someone else's words, such as 教师回复."""


_OFFERS_OPTIONS = re.compile(
    r"[\[(【](?:可?[单多]选|可选|最多选|选择题|投票|排序|量表)|^[单多]选|select(?:all|one)|checkall"
)
_PLAINLY_OPEN = re.compile(
    "(?:什么|何|哪些|其他).{0,6}(?:建议|意见|看法|想法|评价)|如何评价|为什么|一[个两三句]+[词话字]|想对|说说|谈谈|请.{0,4}评价|评价一下"
    "|(?:建议|意见|看法|感想|感受|的话)$|doyouthink|anycomment|anysuggest|anythingelse"
)
_FILLED_IN = re.compile(r"(?:请注明|请说明|请填写|填空)\W*$")
_OTHERS_WORDS = re.compile(
    "^.{0,4}(?:简介|介绍|大纲|签名|摘要|引用|原帖|原文|被回复|译文|翻译|题干|题目|参考答案|正确答案)(?:内容|评论)?$"
    "|^(?:教师|老师|讲师|助教|商家|官方|管理员|机构)的?(?:回复|答复)"
    "|^.{0,10}(?:excerpt|blurb|signature|quote|translat|prompt).{0,8}$"
    "|^parent|^bio$|^course(?:desc|intro)|title$"
)
_FACT = re.compile(
    "(?:名称|名字|姓名|全称|[编学工序课]号|代码|班级|学院|院系|专业|年级|学校|大学|单位|性别|年龄|职务|籍贯"
    "|邮箱|电话|手机号?码?|微信号?|qq号?|联系方式|地址|地区|省份?|城市|链接|时间|日期|时长|标签|类别|类型|学期"
    "|组别|章节|教材|教室|地点|设备|课程?|科目|教师|老师|助教|导师|是谁|楼主|对象|[论价复言馈][人者数]"
    "|id|ip|url|name|time|date|type|format|agent|slug|tags?|modified|updated|edited|[dn]at"
    "|course|teacher|instructor)$"
)
_OWN_WORDS = re.compile(
    "建议|意见|评语|评论|留言|感想|感受|体会|心得|看法|想说|吐槽|寄语|补充|理由|地方|之处"
    "|请写|请说|请谈|请描述|请注明|简述|具体说明|填空|简答|主观|问答|开放"
    "|comment|suggest|feedback|explain|describe|why|thoughts"
)
_HOW = re.compile("如何|怎么|怎样|^how(?!many|much|old|long|often)|^what(?!is)")
_WHICH = re.compile("哪[种类门位]|多少|多长|^which")
_HAS_OPTIONS = re.compile(
    "是否|有没有|能否|吗$|程度$|频率|难度$|(?:以下|下列)哪|[^，,]还是|wouldyourate"
)
_ASKS_WHAT = re.compile("什么|哪些|问题|困难|疑问|想法|不懂")
_WISH = re.compile("(?:希望|想).*(?:哪些|什么)")
_VIEW = re.compile(
    "评价|体验|点评|槽点|哪里.*[不没]|反馈|改进|改善|满意|喜欢|收获|优点|缺点|不足|亮点|问题|困难|疑问|原因|希望|期望|期待|印象|帮助"
    "|什么|哪些|想法|认为|觉得|内容$|正文|文本|回答|回复|答案"
    "|like|improve|best|worst|review|opinion|text|message|content|body|answer|^pros$|^cons$"
)


@lru_cache(maxsize=4096)
def asks(heading: str) -> Asks:
    key, whole = heading_key(heading), name_key(heading)
    if is_role_name(heading) or (_OFFERS_OPTIONS.search(whole) and not _FILLED_IN.search(whole)):
        return Asks.NOT_TEXT
    if is_text_name(heading):
        return Asks.TEXT
    if _PLAINLY_OPEN.search(key):
        return Asks.OWN_WORDS
    if _OTHERS_WORDS.search(key):
        return Asks.NOT_TEXT
    if is_metadata_name(heading) or (
        _FACT.search(key) and not (_HOW.search(key) or _WISH.search(key))
    ):
        return Asks.FACT
    if _OWN_WORDS.search(whole):
        return Asks.OWN_WORDS
    if _HAS_OPTIONS.search(key) and not _ASKS_WHAT.search(key):
        return Asks.CHOICE
    if _WHICH.search(key):
        return Asks.UNKNOWN
    return Asks.VIEW if _HOW.search(key) or _VIEW.search(whole) else Asks.UNKNOWN


def invites_opinion(heading: str) -> bool:
    """Whether a heading that asks for a fact might get more, as 最喜欢的一节课 does."""
    return _VIEW.search(heading_key(heading)) is not None
