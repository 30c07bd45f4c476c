"""Gives each remark a short phrase, and one key to all the phrases that say the same thing."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from subjx.chinese.normalising import normalise
from subjx.files.bundled import LEXICONS, read_tsv
from subjx.personal import find_details
from subjx.results import Remark

_LONGEST = 18
_LONGEST_GAP = 4
_UNSAID = "-"
_BREAK = re.compile(r"[\W_]")
_LATIN = re.compile(r"[0-9A-Za-z０-９]")
_TAUGHT = {verb + particle for verb in "讲講说說教" for particle in "得的"}
# Words that end so still wait for their object.
_UNFINISHED = (
    "加",
    "给",
    "有点",
    "有些",
    "适合",
    "比较",
    "非常",
    "不是",
    "没有",
    "问题",
    "无法",
    "不能",
)
_AROUND_A_CLAUSE = re.compile(
    "^(?:.{0,5}?(?:希望|建[议議]|能不能|可不可以|能否|要是|如果|最好|麻[烦煩]|恳请|请(?!假|问)|請|但是|就是))?"
    "(?:老[师師]们?(?=[能可多再在])|以后|今后|不过|但|只是|而且|所以|还是|是否|能不能|可以|能够|能|是)*"
    "|(?:的[话話])?(?:[就会會]*更(?:好|棒|完美)[了啦]?|就(?:好|完美)[了啦])?[吗嗎呢啊呀吧哦啦呗嘛呜]*$"
)
# What may differ between two wordings of one phrase: openings, degree, hedges and particles.
_OPENING = re.compile(
    "^(?:(?:老师|讲课|上课)?(?:[讲说教][得的]|讲解[得的]?)|人(?=[很挺超好不真特非也还蛮巨]))(?=.)"
    "|^(?:希望|建议|可以|能不能|能否|能够|能|请|求|需要)+(?=..)"
)
_FILLER = re.compile(
    r"[\W_]|(?<=不)(?:是|算|够|怎么(?!样)|那么|大)(?=.)|(?<=没)有|有一?(?:点点?|些)儿?(?=.)"
    "|稍微|略微|略显|非常|特别|十分|相当|比较|超级|极其|实在|真的|确实|的确|过于|尤其|格外|真是|真心"
    "|一直|总是|老是|全程|基本上?|几乎|有时候?|偶尔|只会|只是|就是|感觉|^在(?=[念读])"
    "|完全|根本|有够|更加|适当|更多的?(?=.)|[很太挺蛮巨贼较再也都最]|更(?!新|正|改|换|$)"
    "|^(?:[略稍偏超真极忒特奇]|过(?![时期]))(?=.)|^好(?=[^玩懂理听看评用学老课人像])"
    "|^多(?=[增加举讲给布出提])|还是?(?![行好]|可以|ok)|(?<=学到)了"
    "|(?<=.)(?:的|(?:一[点些下]儿?|(?<![重优缺特观难亮识考])点儿?|些|(?<!不)了|[啊呀吧呢哦啦])+$)"
)
_OWNER = re.compile(
    "^(?:这个|这门|有些|有的|部分|一些)?(?:老师|课程|上课|讲课|授课|教学)?的?(?=..)|的"
)
# Without a target these say no more than the theme and the kind do.
_VAGUE = {"好", "差", "还行", "一般", "改进", "改善", "加强", "喜欢", "不喜欢", "增加", "没"}


class Phrase(NamedTuple):
    key: str
    """The same for variants: 语速太快, 讲得有点快 and 語速好快."""
    wording: str


def phrase_of(remark: Remark, text: str) -> Phrase | None:
    """A remark's phrase, unless it is vague, long or personal. Its offsets point into `text`."""
    words = remark.words
    if remark.kind == "request" or len(words) < 2 or words.endswith(_UNFINISHED):
        words = _whole_clause(remark, text) or words
    target = remark.target or ""
    if words is remark.words:
        wording = _wording(remark, text)
    else:
        wording = words if target in words else target + words
    if len(wording) > _LONGEST:
        return None
    if _LATIN.search(wording) and _holds_a_detail(remark, text):
        return None
    key = _key(remark.theme, target, words, wording != words)
    return Phrase(key, wording) if key else None


def _whole_clause(remark: Remark, text: str) -> str:
    """The clause around words that are only a part of what was said, if it is short."""
    before = _BREAK.split(text[max(0, remark.start - _LONGEST) : remark.start])[-1]
    after = _BREAK.split(text[remark.end : remark.end + _LONGEST], 1)[0]
    for clause in (before + remark.words + after, remark.words + after):
        clause = _AROUND_A_CLAUSE.sub("", clause)
        if 1 < len(clause) <= _LONGEST:
            return clause
    return ""


def _wording(remark: Remark, text: str) -> str:
    """The target and the words as the writer joined them, if they stand close together."""
    target, words, start, end = remark.target, remark.words, remark.start, remark.end
    if not target:
        if start > 1 and text[start - 2 : start] in _TAUGHT:
            return text[start - 2 : end]
        return text[start - 1 : end] if start and words[0] == "得" else words
    if target in words:
        return words
    reach = len(target) + _LONGEST_GAP
    before = text.rfind(target, max(0, start - reach), start)
    if before >= 0 and not _BREAK.search(text, before, start):
        return text[before:end]
    after = text.find(target, end, end + reach)
    if after >= 0 and not _BREAK.search(text, end, after):
        return text[start : after + len(target)]
    return target + words


def _holds_a_detail(remark: Remark, text: str) -> bool:
    # Cut out of its sentence, a password has no label to be known by.
    reach = _LONGEST + len(remark.target or "")
    start = max(0, remark.start - 4 * reach)
    return any(
        start + detail.start < remark.end + reach and start + detail.end > remark.start - reach
        for detail in find_details(text[start : remark.end + 4 * reach])
    )


def _key(theme: str, target: str, words: str, has_subject: bool) -> str:
    meaning = _meaning(theme, words)
    if target and target in words:
        if ("words", theme, meaning) in _variants():
            target = ""  # A set phrase, such as 不点名, holds its own target.
        else:
            meaning = _meaning(theme, words.replace(target, ""))
    if not meaning or (meaning in _VAGUE and not (has_subject or target or words[0] in "讲講教")):
        return ""
    return f"{_subject(theme, target) if target else ''}|{meaning}"


@lru_cache(maxsize=1 << 14)
def _meaning(theme: str, words: str) -> str:
    return _variant("words", theme, _FILLER.sub("", _OPENING.sub("", simplified(words))))


@lru_cache(maxsize=1 << 12)
def _subject(theme: str, target: str) -> str:
    target = simplified(target)
    if _variant("target", theme, target) != _UNSAID:
        target = _OWNER.sub("", target)
    return _variant("target", theme, target).removeprefix(_UNSAID)


def _variant(part: str, theme: str, word: str) -> str:
    """The word that stands for all its variants, in any theme and then in this one."""
    variants = _variants()
    word = variants.get((part, theme, word)) or variants.get((part, "", word), word)
    return variants.get((part, theme, word), word)


@cache
def _variants() -> dict[tuple[str, str, str], str]:
    return {
        (row["part"], row["theme"], variant): row["word"]
        for row in read_tsv(LEXICONS / "zh" / "findings" / "variants.tsv")
        for variant in [row["word"], *row["variants"].split()]
    }


class _Simplified(dict[int, str]):
    def __missing__(self, code_point: int) -> str:
        self[code_point] = normalise(chr(code_point))
        return self[code_point]


_SIMPLIFIED = _Simplified()


def simplified(text: str) -> str:
    """`normalise`, a character at a time, which is many times quicker for a few words."""
    return text.translate(_SIMPLIFIED)
