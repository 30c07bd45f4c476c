"""Finds people's names in text: the export's own authors, and names that the text announces."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from subjx.findings.posts import ANONYMOUS
from subjx.formats.post import Post
from subjx.formats.rows.cells import cell_text
from subjx.personal import Detail

# Surnames that seldom begin anything but a name, and then the others.
_PLAIN_SURNAMES = (
    "王李刘陈杨赵吴徐孙朱胡郭郑梁宋韩冯邓曹彭肖董袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔谭汪廖贾韦傅邹孟秦邱"
    "尹薛闫阎侯陶黎郝龚邵覃邢倪聂翟殷詹耿俞阮柯裴霍冉骆靳鲍祁滕岑瞿佟臧张黄林罗劉陳楊趙吳孫鄭韓馮"
    "鄧蕭蔣蘇呂盧譚賈韋鄒閻龔聶張黃羅"
)
_SURNAMES = _PLAIN_SURNAMES + (
    "周马何高谢唐许曾田于余叶程任钟陆范金石夏付方白熊江段雷龙史贺顾毛万钱严武戴莫孔向汤常温康施文"
    "牛樊葛安齐易乔伍庞颜庄章鲁岳申欧关兰焦左柳甘祝包宁尚符舒纪梅童凌毕单季涂成苗谷盛曲翁蓝路游辛"
    "管柴蒙华喻蒲房屈饶解牟艾尤穆司卓古吉缪简项连芦褚娄窦戚景党宫费卜冷晏席卫米柏宗桂闵苟邬卞姬仇"
    "栾隋刁巫寇桑郎甄丛仲虞敖巩佘池麻苑迟邝诸萧赖洪馬謝許葉鍾陸龍賀顧萬錢嚴湯溫齊喬龐顏莊魯歐關紀"
    "簡賴"
)
_HAN = "\u3400-\u9fff"
_FULL_NAME = re.compile(f"[{_SURNAMES}][{_HAN}]{{1,3}}")
_PIECES = re.compile(f"[{_HAN}]+|[A-Za-z]{{0,5}}[0-9]{{6,}}")
_NAME_COLUMN = re.compile(
    r"姓名|名字|[昵暱][称稱]|用[户戶]名|[学學][号號]"
    r"|^(?:your|user|student|author|full|user_?full|nick|display)?[ _]?name$|^student[ _]?(?:id|n)",
    re.IGNORECASE,
)
_STAFF_COLUMN = re.compile("[师師]|助教|教授|[课課]程|任[课課]")
# User names that are everyday words of a course or of a program.
_NOBODY = re.compile(
    r"用[户戶]|[学學][生员員]|同[学學]|老[师師]|助教|\d{1,5}"
    r"|deleted|none|null|user|student|admin|root|system|test|hello|world"
    r"|python|java|linux|main|print|int|for|max|min|sum|list|code|data|error|bug|lab|the|and|you"
)
_LONGEST_NAME = 40
_LATIN_WORD = re.compile(r"[a-z0-9]+")

_NAME = f"([{_SURNAMES}][{_HAN}]{{1,2}}?)"
_ENDS = f"(?![{_HAN}])"
_LABELLED_NAME = re.compile(rf"(?:姓名\s?[:：是为為]|我叫|我的名字[是叫])\s?{_NAME}{_ENDS}")
_LIKELY_NAME = re.compile(
    rf"(?:我是|@){_NAME}{_ENDS}|([{_SURNAMES}][{_HAN}]{{1,2}})(?=同[学學]|[学學][长長姐]|[师師][兄姐])"
)
ANNOUNCES_A_NAME = re.compile("姓名|名字|我[叫是]|@|同[学學]|[学學][长長姐]|[师師][兄姐]")
_NOT_A_GIVEN_NAME = re.compile("[的了是和与们某位些个班组]|老[师師]|助教|同[学學]")
_NAME_BEFORE = re.compile(rf"(?<![{_HAN}]){_NAME}[ ，,(（<:：_-]{{0,3}}(?:[学學][号號][:：]?)?$")
_NAME_AFTER = re.compile(rf"[ _-]{{0,2}}{_NAME}{_ENDS}")


def student_names(post: Post) -> list[str]:
    """The names and numbers by which the export knows a post's author; none for staff."""
    if post.staff:
        return []
    names = [post.author] if post.author else []
    for column in _name_columns(tuple(post.fields)):
        if name := cell_text(post.fields[column]).strip():
            names.append(name)
    return names


def is_name_column(heading: str) -> bool:
    """Whether a column so headed names students, and not their teachers or courses."""
    return bool(_NAME_COLUMN.search(heading)) and not _STAFF_COLUMN.search(heading)


@lru_cache(maxsize=256)
def _name_columns(headings: tuple[str, ...]) -> list[str]:
    return list(filter(is_name_column, headings))


class NameList:
    """Finds known names, in a time that does not grow with their number."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {spelling for name in names for spelling in _spellings(name)}
        self._lengths: dict[str, set[int]] = {}
        for name in self._names:
            self._lengths.setdefault(name[:2], set()).add(len(name))
        self.initials = "".join({start[0] for start in self._lengths})
        self._initial = re.compile(f"[{re.escape(self.initials)}]") if self.initials else None

    def find(self, text: str) -> list[Detail]:
        if self._initial is None:
            return []
        lowered, found = _lower(text), []
        for match in self._initial.finditer(lowered):
            start = match.start()
            for length in self._lengths.get(lowered[start : start + 2], ()):
                name = lowered[start : start + length]
                if name in self._names and _stands_as_a_name(lowered, start, start + len(name)):
                    kind = "student_number" if name.isdecimal() else "name"
                    found.append(Detail(start, start + len(name), kind))
        return found


def announced_names(text: str, details: Sequence[Detail]) -> list[Detail]:
    """Names after 我叫, before 同学 and so on, or beside a student number or an address."""
    if not details and not ANNOUNCES_A_NAME.search(text):
        return []
    found = [Detail(*match.span(1), "name") for match in _LABELLED_NAME.finditer(text)]
    likely: list[re.Match[str] | None] = list(_LIKELY_NAME.finditer(text))
    for start, end, _ in details:
        likely += _NAME_BEFORE.search(text, max(0, start - 10), start), _NAME_AFTER.match(text, end)
    for match in filter(None, likely):
        start, end = match.span(match.lastindex or 0)
        if _reads_as_a_name(text[start:end]) and not _splits_a_word(text, start):
            found.append(Detail(start, end, "name"))
    return found


def _lower(text: str) -> str:
    """In lower case, with every offset kept: İ alone would become two characters."""
    return text.replace("İ", "I").lower()


def _spellings(author: str) -> set[str]:
    """How a text may write an author: 小虚 张 as 张小虚, and 2023010101-张小虚 by either half."""
    if _FULL_NAME.fullmatch(author):
        return {author}
    name = _lower(" ".join(author.split()))
    if ANONYMOUS.fullmatch(name) or _NOBODY.fullmatch(name):
        return set()
    pieces = _PIECES.findall(name)
    spellings = {name, *(p for p in pieces if p.isascii() or _FULL_NAME.fullmatch(p))}
    if len(parts := name.split()) == 2:
        space = " " if name.isascii() else ""
        spellings |= {space.join(parts), space.join(reversed(parts))}
    shortest = 3 if name.isascii() else 2
    return {spelling for spelling in spellings if shortest <= len(spelling) <= _LONGEST_NAME}


def _stands_as_a_name(text: str, start: int, end: int) -> bool:
    for edge in (start, end):
        if 0 < edge < len(text) and _LATIN_WORD.fullmatch(text, edge - 1, edge + 1):
            return False
    name = text[start:end]
    if len(name) > 2:
        return True
    # Two characters meet by chance (张文 in 这张文档), and a nickname may be an everyday word.
    if _splits_a_word(text, start) and _splits_a_word(text, end):
        return False
    return name[0] in _SURNAMES or not _is_listed(name)


def _is_listed(word: str) -> bool:
    """Whether Jieba's dictionary has it."""
    return len(_jieba().cut(word, False)) == 1


def _reads_as_a_name(word: str) -> bool:
    tags = [tag for _, tag in _jieba().tag(word)]
    if _is_listed(word):
        # The dictionary also calls 谢谢 and 文科生 names.
        return word[0] in _PLAIN_SURNAMES and tags[0].startswith("nr")
    return tags == ["nr"] or (word[0] in _PLAIN_SURNAMES and not _NOT_A_GIVEN_NAME.search(word))


def _splits_a_word(text: str, offset: int) -> bool:
    start = max(0, offset - 6)
    return offset - start not in accumulate(
        map(len, _jieba().cut(text[start : offset + 6])), initial=0
    )


@cache
def _jieba() -> Any:
    import rjieba

    return rjieba
