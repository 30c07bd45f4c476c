"""Telling the options of a closed question from typed answers, by the cells alone."""

import re
from collections import Counter
from collections.abc import Sequence

from subjx.formats.rows.answers import is_scale_point, spelling

SENTENCE_END = re.compile(r"[。！!…~～]\s*$|\n|</")
_OPTION_LETTER = re.compile(r"[a-h][.、:](?=\S)")
_OPTION_SEPARATOR = re.compile(r"[;；|,、]")
_MOST_OPTIONS = 15
_LONG_OPTION = 6
# Words that are on a scale, but that people also type.
_TYPED_TOO = re.compile(
    "(?:非常|很|还|太|有点)?(?:好|差|不好|不错|行|一般|不?推荐|不?喜欢|难|简单)|good"
)
# The degrees that the author of a scale needs, and that people rarely type on their own.
_MIDDLE_DEGREE = re.compile(
    "比?[较較]|不[太大]|基本|完全|一[定些]|[从從]不|偶[尔爾]|有[时時]|[适適]中|[刚剛]+好"
    "|somewhat|slightly|about|alittle|sometimes|rarely"
)
_DEGREE = re.compile(
    f"{_MIDDLE_DEGREE.pattern}|非常|十分|[经經]常|[总總]是|每次|几乎|一般|普通|部分|有[点點]"
    "|[很太极極偏不没沒有都了大小多少]|very|extremely|not|too|always|often|never"
)
_OPPOSITES = re.compile("[快慢难難易高低]|简单|簡單|容易|fast|slow|right|easy|hard")


def are_scale_points(answers: Sequence[str], is_asked_openly: bool = False) -> bool:
    """Whether answers were picked from a scale such as 满意 to 不满意, or from A, B and C.

    Under an open question, people type such words too.
    """
    words = [spelling(answer) for answer in answers]
    if sum(bool(_OPTION_LETTER.match(word)) for word in words) > 0.8 * len(words):
        return True
    points = [word for word in words if is_scale_point(word)]
    if is_asked_openly and len(points) < len(words):
        return _are_degrees(words)
    is_many = len(points) >= 5 and not is_asked_openly
    is_sure = is_many or not all(map(_TYPED_TOO.fullmatch, points))
    return (is_sure and len(points) > 0.95 * len(words)) or _are_degrees(words)


def _are_degrees(words: Sequence[str]) -> bool:
    """Whether all are degrees of one quality, as 很清晰, 较清晰 and 不太清晰 are."""
    distinct = set(words)
    if not 1 < len(distinct) <= 7 or not any(map(_MIDDLE_DEGREE.search, distinct)):
        return False
    qualities = {_OPPOSITES.sub("", _DEGREE.sub("", word)) for word in distinct} - {""}
    return len(qualities) <= 1 and sum(bool(_DEGREE.search(word)) for word in distinct) > 1


def are_options(answers: Sequence[str]) -> bool:
    """Whether a few phrases make up nearly all answers, as they do under a closed question."""
    counts = Counter(answers)
    unique = sum(count == 1 for count in counts.values())
    is_few = len(counts) <= _MOST_OPTIONS or unique <= 0.02 * len(answers)
    is_repeated = len(answers) >= max(6, 2 * len(counts)) and unique <= 0.2 * len(answers)
    sentences = sum(SENTENCE_END.search(answer) is not None for answer in counts)
    return is_few and is_repeated and sentences < 0.25 * len(counts)


def repeat_a_phrase(answers: Sequence[str]) -> bool:
    """Whether half the answers repeat long phrases. Even in a small class, few type alike."""
    counts = Counter(a for a in answers if len(a) >= _LONG_OPTION and not SENTENCE_END.search(a))
    return 2 * sum(count for count in counts.values() if count > 1) >= len(answers) > 3


def are_ticked(answers: Sequence[str], heading: str) -> bool:
    """Whether answers list several options each, or the one that their column stands for."""
    distinct = set(answers)
    if len(distinct) == 1 and heading.rstrip(")）]】").endswith(answers[0]):
        return len(answers[0]) < len(heading)
    lists = [[part.strip() for part in _OPTION_SEPARATOR.split(answer)] for answer in distinct]
    parts = [part for listed_parts in lists for part in listed_parts if part]
    return len(parts) >= 1.3 * len(lists) and are_options(parts)
