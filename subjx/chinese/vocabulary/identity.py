"""What a word alone shows of whether it identifies a person.

The digests of users' labels are built on this, so a change here makes stored labels unfindable.
"""

import re
import zlib

from subjx.chinese.characters import HAN
from subjx.chinese.vocabulary.lexicon import Entry

PUBLIC, GIVEN_NAME, SURNAME, SURE_SURNAME, FULL_NAME, TITLE, PET_NAME, DETAIL = range(8)
"""What a word could be. A DETAIL is a number, a Latin word, a code or a sign between them."""
CHECKSUM_SHIFT = 3

# A sure surname is seldom anything else, so whatever follows it may be a given name.
_SURE_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴徐孙朱胡郭林罗郑梁宋韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭汪廖贾韦"
    "傅邹孟秦邱尹薛闫阎侯陶黎郝龚邵覃邢倪聂翟殷詹耿俞阮柯裴霍冉骆靳鲍祁滕岑瞿佟臧"
) | {"欧阳", "司马", "上官", "诸葛", "慕容", "皇甫", "司徒", "令狐", "夏侯", "尉迟", "公孙"}
SURNAMES = _SURE_SURNAMES | frozenset(
    "周马何谢唐许曾田余叶程钟陆范夏熊雷贺顾毛钱戴翁寇童任金石白江段史高于付方龙万严武莫孔向汤常"
    "温康施文牛樊葛安齐易乔伍庞颜庄章鲁岳申欧关兰焦左柳甘祝包宁尚符舒纪梅凌毕单季涂成苗谷盛曲蓝"
    "路游辛管柴蒙华喻蒲房屈饶解牟艾尤穆司卓古吉缪简项连芦褚娄窦戚景党宫费卜冷晏席卫米柏宗桂闵苟"
    "邬卞姬仇栾隋刁巫桑郎甄丛仲虞敖巩佘池麻苑迟邝诸萧赖洪"
)
_TITLES = re.compile("老师|教授|助教|同学|先生|女士|学[长姐弟妹]|师[兄姐弟妹]|院士|博士|[哥姐]")
_PET_NAMES = ("阿", "叫", "我叫", "@")
_CHINESE = re.compile(f"[{HAN}]+")
_SPELLED_NUMBER = re.compile("[〇零幺一二三四五六七八九]{3,}")
_GRAMMAR_TAGS = ("c", "p", "r", "u", "y")
_DESCRIBING_KINDS = (
    *("word", "plain", "evaluation", "emotion", "slang", "property", "event", "more", "less"),
    *("benefit", "burden", "measure", "aspect", "technical"),
)


def identity(word: str, tag: str, entry: Entry | None) -> int:
    """A checksum of the word, above what it could be."""
    return (zlib.crc32(word.encode()) >> 4) << CHECKSUM_SHIFT | could_be(word, tag, entry)


def _is_form_of_address(word: str) -> bool:
    """Jieba's dictionary lists some, such as 老张 and 黄教授, as common nouns."""
    familiar = word[0] in "老小阿" and word[1:] in SURNAMES
    return familiar or (word[0] in SURNAMES and bool(_TITLES.match(word, 1)))


def could_be(word: str, tag: str, entry: Entry | None) -> int:
    if word in SURNAMES:
        return SURE_SURNAME if word in _SURE_SURNAMES else SURNAME
    if word in _PET_NAMES:
        return PET_NAME
    if _TITLES.match(word):
        return TITLE
    if not _CHINESE.fullmatch(word):
        listed = entry is not None and not word.isdigit()
        return PUBLIC if listed or tag == "emoji" or word in ("\n", "?", "!") else DETAIL
    if entry is not None:
        return GIVEN_NAME if len(word) == 1 and entry.kind in _DESCRIBING_KINDS else PUBLIC
    if _SPELLED_NUMBER.search(word):
        return DETAIL
    if len(word) > 1 and (tag.startswith("nr") or _is_form_of_address(word)):
        return FULL_NAME
    return GIVEN_NAME if len(word) <= 2 and not tag.startswith(_GRAMMAR_TAGS) else PUBLIC
