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
# What may differ between two wordings of one phrase: openings, degree, hedges and particles.
_OPENING = re.compile(
    "^(?:(?:老师|讲课|上课)?(?:[讲说教][得的]|讲解[得的]?)|人(?=[很挺超好不真特非也还蛮巨]))(?=.)"
    "|^(?:希望|建议|可以|能不能|能否|能够|能|请|求|需要)+(?=..)"
)
_FILLER = re.compile(
    r"[\W_]|(?<=不)(?:是|算|够|怎么(?!样)|那么|大)(?=.)|(?<=没)有|有一?(?:点点?|些)儿?(?=.)"
    "|稍微|略微|略显|非常|特别|十分|相当|比较|超级|极其|实在|真的|确实|的确|过于|尤其|格外|真是|真心"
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
    wording = _wording(remark, text)
    if len(wording) > _LONGEST:
        return None
    if _LATIN.search(wording) and _holds_a_detail(remark, text):
        return None
    key = _key(remark.theme, remark.target or "", remark.words, wording != remark.words)
    return Phrase(key, wording) if key else None


def _wording(remark: Remark, text: str) -> str:
    """The target and the words as the writer joined them, if they stand close together."""
    target, words, start, end = remark.target, remark.words, remark.start, remark.end
    if not target:
        return text[start - 2 : end] if start > 1 and text[start - 2 : start] in _TAUGHT else words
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


@lru_cache(maxsize=1 << 15)
def _meaning(theme: str, words: str) -> str:
    return _variant("words", theme, _FILLER.sub("", _OPENING.sub("", simplified(words))))


@lru_cache(maxsize=1 << 13)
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
